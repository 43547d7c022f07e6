package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// attempt is one use of a remedy.
type attempt struct {
	// act is nil once everything has been sent.
	act act
	// verdict is when it may be called a failure.
	verdict float64
	// commands are the IDs of those that it has sent.
	commands []int
	refused  bool
	// steered is set once the driver has been told a way round, and underWay once he has set out on it.
	steered, underWay bool
	remedy            remedy
}

const (
	// The first rest after a lap; each is three times the one before, up to the longest.
	firstRest, longestRest = 15, 480
	// mostRetries is how often the first lap tries again what the host refused,
	// before it moves on regardless. A later lap does so once.
	mostRetries = 4
	// drivingSecs is how long a lap may spend on driving before a teleport has its turn.
	drivingSecs = 150
	// lookoutPeriod is the time between looks for a teleport that is owed.
	lookoutPeriod = 3
	// A mover may be sent a burst of commands, and then one in so many seconds:
	// under 150 in any half hour, with the attempt that overdraws. The reserve is for the last resorts.
	burst, reserve, refill = 62, 20, 30
)

// escalate starts the next remedy that fits, or a rest if none is left. A
// teleport that players have held back need not wait its turn.
func (p *Policy) escalate(m *mover) {
	tr := m.trouble
	owed := tr.owed && !p.Observing() && m.affords(teleports[0]) && !p.watched(m.pos) && tr.lookout.Due(p.Scene, lookoutPeriod)
	if owed && p.try(m, teleports[0]) || m.now < tr.resting {
		return
	}
	p.advance(m)
	ladder, hurried := ladderOf(m), p.hurried(m)
	for ; tr.rungs[tr.cause] < len(ladder); tr.rungs[tr.cause]++ {
		switch next := ladder[tr.rungs[tr.cause]]; {
		case next.again && tr.laps > 0, hurried && !next.resort:
		case !m.affords(next), next.waits != nil && next.waits(p, m):
			return
		case p.try(m, next):
			if tr.rungs[tr.cause]++; p.Observing() { // nothing has been tried, so nothing has failed
				tr.tier = 0
				m.rest()
				tr.observed = true
			}
			return
		}
	}
	m.rest()
}

// hurried reports whether driving has had its chance, in time or in commands, and a teleport may be possible.
func (p *Policy) hurried(m *mover) bool {
	tr := m.trouble
	spent := m.now-tr.lapSince > drivingSecs || m.spending() >= burst
	return spent && driving(tr.cause) && tr.lifts == 0 && !tr.owed && !p.watched(m.pos)
}

func (m *mover) affords(r rung) bool {
	return m.spending() < burst || r.resort && m.spending() < burst+reserve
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
	if p.starts--; !p.start(m, r.remedy) {
		return false
	}
	t, tr := m.team, m.trouble
	switch {
	case r.quiet:
		tr.remedy = game.RemedyRight
	case tr.cause == game.CauseNoDriver:
		tr.remedy = game.RemedySwapDriver
	case tr.cause == game.CauseCrew:
		tr.remedy = game.RemedyRemount
	case r.resort:
		tr.remedy = game.RemedyTeleport
	default:
		tr.remedy = game.RemedyDetour
	}
	if !r.quiet {
		tr.tier++
		p.logServer(t, game.Event{Kind: game.EventStuck, Class: t.Leader.Class, Moved: m.pos.Dist(tr.at), Dist: t.Leader.Pos.Dist(t.goal), Tier: tr.tier, NamesTeam: true})
		p.logServer(t, game.Event{Kind: game.EventStrike, Tier: tr.tier, Vehicle: m.id, Remedy: tr.remedy})
		p.logLocal(t, game.Event{Kind: game.EventFired, Tier: tr.tier, Vehicle: m.id, Remedy: tr.remedy})
	}
	p.proceed(m)
	return true
}

func (p *Policy) start(m *mover, r remedy) bool {
	act := r(p, m)
	if act != nil {
		m.trouble.attempt = &attempt{act: act, remedy: r}
	}
	return act != nil
}

// proceed lets the attempt under way do what is due, and reports whether there was one.
func (p *Policy) proceed(m *mover) bool {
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

// retry starts afresh an attempt that the host has refused. That was never
// tried, so it earns no second strike and uses up no rung.
func (p *Policy) retry(m *mover) {
	tr := m.trouble
	if a := tr.attempt; a != nil && a.refused && tr.retries < mostRetries && m.spending() < burst {
		tr.retries++
		p.start(m, a.remedy)
	}
}

// spending returns how many of a mover's commands still count against it.
func (m *mover) spending() float64 {
	m.spent, m.spentAt = max(0, m.spent-(m.now-m.spentAt)/refill), m.now
	return m.spent
}

// send sends a command of the attempt under way, to wherever its subject runs by now.
func (p *Policy) send(m *mover, c game.Command) {
	var id int
	if m.hull == nil || c.Do == game.DoDetour {
		id = p.SendTeam(m.team.Team.Team, c)
	} else {
		c.Vehicle = m.id
		id = p.Send(m.hull.Machine, c)
	}
	a := m.trouble.attempt
	a.commands = append(a.commands, id)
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
