package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of who is towed, and of what follows when a tow or a probe cannot be had.

// penWalls are close round a car at the origin.
var penWalls = []yard.Box{yard.Wall(-3, 3, 3, 3), yard.Wall(-3, -4, 3, -4), yard.Wall(-3, -4, -3, 3), yard.Wall(3, -4, 3, 3)}

func TestWhoIsTowedWithNoLookAfterAnotherHasBeen(t *testing.T) {
	// The first is towed from the wall at 11 s. The second turns up at 20 s, 30 m short of it, and is watched for 5 s.
	for name, c := range map[string]struct {
		x, speed float64
		edit     func(*game.Frame)
		towed    bool
	}{
		"one that stands":                   {towed: true},
		"one whose way is clear":            {x: -25},
		"a teammate that rolls":             {speed: 3, edit: oneTeam, towed: true},
		"a teammate at speed":               {speed: 5, edit: oneTeam},
		"one that rolls, with no vel given": {speed: 3, edit: func(f *game.Frame) { f.Vehicles[1].Vel = game.Vec{} }},
		"one for which tows are off":        {edit: func(f *game.Frame) { f.Settings = set{"ALLOW_TOW": false} }},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := atAWall(t)
			s.play(20)
			v := s.Add(yard.CarSize, c.x, -30)
			v.Parked, s.edit = true, c.edit
			for s.T < 25 && s.Count(game.DoTow) == 1 {
				v.Vel.Y = c.speed
				s.step(s.Frame())
				v.Pos.Y += c.speed
			}
			struck := slices.ContainsFunc(s.past(t).events(game.EventCause), func(e game.Event) bool { return e.Vehicle == "v2" })
			if towed := s.first(game.DoTow, "v2") >= 0; towed != c.towed || struck != c.towed {
				t.Errorf("towed %t, and called stuck %t", towed, struck)
			}
		})
	}
}

func TestAnAttackerThatHasParkedIsNotTowedAfterAnother(t *testing.T) {
	s, first := atAWall(t)
	first.Pos.Y = -160
	second := s.Add(yard.CarSize, 0, -190)
	s.attacks(func(f *game.Frame) { second.Parked = f.T >= 20 })
	s.play(40)
	s.past(t).movedOnly("v1")
}

func TestATowEndsFacingTheDriversRoadAndNotHisGoal(t *testing.T) {
	for name, unseen := range map[string][]yard.Box{
		"at once":                           nil,
		"after it is blocked far from that": {yard.Wall(18, 3, 21, 3)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSighted(t, yard.Wall(-40, 0, 16, 0))
			s.Unseen = unseen
			s.Add(yard.CarSize, 0, -50)
			s.roundABend(func(*game.Frame) {})
			s.play(45)
			tows, _ := s.past(t).commands(game.DoTow)
			if len(tows) == 0 || (s.Blocked > 0) != (unseen != nil) {
				t.Fatalf("%d tows, of which %d are blocked", len(tows), s.Blocked)
			}
			last := tows[len(tows)-1]
			end, facing := last.Route[len(last.Route)-1], game.Heading(last.Dirs[len(last.Dirs)-1])
			if end.Y < 0 || end.X > 3 && facing.X >= 0 {
				t.Errorf("it is left at %v, facing %v", end, facing)
			}
		})
	}
}

func TestAHostIsSentOnlyWhatItCanDo(t *testing.T) {
	for can, cannot := range map[game.Action]game.Action{game.DoProbe: game.DoTow, game.DoTow: game.DoProbe} {
		t.Run(string(can), func(t *testing.T) {
			s, _ := atAWall(t)
			s.inWorld(func(w *game.World) { w.Can = []game.Action{can} })
			s.play(20)
			s.past(t).sent(cannot)
			s.past(t).firstSent(game.DoReverse, 8, 15)
		})
	}
}

func TestALeaderOnFootIsLedRoundOnAHostThatTows(t *testing.T) {
	f := plain(t, game.DoProbe, game.DoTow)
	f.dismount()
	f.frame.Vehicles = nil
	f.play(60)
	f.equal("commands", f.actions(), []game.Action{game.DoDetour})
}

