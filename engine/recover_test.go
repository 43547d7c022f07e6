package engine_test

import (
	"testing"

	"github.com/winch/winch/game"
)

func TestRecoveryPulsesTwiceAndBacksOff(t *testing.T) {
	s := newStage(t, nil)
	s.hull.Dir = 90
	s.until(239.5)
	s.at(240, 241.49)
	s.moveTo(-5, 0)
	s.at(241.5, 260)
	s.equal("first pulse", s.sent(game.DoReverse, 240, 241.5)[0],
		game.Command{ID: 3, Do: game.DoReverse, Machine: "hc1", Until: 245, Vehicle: "vT", Speed: 6})
	s.equal("where to", s.sent(game.DoBackOff, 241.5)[0].Pos, xy(-19, 0))
	s.logged(game.EventFired, 240)
	s.logged(game.EventReversePulse, 241.5)
	s.sent(game.DoStop)
}

func TestWithoutV2RecoveryStopsAndBacksOff(t *testing.T) {
	s := newStage(t, set{"RECOVERY_V2": 0})
	s.hull.NoDriver, s.hull.Water = true, true
	s.addNodes(xy(50, 0))
	s.until(500)
	s.sent(game.DoStop, 240, 360, 480)
	s.sent(game.DoBackOff, 240, 360, 480)
	s.sent(game.DoPlace, 484)
	s.sent(game.DoReverse)
	s.sent(game.DoSwapDriver)
}

func TestTheTierComesFromTheOrder(t *testing.T) {
	s := newStage(t, set{"EXECUTOR_PERIOD": 500})
	s.until(360)
	s.moveTo(900, 0) // progress at 480 leaves one strike of two
	s.until(500)
	s.tiers(game.EventFired, 2)
	s.equal("seqs taken up", fieldOf(s.events(game.EventOrderAccept), func(e game.Event) int { return e.Seq }), []int{1, 3})
}

func TestAWaitingOrderIsDroppedOnlyForAPlayer(t *testing.T) {
	variants(t, set{"EXECUTOR_PERIOD": 250}, func(s *stage, change func(), want times) {
		s.until(240)
		change()
		s.until(245)
		s.team.PlayerLed = false
		s.until(260)
		s.logged(game.EventFired, want...)
	},
		variant{"called off to defend", func(s *stage) { s.task(game.ModeDefense, xy(0, 0)) }, times{250}},
		variant{"led by a player for a while", func(s *stage) { s.team.PlayerLed = true }, nil},
	)
}

func TestRecoveryFollowsATeamToAnotherMachine(t *testing.T) {
	s := newStage(t, set{"EXECUTOR_PERIOD": 250})
	s.until(240)
	s.team.Machine = "hc2"
	s.until(250)
	s.team.Machine = ""
	s.until(300)
	s.equal("fired on", fieldOf(s.events(game.EventFired), func(e game.Event) string { return e.Machine }), []string{"hc2"})
	s.equal("pulses on", fieldOf(s.sent(game.DoReverse, 250, 251.5), func(c game.Command) string { return c.Machine }), []string{"hc2", "server"})
}

func TestRemount(t *testing.T) {
	for dismounted, want := range []times{nil, {240}} {
		s := newStage(t, nil)
		s.team.Dismounted = dismounted
		s.until(250)
		s.sent(game.DoRemount, want...)
	}
}

func TestDriverSwap(t *testing.T) {
	variants(t, nil, func(s *stage, change func(), want times) {
		s.hull.NoDriver = true
		change()
		s.until(250)
		s.sent(game.DoSwapDriver, want...)
		s.logged(game.EventDriverSwap, want...)
	},
		variant{"one crewman by default", nothing, times{240}},
		variant{"no crew", func(s *stage) { s.hull.Crew = game.Some(0) }, nil},
		variant{"a live driver", func(s *stage) { s.hull.NoDriver = false }, nil},
		variant{"immobile", func(s *stage) { s.hull.Immobile = true }, nil},
		variant{"dead", func(s *stage) { s.hull.Dead = true }, nil},
	)
}

