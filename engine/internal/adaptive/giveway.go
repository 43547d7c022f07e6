package adaptive

import (
	"math"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// giveWay takes one of two that meet on a bridge or in an alley back to where it
// can stand aside for the other. Nothing shows where an alley ends, so each retry cycle goes farther.
func giveWay(p *Policy, a *agent) remedy {
	in, oncoming, nearest := a.incident, a.backsFor, 0.0
	a.backsFor = ""
	if oncoming == "" {
		if p.dry(a.pos) {
			if !in.noTow && !p.hemmedIn(a, narrow) {
				return nil
			}
			nearest = alley * float64(1+in.cycles)
		}
		oncoming = p.oncoming(a)
	}
	var route []game.Vec
	for metres := float64(stride); oncoming != "" && metres < horizon; metres += stride {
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

// oncoming returns the ID of the vehicle that comes against a on its way, or of the farthest if several have closed up.
func (p *Policy) oncoming(a *agent) (farthest string) {
	w := p.wayOf(a)
	here, side := w.locate(a.pos)
	for _, i := range p.traffic.closest(a.pos, 2*yieldReach) {
		v, b := &p.Vehicles[i], p.traffic.agentOf[i]
		// Where a player or an excluded driver means to go is not known.
		heading, comes := game.Heading(v.Dir), !v.Dead && v.Crew.Or(1) > 0
		if b != nil && !p.Excluded(b.team.Team.Team, v) {
			heading, comes = b.heading, b.enRoute
		}
		along, aside := w.locate(v.Pos)
		if comes && along > here && math.Abs(aside-side) < lane && heading.Dot(w.direction(along)) < -0.7 {
			farthest = v.ID
		}
	}
	return farthest
}

// joinRetreat has a vehicle go back too, if the one that it queues behind is giving way.
func (p *Policy) joinRetreat(a *agent) {
	in := a.ahead.incident
	if in == nil || !in.busy() || in.attempt.givesWayTo == "" {
		return
	}
	if p.Vehicle(in.attempt.givesWayTo) != nil && a.heading.Dot(p.wayOf(a.ahead).direction(in.front)) > 0 {
		a.backsFor = in.attempt.givesWayTo
	}
}

// standAside keeps a vehicle at a spot until another has come by.
type standAside struct {
	at    game.Vec
	other string
	limit wait
	asked float64
}

func (s *standAside) Tick(p *Policy, a *agent) status {
	s.limit.secs = giveWaySecs
	bridge, other := a.incident.at, p.Vehicle(s.other)
	passed := other == nil || other.Pos.Dist(bridge) > s.at.Dist(bridge)
	if passed || s.limit.Tick(p, a) == done {
		return done
	}
	if a.pos.Dist(s.at) > moveReach/2 && a.now-s.asked >= moveSecs/2 {
		s.asked = a.now
		moveOrder(s.at).Tick(p, a)
	}
	return running
}
