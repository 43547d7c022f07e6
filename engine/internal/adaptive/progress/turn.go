package progress

import (
	"math"

	"github.com/winch/winch/game"
)

// Turn adds up the changes of a direction, in degrees. The zero Turn has not begun.
type Turn struct {
	last game.Opt[float64]
	// net is the sum of the changes, and farthest the greatest that it has been either way.
	net, farthest float64
}

// Add notes the next direction, and returns by how much it takes the turn farther than it has been. A wobble gains nothing.
func (t *Turn) Add(dir float64) (gained float64) {
	change := dir - t.last.Or(dir)
	t.net += change - 360*math.Round(change/360) // math.Remainder is many times slower
	t.last = game.Some(dir)
	gained = max(0, math.Abs(t.net)-t.farthest)
	t.farthest += gained
	return gained
}

// Circles returns how many times it has turned right round, one way or the other.
func (t *Turn) Circles() float64 { return math.Abs(t.net) / 360 }

// Bearing returns a direction in degrees clockwise from north.
func Bearing(v game.Vec) float64 { return 180 + math.Atan2(-v.X, -v.Y)*180/math.Pi }
