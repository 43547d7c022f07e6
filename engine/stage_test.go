package engine_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

type (
	set   = map[string]any
	times = []float64
)

// stage is a mission with one team in a car at the origin, facing north, 5 km
// from the nearest town. Left standing, it is struck at 240, 360, 480 and 720,
// and abandons the town at 840.
type stage struct {
	*testing.T
	world  game.World
	seed   uint64
	engine *engine.Engine
	frame  game.Frame
	team   *game.Team
	hull   *game.Vehicle

	answers []answer
}

type answer struct {
	t float64
	engine.Result
}

func xy(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }

func newStage(t *testing.T, settings set) *stage {
	s := &stage{T: t, world: game.World{
		Name: "Testland", Settings: settings,
		Towns: []game.Town{{ID: "A", Pos: xy(5000, 0)}, {ID: "B", Pos: xy(0, 6000)}, {ID: "C", Pos: xy(-7000, 0)}},
	}}
	// With room to spare, so that adding a team does not move the first.
	s.frame.Teams, s.frame.Vehicles = make([]game.Team, 0, 16), make([]game.Vehicle, 0, 16)
	s.team, s.hull = s.addTeam("T")
	return s
}

func (s *stage) addTeam(id string) (*game.Team, *game.Vehicle) {
	s.frame.Teams = append(s.frame.Teams, game.Team{ID: id, Side: game.West, Machine: "hc1", Leader: game.Leader{Class: "Crewman", Vehicle: "v" + id}})
	return &s.frame.Teams[len(s.frame.Teams)-1], s.addVehicle("v" + id)
}

func (s *stage) addVehicle(id string) *game.Vehicle {
	s.frame.Vehicles = append(s.frame.Vehicles, game.Vehicle{ID: id, Class: "UAZ", Kind: game.KindCar})
	return &s.frame.Vehicles[len(s.frame.Vehicles)-1]
}

// addNodes adds road nodes. Like any change to the world, it must come before the first frame.
func (s *stage) addNodes(points ...game.Vec) {
	s.world.Roads = append(s.world.Roads, game.Road{Points: points})
}

func (s *stage) addPlayer(pos game.Vec, vehicles ...string) *game.Player {
	s.frame.Players = append(s.frame.Players, game.Player{ID: string(rune('p' + len(s.frame.Players))), Pos: pos, Vehicles: vehicles})
	return &s.frame.Players[len(s.frame.Players)-1]
}

func (s *stage) moveTo(x, y float64) { s.team.Leader.Pos, s.hull.Pos = xy(x, y), xy(x, y) }

func (s *stage) dismount() { s.team.Leader.Vehicle = "" }

func (s *stage) task(mode game.Mode, goal game.Vec) { s.team.Mode, s.team.Goal = mode, game.Some(goal) }

// at sends the frame at each of the times.
func (s *stage) at(times ...float64) {
	s.Helper()
	var err error
	if s.engine == nil {
		s.engine, err = engine.New(s.world, engine.Options{Seed: s.seed})
		if err != nil {
			s.Fatal(err)
		}
	}
	for _, s.frame.T = range times {
		result, err := s.engine.Step(s.frame)
		if err != nil {
			s.Fatal(err)
		}
		s.answers = append(s.answers, answer{s.frame.T, result})
	}
}

// until sends the frame every half second, up to and including end.
func (s *stage) until(end float64) {
	s.Helper()
	if s.engine == nil {
		s.at(0)
	}
	for s.frame.T < end {
		s.at(s.frame.T + 0.5)
	}
}

func (s *stage) events(kind game.EventKind) (found []game.Event) {
	for _, a := range s.answers {
		for _, e := range a.Events {
			if e.Kind == kind {
				found = append(found, e)
			}
		}
	}
	return found
}

func (s *stage) commands(do game.Action) (found []game.Command, when times) {
	for _, a := range s.answers {
		for _, c := range a.Commands {
			if c.Do == do {
				found, when = append(found, c), append(when, a.t)
			}
		}
	}
	return found, when
}

func fieldOf[Item, Field any](items []Item, field func(Item) Field) (fields []Field) {
	for _, item := range items {
		fields = append(fields, field(item))
	}
	return fields
}

func (s *stage) equal(what string, got, want any) {
	s.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 1e-9), cmpopts.EquateComparable(game.Opt[float64]{})); diff != "" {
		s.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// logged checks all the times at which a kind of event was logged.
func (s *stage) logged(kind game.EventKind, want ...float64) {
	s.Helper()
	s.equal("times of "+string(kind), fieldOf(s.events(kind), func(e game.Event) float64 { return e.T }), want)
}

func (s *stage) tiers(kind game.EventKind, want ...int) {
	s.Helper()
	s.equal("tiers of "+string(kind), fieldOf(s.events(kind), func(e game.Event) int { return e.Tier }), want)
}

// sent checks all the times at which a kind of command was sent, and returns those commands.
func (s *stage) sent(do game.Action, want ...float64) []game.Command {
	s.Helper()
	found, when := s.commands(do)
	s.equal("times of "+string(do), when, want)
	if len(found) != len(want) {
		s.FailNow()
	}
	return found
}

func (s *stage) targets(want ...string) {
	s.Helper()
	orders, _ := s.commands(game.DoOrder)
	s.equal("targets", fieldOf(orders, func(c game.Command) string { return c.Town }), want)
}

// A variant changes a stage, and says at which times something should then happen.
type variant struct {
	name   string
	change func(*stage)
	want   times
}

func variants(t *testing.T, settings set, play func(s *stage, change func(), want times), list ...variant) {
	t.Helper()
	for _, v := range list {
		t.Run(v.name, func(t *testing.T) {
			s := newStage(t, settings)
			play(s, func() { v.change(s) }, v.want)
		})
	}
}

func nothing(*stage) {}
