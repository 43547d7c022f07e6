package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of where a team is taken to be going, and of its stay at a town.

func TestAHostThatKeepsChangingItsWishGetsAnOrderOnlyEveryFewSeconds(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.each = func(t float64) { f.team.Target = []string{"A", "B"}[int(t)%2] }
	f.play(12)
	f.sent(game.DoOrder, 0, 5, 10)
}

func TestAStragglerIsHelpedOnlyIfItsLeaderReachedTheLastGoal(t *testing.T) {
	for name, c := range map[string]struct {
		first, last float64 // the goals; the leader stands at 0
		helped      bool
	}{
		"reached":                          {2000, 10, true},
		"called off":                       {2000, 2000, false},
		"called off after one was reached": {10, 2000, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newField(t, host{game.ModeWaypoint, 0.2, false}, engine.Adaptive)
			f.enlist("straggler", stand(-400, 0))
			f.task(game.ModeWaypoint, xy(c.first, 0))
			f.play(2)
			f.task(game.ModeWaypoint, xy(c.last, 0))
			f.play(4) // the goal is dropped between two samples
			f.team.Goal = game.Opt[game.Vec]{}
			f.play(30)
			f.equal("helped", f.struck()["straggler"], c.helped)
		})
	}
}

func TestAnAttackerWithNoTownLeftIsNotHeldToAGoal(t *testing.T) {
	f := plain(t)
	f.team.Mode = game.ModeTowns
	for i := range f.world.Towns {
		f.world.Towns[i].Owner = game.West
	}
	f.play(30)
	f.leftAlone()
}

func TestOnlyAGoalThatMovesWhileItIsNearInModeMoveIsAWaypoint(t *testing.T) {
	const move, defense = game.ModeMove, game.ModeDefense
	at := func(x float64) game.Opt[game.Vec] { return game.Some(xy(x, 0)) }
	for name, c := range map[string]struct {
		from, to      game.Mode
		before, after game.Opt[game.Vec]
		rolls         bool
	}{
		"moved on":              {move, move, at(100), at(150), true},
		"not moved":             {move, move, at(150), at(150), false},
		"the first goal":        {move, move, game.Opt[game.Vec]{}, at(150), false},
		"called back from afar": {move, move, at(2000), at(150), false},
		"moved out of reach":    {move, move, at(100), at(255), false},
		"in defense":            {defense, defense, at(100), at(150), false},
		"from defense":          {defense, move, at(100), at(150), false},
		"to defense":            {move, defense, at(100), at(150), false},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.scripts[0] = driveTo(20, 5) // it is at 0 when the goal changes
			f.team.Mode, f.team.Goal = c.from, c.before
			f.play(2)
			f.team.Mode, f.team.Goal = c.to, c.after
			f.play(3)
			status, _ := f.engine.Status("vT")
			f.equal("on its way", status.State != game.StateIdle, c.rolls || c.after == at(255))
			f.play(30)
			f.equal("struck", f.struck()["vT"], c.rolls)
		})
	}
}

func TestInAPauseAnAttackerIsJudgedOnlyIfTheHostHasATownForIt(t *testing.T) {
	for wish, want := range map[string][]string{"A": {game.CauseObstacle}, "": nil} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.frame.Paused, f.team.Target = true, wish
		f.play(30)
		f.equal("causes", f.causes(), want)
	}
}

func TestATeamThatCannotOrMayNotDriveOnIsNotNudged(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*field)
		orders times
	}{
		"free to go": {func(*field) {}, times{0, 38}},
		"waiting":    {func(f *field) { f.team.Waiting = true }, times{0}},
		"no driver":  {func(f *field) { f.hull.NoDriver = true }, times{0}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newField(t, hosts[0], engine.Adaptive)
			f.scripts[0] = driveTo(4850, 30)
			f.play(36)
			c.change(f)
			f.play(45)
			f.sent(game.DoOrder, c.orders...)
		})
	}
}

func TestNudgesThatNeedLongSearchesTakeTurns(t *testing.T) {
	const teams = 50
	f := newField(t, host{game.ModeTowns, 5, false}, engine.Adaptive)
	f.world.Roads = []game.Road{{}}
	for x := 4750.0; x <= 5000; x++ {
		f.world.Roads[0].Points = append(f.world.Roads[0].Points, xy(x, 0))
	}
	f.swarm(teams, func(i int) (game.Vec, float64) { return xy(4760+float64(i), 0), 90 })
	for i := range f.frame.Teams {
		f.frame.Teams[i].Mode, f.frame.Teams[i].Target = game.ModeTowns, "A"
	}
	f.play(10)
	f.answers = nil
	f.play(30)
	orders, when := f.commands(game.DoOrder)
	nudged := fieldOf(orders, func(c game.Command) string { return c.Team })
	slices.Sort(nudged)
	f.equal("teams nudged", len(slices.Compact(nudged)), teams)
	f.check(when[teams-1] > when[0], "all were nudged at once")
}

func TestOneThatTurnsOnceItIsRollingKeepsItsNudge(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = driveTo(4850, 30)
	f.play(38)
	f.scripts[0] = func(t float64) game.Vec { return follow(2, xy(4850, 0), xy(4858, 0), xy(4880, -18))(t - 38) }
	f.play(50)
	f.sent(game.DoOrder, 0, 38)
	f.leftAlone()
}

// strainAtTown has the first vehicle stop short of its town, and turn on the spot when it is nudged.
func (f *field) strainAtTown() {
	f.scripts[0] = driveTo(4850, 30)
	f.play(40)
	f.hull.Dir++
	f.play(52)
	f.found(48, 52)
}

func TestADriverWhoHeedsANudgeKeepsItAndIsNotForced(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 3} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0] = func(t float64) game.Vec {
			return driveTo(4850, 30)(t).Add(game.Heading(107).Scale(speed * max(0, t-38)))
		}
		f.play(70)
		f.sent(game.DoOrder, 0, 38)
		f.leftAlone()
	}
}

func TestOneThatIsWedgedWhereItSpawnedNearItsTownIsRecovered(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0], f.dir = stand(4850, 0), func(t float64) float64 { return 90 + t/10 }
	f.play(45)
	f.found(15, 45)
}

func TestAFollowerMayParkThoughItsLeaderStrains(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.enlist("parked", stand(5000, 200))
	f.strainAtTown()
	f.play(70)
	f.equal("struck", f.struck(), map[string]bool{"vT": true})
}

func TestOneThatStrainedAtATownMayParkShortOfItsNextGoal(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.strainAtTown()
	f.task(game.ModeDefense, xy(4850, 550))
	f.scripts[0] = func(t float64) game.Vec { return follow(20, xy(4850, 0), xy(4850, 400))(t - 52) }
	f.play(71)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
	f.answers = nil
	f.play(97)
	f.leftAlone()
}

func TestALeaderMayChangeVehiclesAfterANudge(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = driveTo(4850, 30)
	f.play(40)
	f.scripts[1], f.team.Leader.Vehicle = stand(4850, 5), f.addVehicle("other").ID
	f.play(45)
	f.leftAlone()
}
