package report

import (
	"math"
	"slices"
)

// court judges the strikes of a mission that no recovery answers. It holds what is the same for them all.
type court struct {
	party
	doubted map[*run]bool
	// wholeUntil is the first minute with an order to a team that took none up in these logs.
	wholeUntil int
}

func newCourt(p party) *court {
	c := &court{party: p, doubted: map[*run]bool{}, wholeUntil: math.MaxInt}
	if p[0].commander == nil {
		return c
	}
	for _, r := range p {
		c.doubted[r] = doubts(r, p[0])
	}
	for _, t := range p[0].commander.roll {
		if !slices.ContainsFunc(p, func(r *run) bool { return r.executor.tenures[teamKey{t.Side, t.Name}] != nil }) {
			c.wholeUntil = min(c.wholeUntil, t.First)
		}
	}
	return c
}

// judge finds that a strike never fired only if the log of the team's
// machine is here and runs on past it. That is the machine that took up the
// strike's own order; or, since teams move between machines, the one that took
// up the order before only if no machine's log seems to be missing.
func (c *court) judge(team teamKey, s *Strike) (Firing, string) {
	var holder *run
	latest := -1
	for _, r := range c.party {
		if held := r.executor.lastHeld(team, s.Minute); held > latest {
			holder, latest = r, held
		}
	}
	if holder == nil || latest < s.Minute && (latest < s.ordered || c.wholeUntil < s.Minute) || c.doubted[holder] {
		return NotMeasured, ""
	}
	// A client that reconnected is the same machine in a later run.
	if slices.ContainsFunc(c.party, func(r *run) bool { return r.machine() == holder.machine() && r.last > s.Minute+firingWindow }) {
		return NeverFired, holder.machine()
	}
	return NotMeasured, holder.machine()
}
