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
)

// Track is where something has been in about the last minute. The zero Track is empty.
type Track struct {
	// began is when it was last restarted, and slowSince the start of the last span at a healthy speed.
	began, slowSince float64
	samples          ring[sample]
}

type sample struct {
	t float64
	point
}

// Add notes a position at a later time. Crawl is the lowest healthy speed.
func (k *Track) Add(t float64, pos game.Vec, crawl float64) {
	k.samples.add(sample{t, point{pos.X, pos.Y}})
	then := k.samples.back(k.before(0, CrawlSpan))
	if then.vec().Dist(pos) >= crawlTolerance*crawl*max(t-then.t, CrawlSpan) {
		k.slowSince = then.t
	}
}

// Restart keeps only the newest position, so that what follows is judged by itself.
func (k *Track) Restart() {
	k.samples.n, k.began = 1, k.samples.back(0).t
}

// Age returns the seconds since the last Restart.
func (k *Track) Age() float64 { return k.samples.back(0).t - k.began }

// Slow returns the seconds for which it has not reached a healthy speed, whatever the restarts.
func (k *Track) Slow() float64 { return k.samples.back(0).t - k.slowSince }

// Stall returns the shortest span, of at least minSpan seconds and ending now,
// in which less ground was covered than half a crawl with one halt would cover.
// It is 0 if there is none. A dead stop shows in a short span, and a shuffle in a long one.
func (k *Track) Stall(halt, crawl, minSpan float64) float64 {
	now := k.samples.back(0)
	low, high := now.point, now.point
	limit := min(now.t-k.samples.back(k.samples.n-1).t-halt, maxSpan) * crawl / 2
	minSpan = max(minSpan, halt+minOverdue)
	for i := 1; i < k.samples.n; i++ {
		s := k.samples.back(i)
		widen(&low.x, &high.x, s.x)
		widen(&low.y, &high.y, s.y)
		covered := (high.x-low.x)*(high.x-low.x) + (high.y-low.y)*(high.y-low.y)
		if covered >= limit*limit {
			break
		}
		span := now.t - s.t
		if due := (span - halt) * crawl / 2; span >= minSpan && covered < due*due {
			return span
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

// before returns the number of the newest sample that is at least secs older than the ith, or else that of the oldest.
func (k *Track) before(i int, secs float64) int {
	t := k.samples.back(i).t
	for i+1 < k.samples.n && t-k.samples.back(i).t < secs {
		i++
	}
	return i
}

// Moved returns the displacement over the shortest span of at least secs, or over the whole track if that is shorter.
func (k *Track) Moved(secs float64) game.Vec {
	return k.samples.back(0).vec().Sub(k.samples.back(k.before(0, secs)).vec())
}

// Speed returns the mean speed, as the crow flies, over the shortest span of at least secs. It is 0 if the track is shorter.
func (k *Track) Speed(secs float64) float64 {
	now, then := k.samples.back(0), k.samples.back(k.before(0, secs))
	if now.t-then.t < secs || now.t == then.t {
		return 0
	}
	return now.vec().Dist(then.vec()) / (now.t - then.t)
}

// Stood returns the seconds for which it is known to have stayed within radius of where it is.
func (k *Track) Stood(radius float64) float64 {
	now, i := k.samples.back(0), 0
	for i+1 < k.samples.n && k.samples.back(i+1).vec().Dist(now.vec()) < radius {
		i++
	}
	return now.t - k.samples.back(i).t
}

// SetOffWithin reports whether it stood secs ago, for all that is known, and has since moved by more than radius.
func (k *Track) SetOffWithin(secs, radius float64) bool {
	i := k.before(0, secs)
	then, earlier := k.samples.back(i).vec(), k.samples.back(k.before(i, CrawlSpan/2)).vec()
	return earlier.Dist(then) < radius && k.samples.back(0).vec().Dist(then) > radius
}
