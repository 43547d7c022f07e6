package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of how an incident begins, climbs its ladder and ends.

func TestAStopLongAfterTheLastBeginsAtTheFootOfTheLadder(t *testing.T) {
	for later, tier := range map[float64]int{100: 2, 400: 1} {
		f := plain(t)
		f.scripts[0] = stopAt(func(t float64) game.Vec { return follow(5, xy(0, 0), xy(45, 0))(max(0, t-12)) })
		f.play(52)
		f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
		goal := f.team.Goal
		f.team.Goal = game.Opt[game.Vec]{}
		f.play(later)
		f.team.Goal, f.answers = goal, nil
		f.play(later + 17)
		f.tiers(game.EventStrike, tier)
	}
}

func TestOneThatCirclesIsSentTowardItsGoalWhicheverWayItFaces(t *testing.T) {
	for _, speed := range []float64{3, 4, 5, 6} {
		f := plain(t)
		f.scripts[0] = circle(25, speed, 10)
		f.play(110)
		points := f.destinations()
		f.check(len(points) > 1 && points[1].X > points[0].X, "at %v m/s it is sent to %v", speed, points)
	}
}

func TestOneThatHasDrivenIntoWaterIsNotLandedFartherFromItsGoal(t *testing.T) {
	f := plain(t)
	f.scripts[0] = func(t float64) game.Vec { return xy(10*max(0, 20-t), 0) }
	f.each = func(t float64) { f.hull.Water = t >= 20 }
	f.play(60)
	places, _ := f.placed()
	f.check(places[0].Pos.X > 0, "it lands at %v", places[0].Pos)
}

func TestAFlippedVehicleIsFreedOnlyOnceItStandsWholeOnDryGround(t *testing.T) {
	rocks := func(f *field) { f.hull.Up, f.hull.Vel = game.Some(0.0), xy(0, 9) }
	for name, c := range map[string]struct {
		goal game.Opt[game.Vec]
		// first and then are what the two frames after the righting show.
		first, then func(*field)
		want        []game.EventKind
	}{
		"it stands":               {game.Some(xy(5000, 0)), nil, nil, []game.EventKind{game.EventFreed}},
		"it rocks on its side":    {game.Some(xy(5000, 0)), rocks, nil, nil},
		"it rocks at its goal":    {game.Some(xy(0, 0)), rocks, nil, nil},
		"it rocks with no goal":   {game.Opt[game.Vec]{}, rocks, nil, nil},
		"it has rolled in a pond": {game.Some(xy(5000, 0)), func(f *field) { f.hull.Water = true }, nil, nil},
		"it blows up":             {game.Some(xy(5000, 0)), nil, func(f *field) { f.hull.Dead = true }, []game.EventKind{game.EventEnded}},
		"the host takes it over":  {game.Some(xy(5000, 0)), nil, func(f *field) { f.frame.LeaveAlone = []string{"vT"} }, []game.EventKind{game.EventEnded}},
	} {
		f := newField(t, host{game.ModeWaypoint, 5, false}, engine.Adaptive)
		f.hull.Up, f.team.Goal, f.scripts = game.Some(0.0), c.goal, nil
		f.play(5)
		f.sent(game.DoRight, 5)
		f.hull.Up = game.Some(1.0)
		for _, change := range []func(*field){c.first, c.then} {
			if change != nil {
				change(f)
			}
			f.play(f.next())
		}
		f.equal(name, f.ends(), c.want)
	}
}

func TestOneThatSwimsFarOnIsFree(t *testing.T) {
	f := plain(t)
	f.hull.Water, f.scripts[0] = true, stopAt(func(t float64) game.Vec { return xy(4*max(0, t-9), 0) })
	f.play(70)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
}

func TestALeaderWhoOnlyEverCreepsEndsHisJourney(t *testing.T) {
	f := plain(t)
	f.world.Settings["ALLOW_TELEPORT"], f.world.Settings["HOPELESS_SECS"] = false, 60
	f.scripts[0] = drift(0.35)
	f.play(200)
	f.firstSent(game.DoRelease, 105, 200)
}

func TestNoJourneyEndsBeforeAWholeLadderHasFailed(t *testing.T) {
	f := plain(t)
	f.world.Settings["HOPELESS_SECS"] = 10
	f.play(120)
	_, placed := f.placed()
	f.firstSent(game.DoRelease, placed[0], 120)
}

