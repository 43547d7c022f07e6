package engine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of good reasons to stand, and of how each comes to an end.

func TestATankMayTurnOnTheSpotButNotForEver(t *testing.T) {
	for name, c := range map[string]struct {
		kind     game.VehicleKind
		turned   func(secs float64) float64
		from, to float64
	}{
		"half round":   {game.KindTank, func(t float64) float64 { return min(180, 6*t) }, 66, 68},
		"for ever":     {game.KindTank, func(t float64) float64 { return -15 * t }, 54, 62},
		"to and fro":   {game.KindTank, func(t float64) float64 { return 20 * math.Sin(t) }, 37, 42},
		"by a hair":    {game.KindTank, func(t float64) float64 { return t / 2 }, 37, 37},
		"but is a car": {game.KindCar, func(t float64) float64 { return 6 * t }, 37, 37},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.hull.Kind, f.scripts[0] = c.kind, driveTo(0, 30)
			f.dir = func(t float64) float64 { return 90 + c.turned(max(0, t-30)) }
			f.play(70)
			f.found(c.from, c.to)
		})
	}
}

func TestAVehicleWaitsWhileMenAreBoarding(t *testing.T) {
	for _, every := range []float64{2, 5, 20} {
		f := plain(t)
		f.scripts[0] = stopAt(leaveAt(0, 6*every+5))
		f.each = func(t float64) {
			if t >= 30 {
				f.team.Dismounted = max(0, 6-int((t-30)/every))
			}
		}
		f.play(200)
		moves, _ := f.moves()
		f.equal("moves", moves, []game.Command{})
		f.equal("called aboard", slices.Contains(f.actions(), game.DoRemount), every > 5)
	}
}

func TestEverySuppressionEnds(t *testing.T) {
	for name, c := range map[string]struct {
		each func(f *field, t float64)
		secs float64
	}{
		"a fight":                     {func(f *field, _ float64) { f.team.Leader.Combat = true }, 300},
		"a fight that comes and goes": {func(f *field, t float64) { f.team.Leader.Combat = int(t)%60 < 55 }, 300},
		"a fight in the water":        {func(f *field, _ float64) { f.team.Leader.Combat, f.hull.Water = true, true }, 180},
		"men who never board":         {func(f *field, _ float64) { f.team.Dismounted = 2 }, 15},
		"men who get in and out":      {func(f *field, t float64) { f.team.Dismounted = 1 + int(t)%2 }, 180},
		"a player in the road": {func(f *field, t float64) {
			if t == 0 {
				f.addPlayer(xy(12, 1))
			}
		}, 180},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.each = func(t float64) { c.each(f, t) }
			f.play(c.secs + 60)
			f.found(c.secs, c.secs+60)
		})
	}
}

func TestACreepOrALoopDoesNotProlongASuppression(t *testing.T) {
	for name, s := range map[string]script{"creep": stopAt(drift(0.3)), "loop": circle(25, 5, 30)} {
		for limit, set := range map[float64]func(*game.Team){
			300: func(t *game.Team) { t.Leader.Combat = true }, 180: func(t *game.Team) { t.Waiting = true },
		} {
			t.Run(fmt.Sprint(name, limit), func(t *testing.T) {
				f := plain(t)
				f.scripts[0] = s
				set(f.team)
				f.play(limit + 170)
				f.found(limit+30, limit+170)
			})
		}
	}
}

func TestEachStopHasItsOwnAllowance(t *testing.T) {
	f := plain(t)
	f.team.Waiting = true
	f.scripts[0] = func(t float64) game.Vec { return xy(100*math.Floor(t/150)+10*max(0, math.Mod(t, 150)-140), 0) }
	f.play(700)
	f.leftAlone()
	f.equal("lines", f.causes(), []string{game.CauseWaiting, game.CauseWaiting})
}

func TestAPlayerBehindOrBesideIsNotInTheRoad(t *testing.T) {
	for _, pos := range []game.Vec{xy(-15, 0), xy(12, 6), xy(40, 0)} {
		f := plain(t)
		f.addPlayer(pos)
		f.play(20)
		f.found(15, 20)
	}
}

func TestThoseWhoComeLateToAWaypointParkBehind(t *testing.T) {
	f := plain(t)
	f.world.Towns[0].Pos = xy(5, 0)
	f.send(f.team, driveTo(0, 30))
	for i := 1.0; i < 6; i++ {
		f.join(fmt.Sprint("F", i), driveTo(-12*i, 30))
	}
	f.play(1200)
	f.leftAlone()

	for i := range 3 {
		f.frame.Teams[i].Goal, f.scripts[i] = game.Some(xy(5000, 0)), leaveAt(-12*float64(i), 1200)
	}
	f.play(1230) // there is room now
	f.movedOnly("vF3")
}

