package engine_test

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// Each test here holds a narrow rule of the adaptive policy that no wider story comes to.

func (f *field) struckOnly(ids ...string) {
	f.Helper()
	want := map[string]bool{}
	for _, id := range ids {
		want[id] = true
	}
	f.equal("vehicles struck", f.struck(), want)
}

func TestAWaypointIsTakenByOneWhoseHostHasDroppedItButNotByAWreck(t *testing.T) {
	f := plain(t)
	f.team.Goal = game.Some(xy(35, 0))
	first, _ := f.join("U", stand(20, 0))
	first.Goal = game.Opt[game.Vec]{}
	f.play(60)
	f.struckOnly()

	f = plain(t)
	_, wreck := f.join("U", stand(20, 0))
	wreck.Dead = true
	f.play(20)
	f.struckOnly("vT")
}

func TestAPauseEndsTheRemedyUnderWayAndGivesItsRungBack(t *testing.T) {
	f := plain(t)
	f.each = func(t float64) { f.frame.Paused = t == 16 }
	f.play(17)
	f.sent(game.DoReverse, 15, 17)
	f.sent(game.DoDetour)
	f.play(25)
	f.equal("the way round", f.destinations()[0], xy(-6, -18))
}

func TestAnObserverNeverRestsNorLands(t *testing.T) {
	for _, fault := range []func(*field){
		func(f *field) { f.hull.Up, f.world.Settings["AUTOFLIP"] = game.Some(0.0), false },
		func(f *field) { f.hull.Immobile = true },
	} {
		f := plain(t)
		f.world.Settings["OBSERVE"] = true
		fault(f)
		f.play(100)
		status, _ := f.engine.Status("vT")
		f.equal("state", status.State, game.StateRecovering)
		for _, a := range f.answers {
			for _, c := range a.Withheld {
				f.equal("landing", c.Pos, xy(25, 0))
			}
		}
	}
}

func TestAPlainFaultCountsEvenInTheMiddleOfATown(t *testing.T) {
	for cause, fault := range map[string]func(*game.Vehicle){
		game.CauseWater: func(v *game.Vehicle) { v.Water = true }, game.CauseNoDriver: func(v *game.Vehicle) { v.NoDriver = true },
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0] = stand(4990, 0)
		fault(f.hull)
		f.play(20)
		f.equal("causes", f.causes(), []string{cause})
	}
}

func TestADriverWhoHadGivenUpAndStillStandsKeepsHisCause(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.each = func(t float64) { f.team.GaveUp = t < 2 }
	f.play(50)
	f.equal("causes", f.causes(), []string{game.CauseNoPath})
}

func TestAStrayIsFreeOnceItIsOnItsNewRoute(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	back := []game.Vec{xy(-850, 850), xy(-3000, 850), xy(-3000, 0), xy(-1000, 0)}
	f.world.Roads = append(f.world.Roads, road(back[0], back[1]), road(back[1], back[2]), road(back[2], back[3]))
	f.scripts[0] = follow(10, xy(0, 0), back[0], back[1])
	f.play(170)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
}

func TestAVehicleThatItsCrewHasLeftForGoodIsLeftAlone(t *testing.T) {
	f := plain(t)
	f.scripts[0] = leaveAt(200, 0)
	f.enlist("empty", stand(0, 0))
	f.frame.Vehicles[1].Crew = game.Some(0)
	f.play(40)
	f.silent()
}

func TestWhatMayLieOnItsSideIsNotRighted(t *testing.T) {
	for _, change := range []func(*game.Vehicle){
		func(v *game.Vehicle) { v.Kind = game.KindMotorcycle }, func(v *game.Vehicle) { v.Kind = game.KindShip }, func(v *game.Vehicle) { v.Water = true },
	} {
		f := plain(t)
		f.hull.Up = game.Some(0.0)
		change(f.hull)
		f.play(20)
		f.check(!slices.Contains(f.causes(), game.CauseFlipped), "causes %v", f.causes())
	}
}

func TestAVehicleThatAlsoCarriesAPlayersTeamIsLeftAlone(t *testing.T) {
	f := plain(t)
	f.frame.Teams = append(f.frame.Teams, game.Team{ID: "cargo", Side: game.West, Mode: game.ModeWaypoint, PlayerLed: true, Leader: f.team.Leader})
	f.play(30)
	f.silent()
}

func TestALeaderWaitsOnlyForAStragglerThatIsNearAndOnItsWay(t *testing.T) {
	for name, c := range map[string]struct {
		at   game.Vec
		dead bool
	}{"far behind": {xy(-300, 0), false}, "a wreck": {xy(-60, 0), true}, "abreast": {xy(0, 60), false}} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.scripts[0] = driveTo(0, 18)
			f.enlist("second", stand(c.at.X, c.at.Y))
			f.frame.Vehicles[1].Dead = c.dead
			f.play(26)
			f.equal("the leader was struck", f.struck()["vT"], true)
		})
	}
}

func TestATeamQueuesInEchelon(t *testing.T) {
	f := plain(t)
	f.enlist("second", stand(-10, 16))
	f.play(30)
	f.struckOnly("vT")
}

