package adapter_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
)

func (s *stage) reaches(vehicle *armatest.Object, points ...game.Vec) {
	s.Helper()
	for _, point := range points {
		s.within(40, "it comes to a point", func() bool { return vehicle.Pos.Dist(point) < 4 })
	}
}

func TestADetourReachesEveryPointAndCostsNoWaypoint(t *testing.T) {
	for _, class := range []string{"UAZ", "Ural", "M1A1"} {
		for _, commanded := range []bool{false, true} {
			s := quiet(t)
			group, vehicle := s.driving(class)
			vehicle.Crew()[0].Dead = !commanded
			waypoints := group.Waypoints()
			s.expect(s.obey("detour", group, "[[[1000,1008,0],[1010,1030,0],[1040,1030,0]]]") == "", "it is taken")
			s.reaches(vehicle, at(1000, 1008), at(1010, 1030), at(1040, 1030))
			s.within(30, "it goes on", func() bool { return vehicle.Pos.X > 1150 })
			s.expect(group.Waypoints() == waypoints && group.Completed == 0, "no waypoint was completed", class, commanded)
			s.expect(s.team().Goal.Or(start) == finish && !s.sent(",true],[\"Man\""), "it kept its goal, and never gave up")
		}
	}
}

// An amphibious vehicle in water stops three times as far short as its class says.
func TestAWaypointThatIsSkippedAllTheSameIsRestored(t *testing.T) {
	s := quiet(t)
	group, car := s.driving("UAZ")
	car.Precision = 30
	waypoints := group.Waypoints()
	s.obey("back_off", car, "[[990,1000,0]]")
	s.Run(60)
	s.expect(group.Completed > 0 && group.Waypoints() == waypoints && car.Pos.X > 1050, "it was skipped, and he is on his way to it", group.Waypoints())
}

func TestAfterABackOffTheMissionsOwnDoMoveGoesOn(t *testing.T) {
	s := quiet(t)
	car := s.NewGroup(s.Server).AddCrewed("UAZ", start)
	s.Server.Do("driver (_this select 0) doMove [4000,1000,0]", car)
	s.expect(s.obey("back_off", car, "[[993,1000,0]]") == "", "it is taken")
	s.reaches(car, at(993, 1000))
	s.within(30, "it goes on", func() bool { return car.Pos.X > 1100 })
	s.expect(s.team().Goal.Or(start) == finish, "its goal is the mission's")
}

func TestAGroupsVehiclesGoRoundOneAfterAnother(t *testing.T) {
	s := quiet(t)
	group, first := s.driving("UAZ")
	second := group.AddCrewed("UAZ", at(985, 1000))
	s.obey("detour", group, "[[[1000,1040,0],[1060,1040,0]]]")
	s.within(20, "the first is nearly there", func() bool { return first.Pos.Y > 1034 })
	s.expect(!slices.Contains(s.MovesOf(second), "doMove"), "the second has not been sent")
	s.reaches(second, at(1000, 1040), at(1060, 1040))
}

func TestTheMissionsWordEndsAMoveOrder(t *testing.T) {
	for sqf, end := range map[string]func(game.Vec) bool{
		"doStop driver _car":                func(p game.Vec) bool { return p.Dist(at(1000, 1035)) < 30 },
		"deleteWaypoint [_group, 1]":        func(p game.Vec) bool { return p.Dist(at(1000, 1035)) < 30 },
		"driver _car doMove [800, 1000, 0]": func(p game.Vec) bool { return p.Dist(at(800, 1000)) < 25 },
		"[_group] call winch_fnc_hold":      func(p game.Vec) bool { return p.X > 1150 && p.Y < 1060 },
		"[_group] call winch_fnc_exclude":   func(p game.Vec) bool { return p.X > 1150 && p.Y < 1060 },
		"call winch_fnc_pause":              func(p game.Vec) bool { return p.X > 1150 && p.Y < 1060 },
	} {
		s := quiet(t)
		group, car := s.wedged(s.Server, start)
		car.Wedged = false
		s.obey("detour", group, "[[[1000,1100,0],[1000,1300,0],[900,1300,0]]]")
		s.Run(6)
		s.Server.Do(`private ["_group", "_car"]; _group = _this select 0; _car = _this select 1;`+sqf, group, car)
		s.Run(28)
		s.expect(end(car.Pos), sqf, car.Pos)
	}
}

func TestATeleportEndsAMoveOrder(t *testing.T) {
	s := quiet(t)
	_, car := s.wedged(s.Server, start)
	s.obey("back_off", car, "[[970,1000,0]]")
	s.Run(1)
	s.obey("place", car, "[[1100,1000,0]]")
	s.within(12, "it drives on", func() bool { return car.Pos.X > 1110 })
}
