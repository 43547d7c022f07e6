package report

import (
	"math"
	"slices"
)

// classifier sorts the strikes that no recovery answers into never fired and not measured. It holds what is the same for them all.
type classifier struct {
	missionGroup
	doubted map[*run]bool
	// wholeUntil is the first minute with an order to a team that accepted none in these logs.
	wholeUntil int
}

func newClassifier(g missionGroup) *classifier {
	c := &classifier{missionGroup: g, doubted: map[*run]bool{}, wholeUntil: math.MaxInt}
	if g[0].commander == nil {
		return c
	}
	for _, r := range g {
		c.doubted[r] = doubts(r, g[0])
	}
	for _, t := range g[0].commander.roster {
		if !slices.ContainsFunc(g, func(r *run) bool { return r.executor.accepts[teamKey{t.Side, t.Name}] != nil }) {
			c.wholeUntil = min(c.wholeUntil, t.First)
		}
	}
	return c
}

// classify finds that a strike never fired only if the log of the team's
// machine is here and runs on past it. That is the machine that accepted the
// strike's own order; or, since teams move between machines, the one that
// accepted the order before only if no machine's log seems to be missing.
func (c *classifier) classify(team teamKey, s *Strike) (Firing, string) {
	var owner *run
	latest := -1
	for _, r := range c.missionGroup {
		if minute := r.executor.lastAccept(team, s.Minute); minute > latest {
			owner, latest = r, minute
		}
	}
	if owner == nil || latest < s.Minute && (latest < s.ordered || c.wholeUntil < s.Minute) || c.doubted[owner] {
		return NotMeasured, ""
	}
	// A client that reconnected is the same machine in a later run.
	if slices.ContainsFunc(c.missionGroup, func(r *run) bool { return r.machine() == owner.machine() && r.last > s.Minute+firingWindow }) {
		return NeverFired, owner.machine()
	}
	return NotMeasured, owner.machine()
}
