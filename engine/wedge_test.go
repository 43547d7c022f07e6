package engine_test

import (
	"testing"

	"github.com/winch/winch/game"
)

func TestWedgeWatchReleasesWhenTheMarkIsOlderThanStuckSecs(t *testing.T) {
	for _, mode := range []game.Mode{game.ModeDefense, game.ModeMove} {
		s := newStage(t, set{"WEDGE_PERIOD": 0})
		s.task(mode, xy(0, 0))
		s.at(0, 210, 210.01, 300)
		s.logged(game.EventWatchdog, 210.01)
		s.logged(game.EventWedgeRelease, 210.01)
		s.sent(game.DoRelease, 210.01)
		s.equal("mode", s.events(game.EventWedgeRelease)[0].Mode, string(mode))
	}
}

func TestWedgeWatchMark(t *testing.T) {
	forAPass := func(change, undo func(*stage)) func(*stage) {
		return func(s *stage) {
			change(s)
			s.until(120)
			undo(s)
		}
	}
	variants(t, nil, func(s *stage, change func(), want times) {
		s.task(game.ModeDefense, xy(900, 0))
		s.until(100)
		change()
		s.until(440)
		s.sent(game.DoRelease, want...)
	},
		variant{"moved 200", func(s *stage) { s.moveTo(200, 0) }, times{240}},
		variant{"moved just over 200", func(s *stage) { s.moveTo(200.01, 0) }, times{360}},
		variant{"in combat", forAPass(func(s *stage) { s.team.Leader.Combat = true }, func(s *stage) { s.team.Leader.Combat = false }), times{360}},
		variant{"dropped in another mode", forAPass(func(s *stage) { s.team.Mode = game.ModeRally }, func(s *stage) { s.team.Mode = game.ModeDefense }), times{420}},
		variant{"kept from defense to move", func(s *stage) { s.team.Mode = game.ModeMove }, times{240}},
		variant{"pinned", func(s *stage) { s.team.Pinned = true }, nil},
		variant{"led by a player", func(s *stage) { s.team.PlayerLed = true }, nil},
		variant{"not sampled again", func(s *stage) { s.team.Seen = game.Some(100.0) }, nil},
	)
}

func TestAReleasedTeamTakesTownsUntilTheHostGivesAnotherTask(t *testing.T) {
	variants(t, nil, func(s *stage, change func(), want times) {
		s.task(game.ModeDefense, xy(900, 0))
		s.until(250)
		change()
		s.until(480)
		s.sent(game.DoOrder, want...)
	},
		variant{"the same task", nothing, times{240, 480}},
		variant{"towns", func(s *stage) { s.team.Mode = game.ModeTowns }, times{240, 480}},
		variant{"another goal", func(s *stage) { s.task(game.ModeDefense, xy(901, 0)) }, times{240}},
		variant{"another mode", func(s *stage) { s.team.Mode = game.ModeMove }, times{240}},
	)
}

func TestReleaseZeroesTheStrikes(t *testing.T) {
	s := newStage(t, nil)
	s.until(360)
	s.task(game.ModeMove, xy(900, 0))
	s.until(720)
	s.equal("tier", s.sent(game.DoOrder, 0, 240, 360, 720)[3].Tier, 0)
}

func TestATeamCalledOffMidJourneyHasNotFailed(t *testing.T) {
	s := newStage(t, set{"FAILED_JOURNEYS_RECYCLE": 1})
	s.until(100)
	s.task(game.ModeDefense, xy(900, 0))
	s.team.Pinned = true
	s.until(1000)
	s.team.Mode = game.ModeTowns
	s.until(1100)
	s.logged(game.EventStranded)
	s.logged(game.EventRecycle)
	s.sent(game.DoOrder, 0, 1080)
}

func TestLeavingTownsBetweenTwoPassesStillCallsForANewOrder(t *testing.T) {
	s := newStage(t, nil)
	for i, mode := range []game.Mode{game.ModeTowns, game.ModeMove, game.ModeTowns} {
		s.team.Mode = mode
		s.at(float64(i))
	}
	s.at(120)
	s.sent(game.DoOrder, 0, 120)
}

func TestWaypointTeamIsFreedButNeverOrdered(t *testing.T) {
	s := newStage(t, set{"FAILED_JOURNEYS_RECYCLE": 1})
	s.task(game.ModeWaypoint, xy(300.01, 0))
	s.team.Leader.Ground = game.Some(0.5)
	s.until(1440)
	s.tiers(game.EventStuck, 1, 2, 3, 4, 5, 1)
	s.tiers(game.EventStrike, 1, 2, 3, 4, 1)
	s.logged(game.EventFired, 240, 480, 720, 960, 1440)
	s.sent(game.DoRelease, 1200)
	s.logged(game.EventRecycle, 1200)
	s.sent(game.DoOrder)
	s.sent(game.DoGear)
	s.logged(game.EventOrderAccept)
}

func TestWaypointTeamNeedsAFarGoal(t *testing.T) {
	variants(t, nil, func(s *stage, change func(), want times) {
		change()
		s.until(1200)
		s.logged(game.EventStuck, want...)
		s.sent(game.DoRelease)
	},
		variant{"no goal", func(s *stage) { s.team.Mode = game.ModeWaypoint; s.moveTo(900, 0) }, nil},
		variant{"300 away", func(s *stage) { s.task(game.ModeWaypoint, xy(300, 0)) }, nil},
		variant{"pinned", func(s *stage) { s.task(game.ModeWaypoint, xy(900, 0)); s.team.Pinned = true }, times{240, 480, 720, 960, 1200}},
	)
}

func TestMovementIsProgressInWaypointModeAndCombatIsNot(t *testing.T) {
	for moved, want := range map[float64]int{201: 2, 0: 3} {
		s := newStage(t, nil)
		s.task(game.ModeWaypoint, xy(9000, 0))
		s.until(480)
		s.moveTo(moved, 0)
		s.team.Leader.Combat = true
		s.until(540)
		s.team.Leader.Combat = false
		s.until(780)
		s.tiers(game.EventStuck, 1, 2, want)
	}
}

func TestRallyIsLoggedOnceEachTimeOnTheTeamsMachine(t *testing.T) {
	s := newStage(t, nil)
	s.until(10)
	s.task(game.ModeRally, xy(300, 400))
	s.until(20)
	s.team.PlayerLed = true
	s.until(30)
	s.team.PlayerLed = false
	s.until(900)
	s.equal("events", s.events(game.EventRallyFallback), []game.Event{
		{Kind: game.EventRallyFallback, T: 10.5, Machine: "hc1", Side: game.West, Team: "T", TeamID: "T", Seq: 1, Dist: 500},
	})
	s.sent(game.DoRelease)
	s.team.Mode = game.ModeMove
	s.at(901)
	s.team.Mode = game.ModeRally
	s.at(902)
	s.logged(game.EventRallyFallback, 10.5, 902)
}
