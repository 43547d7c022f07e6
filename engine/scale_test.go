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

// An op is two minutes in which no vehicle moves, with 1,000 and with 10,000. All stand within 20 m of one
// spot, or all belong to one team. Ten times as many should cost about ten times as much. The two
// sizes take turns, since a shared machine's speed drifts, and each step counts with its median over the ops.
func BenchmarkHeap(b *testing.B) {
	for _, shape := range []string{"heap", "team"} {
		b.Run(shape, func(b *testing.B) {
			world, frames := lattice(engine.Adaptive, 1e4), []game.Frame{heap(1000, shape == "team"), heap(10_000, shape == "team")}
			var took [2][120][]float64
			for b.Loop() {
				for size, frame := range frames {
					e, err := engine.New(world, engine.Options{})
					for i := 0; i < len(took[size]) && err == nil; i++ {
						frame.T = float64(i)
						start := time.Now()
						_, err = e.Step(frame)
						took[size][i] = append(took[size][i], time.Since(start).Seconds()*1000)
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			}
			var mean, worst [2]float64
			for size := range took {
				for _, ms := range took[size] {
					slices.Sort(ms)
					mean[size], worst[size] = mean[size]+ms[len(ms)/2]/120, max(worst[size], ms[len(ms)/2])
				}
			}
			b.ReportMetric(mean[1], "mean-ms")
			b.ReportMetric(worst[1], "worst-ms")
			b.ReportMetric(mean[1]/mean[0], "times-the-mean")
			b.ReportMetric(worst[1]/worst[0], "times-the-worst")
		})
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
