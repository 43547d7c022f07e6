package match

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/testkit/testenv"
)

// steering is a mission that sends its teams to towns itself, and shows them to winch in waypoint mode.
func steering(t *testing.T, world game.World) func(*game.Frame) []game.Command {
	decide, err := ordersOnly(world, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	goals := map[string]game.Vec{}
	return func(f *game.Frame) []game.Command {
		orders, _ := decide(*f)
		for i := range f.Teams {
			team := &f.Teams[i]
			goal, sent := goals[team.ID]
			if team.Mode == game.ModeDefense {
				delete(goals, team.ID)
			} else if sent {
				team.Goal = game.Some(goal)
			}
			if team.Mode = game.ModeWaypoint; team.Leader.Pos.Dist(team.Goal.Or(team.Leader.Pos)) <= 250 {
				team.Goal = game.Opt[game.Vec]{}
			}
		}
		for _, o := range orders {
			goals[o.Team] = o.Pos
		}
		return orders
	}
}

// namesOf has what the policy should call each of the simulator's causes. Circling in a fight is no fault of a place.
var namesOf = map[sim.Cause][]string{
	sim.Obstacle: {game.CauseObstacle, game.CauseBellied}, sim.Rollover: {game.CauseFlipped}, sim.Water: {game.CauseWater},
	sim.DeadDriver: {game.CauseNoDriver}, sim.Dismounted: {game.CauseCrew},
}

// agreement counts how often the report and the simulator's record say the same.
type agreement struct{ of, agreed int }

func (a *agreement) note(agrees bool) {
	if a.of++; agrees {
		a.agreed++
	}
}

func (a agreement) check(t *testing.T, least float64, what string) {
	if t.Logf("%d of %d %s", a.agreed, a.of, what); a.of < 50 || float64(a.agreed) < least*float64(a.of) {
		t.Fail()
	}
}

func TestTheReportOnTheAdaptivePolicyTellsWhatBefellTheTeams(t *testing.T) {
	for mode, steered := range map[string]bool{"towns": false, "waypoint": true} {
		t.Run(mode, func(t *testing.T) {
			var faults, spots, endings agreement
			for seed := range testenv.Seeds(6, 4) {
				dir, events, score := playLogged(t, seed+1, map[string]any{"POLICY": "adaptive"}, steered)
				checkPartialLogs(t, dir)
				r := reportOn(t, dir, ".")
				checkCauseLines(t, r.Missions[0], events)
				truth := slices.DeleteFunc(score.Timeline, func(f *sim.Fault) bool { return namesOf[f.Cause] == nil })
				for _, f := range truth {
					faults.note(slices.ContainsFunc(r.Spots, func(s *report.Spot) bool { return shows(s, f) }))
				}
				for _, s := range r.Spots {
					spots.note(slices.ContainsFunc(truth, func(f *sim.Fault) bool { return shows(s, f) }))
				}
				for _, e := range r.Missions[0].Episodes {
					if len(e.Causes) > 0 && !e.Open {
						endings.note(e.Outcome != report.Unresolved)
					}
				}
			}
			faults.check(t, 0.9, "faults are at a spot with their cause")
			spots.check(t, 0.8, "spots are at a true fault") // each false alarm of the policy's makes one
			endings.check(t, 0.9, "episodes have their end")
		})
	}
}

func shows(s *report.Spot, f *sim.Fault) bool {
	return s.Vec().Dist(game.Vec{X: f.Pos[0], Y: f.Pos[1]}) <= 50 &&
		slices.ContainsFunc(s.Causes, func(c report.CauseTally) bool { return slices.Contains(namesOf[f.Cause], c.Cause) })
}

// checkCauseLines finds every strike in an episode with a cause, fired, and no episode freed without the engine's word.
func checkCauseLines(t *testing.T, m *report.Mission, events []game.Event) {
	t.Helper()
	strikes := 0
	for _, e := range m.Episodes {
		strikes += len(e.Strikes)
		freed := slices.ContainsFunc(events, func(event game.Event) bool {
			return event.Kind == game.EventFreed && event.Team == e.Team && int(event.T/60+0.5) == e.End && slices.Contains(e.Causes, event.Reason)
		})
		if len(e.Strikes) > 0 && len(e.Causes) == 0 || e.Outcome == report.Freed && !freed ||
			slices.Contains(e.Readings, report.CheckHC) || slices.Contains(e.Readings, report.Churn) {
			t.Errorf("%+v", e)
		}
	}
	if want := len(slices.DeleteFunc(slices.Clone(events), func(e game.Event) bool { return e.Kind != game.EventStrike })); strikes != want {
		t.Errorf("%d strikes, want %d", strikes, want)
	}
}