func TestSecondPulseNeedsTheSameHullAlive(t *testing.T) {
	variants(t, set{"RECOVERY_SNAP_TIER": 1}, func(s *stage, change func(), want times) {
		s.addNodes(xy(50, 0))
		s.until(240)
		change()
		s.until(260)
		s.sent(game.DoPlace, want...) // at once if there was no back_off
		if _, pulses := s.commands(game.DoReverse); len(pulses) != 1 {
			s.Errorf("pulses at %v", pulses)
		}
	},
		variant{"dead", func(s *stage) { s.hull.Dead = true }, times{241.5}},
		variant{"left", (*stage).dismount, times{241.5}},
		variant{"changed", func(s *stage) { s.team.Leader.Vehicle = s.addVehicle("other").ID }, times{241.5}},
		variant{"changed for a boat", func(s *stage) { s.addVehicle("boat").Kind = game.KindShip; s.team.Leader.Vehicle = "boat" }, nil},
		variant{"taken over by a player", func(s *stage) { s.team.PlayerLed = true }, nil},
	)
}

func TestRoadSnap(t *testing.T) {
	player := func(d float64) func(*stage) { return func(s *stage) { s.addPlayer(xy(0, d)).Dead = true } }
	wet := func(s *stage) { s.hull.Water = true }
	wading := func(s *stage) { s.team.Leader.Water = true }
	slope := func(z float64) func(*stage) { return func(s *stage) { s.team.Leader.Ground = game.Some(z) } }
	foot := (*stage).dismount
	type all = []func(*stage)
	for _, c := range []struct {
		name                      string
		node                      float64
		changes                   all
		hull, leader, hop, noRoad times
	}{
		{name: "tier 3, node at 150", node: 150, hull: times{485.5}},
		{name: "tier 3, node beyond 150", node: 150.01, noRoad: times{485.5}},
		{name: "player at 100", node: 50, changes: all{player(100)}, hull: times{485.5}},
		{name: "dead player under 100", node: 50, changes: all{player(99.99)}, hop: times{485.5}},
		{name: "wet at any tier", node: 50, changes: all{wet}, hull: times{245.5, 365.5, 485.5}},
		{name: "wet hull gets no wider search", node: 151, changes: all{wet}, noRoad: times{245.5, 365.5, 485.5}},
		{name: "wet and watched hops only at tier 3", node: 50, changes: all{wet, player(5)}, hop: times{485.5}},
		{name: "a mounted leader's water is not the hull's", node: 50, changes: all{wading}, hull: times{485.5}},
		{name: "immobile gets both", node: 50, changes: all{func(s *stage) { s.hull.Immobile = true }}, hull: times{480}, leader: times{480}},
		{name: "immobile with no road logs once", node: 900, changes: all{func(s *stage) { s.hull.Immobile = true }}, noRoad: times{480}},
		{name: "dead hull", node: 50, changes: all{func(s *stage) { s.hull.Dead = true }}, leader: times{480}},
		{name: "on foot, node at 150", node: 150, changes: all{foot}, leader: times{480}},
		{name: "on foot, watched", node: 50, changes: all{foot, player(99.99)}},
		{name: "on foot, ground 0.85", node: 151, changes: all{foot, slope(0.85)}, noRoad: times{480}},
		{name: "on foot, steeper, node at 200", node: 200, changes: all{foot, slope(0.849)}, leader: times{480}},
		{name: "on foot, steeper, node beyond 200", node: 200.01, changes: all{foot, slope(0.849)}, noRoad: times{480}},
		{name: "on foot, steeper, no V2", node: 151, changes: all{foot, slope(0.5), func(s *stage) { s.world.Settings = set{"RECOVERY_V2": 0} }}, noRoad: times{480}},
		{name: "on foot, wet", node: 200, changes: all{foot, wading}, leader: times{240, 360, 480}},
		{name: "on foot, wet, Takistan", node: 300, changes: all{foot, wading, func(s *stage) { s.world.Name = "takistan" }}, leader: times{240, 360, 480}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, nil)
			s.addNodes(xy(c.node, 0))
			for _, change := range c.changes {
				change(s)
			}
			s.until(500)
			var hull, leader times
			places, when := s.commands(game.DoPlace)
			for i, place := range places {
				s.equal("spot", place.Pos, xy(c.node, 0))
				if place.Vehicle == "vT" && place.Team == "" {
					hull = append(hull, when[i])
				} else {
					leader = append(leader, when[i])
				}
			}
			s.equal("hull placed", hull, c.hull)
			s.equal("leader placed", leader, c.leader)
			s.sent(game.DoRegroup, c.leader...)
			for _, hop := range s.sent(game.DoHop, c.hop...) {
				s.equal("hop", hop.Speed, 4.0)
			}
			s.logged(game.EventNoRoad, c.noRoad...)
		})
	}
}

