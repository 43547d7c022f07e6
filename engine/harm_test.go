package engine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of remedies that could do harm, and of what the operator forbids.

func TestNoPushTowardAHullOrAMan(t *testing.T) {
	hull := func(pos game.Vec, dir float64, size game.Size) func(*field) {
		return func(f *field) {
			v := f.addVehicle("other")
			v.Pos, v.Dir, v.Size = pos, dir, size
		}
	}
	for name, c := range map[string]struct {
		add    func(*field)
		pushed bool
	}{
		"a truck at its tail":        {hull(xy(-8, 0), 90, game.Size{}), false},
		"a truck well behind":        {hull(xy(-15, 0), 90, game.Size{}), true},
		"a long trailer as far":      {hull(xy(-15, 0), 90, game.Size{Length: 16, Width: 3}), false},
		"a bus across the next lane": {hull(xy(-7, 6), 0, game.Size{Length: 12, Width: 3}), false},
		"a bus along the next lane":  {hull(xy(-7, 6), 90, game.Size{Length: 12, Width: 3}), true},
		"a truck at its nose":        {hull(xy(7, 0), 90, game.Size{}), true},
		"the corner of a crawler":    {hull(xy(-15, 10), 90, game.Size{Length: 20, Width: 18}), false},
		"the side of a crawler":      {hull(xy(-15, 11), 90, game.Size{Length: 20, Width: 18}), true},
		"a player behind":            {func(f *field) { f.addPlayer(xy(-9, 1)) }, false},
		"a player beside":            {func(f *field) { f.addPlayer(xy(0, 8)) }, true},
		"a dead player behind":       {func(f *field) { f.addPlayer(xy(-9, 1)).Dead = true }, true},
		"a squad behind": {func(f *field) {
			f.frame.Teams = append(f.frame.Teams, game.Team{ID: "men", Side: game.West, Mode: game.ModeWaypoint, Leader: game.Leader{Pos: xy(-8, 0)}})
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			c.add(f)
			f.play(45)
			f.equal("pushed", slices.Contains(f.actions(), game.DoReverse), c.pushed)
			f.equal("bellied", slices.Contains(f.causes(), game.CauseBellied), c.pushed)
			f.found(15, 20)
		})
	}
}

func TestNoPushTowardWhereAHullIsAboutToBe(t *testing.T) {
	for name, c := range map[string]struct {
		at, vel game.Vec
		pushed  bool
	}{
		"closing from behind": {xy(-18, 0), xy(8, 0), false},
		"about to cross":      {xy(-8, 10), xy(0, -10), false},
		"driving off":         {xy(-18, 0), xy(-8, 0), true},
		"only now moving off": {xy(-9, 0), xy(-8, 0), false},
		"overtaking":          {xy(-18, 5), xy(8, 0), true},
	} {
		for _, told := range []bool{true, false} { // by the host's vel, or by the track
			f := plain(t)
			team, other := f.join("U", nil)
			team.PlayerLed, other.Dir = told, math.Atan2(c.vel.X, c.vel.Y)*180/math.Pi
			f.each = func(now float64) {
				other.Pos = c.at.Add(c.vel.Scale(now - 15))
				if told {
					other.Vel = c.vel
				}
			}
			f.play(15)
			f.equal(name, slices.Contains(f.actions(), game.DoReverse), c.pushed)
		}
	}
}

func TestTwoThatStandTailToTailAreNotPushedIntoEachOther(t *testing.T) {
	f := plain(t)
	team, other := f.join("U", stand(-14, 0))
	team.Goal, other.Dir = game.Some(xy(-1000, 0)), 270
	f.play(15)
	f.sent(game.DoReverse, 15)
}

func TestAPushThatIsCutShortIsNotBellying(t *testing.T) {
	f := plain(t)
	other := f.addVehicle("other")
	other.Pos = xy(-100, 0)
	f.answer = func(game.Command) { other.Pos = xy(-7, 0) }
	f.play(45)
	f.equal("causes", f.causes(), []string{game.CauseObstacle})
}

func TestWhatARefusalOfAPushMeans(t *testing.T) {
	for reason, want := range map[string]struct {
		pushes  int
		bellied bool
	}{"no room": {1, false}, "no effect": {3, true}, "late": {5, false}} {
		f := plain(t)
		f.answer = func(c game.Command) {
			if c.Do == game.DoReverse {
				f.frame.Refused = []game.Refusal{{ID: c.ID, Reason: reason}}
			}
		}
		f.play(19)
		pushes, _ := f.commands(game.DoReverse)
		f.equal(reason+": pushes", len(pushes), want.pushes)
		f.play(29)
		f.equal(reason+": bellied", slices.Contains(f.causes(), game.CauseBellied), want.bellied)
	}
}

func TestNobodyIsSentOffALongBridge(t *testing.T) {
	for _, nodeGap := range []float64{25, 300} {
		f := plain(t)
		f.bridge(-450, 450, nodeGap)
		f.scripts[0] = driveTo(0, 30)
		f.play(400)
		f.found(30, 50)
		f.sent(game.DoPlace)
		f.equal("lines on there being no road", len(f.events(game.EventNoRoad)), 1)
		for _, p := range f.destinations() {
			f.check(math.Abs(p.Y) < 1, "sent to %v", p)
		}
	}
}

