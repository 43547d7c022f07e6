package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// Loss says how much time the mission's stuck vehicles lost, or is empty if the logs cannot tell.
func (s Summary) Loss() string {
	switch {
	case s.LostSeconds == nil || s.LostEstimated && *s.LostSeconds == 0:
		return ""
	case s.LostEstimated:
		return "Stuck teams lost about " + Amount(*s.LostSeconds/60) + " vehicle-minutes, counting only leaders and stops of several minutes."
	default:
		return "Stuck vehicles lost " + Amount(*s.LostSeconds/60) + " vehicle-minutes in " + Count(s.IncidentCount(), "incident") + "."
	}
}

// IncidentCount returns the number of incidents.
func (s Summary) IncidentCount() int { return sum(s.Incidents) }

// FiredCount returns the number of strikes that fired.
func (s Summary) FiredCount() int { return s.firings[Fired] }

func sum[K comparable](counts map[K]int) (total int) {
	for n := range maps.Values(counts) {
		total += n
	}
	return total
}

// remedyNouns has the remedies whose names are not plain nouns.
var remedyNouns = map[game.Remedy]string{
	game.RemedyRight: "setting upright", game.RemedySwapDriver: "a new driver", game.RemedyReplan: "a new plan for the driver",
}

// Row is a line of a mission's summary.
type Row struct {
	Label string
	Items []string
}

// Rows returns the summary. Each total says what it counts and how it divides, so that the figures can be seen to agree.
func (m *Mission) Rows() (rows []Row) {
	add := func(label string, items []string) {
		if len(items) > 0 {
			rows = append(rows, Row{label, items})
		}
	}
	s := m.Summary
	add("episodes", divided(len(m.Episodes), "each one team's problem from start to end", m.episodeKinds()))
	add("incidents", divided(s.IncidentCount(), "each one vehicle stuck once", s.incidentEnds()))
	add("of those freed", distinct([]string{s.FreedCaveat()}))
	add("causes", mapped(s.Causes, func(c CauseTally) string {
		return fmt.Sprintf("%s %d (%s lost)", c.Cause, c.Incidents, Duration(c.LostSeconds))
	}))
	add("freed by", mapped(commonest(s.FreedBy), func(remedy game.Remedy) string {
		return fmt.Sprint(cmp.Or(remedyNouns[remedy], string(remedy)), " ", s.FreedBy[remedy])
	}))
	add("strikes", divided(sum(s.firings)-s.firings[Withheld], m.strikeMeaning(), s.strikeEnds()))
	add(m.tierResults())
	add("set upright", s.flips())
	add("other recoveries", counted(s.OtherRecoveries))
	add("left to stand", counted(s.Suppressions))
	if m.WASP {
		add("journeys", []string{s.journeys()})
	}
	for _, showing := range []Showing{Shown, NotShown, Unmeasured} {
		scenarios := slices.DeleteFunc(slices.Clone(s.Smoke), func(sc Scenario) bool { return sc.Shown != showing })
		add("smoke test: "+showing.words(), mapped(scenarios, func(sc Scenario) string { return sc.Name }))
	}
	return rows
}

func (s Showing) words() string {
	return map[Showing]string{Shown: "seen", NotShown: "unseen", Unmeasured: "no log"}[s]
}

// divided formats a total, what it counts, and its parts.
func divided(total int, meaning string, parts []string) []string {
	if total == 0 {
		return nil
	}
	parts[0] = fmt.Sprintf("%d, %s: %s", total, meaning, parts[0])
	return parts
}

// countFirst formats each name after its count, the commonest first.
func countFirst(counts map[string]int) []string {
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n == 0 })
	return mapped(commonest(counts), func(name string) string { return fmt.Sprint(counts[name], " ", name) })
}

func (m *Mission) episodeKinds() []string {
	kinds := map[string]int{}
	for i := range m.Episodes {
		e := &m.Episodes[i]
		switch {
		case e.diagnosed() || len(e.Strikes) > 0 && !e.leftOver:
			kinds["stuck"]++
		case e.parked():
			kinds["at a town that did not fall"]++
		case e.orbited:
			kinds["circling in combat"]++
		case e.Outcome == Released:
			kinds["standing still under orders"]++
		default:
			kinds["slow or failed on a journey"]++
		}
	}
	return countFirst(kinds)
}