func TestSnapComesFourSecondsAfterBackOffAndReadsThatFrame(t *testing.T) {
	s := newStage(t, nil)
	s.addNodes(xy(50, 0), xy(-60, 0))
	s.addPlayer(xy(0, 0))
	s.until(480)
	s.at(483, 486.99)
	s.frame.Players = nil
	s.moveTo(-14, 0)
	s.at(487)
	s.equal("spot", s.sent(game.DoPlace, 487)[0].Pos, xy(-60, 0))
}

func TestWithFramesFarApartEveryRecoveryStillEnds(t *testing.T) {
	s := newStage(t, nil)
	s.addNodes(xy(50, 0))
	s.hull.Water = true
	s.at(0, 240, 360, 480, 600)
	s.sent(game.DoPlace, 480, 600)
}

func TestSnapPassesOverAWetNodeForADryOne(t *testing.T) {
	s := newStage(t, nil)
	s.world.Roads = []game.Road{{Points: []game.Vec{xy(10, 0)}, Water: true}, {Points: []game.Vec{xy(90, 0)}}}
	s.until(500)
	s.equal("spot", s.sent(game.DoPlace, 485.5)[0].Pos, xy(90, 0))
}

func TestShipsAndAircraftGetTheLogLineAndNoPhysicalCommand(t *testing.T) {
	for name, change := range map[string]func(*stage){
		"ship":     func(s *stage) { s.hull.Kind = game.KindShip },
		"aircraft": func(s *stage) { s.hull.Kind = game.KindAir },
		"chute":    func(s *stage) { s.dismount(); s.team.Airborne = true },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, nil)
			s.task(game.ModeWaypoint, xy(900, 0))
			s.addNodes(xy(50, 0))
			s.hull.Water, s.hull.NoDriver, s.team.Dismounted = true, true, 2
			change(s)
			s.until(1000)
			s.tiers(game.EventFired, 1, 2, 3, 4)
			for _, a := range s.answers {
				s.equal("commands", a.Commands, []game.Command{})
			}
		})
	}
}

func gears(s *stage, want ...float64) {
	s.Helper()
	for i, c := range s.sent(game.DoGear, want...) {
		s.equal("gear", c.Gear, []game.Gear{game.GearLimited, game.GearFull}[i%2])
	}
}

func TestCarefulGearOnASlopeAfterTheDwellEitherWay(t *testing.T) {
	s := newStage(t, set{"EXECUTOR_PERIOD": 0})
	s.dismount()
	for _, step := range []struct{ ground, until float64 }{{0.86, 20}, {0.859, 26}, {1, 29.5}, {0.859, 49.5}, {1, 55}, {0.5, 59.5}, {1, 99}} {
		s.team.Leader.Ground = game.Some(step.ground)
		s.until(step.until)
	}
	gears(s, 36, 66)
}

func TestCarefulGearWhileTheTeamHasStrikes(t *testing.T) {
	s := newStage(t, nil)
	s.until(240)
	s.moveTo(900, 0)
	s.until(400)
	gears(s, 248, 360) // not at the pass that takes the order up
}

func TestANewOrderDoesNotResetTheSpeedMode(t *testing.T) {
	s := newStage(t, nil)
	s.team.Leader.Ground = game.Some(0.5)
	s.until(100)
	s.team.Target = "B"
	s.until(200)
	s.sent(game.DoOrder, 0, 120)
	gears(s, 16)
}

func TestNoGearWithoutAnOrder(t *testing.T) {
	s := newStage(t, nil)
	s.task(game.ModeDefense, xy(0, 0))
	s.team.Leader.Ground = game.Some(0.5)
	s.until(100)
	gears(s)
}
