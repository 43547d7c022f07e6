package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// atAWall returns a car that runs into a wall at 6 s.
func atAWall(t *testing.T) (*sighted, *yard.Vehicle) {
	s := newSighted(t, yard.Wall(-6, 0, 10, 0))
	return s, s.Add(yard.CarSize, 0, -50)
}

// first returns when a kind of command was first sent for a vehicle, or -1.
func (s *sighted) first(do game.Action, vehicle string) float64 {
	for _, a := range s.answers {
		if slices.ContainsFunc(a.Commands, func(c game.Command) bool { return c.Do == do && c.Vehicle+c.Team == vehicle }) {
			return a.t
		}
	}
	return -1
}

func (s *sighted) moves() (n int) {
	for _, c := range s.Commands {
		if c.Do.Moves() {
			n++
		}
	}
	return n
}

// oneTeam has all the vehicles be of the first one's team.
func oneTeam(f *game.Frame) {
	for _, v := range f.Vehicles[1:] {
		f.Teams[0].Vehicles = append(f.Teams[0].Vehicles, v.ID)
	}
	f.Teams = f.Teams[:1]
	f.Teams[0].Goal = game.Some(game.Vec{Y: 400})
}

func TestTowTranscript(t *testing.T) {
	s, _ := atAWall(t)
	s.play(60)
	(&stage{T: t, answers: s.answers}).matchTranscript("adaptive/tow")
}

func TestContactIsActedOnAtOnceButNotBeforeADriverHasSetOff(t *testing.T) {
	crashed, _ := atAWall(t)
	crashed.play(30)
	parked, v := atAWall(t)
	v.Pos.Y = -2.8
	parked.play(30)
	early, late := crashed.first(game.DoTow, "v1"), parked.first(game.DoTow, "v1")
	if early < 0 || early > 12 || late < 15 {
		t.Errorf("the one that crashed is towed at %v s, and the one that was parked at %v s", early, late)
	}
}

func TestWithNothingInTheWayADriverIsToldToReplanBeforeHeIsTowed(t *testing.T) {
	s := newSighted(t)
	s.Add(yard.CarSize, 0, 0).Parked = true
	arrived := s.play(120)
	replan, tow := s.first(game.DoReplan, "v1"), s.first(game.DoTow, "v1")
	if !arrived || replan < 0 || tow < replan+15 || s.moves() != 1 {
		t.Errorf("a replan at %v s, a tow at %v s, and %d moves", replan, tow, s.moves())
	}
}

func TestADriverWhoGivesUpAtAGateIsTowedWithNoMoreWaiting(t *testing.T) {
	s := newSighted(t, yard.Wall(-200, 0, -2.2, 0), yard.Wall(2.2, 0, 200, 0))
	v := s.Add(yard.TruckSize, 0, -18)
	v.Parked = true
	s.edit = func(f *game.Frame) { f.Teams[0].GaveUp = v.Parked }
	if !s.play(60) || s.first(game.DoTow, "v1") > 12 {
		t.Errorf("it is towed at %v s", s.first(game.DoTow, "v1"))
	}
}

func TestAManInTheRoadIsWaitedFor(t *testing.T) {
	s := newSighted(t, yard.Man(0, 0))
	s.Add(yard.CarSize, 0, -50)
	s.play(60)
	if s.moves() > 0 || s.Count(game.DoProbe) > 8 {
		t.Errorf("%d moves and %d probes", s.moves(), s.Count(game.DoProbe))
	}
}

