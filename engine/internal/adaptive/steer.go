package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// A driver has errandSecs to set out on an errand, and is then asked again.
const errandSecs, errandReach = 6, 7

// steer has a mover drive through some points. A detour would turn the whole
// team, so any vehicle but the leader's is sent to them one by one. So is the
// leader's every third lap, in case his driver heeds no detour, and beside a
// player, where it has had no push.
func (p *Policy) steer(m *mover, route []game.Vec) act {
	if m.hull == nil || m.leads() && m.trouble.laps%3 != 2 && !crowded(p, m) {
		return p.detour(m, route)
	}
	return p.errands(m, route)
}

// direct sends a command that tells the driver a way round, and judges him afresh.
func (p *Policy) direct(m *mover, c game.Command) {
	p.send(m, c)
	m.trouble.attempt.steered = true
	m.restart()
	m.trail.forgive()
}

func (p *Policy) detour(m *mover, route []game.Vec) act {
	return p.once(m, 0, func() {
		p.direct(m, game.Command{Do: game.DoDetour, Route: route})
		for _, mate := range m.team.movers { // a detour brings back those that were past
			if mate != m {
				mate.trail.forget()
			}
		}
	})
}

// errands sends a driver to each point in turn, and once more if he does not set out. It ends if he runs into something.
func (p *Policy) errands(m *mover, route []game.Vec) act {
	asked, askedAt, gap := 0, 0.0, 0.0
	return func() bool {
		if asked > 0 && m.pos.Dist(route[0]) < errandReach {
			route, asked = route[1:], 0
		}
		switch {
		case len(route) == 0, asked > 0 && m.stalled && m.trouble.attempt.underWay:
			return false
		case asked > 0 && m.now-askedAt < errandSecs:
			return true
		case asked > 0 && m.pos.Dist(route[0]) < gap-budge:
		case asked == 2:
			return false
		default:
			p.direct(m, game.Command{Do: game.DoBackOff, Pos: route[0]})
			asked++
		}
		askedAt, gap = m.now, m.pos.Dist(route[0])
		return true
	}
}

// noteStart notes when a driver sets out on a way round. He may take his time over that.
func (m *mover) noteStart() {
	tr, a := m.trouble, m.trouble.attempt
	if a == nil || !a.steered || a.underWay || m.hull == nil || tr.round == (game.Vec{}) || tr.laps > 0 || m.track.n < 2 {
		return
	}
	if m.pos.Sub(m.track.back(1).vec()).Dot(m.heading()) > budge*m.interval {
		a.underWay = true
		m.restart()
	}
}

// edgingOut reports whether a driver has set out on a way round, and is neither past
// the obstacle nor at the turn, where he may halt. Even a short stop then shows that he has met more of it.
func (m *mover) edgingOut() bool {
	tr := m.trouble
	if tr == nil || tr.attempt == nil || !tr.attempt.underWay || tr.way == nil {
		return false
	}
	along, aside := tr.way.locate(m.pos)
	atTurn := along < tr.front-standOff/2 && math.Abs(aside) > max(tr.round.Len()-errandReach, kerb)
	return along < tr.front+standOff && !atTurn
}
