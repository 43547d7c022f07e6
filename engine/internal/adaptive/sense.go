package adaptive

import (
	"cmp"

	"github.com/winch/winch/engine/internal/adaptive/progress"
	"github.com/winch/winch/game"
)

// findings are what an agent's samples show.
type findings struct {
	// settingOff is set while it is not yet judged.
	settingOff bool
	// stalled is set once it has stood for longer than a halt. That is enough to tell a queue or to judge a remedy.
	stalled bool
	// stuckFor is the seconds for which it has got nowhere, once they are enough to act on, and else 0.
	stuckFor float64
	// restless is the seconds for which an attacker near its town has got nowhere without ever standing still.
	restless float64
	// defect is a fault that shows in a single sample, and has done since defectSince.
	defect      string
	defectSince float64
	// contact is set if it is known to have run into something on this spot.
	contact bool
	// damage and dismounted are as of the last sample.
	damage     float64
	dismounted int
}

// sense takes in an agent's sample, if the frame has a new one.
func (p *Policy) sense(a *agent) {
	paused := a.tick(a.team.Seen) || a.frozen
	if !a.sampled {
		return
	}
	if !paused {
		a.now += a.interval
		a.commands.refill(a.interval)
	}
	was := a.intent
	p.readIntent(a)
	p.record(a)
	if a.incident == nil && p.gainsGround(a) || !a.enRoute && !a.team.attacks {
		a.waited, a.reminded = bySuppression[float64]{}, false
	}
	defect := p.defect(a)
	cured := defect == "" && a.defect != ""
	if defect != a.defect || paused || a.hull == nil && a.dismounted != a.team.Dismounted {
		a.defect, a.defectSince = defect, a.now
	}
	a.dismounted = a.team.Dismounted
	if a.hasGoal != was.hasGoal || a.goal.Dist(a.judgedGoal) > newGoal {
		p.takeUpGoal(a, a.hasGoal == was.hasGoal && a.leadsOn())
	}
	switch {
	case paused:
		a.restart()
		p.become(a, game.StateStarting)
	case cured, a.enRoute && !was.enRoute && !a.strains():
		p.become(a, game.StateStarting)
	}
	p.measure(a)
}

// gainsGround reports whether this sample has taken an agent to new ground at a healthy speed. A creep or a loop does not.
func (p *Policy) gainsGround(a *agent) bool {
	return a.extended && !a.trail.Retracing() && a.circling() == 0 && a.track.Speed(progress.CrawlSpan) >= p.Settings.CrawlSpeed
}

// tick notes the game time of an agent's sample, and reports whether the gap before it was a pause.
func (c *clock) tick(seen float64) (paused bool) {
	last, before := c.seen.Get()
	c.sampled = !before || seen-last >= samplePeriod
	if !c.sampled {
		return false
	}
	gap := seen - c.seen.Or(seen)
	paused = gap > maxGap || gap > usualGap && gap > 3*c.habit
	c.seen, c.interval = game.Some(seen), gap
	c.habit = max(min(gap, maxGap), habitDecay*c.habit)
	return paused
}

// circling returns the seconds for which an agent has gone over the same ground, or round its goal, or else 0.
func (a *agent) circling() float64 {
	if a.orbit.Circles() > maxOrbits {
		return max(a.trail.Circling(), a.interval)
	}
	return a.trail.Circling()
}

// record adds the sample to an agent's history.
func (p *Policy) record(a *agent) {
	a.track.Add(a.now, a.pos, p.Settings.CrawlSpeed)
	a.extended = a.trail.Extend(a.now, a.pos)
	if a.extended {
		a.pivot, a.contact, a.backsFor = progress.Turn{}, false, ""
		a.orbit.Add(progress.Bearing(a.pos.Sub(a.goal)))
		a.followRoute()
		if !a.wet {
			a.lastDry = game.Some(a.pos)
		}
	}
	// A host that leaves out headings says north of everything, which only a trail due north bears out.
	told := a.hull != nil && (p.traffic.sendsDir || a.trail.DueNorth(a.pos))
	if told {
		a.heading = game.Heading(a.hull.Dir)
	} else {
		a.heading = cmp.Or(a.trail.Course(a.pos), north)
	}
	if a.hull == nil {
		return
	}
	if a.hull.Damage > a.damage && a.now > 0 && !a.combat {
		a.contact = true
	}
	a.damage = a.hull.Damage
	a.lostGround = max(0, a.lostGround-a.track.Moved(samplePeriod).Dot(a.heading))
	switch {
	case a.lostGround == 0 || !told || a.track.Stood(budge/2) >= progress.CrawlSpan:
		a.lostGround, a.reversing = 0, 0
	case a.track.Moved(progress.CrawlSpan).Dot(a.heading) < -budge/2:
		a.reversing += a.interval
	}
	// A tank turns on the spot as a matter of course. A follower that is coming round is spared force,
	// since its time ran while it waited for its leader to do the same.
	gained := a.pivot.Add(a.hull.Dir)
	spared := a.hull.Kind == game.KindTank
	if a.incident != nil {
		spared = !a.incident.forced && (spared || !a.leads)
	}
	if spared && gained > pivotRate*a.interval && a.pivot.Circles() <= 1 {
		a.track.Restart()
	}
}

// halt returns the longest halt that is healthy for an agent.
func (p *Policy) halt(a *agent) float64 {
	switch {
	case a.edgingOut():
		return edgingHalts * p.Settings.HaltSecs
	case a.hull == nil:
		return footHalts * p.Settings.HaltSecs
	case !a.leads:
		return followerHalts * p.Settings.HaltSecs
	default:
		return p.Settings.HaltSecs
	}
}

// patient reports whether a stop may yet be nothing but a halt, and the host has a harmless way to find out.
func (p *Policy) patient(a *agent) bool {
	return p.Can(game.DoReplan) && !a.contact && !a.blocked() && (a.incident == nil || !a.incident.forced)
}

// measure judges an agent's progress.
func (p *Policy) measure(a *agent) {
	wasStalled := a.stalled
	a.stalled, a.stuckFor = false, 0
	a.settingOff = p.needsTime(a)
	p.look(a)
	if a.hasGoal && a.blocked() {
		a.settingOff, a.stalled = false, true
		a.stuckFor = max(a.interval, a.track.Stood(budge))
		return
	}
	if !a.hasGoal || a.settingOff {
		return
	}
	halt, crawl := p.halt(a), p.Settings.CrawlSpeed
	stall, slow := a.track.Stall(halt, crawl, 0), min(a.track.Slow(), a.track.Age())
	window := max(halt, p.Settings.HaltSecs) + replanSecs
	a.stalled = stall > 0
	if a.stalled && !wasStalled {
		p.stalls--
		if p.stalls < 0 { // it is noticed in a later frame
			a.stalled = false
			return
		}
	}
	switch {
	case p.patient(a) && stall > 0:
		stall = a.track.Stall(halt, crawl, window)
	case !p.patient(a) && a.incident == nil: // a creep needs as much proof as any force does
		window += forceSecs - replanSecs
	}
	if stall > 0 || slow >= window {
		a.stuckFor = max(stall, slow)
	}
	a.restless += a.interval
	mayPark := a.team.attacks && a.pos.Dist(a.goal) <= a.team.radius
	if !mayPark || !a.stalled && slow < replanSecs || a.track.Stood(budge) > replanSecs {
		a.restless = 0
	}
	if a.reversing >= halt+forceSecs {
		a.stuckFor = max(a.stuckFor, a.reversing)
	}
}
