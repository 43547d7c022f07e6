package commander

import (
	"slices"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

func (c *Commander) passTowns(teams []*team) {
	c.countClaims(teams)
	for _, t := range teams {
		if t.mode == game.ModeTowns && slices.ContainsFunc(c.Towns, t.hostile) {
			c.passTeam(t)
		}
	}
}

func (c *Commander) passTeam(t *team) {
	// The same sample twice would look like a team that stood still.
	sampled := t.Seen > t.judged
	t.judged = t.Seen
	if sampled && t.dispatched {
		c.judgeDispatch(t)
	}
	needsOrder := t.target == scene.NoTown || !t.hostile(c.Towns[t.target]) ||
		sampled && c.judgeProgress(t) ||
		c.wishChanged(t)
	t.wish = t.Wish
	if needsOrder {
		c.publish(t)
	}
}

func (t *team) hostile(town game.Town) bool { return town.Owner != t.Side }

// measure returns the leader's distances from the target and from the breadcrumb.
func (c *Commander) measure(t *team) (d, moved float64) {
	return t.Leader.Pos.Dist(c.Towns[t.target].Pos), t.Leader.Pos.Dist(t.crumb.pos)
}

// standing reports whether a team that has moved so little has no excuse for it.
func (c *Commander) standing(t *team, moved float64) bool {
	return !t.Leader.Combat && moved < c.Settings.StuckMoved
}

func (c *Commander) judgeDispatch(t *team) {
	d, moved := c.measure(t)
	town, age := c.Towns[t.target].ID, t.age(t.crumb)
	if d <= c.Settings.ArriveRadius {
		c.log(t, game.Event{Kind: game.EventArrived, Town: town, Dist: d, Elapsed: age})
		t.dispatched, t.failures, t.orbit = false, 0, orbit{}
		return
	}
	c.watchOrbit(t, d)
	if age > c.Settings.AssaultTimeout {
		c.log(t, game.Event{Kind: game.EventStranded, Town: town, Dist: d, Elapsed: age, Moved: moved, Stuck: c.standing(t, moved)})
		t.dispatched = false
		c.failJourney(t, game.ReasonStranded)
	}
}

// orbit is the watch on a team that fights without closing on its target.
type orbit struct {
	watching bool
	d        float64 // at the pass before
	passes   int
}

func (c *Commander) watchOrbit(t *team, d float64) {
	before := t.orbit
	t.orbit = orbit{watching: t.Leader.Combat, d: d}
	if !t.Leader.Combat || !before.watching || before.d-d >= c.Settings.OrbitClosed {
		return
	}
	if t.orbit.passes = before.passes + 1; t.orbit.passes >= c.Settings.OrbitPasses {
		t.orbit.passes = 0
		t.Strikes++
		c.log(t, game.Event{Kind: game.EventOrbiter, Town: c.Towns[t.target].ID, Dist: d, Tier: t.Strikes})
	}
}

// judgeProgress finds a team stuck, parked or getting on, and reports whether it needs an order.
func (c *Commander) judgeProgress(t *team) bool {
	if t.age(t.crumb) <= c.Settings.StuckSecs {
		return false
	}
	d, moved := c.measure(t)
	switch {
	case !t.Flying() && c.standing(t, moved) && d > c.Settings.StuckFar:
		c.strikeStuck(t, moved, d)
		if t.Strikes > c.Settings.StuckAbandon {
			c.abandon(t, "")
		}
		return true
	case d <= c.Settings.ArriveRadius:
		return c.strikeParked(t, d)
	default:
		t.crumb, t.stallSince = c.here(t), c.T
		c.decay(t)
		return false
	}
}

// strikeParked strikes a team at a town that has not fallen, and reports whether it gives up.
func (c *Commander) strikeParked(t *team, d float64) bool {
	t.crumb = c.here(t)
	t.Strikes++
	c.log(t, game.Event{Kind: game.EventParked, Class: t.Leader.Class, Dist: d, Count: t.CapPasses, Tier: t.Strikes})
	switch limit := c.Settings.StallAdvanceSecs; {
	case t.Strikes > c.Settings.StuckAbandon:
		c.abandon(t, game.ReasonUncapturable)
	case limit > 0 && c.Since(t.stallSince) > limit:
		c.abandon(t, game.ReasonStallAdvance)
	default:
		return false
	}
	return true
}
