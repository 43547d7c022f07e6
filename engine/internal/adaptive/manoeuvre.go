package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// These remedies feel their way round something that winch cannot see.

// manoeuvre is a retreat, and then a way round on one side.
type manoeuvre struct {
	// back is in metres, and width in multiples of ROUND_WIDTH.
	back, side, width float64
	hop               bool
}

// start varies the manoeuvre with each retry cycle, so that no failure is repeated.
func (m manoeuvre) start(p *Policy, a *agent) remedy {
	in, unit := a.incident, p.Settings.RoundWidth
	w, side := p.wayOf(a), m.side*p.preferredSide(a)
	width := m.width * unit * (1 + float64(in.cycles%3)/3)
	// One that has come to rest askew has met something that slants back on that side.
	room := width * max(0, side*a.heading.Dot(w.direction(in.front).Left()))
	along, aside := w.locate(a.pos)
	switch {
	case p.hemmedIn(a, unit/2):
		room, width = 3*m.back, max(unit, width/1.5)
	case m.side == firstSide:
		width = max(width, p.memory.Round(in.at).Len(), side*aside+unit)
		if side*aside >= unit/2 { // where it stands shows the slant better
			room = width * min(1, max(0, in.front-along)/(side*aside))
		}
	}
	var first remedy = &retreat{metres: m.back, hop: m.hop}
	if a.hull == nil || p.moving(a) {
		first, room = act(brake), 0
	}
	switch {
	case p.dryRound(w, in.front, side*width):
		return steps(first, &wayRound{room: room, left: side * width})
	case a.hull == nil:
		return nil
	default: // on a bridge or a shore the driver can only go back and pick another line
		back := p.cameFrom(a, m.back+p.Settings.BackOff)
		return steps(first, moveOrder(back), &wait{secs: moveSecs})
	}
}

// brake stops a vehicle that is on the move, and so needs no push.
func brake(p *Policy, a *agent) {
	if a.hull != nil && p.Settings.AllowPush {
		p.send(a, game.Command{Do: game.DoStop})
	}
}

// cameFrom returns a spot about so many metres back from where an agent is held up: one that it
// drove through, if any is known, or the nearest to that on a dry road.
func (p *Policy) cameFrom(a *agent, metres float64) game.Vec {
	w, front := p.wayOf(a), a.incident.front
	for i := range a.trail.Len() {
		spot := a.trail.Back(i)
		if along, _ := w.locate(spot); along < front && spot.Dist(w.at(front, 0)) >= metres {
			if road, wet, ok := p.atlas.nearestRoad(spot, onRoad); ok && !wet {
				return road
			}
			return spot
		}
	}
	return w.at(front-metres, 0)
}

// wayRound steers an agent out to one side, at least room metres short of the obstacle, and past it.
type wayRound struct {
	room, left float64
	steering   remedy
}

func (r *wayRound) Tick(p *Policy, a *agent) status {
	if r.steering == nil {
		in, w := a.incident, p.wayOf(a)
		along, _ := w.locate(a.pos)
		if !in.attempt.observed {
			in.round = w.at(in.front, r.left).Sub(w.at(in.front, 0))
		}
		from, to := min(along, in.front-standOff-r.room), in.front+roundDepth+math.Abs(r.left)/4
		r.steering = p.steer(a, w.round(from, to, r.left))
	}
	return r.steering.Tick(p, a)
}

// farther goes on along an obstacle that has proved wider than the way round. Its end is likely nearer than the other.
func farther(p *Policy, a *agent) remedy {
	_, aside := p.wayOf(a).locate(a.pos)
	if aside*p.preferredSide(a) < p.Settings.RoundWidth/2 {
		return nil
	}
	return manoeuvre{back: pushGain, side: firstSide, width: 2}.start(p, a)
}

