package commander

import (
	"slices"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

func (c *Commander) passTowns(teams []*Team) {
	c.CountClaims(teams)
	for _, t := range teams {
		if t.LeftAlone() {
			t.crumb, t.stallSince = c.here(t), c.T
		} else if c.Attacks(t) {
			c.passTeam(t)
		}
	}
}

// Attacks reports whether a team is to take towns, and its side has one left to take.
func (c *Commander) Attacks(t *Team) bool {
	if t.mode != game.ModeTowns {
		return false
	}
	return !c.lacksTarget(t) || slices.ContainsFunc(c.Towns, t.hostile)
}

func (c *Commander) lacksTarget(t *Team) bool {
	return t.target == scene.NoTown || !t.hostile(c.Towns[t.target])
}

// NeedsOrder reports whether an attacking team lacks a town to take, or the
// host has wished for another since the last HeedWish.
func (c *Commander) NeedsOrder(t *Team) bool { return c.lacksTarget(t) || c.wishChanged(t) }

// HeedWish notes that the host's present wish has been considered.
func (c *Commander) HeedWish(t *Team) { t.wish = t.Wish }

func (c *Commander) passTeam(t *Team) {
	// The same sample twice would look like a team that stood still.
	sampled := t.Seen > t.judged
	t.judged = t.Seen
	if sampled && t.dispatched {
		c.judgeDispatch(t)
	}
	struck := sampled && !c.lacksTarget(t) && c.judgeProgress(t)
	needsOrder := c.NeedsOrder(t)
	c.HeedWish(t)
	if needsOrder || struck {
		c.Dispatch(t, func(to game.Vec) []game.Vec { return c.route(t.Leader.Pos, to, t.Lane) })
	}
}

func (t *Team) hostile(town game.Town) bool { return town.Owner != t.Side }

// measure returns the leader's distances from the target and from the breadcrumb.
func (c *Commander) measure(t *Team) (d, moved float64) {
	return t.Leader.Pos.Dist(c.Towns[t.target].Pos), t.Leader.Pos.Dist(t.crumb.pos)
}

// standing reports whether a team that has moved so little has no good reason for it.
func (c *Commander) standing(t *Team, moved float64) bool {
	return !t.Leader.Combat && moved < c.Settings.StuckMoved
}

// Arrives closes an open dispatch if the team has got to its town, and reports whether it did.
func (c *Commander) Arrives(t *Team) bool {
	if !t.dispatched {
		return false
	}
	d, _ := c.measure(t)
	if d <= c.Settings.ArriveRadius {
		c.log(t, game.Event{Kind: game.EventArrived, Town: c.Towns[t.target].ID, Dist: d, Elapsed: t.age(t.crumb)})
		t.dispatched, t.failures, t.orbit = false, 0, orbit{}
	}
	return !t.dispatched
}

func (c *Commander) judgeDispatch(t *Team) {
	d, moved := c.measure(t)
	town, age := c.Towns[t.target].ID, t.age(t.crumb)
	arrived := c.Arrives(t)
	if arrived {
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

func (c *Commander) watchOrbit(t *Team, d float64) {
	before := t.orbit
	t.orbit = orbit{watching: t.Leader.Combat, d: d}
	if !t.Leader.Combat || !before.watching || before.d-d >= c.Settings.OrbitClosed {
		return
	}
	t.orbit.passes = before.passes + 1
	if t.orbit.passes >= c.Settings.OrbitPasses {
		t.orbit.passes = 0
		t.Strikes++
		c.log(t, game.Event{Kind: game.EventOrbiter, Town: c.Towns[t.target].ID, Dist: d, Tier: t.Strikes})
	}
}

// judgeProgress finds a team stuck, parked or getting on, and reports whether it needs an order.
func (c *Commander) judgeProgress(t *Team) bool {
	if t.age(t.crumb) <= c.Settings.StuckSecs {
		return false
	}
	d, moved := c.measure(t)
	switch {
	case !t.Flying() && c.standing(t, moved) && d > c.Settings.StuckFar:
		c.strikeStuck(t, t.crumb, d)
		if t.Strikes > c.Settings.StuckAbandon {
			c.Abandon(t, "", 0)
		}
		return true
	case d <= c.Settings.ArriveRadius:
		t.crumb = c.here(t)
		t.Strikes++
		return c.StrikeParked(t, t.Strikes, c.Since(t.stallSince))
	default:
		t.crumb, t.stallSince = c.here(t), c.T
		c.decay(t)
		return false
	}
}

// StrikeParked logs a strike of a team at a town that has not fallen, and reports whether it gives up.
func (c *Commander) StrikeParked(t *Team, strikes int, stalled float64) bool {
	d, _ := c.measure(t)
	c.log(t, game.Event{Kind: game.EventParked, Class: t.Leader.Class, Dist: d, Count: t.CapPasses, Tier: strikes, NamesTeam: c.NamesTeams})
	switch limit := c.Settings.StallAdvanceSecs; {
	case strikes > c.Settings.StuckAbandon:
		c.Abandon(t, game.ReasonUncapturable, stalled)
	case limit > 0 && stalled > limit:
		c.Abandon(t, game.ReasonStallAdvance, stalled)
	default:
		return false
	}
	return true
}
