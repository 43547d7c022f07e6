package adaptive

import (
	"slices"

	"github.com/winch/winch/game"
)

// machine is an agent's state and its timer. Only become changes it.
type machine struct {
	state game.State
	// entered is when the state began.
	entered float64
}

// become changes an agent's state. It may be asked to start again while it is starting.
func (p *Policy) become(a *agent, next game.State) {
	previous := a.state
	if next == previous && next != game.StateStarting {
		return
	}
	a.state, a.entered, a.suppressedBy = next, a.now, ""
	switch next {
	case game.StateStarting:
		a.settingOff = true
		switch previous {
		case game.StateDriving: // a new goal does not wipe out a creep or a shuffle
		case game.StateIdle: // nor does passing close by the goal wipe out an orbit
			a.track.Restart()
		default:
			a.restart()
		}
	case game.StateSuppressed:
		p.cancel(a)
	}
}

// decide moves an agent to the state that its newest sample calls for, and does what is due in that state.
func (p *Policy) decide(a *agent) {
	if a.incident != nil {
		p.heedHost(a)
	}
	if !a.sampled {
		return
	}
	fault := p.fault(a)
	if a.incident != nil && fault == "" {
		p.review(a)
	}
	if a.incident == nil && fault == game.CauseNoPath { // the host is sure of it, so it is told even in a fight
		p.open(a, fault)
	}
	suppression := p.suppression(a, fault)
	switch {
	case suppression != "":
		p.become(a, game.StateSuppressed)
		p.suppress(a, suppression)
	case a.state == game.StateSuppressed && (a.suppressedBy != game.CauseQueueing || !a.trapped()): // a fresh start would forget what traps it
		*a.waited.of(a.suppressedBy) += p.Settings.StartSecs // or one that comes and goes would outlast its limit many times
		p.become(a, game.StateStarting)
	case fault == "" && a.enRoute && a.settingOff:
	case fault != "" || a.incident != nil:
		p.pursue(a, fault)
	case a.enRoute:
		p.become(a, game.StateDriving)
	default:
		p.become(a, game.StateIdle)
	}
	if a.state == game.StateDriving && a.entered < a.now && a.extended && a.hull != nil && a.trail.Len() > 1 {
		p.memory.Witness(&a.passing, a.trail.Back(1), a.pos)
	}
}

// needsTime reports whether an agent still has time to get going, and needs it.
func (p *Policy) needsTime(a *agent) bool {
	if a.state != game.StateStarting {
		return false
	}
	halt := p.halt(a)
	underWay := a.now-a.entered > halt && a.track.Speed(halt) > underWaySpeed
	return !underWay && (a.now < a.entered+p.Settings.StartSecs || p.awaitsTurn(a))
}

func (a *agent) status() game.Status {
	s := game.Status{Vehicle: a.id, Team: a.team.id, State: a.state}
	switch in := a.incident; {
	case in != nil:
		s.Cause, s.Since, s.Remedy, s.Path = in.cause, in.since, in.remedy, slices.Clone(in.path)
		if a.state == game.StateStarting {
			s.State = game.StateRecovering
		}
	case a.state == game.StateSuppressed:
		s.Cause, s.Since = a.suppressedBy, a.suppressedSince
	}
	return s
}