func TestOnACurvedBridgeItBacksOffTheWayItCame(t *testing.T) {
	f := plain(t)
	corners := []game.Vec{xy(-8, -300), xy(-8, -4), xy(0, 0), xy(400, 0)}
	f.world.Roads = []game.Road{{Points: corners, Water: true}}
	f.scripts[0] = follow(5, corners[:3]...)
	f.play(80)
	f.check(math.Abs(f.destinations()[0].X+8) < 1, "sent to %v", f.destinations())
}

func TestNoWayRoundLeadsToWhereAnotherHasSunk(t *testing.T) {
	for name, flood := range map[string]func(*field){
		"now": func(f *field) {
			v := f.addVehicle("sunk")
			v.Pos, v.Water = xy(5, -25), true
		},
		"before": func(f *field) { f.world.Places = []game.Place{{Pos: xy(0, -30), Cause: game.CauseWater}} },
	} {
		f := plain(t)
		flood(f)
		f.play(22)
		f.equal(name, f.destinations(), []game.Vec{xy(-18, 0)})
	}
}

func TestALandingThatKilledIsNotUsedAgain(t *testing.T) {
	for lives, reused := range map[float64]bool{2: false, 60: true} {
		f := plain(t)
		f.world.Settings["PLACE_MEMORY"] = false
		var spots []game.Vec
		for i := range 2 {
			id, dies := fmt.Sprint("car", i), math.Inf(1)
			f.team.ID, f.team.Leader.Vehicle, f.hull.ID = id, id, id
			f.hull.Dead, f.hull.Water, f.scripts[0] = false, true, stand(0, 40)
			f.answer = func(c game.Command) {
				if c.Do == game.DoPlace && len(spots) == i {
					spots, dies = append(spots, c.Pos), f.frame.T+lives
					f.hull.Water, f.team.Waiting, f.scripts[0] = false, true, stand(c.Pos.X, c.Pos.Y)
				}
			}
			f.team.Waiting, f.each = false, func(t float64) { f.hull.Dead = t >= dies }
			f.play(f.frame.T + 120)
		}
		f.equal("reused", spots[0].Dist(spots[1]) <= 20, reused)
	}
}

func TestALandingHasKilledEvenIfTheHostDropsTheWreckOrItsTeam(t *testing.T) {
	for name, c := range map[string]struct {
		fate func(*field)
		next float64
	}{
		"the wreck is listed": {func(f *field) { f.hull.Dead = true }, 50},
		"nothing is listed":   {func(f *field) { f.frame.Vehicles = f.frame.Vehicles[1:] }, 50},
		"it has a new crew":   {func(*field) {}, 25},
	} {
		f := plain(t)
		_, second := f.join("U", stand(0, 11))
		f.overturn()
		f.play(3)
		second.Up, f.frame.Teams, f.scripts = game.Some(0.0), f.frame.Teams[1:], nil
		c.fate(f)
		f.play(7)
		f.equal(name, f.destinations(), []game.Vec{xy(25, 0), xy(c.next, 0)})
	}
}

func TestALandingIsHeldUntilItsVehicleHasBeenSeenAgain(t *testing.T) {
	f := plain(t)
	f.hull.Water, f.scripts[0] = true, stand(0, 40)
	f.answer = func(c game.Command) {
		if c.Do == game.DoPlace && c.Vehicle == "vT" {
			f.team.Seen = game.Some(f.frame.T) // its machine falls silent
		}
	}
	f.play(40)
	_, second := f.join("U", stand(0, -40))
	second.Water = true
	f.play(70)
	places, _ := f.placed()
	f.check(places[0].Pos.Dist(places[1].Pos) > 10, "both were sent to %v", places[0].Pos)
}

func TestTwoHullsAreNotRightedIntoEachOther(t *testing.T) {
	for _, gap := range []float64{0.5, 2, 5, 9} {
		f := plain(t)
		_, second := f.join("U", stand(0, gap))
		f.hull.Up, second.Up = game.Some(-1.0), game.Some(-1.0)
		f.answer = func(c game.Command) {
			if c.Do == game.DoRight {
				i := slices.IndexFunc(f.frame.Vehicles, func(v game.Vehicle) bool { return v.ID == c.Vehicle })
				f.frame.Vehicles[i].Up, f.scripts[i] = game.Some(1.0), stand(c.Pos.X, c.Pos.Y)
			}
		}
		f.play(25)
		rightings, _ := f.commands(game.DoRight)
		f.check(len(rightings) == 2 && rightings[0].Pos.Dist(rightings[1].Pos) >= 7, "%v m apart: %v", gap, rightings)
		f.check(gap < 7 || rightings[0].Pos.Flat() == xy(0, 0), "one with room was moved: %v", rightings)
	}
}

