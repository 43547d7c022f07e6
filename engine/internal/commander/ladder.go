package commander

import "github.com/winch/winch/game"

// strikeStuck strikes a team that has not got far from a spot, and is d from where it is going.
func (c *Commander) strikeStuck(t *Team, from spot, d float64) {
	t.Strikes++
	t.stuck = game.Some(spot{t.stuck.Or(from).t, t.Leader.Pos})
	moved := t.Leader.Pos.Dist(from.pos)
	c.log(t, game.Event{Kind: game.EventStuck, Class: t.Leader.Class, Moved: moved, Dist: d, Tier: t.Strikes})
}

// decay rewards progress. Taking off only one strike lets a team that wedges
// again and again still reach the higher tiers.
func (c *Commander) decay(t *Team) {
	if c.Settings.LadderDecay {
		t.Strikes = max(t.Strikes-1, 0)
	} else {
		t.Strikes = 0
	}
}

// failJourney counts a failed journey, and flags the team for recycling once in its life.
func (c *Commander) failJourney(t *Team, reason string) {
	t.failures++
	if limit := c.Settings.FailedJourneysRecycle; limit > 0 && t.failures >= limit && !t.recycled {
		t.recycled = true
		c.log(t, game.Event{Kind: game.EventRecycle, Count: t.failures, Reason: reason})
		c.SendTeam(t.Team, game.Command{Do: game.DoRecycle})
	}
}
