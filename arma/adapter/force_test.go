package adapter_test

import (
	"testing"

	"github.com/winch/winch/internal/testkit/armatest"
)

func TestAPushGetsTheHullClearOfTheWallFirstAndDoesNoDamage(t *testing.T) {
	eachGame(t, func(s *stage) {
		_, car := s.atWall()
		touching := car.Pos.X
		s.expect(s.obey("reverse", car, "[6]") == "", "the push is taken")
		s.within(2, "it rolls back", func() bool { return car.Pos.X < touching-3 })
		s.Run(5)
		s.expect(s.obey("hop", car, "[4]") == "", "the hop is taken")
		s.within(1, "it leaves the ground", func() bool { return car.Pos.Z > 0.5 })
		s.Run(3)
		s.expect(car.Damage == 0 && car.Driver().Damage == 0 && !s.refused("no effect"), "nothing is hurt")
		size := s.frame().Vehicles[0].Size
		s.expect(size.Length >= 4.5 && size.Length < 4.7 && size.Width >= 2 && size.Width < 2.2, "its true size is told, and not its box's", size)
	})
}

func TestAPushKeepsToTheRoomBehind(t *testing.T) {
	for gap, want := range map[float64]string{0.5: "no room", 2: ""} {
		eachGame(t, func(s *stage) {
			_, car := s.atWall()
			behind := car.Pos.X - 2.25 - gap - 0.2
			s.AddWall(at(behind, 996), at(behind, 1004), 2)
			s.expect(s.obey("reverse", car, "[6]") == want, "it is as gentle as it must be", gap)
			s.Run(3)
			s.expect(car.Damage == 0, "nothing is hurt")
		})
	}
}

func TestNoPushGoesTowardAMan(t *testing.T) {
	s := quiet(t)
	_, car := s.atWall()
	man := s.NewGroup(s.Server).AddMan(car.Pos.Add(at(-6, 1)))
	s.expect(s.obey("reverse", car, "[6]") == "man near", "he is behind it")
	man.Pos.Y += 3
	s.expect(s.obey("reverse", car, "[6]") == "", "he has stepped aside")
}

// A wall along the side is not cleared by moving the hull back, so each push there is a crash.
func TestPushesStopWhenTheyDoHarmUnderEitherPolicy(t *testing.T) {
	for _, policy := range []string{"adaptive", "reference"} {
		s := open(t, setup{settings: `winch_can = []; winch_settings = [["POLICY", "` + policy + `"], ["STUCK_SECS", 20], ["TOWN_PERIOD", 10], ["WEDGE_PERIOD", 10]];`})
		_, car := s.atWall()
		s.AddWall(at(980, 1001.3), at(1010, 1001.3), 2)
		s.Join("p", false, at(1000, 1060))
		s.Run(300)
		s.expect(car.Damage > 0 && car.Damage < 0.1 && car.Driver().Damage < 0.11, "the first harm was the last", policy, car.Damage)
		s.expect(s.frame().Vehicles[0].Damage > 0, "the damage is told")
	}
}

func TestAHalfDeadCrewIsNeitherPushedNorSentToRamAgain(t *testing.T) {
	s := quiet(t)
	group, car := s.atWall()
	car.Crew()[2].Damage = 0.6
	s.expect(s.obey("reverse", car, "[6]") == "damage" && s.obey("hop", car, "[4]") == "damage", "pushes are refused")
	s.expect(s.obey("back_off", car, "[[980,1000,0]]") == "damage" && s.obey("detour", group, "[[[980,1000,0]]]") == "damage", "move orders are")
}

func TestABrokenWheelIsHarmTooWhereTheGameTellsOfIt(t *testing.T) {
	s := open(t, setup{settings: referencePolicy, Config: armatest.Config{Arma3: true}})
	_, car := s.atWall()
	s.expect(s.obey("reverse", car, "[6]") == "", "broken glass is no reason to stop")
	car.WheelDamage = 0.2
	s.expect(s.obey("reverse", car, "[6]") == "damage", "a wheel is")
}

func TestForceWaitsForWhatHasHappenedSinceTheSample(t *testing.T) {
	for reason, happen := range map[string]func(*armatest.Object){
		"fight":    (*armatest.Object).ShootNear,
		"boarding": func(v *armatest.Object) { v.Crew()[2].GetOut() },
	} {
		s := quiet(t)
		_, car := s.atWall()
		happen(car)
		s.expect(s.obey("reverse", car, "[6]") == reason && s.obey("place", car, "[[1100,1000,0]]") == reason, "it is refused", reason)
	}
}

func TestARightingIsCheckedAgain(t *testing.T) {
	for reason, spoil := range map[string]func(*stage, *armatest.Object){
		"no room":     func(s *stage, _ *armatest.Object) { s.AddVehicle("UAZ", at(1001.5, 1000)).Dead = true },
		"man near":    func(s *stage, _ *armatest.Object) { s.NewGroup(s.Server).AddMan(at(1001, 1001.2)) },
		"upright":     func(_ *stage, v *armatest.Object) { v.Up = 1 },
		"not watched": func(s *stage, v *armatest.Object) { s.Server.Do(optOut, v) },
	} {
		s := quiet(t)
		_, car := s.wedged(s.Server, start)
		car.Up = 0
		spoil(s, car)
		s.expect(s.obey("right", car, "[[1000,1000,0.5],[0,0,1],[0,0,0]]") == reason && len(s.Moves) == 0, "it is refused", reason)
	}
}