func TestATowUnderWayIsStopped(t *testing.T) {
	for name, edit := range map[string]func(*game.Frame){
		"a pause":    func(f *game.Frame) { f.Paused = true },
		"left alone": func(f *game.Frame) { f.LeaveAlone = []string{"v1"} },
		"observing":  func(f *game.Frame) { f.Settings = set{"OBSERVE": true} },
		"a fight": func(f *game.Frame) {
			f.Teams[0].Leader.Combat, f.Players = true, []game.Player{{ID: "p", Pos: game.Vec{X: 200}}}
		},
		"its task is over": func(f *game.Frame) { f.Teams[0].Goal = game.Opt[game.Vec]{} },
	} {
		s, v := atAWall(t)
		for !v.Towed() {
			s.step(s.Frame())
		}
		s.edit = edit
		s.step(s.Frame())
		stopped := !v.Towed()
		s.play(80)
		if !stopped || s.Count(game.DoTow) != 1 {
			t.Errorf("%s: stopped %t, with %d tows", name, stopped, s.Count(game.DoTow))
		}
	}
}

func TestAnObserverProbesAndMovesNothing(t *testing.T) {
	s, _ := atAWall(t)
	s.edit = func(f *game.Frame) { f.Paused = f.T < 300 }
	s.play(300)
	if s.moves() > 0 || s.Rays == 0 || s.Rays > 2000 {
		t.Errorf("%d moves and %d rays", s.moves(), s.Rays)
	}
	if !s.play(345) {
		t.Error("it is not freed once the pause is over")
	}
}

func TestWithNoTowToBeHadTheBlindLadderIsClimbed(t *testing.T) {
	refusing := func(do game.Action) func(*sighted) {
		return func(s *sighted) { s.Refuse = yard.Refusing(do, "no") }
	}
	for name, spoil := range map[string]func(*sighted){
		"tows switched off": func(s *sighted) { s.edit = func(f *game.Frame) { f.Settings = set{"ALLOW_TOW": false} } },
		"tows refused":      refusing(game.DoTow),
		"probes refused":    refusing(game.DoProbe),
		"probes lost":       func(s *sighted) { s.Lag = 1000 },
	} {
		s, v := atAWall(t)
		s.Players = []game.Player{{ID: "far", Pos: game.Vec{X: 400, Y: -20}}}
		spoil(s)
		s.play(400)
		if s.Count(game.DoDetour) == 0 || s.Count(game.DoPlace) > 0 || v.Pos.Y > 0 {
			t.Errorf("%s: %d detours and %d teleports, and it is at %v", name, s.Count(game.DoDetour), s.Count(game.DoPlace), v.Pos)
		}
	}
}

func TestATeamIsTowedInItsOrderAndNoFollowerRunsIntoTheWall(t *testing.T) {
	s := newSighted(t, yard.Wall(-4, 0, 4, 0))
	for i := range 4 {
		s.Add(yard.CarSize, 0, -50-12*float64(i)).Goal.Y = 400
	}
	// Each driver keeps his distance until the one ahead of him is towed.
	s.edit = func(f *game.Frame) {
		oneTeam(f)
		for i, v := range s.Vehicles[1:] {
			v.Parked = s.first(game.DoTow, s.Vehicles[i].ID) < 0 && f.T >= 6 || f.T < s.first(game.DoTow, s.Vehicles[i].ID)+3 && f.T >= 6
			if !v.Towed() && v.Pos.Y > -3.5 && v.Pos.Y < 0 && v.Pos.X > -4 && v.Pos.X < 4 {
				t.Fatalf("%s is at the wall at %v s", v.ID, f.T)
			}
		}
	}
	s.play(40)
	times := []float64{s.first(game.DoTow, "v1"), s.first(game.DoTow, "v2"), s.first(game.DoTow, "v3"), s.first(game.DoTow, "v4")}
	if !slices.IsSorted(times) || times[0] < 0 || s.Blocked > 0 {
		t.Errorf("they are towed at %v s, and %d tows are blocked", times, s.Blocked)
	}
}

