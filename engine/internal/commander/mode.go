package commander

import (
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// task is what the host has a team doing.
type task struct {
	mode game.Mode
	goal game.Opt[game.Vec]
}

func (t *Team) task() task {
	if goal, ok := t.Goal.Get(); ok {
		return task{t.Mode, game.Some(goal.Flat())}
	}
	return task{mode: t.Mode}
}

// toGoal returns the leader's distance from the team's goal, or 0 if it has none.
func (t *Team) toGoal() float64 { return t.Leader.Pos.Dist(t.Goal.Or(t.Leader.Pos)) }

// followMode runs on every frame, since a team may leave a mode and return to
// it between two passes.
func (c *Commander) followMode(t *Team) {
	if t.released != nil && *t.released != t.task() {
		t.released = nil
	}
	switch {
	case t.PlayerLed:
		c.setMode(t, playerLed)
	case t.released != nil:
		c.setMode(t, game.ModeTowns)
	default:
		c.setMode(t, t.Mode)
	}
	if t.mode == game.ModeRally && !t.rallied {
		c.LogTeam(t.Machine, t.Team, game.Event{Kind: game.EventRallyFallback, Seq: t.seq, Dist: t.toGoal()})
	}
	t.rallied = t.mode == game.ModeRally || t.rallied && t.Mode == game.ModeRally
}

func (c *Commander) setMode(t *Team, mode game.Mode) {
	if mode == t.mode {
		return
	}
	// Whatever it was doing has been called off, which is no failure.
	t.mode, t.target, t.dispatched = mode, scene.NoTown, false
	if !watched(mode) {
		t.mark = game.Opt[spot]{}
	}
}

// Doing returns the mode that the team counts as being in.
func (t *Team) Doing() game.Mode { return t.mode }

// Town returns the town that the team was last sent to, unless it has been called off.
func (c *Commander) Town(t *Team) (town *game.Town, ok bool) {
	if t.target == scene.NoTown {
		return nil, false
	}
	return &c.Towns[t.target], true
}
