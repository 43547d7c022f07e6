package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// path is the line that a driver follows. The zero path leads nowhere.
type path struct {
	// points are all kept, since a vehicle that backs off rejoins the path further back.
	points []game.Vec
	next   int
	// swerve is driven before points[next].
	swerve []game.Vec
}

// aim returns the point that the driver is making for.
func (p *path) aim() (game.Vec, bool) {
	switch {
	case len(p.swerve) > 0:
		return p.swerve[0], true
	case p.next < len(p.points):
		return p.points[p.next], true
	default:
		return game.Vec{}, false
	}
}

// pass moves the aim on to the next point.
func (p *path) pass() {
	if len(p.swerve) > 0 {
		p.swerve = p.swerve[1:]
	} else {
		p.next++
	}
}

// end returns where the path leads, if the driver is not yet there.
func (p *path) end() (game.Vec, bool) {
	if _, going := p.aim(); !going {
		return game.Vec{}, false
	}
	return p.points[len(p.points)-1], true
}

// left returns how far it is along the path from a position to its end.
func (p *path) left(at game.Vec) (metres float64) {
	for _, points := range [][]game.Vec{p.swerve, p.points[p.next:]} {
		for _, next := range points {
			metres, at = metres+at.Dist(next), next
		}
	}
	return metres
}

// rejoin aims at the end of the stretch of the path that is nearest to a position, among
// those within a window of the current one, and returns its nearest point.
func (p *path) rejoin(at game.Vec, window int) (nearest game.Vec) {
	best := math.Inf(1)
	first, last := max(1, p.next-window), min(len(p.points)-1, p.next+window)
	for i := first; i <= last; i++ {
		q := at.Onto(p.points[i-1], p.points[i])
		if d := at.Dist(q); d < best {
			best, nearest, p.next = d, q, i
		}
	}
	p.swerve = nil
	return nearest
}

// shift has the driver keep to the left of the path, by side metres, for a
// stretch that starts just after the point of it where he has rejoined.
func (p *path) shift(at game.Vec, side float64) {
	for _, step := range []float64{8, 14, 14} {
		for at.Dist(p.points[p.next]) <= step {
			if p.next == len(p.points)-1 {
				return
			}
			step -= at.Dist(p.points[p.next])
			at = p.points[p.next]
			p.next++
		}
		along := at.Toward(p.points[p.next])
		at = at.Add(along.Scale(step))
		p.swerve = append(p.swerve, at.Add(along.Left().Scale(side)))
	}
}

// crosses reports whether the next few hundred metres of the path, from a position, lead into a box.
func (p *path) crosses(at game.Vec, b box) bool {
	rest := *p
	for range 16 {
		aim, going := rest.aim()
		if !going {
			break
		}
		if _, _, crosses := b.cross(at, aim); crosses {
			return true
		}
		at = aim
		rest.pass()
	}
	return false
}
