package adaptive

import "github.com/winch/winch/game"

// attempt is one use of a rung. The zero attempt is none.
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
	// givesWayTo is the ID of the vehicle, if any, for which it makes way.
	givesWayTo string
}

// busy reports whether a remedy is under way.
func (in *incident) busy() bool { return in.attempt.remedy != nil }

// try starts a rung's remedy, which is the ith of its ladder, and reports whether it fits.
func (p *Policy) try(a *agent, r rung, i int) bool {
	p.climbs--
	a.incident.attempt = attempt{rung: r, cause: a.incident.cause, next: i, observed: p.Observing()}
	a.incident.attempt.remedy = r.start(p, a)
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
	at := &in.attempt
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
	switch at := &a.incident.attempt; {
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
	at := &in.attempt
	if !at.refused || in.retries >= maxRetries || a.commands.spent >= bucketSize {
		return
	}
	in.retries++
	at.refused, at.commands = false, nil
	at.remedy = at.start(p, a)
}

// withdraw cancels an attempt that could not be carried out, and gives its rung back.
func (p *Policy) withdraw(a *agent) {
	if at := &a.incident.attempt; !at.observed {
		a.incident.rungs[at.cause] = at.next
	}
	p.cancel(a)
}

// cancel ends the attempt under way, if there is one.
func (p *Policy) cancel(a *agent) {
	if a.incident != nil {
		p.stopTow(a)
		a.incident.attempt = attempt{}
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
	at := &a.incident.attempt
	at.commands = append(at.commands, id)
}

// strike notes that the attempt under way is about to act, and logs that if it is the first time.
func (p *Policy) strike(a *agent, do game.Action) {
	t, in, at := a.team, a.incident, &a.incident.attempt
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
