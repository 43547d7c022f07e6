package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// The protocol's limits on a tow, in metres, degrees and seconds.
const (
	maxTowOffset = 3
	maxTowAngle  = 35
	maxTowLeg    = 2
	maxTowLength = 150
	maxTowSpeed  = 6
)

// A route is rounded on its way to a host, so a leg may be this much too long or too far sideways, and turn this much too far.
const (
	towSlackMetres  = 0.05
	towSlackRadians = 0.02
	// maxTowDrift is how far a leg may go sideways for each metre along the hull's heading.
	maxTowDrift = 0.2
)

// A tow is checked at least every towCheckMetres and towCheckDegrees.
const (
	towCheckMetres  = 0.5
	towCheckDegrees = 5
)

var (
	errNotDrivable = errors.New("not drivable")
	errMoved       = errors.New("moved")
	errBlocked     = errors.New("blocked")
)

// tow is a move of a hull by script.
type tow struct {
	id    int // its command's
	from  game.Vec
	steps []towStep
}

// towStep is a pose that the hull has yet to pass, and when it does.
type towStep struct {
	pose
	t float64
}

func (m *Match) startTow(u *unit, c game.Command) error {
	if len(c.Route) < 2 || len(c.Dirs) != len(c.Route) || !(c.Speed > 0 && c.Speed <= maxTowSpeed) || !(length(c.Route) <= maxTowLength) || u.up < 1 {
		return errNotDrivable
	}
	poses := make([]pose, len(c.Route))
	for i, p := range c.Route {
		poses[i] = pose{p.Flat(), game.Heading(c.Dirs[i])}
		if i > 0 && !u.team.Kit.drivable(poses[i-1], poses[i]) {
			return errNotDrivable
		}
	}
	if u.pos.Dist(poses[0].pos) > maxTowOffset || math.Abs(angleBetween(u.facing, poses[0].facing)) > radians(maxTowAngle) {
		return errMoved
	}
	from := u.pos
	if u.tow != nil {
		from = u.tow.from
	}
	u.tow = &tow{id: c.ID, from: from, steps: towSteps(towStep{u.pose, m.t}, poses, c.Speed)}
	m.counts.Tows++
	return nil
}

func length(route []game.Vec) (metres float64) {
	for i := 1; i < len(route); i++ {
		metres += route[i-1].Dist(route[i])
	}
	return metres
}

// drivable reports whether a leg of a tow looks like driving.
func (k *Kit) drivable(from, to pose) bool {
	metres, turn := from.pos.Dist(to.pos), angleBetween(from.facing, to.facing)
	heading, leg := rotated(from.facing, turn/2), to.pos.Sub(from.pos)
	ahead, aside := math.Abs(leg.Dot(heading)), math.Abs(leg.Dot(heading.Left()))
	turns := k.kind == game.KindTank || math.Abs(turn) <= metres/k.size.Length+towSlackRadians
	return turns && metres <= maxTowLeg+towSlackMetres && aside <= maxTowDrift*ahead+towSlackMetres
}

// towSteps cuts the way from a start through some poses into short timed steps.
func towSteps(start towStep, poses []pose, speed float64) []towStep {
	var steps []towStep
	for _, to := range poses {
		metres := start.pos.Dist(to.pos)
		degrees := math.Abs(angleBetween(start.facing, to.facing)) / radians(1)
		secs := metres / speed
		if metres < towSlackMetres {
			secs = degrees / pivotRate
		}
		n := math.Ceil(max(metres/towCheckMetres, degrees/towCheckDegrees))
		for i := 1.0; i <= n; i++ {
			steps = append(steps, towStep{start.towards(to, i/n), start.t + secs*i/n})
		}
		start = towStep{to, start.t + secs}
	}
	return steps
}

// advanceTow moves a hull through a second of its tow, which ends before the hull would touch anything or enter water.
func (m *Match) advanceTow(u *unit) {
	t := u.tow
	bodies := m.bodiesInReach(u, maxTowSpeed)
	for ; len(t.steps) > 0 && t.steps[0].t <= m.t+1e-9; t.steps = t.steps[1:] {
		to := t.steps[0].pose
		wet := m.inWater(to.pos, u.nearby)
		touches := slices.ContainsFunc(bodies, func(b box) bool { return u.hull(to).overlap(b) > skin })
		if touches || wet && !u.wet || u.obstruction(to, skin) != nil {
			m.counts.BlockedTows++
			m.refuse(t.id, errBlocked)
			m.endTow(u)
			return
		}
		u.pose, u.wet = to, wet
	}
	if len(t.steps) == 0 {
		m.endTow(u)
	}
}

func (m *Match) endTow(u *unit) {
	from := u.tow.from
	u.tow = nil
	m.restart(u, from, outcomeTowed)
}
