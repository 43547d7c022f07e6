package compare

import (
	"math"
	"math/rand/v2"
	"testing"
)

// clustered makes matches whose faults share a chance of being freed, which is a half on average.
func clustered(rng *rand.Rand, n int) []Match {
	matches := make([]Match, n)
	for i := range matches {
		chance := rng.Float64()
		for range 10 {
			matches[i].faults = append(matches[i].faults, fault{freed: rng.Float64() < chance})
		}
	}
	return matches
}

// An interval that took the faults for independent would hold the truth in about 7 runs of 10.
func TestIntervalsHoldTheTruthAsOftenAsTheySay(t *testing.T) {
	const runs = 200
	rng, b, held := rand.New(rand.NewPCG(1, 2)), newBootstrap(minMatches, 1), 0
	for range runs {
		if e := b.estimate(b.series(freed, newRecord(clustered(rng, minMatches)))); e.Low != nil && !e.excludes(0.5) {
			held++
		}
	}
	if share := float64(held) / runs; math.Abs(share-confidence) > 0.035 {
		t.Errorf("%.1f%% of the intervals hold the truth", 100*share)
	}
}

func TestPairingShowsAGainThatTheSeedsWouldDrown(t *testing.T) {
	var before, after []Match
	for i := range 12 {
		var m Match
		m.Arrivals = 100 * (i + 1)
		before = append(before, m)
		m.Arrivals += 1 + i%2
		after = append(after, m)
	}
	f := newBootstrap(12, 1).scorecard(overall, newRecord(after), newRecord(before))["arrivals"]
	if *f.Value != 651.5 || *f.High-*f.Low < 300 || *f.Difference.Value != 1.5 || *f.Difference.Low < 1 || *f.Difference.High > 2 || !f.Ratio.excludes(1) {
		t.Errorf("%s, and %s", new(sheet).level(measure{}, f), new(sheet).change(measure{}, f))
	}
}

func TestWhatTheMatchesCannotShowIsLeftOut(t *testing.T) {
	some := []fault{{lost: 10, freed: true}, {lost: 30}}
	for name, c := range map[string]struct {
		faults [][]fault
		want   string
	}{
		"no faults":                  {make([][]fault, 8), "-"},
		"too few matches":            {[][]fault{some, some[:1], some[1:]}, "50.0%"},
		"faults in few of the many":  {append(make([][]fault, 18), some, some[:1]), "66.7%"},
		"the same in every resample": {[][]fault{some, some, some, some, some, some, some, some}, "50.0% (no spread)"},
	} {
		var matches []Match
		for _, faults := range c.faults {
			matches = append(matches, Match{faults: faults})
		}
		f := newBootstrap(len(matches), 1).scorecard(byCause, newRecord(matches), &record{})[freed.key]
		if got := new(sheet).level(freed, f); got != c.want || f.Low != nil || f.Difference.Value != nil {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestPercentilesAreOfTheFaultsOfAResample(t *testing.T) {
	r := newRecord([]Match{{faults: []fault{{lost: 9}, {lost: 1}}}, {faults: []fault{{lost: 5}}}})
	for want, w := range map[float64]weights{1: {2, 0}, 5: {1, 1}} {
		if got := medianLost.of(r, w); got != want {
			t.Errorf("with %v the median is %v, want %v", w, got, want)
		}
	}
}
