package adaptive

import (
	"math"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// giveWay takes one of two that meet on a bridge or in an alley back to where it
// can stand aside for the other. Nothing shows where an alley ends, so each retry cycle goes farther.
func giveWay(p *Policy, a *agent) remedy {
	in, nearest := a.incident, 0.0
	if a.backsFor == nil && p.dry(a.pos) {
		if !in.noTow && !p.hemmedIn(a, narrow) {
			return nil
		}
		nearest = alley * float64(1+in.cycles)
	}
	oncoming := p.oncoming(a)
	a.backsFor = nil
	var route []game.Vec
	for metres := float64(stride); oncoming != nil && metres < horizon; metres += stride {
		spot := p.cameFrom(a, metres)
		route = append(route, spot)
		onward := spot.Toward(p.cameFrom(a, metres-stride))
		aside, rejoin := spot.Add(onward.Left().Scale(-layBy)), spot.Add(onward.Scale(shore))
		if metres >= nearest && p.dry(spot) && !p.traffic.booked(a, aside, func(_, _ *scene.Vehicle) float64 { return stride / 2 }) {
			p.traffic.book(a, aside)
			in.attempt.givesWayTo = oncoming
			return steps(&retreat{metres: pushGain}, &moveOrders{route: append(route, aside)}, &standAside{at: aside, other: oncoming}, moveOrder(rejoin))
		}
	}
	return nil
}

// oncoming returns the vehicle that comes against a on its way, or the farthest if several have closed up.
func (p *Policy) oncoming(a *agent) (farthest *agent) {
	if a.backsFor != nil {
		return a.backsFor
	}
	w := p.wayOf(a)
	here, side := w.locate(a.pos)
	for _, v := range p.traffic.closest(a.pos, 2*yieldReach) {
		if b := p.traffic.agentOf[v]; b != nil && b.enRoute {
			along, aside := w.locate(b.pos)
			if along > here && math.Abs(aside-side) < lane && p.heading(b).Dot(w.direction(along)) < -0.7 {
				farthest = b
			}
		}
	}
	return farthest
}

// joinRetreat has a vehicle go back too, if the one that it queues behind is giving way.
func (p *Policy) joinRetreat(a *agent) {
	if in := a.ahead.incident; in != nil && in.busy() {
		if other := in.attempt.givesWayTo; p.traffic.present(other) && p.heading(a).Dot(p.heading(other)) < 0 {
			a.backsFor = other
		}
	}
}

// standAside keeps a vehicle at a spot until another has come by.
type standAside struct {
	at    game.Vec
	other *agent
	limit wait
	asked float64
}

func (s *standAside) Tick(p *Policy, a *agent) status {
	s.limit.secs = giveWaySecs
	bridge := a.incident.at
	passed := !p.traffic.present(s.other) || s.other.pos.Dist(bridge) > s.at.Dist(bridge)
	if passed || s.limit.Tick(p, a) == done {
		return done
	}
	if a.pos.Dist(s.at) > moveReach/2 && a.now-s.asked >= moveSecs/2 {
		s.asked = a.now
		moveOrder(s.at).Tick(p, a)
	}
	return running
}
