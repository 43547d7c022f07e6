package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// These remedies tell the driver where to go.

// steer has an agent drive through some points. A detour would send a whole
// team to each point at once, so a vehicle that has company gets move orders.
// So does a lone one in every third cycle, in case its driver heeds no detour.
func (p *Policy) steer(a *agent, route []game.Vec) remedy {
	if a.hull == nil || a.alone() && a.incident.cycles%3 != 2 && !p.crowded(a, a.pos) {
		return detourOrder(route)
	}
	return &moveOrders{route: route}
}

// alone reports whether an agent is its team's only vehicle, and the leader's.
func (a *agent) alone() bool {
	return a.leads && !slices.ContainsFunc(a.team.Vehicles, func(v *scene.Vehicle) bool { return v != a.hull })
}

// direct sends a command that tells the driver where to go, and judges him afresh.
func (p *Policy) direct(a *agent, c game.Command, path []game.Vec) {
	p.send(a, c)
	if !a.incident.attempt.observed {
		a.incident.attempt.steered, a.incident.path = true, path
		a.restart()
	}
}

// detourOrder sends a team through some points.
func detourOrder(route []game.Vec) act {
	return func(p *Policy, a *agent) { p.direct(a, game.Command{Do: game.DoDetour, Route: route}, route) }
}

// moveOrder sends a driver to one point.
func moveOrder(to game.Vec) act {
	return func(p *Policy, a *agent) { p.direct(a, game.Command{Do: game.DoBackOff, Pos: to}, []game.Vec{to}) }
}

// moveOrders sends a driver to each point in turn, and once more if he does not set out. It fails if he runs into something.
type moveOrders struct {
	route []game.Vec
	// He has been asked so many times for the next point. At the time checked he was gap from it.
	asked        int
	checked, gap float64
}

func (m *moveOrders) Tick(p *Policy, a *agent) status {
	if a.pos.Dist(m.route[0]) < moveReach {
		m.route, m.asked = m.route[1:], 0
	}
	switch {
	case len(m.route) == 0:
		return done
	case a.stalled && a.incident.attempt.underWay:
		return failed
	case m.asked > 0 && a.now-m.checked < moveSecs:
		return running
	case m.asked > 0 && a.pos.Dist(m.route[0]) < m.gap-budge:
	case m.asked == 2:
		return failed
	default:
		p.direct(a, game.Command{Do: game.DoBackOff, Pos: m.route[0]}, m.route)
		m.asked++
	}
	m.checked, m.gap = a.now, a.pos.Dist(m.route[0])
	return running
}

// reverseTo sends a driver to a point behind him, and pushes him there if he
// will not reverse. It lasts as long as his move order, which would undo a detour.
type reverseTo struct {
	to     game.Vec
	asked  game.Opt[float64]
	gap    float64
	pushes int
}

func (r *reverseTo) Tick(p *Policy, a *agent) status {
	before := r.gap
	r.gap = a.pos.Dist(r.to)
	asked, sent := r.asked.Get()
	if !sent {
		p.send(a, game.Command{Do: game.DoBackOff, Pos: r.to})
		a.restart()
		r.asked = game.Some(a.now)
		return running
	}
	arrived := r.gap < moveReach/2 || r.gap < moveReach && r.gap > before
	if arrived || a.stalled || a.now-asked > 3*moveSecs {
		if r.gap > 2*moveReach {
			return failed
		}
		return done
	}
	lags := a.now-asked >= moveSecs/2 && r.gap > before-pushGain
	backward := a.heading.Dot(r.to.Toward(a.pos)) > 0
	if lags && backward && r.pushes < deadEnd/pushGain+2 && p.mayPush(a, p.Settings.ReverseSpeed) {
		r.pushes++
		p.send(a, game.Command{Do: game.DoReverse, Speed: p.Settings.ReverseSpeed})
	}
	return running
}

// noteStart notes when a driver sets out on a way round. He may take his time over that.
func (p *Policy) noteStart(a *agent) {
	in, at := a.incident, &a.incident.attempt
	if !at.steered || at.underWay || a.hull == nil || in.round == (game.Vec{}) || in.cycles > 0 {
		return
	}
	if a.track.Moved(samplePeriod).Dot(a.heading) > budge*a.interval {
		at.underWay = true
		a.track.Restart()
	}
}

// edgingOut reports whether a driver has set out on a way round, and is neither past
// the obstacle nor at the turn, where he may halt. Even a short stop then shows that he has met more of it.
func (a *agent) edgingOut() bool {
	in := a.incident
	if in == nil || !in.attempt.underWay || in.way == nil {
		return false
	}
	along, aside := in.way.locate(a.pos)
	atTurn := along < in.front-standOff/2 && math.Abs(aside) > max(in.round.Len()-moveReach, kerb)
	return along < in.front+standOff && !atTurn
}
