package progress

import (
	"math"

	"github.com/winch/winch/game"
)

const (
	// crumbGap is the distance between the points of a trail, and how near to it counts as on it, in metres.
	crumbGap = 8
	// MaxLoop is the width of the widest loop that is noticed, in metres.
	MaxLoop = 150
	// loopSecs is how long a trail must be retraced. Healthy drivers double back and make a loop, or at speed two.
	loopSecs = 40
	// maxCrumbSecs is the most that one point adds to that time, since a halt on old ground is no loop, nor is one slow lap's overlap.
	maxCrumbSecs = 5
	// courseBase is the distance over which a course is measured, in metres. No shuffle is longer.
	courseBase = 25
)

// Trail is the last few hundred metres that something has covered, however slowly. The zero Trail is empty.
type Trail struct {
	// extended is the time of the newest point.
	extended float64
	// retraced is the seconds for which it has lately followed its own trail, the same way round.
	retraced float64
	// It last turned through a right angle, to turnedTo, sinceTurn points ago. One that has not lately is in no loop.
	turnedTo  game.Vec
	sinceTurn int
	crumbs    ring[point]
}

// Extend adds a position if it is far enough from the last, and reports whether it did.
func (l *Trail) Extend(t float64, pos game.Vec) bool {
	if l.crumbs.n > 0 {
		last := l.crumbs.back(0).vec()
		if last.Dist(pos) < crumbGap {
			return false
		}
		l.turn(last.Toward(pos), pos, min(t-l.extended, maxCrumbSecs))
	}
	l.crumbs.add(point{pos.X, pos.Y})
	l.extended = t
	return true
}

func (l *Trail) turn(heading, pos game.Vec, secs float64) {
	l.sinceTurn++
	if heading.Dot(l.turnedTo) <= 0 {
		l.turnedTo, l.sinceTurn = heading, 0
	}
	switch {
	case l.sinceTurn >= MaxLoop/crumbGap:
		l.retraced = 0
	case l.retraces(pos, heading):
		l.retraced += secs
	default:
		l.retraced = max(0, min(l.retraced, loopSecs+maxCrumbSecs)-secs/4)
	}
}

func (l *Trail) retraces(pos, heading game.Vec) bool {
	for i := 2; i+1 < l.crumbs.n; i++ {
		from, to := l.crumbs.back(i+1).vec(), l.crumbs.back(i).vec()
		if gap := to.Sub(pos); gap.Dot(gap) > MaxLoop*MaxLoop {
			return false
		}
		// Most stretches lie wholly behind, which is cheap to tell. A long one is a chord of the true way.
		stretch := to.Sub(from)
		if pos.Sub(to).Dot(stretch) <= 0 && stretch.Dot(heading) > stretch.Len()/2 &&
			pos.Dist(pos.Onto(from, to)) < max(crumbGap, stretch.Len()/3) {
			return true
		}
	}
	return false
}

// Circling returns the seconds for which it has gone over the same ground again, or 0 if that is too few to tell.
func (l *Trail) Circling() float64 {
	if l.retraced < loopSecs {
		return 0
	}
	return l.retraced
}

// Retracing reports whether it has lately gone over any of its trail again.
func (l *Trail) Retracing() bool { return l.retraced > 0 }

// Restart has any circling so far count for nothing.
func (l *Trail) Restart() { l.retraced = 0 }

// Shorten keeps only enough to tell the course, for one that may be sent over all of its trail again.
func (l *Trail) Shorten() {
	for i := range l.crumbs.n {
		if l.Back(i).Dist(l.Back(0)) >= courseBase {
			l.crumbs.n = i + 1
			break
		}
	}
	l.Restart()
}

// Clear empties the trail.
func (l *Trail) Clear() { l.crumbs.n, l.retraced = 0, 0 }

// Len returns the number of points.
func (l *Trail) Len() int { return l.crumbs.n }

// Back returns the point that came i before the newest.
func (l *Trail) Back(i int) game.Vec { return l.crumbs.back(i).vec() }

// CameBy reports whether it passed a spot, on a heading, no more than so many metres ago.
func (l *Trail) CameBy(pos, heading game.Vec, metres float64) bool {
	for i := 1; i < l.crumbs.n && metres > 0; i++ {
		from, to := l.Back(i), l.Back(i-1)
		if from.Toward(to).Dot(heading) > 0.5 && pos.Dist(pos.Onto(from, to)) < crumbGap {
			return true
		}
		metres -= from.Dist(to)
	}
	return false
}

// DueNorth reports whether it set out exactly north, and has not left that line on its way to pos.
func (l *Trail) DueNorth(pos game.Vec) bool {
	n := l.crumbs.n
	return n > 1 && l.Back(n-2).Y > l.Back(n-1).Y && math.Abs(pos.X-l.Back(n-1).X) < still
}

// Course returns the direction in which it came to pos, or zero if that is not known.
func (l *Trail) Course(pos game.Vec) game.Vec {
	for i := range l.crumbs.n {
		if from := l.Back(i); from.Dist(pos) >= courseBase {
			return from.Toward(pos)
		}
	}
	return game.Vec{}
}
