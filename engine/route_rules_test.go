package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of who is sent round a trap, and of the orders to a team that has stopped short of its town.

func TestATrapLateOnALongStretchOfRoadIsGoneRound(t *testing.T) {
	f := plain(t)
	f.world.Roads = []game.Road{{Points: []game.Vec{xy(0, 0), xy(400, 0)}}, road(xy(400, 0), xy(5000, 0))}
	f.world.Places, f.scripts[0] = []game.Place{{Pos: xy(350, 0)}}, leaveAt(250, 0)
	f.play(1)
	f.equal("nearest", f.nearestRoute("T", xy(350, 0)), 18.0)
	f.check(f.destinations()[0].X < 350, "sent to %v", f.destinations())
}

func TestAnotherRoadStartsFromItsOwnThoughATrackIsNearer(t *testing.T) {
	f := plain(t)
	f.world.Roads = []game.Road{
		{Points: []game.Vec{xy(200, 0), xy(400, 0), xy(620, 0), xy(900, 0), xy(5000, 0)}},
		{Points: []game.Vec{xy(200, 0), xy(200, 300), xy(900, 300), xy(900, 0)}},
		road(xy(510, 70), xy(510, 100)),
	}
	f.wall(510, 12)
	f.play(150)
	f.check(slices.Contains(f.destinations(), xy(200, 300)), "sent to %v", f.destinations())
}

func TestNewsOfATrapThatIsTooNearToAvoidBringsNoOrder(t *testing.T) {
	for x, want := range map[float64]int{160: 0, 260: 1} { // the news comes when the team is at 150
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0] = leaveAt(0, 0)
		f.join("U", stand(x, 0))
		f.play(16)
		f.equal("times routed round", len(f.events(game.EventRoutedRound)), want)
	}
}

func TestATeamThatHasStalledIsNotSentRoundATrapFartherOn(t *testing.T) {
	for stop, want := range map[float64]int{30: 0, 40: 1} {
		f := plain(t, game.DoReplan)
		f.world.Places, f.world.Settings["PLACE_MEMORY"] = []game.Place{{Pos: xy(250, 0)}}, false
		f.scripts[0] = driveTo(0, stop)
		f.play(40)
		f.frame.Settings = set{"POLICY": "adaptive", "PLACE_MEMORY": true}
		f.play(42)
		f.equal("times routed round", len(f.events(game.EventRoutedRound)), want)
	}
}

func TestNewsOfAnotherPlaceSendsNobodyRoundATrapAgain(t *testing.T) {
	f := plain(t)
	f.world.Places, f.scripts[0] = []game.Place{{Pos: xy(280, 0)}, {Pos: xy(1590, 100)}}, leaveAt(0, 0)
	f.play(20)
	f.logged(game.EventRoutedRound, 0)
}

func TestAPlaceWhereOneOverturnedIsWorthNoDetour(t *testing.T) {
	f := plain(t)
	f.world.Places, f.scripts[0] = []game.Place{{Pos: xy(280, 0), Cause: game.CauseFlipped}}, leaveAt(0, 0)
	f.play(20)
	f.silent()
}

func TestOneThatHasJustGotOutOfAPlaceIsNotSentRoundIt(t *testing.T) {
	f := plain(t)
	f.scripts[0] = stopAt(func(t float64) game.Vec {
		return follow(5, xy(0, 0), xy(0, 60), xy(-150, 60), xy(-150, 0), xy(-60, 0))(max(0, t-10))
	})
	f.each = func(t float64) { f.team.Leader.Combat = t > 40 && t < 100 } // so the place has long been empty when it looks ahead
	f.play(110)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
	f.logged(game.EventRoutedRound)
}

func TestATeamThatAwaitsItsFirstOrderHasGivenUpItsOldGoal(t *testing.T) {
	f := plain(t)
	f.world.Roads, f.world.Settings["PLACE_MEMORY"] = nil, false
	f.world.Places = []game.Place{{Pos: xy(150, 150)}}
	f.swarm(201, func(i int) (game.Vec, float64) { return xy(50*float64(i-200), 0), 45 }) // one more than a frame can order
	f.play(0)
	for i := range f.frame.Teams {
		f.frame.Teams[i].Mode = game.ModeTowns
	}
	f.frame.Settings = set{"POLICY": "adaptive", "PLACE_MEMORY": true}
	f.play(1)
	status, _ := f.engine.Status("v200")
	f.equal("state", status.State, game.StateIdle)
	f.sent(game.DoDetour)
}

func TestAnAttackerThatFightsFromTheAirIsNoOrbiter(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0], f.team.Leader.Combat, f.team.Airborne = circle(25, 5, 30), true, true
	f.play(120)
	f.logged(game.EventOrbiter)
}

func TestOneThatParksAtTheOriginOfTheMapIsNotStraining(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.world.Towns[0].Pos, f.scripts[0], f.team.CapPasses = xy(150, 0), driveTo(0, 30), 1
	f.play(70)
	f.leftAlone()
}

func TestOnlyALaterNudgeWaitsForTheDriverToSetOff(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.world.Settings["START_SECS"], f.scripts[0] = 60, driveTo(4850, 30)
	f.play(100)
	f.sent(game.DoOrder, 0, 38, 98)
}

func TestOneThatHasShownThatItStrainsIsNudgedNoMore(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = driveTo(4850, 30)
	f.play(40)
	f.hull.Dir++
	f.addPlayer(xy(4862, 0)) // which puts off its recovery
	f.play(80)
	f.sent(game.DoOrder, 0, 38, 48)
}
