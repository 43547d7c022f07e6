// Package progress judges from positions alone whether something is getting on.
// A host may leave out the velocity, and spinning wheels have plenty of it. Nor
// does the distance to a goal count, since a good road may lead away for miles.
package progress

import "github.com/winch/winch/game"

const (
	// CrawlSpan is the time over which a speed is measured, in seconds. It evens out positions that are a metre off.
	CrawlSpan = 7
	// crawlTolerance is the share of the lowest healthy speed that still counts as that speed.
	crawlTolerance = 0.85
	// maxSpan, in seconds, keeps a crawl up a set of hairpins from being judged as a whole.
	maxSpan = 60
	// minOverdue is how much longer than a halt a stop must last, in seconds: two samples, less their jitter.
	minOverdue = 1.9
	// still is how far a hull that stands may rock on its springs, in metres.
	still = 0.02
	// steadyLeg is the least length, in seconds, of each of the three spans over which a steady velocity is the same.
	steadyLeg = 2
)

// Track is where something has been in about the last minute, or for as long as
// it has stood. The zero Track is empty, and must be added to before it is asked.
type Track struct {
	// began is when it was last restarted, and slowSince the start of the last span at a healthy speed.
	began, slowSince float64
	stays            ring[stay]
}

// stay is the time spent at one point. For something that moves, that is a single sample.
type stay struct {
	from, to float64
	point
}

// Add notes a position at a later time. Crawl is the lowest healthy speed.
func (k *Track) Add(t float64, pos game.Vec, crawl float64) {
	if k.stays.n > 0 && k.stays.back(0).vec().Dist(pos) < still {
		k.stays.back(0).to = t
	} else {
		k.stays.add(stay{t, t, point{pos.X, pos.Y}})
	}
	then, span := k.before(CrawlSpan)
	if then.Dist(pos) >= crawlTolerance*crawl*max(span, CrawlSpan) {
		k.slowSince = t - span
	}
}

// Restart keeps only the newest position, so that what follows is judged by itself.
func (k *Track) Restart() {
	now := k.stays.back(0)
	k.stays.n, k.began, now.from = 1, now.to, now.to
}

// Age returns the seconds since the last Restart.
func (k *Track) Age() float64 { return k.stays.back(0).to - k.began }

// Slow returns the seconds for which it has not reached a healthy speed, whatever the restarts.
func (k *Track) Slow() float64 { return k.stays.back(0).to - k.slowSince }

// Stall returns the shortest span, of at least minSpan seconds and ending now,
// in which less ground was covered than half a crawl with one halt would cover.
// It is 0 if there is none. A dead stop shows in a short span, and a shuffle in a long one.
func (k *Track) Stall(halt, crawl, minSpan float64) float64 {
	now := k.stays.back(0)
	low, high := now.point, now.point
	minSpan = max(minSpan, halt+minOverdue)
	for i := range k.stays.n {
		s := k.stays.back(i)
		widen(&low.x, &high.x, s.x)
		widen(&low.y, &high.y, s.y)
		crawlSecs := low.vec().Dist(high.vec()) / (crawl / 2)
		if crawlSecs >= maxSpan {
			break
		}
		if span := now.to - s.from; span >= minSpan && span > halt+crawlSecs {
			return max(now.to-s.to, minSpan, halt+crawlSecs)
		}
	}
	return 0
}

// widen is twice as fast as min and max, which must look out for NaN.
func widen(low, high *float64, x float64) {
	if x < *low {
		*low = x
	} else if x > *high {
		*high = x
	}
}

// before returns the newest position that is at least secs old, or else the oldest, and its age.
func (k *Track) before(secs float64) (pos game.Vec, age float64) {
	now, s := k.stays.back(0).to, k.stays.back(0)
	for i := 1; i < k.stays.n && now-s.from < secs; i++ {
		s = k.stays.back(i)
	}
	return s.vec(), min(max(now-s.to, secs), now-s.from)
}

// Moved returns the displacement over the shortest span of at least secs, or over the whole track if that is shorter.
func (k *Track) Moved(secs float64) game.Vec {
	then, _ := k.before(secs)
	return k.stays.back(0).vec().Sub(then)
}

// Velocity returns the mean velocity over the shortest span of at least secs. It is zero if the track is shorter.
func (k *Track) Velocity(secs float64) game.Vec {
	then, span := k.before(secs)
	if span < secs || span == 0 {
		return game.Vec{}
	}
	return k.stays.back(0).vec().Sub(then).Scale(1 / span)
}

// Speed returns the length of the Velocity.
func (k *Track) Speed(secs float64) float64 { return k.Velocity(secs).Len() }

// Steady reports whether it has lately kept one velocity, however small. Neither jitter nor a hull that rocks does that.
func (k *Track) Steady() bool {
	_, leg := k.before(steadyLeg)
	velocity := func(legs float64) game.Vec { return k.Velocity((legs - 0.05) * leg) } // the next sample may come a little early
	mean := velocity(3)
	return max(velocity(1).Dist(mean), velocity(2).Dist(mean)) < mean.Len()/3
}

// Stood returns the seconds for which it is known to have stayed within radius of where it is.
func (k *Track) Stood(radius float64) float64 {
	now, i := k.stays.back(0), 0
	for i+1 < k.stays.n && k.stays.back(i+1).vec().Dist(now.vec()) < radius {
		i++
	}
	return now.to - k.stays.back(i).from
}

// SetOffWithin reports whether it stood secs ago, for all that is known, and has since moved by more than radius.
func (k *Track) SetOffWithin(secs, radius float64) bool {
	then, age := k.before(secs)
	earlier, _ := k.before(age + CrawlSpan/2)
	return earlier.Dist(then) < radius && k.stays.back(0).vec().Dist(then) > radius
}