func TestAHostThatRefusesProbesGetsTheSameMovesAsOneThatHasNone(t *testing.T) {
	var when [2]times
	for i, can := range [][]game.Action{nil, {game.DoProbe, game.DoTow}} {
		s, _ := atAWall(t)
		s.inWorld(func(w *game.World) { w.Can = can })
		s.Refuse = yard.Refusing(game.DoProbe, "no")
		s.play(30)
		// A wait has it start afresh, and by then the host has stopped answering at all.
		s.Refuse, s.Lag = nil, 1000
		s.edit = func(f *game.Frame) { f.Teams[0].Waiting = f.T < 35 }
		s.play(110)
		_, when[i] = s.past(t).moves()
	}
	if len(when[0]) == 0 || !slices.Equal(when[0], when[1]) {
		t.Errorf("with no probes the moves are at %v s, and with refused ones at %v s", when[0], when[1])
	}
}

func TestAHostThatStopsAnsweringAfterTheLookIsWaitedForOnlyOnce(t *testing.T) {
	s, _ := atAWall(t)
	s.play(9)
	s.Lag = 1000
	s.play(40)
	s.past(t).firstSent(game.DoReverse, 20, 39)
}

func TestOnceTowsAreRefusedTheOtherLadderIsClimbedFromItsFirstUntriedRung(t *testing.T) {
	for name, c := range map[string]struct {
		boxes  []yard.Box
		gaveUp bool
		want   []game.Action
	}{
		"the driver has given up": {nil, true, []game.Action{game.DoReplan, game.DoTow, game.DoBackOff}},
		"it is in the water":      {[]yard.Box{yard.Pond(0, 10, 20, 20)}, false, []game.Action{game.DoTow, game.DoBackOff, game.DoReverse}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSighted(t, c.boxes...)
			s.Add(yard.CarSize, 0, -50).Parked = c.gaveUp
			s.Refuse = yard.Refusing(game.DoTow, "no")
			s.edit = func(f *game.Frame) { f.Teams[0].GaveUp = c.gaveUp }
			s.play(40)
			got := slices.Compact(slices.DeleteFunc(s.past(t).actions(), func(do game.Action) bool { return do == game.DoProbe }))
			s.past(t).equal("first commands", got[:min(len(got), len(c.want))], c.want)
		})
	}
}

func TestATowThatCannotGetThroughIsNotTriedAgainBeforeTheTeleport(t *testing.T) {
	for name, c := range map[string]struct {
		boxes []yard.Box
		tows  int
		by    float64
	}{
		"there is no path":     {penWalls, 0, 20},
		"each one is too late": {penWalls[:1], 4, 30},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSighted(t, c.boxes...)
			s.Add(yard.CarSize, 0, 0)
			s.Refuse = yard.Refusing(game.DoTow, "late")
			s.play(c.by + 1)
			s.past(t).firstSent(game.DoPlace, 15, c.by)
			s.past(t).equal("tows and other moves", []int{s.Count(game.DoTow), s.moves() - s.Count(game.DoTow)}, []int{c.tows, 1})
		})
	}
}

func TestOneBehindAVehicleThatGivesWayGoesBackTooAndIsNotTowed(t *testing.T) {
	s := newSighted(t, yard.Wall(-2.2, -150, -2.2, 150), yard.Wall(2.2, -150, 2.2, 150))
	s.inWorld(func(w *game.World) {
		deck := road(xy(0, -150), xy(0, 150))
		deck.Water = true
		w.Roads = []game.Road{road(xy(0, -300), xy(0, -150)), deck, road(xy(0, 150), xy(0, 300))}
	})
	s.Players = []game.Player{{ID: "watcher", Pos: xy(60, 0)}}
	for _, y := range []float64{-70, -130, 70, 130} {
		v := s.Add(yard.CarSize, 0, y)
		if y > 0 {
			v.Dir, v.Goal.Y = 180, -200
		}
	}
	// Those behind keep too far back to box anyone in.
	s.edit = func(f *game.Frame) { s.Vehicles[1].Parked, s.Vehicles[3].Parked = f.T >= 9, f.T >= 9 }
	s.play(75)
	first, second := s.first(game.DoBackOff, "v1"), s.first(game.DoBackOff, "v2")
	if first < 0 || second < first || second > first+5 || s.Count(game.DoTow) > 0 {
		t.Errorf("they are sent back at %v and %v s, and there are %d tows", first, second, s.Count(game.DoTow))
	}
}

