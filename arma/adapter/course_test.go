package adapter_test

import (
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
)

func TestADriverWhoGivesUpKeepsHisGoalAndGetsItBackByReplan(t *testing.T) {
	for name, giveUp := range map[string]func(*stage, *armatest.Object){
		"he drops his waypoints":   func(s *stage, _ *armatest.Object) { s.NoPath = anywhere },
		"he is ready with one due": func(_ *stage, v *armatest.Object) { v.Unwilling = true },
	} {
		eachGame(t, func(s *stage) {
			group, car := s.driving("UAZ")
			waypoints := group.Waypoints()
			giveUp(s, car)
			s.Run(8)
			s.expect(!s.team().GaveUp && s.team().Goal.Or(start) == finish && !s.frame().Vehicles[0].Immobile, "at first he is trying, with his engine off", name)
			s.Run(30)
			s.expect(s.team().GaveUp && s.team().Goal.Or(start) == finish, "he has given up, and keeps his goal", name)
			s.NoPath = nil
			s.expect(s.obey("replan", group, "[]") == "", "it is taken")
			s.Run(10)
			s.expect(car.Pos.X > 1020 && group.Waypoints() == waypoints && !s.team().GaveUp, "he is on his way", name)
		})
	}
}

func TestADriverWhoShufflesBeforeHeGivesUpHasGivenUpToo(t *testing.T) {
	s := quiet(t)
	s.NoPath = anywhere
	_, car := s.driving("UAZ")
	for i := range 30 {
		car.Vel.X = float64(i%2*4 - 2)
		s.Run(0.5)
	}
	s.expect(s.team().GaveUp && s.team().Goal.Or(start) == finish, "he keeps his goal")
}

func TestTheAdaptivePolicyNamesAndHelpsADriverWhoFindsNoPath(t *testing.T) {
	s := open(t, setup{})
	s.NoPath = func(from, _ game.Vec) bool { return from.Dist(start) < 5 }
	s.Join("p", false, at(1000, 1060))
	group, car := s.driving("UAZ")
	s.within(30, "the cause", s.logs(s.Server, "cause=no-path"))
	s.within(120, "he is on his way", func() bool { return car.Pos.X > 1100 })
	s.expect(group.Current() == 1, "to his first waypoint")
}

func TestWhatTheMissionDoesToItsWaypointsIsNoGivingUp(t *testing.T) {
	for name, c := range map[string]struct {
		wedged bool
		sqf    string
	}{
		"skipped under way": {false, "_group setCurrentWaypoint [_group, 2]"},
		"replaced":          {true, "_group setCurrentWaypoint (_group addWaypoint [[4000,2000,0], 0])"},
		"deleted":           {true, "deleteWaypoint [_group, 1]"},
	} {
		s := quiet(t)
		group, car := s.driving("UAZ")
		car.Wedged = c.wedged
		s.Run(15)
		s.Server.Do(`private "_group"; _group = _this select 0;`+c.sqf, group)
		s.Run(5)
		s.expect(!s.team().GaveUp && s.team().Goal.Or(start) == at(4000, 2000), "he has the new goal", name)
	}
}

func TestAWaypointThatCannotBeReachedIsLetGoInTheEnd(t *testing.T) {
	s := quiet(t)
	s.NoPath = func(_, to game.Vec) bool { return to == finish }
	group, car := s.driving("UAZ")
	s.Run(5)
	replans := 0
	for range 100 {
		s.Run(2)
		if s.team().GaveUp && s.obey("replan", group, "[]") == "" {
			replans++
		}
	}
	s.expect(replans >= 2 && replans <= 5 && group.Current() == 2 && car.Pos.Dist(start) > 300, "he goes on to the next", replans)
}

func TestADriverOnHisWayToAPostIsHelpedUntilHeIsThere(t *testing.T) {
	for _, kind := range []string{"HOLD", "GUARD"} {
		s := open(t, setup{})
		group := s.NewGroup(s.Server)
		car := group.AddCrewed("UAZ", start)
		group.AddWaypoint(kind, at(1400, 1000))
		car.Wedged, car.Dir = true, 90
		s.within(200, "he gets there", func() bool { return car.Pos.X > 1385 })
		s.Run(10)
		car.Pos.Y += 60
		s.Moves = nil
		s.Run(90)
		_, hasGoal := s.team().Goal.Get()
		s.expect(len(s.Moves) == 0 && !hasGoal && !s.team().GaveUp, "from then on he is left alone", kind)
	}
}

func TestAFollowerIsHelpedAfterHisLeaderHasArrived(t *testing.T) {
	s := open(t, setup{})
	group := s.NewGroup(s.Server)
	lead, follower := group.AddCrewed("UAZ", at(1300, 1000)), group.AddCrewed("UAZ", start)
	follower.Wedged, follower.Dir = true, 90
	s.within(300, "the follower is freed", func() bool { return !follower.Wedged })
	s.expect(lead.Pos == at(1300, 1000), "the leader has not moved")
}

func TestAWaypointThatWasPassedBetweenTwoSamplesWasNotDropped(t *testing.T) {
	s := quiet(t)
	group, car := s.wedged(s.Server, at(3850, 1000))
	group.AddWaypoint("MOVE", at(6000, 1000))
	car.Wedged = false
	s.Run(8)
	s.sidecar.stop()
	s.within(60, "he is well past it", func() bool { return car.Pos.X > 4070 })
	s.sidecar.Sent = nil
	s.sidecar.start()
	s.Run(8)
	s.expect(s.team().Goal.Or(start) == at(6000, 1000) && !s.sent(`,true],["Man"`), "he has not given up")
}
