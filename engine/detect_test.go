package engine_test

import (
	"testing"

	"github.com/winch/winch/game"
)

func TestAPassRunsOnTheFirstFrameAndThenAPeriodAfterItsLastRun(t *testing.T) {
	s := newStage(t, set{"WASPSCALE_PERIOD": 8})
	s.at(0.2, 8.1, 8.2, 8.2, 20, 27.9, 28) // in binary, 8.2 - 0.2 is less than 8
	s.logged(game.EventTotals, 0.2, 8.2, 20, 28)
}

func TestStuckNeedsABreadcrumbOlderThanStuckSecs(t *testing.T) {
	s := newStage(t, set{"TOWN_PERIOD": 0})
	s.at(0, 210, 210.01)
	s.logged(game.EventStuck, 210.01)
}

func TestStuck(t *testing.T) {
	closeBy := func(d float64) func(*stage) { return func(s *stage) { s.moveTo(5000-d, 0) } }
	variants(t, nil, func(s *stage, change func(), want times) {
		s.at(0)
		change()
		s.at(240)
		s.logged(game.EventStuck, want...)
	},
		variant{"moved just under 200", func(s *stage) { s.moveTo(199.99, 0) }, times{240}},
		variant{"moved 200", func(s *stage) { s.moveTo(200, 0) }, nil},
		variant{"height is no distance", func(s *stage) { s.team.Leader.Pos.Z = 500 }, times{240}},
		variant{"in combat", func(s *stage) { s.team.Leader.Combat = true }, nil},
		variant{"in an aircraft", func(s *stage) { s.hull.Kind = game.KindAir }, nil},
		variant{"airborne", func(s *stage) { s.team.Airborne = true }, nil},
		variant{"led by a player", func(s *stage) { s.team.PlayerLed = true }, nil},
		variant{"waiting and frozen suppress nothing", func(s *stage) { s.team.Waiting, s.team.Frozen = true, true }, times{240}},
		variant{"sampled at 210", func(s *stage) { s.team.Seen = game.Some(210.0) }, nil},
		variant{"sampled at 211", func(s *stage) { s.team.Seen = game.Some(211.0) }, times{240}},
		variant{"the target has fallen", func(s *stage) { s.frame.Owners = map[string]game.Side{"A": game.West} }, nil},
	)
	variants(t, nil, func(s *stage, change func(), want times) {
		change()
		s.at(0, 240)
		s.logged(game.EventStuck, want...)
	},
		variant{"300 from the target", closeBy(300), nil},
		variant{"just over 300 from the target", closeBy(300.01), times{240}},
	)
}

func TestOneSampleIsJudgedOnce(t *testing.T) {
	s := newStage(t, nil)
	s.until(240)
	s.team.Seen = game.Some(240.0)
	s.until(1200)
	s.logged(game.EventStuck, 240)
	s.logged(game.EventStranded)
}

func TestArrivedAndParkedWithinTheArriveRadius(t *testing.T) {
	variants(t, nil, func(s *stage, change func(), want times) {
		s.at(0)
		change()
		s.at(240)
		s.logged(game.EventArrived, want...)
		s.logged(game.EventParked, want...)
	},
		variant{"250", func(s *stage) { s.moveTo(4750, 0) }, times{240}},
		variant{"just over", func(s *stage) { s.moveTo(4749.99, 0) }, nil},
	)
}

func TestStrandedAfterTheTimeout(t *testing.T) {
	s := newStage(t, set{"TOWN_PERIOD": 0, "STUCK_SECS": 9999})
	s.at(0, 420, 420.01, 900)
	s.logged(game.EventStranded, 420.01) // and then the dispatch is closed

	for _, c := range []struct {
		moved         float64
		combat, stuck bool
	}{{199.99, false, true}, {200, false, false}, {0, true, false}} {
		s := newStage(t, nil)
		s.at(0)
		s.moveTo(c.moved, 0)
		s.team.Leader.Combat = c.combat
		s.at(421)
		s.equal("stuck", s.events(game.EventStranded)[0].Stuck, c.stuck)
	}
}

func TestOrbiterIsStruckAfterThreePassesWithoutClosing100(t *testing.T) {
	orbit := func(gains ...float64) *stage {
		s := newStage(t, nil)
		s.at(0)
		x := 0.0
		for _, gain := range gains {
			s.team.Leader.Combat = gain >= 0 // a negative gain is a pass out of combat
			x += max(gain, -200*gain)
			s.moveTo(x, 0)
			s.at(s.frame.T + 120)
		}
		return s
	}
	s := orbit(0, 99.9, 99.9, 99.9, 0, 0, 0)
	s.logged(game.EventOrbiter, 480, 840)
	s.sent(game.DoOrder, 0)
	orbit(0, 0, 0, 100, 0, 0, 0).logged(game.EventOrbiter, 840)
	orbit(0, 0, 0, -1, 0, 0, 0, 0).logged(game.EventOrbiter, 960)
}

