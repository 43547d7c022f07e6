package planner

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// Pose is where a hull's centre is on the map, and the unit vector that it faces along.
type Pose struct{ Pos, Facing game.Vec }

// Dir returns the pose's heading in degrees clockwise from north.
func (p Pose) Dir() float64 {
	return math.Mod(math.Atan2(p.Facing.X, p.Facing.Y)*180/math.Pi+360, 360)
}

// At returns the point that is so far ahead of the pose and so far to its left.
func (p Pose) At(ahead, left float64) game.Vec {
	return game.Vec{X: p.Pos.X + ahead*p.Facing.X - left*p.Facing.Y, Y: p.Pos.Y + ahead*p.Facing.Y + left*p.Facing.X}
}

// Locate is the reverse of At.
func (p Pose) Locate(v game.Vec) (ahead, left float64) {
	x, y := v.X-p.Pos.X, v.Y-p.Pos.Y
	return x*p.Facing.X + y*p.Facing.Y, y*p.Facing.X - x*p.Facing.Y
}

// then returns the pose that is reached from p by a move, which is given as if p were at the origin facing east.
func (p Pose) then(move Pose) Pose {
	return Pose{p.At(move.Pos.X, move.Pos.Y), Pose{Facing: p.Facing}.At(move.Facing.X, move.Facing.Y)}
}

// The size of the biggest hull that can be planned for.
const (
	MaxLength = 20.0
	MaxWidth  = 8.0
)

// Hull is the shape of a vehicle on the map.
type Hull struct {
	game.Size
	// Tracked hulls can turn on the spot.
	Tracked bool
}

// Gap returns how far a point is outside the hull at a pose, measured square to
// its nearest side. It is negative for a point inside.
func (h Hull) Gap(at Pose, point game.Vec) float64 {
	ahead, left := at.Locate(point)
	return max(math.Abs(ahead)-h.Length/2, math.Abs(left)-h.Width/2)
}

// Radius returns the distance from the hull's centre to its corners.
func (h Hull) Radius() float64 { return math.Sqrt(h.Length*h.Length+h.Width*h.Width) / 2 }

// Outline returns points round the hull at a pose, as an obstacle to others.
func (h Hull) Outline(at Pose) []Point {
	x, y := h.Length/2, h.Width/2
	corners := []game.Vec{at.At(x, y), at.At(x, -y), at.At(-x, -y), at.At(-x, y)}
	var points []Point
	for i, corner := range corners {
		points = appendLine(points, corner, corners[(i+1)%len(corners)], game.HitVehicle)
	}
	return points
}

// Path is a run of poses at most a metre apart, which a hull can drive through.
type Path []Pose

// Direction returns 1 if the hull goes forward from pose i to the next, -1 if
// it goes backward, and 0 if it turns on the spot.
func (p Path) Direction(i int) float64 {
	ahead, _ := p[i].Locate(p[i+1].Pos)
	if math.Abs(ahead) < 1e-3 {
		return 0
	}
	return math.Copysign(1, ahead)
}

// keepsTo reports whether each pose is within a distance of another path.
func (p Path) keepsTo(other Path, distance float64) bool {
	for _, pose := range p {
		if !slices.ContainsFunc(other, func(o Pose) bool { return o.Pos.Dist(pose.Pos) < distance }) {
			return false
		}
	}
	return true
}

// angleBetween returns the size of the angle between two headings in radians.
func angleBetween(a, b float64) float64 {
	turns := (a - b) / (2 * math.Pi)
	return math.Abs(turns-math.Floor(turns+0.5)) * 2 * math.Pi
}

// angleOf returns the angle of a direction, anticlockwise from east.
func angleOf(v game.Vec) float64 { return math.Atan2(v.Y, v.X) }

// raised returns a point at a height above the ground.
func raised(v game.Vec, height float64) game.Vec { return game.Vec{X: v.X, Y: v.Y, Z: height} }

// Body is a hull at a pose.
type Body struct {
	Hull
	Pose
}

// Near reports whether two bodies are less than a distance apart, as measured square to their sides.
func (b Body) Near(other Body, distance float64) bool {
	return !b.parts(other, distance) && !other.parts(b, distance)
}

// parts reports whether all of the other body is at least a distance beyond one of this one's sides.
func (b Body) parts(other Body, distance float64) bool {
	ahead, left := b.Locate(other.Pos)
	cos, sin := math.Abs(b.Facing.Dot(other.Facing)), math.Abs(b.Facing.Left().Dot(other.Facing))
	return math.Abs(ahead) >= distance+(b.Length+cos*other.Length+sin*other.Width)/2 ||
		math.Abs(left) >= distance+(b.Width+sin*other.Length+cos*other.Width)/2
}
