package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// planningAtOnce plays 1,000 teams, of which 100 run into obstacles of every
// shape in the same second. It returns the frames, and the first in which a
// vehicle probes. The last is that in which the last of them is first towed.
func planningAtOnce(b *testing.B) (frames []game.Frame, first int) {
	const teams, stuck = 1000, 100
	s, random := newSighted(b), rand.New(rand.NewPCG(1, 1))
	for i := range stuck {
		x := float64(i) * 1000
		for _, box := range yard.Lay(yard.Shapes[i%len(yard.Shapes)], random) {
			box.Pos.X += x
			s.Boxes = append(s.Boxes, box)
		}
		// Ten machines cast rays, so that the planner is the bottleneck.
		s.Add(yardSizes[i%3], x, -50).Machine = fmt.Sprint("hc", i%10)
	}
	for towed := map[string]bool{}; len(towed) < stuck; {
		if s.T > 900 {
			b.Fatalf("only %d are towed", len(towed))
		}
		frame := s.Frame()
		for i := stuck; i < teams; i++ {
			id, pos := fmt.Sprint("driving", i), game.Vec{X: float64(i) * 100, Y: 1000 + 10*s.T}
			leader := game.Leader{Class: "Crewman", Pos: pos, Vehicle: id}
			frame.Vehicles = append(frame.Vehicles, game.Vehicle{ID: id, Class: "Car", Kind: game.KindCar, Pos: pos, Vel: game.Vec{Y: 10}})
			frame.Teams = append(frame.Teams, game.Team{ID: id, Side: game.West, Mode: game.ModeWaypoint, Goal: game.Some(game.Vec{X: pos.X, Y: 20_000}), Leader: leader})
		}
		for _, c := range s.step(frame) {
			if first == 0 {
				first = len(s.frames) - 1
			}
			if c.Do == game.DoTow {
				towed[c.Vehicle] = true
			}
		}
	}
	return s.frames, first
}

// BenchmarkPlanning times the steps from the first probe until all 100 have been
// towed. Each step counts with its median over the runs, so give it -benchtime 5x or more.
func BenchmarkPlanning(b *testing.B) {
	frames, first := planningAtOnce(b)
	times := make([][]time.Duration, len(frames))
	for b.Loop() {
		e := sightedEngine(b, yard.World())
		for i, frame := range frames {
			start := time.Now()
			if _, err := e.Step(frame); err != nil {
				b.Fatal(err)
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	var total, worst time.Duration
	for _, runs := range times[first:] {
		slices.Sort(runs)
		median := runs[(len(runs)-1)/2]
		total, worst = total+median, max(worst, median)
	}
	steps := float64(len(frames) - first)
	b.ReportMetric(total.Seconds()*1000/steps, "ms/mean-step")
	b.ReportMetric(worst.Seconds()*1000, "ms/worst-step")
	b.ReportMetric(steps, "steps")
}
