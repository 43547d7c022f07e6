package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// way is the line that a driver follows. The zero way leads nowhere.
type way struct {
	// path is kept whole, since a vehicle that backs off rejoins it further back.
	path []game.Vec
	next int
	// swerve is driven before path[next].
	swerve []game.Vec
}

// aim returns the point that the driver is making for.
func (w *way) aim() (game.Vec, bool) {
	switch {
	case len(w.swerve) > 0:
		return w.swerve[0], true
	case w.next < len(w.path):
		return w.path[w.next], true
	default:
		return game.Vec{}, false
	}
}

// pass moves the aim on to the next point.
func (w *way) pass() {
	if len(w.swerve) > 0 {
		w.swerve = w.swerve[1:]
	} else {
		w.next++
	}
}

// end returns where the way leads, if the driver is not yet there.
func (w *way) end() (game.Vec, bool) {
	if _, going := w.aim(); !going {
		return game.Vec{}, false
	}
	return w.path[len(w.path)-1], true
}

// left returns how far it is along the way from p to its end.
func (w *way) left(p game.Vec) (metres float64) {
	for _, points := range [][]game.Vec{w.swerve, w.path[w.next:]} {
		for _, next := range points {
			metres, p = metres+p.Dist(next), next
		}
	}
	return metres
}

// rejoin aims at the end of the stretch of the path that is nearest to p, among
// those within a window of the present one, and returns its nearest point.
func (w *way) rejoin(p game.Vec, window int) (nearest game.Vec) {
	best := math.Inf(1)
	for i, last := max(1, w.next-window), min(len(w.path)-1, w.next+window); i <= last; i++ {
		q := p.Onto(w.path[i-1], w.path[i])
		if d := p.Dist(q); d < best {
			best, nearest, w.next = d, q, i
		}
	}
	w.swerve = nil
	return nearest
}

// shift has the driver keep to the left of the path, by side metres, for a
// stretch that starts just after the point of it where he has rejoined.
func (w *way) shift(at game.Vec, side float64) {
	for _, step := range []float64{8, 14, 14} {
		for at.Dist(w.path[w.next]) <= step {
			if w.next == len(w.path)-1 {
				return
			}
			step -= at.Dist(w.path[w.next])
			at = w.path[w.next]
			w.next++
		}
		along := at.Toward(w.path[w.next])
		at = at.Add(along.Scale(step))
		w.swerve = append(w.swerve, at.Add(along.Left().Scale(side)))
	}
}