// hemmedIn reports whether a way round has failed before the vehicle had got so many metres to the side.
func (p *Policy) hemmedIn(a *agent, metres float64) bool {
	_, aside := p.wayOf(a).locate(a.pos)
	return a.stalled && a.incident.round != game.Vec{} && math.Abs(aside) < metres
}

// backUp asks a driver who has no room to turn to leave by the way he came, and then sends him round.
func backUp(p *Policy, a *agent) remedy {
	left := p.preferredSide(a) * 1.2 * p.Settings.RoundWidth
	if !p.hemmedIn(a, narrow) || !p.dryRound(p.wayOf(a), a.incident.front, left) {
		return nil
	}
	out := p.wayOf(a).at(a.incident.front-deadEnd, 0)
	return steps(&retreat{metres: pushGain}, &reverseTo{to: out}, &wayRound{left: left})
}

// squeeze leads a vehicle past the obstacle without leaving the street. A
// detour replaces the one that failed, but is too coarse to do this by itself.
func squeeze(side float64) func(*Policy, *agent) remedy {
	return func(p *Policy, a *agent) remedy {
		w, front, left := p.wayOf(a), a.incident.front, side*p.preferredSide(a)*kerb
		if !p.hemmedIn(a, p.Settings.RoundWidth/2) || !p.dryRound(w, front, left) {
			return nil
		}
		route := w.round(front, front+2*standOff, left)
		if !a.alone() {
			return steps(&retreat{metres: 2 * pushGain}, &moveOrders{route: route})
		}
		return steps(&retreat{metres: 2 * pushGain}, detourOrder(route), &moveOrders{route: route})
	}
}

// shortLegs gives a driver who finds no path to his goal points on his way that are near enough to see.
func shortLegs(p *Policy, a *agent) remedy {
	w, front := p.wayOf(a), a.incident.front
	return &moveOrders{route: []game.Vec{w.at(front+clearance, 0), w.at(front+2*clearance, 0), w.at(front+3*clearance, 0)}}
}

// otherRoad sends a leader back, and on by a road that avoids the spot.
func otherRoad(p *Policy, a *agent) remedy {
	if !a.leads {
		return nil
	}
	in, near := a.incident, p.wayOf(a)
	trap := near.at(in.front, 0)
	whole, _ := p.atlas.way(&p.atlas.urgent, trap, near.direction(in.front), a.goal)
	route := p.byOtherRoad(&p.atlas.urgent, trap, whole, trap)
	if route == nil {
		return nil
	}
	in.round, in.taken, a.team.path = game.Vec{}, game.Vec{}, nil
	return steps(&retreat{metres: 2 * pushGain}, detourOrder(route))
}

// preferredSide returns the side to try first: the one that worked for others, else
// the one that the vehicle has slid or turned to, else the inside of the bend,
// else the right, by which two that meet head on pass each other.
func (p *Policy) preferredSide(a *agent) float64 {
	in, w := a.incident, p.wayOf(a)
	if in.side != 0 {
		return in.side
	}
	left := w.direction(in.front).Left()
	_, aside := w.locate(a.pos)
	in.side = -1
	for _, hint := range []float64{
		p.memory.Round(in.at).Dot(left),
		aside / 2,
		a.heading.Dot(left) * 4,
		w.at(in.front+4*roundDepth, 0).Sub(a.pos).Dot(left) / 10,
	} {
		if math.Abs(hint) >= 1 {
			in.side = math.Copysign(1, hint)
			break
		}
	}
	return in.side
}

// advance notes how far along its way an agent is now held up. If it has driven
// on, it has met another obstacle or more of the same, and the ladder starts
// again on the side that got it there.
func (p *Policy) advance(a *agent) {
	in := a.incident
	along, aside := in.way.locate(a.pos) // zero if it has no way yet
	if along < in.front+2*pushGain {
		return
	}
	in.front = along
	if _, teleported := in.landing.Get(); !teleported {
		delete(in.rungs, game.CauseObstacle)
		in.side = math.Copysign(1, aside)
	}
}
