package adaptive

import (
	"math"

	"github.com/winch/winch/engine/internal/adaptive/places"
	"github.com/winch/winch/engine/internal/adaptive/progress"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// incident is one fault of an agent, from its diagnosis until the agent is free or gone.
type incident struct {
	cause string
	// at is where it began, since is the game time at which progress stopped, and ended is by the agent's clock.
	at           game.Vec
	since, ended float64
	// remedy is the last that was sent, and path the way along which it takes the agent.
	remedy game.Remedy
	path   []game.Vec
	// forced is set once anything but a replan has been sent, and bellied while pushes do not move the vehicle.
	forced, bellied bool
	// heldBack and noRoad are set once they have been logged.
	heldBack, noRoad bool
	place            *places.Place

	attempt attempt
	climb
	site
	teleports
}

// site is what is known of the ground round an incident.
type site struct {
	// origin is where the incident began or the agent last landed, and course the way that it came there, if known.
	origin, course game.Vec
	// way leads on from origin, in the graph wayOn. The agent has been held up front metres along it.
	way    way
	wayOn  *roads.Graph
	byRoad bool
	front  float64
	// side is that of the first way round: 1 for left, -1 for right.
	side float64
	// round leads from the way to the latest way round, and taken to the latest that the agent was seen on.
	round, taken game.Vec
}

// hopeful reports whether the first climb of the ladder may yet free the agent, so that others do well to wait.
func (in *incident) hopeful() bool { return in.cycles == 0 }

// open starts an incident, or takes up the former one where it left off.
func (p *Policy) open(a *agent, cause string) {
	in := a.former
	relapse := in != nil && a.now-in.ended < relapseSecs && (in.forced || cause == game.CauseNoPath) &&
		min(a.pos.Dist(in.at), a.pos.Dist(in.landing.Or(in.at))) < relapseReach
	if !relapse {
		in = &incident{at: a.pos, site: site{origin: a.pos}, climb: climb{rungs: map[string]int{}}}
		if cause != game.CauseCircling && cause != game.CauseWater {
			in.course = a.trail.Course(a.pos)
		}
	}
	in.since, in.remedy, in.path = a.team.Seen-a.stood(), "", nil
	a.incident, a.former = in, nil
	a.passing, a.ahead = places.Passage{}, nil
	p.name(a, cause, p.Since(in.since))
}

// name logs the cause of an agent's incident.
func (p *Policy) name(a *agent, cause string, stood float64) {
	a.incident.cause = cause
	p.log(game.Server, a, game.Event{Kind: game.EventCause, Reason: cause, Pos: a.pos, Class: a.class(), Elapsed: stood, Met: a.met()})
}

// pursue takes an agent's incident one step on, or opens one. The fault is what this sample shows.
func (p *Policy) pursue(a *agent, fault string) {
	if a.incident == nil {
		p.open(a, fault)
	}
	in := a.incident
	if !p.Observing() {
		in.tried += a.interval
	}
	p.become(a, in.state())
	if in.place != nil {
		p.memory.Hold(in.place, in.cycles > 0)
	}
	if a.pos.Sub(in.origin).Dot(in.round) > in.round.Dot(in.round)/2 {
		in.taken = in.round
	}
	if fault != "" && fault != in.cause && a.defect != "" { // what is under way is for another fault
		p.cancel(a)
	}
	acting := p.proceed(a)
	if acting || fault == "" {
		return
	}
	if fault != in.cause {
		p.name(a, fault, 0)
	}
	if p.hopeless(a) {
		in.journeyStart = in.tried
		p.giveUp(a)
	} else if !p.outOfTime() {
		p.escalate(a)
	}
}

// review ends an incident if the agent is free, or no longer means to move.
func (p *Policy) review(a *agent) {
	switch in := a.incident; {
	case in.towing() && a.hasGoal:
	case p.free(a), a.hasGoal && !a.enRoute && a.defect != game.CauseFlipped:
		p.end(a, game.EventFreed)
		if in.place != nil {
			p.memory.Solve(in.place, in.taken)
		}
	case !a.hasGoal && a.defect != game.CauseFlipped:
		p.end(a, game.EventEnded)
	}
}

// drop ends the incident, if any, of an agent that is no longer watched.
func (p *Policy) drop(a *agent) {
	if a.incident != nil {
		p.end(a, game.EventEnded)
	}
}

func (p *Policy) end(a *agent, how game.EventKind) {
	in := a.incident
	p.cancel(a)
	p.checkFatal(a)
	p.log(game.Server, a, game.Event{Kind: how, Reason: in.cause, Elapsed: p.Since(in.since), Remedy: in.remedy})
	in.ended = a.now
	a.incident, a.former = nil, in
	if !a.enRoute { // or an orbit that has ended at the goal would be found again
		a.restart()
	}
}

// driving reports whether a cause is one that only getting on disproves.
func driving(cause string) bool {
	switch cause {
	case game.CauseFlipped, game.CauseNoDriver, game.CauseCrew, game.CauseImmobile:
		return false
	default:
		return true
	}
}

// free reports whether the remedies have worked. Neither a retreat nor a
// teleport shows that: the agent must get on by itself.
func (p *Policy) free(a *agent) bool {
	in := a.incident
	away := a.pos.Dist(in.at)
	switch {
	case !driving(in.cause):
		return p.fixed(a)
	case a.gaveUp, !p.moving(a), a.reversing > 0, in.busy() && in.attempt.steered:
		return false
	case a.wet && away < 2*relapseReach, a.pos.Dist(in.landing.Or(in.at)) < clearance:
		return false
	case in.cause == game.CauseCircling: // an orbit of its goal may be wider than any loop
		return away > progress.MaxLoop && math.Abs(a.pos.Dist(a.goal)-in.at.Dist(a.goal)) > relapseReach
	case !in.forced || in.way == nil || away > 2*relapseReach+in.round.Len():
		return away > clearance
	}
	along, _ := in.way.locate(a.pos)
	return along > in.front+clearance+roundDepth
}

// fixed reports whether the defect that was an incident's cause is gone for good.
func (p *Policy) fixed(a *agent) bool {
	gone := a.team.Dismounted == 0
	if a.hull != nil {
		gone = a.defect != a.incident.cause && !a.hull.Dead && !a.wet
	}
	return gone && a.now-a.defectSince >= settleSecs && !p.Excluded(a.team.Team.Team, a.hull)
}

// hopeless reports whether a leader has been held up for so long, and after every remedy, that his journey should end.
func (p *Policy) hopeless(a *agent) bool {
	in := a.incident
	switch {
	case !a.leads || !a.enRoute:
		return false
	case in.cause == game.CauseImmobile && !a.team.attacks, in.cause == game.CauseCrew && !a.stalled:
		return false // the host may have parked it, and men who walk on are getting there
	default:
		return in.cycles > 0 && in.tried-in.journeyStart >= p.Settings.HopelessSecs
	}
}

// learn remembers where an incident is, if the place may be to blame.
func (p *Policy) learn(a *agent) {
	in := a.incident
	switch in.cause {
	case game.CauseObstacle, game.CauseBellied, game.CauseFlipped, game.CauseWater:
		if in.place == nil && a.hull != nil && p.Settings.PlaceMemory {
			in.place = p.memory.Learn(in.at, in.cause)
		}
	}
}
