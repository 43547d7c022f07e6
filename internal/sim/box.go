package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// box is a rectangle on the map that stands on the ground: a wall, a hull, a man or a stretch of water.
type box struct {
	centre game.Vec
	// along is the unit vector of its length.
	along                 game.Vec
	length, width, height float64
	what                  game.HitKind
}

// extent returns how far the box reaches from its centre along a unit vector.
func (b box) extent(axis game.Vec) float64 {
	return (b.length*math.Abs(b.along.Dot(axis)) + b.width*math.Abs(b.along.Left().Dot(axis))) / 2
}

// overlap returns how far two boxes would have to be moved to part them. It is negative if they are apart.
func (b box) overlap(other box) float64 {
	between, least := other.centre.Sub(b.centre), math.Inf(1)
	for _, axis := range [4]game.Vec{b.along, b.along.Left(), other.along, other.along.Left()} {
		least = min(least, b.extent(axis)+other.extent(axis)-math.Abs(between.Dot(axis)))
	}
	return least
}

func (b box) contains(p game.Vec) bool {
	offset := p.Sub(b.centre)
	return math.Abs(offset.Dot(b.along)) < b.length/2 && math.Abs(offset.Dot(b.along.Left())) < b.width/2
}

// grown returns the box with a margin on every side.
func (b box) grown(margin float64) box {
	b.length += 2 * margin
	b.width += 2 * margin
	return b
}

// cross returns the shares of the line from one point to another at which the line enters and leaves the box on the map.
func (b box) cross(from, to game.Vec) (enter, leave float64, crosses bool) {
	enter, leave = 0, 1
	for _, slab := range [2]struct {
		axis game.Vec
		half float64
	}{{b.along, b.length / 2}, {b.along.Left(), b.width / 2}} {
		start, step := from.Sub(b.centre).Dot(slab.axis), to.Sub(from).Dot(slab.axis)
		if step == 0 {
			if math.Abs(start) >= slab.half {
				return 0, 0, false
			}
			continue
		}
		near, far := (-slab.half-start)/step, (slab.half-start)/step
		enter = max(enter, min(near, far))
		leave = min(leave, max(near, far))
	}
	return enter, leave, enter < leave
}

// rotated returns a vector turned anticlockwise by an angle in radians.
func rotated(v game.Vec, angle float64) game.Vec {
	sin, cos := math.Sincos(angle)
	return v.Scale(cos).Add(v.Left().Scale(sin))
}

// angleBetween returns the anticlockwise turn from one direction to another, in radians from -π to π.
func angleBetween(from, to game.Vec) float64 { return math.Atan2(from.Left().Dot(to), from.Dot(to)) }

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }
