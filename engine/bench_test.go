package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/terrain"
	"github.com/winch/winch/internal/testenv"
)

// crowd returns an engine, and a frame of mounted teams and players beside the
// world's roads. Every fourth team has a second vehicle, and every twentieth is flipped.
func crowd(tb testing.TB, world game.World, teams, players int) (*engine.Engine, game.Frame) {
	tb.Helper()
	e, err := engine.New(world, engine.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	spot := func() game.Vec {
		if len(world.Roads) == 0 {
			return game.Vec{}
		}
		return world.Roads[rng.IntN(len(world.Roads))].Points[0].Add(xy(rng.Float64()*40, rng.Float64()*40))
	}
	var f game.Frame
	addVehicle := func(pos game.Vec) string {
		id := fmt.Sprint("vehicle-", len(f.Vehicles))
		f.Vehicles = append(f.Vehicles, game.Vehicle{ID: id, Class: "UAZ", Kind: game.KindCar, Pos: pos})
		return id
	}
	for i := range teams {
		pos := spot()
		team := game.Team{
			ID: fmt.Sprint("team-", i), Side: []game.Side{game.West, game.East}[i%2], Machine: []string{"", "hc1", "hc2"}[i%3],
			Leader: game.Leader{Class: "Crewman", Pos: pos, Vehicle: addVehicle(pos)},
		}
		if i%20 == 0 {
			f.Vehicles[len(f.Vehicles)-1].Up = game.Some(0.0)
		}
		if i%4 == 0 {
			team.Vehicles = []string{addVehicle(pos)}
		}
		f.Teams = append(f.Teams, team)
	}
	for i := range players {
		pos := spot()
		f.Players = append(f.Players, game.Player{ID: fmt.Sprint("player-", i), Pos: pos, Vehicles: []string{addVehicle(pos)}})
	}
	return e, f
}

// A frame a second over 1,000 teams and 100 players on Chernarus. No team ever
// moves, which is the most work: all climb the ladder, and get new routes in
// the same frame. ns/op is the mean, and the percentiles show those frames.
func BenchmarkStep(b *testing.B) {
	land, err := terrain.Load(testenv.Shared(b, "data/terrain/chernarus"))
	if err != nil {
		b.Fatal(err)
	}
	e, frame := crowd(b, game.World{Name: land.Name, Towns: land.Towns, Roads: land.Roads}, 1000, 100)
	var took []time.Duration
	for b.Loop() {
		start := time.Now()
		if _, err := e.Step(frame); err != nil {
			b.Fatal(err)
		}
		took = append(took, time.Since(start))
		frame.T++
	}
	slices.Sort(took)
	for name, share := range map[string]float64{"p50-ns": 0.5, "p95-ns": 0.95, "p99.9-ns": 0.999} {
		b.ReportMetric(float64(took[int(share*float64(len(took)))]), name)
	}
}
