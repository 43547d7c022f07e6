package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// queue is a vehicle's place among those that stand in one another's way.
type queue struct {
	// ahead is the vehicle that it stands for, or nil, and followers counts those that stand for it.
	ahead     *agent
	followers int
	// walk is the first agent, in this frame, from which breakRing came to it.
	walk *agent
	// parked is set if it has got as near its goal as those who came first allow.
	parked bool
	// backsFor is the ID of the oncoming vehicle, if any, for which its whole queue must go back.
	backsFor string
}

// findQueues decides which vehicle each one that stands is waiting for.
func (p *Policy) findQueues() {
	p.queued = p.queued[:0]
	for _, a := range p.traffic.agents {
		if !p.traffic.present(a.ahead) {
			a.ahead = nil
		}
		if a.sampled {
			a.ahead = p.blocker(a)
			a.parked = a.ahead != nil && tookGoal(a.ahead, a)
			a.enRoute = a.enRoute && !a.parked
		}
		if a.incident == nil { // until it acts on that, it holds only while the one ahead gives way
			a.backsFor = ""
		}
		if a.ahead != nil {
			a.ahead.followers++
			p.joinRetreat(a)
			p.queued = append(p.queued, a)
		}
	}
	for _, a := range p.queued {
		breakRing(a)
	}
}

// breakRing follows a queue to its head. If it has none, one of the ring must
// go first: the one that the fewest wait for. Two that stand nose to nose are such a ring.
func breakRing(from *agent) {
	a := from
	for a != nil && a.walk == nil {
		a.walk = from
		a = a.ahead
	}
	if a == nil || a.walk != from {
		return
	}
	first := a
	for b := a.ahead; b != a; b = b.ahead {
		if b.followers < first.followers {
			first = b
		}
	}
	first.ahead = nil
}

// blocker returns the vehicle that holds another up, or nil. One stays behind another for as long as that is being freed.
func (p *Policy) blocker(a *agent) *agent {
	if a.hull == nil || a.incident != nil || !a.stalled && a.stuckFor == 0 && !a.parked {
		return nil
	}
	if b := a.ahead; b != nil && (b.stillHeld() || p.holdsUp(b, a)) {
		return b
	}
	if !a.enRoute {
		return nil
	}
	for _, v := range p.traffic.closest(a.pos, p.Settings.QueueRadius) {
		if b := p.traffic.agentOf[v]; b != nil && p.holdsUp(b, a) {
			return b
		}
	}
	return nil
}

// stillHeld reports whether one that was in another's way is sure to be so still. It saves a jam from being worked out in each frame.
func (a *agent) stillHeld() bool {
	if a.incident != nil {
		return a.incident.hopeful()
	}
	return a.stalled && a.enRoute
}

// holdsUp reports whether b is in a's way, and would not be if it could help it.
func (p *Policy) holdsUp(b, a *agent) bool {
	gap, heading := b.pos.Sub(a.pos), a.heading
	along, aside := gap.Dot(heading), math.Abs(gap.Dot(heading.Left()))
	keepingDistance := b.team == a.team && !a.leads && gap.Len() < convoyGap
	standing := b.incident != nil || b.track.Speed(settleSecs) < 2*p.Settings.CrawlSpeed
	noseToNose := along > 0 && aside < lane && gap.Len() < yieldReach+a.hull.Size.Length && heading.Dot(b.heading) < -0.7
	switch {
	case !b.enRoute:
		return tookGoal(b, a)
	case b.defect == game.CauseImmobile, !standing && !keepingDistance, p.outran(b, a):
		return false
	case noseToNose:
		return b.incident == nil || b.incident.hopeful()
	case b.incident != nil && !b.incident.hopeful() && p.tows(a) && gap.Len() < convoyGap: // a tow may need the room
		return false
	}
	inLane := along > 3 && (aside < along+1 || b.team == a.team && aside < 2*along) && heading.Dot(b.heading) > -0.3
	return along <= p.Settings.QueueRadius && (inLane || aside > lane && b.trail.CameBy(a.pos, heading, p.Settings.QueueRadius))
}

// tookGoal reports whether b has arrived where a is going, and stands close before it.
func tookGoal(b, a *agent) bool {
	gap := parkingGap + (a.hull.Size.Length+b.hull.Size.Length)/2
	if b.team == a.team {
		gap += parkingGap
	}
	arrived := !b.enRoute && (b.hasGoal || !b.team.hasGoal) // the goal of a team that has none is where it stands
	return arrived && b.goal.Dist(a.goal) <= newGoal && b.pos.Dist(a.pos) <= gap && b.pos.Dist(a.goal) < a.pos.Dist(a.goal)
}

// queueing reports whether a vehicle stands for the sake of another: behind it, or ahead of a straggler.
func (p *Policy) queueing(a *agent) bool {
	straggles := func(b *agent) bool { return p.straggles(b, a) }
	return a.ahead != nil || a.leads && slices.ContainsFunc(a.team.agents, straggles)
}

// outran reports whether a has the road open: its teammate b has driven on since a stopped, or got free of the very spot where a stands.
func (p *Policy) outran(b, a *agent) bool {
	if b.team != a.team || a.suppressedBy == game.CauseQueueing || b.pos.Dist(a.pos) < 1.5*convoyGap {
		return false
	}
	sameTrap := b.former != nil && b.former.at.Dist(a.pos) < convoyGap
	return sameTrap || b.track.Moved(a.track.Stood(budge)).Len() > convoyGap/2
}

// straggles reports whether b is one that its leader may have stopped to wait
// for. He is given no longer than b takes to climb its ladder once.
func (p *Policy) straggles(b, leader *agent) bool {
	if !b.enRoute || b.pos.Dist(leader.pos) > convoyReach {
		return false
	}
	if b.incident != nil {
		return b.incident.hopeful() && b.pos.Sub(leader.pos).Dot(leader.heading) < -convoyGap
	}
	return p.outran(leader, b)
}

// awaitsTurn reports whether a vehicle has yet to set off, and one near it has only just done so.
func (p *Policy) awaitsTurn(a *agent) bool {
	if a.incident != nil || a.track.Moved(a.track.Age()).Len() > moveReach || a.now > a.entered+p.Settings.StartSecs+columnSecs {
		return false
	}
	return p.traffic.anyStarter(a, convoyReach)
}
