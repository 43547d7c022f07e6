package commander

import (
	"maps"
	"math"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// blacklist holds, for each town that was blacklisted, when it last was.
type blacklist map[int]float64

func (b *blacklist) add(town int, now float64) {
	if *b == nil {
		*b = blacklist{}
	}
	(*b)[town] = now
}

func (b *blacklist) holds(town int, now, cooldown float64) bool {
	since, listed := (*b)[town]
	return listed && scene.Between(since, now) < cooldown
}

// side is what the commander remembers of a side.
type side struct {
	blacklist blacklist
	// abandoners holds, by town, the teams that have abandoned it.
	abandoners map[int]*tally
	// claims counts, by town, the teams that have it as their target.
	claims []int
}

func (s *side) clone() *side {
	twin := &side{blacklist: maps.Clone(s.blacklist), abandoners: map[int]*tally{}, claims: make([]int, len(s.claims))}
	for town, y := range s.abandoners {
		twin.abandoners[town] = &tally{maps.Clone(y.when), y.forgotten}
	}
	return twin
}

func (c *Commander) side(t *Team) *side {
	s := c.sides[t.Side]
	if s == nil {
		s = &side{abandoners: map[int]*tally{}, claims: make([]int, len(c.Towns))}
		c.sides[t.Side] = s
	}
	return s
}

// Abandon has a team give up its target, after which it needs an order. The
// reason is empty for a stuck team; stalled is how long it has not got on.
func (c *Commander) Abandon(t *Team, reason string, stalled float64) {
	e := game.Event{Kind: game.EventAbandon, Town: c.Towns[t.target].ID, Reason: reason, Cooldown: c.Settings.BlacklistCooldown}
	if reason == game.ReasonStallAdvance {
		e.Elapsed = stalled
	}
	c.log(t, e)
	t.blacklist.add(t.target, c.T)
	t.Strikes, t.stallSince = 0, c.T
	c.failJourney(t, game.ReasonAbandon)
	if reason != game.ReasonStallAdvance && c.Settings.SideBlacklist {
		c.tallyAbandon(t)
	}
}

// tally is the different teams that have abandoned a town, dead ones too.
type tally struct {
	// when has each one's last time.
	when map[string]float64
	// forgotten counts the dead whose IDs have been dropped. They cannot abandon again, so the count is the same.
	forgotten int
}

// maxNamed is how many a tally that never ages holds before it drops the IDs of the dead.
const maxNamed = 32

func (c *Commander) count(y *tally, t *Team) int {
	y.when[t.ID] = c.T
	maps.DeleteFunc(y.when, func(_ string, then float64) bool { return c.Since(then) > c.AbandonsAge })
	if named := len(y.when); named > maxNamed && math.IsInf(c.AbandonsAge, 1) {
		maps.DeleteFunc(y.when, func(id string, _ float64) bool { return !c.HasTeam(id) })
		y.forgotten += named - len(y.when)
	}
	return len(y.when) + y.forgotten
}

func (c *Commander) tallyAbandon(t *Team) {
	s := c.side(t)
	if s.abandoners[t.target] == nil {
		s.abandoners[t.target] = &tally{when: map[string]float64{}}
	}
	n := c.count(s.abandoners[t.target], t)
	if n >= c.Settings.SideAbandon {
		s.blacklist.add(t.target, c.T)
		c.log(t, game.Event{Kind: game.EventSideBlacklist, Town: c.Towns[t.target].ID, Count: n, Cooldown: c.Settings.SideBlacklistCooldown})
	}
}

// allowedTowns returns a test for the towns that a team may be sent to: the
// enemy's that are blacklisted neither for it nor for its side. If that leaves
// none, the blacklists are ignored and every enemy town is allowed.
func (c *Commander) allowedTowns(t *Team) (allowed func(town int) bool, ignored bool) {
	s := c.side(t)
	hostile := func(town int) bool { return town != scene.NoTown && t.hostile(c.Towns[town]) }
	open := func(town int) bool {
		return hostile(town) &&
			!t.blacklist.holds(town, c.T, c.Settings.BlacklistCooldown) &&
			!s.blacklist.holds(town, c.T, c.Settings.SideBlacklistCooldown)
	}
	for town := range c.Towns {
		if open(town) {
			return open, false
		}
	}
	return hostile, true
}
