package report

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// night is a mission of some team-hours, with incidents that each lose some seconds.
func night(t *testing.T, build string, teamHours, incidents, seconds int) *Report {
	t.Helper()
	log := "WASPRELEASE|v1|candidate=" + build + "\n" + spell("0 server M; 0 linked; 0 totals 0") +
		strings.Repeat(spell(fmt.Sprintf("9 truck obstacle v1; 9 tow 1 v1; 9 towed %d v1", seconds)), incidents) +
		spell(fmt.Sprint("60 totals ", teamHours*3600))
	return read(t, Filter{}, strings.NewReader(log), "-")
}

func compare(t *testing.T, old, current *Report) *Report {
	t.Helper()
	if err := current.CompareWith(old); err != nil {
		t.Fatal(err)
	}
	return current
}

func TestABaselineGivesRatesForEachTeamHour(t *testing.T) {
	r := compare(t, night(t, "b88", 20, 40, 300), night(t, "b89", 40, 80, 30))
	same(t, r.Baseline.Rates[0], Rate{"vehicle-minutes lost", 200, 40, 10, 1, verdictBetter})
	says(t, unwrapped(r), "Baseline build b88, adaptive policy: 1 mission, 20 team-hours", "New build b89",
		"vehicle-minutes lost 10 (200) 1 (40) -90% better", "incidents 2 (40) 2 (80) the same", "not: Warning")
}

func TestASmallSampleGetsAWarningAndNoVerdict(t *testing.T) {
	for _, r := range []*Report{
		compare(t, night(t, "a", 2, 40, 300), night(t, "b", 40, 80, 30)),
		compare(t, night(t, "a", 40, 9, 300), night(t, "b", 40, 0, 0)),
	} {
		says(t, unwrapped(r), "Warning: The sample is too small to tell", "not: better", "not: worse")
	}
}

func TestABaselineWarnsOfFiguresThatAreNotAlike(t *testing.T) {
	says(t, unwrapped(compare(t, reportOn(t, Filter{}, struck+"; 30 beat"), reportOn(t, Filter{}, "0 server M;"+wedged+"; 9 mode paused; 30 beat"))),
		"Only the adaptive policy logs short stops", "team-hours may be too low", "not all on one map", "paused or only observing")
	if err := night(t, "a", 1, 1, 1).CompareWith(reportOn(t, Filter{}, "0 client M; 4 fired 1")); err == nil {
		t.Error("a client's log alone is taken for a baseline")
	}
}

func TestChanceSeldomGetsAVerdict(t *testing.T) {
	const trials = 1000
	random := rand.New(rand.NewPCG(1, 2))
	verdicts := 0
	for range trials {
		before, after := &Mission{}, &Mission{}
		for range 90 {
			m := before
			if random.IntN(3) == 0 {
				m = after
			}
			m.Episodes = append(m.Episodes, Episode{LostSeconds: new(60 * random.ExpFloat64())})
		}
		c := Comparison{Old: Sample{TeamHours: 40, missions: []*Mission{before}}, New: Sample{TeamHours: 20, missions: []*Mission{after}}}
		if c.rate(measures[0]).Verdict != verdictUnclear {
			verdicts++
		}
	}
	if verdicts > trials/15 {
		t.Errorf("%d verdicts in %d trials", verdicts, trials)
	}
}

func TestCountsGetNoVerdictAgainstANightThatWasOnlyObserved(t *testing.T) {
	observed := night(t, "a", 20, 40, 300)
	observed.Missions[0].Observed = true
	r := compare(t, observed, night(t, "a", 20, 90, 30))
	same(t, mapped(r.Baseline.Rates[:5], func(r Rate) string { return r.Verdict }), []string{verdictBetter, verdictBetter, verdictUnlike, verdictUnlike, verdictUnlike})
	says(t, unwrapped(r), "can get stuck again")
}
