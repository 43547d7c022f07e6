package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/testkit/testenv"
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

// A frame a second over 1,000 teams and 100 players on Chernarus. When stuck,
// no team ever moves, which is the most work: all climb the ladder, and want
// new routes in the same frame. When driving, nine in ten drive along the roads.
//
// An op is a mission of half an hour, the same each time. Each frame counts at
// its best time over the ops, which leaves out what else the machine was doing.
func BenchmarkStep(b *testing.B) {
	land, err := terrain.Load(testenv.Shared(b, "data/terrain/chernarus"))
	if err != nil {
		b.Fatal(err)
	}
	for _, policy := range []engine.Policy{engine.Reference, engine.Adaptive} {
		world := game.World{Name: land.Name, Towns: land.Towns, Roads: land.Roads, Settings: set{"POLICY": string(policy)}}
		b.Run(string(policy)+"/stuck", func(b *testing.B) { benchmarkStep(b, world, func(*game.Frame) {}) })
		b.Run(string(policy)+"/driving", func(b *testing.B) { benchmarkStep(b, world, roam(roads.New(land.Roads))) })
	}
}

func benchmarkStep(b *testing.B, world game.World, move func(*game.Frame)) {
	took := slices.Repeat([]time.Duration{math.MaxInt64}, 1800)
	for b.Loop() {
		e, frame := crowd(b, world, 1000, 100)
		for i := range took {
			move(&frame)
			start := time.Now()
			if _, err := e.Step(frame); err != nil {
				b.Fatal(err)
			}
			took[i] = min(took[i], time.Since(start))
			frame.T++
		}
	}
	reportSteps(b, took)
}

func reportSteps(b *testing.B, took []time.Duration) {
	slices.Sort(took)
	var sum time.Duration
	for _, d := range took {
		sum += d
	}
	b.ReportMetric(sum.Seconds()*1000/float64(len(took)), "mean-ms")
	b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
	b.ReportMetric(took[len(took)-1].Seconds()*1000, "worst-ms")
}

// roam returns what moves nine vehicles in ten 10 m along the roads, turning at random.
func roam(g *roads.Graph) func(*game.Frame) {
	var rng *rand.Rand
	var legs [][2]roads.Node
	return func(f *game.Frame) {
		if f.T == 0 {
			rng, legs = rand.New(rand.NewPCG(2, 2)), make([][2]roads.Node, len(f.Vehicles))
		}
		for i, team := 0, 0; i < len(f.Vehicles); i++ {
			v, leg := &f.Vehicles[i], legs[i]
			if f.T == 0 {
				leg[1], _ = g.Nearest(v.Pos, math.Inf(1))
			}
			if to := g.Pos(leg[1]); v.Pos.Dist(to) < 10 {
				links := g.Links(leg[1])
				next := rng.IntN(len(links))
				if links[next] == leg[0] {
					next = (next + 1) % len(links)
				}
				leg = [2]roads.Node{leg[1], links[next]}
			}
			legs[i] = leg
			if i%10 != 0 {
				v.Pos = v.Pos.Add(v.Pos.Toward(g.Pos(leg[1])).Scale(10))
			}
			if team < len(f.Teams) && f.Teams[team].Leader.Vehicle == v.ID {
				f.Teams[team].Leader.Pos = v.Pos
				team++
			}
		}
	}
}
