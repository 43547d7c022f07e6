package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// boarding excuses a vehicle that waits for its men. It is not logged, since their trouble is.
const boarding = "boarding"

const (
	// settleSecs is how long an ailment must last: a car may roll back onto its
	// wheels, and a seat is empty while two men change places.
	settleSecs   = 3
	boardingSecs = 20
	// excusePeriod is the least time between two lines on the same excuse of a team.
	excusePeriod = 600
)

func excuses(cause string) bool {
	switch cause {
	case game.CauseFrozen, game.CauseFighting, game.CauseWaiting, game.CauseQueueing, boarding:
		return true
	default:
		return false
	}
}

// diagnose returns why a mover is not getting on, or "" if it is, or need not.
func (p *Policy) diagnose(m *mover) string {
	t, ailing := m.team, m.now-m.ailingAt
	switch {
	case t.Frozen:
		return game.CauseFrozen
	case m.ailment == game.CauseFlipped:
		return when(ailing >= settleSecs && p.atRest(m), game.CauseFlipped)
	case !m.bound && !p.stoppedShort(m):
		return ""
	case m.ailment == game.CauseNoDriver:
		return when(ailing >= settleSecs, game.CauseNoDriver)
	case m.ailment == game.CauseCrew:
		return when(ailing >= p.Settings.HaltSecs, game.CauseCrew)
	case m.hull == nil && !m.leads(), !m.stalled && !m.trail.circling() && !p.stillSunk(m):
		return ""
	case t.Leader.Combat && (!m.wet() || m.heldLess(game.CauseFighting, p.Settings.WaitSecs)):
		return game.CauseFighting
	case t.Waiting && m.heldLess(game.CauseWaiting, p.Settings.WaitSecs):
		return game.CauseWaiting
	case m.wet():
		return game.CauseWater
	case !m.bound:
		return ""
	case m.awaitsMen():
		return boarding
	case m.trouble == nil && m.stalled && m.heldLess(game.CauseQueueing, queuePatience*p.Settings.WaitSecs) && p.queueing(m):
		return game.CauseQueueing
	case m.trouble == nil && p.awaitsTurn(m):
		return ""
	case m.trouble != nil && m.trouble.pinned:
		return game.CauseBellied
	default:
		return game.CauseObstacle
	}
}

func when(sure bool, cause string) string {
	if sure {
		return cause
	}
	return ""
}

// stillSunk reports whether a mover that is being got out of the water lies still in it.
func (p *Policy) stillSunk(m *mover) bool {
	return m.trouble != nil && m.trouble.cause == game.CauseWater && m.wet() &&
		m.now >= m.patience && m.track.speed(settleSecs/2) < p.Settings.CrawlSpeed/2
}

// heldLess reports whether a mover has stood with an excuse for less than secs.
func (m *mover) heldLess(excuse string, secs float64) bool {
	return m.heldFor != excuse || m.now-m.heldAt < secs
}

// ailment returns the cause, if any, that shows without watching the mover's progress.
func (p *Policy) ailment(m *mover) string {
	t, v := m.team, m.hull
	switch {
	case v == nil:
		return when(t.Dismounted > 0 && !t.Leader.Combat && !t.Waiting && !m.wet(), game.CauseCrew)
	case v.Dead || m.wet():
		return ""
	case p.overturned(m):
		return game.CauseFlipped
	default:
		return when(v.NoDriver && !m.afloat && (!m.crewless() || t.Dismounted == 0), game.CauseNoDriver)
	}
}

// leaning is how much farther than the ground a vehicle on its wheels may lean, in radians.
const leaning = 25 * math.Pi / 180

// overturned allows for the slope, on which a vehicle that lies on its side may be fairly upright.
func (p *Policy) overturned(m *mover) bool {
	v := m.hull
	up := v.Up.Or(1)
	if up >= max(0.9, p.Settings.FlipTilt) || m.afloat || v.Kind == game.KindMotorcycle {
		return false
	}
	slope := math.Acos(m.normal().Z)
	return up < p.Settings.FlipTilt || math.Acos(up) > max(math.Acos(p.Settings.FlipTilt)-slope, slope+leaning)
}

// normal returns the terrain's under a mover, as a unit vector.
func (m *mover) normal() game.Vec {
	if m.hull == nil || m.hull.Normal.Z < 0.1 {
		return game.Vec{Z: 1}
	}
	n := m.hull.Normal.Scale(1 / m.hull.Normal.Len())
	n.Z = min(n.Z, 1)
	return n
}

func (p *Policy) atRest(m *mover) bool {
	set := p.Settings
	return max(m.hull.Vel.Len(), m.track.speed(settleSecs/2)) < set.FlipSpeed && m.hull.Pos.Z < set.FlipHeight
}

// stoppedShort reports whether an attacker stands within its town's arrival
// radius, but not where or how it would choose to. It may yet have parked, so
// only a plain fault counts.
func (p *Policy) stoppedShort(m *mover) bool {
	return m.team.attacks && m.stalled && (m.pos.Dist(m.team.goal) > townCentre || m.wet() || m.ailment == game.CauseNoDriver)
}

// awaitsMen reports whether a vehicle cannot go without the men on foot, or may be giving them time.
func (m *mover) awaitsMen() bool {
	men := m.team.mover("")
	if m.hull == nil || men == nil || m.team.Dismounted == 0 {
		return false
	}
	return m.crewless() || men.ailment == game.CauseCrew && men.now-men.ailingAt < boardingSecs
}

// heading returns the way that a mover is trying to go.
func (m *mover) heading() game.Vec {
	if m.hull != nil && m.hull.Dir != 0 { // which is also what a host that leaves it out says
		return game.Heading(m.hull.Dir)
	}
	if course := m.trail.course(m.pos); course != (game.Vec{}) {
		return course
	}
	return m.pos.Toward(m.team.goal)
}

// excuse leaves a mover alone, and says why unless that has been said lately.
func (p *Policy) excuse(m *mover, cause string) {
	t := m.team
	m.excused = true
	if cause != m.heldFor {
		m.heldFor, m.heldAt = cause, m.now
	}
	if m.trouble != nil {
		m.trouble.attempt = nil
	}
	if last, said := t.excused[cause]; cause == boarding || !m.bound || said && p.Since(last) < excusePeriod {
		return
	}
	if t.excused == nil {
		t.excused = map[string]float64{}
	}
	t.excused[cause] = p.T
	p.name(m, cause)
}

func (p *Policy) name(m *mover, cause string) {
	p.logServer(m.team, game.Event{Kind: game.EventCause, Reason: cause, Pos: m.pos, Class: m.class(), Vehicle: m.id})
}
