package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// The wording that the terminal and the page share.

const notMeasured = "not measured"

// Count words a number of things.
func Count(n int, thing string) string {
	switch {
	case n == 1:
		return "1 " + thing
	case strings.HasSuffix(thing, "ch"):
		return fmt.Sprintf("%d %ses", n, thing)
	default:
		return fmt.Sprintf("%d %ss", n, thing)
	}
}

// Title names a mission.
func (m *Mission) Title() string {
	title := cmp.Or(m.Name, "unnamed")
	if !strings.Contains(title, m.World) {
		title += " on " + m.World
	}
	return title
}

// Worst returns the episodes with the worst news first.
func (m *Mission) Worst() []*Episode {
	ranked, gravity := make([]*Episode, len(m.Episodes)), map[*Episode]int{}
	for i := range m.Episodes {
		ranked[i] = &m.Episodes[i]
		gravity[ranked[i]] = ranked[i].Gravity()
	}
	slices.SortStableFunc(ranked, func(a, b *Episode) int { return cmp.Or(gravity[b]-gravity[a], cmp.Compare(b.length(), a.length())) })
	return ranked
}

// length is in seconds, which only a STUCK_FREED gives more finely than by the minute.
func (e *Episode) length() float64 {
	if e.Outcome == Freed {
		return *e.Seconds
	}
	return float64(60 * (e.End - e.Start))
}

// Finding is a reading, or a strike that never fired, with how many episodes have it.
type Finding struct {
	Name, Advice string
	Episodes     int
}

// Findings returns those of a mission, the gravest first.
func (m *Mission) Findings() (findings []Finding) {
	episodes, diagnosed := map[string]int{}, map[string]bool{}
	for i := range m.Episodes {
		for _, tag := range m.Episodes[i].Tags() {
			episodes[tag]++
			diagnosed[tag] = diagnosed[tag] || m.Episodes[i].diagnosed()
		}
	}
	add := func(name, advice string) {
		if diagnosed[name] {
			advice = cmp.Or(diagnosedAdvice[Reading(name)], advice)
		}
		if n := episodes[name]; n > 0 {
			findings = append(findings, Finding{name, advice, n})
		}
	}
	add(string(NeverFired), neverFiredAdvice)
	for _, meant := range slices.SortedStableFunc(slices.Values(meanings), func(a, b meaning) int { return b.weight - a.weight }) {
		add(string(meant.reading), meant.advice)
	}
	return findings
}

// Tags returns an episode's readings, after "never-fired" if a strike of its did not.
func (e *Episode) Tags() (tags []string) {
	if e.NeverFired() {
		tags = append(tags, string(NeverFired))
	}
	for _, r := range e.Readings {
		tags = append(tags, string(r))
	}
	return tags
}

// When words an episode's minutes.
func (e *Episode) When() string {
	if e.Start == e.End {
		return fmt.Sprint(e.Start)
	}
	return fmt.Sprintf("%d-%d", e.Start, e.End)
}

// Where words an episode's place.
func (e *Episode) Where() string {
	switch {
	case e.Pos != nil && e.Town == "":
		return "at " + coordinates(*e.Pos)
	case e.Pos != nil:
		return "at " + coordinates(*e.Pos) + ", bound for " + e.Town
	case e.Town == "":
		return "place " + notMeasured
	case e.Dist == nil:
		return "bound for " + e.Town
	default:
		return fmt.Sprintf("%.0f m from %s", *e.Dist, e.Town)
	}
}

// coordinates words a position as SQF takes it, ready to paste.
func coordinates(p [2]float64) string { return fmt.Sprintf("[%.0f,%.0f]", p[0], p[1]) }

// Story tells in a few words what happened in an episode.
func (e *Episode) Story() string {
	var parts []string
	add := func(happened bool, part string) {
		if happened {
			parts = append(parts, part)
		}
	}
	churned := slices.Contains(e.Readings, Churn)
	add(e.diagnosed(), strings.Join(e.Causes, ", then "))
	add(churned && e.rallied, "sent to the town and to a rally point by turns, and went nowhere")
	add(churned && !e.rallied, "sent to the town again and again, and went nowhere")
	add(e.orbited, "circled in combat")
	add(len(e.Strikes) == 1, fmt.Sprintf("struck once, at tier %d", e.MaxTier))
	add(len(e.Strikes) > 1, fmt.Sprintf("struck %d times, up to tier %d", len(e.Strikes), e.MaxTier))
	add(e.leftOver, "not found stuck, so the strikes were left over")
	parts = append(parts, e.firings()...)
	add(e.diagnosed() && slices.ContainsFunc(e.Strikes, Strike.placed), "teleported")
	add(e.stranded, "timed out")
	if e.Outcome == Freed {
		parts = append(parts, fmt.Sprintf("free after %.0f s", *e.Seconds))
	}
	add(e.parked(), "parked at a town that did not fall")
	add(e.Outcome == Released, "stood still until it was released")
	add(len(parts) == 0, "gave up")
	return strings.Join(parts, "; ")
}

