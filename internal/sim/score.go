package sim

import (
	"math"
	"slices"
)

// Score is how a match went, by the simulator's own record.
type Score struct {
	World   string  `json:"world"`
	Seed    uint64  `json:"seed"`
	Teams   int     `json:"teams"`
	Seconds float64 `json:"seconds"`
	// Lost is the seconds that all faults cost, to their own units and to those that queued behind them.
	Lost float64 `json:"lost_s"`
	Tally
	Counts
	ByCause []CauseTally `json:"by_cause"`
	// Outcomes counts the faults by how they ended.
	Outcomes map[string]int `json:"outcomes"`
	// Timeline has every fault, in the order of their starts.
	Timeline []*Fault `json:"timeline"`
}

// Tally sums up some faults. One that was never freed has lost all the time to
// the end of the match. With no faults the share and the times are nil.
type Tally struct {
	Faults     int      `json:"faults"`
	Freed      int      `json:"freed"`
	FreedShare *float64 `json:"freed_share"`
	MedianLost *float64 `json:"median_lost_s"`
	P90Lost    *float64 `json:"p90_lost_s"`
}

// CauseTally is the Tally of one cause.
type CauseTally struct {
	Cause Cause `json:"cause"`
	Tally
}

// Counts has what else happened in a match.
type Counts struct {
	Teleports int `json:"teleports"`
	// SeenTeleports are those that a player could see, and NearTeleports those of them with a player within 100 m.
	SeenTeleports int `json:"seen_teleports"`
	NearTeleports int `json:"near_teleports"`
	// Interventions are bursts of commands that move a unit or its crew or end its task, and
	// Needless are those that began while it had no fault.
	Interventions int `json:"interventions"`
	Needless      int `json:"needless_interventions"`
	Refused       int `json:"refused_commands"`
	Arrivals      int `json:"arrivals"`
	Captures      int `json:"captures"`
	Replans       int `json:"replans"`
	Rays          int `json:"rays"`
	Tows          int `json:"tows"`
	BlockedTows   int `json:"blocked_tows"`
	// Crashes are pushes that did damage, and Collisions are those of them into another hull or a man.
	Crashes     int `json:"crashes"`
	Collisions  int `json:"collisions"`
	DriversLost int `json:"drivers_lost"`
}

// Score returns the score of a match that has been played.
func (m *Match) Score() Score {
	s := Score{
		World: m.setup.Terrain.Name, Seed: m.setup.Seed, Teams: len(m.teams), Seconds: m.setup.Length,
		Tally: tally(m.faults), Counts: m.counts, Outcomes: map[string]int{}, Timeline: m.faults,
	}
	for _, f := range m.faults {
		s.Outcomes[f.Outcome]++
		s.Lost += f.Lost() + f.Queued
	}
	for _, cause := range causes {
		faults := slices.DeleteFunc(slices.Clone(m.faults), func(f *Fault) bool { return f.Cause != cause })
		s.ByCause = append(s.ByCause, CauseTally{cause, tally(faults)})
	}
	return s
}

// TeamHours returns how much play the score is of.
func (s Score) TeamHours() float64 { return float64(s.Teams) * s.Seconds / 3600 }

func tally(faults []*Fault) Tally {
	t := Tally{Faults: len(faults)}
	if len(faults) == 0 {
		return t
	}
	var lost []float64
	for _, f := range faults {
		lost = append(lost, f.Lost())
		if f.Freed {
			t.Freed++
		}
	}
	slices.Sort(lost)
	byRank := func(share float64) *float64 { return &lost[int(math.Ceil(share*float64(len(lost))))-1] }
	t.FreedShare = new(float64(t.Freed) / float64(t.Faults))
	t.MedianLost, t.P90Lost = byRank(0.5), byRank(0.9)
	return t
}
