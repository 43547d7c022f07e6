package report

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Comparison sets two reports side by side, as rates for each team-hour.
type Comparison struct {
	Old   Sample `json:"old"`
	New   Sample `json:"new"`
	Rates []Rate `json:"rates"`
	// TooSmall is set if there is too little play to tell them apart. Warnings says so, and what else may mislead.
	TooSmall bool     `json:"too_small"`
	Warnings []string `json:"warnings"`

	// unlike is set if winch acted in some missions and only observed others.
	unlike bool
}

// Sample is one side of a Comparison: the missions that have a server's log and some play.
type Sample struct {
	Logs string `json:"logs"`
	// Builds names each different build, or mission if the logs name no build, with winch's part in it.
	Builds    []string `json:"builds"`
	Missions  int      `json:"missions"`
	TeamHours float64  `json:"team_hours"`

	missions []*Mission
}

// Rate is how much of something each side had.
type Rate struct {
	Measure  string  `json:"measure"`
	OldTotal float64 `json:"old_total"`
	NewTotal float64 `json:"new_total"`
	// Old and New are for each team-hour.
	Old     float64 `json:"old"`
	New     float64 `json:"new"`
	Verdict string  `json:"verdict"`
}

// The verdicts. More and fewer are for what is neither good nor bad in itself.
const (
	verdictBetter  = "better"
	verdictWorse   = "worse"
	verdictMore    = "more"
	verdictFewer   = "fewer"
	verdictUnclear = "may be chance"
	verdictTooFew  = "too little data"
	verdictUnlike  = "not comparable"
)

const (
	// A comparison is too small with fewer team-hours than this on either side, or fewer episodes on both together.
	minTeamHours = 10
	minEpisodes  = 20
	// clearDeviations is how many standard deviations a difference must have. Chance gives that in about one row of twenty.
	clearDeviations = 2
)

// A measure gives the size of each event of some kind in a mission.
type measure struct {
	name   string
	events func(*Mission) []float64
	// rise and fall are the verdicts on a clear change.
	rise, fall string
	// applies reports whether a mission's logs can show it at all.
	applies func(*Mission) bool
}

func perEpisode(size func(*Episode) float64) func(*Mission) []float64 {
	return func(m *Mission) (sizes []float64) {
		for i := range m.Episodes {
			sizes = append(sizes, size(&m.Episodes[i]))
		}
		return sizes
	}
}

func episodesWhere(holds func(*Episode) bool) func(*Mission) []float64 {
	return perEpisode(func(e *Episode) float64 {
		if holds(e) {
			return 1
		}
		return 0
	})
}

func minutesLost(e *Episode) float64 {
	if e.LostSeconds == nil {
		return 0
	}
	return *e.LostSeconds / 60
}

func strikesOrdered(e *Episode) (n float64) {
	for _, s := range e.Strikes {
		if s.Firing != Withheld {
			n++
		}
	}
	return n
}

func always(*Mission) bool        { return true }
func acted(m *Mission) bool       { return !m.Observed }
func isLongStuck(e *Episode) bool { return slices.Contains(e.Findings, LongStuck) }
func isWASP(m *Mission) bool      { return m.WASP }

var measures = []measure{
	{"vehicle-minutes lost", perEpisode(minutesLost), verdictWorse, verdictBetter, always},
	{"stuck for 3 minutes or more", episodesWhere(isLongStuck), verdictWorse, verdictBetter, (*Mission).measuresLoss},
	// Most findings come of remedies, so a mission without any would seem the better.
	{"episodes that need a look", episodesWhere(func(e *Episode) bool { return e.NeedsLook }), verdictWorse, verdictBetter, acted},
	{"episodes", episodesWhere(func(*Episode) bool { return true }), verdictMore, verdictFewer, always},
	{"incidents", perEpisode(func(e *Episode) float64 { return float64(len(e.Incidents)) }), verdictMore, verdictFewer, (*Mission).measuresLoss},
	{"strikes", perEpisode(strikesOrdered), verdictMore, verdictFewer, always},
	{"arrivals at a town", func(m *Mission) []float64 { return slices.Repeat([]float64{1}, *m.Summary.Arrivals) }, verdictBetter, verdictWorse, isWASP},
	{"towns given up", episodesWhere(func(e *Episode) bool { return e.Outcome == Abandoned }), verdictWorse, verdictBetter, isWASP},
	{"teams recycled", episodesWhere(func(e *Episode) bool { return e.Outcome == Recycled }), verdictWorse, verdictBetter, isWASP},
}

// CompareWith sets the report's Baseline.
func (r *Report) CompareWith(old *Report) error {
	before, errBefore := old.sample()
	after, errAfter := r.sample()
	if err := errors.Join(errBefore, errAfter); err != nil {
		return err
	}
	c := &Comparison{Old: before, New: after}
	c.warn()
	for _, m := range measures {
		if slices.ContainsFunc(before.missions, m.applies) && slices.ContainsFunc(after.missions, m.applies) {
			c.Rates = append(c.Rates, c.rate(m))
		}
	}
	r.Baseline = c
	return nil
}