func TestTimeFrozenDoesNotCountTowardGivingUpATown(t *testing.T) {
	f := newField(t, host{game.ModeTowns, 5, false}, engine.Adaptive)
	f.scripts[0] = stand(4990, 0)
	f.each = func(t float64) { f.team.Frozen = t < 300 }
	f.play(300)
	f.at(600)
	f.play(810)
	f.logged(game.EventParked, 810)
}

func TestOneThatANudgeHasMovedIsNotStraining(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = func(t float64) game.Vec { return driveTo(4850, 30)(t).Add(xy(0, min(20, 4*max(0, t-40)))) }
	f.dir = func(t float64) float64 { return 90 - min(90, 30*max(0, t-41)) }
	f.play(120)
	f.leftAlone()
}

func TestTheRouteGoesRoundAnObstacleByTheSideThatWorkedOrByNoneThatIsUnsafe(t *testing.T) {
	for name, c := range map[string]struct {
		round  game.Vec
		change func(*field)
		want   float64
	}{
		"on the left":          {xy(0, 25), func(*field) {}, 25},
		"by a guess":           {game.Vec{}, func(*field) {}, -18},
		"not on a bridge":      {game.Vec{}, func(f *field) { f.bridge(900, 1100, 25) }, 0},
		"not where it can tow": {game.Vec{}, func(f *field) { f.world.Can = []game.Action{game.DoProbe, game.DoTow} }, 0},
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.world.Places = []game.Place{{Pos: xy(1010, 0), Round: c.round}}
		c.change(f)
		f.play(0)
		widest := slices.MaxFunc(f.sent(game.DoOrder, 0)[0].Route, func(a, b game.Vec) int { return int(math.Abs(a.Y) - math.Abs(b.Y)) })
		f.equal(name, widest.Y, c.want)
	}
}

func TestOnlyNewsOfItsOwnPathBringsATeamANewOrder(t *testing.T) {
	bypass := []game.Road{road(xy(1200, 0), xy(1200, 100)), road(xy(1200, 100), xy(1900, 100)), road(xy(1900, 100), xy(1900, 0))}
	for name, c := range map[string]struct {
		at     game.Vec
		roads  []game.Road
		orders int
	}{"elsewhere": {xy(0, 900), nil, 1}, "behind it": {xy(-500, 0), nil, 1}, "with no other road": {xy(1500, 0), nil, 1}, "with another road": {xy(1500, 0), bypass, 2}} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.world.Roads, f.world.Places = append(f.world.Roads, c.roads...), []game.Place{{Pos: xy(3010, 0)}}
		f.scripts[0] = leaveAt(-600, -20)
		other, v := f.join("U", stand(c.at.X, c.at.Y))
		other.Mode, v.Up = game.ModeWaypoint, game.Some(0.0)
		f.play(10)
		orders, _ := f.commands(game.DoOrder)
		f.equal(name, len(orders), c.orders)
	}
}

func TestOnlyATeamThatIsFreeToDriveIsSentRoundATrap(t *testing.T) {
	for name, change := range map[string]func(*field){
		"waiting":  func(f *field) { f.team.Waiting = true },
		"fighting": func(f *field) { f.team.Leader.Combat = true },
		"frozen":   func(f *field) { f.team.Frozen = true },
		"excluded": func(f *field) { f.world.Settings["EXCLUDE_SIDES"] = "WEST" },
		"on foot":  func(f *field) { f.dismount() },
		"there":    func(f *field) { f.task(game.ModeDefense, xy(240, 0)) },
		"past it":  func(f *field) { f.scripts[0] = leaveAt(190, 0) },
		"free":     nil,
	} {
		f := plain(t)
		f.world.Places, f.scripts[0] = []game.Place{{Pos: xy(200, 0)}}, leaveAt(0, 0)
		if change != nil {
			change(f)
		}
		f.play(10)
		f.equal(name, len(f.events(game.EventRoutedRound)) > 0, change == nil)
	}
}

func TestTeamsThatSetOutAtOnceAreSpreadOverFrames(t *testing.T) {
	e, frame := crowd(t, lattice(engine.Adaptive, 1e4), 250, 0)
	var orders, routed []int
	for ; frame.T < 3; frame.T++ {
		result, _ := e.Step(frame)
		sent := slices.DeleteFunc(result.Commands, func(c game.Command) bool { return c.Do != game.DoOrder })
		orders = append(orders, len(sent))
		routed = append(routed, len(slices.DeleteFunc(sent, func(c game.Command) bool { return len(c.Route) == 0 })))
		status, _ := e.Status(frame.Teams[249].Leader.Vehicle)
		if idle := status.State == game.StateIdle; frame.T == 0 && !idle {
			t.Errorf("a team with no order yet is %s", status.State)
		}
	}
	if orders[0] != 200 || orders[1] < 50 || routed[0] == 0 || routed[0] > 150 {
		t.Errorf("orders %v, of which %v had routes", orders, routed)
	}
}

func TestWhereTheHostCanProbeMenAreNotTeleportedWithinSight(t *testing.T) {
	for distance, placed := range map[float64]bool{300: false, 600: true} {
		f := plain(t, game.DoProbe)
		f.dismount()
		f.addPlayer(xy(0, distance))
		f.play(100)
		f.equal("placed", slices.Contains(f.actions(), game.DoPlace), placed)
	}
}
