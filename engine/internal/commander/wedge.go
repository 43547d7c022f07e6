package commander

import "github.com/winch/winch/game"

// watched reports whether the wedge watch looks at teams in this mode.
func watched(mode game.Mode) bool {
	return mode == game.ModeDefense || mode == game.ModeMove || mode == game.ModeWaypoint
}

func (c *Commander) watchWedge(t *Team) {
	if !watched(t.mode) {
		return
	}
	mark, marked := t.mark.Get()
	moved := t.Leader.Pos.Dist(mark.pos)
	switch {
	case marked && moved > c.Settings.StuckMoved:
		t.mark = game.Some(c.here(t))
		if t.mode == game.ModeWaypoint {
			c.decay(t)
		}
	case !marked || t.Leader.Combat || t.LeftAlone():
		t.mark = game.Some(c.here(t))
	case t.age(mark) <= c.Settings.StuckSecs:
	case t.mode == game.ModeWaypoint:
		c.freeSteered(t, mark)
	case !t.Pinned:
		c.Release(t, moved)
	}
}

// Release takes a wedged team off defence or a move, and back to taking towns.
func (c *Commander) Release(t *Team, moved float64) {
	for _, kind := range []game.EventKind{game.EventWatchdog, game.EventWedgeRelease} {
		c.log(t, game.Event{Kind: kind, Mode: string(t.mode), Moved: moved})
	}
	t.Strikes = 0
	t.released = new(t.task())
	c.setMode(t, game.ModeTowns)
	c.SendTeam(t.Team, game.Command{Do: game.DoRelease})
}

// freeSteered climbs the ladder for a wedged team that the host steers.
func (c *Commander) freeSteered(t *Team, mark spot) {
	if t.toGoal() <= c.Settings.StuckFar {
		return
	}
	c.strikeStuck(t, mark, t.toGoal())
	t.mark = game.Some(c.here(t))
	if t.Strikes <= c.Settings.StuckAbandon {
		c.log(t, game.Event{Kind: game.EventStrike, Tier: t.Strikes})
		t.Order = &Order{Tier: t.Strikes}
		return
	}
	c.GiveUp(t)
}

// GiveUp ends the journey of a team that the host steers.
func (c *Commander) GiveUp(t *Team) {
	t.Strikes = 0
	c.failJourney(t, game.ReasonAbandon)
	if !t.Pinned {
		c.SendTeam(t.Team, game.Command{Do: game.DoRelease})
	}
}
