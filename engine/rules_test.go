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
	f.play(45)
	f.team.CapPasses = 1 // so that no more nudges follow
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
	if orders[0] != 200 || orders[1] < 50 || routed[0] == 0 || routed[0] > 60 {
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

func TestWhoIsSentRoundATrapAndHowOften(t *testing.T) {
	for name, c := range map[string]struct {
		place game.Place
		want  int
	}{"an obstacle, once": {game.Place{Pos: xy(280, 0)}, 1}, "not a ford": {game.Place{Pos: xy(280, 0), Cause: game.CauseWater}, 0}, "not too late": {game.Place{Pos: xy(10, 0)}, 0}} {
		f := plain(t)
		f.world.Places, f.scripts[0] = []game.Place{c.place, {Pos: xy(0, 1590)}}, leaveAt(0, 0)
		f.play(20)
		f.equal(name, len(f.events(game.EventRoutedRound)), c.want)
	}
}

func TestOnlyALongLegOverLandGetsARoute(t *testing.T) {
	for name, change := range map[string]func(*field){
		"a short leg": func(f *field) { f.scripts[0] = stand(4400, 0) },
		"a boat":      func(f *field) { f.hull.Kind = game.KindShip },
		"an aircraft": func(f *field) { f.team.Airborne = true },
		"one node": func(f *field) {
			f.world.Roads, f.scripts[0] = []game.Road{{Points: []game.Vec{xy(4900, 0)}}}, stand(4650, 0)
		},
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		change(f)
		f.play(20)
		f.equal(name, f.sent(game.DoOrder, 0)[0].Route, []game.Vec{})
	}
}

func TestARouteIsTighterNearATrapAndTouchesTheRoadOnEachSideOfIt(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.world.Places = []game.Place{{Pos: xy(510, 0)}}
	f.play(0)
	route := f.sent(game.DoOrder, 0)[0].Route
	f.equal("route", fieldOf(route[:8], func(p game.Vec) float64 { return math.Round(p.X) }), []float64{225, 325, 400, 450, 492, 533, 550, 625})
}

func TestAnAttackerThatIsRightlyNearItsTownIsNotNudged(t *testing.T) {
	for name, change := range map[string]func(*field){
		"fighting":   func(f *field) { f.team.Leader.Combat = true },
		"capturing":  func(f *field) { f.team.CapPasses = 1 },
		"on foot":    func(f *field) { f.dismount(); f.team.Leader.Pos = xy(4850, 0) },
		"driving":    func(f *field) { f.scripts[0] = follow(1, xy(4800, 0), xy(4900, 0)) },
		"a player's": func(f *field) { f.addPlayer(xy(4850, 0), "vT") },
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0] = stand(4850, 0)
		change(f)
		f.play(60)
		orders, _ := f.commands(game.DoOrder)
		f.equal(name, len(orders), 1)
	}
}

func TestATownThatDoesNotFallIsGivenUpForAnother(t *testing.T) {
	f := newField(t, host{game.ModeTowns, 5, false}, engine.Adaptive)
	f.scripts[0] = stand(4990, 0)
	f.play(430)
	f.targets("A", "B")
}

func TestOnlyOneThatCirclesInAFightShortOfItsTownIsAnOrbiter(t *testing.T) {
	for name, c := range map[string]struct {
		at     script
		combat bool
	}{
		"at peace": {circle(25, 5, 30), false}, "standing": {stand(0, 0), true},
		"in the town": {func(t float64) game.Vec { return circle(15, 5, 0)(t).Add(xy(5000, -15)) }, true},
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0], f.team.Leader.Combat = c.at, c.combat
		f.world.Can = []game.Action{game.DoReplan}
		f.play(120)
		f.equal(name, len(f.events(game.EventOrbiter)), 0)
	}
}

func TestAHopelessRallyCountsAsAFailedJourney(t *testing.T) {
	f := newField(t, host{game.ModeRally, 5, false}, engine.Adaptive)
	f.world.Settings["FAILED_JOURNEYS_RECYCLE"] = 1
	f.play(400)
	f.firstSent(game.DoRecycle, 300, 400)
}

