// Package spatial finds the nearest of many points in the map plane.
package spatial

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// leaf is the size below which scanning a range beats splitting it.
const leaf = 8

// Index is a k-d tree laid out in one slice: the middle point of each range
// splits the rest of it. Unlike a grid it needs no bounds, so a stray point far
// off the map costs nothing. The zero Index is empty.
type Index struct{ points []point }

type point struct {
	at [2]float64
	id int
}

// New indexes n points, of which at gives the i-th.
func New(n int, at func(i int) game.Vec) Index {
	points := make([]point, n)
	for i := range points {
		p := at(i)
		points[i] = point{[2]float64{p.X, p.Y}, i}
	}
	split(points, 0)
	return Index{points}
}

func split(points []point, axis int) {
	if len(points) <= leaf {
		return
	}
	mid := len(points) / 2
	partition(points, mid, axis)
	split(points[:mid], 1-axis)
	split(points[mid+1:], 1-axis)
}

// partition puts at k the point that sorting would, with none greater before
// it and none less after. It is Hoare's selection, with scattered pivots
// because a road's points come in long sorted runs.
func partition(points []point, k, axis int) {
	scatter := uint32(len(points))
	for low, high := 0, len(points)-1; low < high; {
		scatter = scatter*1664525 + 1013904223
		pivot := points[low+int(scatter>>8)%(high-low+1)].at[axis]
		i, j := low, high
		for i <= j {
			for points[i].at[axis] < pivot {
				i++
			}
			for points[j].at[axis] > pivot {
				j--
			}
			if i <= j {
				points[i], points[j] = points[j], points[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
}

// Nearest returns the number of the point nearest to p among those at most
// radius away. Of points equally near, it is the lowest.
func (x Index) Nearest(p game.Vec, radius float64) (i int, ok bool) {
	// The slack keeps a point at exactly the radius in spite of rounding in the
	// square; the last line then decides as game.Vec.Dist would.
	s := search{at: [2]float64{p.X, p.Y}, best: math.MaxInt, square: radius * radius * (1 + 1e-12)}
	s.visit(x.points, 0)
	return s.best, s.best != math.MaxInt && math.Sqrt(s.square) <= radius
}

type search struct {
	at     [2]float64
	best   int
	square float64 // of the distance to best
}

func (s *search) visit(points []point, axis int) {
	if len(points) <= leaf {
		for i := range points {
			s.consider(&points[i])
		}
		return
	}
	mid := len(points) / 2
	near, far := points[:mid], points[mid+1:]
	gap := s.at[axis] - points[mid].at[axis]
	if gap > 0 {
		near, far = far, near
	}
	s.visit(near, 1-axis)
	if gap*gap <= s.square {
		s.consider(&points[mid])
		s.visit(far, 1-axis)
	}
}

func (s *search) consider(p *point) {
	dx, dy := p.at[0]-s.at[0], p.at[1]-s.at[1]
	if square := dx*dx + dy*dy; square < s.square || square == s.square && p.id < s.best {
		s.best, s.square = p.id, square
	}
}

// Within appends to found the numbers of the points at most radius from p, in no useful order.
func (x Index) Within(found []int, p game.Vec, radius float64) []int {
	return within(found, x.points, 0, [2]float64{p.X, p.Y}, radius)
}

func within(found []int, points []point, axis int, at [2]float64, radius float64) []int {
	if len(points) > leaf {
		mid := len(points) / 2
		gap := at[axis] - points[mid].at[axis]
		if gap <= radius {
			found = within(found, points[:mid], 1-axis, at, radius)
		}
		if gap >= -radius {
			found = within(found, points[mid+1:], 1-axis, at, radius)
		}
		points = points[mid : mid+1]
	}
	for _, p := range points {
		if dx, dy := p.at[0]-at[0], p.at[1]-at[1]; dx*dx+dy*dy <= radius*radius {
			found = append(found, p.id)
		}
	}
	return found
}

// Closest appends to found the numbers of the k points nearest to p among those
// at most radius away, the nearest first. Its time does not grow with a crowd.
func (x Index) Closest(found []int, p game.Vec, radius float64, k int) []int {
	s := shortlist{at: [2]float64{p.X, p.Y}, k: k, square: math.Nextafter(radius*radius, math.Inf(1)), best: make([]neighbour, 0, 32)}
	s.visit(x.points, 0)
	for _, n := range s.best {
		found = append(found, n.id)
	}
	return found
}

type shortlist struct {
	at     [2]float64
	k      int
	best   []neighbour
	square float64 // of the distance that a point must be within to get on the list
}

type neighbour struct {
	id     int
	square float64
}

func (s *shortlist) visit(points []point, axis int) {
	if len(points) <= leaf {
		for i := range points {
			s.consider(&points[i])
		}
		return
	}
	mid := len(points) / 2
	near, far := points[:mid], points[mid+1:]
	gap := s.at[axis] - points[mid].at[axis]
	if gap > 0 {
		near, far = far, near
	}
	s.visit(near, 1-axis)
	if gap*gap < s.square {
		s.consider(&points[mid])
		s.visit(far, 1-axis)
	}
}

func (s *shortlist) consider(p *point) {
	dx, dy := p.at[0]-s.at[0], p.at[1]-s.at[1]
	square := dx*dx + dy*dy
	if square >= s.square {
		return
	}
	i := len(s.best)
	for i > 0 && s.best[i-1].square > square {
		i--
	}
	s.best = slices.Insert(s.best, i, neighbour{p.id, square})
	if len(s.best) >= s.k {
		s.best = s.best[:s.k]
		s.square = s.best[s.k-1].square
	}
}
