package adaptive

import (
	"slices"

	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// team is what the policy remembers of a team, along with what the commander does.
type team struct {
	*commander.Team
	// These outlast the frame, for the last line on a team that has left.
	id, name string
	side     game.Side
	// agents are all that the frame has of it, and men is the one for its men on foot, or nil.
	agents []*agent
	men    *agent

	// hasGoal is set while it has a goal, and attacks if that is a town it was
	// ordered to. Within radius of the goal it is there.
	hasGoal, attacks bool
	goal             game.Vec
	radius           float64
	// arrived is set if the host dropped its goal because the leader had got there.
	arrived bool
	// moving is set while it has a goal in mode move, and rolls while that keeps just ahead of it.
	moving, rolls bool

	// unordered is set if a pause kept its last order from it, and the host had no town in mind either.
	unordered bool
	orderedAt float64
	orbit     scene.Pass
	siege     siege
	route
	// logged has, for each suppression, when it was last logged.
	logged bySuppression[game.Opt[float64]]
}

// lead returns the agent that the leader goes with, or nil.
func (t *team) lead() *agent {
	if i := slices.IndexFunc(t.agents, func(a *agent) bool { return a.leads }); i >= 0 {
		return t.agents[i]
	}
	return nil
}

func (t *team) hasIncident() bool {
	return slices.ContainsFunc(t.agents, func(a *agent) bool { return a.incident != nil })
}

// command keeps an attacking team supplied with orders, and notes where any team is going.
func (p *Policy) command(t *team) {
	t.attacks = p.commander.Attacks(t.Team)
	if !t.attacks {
		p.followHost(t)
		return
	}
	if t.LeftAlone() {
		return
	}
	_, sent := p.commander.Town(t.Team)
	needsOrder := false
	if p.dispatches > 0 && (!sent || p.Since(t.orderedAt) >= orderPeriod) {
		needsOrder = p.commander.NeedsOrder(t.Team)
		p.commander.HeedWish(t.Team)
	}
	switch {
	case needsOrder:
		p.dispatch(t)
	case !sent:
		t.attacks, t.hasGoal = false, false
	default:
		p.commander.Arrives(t.Team)
		p.besiege(t)
		p.breakOrbit(t)
	}
}

// followHost notes where the host is sending a team. In mode move it may spread
// out round its goal, unless that has moved while it was so near: then the goal
// rolls ahead of it, and is a waypoint.
func (p *Policy) followHost(t *team) {
	goal, given := t.Goal.Get()
	near := func(goal game.Vec) bool { return t.Leader.Pos.Dist(goal) <= p.Settings.ArriveRadius }
	t.arrived = !given && (t.arrived || t.hasGoal && t.Leader.Pos.Dist(t.goal) <= townCentre)
	t.hasGoal = given && t.Doing() != game.ModeTowns
	moving := t.hasGoal && t.Mode == game.ModeMove
	t.rolls = moving && t.moving && near(goal) && near(t.goal) && (t.rolls || goal.Dist(t.goal) > 1)
	t.moving = moving
	t.goal, t.path, t.radius = goal.Flat(), nil, p.Settings.ArriveRadius
	if t.Mode == game.ModeWaypoint || t.rolls {
		t.radius = p.Settings.GoalRadius
	}
	if !t.hasGoal {
		t.goal = t.Leader.Pos.Flat()
	}
}

func (p *Policy) dispatch(t *team) {
	p.dispatches--
	t.moving, t.arrived = false, false
	t.hasGoal, t.radius = true, p.Settings.ArriveRadius
	t.orderedAt, t.siege = p.T, siege{seen: t.Seen}
	t.unordered = p.Paused && t.Wish == scene.NoTown
	p.commander.Dispatch(t.Team, func(town game.Vec) []game.Vec {
		t.goal = town.Flat()
		return p.plan(t)
	})
}

// reorder gives a team another route to the same town.
func (p *Policy) reorder(t *team, route []game.Vec) {
	p.commander.Publish(t.Team, route)
	for _, a := range t.agents {
		p.takeUpGoal(a, false)
	}
}

// breakOrbit gives a fresh order to a team that drives in circles in a fight, short of its town.
func (p *Policy) breakOrbit(t *team) {
	if !t.Leader.Combat {
		return
	}
	a := t.lead()
	if a == nil || a.pos.Dist(t.goal) <= townCentre || a.circling() == 0 {
		return
	}
	due := t.orbit.Due(p.Scene, p.Settings.TownPeriod)
	if due {
		town, _ := p.commander.Town(t.Team)
		p.log(game.Server, a, game.Event{Kind: game.EventOrbiter, Town: town.ID, Dist: a.pos.Dist(t.goal), Tier: 1})
		p.reorder(t, p.plan(t))
	}
}

// giveUp ends the journey of an agent's team, in the way of its mode.
func (p *Policy) giveUp(a *agent) {
	switch t := a.team; {
	case t.attacks:
		p.commander.Abandon(t.Team, "", 0)
		p.dispatch(t)
	case t.Mode == game.ModeWaypoint || t.Mode == game.ModeRally:
		p.commander.GiveUp(t.Team)
	case !t.Pinned:
		p.commander.Release(t.Team, a.pos.Dist(a.incident.at))
	}
}
