package commander

import (
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// Statuses returns those of the last Step. The slice is good until the next.
func (c *Commander) Statuses() []game.Status { return c.statuses }

func (c *Commander) noteStatuses(teams []*Team) {
	c.statuses = c.statuses[:0]
	for _, t := range teams {
		state := c.state(t)
		stuck, struck := t.stuck.Get()
		if state == game.StateIdle || t.Leader.Pos.Dist(stuck.pos) > c.Settings.StuckMoved {
			t.stuck, struck = game.Opt[spot]{}, false
		}
		for _, v := range t.Vehicles {
			if t.PlayerLed || v.Kind == game.KindAir || v.Team != t.Team.Team {
				continue
			}
			status := game.Status{Vehicle: v.ID, Team: t.ID, State: state}
			switch {
			case v.Dead:
				status.State = game.StateIdle
			case struck && v == t.Hull:
				status.State, status.Cause, status.Since = game.StateRecovering, c.plainCause(v), stuck.t
			}
			c.statuses = append(c.statuses, status)
		}
	}
}

func (c *Commander) state(t *Team) game.State {
	left, radius := t.toGoal(), c.Settings.ArriveRadius
	switch {
	case t.mode == game.ModeWaypoint:
		radius = c.Settings.GoalRadius
	case t.target != scene.NoTown:
		left, _ = c.measure(t)
	case t.mode == game.ModeTowns:
		left = 0
	}
	if left <= radius {
		return game.StateIdle
	}
	return game.StateDriving
}

// plainCause returns the cause that a single sample shows. The reference policy looks no deeper.
func (c *Commander) plainCause(v *scene.Vehicle) string {
	switch {
	case v.Up.Or(1) < c.Settings.FlipTilt:
		return game.CauseFlipped
	case v.Water:
		return game.CauseWater
	case v.Immobile:
		return game.CauseImmobile
	case v.NoDriver:
		return game.CauseNoDriver
	default:
		return game.CauseObstacle
	}
}