func TestWhichGapsBetweenFramesArePauses(t *testing.T) {
	for name, c := range map[string]struct {
		frames times
		pause  bool
	}{
		"a hitch": {times{16, 17, 18, 28}, false}, "out of habit": {times{16, 17, 18, 48}, true},
		"a habit": {times{16, 116, 117, 217}, false}, "too long for a habit": {times{16, 116, 117, 317}, true},
	} {
		f := plain(t)
		f.scripts[0] = driveTo(0, 16)
		f.play(15)
		f.hull.Pos = xy(0, 0)
		f.at(c.frames...)
		f.equal(name, len(f.struck()) == 0, c.pause)
	}
}

func TestANewGoalBuysTimeOnce(t *testing.T) {
	f := plain(t)
	f.scripts[0] = driveTo(0, 50)
	f.each = func(t float64) { f.team.Goal = game.Some(xy(5000, 100*math.Floor(t/10)*math.Floor(t/50))) }
	f.play(70)
	f.found(65, 65)
}

func TestAGoalBehindItTurnsTheWayRound(t *testing.T) {
	f := plain(t)
	f.wall(0, 12)
	f.play(40)
	f.team.Goal, f.answers = game.Some(xy(-1000, 0)), nil
	f.play(60)
	detours, _ := f.commands(game.DoDetour)
	route := detours[0].Route
	f.check(route[len(route)-1].X < route[0].X, "route %v", route)
}

func TestTheWayIsTheRoadAsItWasDrivenOrElseAsItLeadsToTheGoal(t *testing.T) {
	corners := []game.Vec{xy(300, 0), xy(-300, 0), xy(-300, 300), xy(5000, 300)}
	for name, c := range map[string]struct {
		at    script
		roads []game.Road
	}{
		"it drove away from its goal": {func(t float64) game.Vec { return driveTo(0, 20)(t).Scale(-1) }, []game.Road{road(xy(-1000, 0), xy(5000, 0))}},
		"the road turns back":         {stand(5, 0), []game.Road{road(corners[0], corners[1]), road(corners[1], corners[2]), road(corners[2], corners[3])}},
	} {
		f := plain(t)
		f.world.Roads, f.scripts[0] = c.roads, c.at
		f.play(35)
		points := f.destinations()
		f.check(points[1].X < points[0].X, "%s: sent to %v", name, points)
	}
}

func TestAFollowerInFormationHasArrived(t *testing.T) {
	f := plain(t)
	f.team.Goal = game.Some(xy(10, 0))
	f.enlist("wing", stand(0, 90))
	f.play(30)
	f.silent()
}

func TestWorkingFreeIntoTheArrivalRadiusIsNoArrival(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = func(t float64) game.Vec { return xy(4745+min(10, max(0, t-16)), 0) }
	f.play(40)
	f.equal("ends", f.ends(), []game.EventKind{})
}

func TestAQueueLastsWhileItsHeadManoeuvresAndEndsWhenThatIsGone(t *testing.T) {
	f := plain(t)
	f.join("F", stand(-30, 0))
	f.play(15)
	f.scripts[0] = stand(-25, -18)
	f.play(45)
	f.struckOnly("vT")
	f.frame.Teams, f.frame.Vehicles, f.scripts = f.frame.Teams[1:], f.frame.Vehicles[1:], nil
	f.play(65)
	f.struckOnly("vT", "vF")
}

func TestWhoCountsAsHoldingAnotherUp(t *testing.T) {
	for name, c := range map[string]struct {
		ahead script
		holds bool
	}{"a crawler": {follow(0.7, xy(20, 0), xy(999, 0)), true}, "one that drives on": {follow(2, xy(20, 0), xy(999, 0)), false}} {
		f := plain(t)
		f.join("U", c.ahead)
		f.play(20)
		f.equal(name, slices.Contains(f.causes(), game.CauseQueueing), c.holds)
	}
}

func TestATurnToSetOffIsNotAwaitedForEver(t *testing.T) {
	f := plain(t)
	f.join("U", func(t float64) game.Vec { return xy(4*math.Floor(t/10), 50) })
	f.frame.Teams[1].Goal = game.Opt[game.Vec]{}
	f.join("V", func(t float64) game.Vec { return xy(4*math.Floor((t+5)/10), -50) })
	f.frame.Teams[2].Goal = game.Opt[game.Vec]{}
	f.play(60)
	f.found(55, 57)
}

func TestTheLaterRemediesMakeWayForATeleportAfterLongDriving(t *testing.T) {
	f := plain(t)
	f.world.Settings["HALT_SECS"], f.world.Settings["ALLOW_PUSH"] = 30, false
	f.scripts[0] = driveTo(510, 30)
	f.play(250)
	f.firstSent(game.DoPlace, 212, 245)
}

