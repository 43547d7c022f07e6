package engine_test

import (
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of when a vehicle is looked at, and of what is made of the look.

// past returns a stage with the answers so far, to check them by.
func (s *sighted) past(t *testing.T) *field {
	return &field{stage: &stage{T: t, answers: s.answers}}
}

// inWorld changes the world. It must come before the first frame.
func (s *sighted) inWorld(change func(*game.World)) {
	world := yard.World()
	change(&world)
	s.engine = sightedEngine(s.tb, world)
}

// attacks has every team make for a town 120 m north of the origin, and then edits each frame further.
func (s *sighted) attacks(edit func(*game.Frame)) {
	s.inWorld(func(w *game.World) { w.Towns = []game.Town{{ID: "A", Pos: xy(0, 120)}} })
	for _, v := range s.Vehicles {
		v.Goal = xy(0, 120)
	}
	s.edit = func(f *game.Frame) {
		for i := range f.Teams {
			f.Teams[i].Mode, f.Teams[i].Goal = game.ModeTowns, game.Opt[game.Vec]{}
		}
		edit(f)
	}
}

func TestABelliedVehicleIsTowedAsSoonAsItIsLookedAt(t *testing.T) {
	s := newSighted(t, yard.Box{Length: 2.4, Width: 1.2, Height: 0.9, What: game.HitSolid})
	s.Add(yard.CarSize, 0, 0)
	s.play(22)
	s.past(t).firstSent(game.DoTow, 15, 21)
	s.past(t).sent(game.DoReplan)
}

func TestAVehicleQueuesBehindOneThatItTouchesButNotBehindAWall(t *testing.T) {
	for name, walls := range map[string][]yard.Box{"no wall": nil, "a wall between": {yard.Wall(-6, 0, 10, 0)}} {
		t.Run(name, func(t *testing.T) {
			s := newSighted(t, walls...)
			s.Add(yard.CarSize, 0, -170).Goal.Y = 200
			s.Add(yard.CarSize, 0, 5).Parked = true
			s.edit = func(f *game.Frame) { f.Teams[1].Waiting = true }
			s.play(35)
			s.past(t).equal("tows", s.Count(game.DoTow), len(walls))
		})
	}
}

func TestABoatThatIsAgroundIsNotProbedAndGetsItsReplan(t *testing.T) {
	s, v := atAWall(t)
	v.Kind = game.KindShip
	s.play(30)
	s.past(t).equal("commands", s.past(t).actions(), []game.Action{game.DoReplan})
}

func TestALookAtOneHaltDoesNotPutOffTheLookAtTheNext(t *testing.T) {
	s, v := atAWall(t)
	v.Pos.Y = -80
	s.edit = func(f *game.Frame) { v.Parked = f.T >= 8 && f.T < 12 }
	s.play(22)
	s.past(t).firstSent(game.DoTow, 14, 20)
}

func TestAHostThatHasRefusedALookIsNotAskedAgainAtEachHaltNearby(t *testing.T) {
	s := newSighted(t)
	v := s.Add(yard.CarSize, 0, 0)
	s.Refuse = yard.Refusing(game.DoProbe, "no")
	s.edit = func(f *game.Frame) { v.Parked = f.T >= 9 && f.T != 16 }
	s.play(24)
	s.past(t).sent(game.DoProbe, 11, 12, 13)
}

func TestADriverIsGivenTimeToBackOffAWallOnlyIfHeWasParkedThere(t *testing.T) {
	for name, c := range map[string]struct {
		edit     func(*game.Frame)
		from, to float64
	}{
		"he has no task from 6 to 20 s": {func(f *game.Frame) {
			if f.T >= 6 && f.T < 20 {
				f.Teams[0].Goal = game.Opt[game.Vec]{}
			}
		}, 35, 40},
		"he gets a new goal as he hits it": {func(f *game.Frame) {
			if f.T >= 46 {
				f.Teams[0].Goal = game.Some(xy(0, 300))
			}
		}, 46, 52},
	} {
		t.Run(name, func(t *testing.T) {
			s, v := atAWall(t)
			if c.from > 40 {
				v.Pos.Y = -370
			}
			s.edit = c.edit
			s.play(c.to + 1)
			s.past(t).firstSent(game.DoTow, c.from, c.to)
		})
	}
}

func TestAVehicleThatHitsSomethingJustAfterItsTowIsTowedAgainAtOnce(t *testing.T) {
	s, v := atAWall(t)
	for s.T < 30 && (s.Count(game.DoTow) == 0 || v.Towed()) {
		s.step(s.Frame())
	}
	s.Boxes = append(s.Boxes, yard.Wall(v.Pos.X-4, v.Pos.Y+9, v.Pos.X+4, v.Pos.Y+9))
	s.play(s.T + 10)
	s.past(t).equal("tows", s.Count(game.DoTow), 2)
}

func TestALookThatIsAnsweredLateStillCounts(t *testing.T) {
	s, _ := atAWall(t)
	s.Lag = 11
	s.play(22)
	s.past(t).equal("causes", s.past(t).causes(), []string{game.CauseObstacle})
	s.past(t).sent(game.DoReplan)
}

func TestADriverWhoStaysPutOnceAManHasLeftTheRoadIsHelped(t *testing.T) {
	s := newSighted(t, yard.Man(0, 0))
	v := s.Add(yard.CarSize, 0, -50)
	s.play(30)
	s.Boxes, v.Parked = nil, true
	s.play(75)
	s.past(t).equal("causes", s.past(t).causes(), []string{game.CauseYielding, game.CauseHalted})
}

func TestWhatALookMustFindToCutAReplanShort(t *testing.T) {
	for name, c := range map[string]struct {
		wall     float64
		gaveUp   bool
		from, to float64
	}{
		"a wall at the bumper":            {3, false, 1, 14},
		"a wall farther on":               {15, false, 27, 32},
		"that, and he has given up":       {15, true, 1, 14},
		"nothing, though he has given up": {-100, true, 16, 21},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSighted(t)
			s.Add(yard.CarSize, 0, 0).Parked = true
			s.edit = func(f *game.Frame) { f.Teams[0].GaveUp = c.gaveUp }
			for s.T < 40 && s.Count(game.DoReplan) == 0 {
				s.step(s.Frame())
			}
			asked := s.first(game.DoReplan, "v1")
			s.Boxes = []yard.Box{yard.Wall(-4, c.wall, 4, c.wall)}
			s.play(asked + c.to + 1)
			s.past(t).firstSent(game.DoTow, asked+c.from, asked+c.to)
		})
	}
}