func TestAHullIsNotRightedOntoAPlayerOrOffABridgeToMakeRoom(t *testing.T) {
	for _, change := range []func(*field){func(f *field) { f.addPlayer(xy(0, -9)) }, func(f *field) { f.bridge(-100, 100, 25) }} {
		f := plain(t)
		f.hull.Up, f.addVehicle("beside").Pos = game.Some(-1.0), xy(0, 2)
		change(f)
		f.play(20)
		f.sent(game.DoRight)
	}
}

func TestAHullThatIsStillRollingIsNotRighted(t *testing.T) {
	f := plain(t)
	f.hull.Up, f.scripts[0] = game.Some(-1.0), driveTo(0, 10)
	f.play(12)
	f.sent(game.DoRight, 11)
}

func TestTheVehiclesOfATeamAreNotAllSentToOnePoint(t *testing.T) {
	f := plain(t)
	f.scripts[0] = driveTo(0, 30)
	f.enlist("second", driveTo(-25, 30))
	f.play(100)
	f.sent(game.DoDetour)
	f.movedOnly("vT")
}

func TestEachRemedyHasASwitch(t *testing.T) {
	for _, c := range []struct {
		setting string
		fault   func(*field)
		actions []game.Action
	}{
		{"ALLOW_TELEPORT", func(f *field) { f.hull.Water = true }, []game.Action{game.DoPlace}},
		{"ALLOW_PUSH", func(*field) {}, []game.Action{game.DoReverse, game.DoHop}},
		{"ALLOW_PUSH", func(f *field) { f.scripts[0], f.world.Settings["RECOVERY_V2"] = circle(25, 5, 0), false }, []game.Action{game.DoStop}},
		{"ALLOW_DRIVER_SWAP", func(f *field) { f.hull.NoDriver = true }, []game.Action{game.DoSwapDriver}},
		{"ALLOW_REMOUNT", func(f *field) { f.team.Dismounted = 2 }, []game.Action{game.DoRemount}},
		{"AUTOFLIP", func(f *field) { f.hull.Up = game.Some(0.0) }, []game.Action{game.DoRight}},
	} {
		for _, on := range []bool{true, false} {
			for _, policy := range []engine.Policy{engine.Reference, engine.Adaptive} {
				f := newField(t, hosts[1], policy)
				f.world.Settings[c.setting] = on
				c.fault(f)
				f.play(300)
				used := slices.ContainsFunc(f.actions(), func(do game.Action) bool { return slices.Contains(c.actions, do) })
				f.check(used == on, "%s with %s=%v sent %v", policy, c.setting, on, f.actions())
			}
		}
	}
}

func TestWhatIsExcludedGetsItsOrdersAndNoRemedy(t *testing.T) {
	for name, value := range map[string]string{"EXCLUDE_CLASSES": "uaz, crew*", "EXCLUDE_SIDES": "WEST", "EXCLUDE_AREAS": "10 0 50"} {
		for _, fault := range []func(*field){func(f *field) { f.hull.Up = game.Some(0.0) }, (*field).dismount} {
			for _, policy := range []engine.Policy{engine.Reference, engine.Adaptive} {
				f := newField(t, host{game.ModeTowns, 5, false}, policy)
				f.world.Settings[name] = value
				fault(f)
				f.play(600)
				moves, _ := f.moves()
				f.equal(name+": moves", moves, []game.Command{})
				f.firstSent(game.DoOrder, 0, 0)
			}
		}
	}
}

func TestNoTeleportEndsInAnExcludedArea(t *testing.T) {
	f := plain(t)
	f.world.Settings["EXCLUDE_AREAS"] = "60 0 50"
	f.play(60)
	places, _ := f.placed()
	f.equal("spot", places[0].Pos, xy(125, 0))
}

func TestMenAreNotCalledAboardAnExcludedVehicle(t *testing.T) {
	f := plain(t)
	f.world.Settings["EXCLUDE_CLASSES"], f.team.Dismounted = "UAZ", 2
	f.play(30)
	f.silent()
}

func TestALongHullNeedsRoomAlongAllOfIt(t *testing.T) {
	long := game.Size{Length: 30, Width: 4}
	f := plain(t)
	f.hull.Size, f.hull.Up = long, game.Some(0.0)
	f.addPlayer(xy(14, 3))
	f.play(20)
	f.silent()

	f = plain(t)
	_, second := f.join("U", stand(0, -60))
	f.scripts[0] = stand(0, 60)
	f.hull.Size, f.hull.Water, second.Size, second.Water = long, true, long, true
	f.play(22)
	places, _ := f.placed()
	f.check(places[0].Pos.Dist(places[1].Pos) > 30, "they were placed at %v and %v", places[0].Pos, places[1].Pos)
}

func TestNoPushTowardAManWhomOnlyAProbeHasSeen(t *testing.T) {
	for _, man := range []bool{false, true} {
		s := newSighted(t, yard.Wall(440, 0, 560, 0))
		s.Add(yard.CarSize, 500, -2.8)
		s.edit = func(f *game.Frame) { f.Settings = set{"ALLOW_TOW": false} }
		if man {
			s.Boxes = append(s.Boxes, yard.Man(500, -7))
		}
		s.play(40)
		if pushed := s.Count(game.DoReverse) > 0; pushed == man {
			t.Errorf("with a man behind: %v; pushed: %v", man, pushed)
		}
	}
}
