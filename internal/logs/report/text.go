package report

import (
	"fmt"
	"slices"
	"strings"
)

// View says how much of a report the terminal shows.
type View struct {
	// Missions shows all that have events, not only the latest. Episodes shows
	// all of those and all trouble spots, not only the worst, and Lines their source lines.
	Missions, Episodes, Lines bool
}

const (
	worstEpisodes = 5
	worstSpots    = 10
	worstNames    = 3
)

// Text formats a report for the terminal. With a Baseline, that is the comparison.
func (r *Report) Text(view View) string {
	var s screen
	if r.Baseline != nil {
		s.comparison(r.Baseline)
		s.complaints(r.Complaints)
		return s.String()
	}
	missions := r.Eventful()
	if len(missions) == 0 {
		for _, line := range r.Nothing() {
			s.line("%s", line)
		}
		s.complaints(r.Complaints)
		return s.String()
	}
	earlier := 0
	if !view.Missions {
		earlier = r.Forgotten + len(missions) - 1
		missions = missions[len(missions)-1:]
	}
	s.complaints(r.ComplaintsFrom(missions[0].Number))
	for _, m := range missions {
		s.mission(r, m, view)
	}
	if earlier > 0 {
		s.line("  Not shown: %s with events; see --mission all.", Count(earlier, "earlier mission"))
	}
	// Or someone who has fixed a mission and played it again would take the old problems for new.
	later := r.Missions[len(r.Missions)-1].Number - r.Latest().Number
	if later > 0 && !view.Missions && !r.filtered {
		s.line("  This is not the last mission: the logs go on to %s with no recovery lines.", Count(later, "mission"))
	}
	for _, world := range slices.Compact(slices.Sorted(slices.Values(mapped(missions, worldKey)))) {
		s.spots(r.SpotsOn(world), view)
	}
	return s.String()
}

func worldKey(m *Mission) string { return strings.ToLower(m.World) }

func (s *screen) complaints(complaints []Complaint) {
	const shown = 12
	if len(complaints) == 0 {
		return
	}
	s.heading("Winch's own complaints")
	if older := len(complaints) - shown; older > 0 {
		s.line("  Not shown: %s; see --json.", Count(older, "earlier complaint"))
		complaints = complaints[older:]
	}
	for _, c := range complaints {
		s.complaint(c)
	}
}

func (s *screen) complaint(c Complaint) {
	s.line("  %s:%d: %s", c.Source.File, c.Source.Line, c.Sentence())
}

func (s *screen) spots(spots []*Spot, view View) {
	if len(spots) == 0 {
		return
	}
	shown, hint := spots, ""
	if !view.Episodes && len(spots) > worstSpots {
		shown, hint = spots[:worstSpots], " (--all shows every one)"
	}
	s.heading("%s%s", SpotsTitle(spots, len(shown)), hint)
	var rows [][]string
	for i, spot := range shown {
		rows = append(rows, []string{fmt.Sprintf("%2d", i+1), spot.Coordinates(), spot.Near(), spot.HowOften(), spot.Why()})
	}
	s.table(rows, func(column int) bool { return column == 0 })
	for i, advice := range Fixes(shown) {
		if i == 0 {
			s.heading("What to fix there")
		}
		s.entry(advice.Name, advice.Text)
	}
}

func (s *screen) mission(r *Report, m *Mission, view View) {
	s.heading("Mission %d: %s, to minute %d", m.Number, m.Title(), m.Minutes)
	if version := m.Version(); version != "" {
		s.line("  Played with: %s", version)
	}
	s.paragraph(2, m.Mode())
	s.paragraph(2, m.Summary.Loss())
	s.paragraph(2, m.Summary.Withheld())
	s.episodes(m, view)
	for i, advice := range m.Advice() {
		if i == 0 {
			s.heading("What to check (* needs a look)")
		}
		label := fmt.Sprintf("%d %s", advice.Episodes, advice.Name)
		if advice.Serious {
			label += " *"
		}
		s.entry(label, advice.Text)
	}
	s.heading("Summary")
	for _, row := range m.Rows() {
		s.list(row.Label, row.Items)
	}
	s.rankings("worst teams", m.Summary.WorstTeams)
	s.rankings("worst towns", m.Summary.WorstTowns)
	for _, caveat := range r.Caveats(m) {
		s.paragraph(2, caveat)
	}
	if view.Lines && m.UntiedLines > 0 {
		s.heading("STUCKSTAT lines of no known team")
		s.sources(m.Untied, m.UntiedLines-len(m.Untied))
	}
}

func (s *screen) episodes(m *Mission, view View) {
	worst := m.Worst()
	look := fmt.Sprintf("%d need a look", m.Summary.NeedLook)
	if m.Summary.NeedLook == 1 {
		look = "1 needs a look"
	}
	switch {
	case len(worst) == 0:
		s.heading("No episodes: no team had a problem.")
	case view.Episodes || len(worst) <= worstEpisodes:
		s.heading("%s, worst first; %s", Count(len(worst), "episode"), look)
	default:
		s.heading("The worst %d of %d episodes; %s (--all shows every one, --lines their lines)", worstEpisodes, len(worst), look)
		worst = worst[:worstEpisodes]
	}
	for _, e := range worst {
		s.line("  %s", e.heading(e.Ending()))
		s.paragraph(6, e.Story())
		if view.Lines {
			s.sources(e.Lines, e.OmittedLines)
		}
	}
}

func (e *Episode) heading(ending string) string {
	heading := fmt.Sprintf("%s %s, %s, %s: %s", e.Side, e.Team, e.When(), e.Where(), ending)
	tags := mapped(e.Tags(), func(tag Finding) string { return string(tag) })
	tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == ending })
	if len(tags) > 0 {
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

func (s *screen) rankings(label string, rankings []Ranking) {
	s.list(label, mapped(rankings[:min(worstNames, len(rankings))], func(r Ranking) string {
		return fmt.Sprintf("%s (%s, %s)", r.Name, Count(r.Episodes, "episode"), r.Cost())
	}))
}
