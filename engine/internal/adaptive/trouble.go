package adaptive

import (
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// trouble is one fault of a mover, from its diagnosis until the mover is free.
// Its times are by the mover's clock.
type trouble struct {
	cause    string
	remedy   game.Remedy
	stopped  float64 // in game time
	observed bool
	// at is where it began. Origin is there too until a teleport, and course is
	// the way that the mover came to origin, if known.
	at, origin, course game.Vec
	since              float64
	ended              float64
	circling           bool
	// pinned is set while pushes do not move the vehicle.
	pinned bool
	place  *place

	// way leads on from origin. The mover has been held up front metres along it.
	way    way
	wayOn  *roads.Graph
	byRoad bool
	front  float64
	// side is that of the first way round: 1 for left, -1 for right.
	side float64
	// round leads from the way to the latest way round, and taken to the latest that the mover was seen on.
	round, taken game.Vec

	// tier counts the strikes, and rungs how far each cause's ladder has been
	// climbed. A lap is once up the ladder, and is followed by a rest.
	tier     int
	rungs    map[string]int
	laps     int
	lapSince float64
	resting  float64 // until then
	hope     float64 // since when the present journey has been held up
	attempt  *attempt
	retries  int

	// lifts counts the teleports of this lap, and owed is set while one waits for the players to go.
	lifts int
	owed  bool
	// heldBack and noRoad are set once they have been logged.
	heldBack, noRoad bool
	lookout          scene.Pass
	tried            []game.Vec
	landing          game.Opt[game.Vec]
}

const (
	// A fault this near the last, and this soon after it, is the same one.
	relapseReach, relapseSecs = 50, 300
	// clearance is how far past an obstacle, or on from a landing, a mover must get.
	clearance = 20
)

// open starts a trouble, or takes up the former one where it left off.
func (p *Policy) open(m *mover, cause string) {
	m.passing, m.behind = passage{}, nil
	if f := m.former; f != nil && m.now-f.ended < relapseSecs && f.nearby(m.pos) {
		m.trouble, m.former, f.cause = f, nil, ""
		f.stopped = p.T - m.track.stood()
		return
	}
	m.trouble = &trouble{stopped: p.T - m.track.stood(), at: m.pos, origin: m.pos, since: m.now, lapSince: m.now, hope: m.now, rungs: map[string]int{}, circling: !m.stalled && m.trail.circling()}
	if !m.trouble.circling && cause != game.CauseWater {
		m.trouble.course = m.trail.course(m.pos)
	}
}

func (tr *trouble) nearby(p game.Vec) bool {
	return min(p.Dist(tr.at), p.Dist(tr.landing.Or(tr.at))) < relapseReach
}

// pursue takes a trouble one step on. The cause is what this sample shows.
func (p *Policy) pursue(m *mover, cause string) {
	tr := m.trouble
	if tr.observed && !p.Observing() {
		tr.observed, tr.laps, tr.resting, tr.lapSince, tr.hope = false, 0, 0, m.now, m.now
	}
	p.memory.hold(tr)
	if tr.round != tr.taken && m.pos.Sub(tr.origin).Dot(tr.round) > tr.round.Dot(tr.round)/2 {
		tr.taken = tr.round
	}
	if cause == "" && p.settled(m) {
		return
	}
	m.noteStart()
	p.retry(m)
	if p.proceed(m) || cause == "" || tr.attempt != nil && m.now < tr.attempt.verdict {
		return
	}
	if cause != tr.cause {
		tr.cause = cause
		p.name(m, cause)
		p.memory.learn(m)
	}
	if p.hopeless(m) {
		tr.hope = m.now
		p.giveUp(m)
	} else if p.starts > 0 && p.atlas.urgent > 0 {
		p.escalate(m)
	}
}

// settled ends a trouble if the mover is free or no longer means to move, and reports whether it did.
func (p *Policy) settled(m *mover) bool {
	tr := m.trouble
	free := p.free(m)
	if !free && (m.bound || m.ailment == game.CauseFlipped || p.stoppedShort(m)) {
		return false
	}
	if free || m.tasked {
		p.logServer(m.team, game.Event{Kind: game.EventFreed, Reason: tr.cause, Elapsed: p.Since(tr.stopped), Vehicle: m.id, Remedy: tr.remedy})
		p.memory.solved(tr)
	} else {
		p.logServer(m.team, game.Event{Kind: game.EventEnded, Reason: tr.cause, Elapsed: p.Since(tr.stopped), Vehicle: m.id})
	}
	tr.ended, tr.attempt = m.now, nil
	m.trouble, m.former = nil, tr
	if !driving(tr.cause) {
		m.setOff(p.Settings.StartSecs)
	}
	if !tr.circling {
		m.trail.forget()
	}
	return true
}

// driving reports whether a cause is one that only getting on disproves.
func driving(cause string) bool {
	return cause == game.CauseObstacle || cause == game.CauseBellied || cause == game.CauseWater
}

// free reports whether the remedies have worked. Neither a retreat nor a
// teleport shows that: the mover must get on by itself.
func (p *Policy) free(m *mover) bool {
	tr := m.trouble
	away := m.pos.Dist(tr.at)
	landing, lifted := tr.landing.Get()
	switch {
	case !driving(tr.cause):
		mended := m.team.Dismounted == 0
		if m.hull != nil {
			mended = m.ailment != tr.cause && !m.hull.Dead && !m.wet()
		}
		return mended && m.now-m.ailingAt >= settleSecs
	case m.wet() && away < 2*relapseReach, lifted && m.pos.Dist(landing) < clearance:
		return false
	case tr.circling:
		return away > loopReach
	case tr.cause == game.CauseWater || away > 2*relapseReach+tr.round.Len():
		return away > clearance
	case tr.way == nil:
		return false
	}
	along, _ := tr.way.locate(m.pos)
	return along > tr.front+clearance+roundDepth
}

// hopeless reports whether a leader has been held up for so long, and after
// every remedy, that his journey should end.
func (p *Policy) hopeless(m *mover) bool {
	tr := m.trouble
	return m.leads() && m.bound && tr.laps > 0 && !p.Observing() &&
		m.now-tr.hope >= p.Settings.HopelessSecs && (m.stalled || tr.cause != game.CauseCrew)
}