func TestProgressTakesOffOneStrikeOrWithoutDecayAll(t *testing.T) {
	for decay, want := range map[bool]int{true: 2, false: 1} {
		s := newStage(t, set{"LADDER_DECAY": decay})
		s.until(360)
		s.moveTo(500, 0)
		s.until(720)
		s.tiers(game.EventStuck, 1, 2, want)
	}
}

func TestProgressLeavesNoStrikesBelowZero(t *testing.T) {
	s := newStage(t, nil)
	s.at(0)
	s.moveTo(500, 0)
	s.at(240, 480)
	s.tiers(game.EventStuck, 1)
}

func parked(t *testing.T, settings set) *stage {
	s := newStage(t, settings)
	s.moveTo(4900, 0)
	return s
}

func TestParkedTeamGivesUpWhenTheStallClockPassesItsLimit(t *testing.T) {
	for limit, want := range map[float64]float64{479.9: 480, 480: 720} {
		s := parked(t, set{"STALL_ADVANCE_SECS": limit})
		s.until(720)
		s.logged(game.EventAbandon, want)
		e := s.events(game.EventAbandon)[0]
		s.equal("abandon", []any{e.Reason, e.Elapsed}, []any{"stall-advance", want})
	}
}

func TestParkedTeamGivesUpAsUncapturableAboveStuckAbandon(t *testing.T) {
	s := parked(t, set{"STALL_ADVANCE_SECS": 0})
	s.until(1200)
	s.tiers(game.EventParked, 1, 2, 3, 4, 5)
	s.logged(game.EventAbandon, 1200)
	s.equal("reason", s.events(game.EventAbandon)[0].Reason, "uncapturable")
	s.sent(game.DoOrder, 0, 1200)
}

func TestRecycleIsFlaggedOnceWhenFailedJourneysReachTheLimit(t *testing.T) {
	// It is stranded at 480 and abandons at 840, and so on.
	for limit, want := range map[int]times{0: nil, 1: {480}, 2: {840}, 3: {1320}} {
		s := newStage(t, set{"FAILED_JOURNEYS_RECYCLE": limit})
		s.until(3000)
		s.logged(game.EventRecycle, want...)
		s.sent(game.DoRecycle, want...)
	}
}

func TestArrivalZeroesFailedJourneys(t *testing.T) {
	s := newStage(t, set{"FAILED_JOURNEYS_RECYCLE": 2})
	s.until(480)
	s.moveTo(5000, 0)
	s.until(600)
	s.frame.Owners = map[string]game.Side{"A": game.West}
	s.until(1200)
	s.logged(game.EventStranded, 480)
	s.logged(game.EventAbandon, 1080)
	s.logged(game.EventRecycle)
}

func TestATeamMissingFromAFrameStartsAfresh(t *testing.T) {
	s := newStage(t, nil)
	s.until(240)
	s.frame.Teams = s.frame.Teams[:0]
	s.at(240.5)
	s.frame.Teams = s.frame.Teams[:1]
	s.until(600)
	s.tiers(game.EventStuck, 1, 1)
	s.equal("seq", s.sent(game.DoOrder, 0, 240, 360, 600)[2].Seq, 1)
	s.sent(game.DoBackOff) // its recovery went with it
}

func TestNothingRunsOnceTheGameIsOver(t *testing.T) {
	s := newStage(t, nil)
	s.until(240)
	before := len(s.answers)
	s.frame.Over = true
	s.at(242)
	s.frame.Over = false
	s.until(900)
	for _, a := range s.answers[before:] {
		if len(a.Commands)+len(a.Events) > 0 {
			t.Fatalf("at %v: %v", a.t, a.Result)
		}
	}
}

func TestTotalsCountRecoveriesOnTheServerOnly(t *testing.T) {
	s := newStage(t, nil)
	local, hull := s.addTeam("L")
	local.Machine, hull.Up = "", game.Some(0.0)
	s.hull.Up = game.Some(0.0)
	s.until(20)
	hull.Up, s.hull.Up = game.Some(1.0), game.Some(1.0)
	s.until(300)
	s.equal("totals", s.events(game.EventTotals), []game.Event{
		{Kind: game.EventTotals, Machine: "server", World: "Testland", Dispatches: 2},
		{Kind: game.EventTotals, Machine: "server", World: "Testland", Dispatches: 4, Recoveries: 2, T: 300},
	})
}