func TestAFaultOfAnotherKindEndsTheRemedyUnderWay(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.each = func(t float64) { f.hull.NoDriver = t >= 22 }
	f.play(26)
	f.sent(game.DoSwapDriver, 25)
}

func TestAHullThatNobodyCouldDriveIsNotTeleported(t *testing.T) {
	for _, harm := range []func(*game.Vehicle){
		func(v *game.Vehicle) { v.Immobile = true }, func(v *game.Vehicle) { v.NoDriver, v.Up = true, game.Some(1.0) },
	} {
		f := plain(t)
		f.hull.Up = game.Some(0.0)
		player := f.addPlayer(xy(0, 50))
		f.play(25)
		harm(f.hull)
		f.play(30)
		player.Pos = xy(0, 900)
		f.play(70)
		f.sent(game.DoPlace)
	}
}

func TestAHullThatAPlayerRightsMeanwhileIsNotRightedAgain(t *testing.T) {
	f := plain(t)
	f.hull.Up = game.Some(0.0)
	player := f.addPlayer(xy(0, 2))
	f.play(10)
	player.Pos, f.frame.Flips = xy(0, 8), []game.Flip{{Player: "p", Vehicle: "vT"}}
	f.play(11)
	f.sent(game.DoRight, 11)

	f = plain(t)
	f.hull.Up, f.team.Goal = game.Some(0.0), game.Opt[game.Vec]{}
	player = f.addPlayer(xy(0, 2))
	f.play(10)
	player.Pos, f.hull.Up = xy(0, 8), game.Some(1.0)
	f.play(20)
	f.sent(game.DoRight)
}

func TestAPlayerAtItsSideKeepsItFromBeingPushed(t *testing.T) {
	f := plain(t)
	f.addPlayer(xy(2, 5))
	f.play(20)
	f.equal("actions", f.actions(), []game.Action{game.DoBackOff})
}

func TestNoLandingIsInOrJustBeforeAKnownTrap(t *testing.T) {
	for _, c := range []struct {
		place game.Place
		want  float64
	}{{game.Place{Pos: xy(40, 0)}, 75}, {game.Place{Pos: xy(30, 0), Cause: game.CauseFlipped}, 50}, {game.Place{Pos: xy(40, 0), Cause: game.CauseFlipped}, 25}} {
		f := plain(t)
		f.world.Places, f.team.Leader.Combat = []game.Place{c.place}, true // which keeps it from being routed round
		f.hull.Up, f.world.Settings["AUTOFLIP"] = game.Some(0.0), false
		f.play(5)
		places, _ := f.placed()
		f.equal("spot", places[0].Pos, xy(c.want, 0))
	}
}

func TestALandingFacesAlongTheRoad(t *testing.T) {
	f := plain(t)
	f.world.Roads = []game.Road{road(xy(0, 0), xy(25, 0)), road(xy(25, 0), xy(25, 500)), road(xy(25, 500), xy(5000, 0))}
	f.play(50)
	places, _ := f.placed()
	f.equal("heading", places[0].Dir, game.Some(0.0))
}

func TestMenAreTeleportedOverOpenGroundOrOnToAFootpath(t *testing.T) {
	path := road(xy(0, 50), xy(500, 50))
	path.Kind = game.RoadTrail
	for want, roads := range map[game.Vec][]game.Road{xy(30, 0): nil, xy(0, 50): {path}} {
		f := plain(t)
		f.dismount()
		f.world.Roads = roads
		f.play(70)
		places, _ := f.placed()
		f.equal("spot", places[0].Pos, want)
	}
}

func TestMenAreNotSentRoundOnABridge(t *testing.T) {
	f := plain(t)
	f.dismount()
	f.bridge(-500, 500, 25)
	f.play(70)
	f.silent()
}

func TestMenWhoAreLeftBehindByAMountedLeaderAreOnlyCalled(t *testing.T) {
	f := plain(t)
	f.team.Dismounted = 2
	f.play(200)
	moves, _ := f.moves()
	remounts, _ := f.commands(game.DoRemount)
	f.check(remounts[0].Team == "T" && !slices.ContainsFunc(moves, func(c game.Command) bool { return c.Do == game.DoPlace && c.Vehicle == "" }), "%v", moves)
}

