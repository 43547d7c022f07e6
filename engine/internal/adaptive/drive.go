package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// manoeuvre is a retreat, and then a way round on one side.
type manoeuvre struct {
	// back is in metres, and width in multiples of ROUND_WIDTH.
	back, side, width float64
	// hop lifts the vehicle with each push.
	hop bool
}

const (
	// A way round leaves the way standOff short of the spot, and keeps to its side for roundDepth past it.
	standOff, roundDepth = 6, 18
	// pushGain is about how far a push takes a vehicle.
	pushGain = 4
	// budge is how far a vehicle must move to show that it can.
	budge = 1.5
	// slowHost is the time between samples in which a driver undoes a push. On
	// such a host a push has up to hardestPush times the usual speed.
	slowHost, hardestPush = 2.5, 5.0 / 3
)

// drive is the remedy of a manoeuvre. Each lap varies it, so that no failure is repeated.
func (v manoeuvre) drive(p *Policy, m *mover) act {
	tr := m.trouble
	w, side := p.wayOf(m), v.side*p.firstSide(m)
	width := v.width * p.Settings.RoundWidth * (1 + float64(tr.laps%3)/3)
	// One that has come to rest askew has met something that slants back on that side.
	room := width * max(0, side*m.heading().Dot(w.direction(tr.front).Left()))
	switch along, aside := w.locate(m.pos); {
	case p.hemmedIn(m, p.Settings.RoundWidth/2):
		room, width = 3*v.back, max(p.Settings.RoundWidth, width/1.5)
	case v.side == first:
		width = max(width, p.memory.round(tr).Len(), side*aside+p.Settings.RoundWidth)
		if side*aside >= p.Settings.RoundWidth/2 { // where it stands shows the slant better
			room = width * min(1, max(0, tr.front-along)/(side*aside))
		}
	}
	if !p.dryRound(w, tr.front, side*width) {
		return p.runUp(m, v)
	}
	if m.hull == nil || !m.stalled { // one that is on the move needs no push
		v.back, room = 0, 0
	}
	begin := p.retreat(m, v.back, v.hop)
	if m.hull != nil && !m.stalled && m.trail.circling() {
		begin = p.once(m, 0, func() { p.send(m, game.Command{Do: game.DoStop}) })
	}
	return then(begin, func() act { return p.goRound(m, room, side*width) })
}

// farther goes on along an obstacle that has proved wider than the way round. Its end is likely nearer than the other.
func farther(p *Policy, m *mover) act {
	if _, aside := p.wayOf(m).locate(m.pos); m.trouble.round == (game.Vec{}) || aside*p.firstSide(m) < p.Settings.RoundWidth/2 {
		return nil
	}
	return manoeuvre{back: pushGain, side: first, width: 2}.drive(p, m)
}

// runUp is what is left of a manoeuvre on a bridge or a shore: the driver goes back and picks another line.
func (p *Policy) runUp(m *mover, v manoeuvre) act {
	if m.hull == nil {
		return nil
	}
	return then(p.retreat(m, v.back, v.hop), func() act {
		return p.once(m, errandSecs, func() {
			p.send(m, game.Command{Do: game.DoBackOff, Pos: p.wayOf(m).at(m.trouble.front-v.back-p.Settings.BackOff, 0)})
			m.restart()
		})
	})
}

// goRound steers a mover out to one side, at least room metres short of the obstacle, and past it.
func (p *Policy) goRound(m *mover, room, left float64) act {
	tr, w := m.trouble, p.wayOf(m)
	along, _ := w.locate(m.pos)
	tr.round = w.at(tr.front, left).Sub(w.at(tr.front, 0))
	route := w.round(min(along, tr.front-standOff-room), tr.front+roundDepth+math.Abs(left)/4, left)
	return p.steer(m, route)
}

