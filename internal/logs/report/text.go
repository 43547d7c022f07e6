package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// View says how much of a report the terminal shows.
type View struct {
	// Missions shows all that have events, not only the latest. Episodes shows
	// all of those and all trouble spots, not only the worst, and Lines their source lines.
	Missions, Episodes, Lines bool
}

const (
	width         = 110
	worstEpisodes = 5
	worstSpots    = 10
)

// screen is text for a terminal, where nothing from a log may act as a control code.
type screen struct{ strings.Builder }

func (s *screen) line(format string, args ...any) {
	inert := func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}
	s.WriteString(strings.TrimRight(strings.Map(inert, fmt.Sprintf(format, args...)), " ") + "\n")
}

// entry writes a label and beside it some pieces of text, broken between them to fit.
func (s *screen) entry(label string, pieces ...string) {
	const column = 21
	text := ""
	for _, piece := range pieces {
		if text != "" && column+utf8.RuneCountInString(text+piece) > width {
			s.line("  %-*s%s", column-2, label, text)
			label, text = "", ""
		}
		text += piece + " "
	}
	s.line("  %-*s%s", column-2, label, text)
}

// list is entry for items with semicolons between them.
func (s *screen) list(label string, items ...string) {
	if len(items) == 0 {
		items = []string{"none"}
	}
	for i := range len(items) - 1 {
		items[i] += ";"
	}
	s.entry(label, items...)
}

// Text words a report for the terminal.
func (r *Report) Text(view View) string {
	var s screen
	missions := r.Eventful()
	if len(missions) == 0 {
		s.line("%s", r.Nothing())
		return s.String()
	}
	earlier := 0
	if !view.Missions {
		earlier, missions = r.Forgotten+len(missions)-1, missions[len(missions)-1:]
	}
	for i, m := range missions {
		if i > 0 {
			s.line("")
		}
		s.mission(r, m, view)
	}
	if earlier > 0 {
		s.line("  Not shown: %s with events; see --mission all.", Count(earlier, "earlier mission"))
	}
	// Or someone who has mended a mission and played it again would take the old trouble for new.
	if later := r.Missions[len(r.Missions)-1].Number - r.Latest().Number; later > 0 && !view.Missions && !r.filtered {
		s.line("  This is not the last mission: the logs go on to %s with no recovery lines.", Count(later, "mission"))
	}
	listed := map[string]bool{}
	for _, m := range missions {
		if world := strings.ToLower(m.World); !listed[world] {
			listed[world] = true
			s.spots(r.SpotsOn(world), view)
		}
	}
	return s.String()
}

func (s *screen) spots(spots []*Spot, view View) {
	if len(spots) == 0 {
		return
	}
	shown, hint := spots, ""
	if !view.Episodes && len(spots) > worstSpots {
		shown, hint = spots[:worstSpots], " (--all shows every one)"
	}
	s.line("")
	s.line("%s%s", SpotsTitle(spots, len(shown)), hint)
	var columns [3]int
	cells := func(spot *Spot) []string { return []string{spot.Coordinates(), spot.Near(), spot.Toll()} }
	for _, spot := range shown {
		for i, cell := range cells(spot) {
			columns[i] = min(max(columns[i], utf8.RuneCountInString(cell)), width/2)
		}
	}
	for i, spot := range shown {
		c := cells(spot)
		s.line("  %2d  %-*s  %-*s  %-*s  %s", i+1, columns[0], c[0], columns[1], c[1], columns[2], c[2], spot.Why())
	}
	for i, f := range Fixes(shown) {
		if i == 0 {
			s.line("")
			s.line("What to fix there")
		}
		s.entry(f.Name, strings.Fields(f.Advice)...)
	}
}

func (s *screen) mission(r *Report, m *Mission, view View) {
	s.line("Mission %d: %s, to minute %d", m.Number, m.Title(), m.Minutes)
	s.line("")
	worst := m.Worst()
	switch {
	case len(worst) == 0:
		s.line("No episodes.")
	case view.Episodes || len(worst) <= worstEpisodes:
		s.line("%s, worst first", Count(len(worst), "episode"))
	default:
		s.line("The worst %d of %d episodes (--all shows every one, --lines their lines)", worstEpisodes, len(worst))
		worst = worst[:worstEpisodes]
	}
	for _, e := range worst {
		s.line("  %s", e.heading())
		s.line("      %s", e.Story())
		if view.Lines {
			s.sources(e.Lines, e.OmittedLines)
		}
	}
	for i, f := range m.Findings() {
		if i == 0 {
			s.line("")
			s.line("What to check")
		}
		s.entry(fmt.Sprintf("%d %s", f.Episodes, f.Name), strings.Fields(f.Advice)...)
	}
	s.line("")
	s.summary(m.Summary)
	for _, caveat := range r.Caveats(m) {
		s.line("  %s", caveat)
	}
	if view.Lines && m.UntiedLines > 0 {
		s.line("")
		s.line("Untied lines")
		s.sources(m.Untied, m.UntiedLines-len(m.Untied))
	}
}

func (e *Episode) heading() string {
	heading := fmt.Sprintf("%s %s, min %s, %s: %s", e.Side, e.Team, e.When(), e.Where(), e.Outcome)
	if tags := e.Tags(); len(tags) > 0 {
		heading += " [" + strings.Join(tags, ", ") + "]"
	}
	return heading
}

func (s *screen) sources(lines []Source, omitted int) {
	for _, l := range lines {
		s.line("      %s:%d: %s", l.File, l.Line, l.Text)
	}
	if omitted > 0 {
		s.line("      (%s not kept)", Count(omitted, "more line"))
	}
}

func (s *screen) summary(sum Summary) {
	s.line("Summary")
	s.entry("journeys", sum.journeys())
	s.list(sum.Sequel(), words(sum.LowTiers(), func(t TierTally) string { return fmt.Sprintf("tier %d: %s", t.Tier, t.Followed()) })...)
	if len(sum.Causes) > 0 {
		s.list("causes", words(sum.Causes, func(c CauseTally) string { return fmt.Sprintf("%s %d (%s)", c.Cause, c.Stops, c.Ending()) })...)
	}
	if len(sum.Excuses) > 0 {
		s.entry("excused halts", sum.Excused())
	}
	trouble := func(t Trouble) string {
		return fmt.Sprintf("%s (%s, %d min)", t.Name, Count(t.Episodes, "episode"), t.Minutes)
	}
	s.list("worst teams", words(sum.WorstTeams[:min(3, len(sum.WorstTeams))], trouble)...)
	s.list("worst towns", words(sum.WorstTowns[:min(3, len(sum.WorstTowns))], trouble)...)
	machines := words(sum.Machines, func(t MachineTally) string {
		if t.Flips == nil {
			return fmt.Sprintf("%s %d", t.Machine, t.Recoveries)
		}
		return fmt.Sprintf("%s %d and %s", t.Machine, t.Recoveries, Count(*t.Flips, "unflip"))
	})
	if absent := sum.Absent(); absent != "" {
		machines = append(machines, absent)
	}
	s.list("recoveries", machines...)
	for _, showing := range []Showing{Shown, NotShown, Unmeasured} {
		var names []string
		for _, scenario := range sum.Smoke {
			if scenario.Shown == showing {
				names = append(names, scenario.Name)
			}
		}
		if len(names) > 0 {
			s.list("smoke "+string(showing), names...)
		}
	}
}

func words[T any](items []T, word func(T) string) (list []string) {
	for _, item := range items {
		list = append(list, word(item))
	}
	return list
}
