package report

import (
	"slices"

	"github.com/winch/winch/game"
)

// modes is when winch only observed during a server's run. Until a line says otherwise, it acts.
type modes struct {
	// ranges are the minutes in which it observed. The last is still going on if observing is set.
	ranges    []minuteRange
	observing bool
	// acted is set if it was free to act at any time.
	acted bool
}

type minuteRange struct{ from, to int }

// set takes the reason of a WINCH_MODE line.
func (m *modes) set(reason string, minute int) {
	observing := reason != game.ReasonActing
	// Unlike OBSERVE, which is on from the start, a pause interrupts something.
	pausedLate := reason == game.ReasonPaused && len(m.ranges) == 0 && minute > 0
	m.acted = m.acted || !observing || pausedLate
	switch {
	case observing && !m.observing:
		m.ranges = append(m.ranges, minuteRange{minute, minute})
	case !observing && m.observing:
		m.ranges[len(m.ranges)-1].to = minute
	}
	m.observing = observing
}

func (m *modes) onlyObserved() bool { return m.observing && !m.acted }

// until returns the minutes of observing, with a range that is still going on ended at a minute.
func (m *modes) until(now int) []minuteRange {
	ranges := slices.Clone(m.ranges)
	if m.observing {
		ranges[len(ranges)-1].to = now
	}
	return ranges
}

// observedAt reports whether winch only observed during any part of a minute.
// A client's log does not say so itself, and its lines give no finer time.
func (m *modes) observedAt(minute int) bool {
	if m.onlyObserved() || m.observing && minute >= m.ranges[len(m.ranges)-1].from {
		return true
	}
	return slices.ContainsFunc(m.ranges, func(s minuteRange) bool { return s.from <= minute && minute <= s.to })
}
