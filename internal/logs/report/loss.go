package report

import (
	"slices"

	"github.com/winch/winch/game"
)

// measuresLoss reports whether the mission's lines give the time that vehicles lost. If not, it is estimated.
func (m *Mission) measuresLoss() bool {
	return m.Policy == "adaptive" || m.Counts[string(game.EventCause)] > 0
}

// measureLoss fills in an episode's incidents, and the time that it lost by the end of the mission.
func (e *Episode) measureLoss(m *Mission) {
	e.Incidents = mapped(e.incidents, func(in *Incident) Incident { return in.at(m.Minutes) })
	lost, longest := 0.0, 0.0
	for _, in := range e.Incidents {
		e.Start = min(e.Start, max(0, in.Start-int(in.stood/60))) // it may have stood for minutes before it was named
		lost += in.LostSeconds
		longest = max(longest, in.LostSeconds)
	}
	if e.stillStuck(m.Minutes) && e.Outcome == Unresolved {
		e.End, e.stuckAtEnd = m.Minutes, true
	}
	if !m.measuresLoss() {
		lost = e.estimateLoss()
		if e.withheld() { // or else the tier tells how bad it was
			longest = lost
		}
	}
	if lost > 0 {
		e.LostSeconds = &lost
	}
	if longest >= longStuckSecs {
		e.addFinding(LongStuck)
	}
}

func (e *Episode) stillStuck(minute int) bool {
	stuck := func(in *Incident) bool { return in != nil && in.at(minute).Outcome == StillStuck }
	return stuck(e.latest) || slices.ContainsFunc(e.incidents, stuck)
}

// withheld reports whether winch did no more than log a strike of the episode's.
func (e *Episode) withheld() bool {
	return slices.ContainsFunc(e.Strikes, func(s Strike) bool { return s.Firing == Withheld })
}

// estimateLoss counts the time before each STUCKSTAT in which the team must have made no progress.
func (e *Episode) estimateLoss() (lost float64) {
	stats := append(mapped(e.Strikes, func(s Strike) *stat { return s.stat }), e.lastStat)
	countedUntil := 0.0
	for _, st := range stats {
		if st == nil || st.parked {
			continue
		}
		at := float64(60 * st.minute)
		lost += min(max(0, at-countedUntil), stuckSecs)
		countedUntil = max(countedUntil, at)
	}
	return lost
}