func TestAPathThatWasLackingInAPauseIsSoughtAgainAfterIt(t *testing.T) {
	s := newSighted(t, penWalls...)
	s.Players = []game.Player{{ID: "watcher", Pos: xy(60, 0)}}
	s.Add(yard.CarSize, 0, 0)
	s.edit = func(f *game.Frame) { f.Paused = f.T < 300 }
	s.play(290)
	s.Boxes, s.met = penWalls[:1], nil
	s.play(310)
	s.past(t).firstSent(game.DoTow, 300, 309)
}

func TestAVehicleThatIsToldToStayWhileItsPathIsPlannedIsNotTowed(t *testing.T) {
	s, v := atAWall(t)
	s.play(10)
	s.edit = func(f *game.Frame) { f.Teams[0].Goal = game.Some(v.Pos) }
	s.play(20)
	s.past(t).leftAlone()
	s.past(t).logged(game.EventFreed, 10)
}

func TestAVehicleMayLeaveTheFramesWhileItIsTowed(t *testing.T) {
	s, v := atAWall(t)
	s.play(13)
	if !v.Towed() {
		t.Fatal("it is not towed")
	}
	s.step(game.Frame{T: s.T})
	s.past(t).logged(game.EventEnded, 13)
}

// onItsRoof returns a car at the origin that only a teleport can help.
func onItsRoof(t *testing.T, change func(*game.World), boxes ...yard.Box) *sighted {
	s := newSighted(t, boxes...)
	s.inWorld(func(w *game.World) {
		w.Settings = set{"AUTOFLIP": false}
		change(w)
	})
	v := s.Add(yard.CarSize, 0, 0)
	v.Parked, v.Up = true, game.Some(-1.0)
	return s
}

func TestWithNoPlayerAboutATeleportDoesWithoutProbesThatAreRefused(t *testing.T) {
	s := onItsRoof(t, func(*game.World) {})
	s.Refuse = yard.Refusing(game.DoProbe, "no")
	s.play(12)
	s.past(t).firstSent(game.DoPlace, 3, 11)
}

func TestAProbedTeleportIsLoggedAsAStepOnlyOffTheRoad(t *testing.T) {
	for reason, roads := range map[string][]game.Road{game.ReasonStep: nil, "": {road(xy(0, -100), xy(0, 300))}} {
		s := onItsRoof(t, func(w *game.World) { w.Roads = roads })
		s.play(6)
		s.past(t).equal("reasons", fieldOf(s.past(t).events(game.EventHullPlaced), func(e game.Event) string { return e.Reason }), []string{reason})
	}
}

func TestALandingThatOnlyRaysHaveFoundIsNeitherExcludedNorTriedTwice(t *testing.T) {
	// The river is wider than any step that is taken with no rays.
	for areas, want := range map[string]int{"": 1, "0 150 90": 0} {
		s := onItsRoof(t, func(w *game.World) { w.Settings["EXCLUDE_AREAS"] = areas }, yard.Pond(0, 35, 400, 60))
		s.Refuse = yard.Refusing(game.DoPlace, "no")
		s.play(20)
		places, _ := s.past(t).commands(game.DoPlace)
		first := slices.DeleteFunc(places, func(c game.Command) bool { return want > 0 && c.Pos != places[0].Pos })
		s.past(t).equal("teleports to the first landing, with "+areas+" excluded", len(first), want)
	}
}

