package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/roads"
)

// trouble is one fault of a mover, from its diagnosis until the mover is free.
// Its times are by the mover's clock.
type trouble struct {
	cause string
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
	// side is that of the first way round, 1 for left and -1 for right, and
	// round leads from the way to the latest, and taken to the latest that the mover was seen on.
	side         float64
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

// attempt is one use of a remedy.
type attempt struct {
	// act sends what is due at a sample, and reports whether more is to come.
	act func() bool
	// verdict is when it may be called a failure.
	verdict float64
	// commands are the IDs of those that it cannot do without.
	commands []int
	refused  bool
	remedy   remedy
}

const (
	// A fault this near the last, and this soon after it, is the same one.
	relapseReach, relapseSecs = 50, 300
	// The first rest after a lap; each is three times the one before, up to the longest.
	firstRest, longestRest = 15, 480
	// mostRetries is how often the first lap tries again what the host refused,
	// before it moves on regardless. A later lap does so once.
	mostRetries   = 4
	lookoutPeriod = 3
	// drivingSecs is how long a lap may spend on driving before a teleport has its turn.
	drivingSecs = 150
	// A mover may be sent a burst of commands, and then one in so many seconds:
	// under 150 in any half hour, with the attempt that overdraws. The reserve is for a teleport.
	burst, reserve, refill = 64, 16, 30
	// clearance is how far past an obstacle, or on from a landing, a mover must get.
	clearance = 20
)

// open starts a trouble, or takes up the former one where it left off.
func (p *Policy) open(m *mover, cause string) {
	m.passing, m.behind = passage{}, nil
	if f := m.former; f != nil && m.now-f.ended < relapseSecs && f.nearby(m.pos) {
		m.trouble, m.former, f.cause, f.way = f, nil, "", nil
		return
	}
	m.trouble = &trouble{at: m.pos, origin: m.pos, since: m.now, lapSince: m.now, hope: m.now, rungs: map[string]int{}, circling: !m.stalled && m.trail.circling()}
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
	if tr.place != nil {
		tr.place.held = game.Some(p.T)
	}
	if tr.round != tr.taken && m.pos.Sub(tr.origin).Dot(tr.round) > tr.round.Dot(tr.round)/2 {
		tr.taken = tr.round
	}
	if cause == "" && p.settled(m) {
		return
	}
	if a := tr.attempt; a != nil && a.refused && tr.retries < mostRetries {
		// It was never tried, so it earns no strike and uses up no rung.
		tr.retries++
		if m.spending() < burst && p.start(m, a.remedy) {
			p.act(m)
			return
		}
	}
	if p.act(m) || cause == "" || tr.attempt != nil && m.now < tr.attempt.verdict {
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

// act lets the attempt under way do what is due, and reports whether there was one.
func (p *Policy) act(m *mover) bool {
	a := m.trouble.attempt
	if a == nil || a.act == nil {
		return false
	}
	if !a.act() {
		a.act = nil
	}
	return true
}

// hear notes whether the host has refused the attempt under way.
func (tr *trouble) hear(refused map[int]bool) {
	if a := tr.attempt; a != nil && slices.ContainsFunc(a.commands, func(id int) bool { return refused[id] }) {
		a.refused = true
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
		p.logServer(m.team, game.Event{Kind: game.EventFreed, Reason: tr.cause, Elapsed: m.now - tr.since})
		p.memory.solved(tr)
	}
	tr.ended, tr.attempt = m.now, nil
	m.trouble, m.former = nil, tr
	if !driving(tr.cause) {
		m.setOff(p.Settings.StartSecs)
	}
	if !tr.circling {
		m.trail.forgive()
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
	return m.leads() && m.bound && tr.laps > 0 && !p.Settings.Observe &&
		m.now-tr.hope >= p.Settings.HopelessSecs && (m.stalled || tr.cause != game.CauseCrew)
}

// escalate starts the next remedy that fits, or a rest if none is left.
func (p *Policy) escalate(m *mover) {
	tr := m.trouble
	rested, owed := m.now >= tr.resting && m.spending() < burst, p.owesTeleport(m)
	if !rested && !owed {
		return
	}
	p.starts--
	p.advance(m)
	if owed && p.try(m, rung{remedy: teleport}) || !rested {
		return
	}
	ladder := ladderOf(m)
	for tr.rungs[tr.cause] < len(ladder) {
		next := ladder[tr.rungs[tr.cause]]
		if next.waits != nil && next.waits(p, m) {
			return
		}
		tr.rungs[tr.cause]++
		if next.again && tr.laps > 0 || !p.try(m, next) {
			continue
		}
		if p.Settings.Observe { // nothing has been tried, so nothing has failed
			tr.tier = 0
			m.rest()
		}
		return
	}
	m.rest()
}

// owesTeleport reports whether it is time to look again for a teleport that is
// out of its turn: one that players held back, or that driving has long put off.
func (p *Policy) owesTeleport(m *mover) bool {
	tr := m.trouble
	overdue := driving(tr.cause) && tr.lifts == 0 && m.now-tr.lapSince > drivingSecs
	return (tr.owed || overdue) && !p.Settings.Observe && m.spending() < burst+reserve && tr.lookout.Due(p.Scene, lookoutPeriod)
}

// rest ends a lap.
func (m *mover) rest() {
	tr := m.trouble
	tr.resting = m.now + min(firstRest*math.Pow(3, float64(tr.laps)), longestRest)
	tr.laps, tr.lapSince, tr.lifts, tr.retries = tr.laps+1, tr.resting, 0, mostRetries-1
	clear(tr.rungs)
}

// try starts a rung's remedy and logs the strike, if the remedy fits.
func (p *Policy) try(m *mover, r rung) bool {
	if !p.start(m, r.remedy) {
		return false
	}
	t, tr := m.team, m.trouble
	if !r.quiet {
		tr.tier++
		p.logServer(t, game.Event{Kind: game.EventStuck, Class: t.Leader.Class, Moved: m.pos.Dist(tr.at), Dist: t.Leader.Pos.Dist(t.goal), Tier: tr.tier})
		p.logServer(t, game.Event{Kind: game.EventStrike, Tier: tr.tier})
		p.logLocal(t, game.Event{Kind: game.EventFired, Tier: tr.tier})
	}
	p.act(m)
	return true
}

func (p *Policy) start(m *mover, r remedy) bool {
	act := r(p, m)
	if act != nil {
		m.trouble.attempt = &attempt{act: act, remedy: r}
	}
	return act != nil
}

// spending returns how many of a mover's commands still count against it.
func (m *mover) spending() float64 {
	m.spent, m.spentAt = max(0, m.spent-(m.now-m.spentAt)/refill), m.now
	return m.spent
}

// send sends a command of the attempt under way, to wherever its subject runs by now.
func (p *Policy) send(m *mover, c game.Command) {
	if m.hull == nil || c.Do == game.DoDetour {
		p.SendTeam(m.team.Team.Team, c)
	} else {
		c.Vehicle = m.id
		p.Send(m.hull.Machine, c)
	}
	a := m.trouble.attempt
	a.commands = append(a.commands, p.Commands[len(p.Commands)-1].ID)
	m.spent++
}

// await gives the attempt under way secs from the present frame to show that it has worked.
func (p *Policy) await(m *mover, secs float64) {
	m.trouble.attempt.verdict = m.now + p.Since(m.team.Seen) + secs
}

// holdBack logs, once in a trouble, that a player keeps a remedy from being used.
func (p *Policy) holdBack(m *mover) {
	if !m.trouble.heldBack {
		m.trouble.heldBack = true
		p.logLocal(m.team, game.Event{Kind: game.EventHeldBack, Class: m.class()})
	}
}
