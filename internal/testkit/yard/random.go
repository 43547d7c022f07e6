package yard

import (
	"math"
	"math/rand/v2"

	"github.com/winch/winch/game"
)

// Shapes names the kinds of obstacle that Lay knows.
var Shapes = []string{"wall", "slant", "low", "pocket", "alley", "house", "gate", "funnel", "chicane", "rocks", "village", "bridge", "crowd"}

// Lay returns an obstacle of a shape, with sizes left to chance. It stops a
// vehicle that comes north along x = 0 at about y = 0, and leaves it a way past.
func Lay(shape string, random *rand.Rand) []Box {
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	side := math.Copysign(1, between(-1, 1))
	wall := Wall(-between(3, 25), 0, between(3, 25), 0)
	cup := func(half, depth float64) []Box {
		return []Box{Wall(-half, 0, half, 0), Wall(-half, 0, -half, -depth), Wall(half, 0, half, -depth)}
	}
	// Each thing is a little off the vehicle's approach, which must stay open.
	strew := func(n int, small, large float64) []Box {
		boxes := []Box{Wall(-3, 0, 3, 0)}
		for len(boxes) <= n {
			b := Box{game.Vec{X: between(-45, 45), Y: between(-30, 60)}, between(0, 180), between(small, large), between(small, large), 3, game.HitSolid}
			if !b.Overlaps(Box{Pos: game.Vec{Y: -30}, Length: 60, Width: 6}) {
				boxes = append(boxes, b)
			}
		}
		return boxes
	}
	switch shape {
	case "slant":
		wall.Dir += side * between(20, 55)
		wall.Pos.X, wall.Length = between(-3, 3), between(15, 35)
	case "low":
		wall.Height = 0.6
	case "pocket":
		return cup(between(4, 9), between(8, 24))
	case "alley":
		return cup(between(2.8, 3.6), between(12, 35))
	case "house":
		length := between(8, 40)
		return []Box{{game.Vec{X: between(-3, 3), Y: length / 2}, 0, length, between(10, 24), 5, game.HitSolid}}
	case "gate":
		x, half := side*between(4, 40), between(2.2, 3)
		return []Box{Wall(-200, 0, x-half, 0), Wall(x+half, 0, 200, 0)}
	case "funnel":
		x, y := between(6, 20), -between(8, 20)
		return []Box{Wall(0, 0, x, y), Wall(0, 0, -x, y), Wall(-1, 0, 1, 0)}
	case "chicane":
		y := between(12, 25)
		return []Box{Wall(-3*side, 0, 40*side, 0), Wall(3*side, y, -40*side, y)}
	case "rocks":
		return strew(30, 0.6, 4)
	case "village":
		return strew(14, 6, 14)
	case "bridge":
		return []Box{Pond(105.5, 0, 200, 200), Pond(-105.5, 0, 200, 200), {game.Vec{X: side * 1.6}, between(-20, 20), 4.5, 2.4, 1.6, game.HitVehicle}}
	case "crowd":
		boxes := []Box{Wall(-3, 0, 3, 0)}
		for range 8 {
			boxes = append(boxes, Man(math.Copysign(between(4, 16), between(-1, 1)), between(-20, 10)))
		}
		return boxes
	}
	return []Box{wall}
}

// Hills returns rolling ground whose slopes a vehicle can drive, with crests that a long ray meets.
func Hills(random *rand.Rand) func(game.Vec) float64 {
	x, y := random.Float64()*100, random.Float64()*100
	return func(p game.Vec) float64 {
		return 2*math.Sin((p.X+x)/17)*math.Cos((p.Y+y)/13) + 0.25*math.Sin((p.X+p.Y+x)/4)
	}
}
