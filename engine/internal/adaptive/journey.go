package adaptive

import (
	"slices"

	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// team is what the policy remembers of a team, along with the commander's books on it.
type team struct {
	*commander.Team
	movers []*mover
	id     string

	// tasked is set while it has a goal, and attacks if that is a town it was
	// ordered to. Within radius of the goal it is there.
	tasked, attacks bool
	goal            game.Vec
	radius          float64
	// moving is set while it has a goal in mode move, and rolls while that keeps just ahead of it.
	moving, rolls bool

	orderedAt float64
	orbit     scene.Pass
	siege     siege
	route
	// excused has, for each excuse, when it was last logged.
	excused map[string]float64
}

const (
	// orderPeriod is the least time between two orders that the host's wishes bring about.
	orderPeriod = 5
)

func newTeam(*scene.Team) *team { return &team{} }

// mover returns the team's mover with an ID, which is empty for its men, or nil.
func (t *team) mover(id string) *mover {
	for _, m := range t.movers {
		if m.id == id {
			return m
		}
	}
	return nil
}

// lead returns the mover that the leader goes with, or nil.
func (t *team) lead() *mover { return t.mover(t.Leader.Vehicle) }

func (t *team) menInTrouble() bool {
	men := t.mover("")
	return men != nil && men.trouble != nil
}

func (t *team) inTrouble() bool {
	return slices.ContainsFunc(t.movers, func(m *mover) bool { return m.trouble != nil })
}

// command keeps an attacking team supplied with orders, and notes where any team is going.
func (p *Policy) command(t *team) {
	t.id = t.ID
	if t.LeftAlone() {
		return
	}
	if t.attacks = p.commander.Attacks(t.Team); !t.attacks {
		p.followHost(t)
		return
	}
	_, sent := p.commander.Town(t.Team)
	switch {
	case p.dispatches > 0 && (!sent || p.Since(t.orderedAt) >= orderPeriod) && p.commander.NeedsOrder(t.Team):
		p.dispatch(t)
	case !sent:
		t.attacks, t.tasked = false, false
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
	t.rolls = t.Mode == game.ModeMove && t.moving && given && near(goal) && near(t.goal) && (t.rolls || goal.Dist(t.goal) > 1)
	t.tasked = given && t.Doing() != game.ModeTowns
	t.moving = t.tasked && t.Mode == game.ModeMove
	t.goal, t.path, t.radius = goal.Flat(), nil, p.Settings.ArriveRadius
	if t.Mode == game.ModeWaypoint || t.rolls {
		t.radius = p.Settings.GoalRadius
	}
	if !t.tasked {
		t.goal = t.Leader.Pos.Flat()
	}
}

func (p *Policy) dispatch(t *team) {
	p.dispatches--
	t.moving, t.tasked, t.radius, t.orderedAt, t.siege = false, true, p.Settings.ArriveRadius, p.T, siege{seen: t.Seen}
	p.commander.Dispatch(t.Team, func(town game.Vec) []game.Vec {
		t.goal = town.Flat()
		return p.plan(t)
	})
}

// reorder gives a team another route to the same town.
func (p *Policy) reorder(t *team, route []game.Vec) {
	p.commander.Publish(t.Team, route)
	for _, m := range t.movers {
		p.turnTo(m, t.goal)
	}
}

// breakOrbit gives a fresh order to a team that drives in circles in a fight, short of its town.
func (p *Policy) breakOrbit(t *team) {
	if !t.Leader.Combat {
		return
	}
	if m := t.lead(); m != nil && m.pos.Dist(t.goal) > townCentre && m.trail.circling() && t.orbit.Due(p.Scene, p.Settings.TownPeriod) {
		town, _ := p.commander.Town(t.Team)
		p.logServer(t, game.Event{Kind: game.EventOrbiter, Town: town.ID, Dist: m.pos.Dist(t.goal), Tier: 1})
		p.reorder(t, p.plan(t))
	}
}

// giveUp ends the journey of a mover's team, in the way of its mode.
func (p *Policy) giveUp(m *mover) {
	switch t := m.team; {
	case t.attacks:
		p.commander.Abandon(t.Team, "", 0)
		p.dispatch(t)
	case t.Mode == game.ModeWaypoint || t.Mode == game.ModeRally:
		p.commander.GiveUp(t.Team)
	case !t.Pinned:
		p.commander.Release(t.Team, m.pos.Dist(m.trouble.at))
	}
}
