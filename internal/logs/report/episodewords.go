package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// When gives an episode's minutes.
func (e *Episode) When() string {
	if e.Start == e.End {
		return fmt.Sprint("minute ", e.Start)
	}
	return fmt.Sprintf("minutes %d-%d", e.Start, e.End)
}

// Where gives an episode's place.
func (e *Episode) Where() string {
	switch {
	case e.Pos != nil && e.Town == "":
		return "at " + coordinates(*e.Pos)
	case e.Pos != nil:
		return "at " + coordinates(*e.Pos) + ", bound for " + e.Town
	case e.Town == "":
		return "place not logged"
	case e.Dist == nil:
		return "bound for " + e.Town
	default:
		return fmt.Sprintf("%.0f m from %s", *e.Dist, e.Town)
	}
}

// coordinates formats a position as SQF takes it, ready to paste.
func coordinates(p [2]float64) string { return fmt.Sprintf("[%.0f,%.0f]", p[0], p[1]) }

// outcomeWords has the outcomes whose names do not speak for themselves.
var outcomeWords = map[Outcome]string{
	Unaided:    "got going without winch",
	Ended:      "destroyed or called off",
	Abandoned:  "gave up the town",
	Released:   "released from its order",
	Unresolved: "end not logged",
	StillStuck: "still stuck",
}

// Words gives an outcome in plain words.
func (o Outcome) Words() string { return cmp.Or(outcomeWords[o], string(o)) }

// Ending says how an episode ended.
func (e *Episode) Ending() string {
	if e.stuckAtEnd {
		return StillStuck.Words()
	}
	return e.Outcome.Words()
}

// remedyWords follow both "winch" and "winch would have".
var remedyWords = map[game.Remedy]string{
	game.RemedyReplan:     "told the driver to plan again",
	game.RemedyPush:       "pushed it",
	game.RemedyDetour:     "sent it round",
	game.RemedyReroute:    "rerouted it",
	game.RemedyTow:        "towed it",
	game.RemedyTeleport:   "teleported it",
	game.RemedyRight:      "set it upright",
	game.RemedySwapDriver: "swapped the driver",
	game.RemedyRemount:    "ordered the crew aboard",
	unnamedRemedy:         "started a recovery",
}

func deed(remedy game.Remedy) string { return cmp.Or(remedyWords[remedy], "tried "+string(remedy)) }

func deeds(remedies []game.Remedy) string { return strings.Join(mapped(remedies, deed), ", then ") }

// Story tells in a few words what happened in an episode.
func (e *Episode) Story() string {
	var parts []string
	add := func(happened bool, part string) {
		if happened {
			parts = append(parts, part)
		}
	}
	churned := slices.Contains(e.Findings, Churn)
	withheld := e.withheldRemedies()
	add(e.diagnosed(), e.causeWords())
	add(churned && e.rallied, "sent to the town and to a rally point by turns, and came no closer")
	add(churned && !e.rallied, "sent to the town again and again, and came no closer")
	add(e.orbited, "circled in combat")
	parts = append(parts, e.strikeWords()...)
	add(e.stranded, "did not arrive in time")
	add(e.parked(), "stood at a town that did not fall")
	add(e.Outcome == Released, "stood still")
	add(e.Outcome == Recycled, "had failed "+Count(e.failedJourneys, "journey"))
	if e.LostSeconds != nil && e.diagnosed() {
		parts = append(parts, Duration(*e.LostSeconds)+" lost")
	} else if e.LostSeconds != nil {
		parts = append(parts, "about "+Duration(*e.LostSeconds)+" lost")
	}
	add(len(withheld) > 0, "winch would have "+deeds(withheld))
	add(len(parts) == 0, "the logs tell no more")
	return strings.Join(parts, "; ")
}

// causeWords says what was stuck, and why.
func (e *Episode) causeWords() string {
	causes := strings.Join(e.Causes, ", then ")
	switch {
	case len(e.Incidents) > 1:
		return Count(len(e.Incidents), "incident") + ": " + strings.Join(e.Causes, " and ")
	case e.latest != nil && e.latest.Class != "":
		return e.latest.Class + ": " + causes
	default:
		return causes
	}
}

// strikeWords tells of the recoveries that were not withheld.
func (e *Episode) strikeWords() (parts []string) {
	strikes := slices.DeleteFunc(slices.Clone(e.Strikes), func(s Strike) bool { return s.Firing == Withheld })
	remedies := slices.Concat(
		mapped(strikes, func(s Strike) game.Remedy { return s.Remedy }),
		mapped(e.Incidents, func(in Incident) game.Remedy { return in.Remedy }),
	)
	if e.diagnosed() && slices.ContainsFunc(strikes, Strike.teleported) {
		remedies = append(remedies, game.RemedyTeleport)
	}
	remedies = distinct(remedies)
	if len(remedies) > 0 {
		parts = append(parts, "winch "+deeds(remedies))
	}
	if len(strikes) == 0 {
		return parts
	}
	highest := slices.MaxFunc(strikes, func(a, b Strike) int { return a.Tier - b.Tier }).Tier
	count := Count(len(strikes), "strike")
	if highest > 1 && len(strikes) == 1 {
		count += fmt.Sprint(" at tier ", highest)
	} else if highest > 1 && highest != len(strikes) {
		count += fmt.Sprint(" up to tier ", highest)
	}
	if machines := machinesOf(strikes, Fired); machines != "" {
		count += ", fired on " + machines
	}
	parts = append(parts, count)
	if e.leftOver {
		parts = append(parts, "the team was not stuck, but had kept its strikes from the last town")
	}
	if machines := machinesOf(strikes, NeverFired); machines != "" {
		parts = append(parts, "a recovery NEVER FIRED on "+machines)
	}
	switch unseen := slices.ContainsFunc(strikes, func(s Strike) bool { return s.Firing == NotMeasured }); {
	case unseen && e.searched:
		parts = append(parts, "a recovery is in none of these logs, so a client's log is missing or the recovery failed")
	case unseen:
		parts = append(parts, "the client's log is needed to see the recovery")
	}
	return parts
}

func machinesOf(strikes []Strike, firing Firing) string {
	var machines []string
	for _, s := range strikes {
		if s.Firing == firing {
			machines = append(machines, s.Machine)
		}
	}
	return Few(distinct(machines))
}

// distinct returns each name once, in their order, and none that is empty.
func distinct[T ~string](names []T) (list []T) {
	for _, name := range names {
		if name != "" && !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}
