package engine_test

import (
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of what the operator and the host control while a mission runs.

func (f *field) modes() []string {
	return fieldOf(f.events(game.EventMode), func(e game.Event) string { return e.Reason })
}

func (f *field) silent() {
	f.Helper()
	for _, a := range f.answers {
		f.check(len(a.Commands) == 0, "at %v: %+v", a.t, a.Commands)
	}
}

func TestWithheldCommandsDoNoHarmToTheLadder(t *testing.T) {
	for name, withhold := range map[string]func(f *field, on bool){
		"paused":      func(f *field, on bool) { f.frame.Paused = on },
		"observing":   func(f *field, on bool) { f.frame.Settings = set{"POLICY": f.world.Settings["POLICY"], "OBSERVE": on} },
		"leave alone": func(f *field, on bool) { f.frame.LeaveAlone = map[bool][]string{true: {"absent", "vT"}}[on] },
	} {
		t.Run(name, func(t *testing.T) {
			test := func(f *field) {
				withhold(f, true)
				f.play(700)
				f.silent()
				f.equal("places", f.engine.Places(), []game.Place{})

				withhold(f, false)
				f.answers = nil
				f.play(1200)
				orders, _ := f.commands(game.DoOrder)
				f.found(700, 1200)
				f.equal("first tier", f.events(game.EventStrike)[0].Tier, 1)
				f.check(f.mode != game.ModeTowns || orders[0].Town == "A", "orders %+v", orders)
			}
			onHosts(t, engine.Adaptive, hosts[:2], test)
			onHosts(t, engine.Reference, hosts[:2], test)
		})
	}
}

func TestTheLogTellsOfEachChangeOfMode(t *testing.T) {
	underBothPolicies(t, func(f *field) {
		f.play(10)
		f.equal("modes", f.modes(), []string{})
		f.frame.Paused = true
		f.play(20)
		f.frame.Paused = false
		f.play(30)
		f.frame.Settings = set{"OBSERVE": true}
		f.play(40)
		f.equal("modes", f.modes(), []string{game.ReasonPaused, game.ReasonActing, game.ReasonObserving})
	})
}

func TestAFrameMayChangeThePolicy(t *testing.T) {
	f := newField(t, hosts[1], engine.Reference)
	f.world.Places = []game.Place{{Pos: xy(900, 900), Cause: game.CauseWater, Count: 1}}
	f.play(100)
	f.frame.Settings = set{"POLICY": "adaptive"}
	f.play(125)
	f.found(101, 125)
	f.equal("first place", f.engine.Places()[0].Pos, xy(900, 900))
}

func TestStatusFollowsAVehicle(t *testing.T) {
	underBothPolicies(t, func(f *field) {
		state := func() game.State {
			status, _ := f.engine.Status("vT")
			f.equal("statuses", f.engine.Statuses(), []game.Status{status})
			return status.State
		}
		f.scripts[0] = driveTo(0, 30)
		f.play(25)
		f.equal("state", state(), game.StateDriving)
		f.addPlayer(xy(0, 50))
		for state() != game.StateRecovering && f.frame.T < 600 {
			f.play(f.next())
		}
		status, _ := f.engine.Status("vT")
		f.check(status.Team == "T" && status.Cause == game.CauseObstacle && status.Since < f.frame.T, "%+v", status)

		f.task(game.ModeWaypoint, xy(0, 0))
		f.play(f.frame.T + 10)
		f.equal("state", state(), game.StateIdle)
		_, known := f.engine.Status("absent")
		f.check(!known, "an absent vehicle has a status")
	})
}

func TestPushesStopWhenTheyDoDamage(t *testing.T) {
	for damage, want := range map[float64]int{0: 1, 0.5: 0} {
		underBothPolicies(t, func(f *field) {
			f.hull.Damage = damage
			f.addPlayer(xy(0, 50))
			pushes := 0
			f.answer = func(c game.Command) {
				if c.Do == game.DoReverse || c.Do == game.DoHop {
					pushes++
					f.hull.Damage += 0.04
				}
			}
			f.play(900)
			f.equal("pushes", pushes, want)
		})
	}
}

func TestAGoalWithNoModeIsAWaypointWhereThereAreNoTowns(t *testing.T) {
	underBothPolicies(t, func(f *field) {
		f.team.Mode, f.team.Target, f.team.Goal = "", "", game.Some(xy(5000, 0))
		f.world.Towns = nil
		f.play(300)
		f.found(0, 300)
	})
}

func TestAPeriodOfZeroSwitchesTheTotalsOff(t *testing.T) {
	s := newStage(t, set{"WASPSCALE_PERIOD": 0})
	s.until(10)
	s.logged(game.EventTotals)
}

func TestOnlyTheAdaptiveTotalsGiveTheTimeWatched(t *testing.T) {
	for policy, want := range map[engine.Policy]float64{engine.Reference: 0, engine.Adaptive: 600} {
		f := newField(t, hosts[1], policy)
		f.join("U", stand(0, 500))
		f.play(300)
		f.equal("team-seconds", f.events(game.EventTotals)[1].Elapsed, want)
	}
}
