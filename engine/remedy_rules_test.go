package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of which remedy fits, and of how far each goes.

func TestWhereTheHostCanTowAFlipIsStillRightedAndAStrayReordered(t *testing.T) {
	f := plain(t, game.DoProbe, game.DoTow)
	f.hull.Up = game.Some(0.0)
	f.play(4)
	f.sent(game.DoRight, 3)

	f = newField(t, hosts[0], engine.Adaptive)
	f.world.Can = []game.Action{game.DoReplan, game.DoProbe, game.DoTow}
	f.scripts[0] = follow(10, xy(0, 0), xy(-9000, 9000))
	f.play(125)
	f.equal("remedies", slices.Compact(fieldOf(f.events(game.EventStrike), func(e game.Event) game.Remedy { return e.Remedy })), []game.Remedy{game.RemedyReroute})
}

func TestALeaderWhoWalksInCirclesIsLedOnAndNotToldToBoard(t *testing.T) {
	f := plain(t)
	f.dismount()
	f.each = func(t float64) { f.team.Leader.Pos = circle(10, 2, 0)(t) }
	f.play(90)
	f.equal("actions", f.actions(), []game.Action{game.DoDetour})
}

func TestAVehicleWhoseLeaderWalksIsLedRoundWithoutHim(t *testing.T) {
	f := plain(t)
	f.dismount()
	f.team.Vehicles = []string{"vT"}
	f.each = func(t float64) { f.team.Leader.Pos = xy(2*t, 50) }
	f.play(22)
	f.equal("actions", f.actions(), []game.Action{game.DoReverse, game.DoBackOff})
}

func TestOnABridgeADriverIsNotSentBackToWhereHeOvershot(t *testing.T) {
	f := plain(t)
	f.bridge(-100, 100, 25)
	f.scripts[0], f.dir = follow(10, xy(-200, 0), xy(20, 0), xy(0, 0)), east
	f.play(40)
	points := f.destinations()
	f.check(len(points) > 0 && points[0].X < 0, "sent to %v", points)
}

func TestOnASlowHostPushesGoOnOnlyWhileTheyGainAndNeverShowABellying(t *testing.T) {
	for gain, want := range map[float64]int{0: 1, 2: 2} {
		f := newField(t, host{game.ModeWaypoint, 5, false}, engine.Adaptive)
		f.answer = func(c game.Command) {
			if c.Do == game.DoReverse {
				f.scripts[0] = stand(f.hull.Pos.X-gain, 0)
			}
		}
		f.play(25)
		pushes, _ := f.commands(game.DoReverse)
		f.equal("pushes", len(pushes), want)
		f.play(50)
		f.equal("causes", f.causes(), []string{game.CauseObstacle})
	}
}

func TestOneThatItsLastPushHasMovedIsNoLongerBellied(t *testing.T) {
	f := plain(t)
	f.answer = func(c game.Command) {
		if c.Do == game.DoHop { // the damage rules out another push
			f.scripts[0], f.hull.Damage = stand(-4, 0), 0.1
		}
	}
	f.play(40)
	f.equal("causes", f.causes(), []string{game.CauseObstacle, game.CauseBellied, game.CauseObstacle})
}

func TestOneThatHasLeftItsWayForTheWaterIsPushedAllTheWayOut(t *testing.T) {
	f := plain(t)
	f.wall(0, 0)
	f.addPlayer(xy(0, 50))
	f.play(39)
	f.scripts[0], f.dir, f.answers = stand(0, -19), func(float64) float64 { return 180 }, nil
	f.each = func(t float64) { f.hull.Water = f.scripts[0](t).Y < -12 }
	f.answer = func(c game.Command) {
		if c.Do == game.DoReverse {
			f.scripts[0] = stand(0, f.hull.Pos.Y+2)
		}
	}
	f.play(47)
	_, pushes := f.commands(game.DoReverse)
	f.check(!f.hull.Water, "it is at %v after pushes at %v", f.hull.Pos, pushes)
}

func TestWhereTheHostCanTowAnotherRoadBeginsWithNoPush(t *testing.T) {
	s := newSighted(t, yard.Wall(-900, 0, 900, 0))
	world := yard.World()
	world.Roads = []game.Road{
		road(xy(0, -200), xy(0, 200)), road(xy(0, -200), xy(200, -200)), road(xy(200, -200), xy(200, 200)), road(xy(200, 200), xy(0, 200)),
	}
	s.engine = sightedEngine(t, world)
	s.Add(yard.CarSize, 0, -30)
	for s.T < 90 && s.Count(game.DoDetour) == 0 {
		s.step(s.Frame())
	}
	if s.Count(game.DoDetour) == 0 || s.Count(game.DoReverse) > 0 {
		t.Errorf("%d detours and %d pushes", s.Count(game.DoDetour), s.Count(game.DoReverse))
	}
}