// retreat pushes a vehicle back by about so many metres, and notes whether it
// budged. It pushes because a game's driver, asked to reverse, may turn round.
func (p *Policy) retreat(m *mover, metres float64, hop bool) act {
	tr, from, pushes, last := m.trouble, m.pos, 0, m.pos
	return func() bool {
		gone := from.Dist(m.pos)
		stopped := pushes >= 3 && last.Dist(m.pos) < budge/3 || pushes >= 2 && m.crosswise()
		if pushes > 0 && m.interval < slowHost && !tr.attempt.refused && !p.Observing() {
			tr.pinned = gone < budge
		}
		speed := p.Settings.ReverseSpeed
		if m.interval >= slowHost {
			speed, stopped = speed*min(m.interval/slowHost, hardestPush), pushes > 0 && last.Dist(m.pos) < budge
		}
		if metres == 0 || gone >= metres-1 || stopped || float64(pushes) > 1+metres/pushGain || crowded(p, m) || !p.MayPush(m.hull) {
			return false
		}
		p.send(m, game.Command{Do: game.DoReverse, Speed: speed})
		if hop && gone < pushGain {
			p.send(m, game.Command{Do: game.DoHop, Speed: p.Settings.HopSpeed})
		}
		if pushes == 0 {
			p.logLocal(m.team, game.Event{Kind: game.EventReversePulse, Tier: tr.tier})
		}
		pushes, last = pushes+1, m.pos
		return true
	}
}

// crosswise reports whether a vehicle has swung so far from its way that a push takes it no farther back.
func (m *mover) crosswise() bool {
	tr := m.trouble
	return tr.way != nil && tr.cause != game.CauseWater && m.heading().Dot(tr.way.direction(tr.front)) < 0.3
}

// backOut takes a vehicle out of the water the way that it came in.
func backOut(metres float64) remedy {
	return func(p *Policy, m *mover) act {
		push, asked := p.retreat(m, metres, false), false
		return then(func() bool {
			if shore, known := m.lastDry.Get(); known && !asked {
				asked = true
				p.send(m, game.Command{Do: game.DoBackOff, Pos: shore})
			}
			p.await(m, settleSecs)
			return m.wet() && push()
		}, func() act {
			if m.wet() {
				return done
			}
			return p.retreat(m, 2*pushGain, false) // it faces the water, and needs room to turn
		})
	}
}

// otherRoad sends a leader back, and on by a road that avoids the spot.
func otherRoad(p *Policy, m *mover) act {
	if !m.leads() {
		return nil
	}
	near := p.wayOf(m)
	trap := near.at(m.trouble.front, 0)
	whole, _ := p.atlas.way(&p.atlas.urgent, trap, near.direction(m.trouble.front), m.team.goal)
	route := p.byOtherRoad(&p.atlas.urgent, trap, whole, trap)
	if route == nil {
		return nil
	}
	return then(p.retreat(m, 2*pushGain, false), func() act {
		m.trouble.round, m.trouble.taken, m.team.path = game.Vec{}, game.Vec{}, nil
		return p.steer(m, route)
	})
}

// firstSide chooses the side to try first: the one that worked for others, else
// the one that the vehicle has slid or turned to, else the inside of the bend,
// else the right, by which two that meet head on pass each other.
func (p *Policy) firstSide(m *mover) float64 {
	tr, w := m.trouble, p.wayOf(m)
	if tr.side != 0 {
		return tr.side
	}
	left := w.direction(tr.front).Left()
	_, aside := w.locate(m.pos)
	tr.side = -1
	for _, hint := range []float64{
		p.memory.round(tr).Dot(left),
		aside / 2,
		m.heading().Dot(left) * 4,
		w.at(tr.front+4*roundDepth, 0).Sub(m.pos).Dot(left) / 10,
	} {
		if math.Abs(hint) >= 1 {
			tr.side = math.Copysign(1, hint)
			break
		}
	}
	return tr.side
}

// advance notes how far along its way a mover is now held up. If it has driven
// on, it has met another obstacle or more of the same, and the ladder starts
// again on the side that got it there.
func (p *Policy) advance(m *mover) {
	tr := m.trouble
	if tr.way == nil || tr.circling {
		return
	}
	along, aside := tr.way.locate(m.pos)
	if along < tr.front+2*pushGain {
		return
	}
	tr.front = along
	if _, lifted := tr.landing.Get(); !lifted {
		delete(tr.rungs, game.CauseObstacle)
		tr.side = math.Copysign(1, aside)
	}
}