func TestOneThatHasArrivedElsewhereOrFarAheadExplainsNothing(t *testing.T) {
	for _, c := range []struct{ parked, its, ours game.Vec }{
		{xy(15, 0), xy(15, 0), xy(5000, 0)}, {xy(50, 0), xy(60, 0), xy(60, 0)}, {xy(-5, 9), xy(10, 9), xy(30, 0)},
	} {
		f := plain(t)
		other, _ := f.join("U", stand(c.parked.X, c.parked.Y))
		other.Goal, f.team.Goal = game.Some(c.its), game.Some(c.ours)
		f.play(20)
		f.found(15, 20)
	}
}

func TestAnImmobileVehicleIsReportedAndAnAttackerGivesUp(t *testing.T) {
	for _, h := range hosts[:2] {
		f := newField(t, h, engine.Adaptive)
		f.hull.Immobile = true
		f.play(700)
		f.equal("causes", f.causes(), []string{game.CauseImmobile})
		f.equal("actions", f.actions(), []game.Action{})
		f.equal("gave up", len(f.events(game.EventAbandon)) > 0, h.mode == game.ModeTowns)
	}
}

func TestNobodyQueuesBehindAnImmobileVehicle(t *testing.T) {
	f := plain(t)
	f.join("U", stand(-20, 0))
	f.each = func(t float64) { f.hull.Immobile = t >= 20 }
	f.play(45)
	moves, _ := f.moves()
	f.equal("the last moved", moves[len(moves)-1].Vehicle+moves[len(moves)-1].Team != "vT", true)
	f.check(slices.ContainsFunc(moves, func(c game.Command) bool { return c.Vehicle == "vU" }), "it was never helped")
}

func TestTimeSuppressedOrWithNoGoalIsNotTimeSpentTrying(t *testing.T) {
	for name, hold := range map[string]func(f *field, on bool){
		"a fight": func(f *field, on bool) { f.team.Leader.Combat = on },
		"paused":  func(f *field, on bool) { f.frame.Paused = on },
		"no goal": func(f *field, on bool) { f.team.Goal = map[bool]game.Opt[game.Vec]{false: game.Some(xy(5000, 0))}[on] },
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.addPlayer(xy(0, 50))
			f.each = func(t float64) { hold(f, t >= 30 && t < 280) }
			f.play(620)
			f.firstSent(game.DoRelease, 550, 620)
			for i, e := range f.events(game.EventStrike) {
				f.check(name == "paused" || e.Tier == i+1, "strike %d has tier %d", i+1, e.Tier)
			}
		})
	}
}

func TestAFightBelongsToThePlayers(t *testing.T) {
	for name, harm := range map[string]func(*field){
		"stopped":    func(*field) {},
		"driverless": func(f *field) { f.hull.NoDriver, f.hull.Crew = true, game.Some(2) },
		"blown over": func(f *field) { f.hull.Up = game.Some(-0.9) },
		"sunk":       func(f *field) { f.hull.Water = true },
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.team.Leader.Combat = true
			harm(f)
			player := f.addPlayer(xy(0, 400))
			f.play(700)
			f.silent()
			f.equal("lines", f.causes(), []string{game.CauseFighting, game.CauseFighting})
			player.Dead = true
			f.play(720)
			f.found(701, 720)
		})
	}
}

func TestAFightWithNoPlayerNearDoesNotDelayASwap(t *testing.T) {
	f := plain(t)
	f.team.Leader.Combat, f.hull.NoDriver = true, true
	f.addPlayer(xy(0, 600))
	f.play(5)
	f.sent(game.DoSwapDriver, 3)
}

func TestAFightEndsTheRemedyUnderWay(t *testing.T) {
	f := plain(t)
	f.addPlayer(xy(0, 50))
	f.answer = func(game.Command) { f.team.Leader.Combat = true }
	f.play(30)
	f.team.Leader.Combat = false
	f.play(44)
	f.sent(game.DoReverse, 15)
	f.sent(game.DoDetour)
	status, _ := f.engine.Status("vT")
	f.equal("state", status.State, game.StateRecovering)
}

func TestADriverWhoStandsLongInAFightIsGivenHisTaskAgainOnce(t *testing.T) {
	for player, want := range map[game.Vec]times{xy(0, 300): {74}, xy(0, 50): nil} {
		f := plain(t, game.DoReplan)
		f.team.Leader.Combat, f.scripts[0] = true, driveTo(0, 30)
		f.enlist("second", driveTo(-20, 30))
		f.addPlayer(player)
		f.play(200)
		f.sent(game.DoReplan, want...)
		f.leftAlone()
	}
}

func TestAPausedTeamThatNeverGotItsOrderIsIdle(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.team.Target, f.frame.Paused = "", true
	f.play(100)
	f.equal("causes", f.causes(), []string{})
	f.frame.Paused = false
	f.play(120)
	f.sent(game.DoOrder, 101)
	f.found(115, 120)
}

func TestADriverWhoCirclesInAFightIsGivenHisTaskAgain(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.team.Leader.Combat, f.scripts[0] = true, circle(25, 5, 30)
	f.play(200)
	f.equal("actions", f.actions(), []game.Action{game.DoReplan})
}
