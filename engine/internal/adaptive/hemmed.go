package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// These remedies are for a vehicle that has something on both sides: in a pocket, an alley or a street.

const (
	// narrow is how far to either side a vehicle gets where there is no room to turn.
	narrow = 2.5
	// deadEnd is the depth of the deepest pocket that a driver is asked to back out of.
	deadEnd = 30
	// kerb is how far from the middle of a street a vehicle squeezes by.
	kerb = 5
)

// hemmedIn reports whether a way round has failed before the vehicle had got so many metres to the side.
func (p *Policy) hemmedIn(m *mover, metres float64) bool {
	_, aside := p.wayOf(m).locate(m.pos)
	return m.stalled && m.trouble.round != game.Vec{} && math.Abs(aside) < metres
}

// backUp asks a driver who has no room to turn to leave by the way he came, and then sends him round.
func backUp(p *Policy, m *mover) act {
	if !p.hemmedIn(m, narrow) {
		return nil
	}
	out := p.wayOf(m).at(m.trouble.front-deadEnd, 0)
	return then(p.retreat(m, pushGain, false), func() act {
		return then(p.usher(m, out), func() act {
			if m.pos.Dist(out) > 2*errandReach {
				return done
			}
			return p.goRound(m, 0, p.firstSide(m)*1.2*p.Settings.RoundWidth)
		})
	})
}

// usher sends a driver to a point behind him, and pushes him there if he will
// not reverse. It ends only with his errand, which would undo a detour.
func (p *Policy) usher(m *mover, to game.Vec) act {
	p.send(m, game.Command{Do: game.DoBackOff, Pos: to})
	m.restart()
	asked, gap, pushes := m.now, m.pos.Dist(to), 0
	return func() bool {
		before := gap
		gap = m.pos.Dist(to)
		if gap < errandReach/2 || gap < errandReach && gap > before || m.stalled || m.now-asked > 3*errandSecs {
			return false
		}
		backward := m.heading().Dot(to.Toward(m.pos)) > 0
		if m.now-asked >= errandSecs/2 && gap > before-pushGain && pushes < deadEnd/pushGain+2 && backward && !crowded(p, m) && p.MayPush(m.hull) {
			pushes++
			p.send(m, game.Command{Do: game.DoReverse, Speed: p.Settings.ReverseSpeed})
		}
		return true
	}
}

// squeeze leads a vehicle past the obstacle without leaving the street. A
// detour replaces the one that failed, but is too coarse to do this by itself.
func squeeze(side float64) remedy {
	return func(p *Policy, m *mover) act {
		if !p.hemmedIn(m, p.Settings.RoundWidth/2) {
			return nil
		}
		front := m.trouble.front
		route := p.wayOf(m).round(front, front+2*standOff, side*p.firstSide(m)*kerb)
		return then(p.retreat(m, 2*pushGain, false), func() act {
			if !m.leads() {
				return p.errands(m, route)
			}
			return then(p.detour(m, route), func() act { return p.errands(m, route) })
		})
	}
}
