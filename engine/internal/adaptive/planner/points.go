package planner

import (
	"math"

	"github.com/winch/winch/game"
)

// Point is a spot that a hull must keep off.
type Point struct {
	Pos  game.Vec
	What game.HitKind
	// Leaving marks a vehicle that is about to drive on. A hull keeps off it, but need not get past it.
	Leaving bool
}

// pad returns the room that the point is given on top of the hull's margin.
func (p Point) pad() float64 {
	switch p.What {
	case game.HitMan:
		return manPad
	case game.HitWater:
		return waterPad
	default:
		return 0
	}
}

// appendLine appends points from one position up to, but not including, another.
func appendLine(points []Point, from, to game.Vec, what game.HitKind) []Point {
	n := math.Ceil(from.Dist(to) / pointGap)
	for i := 0.0; i < n; i++ {
		points = append(points, Point{Pos: from.Lerp(to, i/n), What: what})
	}
	return points
}

// pointSet is a list of points with no two of a kind in one square of 10 cm.
type pointSet struct {
	list  []Point
	taken map[pointKey]bool
}

type pointKey struct {
	x, y int64
	what game.HitKind
}

// add adds a point, and reports whether it is new.
func (s *pointSet) add(p Point) bool {
	key := pointKey{int64(p.Pos.X * 10), int64(p.Pos.Y * 10), p.What}
	if s.taken[key] || len(s.list) >= maxPoints {
		return false
	}
	if s.taken == nil {
		s.taken = map[pointKey]bool{}
	}
	s.taken[key] = true
	s.list = append(s.list, p)
	return true
}
