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
	// blind is set if this cycle must do without probes, and noTow if they have shown no way for a tow.
	blind, noTow bool

	// While the engine only observes, it tells what it would try at ever longer intervals of the agent's clock.
	// It keeps its place on the ladder in rehearsalRung, so that no real rung is used up.
	rehearsals, rehearsalRung int
	nextRehearsal             float64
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
			in.rungs[in.cause] = i + 1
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
	in.teleported, in.retries = false, maxRetries-1
	in.blind, in.noTow = false, false
	p.become(a, game.StateResting)
}

func (c *climb) rehearsed(now float64) {
	c.nextRehearsal = now + backoff(c.rehearsals)
	c.rehearsals, c.rehearsalRung = c.rehearsals+1, 0
}

// hurried reports whether driving has had its chance, in time or in commands, and a teleport may be possible.
func (p *Policy) hurried(a *agent) bool {
	in := a.incident
	spent := in.tried-in.cycleStart > drivingSecs || a.commands.spent >= bucketSize
	return spent && driving(in.cause) && !in.teleported && !in.owed && p.Settings.AllowTeleport && !p.watched(a, a.pos)
}
