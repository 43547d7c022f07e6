package planner

import (
	"math"

	"github.com/winch/winch/game"
)

// Way is the line that a driver means to take, from where he stands. It runs on straight beyond both ends.
type Way struct {
	legs   []leg
	length float64
	// direct is set if he heads straight for end from wherever he is, and so has no road to go back to.
	direct bool
	end    game.Vec
	// window is how far along it an obstacle may be what stops the driver.
	window float64
}

type leg struct {
	Pose
	start, length float64
}

// NewWay returns the way from a pose through some points. With none that the
// driver would heed, it leads straight ahead.
func NewWay(from Pose, points []game.Vec) Way {
	for len(points) > 1 && from.Pos.Dist(points[0]) < arrival {
		points = points[1:]
	}
	w := Way{end: from.Pos, direct: len(points) == 1, window: obstacleWindow}
	for _, point := range points {
		if w.length > 2*reach {
			break
		}
		w.extend(point.Flat())
	}
	if len(w.legs) == 0 {
		w.extend(from.At(2*reach, 0))
	}
	return w
}

func (w *Way) extend(to game.Vec) {
	length := w.end.Dist(to)
	if length < 2 {
		return
	}
	w.legs = append(w.legs, leg{Pose{w.end, w.end.Toward(to)}, w.length, length})
	w.end = to
	w.length += length
}

// InColumn returns the way of one at the back of a column, whom an obstacle stops from farther off.
func (w Way) InColumn() Way {
	w.window = columnWindow
	return w
}

// Length returns the distance along the way to its last point.
func (w Way) Length() float64 { return w.length }

// At returns the pose that is so far along the way.
func (w Way) At(along float64) Pose {
	i := 0
	for i < len(w.legs)-1 && along > w.legs[i+1].start {
		i++
	}
	l := &w.legs[i]
	return Pose{l.At(along-l.start, 0), l.Facing}
}

// Locate returns how far along the way a point is, and how far to either side of it.
func (w Way) Locate(point game.Vec) (along, aside float64) {
	nearest := math.Inf(1)
	for i := range w.legs {
		l := &w.legs[i]
		ahead, left := l.Locate(point)
		within := ahead
		if i > 0 {
			within = max(within, 0)
		}
		if i < len(w.legs)-1 {
			within = min(within, l.length)
		}
		square := left*left + (ahead-within)*(ahead-within)
		if square < nearest {
			nearest, along = square, l.start+within
		}
	}
	return along, math.Sqrt(nearest)
}

// Onward returns the way's start, facing where the driver first aims.
func (w Way) Onward() Pose {
	start := w.legs[0].Pose
	aim := w.At(min(lookAhead, w.length)).Pos
	if start.Pos.Dist(aim) > 1 {
		start.Facing = start.Pos.Toward(aim)
	}
	return start
}
