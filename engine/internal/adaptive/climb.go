package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// climb is how far an incident has got up its ladders. A retry cycle is once
// up a ladder, and is followed by a rest. Its times count only time spent trying.
type climb struct {
	tried float64
	// tier counts the strikes, and rungs has the next rung of each cause's ladder.
	tier  int
	rungs map[string]int
	// cycles counts those that have failed. The present one began, or begins, at cycleStart.
	cycles     int
	cycleStart float64
	// journeyStart is when the present journey was first held up.
	journeyStart float64
	retries      int
	// blind is set if this cycle must do without probes, and noPath if they have shown no way for a tow.
	blind, noPath bool

	// While the engine only observes, it tells what it would try at ever longer intervals of the agent's clock.
	// It keeps its place on the ladder in rehearsalRung, so that no real rung is used up.
	rehearsals, rehearsalRung int
	nextRehearsal             float64
}

// attempt is one use of a rung.
type attempt struct {
	rung
	// remedy is nil if it did not fit, and once it has ended.
	remedy remedy
	// cause and next are the ladder and the rung to go back to, if the attempt turns out not to count.
	cause string
	next  int
	// struck is set once it has been logged, and commands has the IDs of those that it has sent.
	struck   bool
	commands []int
	// refused is set if the host did not carry one out, and unsafe if it found that a push would do harm.
	refused, unsafe bool
	// observed is set if it began while the engine only observed.
	observed bool
	// steered is set once the driver has been told a way round, and underWay once he has set out on it.
	steered, underWay bool
}

// bucket is the token bucket of an agent's commands. It holds how many of them still count.
type bucket struct{ spent float64 }

func (b bucket) affords(r rung) bool {
	return b.spent < bucketSize || r.lastResort && b.spent < bucketSize+bucketReserve
}

func (b *bucket) refill(secs float64) { b.spent = max(0, b.spent-secs/refillSecs) }

func (c *climb) state() game.State {
	if c.tried < c.cycleStart {
		return game.StateResting
	}
	return game.StateRecovering
}

func backoff(failures int) float64 { return min(firstRest*math.Pow(3, float64(failures)), maxRest) }

// escalate starts the next remedy that fits, or a rest if none is left. A
// teleport that players have held back need not wait its turn.
func (p *Policy) escalate(a *agent) {
	in := a.incident
	if p.Observing() && a.now < in.nextRehearsal {
		return
	}
	if p.teleportDue(a) {
		in.owedSince = a.now
		p.try(a, teleportRungs[0], in.rungs[in.cause])
	}
	if in.busy() || a.state == game.StateResting {
		return
	}
	p.advance(a)
	ladder, next := p.ladderOf(a), in.rungs[in.cause]
	if p.Observing() {
		next = max(next, in.rehearsalRung)
	}
	for i := next; i < len(ladder); i++ {
		r := ladder[i]
		if r.repeat && in.cycles > 0 || !r.lastResort && p.hurried(a) || !p.allows(r.name) {
			continue
		}
		if !a.commands.affords(r) {
			return
		}
		if p.Observing() {
			in.rehearsalRung = i + 1
		} else {
			in.setRung(in.cause, i+1)
		}
		started := p.try(a, r, i)
		if started {
			return
		}
	}
	if p.Observing() {
		in.rehearsed(a.now)
		return
	}
	clear(in.rungs)
	in.cycleStart = in.tried + backoff(in.cycles)
	in.cycles++
	in.count, in.retries = 0, maxRetries-1
	in.blind, in.noPath = false, false
	p.become(a, game.StateResting)
}

func (c *climb) setRung(cause string, i int) {
	if c.rungs == nil {
		c.rungs = map[string]int{}
	}
	c.rungs[cause] = i
}

func (c *climb) rehearsed(now float64) {
	c.nextRehearsal = now + backoff(c.rehearsals)
	c.rehearsals, c.rehearsalRung = c.rehearsals+1, 0
}

// busy reports whether a remedy is under way.
func (in *incident) busy() bool { return in.attempt != nil && in.attempt.remedy != nil }

// hurried reports whether driving has had its chance, in time or in commands, and a teleport may be possible.
func (p *Policy) hurried(a *agent) bool {
	in := a.incident
	spent := in.tried-in.cycleStart > drivingSecs || a.commands.spent >= bucketSize
	return spent && driving(in.cause) && in.count == 0 && !in.owed && p.Settings.AllowTeleport && !p.watched(a, a.pos)
}

// try starts a rung's remedy, which is the ith of its ladder, and reports whether it fits.
func (p *Policy) try(a *agent, r rung, i int) bool {
	p.climbs--
	a.incident.attempt = &attempt{rung: r, remedy: r.start(p, a), cause: a.incident.cause, next: i, observed: p.Observing()}
	return p.proceed(a)
}

