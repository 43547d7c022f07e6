package adapter_test

import (
	"testing"

	"github.com/winch/winch/game"
)

// These hold the model's driver to the ways of the real one, so that the other tests mean something.

func anywhere(_, _ game.Vec) bool { return true }

func TestTheDriverEndsADoMoveAtHisPrecisionAndUnderACommanderSkipsTheWaypoint(t *testing.T) {
	for _, commanded := range []bool{false, true} {
		s := quiet(t)
		group, car := s.driving("UAZ")
		if !commanded {
			car.Crew()[0].Dead = true
		}
		s.Server.Do("driver (_this select 0) doMove [1000,1050,0]", car)
		farthest := 0.0
		s.RunUntil(20, func() bool { farthest = max(farthest, car.Pos.Y); return false })
		s.expect(farthest > 1039 && group.Completed == map[bool]int{true: 1}[commanded], "he goes there, and only under a commander skips", farthest, group.Completed)
	}
}

func TestTheDriverIgnoresANearPoint(t *testing.T) {
	s := quiet(t)
	car := s.NewGroup(s.Server).AddCrewed("UAZ", start)
	s.Server.Do("driver (_this select 0) doMove [1000,1009,0]", car)
	s.Run(10)
	s.expect(car.Pos == start, "he stays")
}

func TestSetVelocityAtAWallIsACrashThatHardlyMovesTheCar(t *testing.T) {
	s := quiet(t)
	_, car := s.atWall()
	before := car.Pos
	s.Server.Do("(_this select 0) setVelocity [-6,0,0]", car)
	s.Run(0.4)
	s.expect(car.Pos.Dist(before) < 0.3 && car.Damage == 0.04 && car.Driver().Damage == 0.05, "it is hurt, and where it was", car.Pos, car.Damage)
}

func TestADriverWithNoPathGivesUpWithHisEngineOff(t *testing.T) {
	s := quiet(t)
	s.NoPath = anywhere
	group, car := s.driving("UAZ")
	s.Run(9)
	s.expect(group.Completed == 0, "he tries for a while")
	s.Run(13)
	says := s.text(`private "_car"; _car = _this select 0; str [isEngineOn _car, expectedDestination effectiveCommander _car select 1, unitReady effectiveCommander _car]`, car)
	s.expect(group.Completed == 2 && car.Pos == start && says == `[false,"DoNotPlan",true]`, "both waypoints count as done", says)
}

func TestBoardingHaltsTheDriverForHalfAMinuteAndALockHoldsAMan(t *testing.T) {
	s := quiet(t)
	_, car := s.driving("UAZ")
	car.Locked, car.Crew()[2].Leaving = true, true
	s.Server.Do("moveOut (_this select 0)", car.Crew()[2])
	s.Run(29)
	s.expect(car.Pos == start && len(car.Crew()) == 3, "he waits, and the man is aboard")
	s.Run(4)
	s.expect(car.Pos.X > 1005, "he goes on")
}