func (r *Report) sample() (Sample, error) {
	s := Sample{Logs: r.Files()}
	for _, m := range r.Missions {
		if m.Summary.TeamHours != nil && *m.Summary.TeamHours > 0 {
			s.missions = append(s.missions, m)
			s.TeamHours += *m.Summary.TeamHours
		}
	}
	if len(s.missions) == 0 {
		return s, fmt.Errorf("nothing to compare in %s: that needs a server's log in which teams play", s.Logs)
	}
	s.Missions = len(s.missions)
	s.Builds = distinct(mapped(s.missions, (*Mission).buildName))
	return s, nil
}

func (m *Mission) buildName() string {
	parts := []string{m.Version()}
	if m.Build == "" {
		parts = []string{m.Title(), m.Version()}
	}
	if m.Observed {
		parts = append(parts, "observed only")
	}
	return strings.Join(distinct(parts), ", ")
}

func (c *Comparison) warn() {
	all := slices.Concat(c.Old.missions, c.New.missions)
	episodes := 0
	for _, m := range all {
		episodes += len(m.Episodes)
	}
	add := func(applies bool, format string, args ...any) {
		if applies {
			c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
		}
	}
	some := func(holds func(*Mission) bool) bool { return slices.ContainsFunc(all, holds) }
	c.TooSmall = min(c.Old.TeamHours, c.New.TeamHours) < minTeamHours || episodes < minEpisodes
	add(c.TooSmall, "The sample is too small to tell. That takes at least %d team-hours on each side, and %d episodes in all.", minTeamHours, minEpisodes)
	add(some((*Mission).measuresLoss) && some(func(m *Mission) bool { return !m.measuresLoss() }),
		"Only the adaptive policy logs short stops and every vehicle. The other missions' episodes and time lost are undercounted beside it.")
	add(some(func(m *Mission) bool { return m.Summary.TeamHoursBasis == hoursAtLeast }),
		"Some logs name only the teams that got stuck, so their team-hours may be too low and their rates too high.")
	add(some(func(m *Mission) bool { return worldKey(m) != worldKey(all[0]) }), "The missions are not all on one map, which alone may explain a difference.")
	c.unlike = some(acted) && some(func(m *Mission) bool { return m.Observed })
	add(c.unlike, "Winch only observed some missions, so the counts of episodes, incidents and strikes get no verdict: a vehicle that is freed drives on and can get stuck again. Go by the time lost.")
	add(some(func(m *Mission) bool { return !m.Observed && len(m.ObservedMinutes) > 0 }), "Winch was paused or only observing during a part of some missions.")
}

// rate tests whether the events are split between the sides as their team-hours
// are. If each fell on a side by chance, the new side's total would have the
// variance p(1-p) times the sum of the squared sizes, where p is its share of the hours.
func (c *Comparison) rate(m measure) Rate {
	r := Rate{Measure: m.name}
	squares := 0.0
	total := func(s Sample) (sum float64) {
		for _, mission := range s.missions {
			for _, size := range m.events(mission) {
				sum += size
				squares += size * size
			}
		}
		return sum
	}
	r.OldTotal = total(c.Old)
	r.NewTotal = total(c.New)
	r.Old, r.New = r.OldTotal/c.Old.TeamHours, r.NewTotal/c.New.TeamHours
	share := c.New.TeamHours / (c.Old.TeamHours + c.New.TeamHours)
	excess := r.NewTotal - share*(r.OldTotal+r.NewTotal)
	margin := clearDeviations * math.Sqrt(share*(1-share)*squares)
	switch {
	case c.unlike && m.rise == verdictMore:
		r.Verdict = verdictUnlike
	case c.TooSmall:
		r.Verdict = verdictTooFew
	case excess > margin:
		r.Verdict = m.rise
	case excess < -margin:
		r.Verdict = m.fall
	default:
		r.Verdict = verdictUnclear
	}
	return r
}

// Describe says what a sample is.
func (s Sample) Describe() string {
	return fmt.Sprintf("%s: %s, %s team-hours", Few(s.Builds), Count(s.Missions, "mission"), Amount(s.TeamHours))
}

// Table returns the rates as cells, with a row of headings first.
func (c *Comparison) Table() [][]string {
	rows := [][]string{{"for each team-hour (in all)", "baseline", "new", "change", "verdict"}}
	cell := func(rate, total float64) string { return fmt.Sprintf("%s (%s)", Amount(rate), Amount(total)) }
	for _, r := range c.Rates {
		change, verdict := "", r.Verdict
		if r.Old > 0 {
			change = fmt.Sprintf("%+.0f%%", 100*(r.New/r.Old-1))
		}
		if r.Old == r.New {
			change, verdict = "", "the same"
		}
		rows = append(rows, []string{r.Measure, cell(r.Old, r.OldTotal), cell(r.New, r.NewTotal), change, verdict})
	}
	return rows
}

func (s *screen) comparison(c *Comparison) {
	s.wrap("Baseline  ", []string{c.Old.Describe() + ",", "from " + c.Old.Logs})
	s.wrap("New       ", []string{c.New.Describe() + ",", "from " + c.New.Logs})
	s.line("")
	s.table(c.Table(), func(column int) bool { return column > 0 && column < 4 })
	s.line("")
	s.line("A team-hour is one team in play for one hour.")
	for _, warning := range c.Warnings {
		s.wrap("Warning: ", strings.Fields(warning))
	}
}
