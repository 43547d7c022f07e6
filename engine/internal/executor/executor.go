// Package executor is the half of the reference policy that acts, on the
// machine where each team runs: it takes up orders, frees teams and sets their speed mode.
package executor

import (
	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// Executor carries out the commander's orders.
type Executor struct {
	*scene.Scene
	roster    scene.Roster[team]
	pass      scene.Pass
	observing bool
}

// New returns the executor for a scene.
func New(s *scene.Scene) *Executor { return &Executor{Scene: s} }

// team is what the executor remembers of a team, along with the team as the
// present frame has it. No machine is remembered, so each step runs wherever
// the team is by then.
type team struct {
	*scene.Team
	*commander.Brief

	ordered bool // it has taken up an order
	// recoveries are those under way. With frames far apart, a second may start
	// before the first has had its last step.
	recoveries []recovery
	governor   governor
}

// Step runs the timed steps of recoveries, and the executor's pass if that is
// due. There is a brief for each of the scene's teams.
func (x *Executor) Step(briefs []*commander.Brief) {
	due := x.pass.Due(x.Scene, x.Settings.ExecutorPeriod)
	resumes := x.observing && !x.Observing()
	x.observing = x.Observing()
	for i, t := range x.roster.Sync(x.Scene, func(*scene.Team) *team { return &team{} }) {
		t.Team, t.Brief = &x.Teams[i], briefs[i]
		if resumes { // the host has seen none of what was begun meanwhile
			t.recoveries, t.governor.limited = nil, t.governor.sent
		}
		if t.PlayerLed || t.LeftAlone() {
			t.recoveries, t.Order = nil, nil
			continue
		}
		x.continueRecoveries(t)
		switch {
		case !due:
		case t.Order != nil:
			x.takeUp(t)
		case t.ordered && t.Mode != game.ModeWaypoint:
			x.govern(t)
		}
	}
}

func (x *Executor) takeUp(t *team) {
	order := t.Order
	t.Order = nil
	if order.Seq > 0 {
		t.ordered = true
		x.log(t, game.Event{Kind: game.EventOrderAccept, Seq: order.Seq, Mode: commander.OrderMode, Dist: t.Leader.Pos.Dist(order.Pos)})
	}
	if order.Tier > 0 {
		x.startRecovery(t, order.Tier)
	}
}

func (x *Executor) log(t *team, e game.Event) { x.LogTeam(t.Machine, t.Team, e) }

// tellHull sends a command about the leader's vehicle.
func (x *Executor) tellHull(t *team, c game.Command) {
	c.Vehicle = t.Hull.ID
	x.Send(t.Machine, c)
}