func TestOnlyALeaderIsSentByAnotherRoadOrBackToHisRoute(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.world.Roads = append(f.world.Roads, road(xy(-200, 0), xy(-200, 300)), road(xy(-200, 300), xy(900, 300)), road(xy(900, 300), xy(900, 0)))
	f.world.Settings["PLACE_MEMORY"], f.scripts[0] = false, leaveAt(300, 0)
	f.enlist("wedged", stand(0, 0))
	f.addVehicle("at its tail").Pos = xy(-8, 0)
	f.enlist("stray", follow(10, xy(0, 50), xy(-3000, 3000)))
	f.play(200)
	f.sent(game.DoDetour)
	f.check(!slices.Contains(f.causes(), game.CauseOffRoute), "causes %v", f.causes())
}

func TestOfTwoThatMeetOnOpenGroundOneIsSentRound(t *testing.T) {
	f := plain(t)
	f.meet()
	f.play(45)
	f.equal("actions", f.actions(), []game.Action{game.DoReverse, game.DoDetour})
}

func TestAnAirborneTeamIsNotWatchedAndAFrozenOneHasNotGivenUp(t *testing.T) {
	for _, change := range []func(*game.Team){func(t *game.Team) { t.Airborne = true }, func(t *game.Team) { t.Frozen, t.GaveUp = true, true }} {
		f := plain(t)
		change(f.team)
		f.play(30)
		f.check(!slices.Contains(f.causes(), game.CauseNoPath), "causes %v", f.causes())
		f.silent()
	}
}

func TestASlideDueSouthIsFoundOnceTheHostHasShownThatItTellsHeadings(t *testing.T) {
	for _, show := range []func(*field, float64){
		func(f *field, _ float64) { f.hull.Normal = game.Vec{Y: -0.3, Z: 0.95} },
		func(f *field, _ float64) { f.dir = func(t float64) float64 { return max(0, 5-t) } },
	} {
		f := plain(t)
		f.scripts[0], f.dir = follow(0.7, xy(0, 0), xy(0, -999)), func(float64) float64 { return 0 }
		f.each = func(t float64) { show(f, t) }
		f.play(60)
		f.equal("causes", f.causes(), []string{game.CauseCreeping})
	}
}

func TestOneThatIsStillInTheWaterIsNotFree(t *testing.T) {
	f := plain(t)
	f.hull.Water, f.scripts[0] = true, stopAt(func(t float64) game.Vec { return xy(2*max(0, t-9), 0) })
	f.play(80)
	f.equal("ends", f.ends(), []game.EventKind{})
	f.hull.Water = false
	f.play(82)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
}

func TestOneThatDrivesOffAnotherWayIsFree(t *testing.T) {
	f := plain(t)
	f.scripts[0] = stopAt(func(t float64) game.Vec { return xy(0, 8*max(0, t-12)) })
	f.play(65)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
}

func TestARefusedCommandIsRepeatedOnlySoOften(t *testing.T) {
	f := plain(t)
	f.hull.NoDriver = true
	f.answer = func(c game.Command) { f.frame.Refused = []game.Refusal{{ID: c.ID}} }
	f.play(12)
	f.sent(game.DoSwapDriver, 3, 4, 5, 6, 7)
}

func TestADriverWhoWillNotBackOutIsNotSentRound(t *testing.T) {
	f := plain(t)
	f.wall(510, 0)
	f.play(58)
	_, detours := f.commands(game.DoDetour)
	_, asked := f.commands(game.DoBackOff)
	f.check(len(asked) == 1 && len(detours) == 1, "asked to back out at %v, and sent round at %v", asked, detours)
}

func TestABookedLandingIsFreeAgainOnceItsVehicleIsSeenElsewhere(t *testing.T) {
	f := plain(t)
	f.world.Roads = []game.Road{{Points: []game.Vec{xy(0, 0)}}}
	f.hull.Water, f.scripts[0] = true, stand(0, 40)
	f.play(28)
	f.team.Goal = game.Opt[game.Vec]{}
	_, second := f.join("U", stand(0, -40))
	second.Water = true
	f.play(58)
	places, _ := f.placed()
	f.equal("vehicles", fieldOf(places, func(c game.Command) string { return c.Vehicle }), []string{"vT", "vU"})
}