func TestAVehicleThatMayHaveParkedGetsFewLooksOrNone(t *testing.T) {
	for name, c := range map[string]struct {
		attacks, combat bool
		looks           int
	}{
		"it has no task":              {false, false, 0},
		"it is short of its town":     {true, false, 4},
		"it fights short of its town": {true, true, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSighted(t)
			v := s.Add(yard.CarSize, 0, -200)
			s.edit = func(f *game.Frame) { v.Parked, f.Teams[0].Goal = true, game.Opt[game.Vec]{} }
			if c.attacks {
				s.attacks(func(f *game.Frame) { v.Parked, f.Teams[0].Leader.Combat = f.T >= 20, c.combat })
			}
			s.play(100)
			s.past(t).equal("looks", s.Count(game.DoProbe), c.looks)
			s.past(t).leftAlone()
		})
	}
}

func TestTheLastLookAtAnAttackerShortOfItsTownCounts(t *testing.T) {
	s := newSighted(t)
	v := s.Add(yard.CarSize, 0, -200)
	s.attacks(func(f *game.Frame) { v.Parked = f.T >= 20 })
	s.play(47)
	s.Boxes = []yard.Box{yard.Wall(-4, v.Pos.Y+3, 4, v.Pos.Y+3)}
	s.play(60)
	s.past(t).firstSent(game.DoTow, 47, 60)
}

func TestAnAttackerThatHaltsBehindAWallToFightIsLeftThere(t *testing.T) {
	s, v := atAWall(t)
	v.Pos.Y = -165 // which stops it 2.3 m short, at 20 s
	s.attacks(func(f *game.Frame) {
		v.Parked, f.Teams[0].Leader.Combat = f.T >= 20, f.T >= 25
		f.Settings = set{"FIGHT_SECS": 30}
	})
	s.play(90)
	s.past(t).leftAlone()
	s.past(t).logged(game.EventCause)
}

func TestALookFollowsTheRoadAndNotTheLineToTheGoal(t *testing.T) {
	for cause, wall := range map[string]yard.Box{
		game.CauseObstacle: yard.Wall(-4, 15, 4, 15),
		game.CauseHalted:   yard.Wall(15, -8, 15, 8),
	} {
		t.Run(cause, func(t *testing.T) {
			s := newSighted(t, wall)
			v := s.Add(yard.CarSize, 0, -80)
			s.roundABend(func(f *game.Frame) { v.Parked = f.T >= 10 })
			s.play(32)
			s.past(t).equal("causes", s.past(t).causes(), []string{cause})
		})
	}
}

// roundABend gives the first team a goal far to the east, by a road that first leads north. It then edits each frame further.
func (s *sighted) roundABend(edit func(*game.Frame)) {
	s.inWorld(func(w *game.World) {
		w.Roads = []game.Road{road(xy(0, -200), xy(0, 150)), road(xy(0, 150), xy(1000, 150))}
	})
	s.edit = func(f *game.Frame) {
		f.Teams[0].Goal = game.Some(xy(1000, 150))
		edit(f)
	}
}

func TestOneThatQueuesIsTowedIfItProvesToBeWedgedItself(t *testing.T) {
	s := newSighted(t)
	s.Add(yard.CarSize, 0, 0).Parked = true
	s.Add(yard.CarSize, 0, 40).Parked = true
	s.edit = func(f *game.Frame) { f.Teams[1].Waiting = true }
	s.play(30)
	s.past(t).equal("causes", s.past(t).causes(), []string{game.CauseQueueing, game.CauseWaiting})
	s.Boxes = []yard.Box{yard.Wall(-4, 3, 4, 3)}
	s.play(50)
	s.past(t).firstSent(game.DoTow, 30, 50)
}

func TestOneThatHasWaitedAgainstAGateHasTimeToSetOffOnceItOpens(t *testing.T) {
	s := newSighted(t, yard.Wall(-4, 40, 4, 40))
	v := s.Add(yard.CarSize, 0, 0)
	s.edit = func(f *game.Frame) { f.Teams[0].Waiting = f.T < 40 }
	s.play(40)
	s.Boxes, v.Parked = nil, true
	s.play(48)
	s.past(t).leftAlone()
}

func TestOneCloseBehindAnEmptyVehicleKeepsQueueingWhenItsLookIsRefused(t *testing.T) {
	s := newSighted(t)
	s.Add(yard.CarSize, 0, -7).Parked = true
	s.Add(yard.CarSize, 0, 0).Parked = true
	s.edit = func(f *game.Frame) { f.Vehicles[1].Crew, f.Teams[1].Dismounted = game.Some(0), 2 }
	s.play(40)
	s.Refuse = yard.Refusing(game.DoProbe, "no")
	s.play(70)
	status, _ := s.engine.Status("v1")
	s.past(t).equal("cause", status.Cause, game.CauseQueueing)
}
