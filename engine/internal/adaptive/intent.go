package adaptive

import (
	"github.com/winch/winch/engine/internal/adaptive/progress"
	"github.com/winch/winch/game"
)

// intent is where an agent means to go.
type intent struct {
	goal game.Vec
	// hasGoal is set while it has a goal, and enRoute while it is not there.
	hasGoal, enRoute bool
	// judgedGoal is the goal that its history is about. It was last given time for a new one at regoaled.
	judgedGoal game.Vec
	regoaled   float64
}

// readIntent decides whether an agent means to move, and where to.
func (p *Policy) readIntent(a *agent) {
	t, radius := a.team, a.team.radius
	catchingUp := t.arrived && a.enRoute && !a.leads
	a.goal, a.hasGoal = t.goal, t.hasGoal || catchingUp
	abandoned := a.hull != nil && (a.hull.Dead || a.crewless() && !a.leads && t.Dismounted == 0)
	if abandoned || t.attacks && t.unordered && !a.enRoute || p.Excluded(t.Team.Team, a.hull) {
		a.hasGoal = false
	}
	if a.incident != nil || a.strains() { // working free may take it nearer, which is no arrival
		radius = min(radius, townCentre)
	}
	inFormation := !a.leads && a.incident == nil && t.Leader.Pos.Dist(t.goal) <= radius && a.pos.Dist(t.Leader.Pos) <= formation
	if !a.leads { // it parks wherever there is room
		if a.trail.Len() > 1 && !t.attacks && t.Mode != game.ModeDefense { // but only attackers and defenders spread out as they come in
			radius = p.Settings.GoalRadius
		}
		radius = max(radius, townCentre)
	}
	there := a.pos.Dist(a.goal) <= radius && !p.orbits(a) || inFormation || a.parked
	a.enRoute = a.hasGoal && !there
}

// orbits reports whether an agent keeps driving round a waypoint, and so has not reached it, however near it is.
func (p *Policy) orbits(a *agent) bool {
	circling := a.circling() > 0 || a.incident != nil && a.incident.cause == game.CauseCircling
	return circling && a.team.Mode == game.ModeWaypoint && !a.stalled
}

// leadsOn reports whether a new goal lies the same way as the old, which the
// agent had not come near. Such a goal, as one that rolls ahead, explains no loop.
func (a *agent) leadsOn() bool {
	return a.pos.Dist(a.judgedGoal) > a.team.radius+newGoal && a.pos.Toward(a.judgedGoal).Dot(a.pos.Toward(a.goal)) > 0.7
}

// takeUpGoal allows for a new goal. The driver may stop to think, and unless it leads on he may go back the way he came.
func (p *Policy) takeUpGoal(a *agent, leadsOn bool) {
	a.judgedGoal, a.orbit, a.astray = a.goal, progress.Turn{}, false
	if a.state == game.StateDriving && !a.stalled && a.now-a.regoaled >= newGoalPeriod {
		a.regoaled = a.now
		p.become(a, game.StateStarting)
	}
	if leadsOn {
		return
	}
	a.trail.Shorten()
	for _, in := range []*incident{a.incident, a.former} {
		if in != nil {
			in.way, in.course = nil, game.Vec{}
		}
	}
}