// FreedCaveat follows the count of incidents freed, or is empty. A healthy driver who halts gets a new plan too.
func (s Summary) FreedCaveat() string {
	if s.onlyReplanned == 0 {
		return ""
	}
	return fmt.Sprintf("%d needed only a new plan, and may have gone on by themselves", s.onlyReplanned)
}

func (s Summary) incidentEnds() []string {
	ends := map[string]int{}
	for outcome, n := range s.Incidents {
		ends[outcome.Words()] = n
	}
	return countFirst(ends)
}

func (m *Mission) strikeMeaning() string {
	switch {
	case m.Observed:
		return "each a recovery that the mission itself ordered"
	case m.modeUnknown:
		return "each an order to try a recovery, unless winch only observed"
	default:
		return "each an order to try a recovery"
	}
}

func (s Summary) strikeEnds() []string {
	var machines []string
	for _, t := range s.Machines {
		if t.Recoveries > 0 {
			machines = append(machines, fmt.Sprint(t.Machine, " ", t.Recoveries))
		}
	}
	return countFirst(map[string]int{
		"fired (" + Few(machines) + ")":    s.firings[Fired],
		"never fired":                      s.firings[NeverFired],
		notMeasured + " by the logs given": s.firings[NotMeasured],
	})
}

// tierResults says how often each tier worked. A hopeless vehicle gives the
// adaptive policy a long tail of tiers, of which those that never worked are summed.
func (m *Mission) tierResults() (label string, items []string) {
	const alwaysShown = 6
	label = "arrived after"
	if m.measuresLoss() && !m.Observed {
		label = "strikes that worked"
	}
	var rest, restStrikes int
	for i, t := range m.Summary.Tiers {
		if t.Arrived == nil {
			return label, nil
		}
		worked := *t.Arrived
		if label != "arrived after" {
			worked = t.Freed
		}
		if i >= alwaysShown && worked == 0 {
			rest++
			restStrikes += t.Strikes
			continue
		}
		item := fmt.Sprintf("tier %d: %d of %d", t.Tier, worked, t.Strikes)
		if t.Unresolved > 0 && label == "arrived after" {
			item += fmt.Sprintf(" (the end of %d is not logged)", t.Unresolved)
		}
		items = append(items, item)
	}
	if rest > 0 {
		items = append(items, fmt.Sprintf("%s: 0 of %d", Count(rest, "other tier"), restStrikes))
	}
	return label, items
}

func (s Summary) flips() []string {
	total := 0
	var machines []string
	for _, t := range s.Machines {
		if t.Flips != nil && *t.Flips > 0 {
			total += *t.Flips
			machines = append(machines, fmt.Sprint(t.Machine, " ", *t.Flips))
		}
	}
	if total == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s (%s), which takes no strike", Count(total, "vehicle"), Few(machines))}
}

// journeys gives the arrivals for each dispatch.
func (s Summary) journeys() string {
	if s.Dispatches == nil {
		return notMeasured + ": that needs the server's log"
	}
	text := Count(*s.Arrivals, "arrival") + " from " + Count(*s.Dispatches, "order") + " to a town"
	if *s.Dispatches > 0 {
		text += fmt.Sprintf(" (%.0f%%)", 100*float64(*s.Arrivals)/float64(*s.Dispatches))
	}
	return text
}

// Withheld says what winch would have done while it only observed, or is empty.
func (s Summary) Withheld() string {
	if len(s.WouldHave) == 0 {
		return ""
	}
	items := mapped(commonest(s.WouldHave), func(remedy game.Remedy) string {
		return strings.Replace(deed(remedy), " it", " the vehicle", 1) + " in " + Count(s.WouldHave[remedy], "episode")
	})
	return "Winch would have " + strings.Join(items, "; ") + "."
}

// absent says which logs are missing, if any is known to be or may be.
func (m *Mission) absent() string {
	switch machines := m.Summary.Machines; {
	case machines[0].Machine != game.Server:
		return "Without the server's log, causes, outcomes and time lost are " + notMeasured + "."
	case len(machines) == 1 && (m.WASP && !m.Observed && !m.recorded || m.Summary.Unaccounted > 0):
		return "No log of a headless client was given, so any recoveries there are " + notMeasured + "."
	default:
		return ""
	}
}

// Cost gives the time that a ranking's episodes cost.
func (r Ranking) Cost() string {
	if r.Minutes == 0 {
		return "under 1 min"
	}
	return fmt.Sprint(r.Minutes, " min")
}