func (e *Episode) firings() (parts []string) {
	unfound := "firing " + notMeasured
	if e.searched {
		unfound = "fired in none of the logs given, which is a failure if they are all the machines'"
	}
	for _, c := range []struct {
		firing Firing
		words  string
	}{{Fired, "fired on "}, {NeverFired, "NEVER FIRED on "}, {NotMeasured, unfound}} {
		var machines []string
		for _, s := range e.Strikes {
			if s.Firing == c.firing && !slices.Contains(machines, s.Machine) {
				machines = append(machines, s.Machine)
			}
		}
		if len(machines) > 0 && c.firing == NotMeasured {
			parts = append(parts, c.words)
		} else if len(machines) > 0 {
			parts = append(parts, c.words+strings.Join(machines, " and "))
		}
	}
	return parts
}

// journeys words the arrivals per dispatch.
func (s Summary) journeys() string {
	if s.Dispatches == nil {
		return notMeasured + ": that needs the server's log"
	}
	if *s.Dispatches+*s.Arrivals == 0 {
		return "none ordered, as when a mission steers its own teams"
	}
	text := Count(*s.Arrivals, "arrival") + " from " + Count(*s.Dispatches, "dispatch")
	if *s.Dispatches > 0 {
		text += fmt.Sprintf(" (%.0f%%)", 100*float64(*s.Arrivals)/float64(*s.Dispatches))
	}
	return text
}

// Sequel says what the tiers are judged by.
func (s Summary) Sequel() string {
	if len(s.Tiers) > 0 && s.Tiers[0].diagnosed {
		return "freed by"
	}
	return "arrived after"
}

// LowTiers leaves out the long tail that a hopeless vehicle gives the adaptive policy.
func (s Summary) LowTiers() []TierTally { return s.Tiers[:min(len(s.Tiers), 6)] }

// Followed words how often a tier's strikes were followed by an arrival, or freed their team.
func (t TierTally) Followed() string {
	switch {
	case t.diagnosed:
		return fmt.Sprintf("%d of %d", t.Freed, t.Strikes)
	case t.Arrived == nil:
		return notMeasured
	case t.Unresolved > 0:
		return fmt.Sprintf("%d of %d, %d unresolved", *t.Arrived, t.Strikes, t.Unresolved)
	default:
		return fmt.Sprintf("%d of %d", *t.Arrived, t.Strikes)
	}
}

// Absent says whose recoveries are not measured for want of their logs, if anyone's are.
func (s Summary) Absent() string {
	switch {
	case s.Machines[0].Machine != game.Server:
		return "server " + notMeasured
	case len(s.Machines) == 1:
		return "headless clients " + notMeasured
	case s.Unaccounted > 0:
		return "the firing of " + Count(s.Unaccounted, "strike") + " " + notMeasured
	default:
		return ""
	}
}

// Caveats returns what a reader should know about the logs behind a mission.
func (r *Report) Caveats(m *Mission) (caveats []string) {
	if t := m.Summary.ServerTotals; t != nil {
		caveats = append(caveats, fmt.Sprintf("WASPSCALE had recov=%d at minute %d, which counts the server alone.", t.Recoveries, t.Minute))
	}
	for _, machine := range m.Doubtful {
		caveats = append(caveats, "The log of "+machine+" mostly does not answer the server's: it may be of another match.")
	}
	if m.UntiedLines > 0 {
		caveats = append(caveats, Count(m.UntiedLines, "STUCKSTAT line")+" could not be tied to a team.")
	}
	return append(caveats, r.logCaveats()...)
}

func (r *Report) logCaveats() (caveats []string) {
	if r.DamagedLines > 0 {
		caveats = append(caveats, fmt.Sprintf("%s skipped, the first at %s:%d.", Count(r.DamagedLines, "damaged line"), r.Damaged[0].File, r.Damaged[0].Line))
	}
	if r.Unmatched > 0 {
		left := Count(r.Unmatched, "mission")
		if r.moreUnmatched {
			left = "at least " + left
		}
		caveats = append(caveats, "Left out: "+left+" in clients' logs that the server's does not have.")
	}
	return caveats
}

// Nothing says that the logs have no recovery lines, and what they have instead.
func (r *Report) Nothing() string {
	var files []string
	for _, l := range r.Logs {
		files = append(files, l.File)
	}
	in := " in " + strings.Join(files, ", ")
	text := "No recovery lines" + in + ", so nothing was measured."
	switch {
	case r.filtered:
		text = "No recovery lines of that side, team or town" + in + "."
	case len(r.Missions) > 0:
		text += " " + Count(len(r.Missions)+r.skipped, "mission") + " started, but no AI team got an order or was found stuck."
	default:
		text += " A log of WASP Warfare, or of a mission with winch, has AICOMSTAT lines."
	}
	return strings.Join(append([]string{text}, r.logCaveats()...), " ")
}
