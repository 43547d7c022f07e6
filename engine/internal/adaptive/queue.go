package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

const (
	// queuePatience is how many times WAIT_SECS a queue may stand.
	queuePatience = 5
	// convoyGap is the room that a driver may wait for the one ahead to make.
	convoyGap = 20
	// columnSecs is how long after its own time to set off a vehicle may wait for its turn.
	columnSecs = 40
)

// queueing reports whether a vehicle stands for the sake of another: behind one
// that is going its way and is held up, or ahead of a straggler. It stays
// behind one for as long as that is being freed.
func (p *Policy) queueing(m *mover) bool {
	if m.hull == nil {
		return false
	}
	if b := m.behind; b != nil && (b.trouble != nil || p.holdsUp(b, m)) {
		return true
	}
	m.behind = nil
	for _, i := range p.traffic.near(m.pos, p.Settings.QueueRadius) {
		if b := p.traffic.moverOf[i]; b != nil && b != m && p.holdsUp(b, m) {
			m.behind = b
			return true
		}
	}
	return m.leads() && slices.ContainsFunc(m.team.movers, func(x *mover) bool { return p.straggles(x, m) })
}

// holdsUp reports whether b is in m's way, and would not be if it could help it.
func (p *Policy) holdsUp(b, m *mover) bool {
	keepingDistance := b.team == m.team && !m.leads() && b.pos.Dist(m.pos) < convoyGap
	standing := b.trouble != nil || b.stalled || b.track.speed(settleSecs) < 2*p.Settings.CrawlSpeed
	if !b.tasked || !standing && !keepingDistance || p.outran(b, m) {
		return false
	}
	for ahead, n := b, 0; ahead != nil && ahead.excused && n < 100; ahead, n = ahead.behind, n+1 {
		if ahead.behind == m { // in a ring, somebody must go first
			return false
		}
	}
	gap, heading := b.pos.Sub(m.pos), m.heading()
	along, aside := gap.Dot(heading), math.Abs(gap.Dot(heading.Left()))
	inLane := along > 3 && (aside < along+1 || b.team == m.team && aside < 2*along) && heading.Dot(b.heading()) > -0.3
	return along <= p.Settings.QueueRadius && (inLane || aside > lane && b.trail.cameBy(m.pos, heading, p.Settings.QueueRadius)) &&
		(b.bound || b.team == m.team || b.goal.Dist(m.goal) <= newGoal)
}

// outran reports whether m stopped first with the road open, and its teammate b drove on.
func (p *Policy) outran(b, m *mover) bool {
	if b.team != m.team || m.excused || m.heldFor == game.CauseQueueing || b.pos.Dist(m.pos) < 1.5*convoyGap {
		return false
	}
	stood := m.track.stood()
	return stood > p.Settings.HaltSecs && b.track.back(b.track.before(0, stood)).vec().Dist(b.pos) > convoyGap/2
}

// straggles reports whether x is one that its leader may have stopped to wait
// for. He is not excused for longer than x takes to climb its ladder once.
func (p *Policy) straggles(x, leader *mover) bool {
	if x == leader || x.hull == nil || !x.bound || x.pos.Dist(leader.pos) > convoyReach {
		return false
	}
	if x.trouble != nil {
		return x.trouble.laps == 0 && x.pos.Sub(leader.pos).Dot(leader.heading()) < -convoyGap
	}
	return p.outran(leader, x)
}

// awaitsTurn reports whether a vehicle has yet to set off, and one near it has only just done so.
func (p *Policy) awaitsTurn(m *mover) bool {
	if m.hull == nil || m.trail.n > 1 || m.now-m.patience > columnSecs {
		return false
	}
	return slices.ContainsFunc(p.traffic.near(m.pos, convoyReach), func(i int) bool {
		b := p.traffic.moverOf[i]
		return b != nil && b != m && b.trouble == nil && b.track.setOffWithin(p.Settings.HaltSecs+1)
	})
}