func TestALandingThatWillNotDoLeavesTheOthersToBeTried(t *testing.T) {
	s := onItsRoof(t, func(w *game.World) { w.Settings["EXCLUDE_AREAS"] = "0 70 15" }, yard.Pond(0, 35, 400, 60))
	s.Refuse = yard.Refusing(game.DoPlace, "spot taken")
	s.play(30)
	places, _ := s.past(t).commands(game.DoPlace)
	spots := fieldOf(places, func(c game.Command) game.Vec { return c.Pos })
	if len(spots) < 2 || spots[0].Y < 85 || spots[0].Dist(spots[1]) < 10 {
		t.Errorf("landings %v", spots)
	}
}

func TestTowsThatAPauseOnlyRehearsedAreStillToBeTried(t *testing.T) {
	s := newSighted(t, penWalls...)
	s.Add(yard.CarSize, 0, 0)
	s.edit = func(f *game.Frame) { f.Paused = f.T < 60 }
	s.play(50)
	s.Boxes, s.met = penWalls[:1], nil
	s.play(62)
	s.past(t).sent(game.DoPlace)
}

func TestRefusedProbesDoNotHaveAHullRightedAllOverAgain(t *testing.T) {
	s := onItsRoof(t, func(w *game.World) { w.Settings["AUTOFLIP"] = true })
	s.Refuse = func(c game.Command) string {
		return map[game.Action]string{game.DoProbe: "no", game.DoRight: "no effect"}[c.Do]
	}
	s.play(30)
	s.past(t).sent(game.DoRight, 3, 9, 15)
	s.past(t).firstSent(game.DoPlace, 21, 30)
}

func TestInAnAlleyWithNoPathForATowOneGivesWay(t *testing.T) {
	s := newSighted(t, yard.Wall(-2, -80, -2, 80), yard.Wall(2, -80, 2, 80))
	s.Add(yard.CarSize, 0, -3)
	other := s.Add(yard.CarSize, 0, 3)
	other.Dir, other.Goal = 180, xy(0, -200)
	s.Players = []game.Player{{ID: "p", Pos: xy(40, 0)}}
	for s.T < 200 && s.Count(game.DoBackOff) == 0 {
		s.step(s.Frame())
	}
	s.past(t).firstSent(game.DoBackOff, 15, 200)
	s.past(t).equal("vehicles struck", len(s.past(t).struck()), 1)
}

func TestWhenOnlyATeleportsProbesAreRefusedGuessesAreMadeOnce(t *testing.T) {
	for tows, next := range map[bool]game.Action{true: game.DoReverse, false: game.DoPlace} {
		s := newSighted(t, penWalls...)
		s.inWorld(func(w *game.World) { w.Settings = set{"ALLOW_TOW": tows} })
		s.Add(yard.CarSize, 0, 0)
		refused := false
		s.Refuse = func(c game.Command) string {
			if slices.ContainsFunc(c.Rays, func(r game.Ray) bool { return r[0].Z > 5 }) { // only a landing is probed from above
				refused = true
				return "no"
			}
			return ""
		}
		for s.T < 200 && !refused {
			s.step(s.Frame())
		}
		s.answers = nil
		s.play(s.T + 15)
		moves, _ := s.past(t).moves()
		if len(moves) == 0 || moves[0].Do != next {
			t.Errorf("with tows %t, then came %v", tows, moves)
		}
	}
}

func TestAnAttackerThatSinksAndDiesWhileItsTowIsPlannedIsNotTowed(t *testing.T) {
	s := newSighted(t, penWalls[0])
	v := s.Add(yard.CarSize, 0, 0)
	s.attacks(func(f *game.Frame) { f.Vehicles[0].Water = v.Dead })
	s.Lag = 2
	for s.T < 60 && len(s.past(t).causes()) == 0 {
		s.step(s.Frame())
	}
	v.Dead = true
	s.play(s.T + 30)
	s.past(t).equal("ends", s.past(t).ends(), []game.EventKind{game.EventEnded})
	s.past(t).leftAlone()
}
