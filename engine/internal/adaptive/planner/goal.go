package planner

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// goal is the set of poses at which a path may end: past the obstacle, facing
// where the driver will aim, with free ground that way.
type goal struct {
	hull Hull
	way  Way
	// past is the least distance along the way, and runOut the free ground that is needed beyond the hull's nose.
	past, runOut float64
	// wade is the distance from the start within which the ground may be under water.
	wade float64
}

// run is a straight stretch that the driver may take from the end of a path.
type run struct {
	Pose
	length float64
}

// Obstructed reports whether any of the points is across the near part of a way, or makes it narrow.
func Obstructed(hull Hull, way Way, points []Point) bool {
	_, found := obstacleEnd(hull, way, points, 0)
	return found
}

// obstacleEnd returns the distance along a way at which the obstacle that
// stops its driver ends. If nothing is across the way, a narrow place counts.
func obstacleEnd(hull Hull, way Way, points []Point, runOut float64) (end float64, found bool) {
	var across, beside []float64
	start := way.At(0).Pos
	for _, p := range points {
		if p.Leaving || p.What == game.HitMan || start.Dist(p.Pos) > way.window+maxChain {
			continue
		}
		along, aside := way.Locate(p.Pos)
		switch room := aside - hull.Width/2; {
		case along < 0 || along > way.length:
		case room < roomyMargin:
			across = append(across, along)
		case room < narrowSide && along < way.window:
			beside = append(beside, along)
		}
	}
	slices.Sort(across)
	if len(across) == 0 || across[0] > way.window {
		if len(beside) == 0 {
			return 0, false
		}
		return slices.Max(beside), true
	}
	end = across[0]
	for _, along := range across {
		if along-end > hull.Length+runOut || along-across[0] > maxChain {
			break
		}
		end = along
	}
	return end, true
}

// runs returns the stretches that the driver may take from a position. The hull should face along the first.
// There are none at the end of his way. It reports false if no path may end there.
func (g *goal) runs(pos game.Vec) (runs []run, ok bool) {
	if g.way.At(0).Pos.Dist(pos) < g.wade {
		return nil, false
	}
	along, aside := g.way.Locate(pos)
	if along < g.past || aside > goalSide+1 {
		return nil, false
	}
	if pos.Dist(g.way.end) < arrival {
		return nil, true
	}
	toward := func(aim game.Vec, length float64) run {
		return run{Pose{pos, pos.Toward(aim)}, min(length, pos.Dist(g.way.end)-arrival/2)}
	}
	aim := g.way.At(min(along+max(lookAhead, 1.5*aside), g.way.length)).Pos
	if g.way.direct {
		aim = g.way.end
	}
	runs = []run{toward(aim, g.hull.Length/2+g.runOut)}
	if aside > 2 {
		// He may cut back to his road more sharply, and may have one though the host has not told of it.
		rejoin := g.way.At(min(along+minAdvance, g.way.length)).Pos
		runs = append(runs, toward(rejoin, pos.Dist(rejoin)))
	}
	return runs, true
}

// blocks reports whether an obstacle lies on a run.
func (g *goal) blocks(r run, o *obstacle) bool {
	ahead, left := r.Locate(o.pos)
	return !o.leaving && ahead > 0 && ahead < r.length && math.Abs(left) < g.hull.Width/2+roomyMargin
}
