package page

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/report"
)

// timeline has its places as percentages of the mission's length.
type timeline struct {
	Ticks []tick
	Lanes []lane
	// Marked is set if any bar has a strike on it.
	Marked bool
}

type tick struct {
	At    float64
	Label int
}

type span struct{ Left, Width float64 }

type lane struct {
	report.Team
	Life span
	Bars []bar
}

type bar struct {
	row
	span
	// Marks are its strikes, as percentages of the bar.
	Marks []tick
}

func drawTimeline(m *report.Mission, rows []row) (t timeline) {
	length := float64(m.Minutes + 1)
	// A minute is drawn with a width, so that an episode of one pass has some.
	between := func(from, to int) span {
		return span{percent(float64(from), length), percent(float64(to-from+1), length)}
	}
	step := tickStep(m.Minutes)
	for minute := 0; minute == 0 || minute+step/2 <= m.Minutes; minute += step {
		t.Ticks = append(t.Ticks, tick{percent(float64(minute), length), minute})
	}
	type name struct {
		side game.Side
		team string
	}
	laneOf := map[name]int{}
	for i, team := range m.Teams {
		laneOf[name{team.Side, team.Name}] = i
		t.Lanes = append(t.Lanes, lane{Team: team, Life: between(team.First, team.Last)})
	}
	for _, r := range slices.Backward(rows) { // the worst on top
		b := bar{row: r, span: between(r.Start, r.End)}
		for _, s := range r.Strikes[:min(len(r.Strikes), maxMarks)] {
			if s.Firing == report.Withheld {
				continue
			}
			t.Marked = true
			mark := tick{percent(float64(s.Minute-r.Start)+0.5, float64(r.End-r.Start+1)), s.Tier}
			// Of the strikes of one minute only the last is shown, since they would cover each other.
			b.Marks = slices.DeleteFunc(b.Marks, func(earlier tick) bool { return earlier.At == mark.At })
			b.Marks = append(b.Marks, mark)
		}
		l := &t.Lanes[laneOf[name{r.Side, r.Team}]]
		l.Bars = append(l.Bars, b)
	}
	return t
}

func percent(part, whole float64) float64 { return math.Round(1e4*part/whole) / 100 }

// tickStep returns a round number of minutes that gives at most a dozen ticks.
func tickStep(minutes int) int {
	for _, step := range []int{1, 2, 5, 10, 15, 30} {
		if minutes/step < 12 {
			return step
		}
	}
	return 60 * (1 + minutes/720)
}