func TestAVehicleThatShufflesIsLookedAtOnlyNowAndThen(t *testing.T) {
	s := newSighted(t)
	v := s.Add(yard.CarSize, 0, -50)
	s.edit = func(f *game.Frame) {
		v.Parked = f.T > 5
		if v.Parked {
			f.Vehicles[0].Pos.Y += 2 * float64(int(f.T)/4%2)
		}
	}
	s.play(44)
	if s.Count(game.DoProbe) > 7 {
		t.Errorf("%d looks", s.Count(game.DoProbe))
	}
}

func TestOneThatIsBoxedInBehindAParkedVehicleIsLetOut(t *testing.T) {
	s := newSighted(t)
	s.Players = []game.Player{{ID: "watcher", Pos: game.Vec{X: 60}}}
	head, follower := s.Add(yard.CarSize, 0, -50), s.Add(yard.CarSize, 0, -60)
	s.Add(yard.TruckSize, 0, 0).Parked = true
	s.edit = func(f *game.Frame) { f.Teams[2].Goal = game.Opt[game.Vec]{} }
	s.play(80)
	if !head.Arrived() || !follower.Arrived() {
		t.Errorf("they are at %v and %v", head.Pos, follower.Pos)
	}
}

func TestRaysNameABelliedVehicle(t *testing.T) {
	s := newSighted(t, yard.Box{Length: 2.4, Width: 1.2, Height: 0.9, What: game.HitSolid})
	s.Add(yard.CarSize, 0, 0)
	arrived := s.play(70)
	i := slices.IndexFunc(s.answers, func(a answer) bool {
		return slices.ContainsFunc(a.Events, func(e game.Event) bool { return e.Kind == game.EventCause && e.Reason == game.CauseBellied })
	})
	if !arrived || i < 0 || s.moves() != 1 {
		t.Errorf("arrived %t, named in frame %d, with %d moves", arrived, i, s.moves())
	}
}

func TestAnAttackerThatIsWedgedShortOfItsTownIsTowed(t *testing.T) {
	s := newSighted(t, yard.Wall(-6, 0, 10, 0))
	world := yard.World()
	world.Towns = []game.Town{{ID: "A", Pos: game.Vec{Y: 120}}}
	s.engine = sightedEngine(t, world)
	s.Add(yard.CarSize, 0, -300).Goal.Y = 120
	s.edit = func(f *game.Frame) { f.Teams[0].Mode, f.Teams[0].Goal = game.ModeTowns, game.Opt[game.Vec]{} }
	if !s.play(90) {
		t.Errorf("it is not towed: %d probes", s.Count(game.DoProbe))
	}
}

func TestADriverWhoStopsJustShortOfAWallIsTowedOnceHisHaltIsTooLong(t *testing.T) {
	s, v := atAWall(t)
	s.edit = func(f *game.Frame) { v.Parked = f.T > 3 && s.Count(game.DoTow) == 0 }
	v.Pos.Y = -37 // which stops it 2.3 m short, at 4 s
	s.play(60)
	if at := s.first(game.DoTow, "v1"); at < 14 || at > 20 {
		t.Errorf("it is towed at %v s", at)
	}
}

func TestAHullThatOverturnsWhileItsPathIsPlannedIsNotTowed(t *testing.T) {
	s, v := atAWall(t)
	for s.Count(game.DoProbe) < 2 {
		s.step(s.Frame())
	}
	v.Up = game.Some(0.0)
	s.play(30)
	if s.Count(game.DoTow) > 0 {
		t.Error("it is towed")
	}
}

func TestAHostThatRefusesProbesIsSeldomAskedAndLosesNoTime(t *testing.T) {
	s, _ := atAWall(t)
	s.Players = []game.Player{{ID: "watcher", Pos: game.Vec{X: 60}}}
	s.Refuse = yard.Refusing(game.DoProbe, "no")
	s.play(60)
	moves := s.moves()
	s.play(400)
	if moves == 0 || s.Count(game.DoProbe) > 40 {
		t.Errorf("%d moves in the first minute, and %d probes in all", moves, s.Count(game.DoProbe))
	}
}