func TestOnlyAVehicleTeachesAPlaceAndOnlyWithTheMemoryOn(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*field)
		places int
	}{
		"a vehicle":         {func(*field) {}, 1},
		"men on foot":       {func(f *field) { f.dismount() }, 0},
		"the memory is off": {func(f *field) { f.world.Settings["PLACE_MEMORY"] = false }, 0},
	} {
		f := plain(t)
		c.change(f)
		f.play(25)
		f.found(15, 25)
		f.equal(name, len(f.engine.Places()), c.places)
	}
}

func TestABriefUpsetNeitherSkipsNorRepeatsARemedy(t *testing.T) {
	for name, upset := range map[string]func(f *field, t float64){
		"the seat is empty during a push": func(f *field, t float64) { f.hull.NoDriver = t == 38 },
		"a pause follows the way round":   func(f *field, t float64) { f.frame.Paused = t == 41 },
	} {
		f := plain(t)
		f.wall(0, 12)
		f.each = func(t float64) { upset(f, t) }
		f.play(80)
		detours, _ := f.commands(game.DoDetour)
		f.equal(name, fieldOf(detours[:2], func(c game.Command) float64 { return c.Route[0].Y }), []float64{-18, -36})
	}
}

func TestLongDrivingCutsTheLadderShortOnlyForATeleportThatCanHappen(t *testing.T) {
	for name, change := range map[string]func(*field){
		"teleports are off":             func(f *field) { f.world.Settings["ALLOW_TELEPORT"] = false },
		"a player watches the vehicle":  func(f *field) { f.addPlayer(xy(0, 50)); f.world.Can = []game.Action{game.DoReplan} },
		"a player watches the landings": func(f *field) { f.addPlayer(xy(110, 0)) },
	} {
		f := plain(t)
		f.world.Roads = []game.Road{road(xy(-1000, 0), xy(50, 0))}
		f.world.Settings["HALT_SECS"], f.world.Settings["HOPELESS_SECS"] = 30, 3000
		f.world.Settings["ALLOW_PUSH"] = false // so that each way round takes a whole halt
		f.wall(0, 12)
		change(f)
		for status := (game.Status{}); status.State != game.StateResting && f.frame.T < 900; status, _ = f.engine.Status("vT") {
			f.play(f.next())
		}
		detours, _ := f.commands(game.DoDetour)
		f.check(len(detours) == 7, "%s: %d of the 7 ways round are tried", name, len(detours))
	}
}

func TestOneThatFlipsAfterLongDrivingIsRightedAndNotTeleported(t *testing.T) {
	f := plain(t)
	f.world.Settings["HALT_SECS"], f.world.Settings["ALLOW_PUSH"] = 30, false
	f.wall(0, 12)
	f.play(215)
	f.hull.Up, f.answers = game.Some(0.0), nil
	f.play(220)
	f.equal("actions", f.actions(), []game.Action{game.DoRight})
}

func TestManyCommandsLeaveEnoughForATeleport(t *testing.T) {
	f := plain(t)
	f.wall(0, 12)
	player := f.addPlayer(xy(0, 50))
	f.play(330)
	player.Pos = xy(0, 900)
	f.play(340)
	f.firstSent(game.DoPlace, 330, 340)
}

func TestEvenTeleportsCountTowardTheCommandsOfHalfAnHour(t *testing.T) {
	f := plain(t)
	f.world.Roads, f.world.Settings["AUTOFLIP"], f.world.Settings["PLACE_MEMORY"] = nil, false, false
	f.team.Goal = game.Some(xy(30000, 0))
	flips := 0.0
	f.each = func(t float64) { f.hull.Up = game.Some(map[bool]float64{true: 1}[t < flips]) }
	f.answer = func(c game.Command) { // it drives well clear of each landing, and flips again
		if c.Do == game.DoPlace {
			flips = f.frame.T + 6
			f.scripts[0] = driveTo(c.Pos.X+60, flips)
		}
	}
	f.play(1800)
	moves, _ := f.moves()
	f.check(len(moves) > 100 && len(moves) <= 150, "%d commands", len(moves))
}

func TestAnObserverTellsOfARightingAsSoonAsThePlayerStandsClear(t *testing.T) {
	f := plain(t)
	f.world.Settings["OBSERVE"], f.hull.Up = true, game.Some(0.0)
	player := f.addPlayer(xy(0, 2))
	f.play(9)
	player.Pos = xy(0, 20)
	f.play(10)
	withheld := f.answers[len(f.answers)-1].Withheld
	f.check(slices.ContainsFunc(withheld, func(c game.Command) bool { return c.Do == game.DoRight }), "withheld %v", withheld)
}
