package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/internal/sim"
)

// weights says how many times each match counts. A resample leaves some out and takes others twice.
type weights []int

// A measure is a row of the scorecard.
type measure struct {
	key, label string
	unit       unit
	// of returns NaN if the matches cannot give the figure.
	of func(*record, weights) float64
}

type unit int

const (
	count unit = iota
	share
	seconds
)

// The rows that are given for each cause too.
var (
	freed      = measure{"freed_share", "share freed", share, (*record).freedShare}
	medianLost = measure{"median_lost_s", "median time lost", seconds, lostByRank(0.5)}
	byCause    = []measure{freed, medianLost}
)

// headline has the measures to judge by. A team that stays stuck meets no further faults, which flatters the others.
var headline = []measure{
	{"lost_s_per_team_hour", "time lost per team-hour", seconds, perTeamHour(func(m *Match) float64 { return m.Lost })},
	{"needless_per_team_hour", "needless interventions per team-hour", count, perTeamHour(func(m *Match) float64 { return float64(m.Needless) })},
}

var details = []measure{
	{"faults", "faults per match", count, perMatch(func(m *Match) int { return m.Faults })},
	freed,
	medianLost,
	{"p90_lost_s", "90th percentile time lost", seconds, lostByRank(0.9)},
	{"tows", "tows per match", count, perMatch(func(m *Match) int { return m.Tows })},
	{"blocked_tows", "blocked tows per match", count, perMatch(func(m *Match) int { return m.BlockedTows })},
	{"teleports", "teleports per match", count, perMatch(func(m *Match) int { return m.Teleports })},
	{"seen_teleports", "seen teleports per match", count, perMatch(func(m *Match) int { return m.SeenTeleports })},
	{"crashes", "harmful pushes per match", count, perMatch(func(m *Match) int { return m.Crashes })},
	{"arrivals", "arrivals per match", count, perMatch(func(m *Match) int { return m.Arrivals })},
	{"captures", "towns taken per match", count, perMatch(func(m *Match) int { return m.Captures })},
}

var overall = slices.Concat(headline, details)

// record is what happened to the teams in all the matches of an arm.
type record struct {
	matches []Match
	// faults are in the order of the time that they cost.
	faults []fault
}

type fault struct {
	match int
	cause sim.Cause
	lost  float64
	freed bool
}

func newRecord(matches []Match) *record {
	r := &record{matches: matches}
	for i, m := range matches {
		for _, f := range m.faults {
			f.match = i
			r.faults = append(r.faults, f)
		}
	}
	slices.SortFunc(r.faults, func(a, b fault) int { return cmp.Compare(a.lost, b.lost) })
	return r
}

func (r *record) only(cause sim.Cause) *record {
	return &record{r.matches, slices.DeleteFunc(slices.Clone(r.faults), func(f fault) bool { return f.cause != cause })}
}

// rate divides one sum over the matches by another.
func rate(above, below func(*Match) float64) func(*record, weights) float64 {
	return func(r *record, w weights) float64 {
		var a, b float64
		for i := range r.matches {
			a += float64(w[i]) * above(&r.matches[i])
			b += float64(w[i]) * below(&r.matches[i])
		}
		return a / b
	}
}

func perMatch(n func(*Match) int) func(*record, weights) float64 {
	return rate(func(m *Match) float64 { return float64(n(m)) }, func(*Match) float64 { return 1 })
}

func perTeamHour(x func(*Match) float64) func(*record, weights) float64 {
	return rate(x, func(m *Match) float64 { return m.teamHours })
}

func (r *record) count(w weights) (faults, freed int) {
	for _, f := range r.faults {
		faults += w[f.match]
		if f.freed {
			freed += w[f.match]
		}
	}
	return faults, freed
}

func (r *record) freedShare(w weights) float64 {
	faults, freed := r.count(w)
	return float64(freed) / float64(faults)
}

// lostByRank gives a percentile of all the matches' faults together, by nearest rank as a match's own scorecard does.
func lostByRank(share float64) func(*record, weights) float64 {
	return func(r *record, w weights) float64 {
		faults, _ := r.count(w)
		rank := max(1, int(math.Ceil(share*float64(faults))))
		for _, f := range r.faults {
			rank -= w[f.match]
			if rank <= 0 {
				return f.lost
			}
		}
		return math.NaN()
	}
}
