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
)

// lattice returns a world of about so many road nodes, 25 m apart on roads 500 m apart, with 25 towns.
func lattice(policy engine.Policy, nodes int) game.World {
	const step, block = 25, 20
	blocks := int(math.Sqrt(float64(nodes) / (2 * block)))
	world := game.World{Settings: set{"POLICY": string(policy)}}
	for i := range blocks + 1 {
		for j := range blocks {
			var across, along game.Road
			for k := range block + 1 {
				a, b := float64(step*block*i), float64(step*(block*j+k))
				across.Points, along.Points = append(across.Points, xy(b, a)), append(along.Points, xy(a, b))
			}
			world.Roads = append(world.Roads, across, along)
		}
	}
	for i := range 25 {
		world.Towns = append(world.Towns, game.Town{ID: fmt.Sprint(i), Pos: xy(float64(i%5), float64(i/5)).Scale(float64(step * block * blocks / 4))})
	}
	return world
}

// An op is five minutes of a mission, from building its road graph on. Nine teams in ten drive.
func BenchmarkScale(b *testing.B) {
	for _, policy := range []engine.Policy{engine.Reference, engine.Adaptive} {
		for _, size := range [][2]int{{100, 1e4}, {1000, 1e4}, {10_000, 1e4}, {100, 1e5}, {100, 9e5}} {
			b.Run(fmt.Sprintf("%s/teams=%d/nodes=%d", policy, size[0], size[1]), func(b *testing.B) {
				world := lattice(policy, size[1])
				move := roam(roads.New(world.Roads))
				for b.Loop() {
					for e, frame := crowd(b, world, size[0], size[0]/10); frame.T < 300; frame.T++ {
						b.StopTimer()
						move(&frame)
						b.StartTimer()
						if _, err := e.Step(frame); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}

// An op is two minutes in which no vehicle moves. All stand within 20 m of one
// spot, or all belong to one team. Ten times as many should cost about ten times as much.
func BenchmarkHeap(b *testing.B) {
	for _, shape := range []string{"heap", "team"} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/vehicles=%d", shape, n), func(b *testing.B) {
				world, frame := lattice(engine.Adaptive, 1e4), heap(n, shape == "team")
				took := slices.Repeat([]time.Duration{math.MaxInt64}, 120)
				for b.Loop() {
					e, err := engine.New(world, engine.Options{})
					for i := 0; i < len(took) && err == nil; i++ {
						frame.T = float64(i)
						start := time.Now()
						_, err = e.Step(frame)
						took[i] = min(took[i], time.Since(start))
					}
					if err != nil {
						b.Fatal(err)
					}
				}
				reportSteps(b, took)
			})
		}
	}
}

func heap(n int, oneTeam bool) (f game.Frame) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range n {
		id, pos := fmt.Sprint("v", i), xy(1000+20*rng.Float64(), 1000+20*rng.Float64())
		f.Vehicles = append(f.Vehicles, game.Vehicle{ID: id, Kind: game.KindCar, Pos: pos, Dir: 360 * rng.Float64()})
		if oneTeam && i > 0 {
			f.Vehicles[i].Pos = xy(7000*rng.Float64(), 7000*rng.Float64())
			f.Teams[0].Vehicles = append(f.Teams[0].Vehicles, id)
			continue
		}
		f.Teams = append(f.Teams, game.Team{ID: id, Side: game.West, Mode: game.ModeWaypoint, Goal: game.Some(xy(7400, 7400)), Leader: game.Leader{Pos: pos, Vehicle: id}})
	}
	return f
}