func TestWithNoRoadsOnlySoManyStartARemedyInAFrameAndEachHeadsForItsGoal(t *testing.T) {
	f := plain(t)
	f.world.Roads = nil
	f.swarm(100, func(i int) (game.Vec, float64) { return xy(100*float64(i), 0), 90 })
	for i := range f.frame.Teams {
		f.frame.Teams[i].Goal = game.Some(xy(100*float64(i), -5000))
	}
	f.play(15)
	f.check(len(f.struck()) > 5 && len(f.struck()) <= 32, "%d were struck at once", len(f.struck()))
	f.play(20)
	detours, _ := f.commands(game.DoDetour)
	f.check(detours[0].Route[1].Y < 0, "route %v", detours[0].Route)
}

func TestARemountIsForTheTeamAndAHopIsAPush(t *testing.T) {
	f := plain(t)
	f.hull.NoDriver, f.hull.Crew = true, game.Some(0)
	f.play(3)
	f.equal("team", f.sent(game.DoRemount, 3)[0].Team, "T")

	f = plain(t)
	f.play(25)
	status, _ := f.engine.Status("vT")
	f.sent(game.DoHop, 25)
	f.equal("remedy", status.Remedy, game.RemedyPush)
}

func TestMenOutOfAVehicleAreNotJudgedByItsProgress(t *testing.T) {
	f := plain(t)
	f.team.Dismounted, f.team.Waiting = 2, true
	f.play(300)
	f.struckOnly("vT")
	for _, e := range f.events(game.EventCause) {
		f.equal("vehicle", e.Vehicle, "vT")
	}
}

func TestMenDoNotYieldToAPlayer(t *testing.T) {
	f := plain(t)
	f.dismount()
	f.join("U", leaveAt(900, 0))
	f.addPlayer(xy(0, 10))
	f.play(25)
	f.found(20, 25)
}

func TestAFlippedVehicleThatMeansToStandIsNeitherGivenUpNorFreedByDying(t *testing.T) {
	f := newField(t, host{game.ModeWaypoint, 5, false}, engine.Adaptive)
	f.hull.Up, f.team.Goal = game.Some(0.0), game.Opt[game.Vec]{}
	f.addPlayer(xy(0, 50))
	f.play(400)
	f.sent(game.DoRelease)
	f.equal("ends", f.ends(), []game.EventKind{})
	f.hull.Dead = true
	f.play(405)
	f.equal("ends", f.ends(), []game.EventKind{game.EventEnded})
}

func TestAHullIsRightedWhereItLiesOnABridgeButNotBesideAPlayer(t *testing.T) {
	f := plain(t)
	f.bridge(-100, 100, 25)
	f.hull.Up = game.Some(0.0)
	f.play(3)
	f.sent(game.DoRight, 3)

	f = plain(t)
	f.hull.Up, f.addVehicle("beside").Pos = game.Some(0.0), xy(0, 2)
	f.addPlayer(xy(3, 4))
	f.play(10)
	f.sent(game.DoRight)
}

func TestInTheWaterNoReplanHelpsAndNothingHelpsTheImmobile(t *testing.T) {
	f := plain(t, game.DoReplan, game.DoProbe, game.DoTow)
	f.hull.Water = true
	f.play(30)
	f.sent(game.DoReplan)

	f = plain(t)
	f.hull.Water, f.hull.Immobile = true, true
	f.play(30)
	f.equal("causes", f.causes(), []string{game.CauseImmobile})
	f.silent()
}

func TestDefendersMayCreepNearTheirGoal(t *testing.T) {
	f := plain(t)
	f.task(game.ModeDefense, xy(200, 0))
	f.scripts[0] = drift(0.2)
	f.play(120)
	f.silent()
}

func TestOneThatBacksFarOffABridgeIsNotYetFree(t *testing.T) {
	f := plain(t)
	f.bridge(-150, 150, 25)
	f.meet()
	f.addPlayer(xy(0, 50))
	f.obeyMoveOrders()
	f.play(75)
	f.equal("ends", f.ends(), []game.EventKind{})
	f.frame.Teams, f.frame.Vehicles = f.frame.Teams[:1], f.frame.Vehicles[:1] // so there is nobody to wait for
	f.play(78)
	points := f.destinations()
	f.check(points[len(points)-1].Y == 0 && points[len(points)-1].X < -150, "sent to %v", points)
}