// proceed lets the remedy under way do what is due. It reports whether the agent must be given time before the next.
func (p *Policy) proceed(a *agent) bool {
	in := a.incident
	p.noteStart(a)
	p.retry(a)
	if !in.busy() {
		return false
	}
	at := in.attempt
	sent := len(at.commands)
	result := at.remedy.Tick(p, a)
	if result != running {
		at.remedy = nil
	}
	if at.observed && at.struck {
		in.rehearsed(a.now)
		p.cancel(a)
		return true
	}
	return result == running || len(at.commands) > sent || a.state == game.StateStarting
}

// heedHost takes in what any frame may say of the attempt under way: a refusal, or a pause or its end.
func (p *Policy) heedHost(a *agent) {
	at := a.incident.attempt
	switch {
	case at == nil:
	case at.remedy != nil && (at.observed != p.Observing() || a.hull != nil && a.hull.LeftAlone):
		p.withdraw(a)
	case len(p.refused) > 0:
		for _, id := range at.commands {
			if reason, refused := p.refused[id]; refused {
				at.hear(reason)
			}
		}
	}
}

// hear takes in the reason for which the host has refused a command.
func (at *attempt) hear(reason string) {
	switch reason {
	case "no effect", "not reached": // it was tried, and has failed like any other
	case "no room", "man near", "damage":
		at.refused, at.unsafe = true, true
	default:
		at.refused = true
	}
}

// retry starts afresh an attempt that the host has refused. That was never
// tried, so it earns no second strike and uses up no rung.
func (p *Policy) retry(a *agent) {
	in := a.incident
	at := in.attempt
	if at == nil || !at.refused || in.retries >= maxRetries || a.commands.spent >= bucketSize {
		return
	}
	in.retries++
	at.refused, at.commands = false, nil
	at.remedy = at.start(p, a)
}

// withdraw cancels an attempt that could not be carried out, and gives its rung back.
func (p *Policy) withdraw(a *agent) {
	if at := a.incident.attempt; !at.observed {
		a.incident.setRung(at.cause, at.next)
	}
	p.cancel(a)
}

// cancel ends the attempt under way, if there is one.
func (p *Policy) cancel(a *agent) {
	if a.incident != nil && a.incident.attempt != nil {
		p.stopTow(a, a.incident.attempt)
		a.incident.attempt = nil
	}
}

// send sends a command of the attempt under way, to wherever its subject runs by now.
func (p *Policy) send(a *agent, c game.Command) {
	p.strike(a, c.Do)
	var id int
	switch {
	case a.hull == nil, c.Do == game.DoDetour, c.Do == game.DoReplan, c.Do == game.DoRemount:
		id = p.SendTeam(a.team.Team.Team, c)
	default:
		c.Vehicle = a.id
		id = p.Send(a.hull.Machine, c)
	}
	at := a.incident.attempt
	at.commands = append(at.commands, id)
}

// strike notes that the attempt under way is about to act, and logs that if it is the first time.
func (p *Policy) strike(a *agent, do game.Action) {
	t, in, at := a.team, a.incident, a.incident.attempt
	name := at.name
	if do == game.DoReverse || do == game.DoHop || do == game.DoStop {
		name = game.RemedyPush
	}
	tier := in.tier + 1
	if !at.observed {
		a.commands.spent++
		in.remedy, in.forced = name, in.forced || name != game.RemedyReplan
		if in.forced {
			p.learn(a)
		}
	}
	if at.struck {
		return
	}
	at.struck, in.path = true, nil
	if name == game.RemedyRight { // which has a line of its own
		return
	}
	if !at.observed {
		in.tier = tier
	}
	p.log(game.Server, a, game.Event{Kind: game.EventStuck, Class: t.Leader.Class, Moved: a.pos.Dist(in.at), Dist: t.Leader.Pos.Dist(t.goal), Tier: tier, NamesTeam: true})
	p.log(game.Server, a, game.Event{Kind: game.EventStrike, Tier: tier, Remedy: name})
	p.log(t.Machine, a, game.Event{Kind: game.EventFired, Tier: tier, Remedy: name})
}

// report logs one of the sentences that tell what a remedy has done, on the team's machine.
func (p *Policy) report(a *agent, e game.Event) {
	e.Tier = max(1, a.incident.tier)
	p.log(a.team.Machine, a, e)
}

// holdBack logs, once in an incident, that a player keeps a remedy from being used.
func (p *Policy) holdBack(a *agent) {
	if !a.incident.heldBack {
		a.incident.heldBack = true
		p.report(a, game.Event{Kind: game.EventHeldBack, Class: a.class()})
	}
}
