package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// Progress is measured by positions alone, since a host may leave out the
// velocity and spinning wheels have plenty. It is never measured toward the
// goal, from which a good road may lead away for miles.

// recent holds the newest items of a series.
type recent[Item any] struct {
	next, n int
	items   [64]Item
}

func (r *recent[Item]) add(item Item) {
	r.items[r.next] = item
	r.next, r.n = (r.next+1)%len(r.items), min(r.n+1, len(r.items))
}

// back returns the item that came i before the newest.
func (r *recent[Item]) back(i int) *Item { return &r.items[uint(r.next-1-i)%uint(len(r.items))] }

type point struct{ x, y float64 }

func (p point) vec() game.Vec { return game.Vec{X: p.x, Y: p.y} }

// track is where a mover has been in about the last minute.
type track struct{ recent[sample] }

type sample struct {
	t float64
	point
}

// longestSpan keeps a slow host from having a crawl up a set of hairpins judged as a whole.
const longestSpan = 60

// stalled reports whether, over some span that ends now and is longer than a
// halt, the mover has covered less ground than half a crawl would. A dead stop
// shows in the shortest span; jitter and shuffling show in a longer one.
func (k *track) stalled(halt, crawl float64) bool {
	now := k.back(0)
	low, high := now.point, now.point
	most := min(now.t-k.back(k.n-1).t-halt, longestSpan) * crawl / 2
	for i := 1; i < k.n; i++ {
		s := k.back(i)
		widen(&low.x, &high.x, s.x)
		widen(&low.y, &high.y, s.y)
		covered := (high.x-low.x)*(high.x-low.x) + (high.y-low.y)*(high.y-low.y)
		if covered >= most*most {
			return false
		}
		overdue := now.t - s.t - halt
		if due := overdue * crawl / 2; overdue >= 1.9 && covered < due*due {
			return true
		}
	}
	return false
}

// widen is twice as fast as min and max, which must look out for NaN.
func widen(low, high *float64, x float64) {
	if x < *low {
		*low = x
	} else if x > *high {
		*high = x
	}
}

// before returns the number of the newest sample that is at least secs older than the ith, or else that of the oldest.
func (k *track) before(i int, secs float64) int {
	t := k.back(i).t
	for i+1 < k.n && t-k.back(i).t < secs {
		i++
	}
	return i
}

// stood returns how long the mover is known to have stayed where it is.
func (k *track) stood() float64 {
	now, i := k.back(0), 0
	for i+1 < k.n && k.back(i+1).vec().Dist(now.vec()) < budge {
		i++
	}
	return now.t - k.back(i).t
}

// setOffWithin reports whether the mover stood secs ago, for all that is known, and has moved since.
func (k *track) setOffWithin(secs float64) bool {
	i := k.before(0, secs)
	then := k.back(i).vec()
	return k.back(k.before(i, settleSecs)).vec().Dist(then) < budge && k.back(0).vec().Dist(then) > budge
}

// speed returns the mean speed, as the crow flies, over the shortest span of
// at least secs, or 0 if it has not been watched for so long.
func (k *track) speed(secs float64) float64 {
	now, then := k.back(0), k.back(k.before(0, secs))
	if now.t-then.t < max(secs, samplePeriod) {
		return 0
	}
	return now.vec().Dist(then.vec()) / (now.t - then.t)
}

// trail is the last few hundred metres that a mover has covered, however slowly.
type trail struct {
	// retraced is how far it has lately followed its own trail, the same way round.
	retraced float64
	// It last turned through a right angle sinceTurn crumbs ago. One that has not lately is in no loop.
	turnedTo  game.Vec
	sinceTurn int
	recent[point]
}

const (
	crumbGap   = 8   // and how near to an older stretch counts as on it
	loopReach  = 150 // no loop is wider
	loopProof  = 25  // a turn in three points retraces less
	courseBase = 25  // no shuffle is longer
)

// extend adds a crumb if the mover has gone far enough, and reports whether it did.
func (l *trail) extend(pos game.Vec) bool {
	if l.n > 0 {
		last := l.back(0).vec()
		step := last.Dist(pos)
		if step < crumbGap {
			return false
		}
		heading := pos.Sub(last).Scale(1 / step)
		if l.sinceTurn++; heading.Dot(l.turnedTo) <= 0 {
			l.turnedTo, l.sinceTurn = heading, 0
		}
		if l.sinceTurn < loopReach/crumbGap && l.retraces(pos, heading) {
			l.retraced += step
		} else if l.retraced > 0 {
			l.retraced = max(0, min(l.retraced, 2*loopProof)-step/2)
		}
	}
	l.add(point{pos.X, pos.Y})
	return true
}

func (l *trail) retraces(pos, heading game.Vec) bool {
	for i := 2; i+1 < l.n; i++ {
		from, to := l.back(i+1).vec(), l.back(i).vec()
		if gap := to.Sub(pos); gap.Dot(gap) > loopReach*loopReach {
			return false
		}
		// Most stretches lie wholly behind, which is cheap to tell. A long one is a chord of the true way.
		if stretch := to.Sub(from); pos.Sub(to).Dot(stretch) <= 0 &&
			stretch.Dot(heading) > stretch.Len()/2 && pos.Dist(pos.Onto(from, to)) < max(crumbGap, stretch.Len()/3) {
			return true
		}
	}
	return false
}

// cameBy reports whether the mover passed a spot, on a heading, no more than so many metres ago.
func (l *trail) cameBy(pos, heading game.Vec, metres float64) bool {
	for i := 1; i < l.n && metres > 0; i++ {
		from, to := l.back(i).vec(), l.back(i-1).vec()
		if from.Toward(to).Dot(heading) > 0.5 && pos.Dist(pos.Onto(from, to)) < crumbGap {
			return true
		}
		metres -= from.Dist(to)
	}
	return false
}

// circling reports whether the mover is going over the same ground again.
func (l *trail) circling() bool { return l.retraced >= loopProof }

// forgive allows for a manoeuvre, which may well go over old ground.
func (l *trail) forgive() { l.retraced = -2 * loopProof }

// forget keeps only enough of the trail to tell the course, for a mover that may be sent over all of it again.
func (l *trail) forget() {
	l.n = min(l.n, courseBase/crumbGap+2)
	l.forgive()
}

// course returns the direction in which the mover came to pos, or zero if that is not known.
func (l *trail) course(pos game.Vec) game.Vec {
	for i := range l.n {
		if from := l.back(i).vec(); from.Dist(pos) >= courseBase {
			return from.Toward(pos)
		}
	}
	return game.Vec{}
}

// bearing returns a direction in degrees clockwise from north.
func bearing(v game.Vec) float64 { return math.Mod(math.Atan2(v.X, v.Y)*180/math.Pi+360, 360) }