func TestWaterThatComesToLightRulesOutSqueezingAndBackingUp(t *testing.T) {
	f := plain(t)
	f.wall(510, 0)
	sunk := f.addVehicle("sunk")
	sunk.Pos = xy(525, 12)
	f.play(39)
	sunk.Water, f.answers = true, nil
	f.play(100)
	for _, p := range f.destinations() {
		f.check(p.Y == 0, "sent to %v", p)
	}
}

func TestAStuckTeamKeepsItsRouteAndOneThatIsDrivingGetsTheNews(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = driveTo(-600, 5)
	f.join("U", driveTo(1510, 10))
	f.join("V", leaveAt(0, 0))
	f.play(25)
	routed := fieldOf(f.events(game.EventRoutedRound), func(e game.Event) string { return e.Team })
	f.equal("routed round", routed, []string{"V"})
}

func TestAStrayWithNoRoadInReachIsOrderedThreeTimes(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = follow(10, xy(0, 0), xy(-9000, 9000))
	f.each = func(t float64) {
		if t == 100 {
			f.frame.Roads = []game.Road{road(xy(4000, 0), xy(5000, 0))}
		}
	}
	f.play(200)
	f.tiers(game.EventStrike, 1, 2, 3)
}

func TestWhatEndsARetreat(t *testing.T) {
	for name, c := range map[string]struct {
		pushed func(f *field)
		want   times
	}{
		"it swings crosswise": {func(f *field) { f.hull.Dir = 0 }, times{15, 16}},
		"it only inches back": {func(f *field) { f.scripts[0] = stand(f.hull.Pos.X-0.6, 0) }, times{15, 16, 17}},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.answer = func(game.Command) { c.pushed(f) }
			f.play(19)
			f.sent(game.DoReverse, c.want...)
		})
	}
	f := plain(t) // one that is ashore at once gets only the pushes that give it room to turn
	f.ford(2)
	f.play(42)
	f.sent(game.DoReverse, 37, 38, 39)
}

func TestATankThatIsComingRoundAfterAReplanIsSparedForce(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.hull.Kind, f.scripts[0] = game.KindTank, stopAt(leaveAt(0, 70))
	f.dir = func(t float64) float64 { return 90 + min(180, 5*max(0, t-60)) }
	f.play(110)
	f.equal("actions", f.actions(), []game.Action{game.DoReplan})
}

func TestADriverlessVehicleIsFixedThoughItsPassengersAreOut(t *testing.T) {
	f := plain(t)
	f.team.Dismounted, f.team.Waiting = 2, true
	f.each = func(t float64) { f.hull.NoDriver = t < 5 }
	f.play(10)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
}

func TestATownThatNoRoadReachesGetsNoRoute(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.world.Roads = []game.Road{road(xy(0, 0), xy(2000, 0)), road(xy(3000, 0), xy(5000, 0))}
	f.play(0)
	f.equal("route", f.sent(game.DoOrder, 0)[0].Route, []game.Vec{})
}

func TestAnIncidentIsNotPutOffForAPlayerWhoComesToLook(t *testing.T) {
	f := plain(t)
	f.play(16)
	f.addPlayer(xy(15, 0))
	f.play(30)
	f.equal("causes", f.causes(), []string{game.CauseObstacle, game.CauseBellied})
}

func TestAPlayerInTheRoadIsSeenByTheCourseWhereThereIsNoHeading(t *testing.T) {
	f := newField(t, hosts[6], engine.Adaptive)
	f.scripts[0] = driveTo(0, 30)
	f.addPlayer(xy(12, 0))
	f.play(60)
	f.equal("causes", f.causes(), []string{game.CauseYielding})
}

func TestABoatWaitsForNobodyAndOneAtItsGoalIsIdle(t *testing.T) {
	f := plain(t)
	f.hull.Kind, f.team.Dismounted = game.KindShip, 2
	f.play(20)
	f.equal("causes", f.causes(), []string{game.CauseObstacle})

	f.team.Goal, f.team.Waiting = game.Some(xy(0, 0)), true
	f.play(60)
	status, _ := f.engine.Status("vT")
	f.equal("state", status.State, game.StateIdle)
}

func TestAGapInTheFramesIsNoEvidenceOfADefect(t *testing.T) {
	f := plain(t)
	f.hull.NoDriver = true
	f.at(0, 1, 2, 600, 601, 602, 603)
	f.sent(game.DoSwapDriver, 603)
}
