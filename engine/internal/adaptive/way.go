package adaptive

import (
	"cmp"
	"math"

	"github.com/winch/winch/game"
)

// way is a line of at least two points that an agent is taking. It runs on
// straight beyond both ends.
type way []game.Vec

// north stands in for a direction that is not known.
var north = game.Vec{Y: 1}

func straight(from, along game.Vec, length float64) way {
	return way{from, from.Add(cmp.Or(along, north).Scale(max(1, length)))}
}

// locate returns how far along the way p is, and how far to the left of it.
func (w way) locate(p game.Vec) (along, left float64) {
	nearest, start := math.Inf(1), 0.0
	for i := 1; i < len(w); i++ {
		// This is the inner loop of most questions about a way, so it keeps to plain numbers.
		x, y, dx, dy := p.X-w[i-1].X, p.Y-w[i-1].Y, w[i].X-w[i-1].X, w[i].Y-w[i-1].Y
		length := math.Sqrt(dx*dx + dy*dy)
		reach, aside, beyond := (x*dx+y*dy)/length, (y*dx-x*dy)/length, 0.0
		if reach < 0 {
			beyond = reach
		} else if reach > length {
			beyond = reach - length
		}
		if square := aside*aside + beyond*beyond; square < nearest {
			if i == 1 && reach < 0 || i == len(w)-1 && reach > length {
				beyond = 0
			}
			nearest, along, left = square, start+reach-beyond, aside
		}
		start += length
	}
	return along, left
}

// stretch returns the number of the point that ends the stretch so far along, and how far into it that is.
func (w way) stretch(along float64) (i int, into float64) {
	for i = 1; i < len(w)-1 && along > w[i-1].Dist(w[i]); i++ {
		along -= w[i-1].Dist(w[i])
	}
	return i, along
}

func (w way) direction(along float64) game.Vec {
	i, _ := w.stretch(along)
	return w[i-1].Toward(w[i])
}

// at is the reverse of locate.
func (w way) at(along, left float64) game.Vec {
	i, into := w.stretch(along)
	direction := w[i-1].Toward(w[i])
	return w[i-1].Add(direction.Scale(into)).Add(direction.Left().Scale(left))
}

// round returns a route that keeps to one side of a part of the way. On the
// outside of a bend it goes round the corner. On the inside it goes on until it
// is beside the way beyond, or the driver would rejoin short of the obstacle.
func (w way) round(from, to, left float64) []game.Vec {
	for farthest := to + 2*math.Abs(left); to < farthest; to += standOff {
		if along, _ := w.locate(w.at(to-standOff, left)); along > to-2*standOff {
			break
		}
	}
	route := []game.Vec{w.at(from, left)}
	i, _ := w.stretch(from)
	for last, _ := w.stretch(to); i < last; i++ {
		in, out := w[i-1].Toward(w[i]), w[i].Toward(w[i+1])
		if in.Dot(out) < sharpBend && out.Dot(in.Left())*left < 0 {
			route = append(route, w[i].Add(out.Toward(in).Scale(math.Sqrt2*math.Abs(left))))
		}
	}
	return append(route, w.at(to, left))
}

func (w way) length() (metres float64) {
	for i := 1; i < len(w); i++ {
		metres += w[i-1].Dist(w[i])
	}
	return metres
}

// from returns the rest of the way, for one who is at p.
func (w way) from(p game.Vec) way {
	along, _ := w.locate(p)
	i, _ := w.stretch(along)
	return w[i-1:]
}

// near reports whether the way passes within radius of p, between its ends.
func (w way) near(p game.Vec, radius float64) bool {
	along, _ := w.locate(p)
	i, _ := w.stretch(along)
	return p.Dist(p.Onto(w[i-1], w[i])) <= radius
}
