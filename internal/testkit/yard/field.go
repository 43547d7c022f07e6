// Package yard is a small host for tests of sight and the tow: boxes on a
// field, rays, and drivers who head straight for their goals and press for ever
// on what they meet. It shares no geometry with the engine, so it can judge it.
package yard

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// Box is an obstacle, or a stretch of water.
type Box struct {
	Pos game.Vec
	// Dir is the heading of its length, in degrees clockwise from north.
	Dir                   float64
	Length, Width, Height float64
	What                  game.HitKind
}

// Wall returns a wall 2 m high and 1 m thick between two points.
func Wall(x1, y1, x2, y2 float64) Box {
	from, to := game.Vec{X: x1, Y: y1}, game.Vec{X: x2, Y: y2}
	return Box{from.Lerp(to, 0.5), bearing(to.Sub(from)), from.Dist(to), 1, 2, game.HitSolid}
}

// Man returns a man who stands at a point.
func Man(x, y float64) Box { return Box{game.Vec{X: x, Y: y}, 0, 0.5, 0.5, 1.8, game.HitMan} }

// Pond returns water that is so wide from west to east, and so long from south to north.
func Pond(x, y, width, length float64) Box {
	return Box{game.Vec{X: x, Y: y}, 0, length, width, 0, game.HitWater}
}

func bearing(v game.Vec) float64 { return math.Atan2(v.X, v.Y) * 180 / math.Pi }

// local returns a point in the box's own axes.
func (b Box) local(p game.Vec) [3]float64 {
	along, offset := game.Heading(b.Dir), p.Sub(b.Pos)
	return [3]float64{offset.Dot(along), offset.Dot(along.Left()), p.Z}
}

// Covers reports whether a point of the map is within the box.
func (b Box) Covers(p game.Vec) bool {
	at := b.local(p)
	return math.Abs(at[0]) <= b.Length/2 && math.Abs(at[1]) <= b.Width/2
}

// Overlaps reports whether two boxes share any ground.
func (b Box) Overlaps(other Box) bool {
	if b.Pos.Dist(other.Pos) > (b.Length+b.Width+other.Length+other.Width)/2 {
		return false
	}
	mine, theirs := game.Heading(b.Dir), game.Heading(other.Dir)
	for _, axis := range []game.Vec{mine, mine.Left(), theirs, theirs.Left()} {
		extent := b.Length*math.Abs(axis.Dot(mine)) + b.Width*math.Abs(axis.Dot(mine.Left())) +
			other.Length*math.Abs(axis.Dot(theirs)) + other.Width*math.Abs(axis.Dot(theirs.Left()))
		if math.Abs(axis.Dot(b.Pos.Sub(other.Pos))) >= extent/2 {
			return false
		}
	}
	return true
}

// entry returns the share of a ray at which it enters the box. It is negative
// for a ray that starts inside, and over 1 for one that misses. Water is as high as the sky.
func (b Box) entry(r game.Ray) float64 {
	from, to := b.local(r[0]), b.local(r[1])
	low, high := [3]float64{-b.Length / 2, -b.Width / 2, -1e9}, [3]float64{b.Length / 2, b.Width / 2, b.Height}
	if b.What == game.HitWater {
		high[2] = 1e9
	}
	enter, leave := math.Inf(-1), math.Inf(1)
	for i := range from {
		first, second := (low[i]-from[i])/(to[i]-from[i]), (high[i]-from[i])/(to[i]-from[i])
		enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
	}
	if !(enter <= leave && leave >= 0) {
		return math.Inf(1)
	}
	return enter
}

// Field is the ground and what stands on it.
type Field struct {
	Boxes []Box
	// Elevation gives the terrain's height. Without it the ground is flat.
	Elevation func(game.Vec) float64
}

func (f *Field) elevation(p game.Vec) float64 {
	if f.Elevation == nil {
		return 0
	}
	return f.Elevation(p)
}

// Wet reports whether a point is in water.
func (f *Field) Wet(p game.Vec) bool {
	return slices.ContainsFunc(f.Boxes, func(b Box) bool { return b.What == game.HitWater && b.Covers(p) })
}

// Cast returns the hits of some rays on the field and on more boxes.
func (f *Field) Cast(rays []game.Ray, more ...Box) []game.Hit {
	boxes := slices.Concat(f.Boxes, more)
	var hits []game.Hit
	for i, r := range rays {
		length := r[0].Dist(r[1])
		r[0].Z += f.elevation(r[0])
		r[1].Z += f.elevation(r[1])
		first, what, water := f.groundEntry(r), game.HitGround, math.Inf(1)
		for _, b := range boxes {
			if b.Pos.Dist(r[0]) > length+b.Length+b.Width {
				continue
			}
			b.Height += f.elevation(b.Pos.Onto(r[0], r[1]).Onto(b.Pos.Sub(game.Heading(b.Dir).Scale(b.Length/2)), b.Pos.Add(game.Heading(b.Dir).Scale(b.Length/2))))
			switch share := b.entry(r); {
			case b.What == game.HitWater:
				water = min(water, max(share, 0))
			case share >= 0 && share < first:
				first, what = share, b.What
			}
		}
		if first <= 1 {
			hits = append(hits, game.Hit{Ray: i, At: math.Round(first*length*10) / 10, What: what})
		}
		if water <= min(first, 1) {
			hits = append(hits, game.Hit{Ray: i, At: math.Round(water*length*10) / 10, What: game.HitWater})
		}
	}
	return hits
}

// groundEntry is entry for the terrain, with heights above the sea.
func (f *Field) groundEntry(r game.Ray) float64 {
	if f.Elevation != nil {
		steps := math.Ceil(2 * r[0].Dist(r[1]))
		for i := 1.0; i < steps; i++ {
			p := r[0].Lerp(r[1], i/steps)
			if p.Z < f.Elevation(p) {
				return i / steps
			}
		}
	}
	return math.Inf(1)
}
