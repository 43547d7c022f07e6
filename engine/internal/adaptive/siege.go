package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// siege is a team's stay at a town that has not fallen.
type siege struct {
	// secs leaves out any time in which the team was frozen or not seen.
	secs, seen      float64
	strikes, nudges int
	// It was last nudged after so many of those secs. The leader's vehicle was at pos and faced dir.
	nudged, dir float64
	pos         game.Vec
	// straining is set once it has shown that it would go on from there if it could.
	straining bool
}

// strains reports whether an agent is within its town's arrival radius, and has shown that it has not parked there.
func (a *agent) strains() bool {
	return a.restless >= restlessSecs || a.team.attacks && (a.blocked() || a.team.siege.straining && a.leads)
}

// besiege strikes a team that stands at a town that does not fall, as the reference does, until it gives up.
func (p *Policy) besiege(t *team) {
	s := &t.siege
	gap := t.Seen - s.seen
	s.seen = t.Seen
	if t.Leader.Pos.Dist(t.goal) > t.radius || t.Frozen || gap > maxGap {
		return
	}
	s.secs += max(0, gap)
	if s.secs > p.Settings.StuckSecs*float64(s.strikes+1) {
		s.strikes++
		abandoned := p.commander.StrikeParked(t.Team, s.strikes, s.secs)
		if abandoned {
			p.dispatch(t)
			return
		}
	}
	p.nudge(t)
}

// nudge orders a team that has stopped short of its town to go in by one side,
// and then the other. That shoves none that has parked. One that is wedged
// either gets free, or strains on the spot and is recovered like any other.
func (p *Policy) nudge(t *team) {
	a, s := t.lead(), &t.siege
	if a == nil || !t.drives() {
		return
	}
	turned := math.Abs(math.Remainder(t.Hull.Dir-s.dir, 360))
	switch {
	case s.nudges == 0 || a.pos.Dist(s.pos) > elbowRoom:
		s.straining = false
	case !s.straining && turned > strainTurn && min(s.secs-s.nudged, a.track.Stood(budge)) >= strainSecs:
		s.straining = true
		p.commander.Publish(t.Team, nil) // or he would steer for the nudge while he is pushed back
		return
	}

	idle := !t.Leader.Combat && !t.Waiting && t.CapPasses == 0 && a.defect == ""
	due := s.nudges == 0 || s.nudges < maxNudges && s.secs-s.nudged >= p.Settings.StartSecs
	if !idle || !due || a.enRoute || !a.stoppedShort() || p.atlas.urgent <= 0 {
		return
	}
	left := p.Settings.RoundWidth * float64(1+s.nudges/2) * float64(2*(s.nudges%2)-1)
	s.nudges, s.nudged, s.pos, s.dir = s.nudges+1, s.secs, a.pos, t.Hull.Dir
	w, _ := p.atlas.way(&p.atlas.urgent, a.pos, a.trail.Course(a.pos), t.goal)
	if p.dryRound(w, 0, left) {
		p.commander.Publish(t.Team, w.round(-standOff, roundDepth, left))
	}
}
