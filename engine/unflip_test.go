package engine_test

import (
	"testing"

	"github.com/winch/winch/game"
)

func flipped(t *testing.T, settings set) *stage {
	s := newStage(t, settings)
	s.hull.Up = game.Some(0.0)
	return s
}

func TestUnflipEligibility(t *testing.T) {
	kind := func(k game.VehicleKind) func(*stage) { return func(s *stage) { s.hull.Kind = k } }
	variants(t, nil, func(s *stage, change func(), want times) {
		s.hull.Up = game.Some(0.349)
		change()
		s.until(30)
		s.sent(game.DoRight, want...)
		s.logged(game.EventAutoFlip, want...)
	},
		variant{"up just under 0.35", nothing, times{10}},
		variant{"up 0.35", func(s *stage) { s.hull.Up = game.Some(0.35) }, nil},
		variant{"up never set", func(s *stage) { s.hull.Up = game.Opt[float64]{} }, nil},
		variant{"speed just under 2", func(s *stage) { s.hull.Vel = game.Vec{X: 1.15, Y: 1.15, Z: 1.15} }, times{10}},
		variant{"falling at 2", func(s *stage) { s.hull.Vel.Z = -2 }, nil},
		variant{"height just under 3", func(s *stage) { s.hull.Pos.Z = 2.99 }, times{10}},
		variant{"height 3", func(s *stage) { s.hull.Pos.Z = 3 }, nil},
		variant{"in water", func(s *stage) { s.hull.Water = true }, nil},
		variant{"dead", func(s *stage) { s.hull.Dead = true }, nil},
		variant{"tank", kind(game.KindTank), times{10}},
		variant{"other", kind(game.KindOther), times{10}},
		variant{"motorcycle", kind(game.KindMotorcycle), nil},
		variant{"aircraft", kind(game.KindAir), nil},
		variant{"ship", kind(game.KindShip), nil},
		variant{"not the leader's, listed twice", func(s *stage) { s.dismount(); s.team.Vehicles = []string{"vT", "vT"} }, times{10}},
		variant{"in two teams", func(s *stage) { other, _ := s.addTeam("U"); other.Leader.Vehicle = "vT" }, times{10}},
		variant{"nobody's", (*stage).dismount, nil},
		variant{"led by a player", func(s *stage) { s.team.PlayerLed = true }, nil},
		variant{"AUTOFLIP off", func(s *stage) { s.world.Settings = set{"AUTOFLIP": 0} }, nil},
		variant{"not sampled again", func(s *stage) { s.team.Seen = game.Some(0.0) }, nil},
	)
}

func TestUnflipTimerAndCooldown(t *testing.T) {
	s := flipped(t, set{"FLIP_PERIOD": 0})
	s.moveTo(7, 8)
	s.at(0, 9.99, 10, 55, 55.01, 65, 65.01)
	s.equal("command", s.sent(game.DoRight, 10, 65.01)[0], game.Command{
		ID: 2, Do: game.DoRight, Machine: "hc1", Until: 15, Vehicle: "vT",
		Pos: game.Vec{X: 7, Y: 8, Z: 0.5}, Up: game.Vec{Z: 1}, Vel: game.Vec{Z: -0.5},
	})
}

func TestUnflipTimerIsClearedByALookOrAnAbsence(t *testing.T) {
	variants(t, nil, func(s *stage, change func(), want times) {
		s.hull.Up = game.Some(0.0)
		s.at(0)
		change()
		s.frame.Vehicles, s.team.Leader.Vehicle, s.hull.Vel = s.frame.Vehicles[:1], "vT", game.Vec{}
		s.until(30)
		s.sent(game.DoRight, want...)
	},
		variant{"moving at a look", func(s *stage) { s.hull.Vel.X = 3; s.at(5) }, times{20}},
		variant{"moving between looks", func(s *stage) { s.hull.Vel.X = 3; s.at(4) }, times{10}},
		variant{"gone between looks", func(s *stage) { s.dismount(); s.frame.Vehicles = s.frame.Vehicles[:0]; s.at(4) }, times{15}},
	)
}

