package game

import "math"

// Vec is a position or a direction in metres: X east, Y north, Z up. In a
// position Z is the height above the ground.
type Vec struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v multiplied by k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k, v.Z * k} }

// Len returns the length of v in three dimensions.
func (v Vec) Len() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y + v.Z*v.Z) }

// Flat returns v without its height.
func (v Vec) Flat() Vec { return Vec{X: v.X, Y: v.Y} }

// Dist returns the distance from v to w in the map plane.
func (v Vec) Dist(w Vec) float64 {
	x, y := w.X-v.X, w.Y-v.Y
	return math.Sqrt(x*x + y*y)
}

// Lerp returns the point at the fraction f of the way from v to w.
func (v Vec) Lerp(w Vec, f float64) Vec { return v.Add(w.Sub(v).Scale(f)) }

// Toward returns the unit vector in the map plane that points from v to w, or
// zero if they are at one place.
func (v Vec) Toward(w Vec) Vec {
	d := v.Dist(w)
	if d == 0 {
		return Vec{}
	}
	return Vec{X: (w.X - v.X) / d, Y: (w.Y - v.Y) / d}
}

// Dot returns the scalar product of v and w in the map plane.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Onto returns the point nearest to v, in the map plane, of the line that runs from a to b.
func (v Vec) Onto(a, b Vec) Vec {
	along := a.Toward(b)
	return a.Add(along.Scale(min(max(v.Sub(a).Dot(along), 0), a.Dist(b))))
}

// Left returns v turned a quarter anticlockwise in the map plane.
func (v Vec) Left() Vec { return Vec{X: -v.Y, Y: v.X} }

// Heading returns the unit vector for a direction in degrees clockwise from north.
func Heading(dir float64) Vec {
	sin, cos := math.Sincos(dir * math.Pi / 180)
	return Vec{X: sin, Y: cos}
}
