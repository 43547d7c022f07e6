package compare

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	confidence = 0.95
	resamples  = 4000
	// minMatches is the least that have enough different resamples for an interval.
	minMatches = 8
)

// Estimate is a figure and its confidence interval. Value is nil if the matches
// cannot give it, as a share of no faults. Low and High are nil with too few
// matches, if it rests on too few of them, or if it is the same in all.
type Estimate struct {
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	// flat is set if there is no interval because resampling does not move it.
	flat bool
}

// excludes reports whether the interval is known and leaves x out.
func (e Estimate) excludes(x float64) bool { return e.Low != nil && (x < *e.Low || x > *e.High) }

// bootstrap resamples whole matches, since the faults of one share its map and
// its hazards and are no independent draws. Every arm gets the same resamples,
// which is what pairs them.
type bootstrap struct {
	// draws starts with the matches as they were played.
	draws []weights
	// tail is the share of the resamples that lies beyond each end of an interval.
	tail float64
}

func newBootstrap(matches int, seed uint64) bootstrap {
	b := bootstrap{draws: []weights{slices.Repeat(weights{1}, matches)}}
	if matches < minMatches {
		return b
	}
	rng := rand.New(rand.NewPCG(seed, 0xb007))
	for range resamples {
		w := make(weights, matches)
		for range matches {
			w[rng.IntN(matches)]++
		}
		b.draws = append(b.draws, w)
	}
	// Plain percentiles are too narrow for few matches, as a normal interval is beside Student's.
	n := float64(matches)
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile((1 - confidence) / 2)
	b.tail = distuv.UnitNormal.CDF(t * math.Sqrt(n/(n-1)))
	return b
}

// series is a figure in each of a bootstrap's draws.
type series []float64

func (b bootstrap) series(m measure, r *record) series {
	s := make(series, len(b.draws))
	for i, w := range b.draws {
		s[i] = m.of(r, w)
	}
	return s
}

func (s series) with(other series, join func(a, b float64) float64) series {
	joined := make(series, len(s))
	for i := range s {
		joined[i] = join(s[i], other[i])
	}
	return joined
}

func undefined(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }

func (b bootstrap) estimate(s series) Estimate {
	if undefined(s[0]) {
		return Estimate{}
	}
	e := Estimate{Value: new(s[0])}
	drawn := slices.DeleteFunc(slices.Clone(s[1:]), undefined)
	// A resample that lacks the figure could have lain beyond either end.
	beyond := int(b.tail*resamples) - (resamples - len(drawn))
	if beyond < 0 {
		return e
	}
	slices.Sort(drawn)
	e.flat = drawn[0] == drawn[len(drawn)-1]
	if !e.flat {
		e.Low, e.High = new(drawn[beyond]), new(drawn[len(drawn)-1-beyond])
	}
	return e
}