func TestUnflipRunsWhereTheVehicleDoes(t *testing.T) {
	s := flipped(t, nil)
	s.hull.Machine = "hc2"
	s.until(10)
	s.equal("machines", []string{s.sent(game.DoRight, 10)[0].Machine, s.events(game.EventAutoFlip)[0].Machine}, []string{"hc2", "hc2"})
}

func TestPlayersWatcherTellsTheOnePlayerWhoseWatchRightedIt(t *testing.T) {
	s := flipped(t, set{"AUTOFLIP": 0, "FLIP_NOTICE_GERMAN": "%1 steht wieder."})
	s.hull.Name, s.team.PlayerLed = "UAZ (AGS-30)", true
	s.addPlayer(xy(0, 0), "vT").Dead = true
	s.addPlayer(xy(900, 0), "vT", "vT").Language = "German"
	s.addPlayer(xy(0, 0), "vT")
	s.until(30)
	s.sent(game.DoRight, 12)
	notice := s.sent(game.DoNotify, 12)[0]
	s.equal("notice", []string{notice.Player, notice.Text}, []string{"q", "UAZ (AGS-30) steht wieder."})
	s.logged(game.EventAutoFlip)
	s.logged(game.EventFlipTracking)
	s.logged(game.EventFlipRighted)
}

func TestPlayersWatcherDebugLines(t *testing.T) {
	s := flipped(t, set{"FLIP_DEBUG": 1})
	s.dismount()
	s.addPlayer(xy(0, 0), "vT", "vT").Machine = "client"
	s.until(30)
	s.logged(game.EventFlipTracking, 0)
	s.logged(game.EventFlipRighted, 12)
	s.equal("machine", s.events(game.EventFlipRighted)[0].Machine, "client")
	s.equal("notice", s.sent(game.DoNotify, 12)[0].Text, "Auto-flip: UAZ was righted.")
}

func TestTheWatchersShareOneCooldown(t *testing.T) {
	s := flipped(t, nil)
	s.addPlayer(xy(0, 0), "vT")
	s.until(100)
	s.sent(game.DoRight, 10, 69)
	s.logged(game.EventAutoFlip, 10)
	s.sent(game.DoNotify, 69)
}

func TestManualFlip(t *testing.T) {
	variants(t, nil, func(s *stage, change func(), want times) {
		s.hull.Up = game.Some(0.349)
		s.addPlayer(xy(10, 0))
		s.frame.Flips = []game.Flip{{Player: "p", Vehicle: "vT"}, {Player: "p", Vehicle: "vT"}}
		change()
		s.at(0, 1)
		s.sent(game.DoRight, want...)
		s.sent(game.DoNotify)
	},
		variant{"at 10, with no cooldown", nothing, times{0, 1}},
		variant{"a tank, moving and in water", func(s *stage) { s.hull.Kind, s.hull.Vel.X, s.hull.Water = game.KindTank, 9, true }, times{0, 1}},
		variant{"beyond 10", func(s *stage) { s.frame.Players[0].Pos.X = 10.01 }, nil},
		variant{"up 0.35", func(s *stage) { s.hull.Up = game.Some(0.35) }, nil},
		variant{"neither car nor tank", func(s *stage) { s.hull.Kind = game.KindOther }, nil},
		variant{"a wreck", func(s *stage) { s.hull.Dead = true }, nil},
		variant{"a dead player", func(s *stage) { s.frame.Players[0].Dead = true }, nil},
	)
}

func TestManualFlipNeitherStartsNorHeedsTheCooldown(t *testing.T) {
	s := flipped(t, nil)
	s.addPlayer(xy(0, 0))
	for _, when := range (times{0, 10, 11}) {
		s.frame.Flips = []game.Flip{{Player: "p", Vehicle: "vT"}}
		s.at(when)
	}
	s.sent(game.DoRight, 0, 10, 11) // once at 10, though the watcher and the player both would
	s.logged(game.EventAutoFlip, 10)
}