func TestNothingIsPushedTowardOneThatHasOnlyJustBegunToComeUp(t *testing.T) {
	for from, pushed := range map[float64]bool{15: false, 99: true} {
		f := plain(t)
		f.join("F", leaveAt(-22, from))
		f.play(15)
		f.equal("pushed", slices.Contains(f.actions(), game.DoReverse), pushed)
	}
}

func TestADriverWhoBacksOutSlowlyIsPushedOnlySoOftenAndNeverBackIn(t *testing.T) {
	for dir, want := range map[float64]int{90: 9, 270: 0} {
		f := plain(t)
		asked := f.backsOut(follow(1, xy(506, 0), xy(480, 0)))
		f.dir = func(float64) float64 { return dir }
		f.play(asked + 18)
		pushes, _ := f.commands(game.DoReverse)
		f.equal("pushes", len(pushes), want)
	}
}

func TestARefusedRightingIsRepeatedOnTheSameSpot(t *testing.T) {
	f := plain(t)
	f.hull.Up = game.Some(0.0)
	f.answer = func(c game.Command) { f.frame.Refused = []game.Refusal{{ID: c.ID}} }
	f.play(4)
	rightings := f.sent(game.DoRight, 3, 4)
	f.equal("spot", rightings[1].Pos, rightings[0].Pos)
}

func TestTwoThatAreRightedAtOnceAreNotSetDownOnEachOther(t *testing.T) {
	for apart, want := range map[float64]int{14: 1, 20: 2} {
		f := plain(t)
		_, second := f.join("U", stand(apart, 0))
		f.hull.Up, second.Up = game.Some(0.0), game.Some(0.0)
		f.addVehicle("left").Pos, f.addVehicle("right").Pos = xy(-2, 0), xy(apart+2, 0) // each must be set down nearer the other
		f.play(3)
		rightings, _ := f.commands(game.DoRight)
		f.equal("rightings", len(rightings), want)
	}
}

func TestALoneVehicleThatIsListedTwiceIsStillAlone(t *testing.T) {
	f := plain(t)
	f.team.Vehicles = []string{"vT"}
	f.play(20)
	f.equal("actions", f.actions(), []game.Action{game.DoReverse, game.DoDetour})
}

func TestOneThatStopsBesideABridgeHeadIsSentBackOnToTheRoad(t *testing.T) {
	f := plain(t)
	f.bridge(0, 100, 25)
	f.scripts[0] = follow(5, xy(-100, -10), xy(-30, -10), xy(-3, -5))
	f.play(35)
	orders, _ := f.commands(game.DoBackOff)
	f.check(len(orders) > 0 && orders[0].Pos.Y == 0 && orders[0].Pos.X < -10, "sent to %v", orders)
}

func TestOnABridgeAHullIsRightedALittleWayAlongItToClearTheNext(t *testing.T) {
	f := plain(t)
	f.bridge(-100, 100, 25)
	f.hull.Up, f.addVehicle("next").Pos = game.Some(0.0), xy(-5.5, 0)
	f.play(5)
	rightings := f.sent(game.DoRight, 3)
	f.check(len(rightings) == 1 && rightings[0].Pos.X >= 1.5 && rightings[0].Pos.Y == 0, "%+v", rightings)
}

func TestOnABridgeItIsSentBackAlongItsOwnTrailWhichTheNodesMayMiss(t *testing.T) {
	f := plain(t)
	f.bridge(-200, 200, 100)
	f.scripts[0] = follow(5, xy(-100, 4), xy(0, 4))
	f.play(35)
	orders, _ := f.commands(game.DoBackOff)
	f.check(len(orders) > 0 && orders[0].Pos.Y == 4, "sent to %v", orders)
}

func TestOffTheRoadAHullIsNotRightedTowardKnownWater(t *testing.T) {
	f := plain(t)
	f.world.Roads, f.world.Places = nil, []game.Place{{Pos: xy(15, 0), Cause: game.CauseWater}}
	f.hull.Up, f.addVehicle("next").Pos = game.Some(0.0), xy(-5.5, 0)
	f.play(5)
	f.sent(game.DoRight)
}

func TestBesideKnownWaterAndOffTheRoadItIsSentBackAlongItsTrail(t *testing.T) {
	f := plain(t)
	f.world.Roads, f.world.Places = nil, []game.Place{{Pos: xy(510, 10), Cause: game.CauseWater}}
	f.scripts[0] = driveTo(500, 30)
	f.play(45)
	orders, _ := f.commands(game.DoBackOff)
	f.check(len(orders) > 0 && orders[0].Pos.Dist(xy(480, 0)) < 15, "sent to %v", orders)
}

func TestBesideKnownWaterAHullIsRightedWhereItLies(t *testing.T) {
	f := plain(t)
	f.world.Roads, f.world.Places = nil, []game.Place{{Pos: xy(15, 0), Cause: game.CauseWater}}
	f.hull.Up = game.Some(0.0)
	f.play(5)
	f.sent(game.DoRight, 3)
}
