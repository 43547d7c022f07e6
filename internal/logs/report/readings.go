package report

import (
	"fmt"
	"slices"
	"strings"
)

// Reading is a pattern in an episode's lines that an operator can act on.
type Reading string

// The readings.
const (
	FirstStrike    Reading = "first-strike"
	Chronic        Reading = "chronic"
	Uncapturable   Reading = "uncapturable"
	StallAdvance   Reading = "stall-advance"
	StrandedMoving Reading = "stranded-moving"
	WedgeRelease   Reading = "wedge-release"
	CheckHC        Reading = "check-hc"
	Churn          Reading = "churn"
)

const chronicTier = 3

type meaning struct {
	reading Reading
	// weight ranks episodes, the worst first.
	weight int
	// advice says in one sentence what it means and what to do about it.
	advice string
}

// meanings is in the order in which an episode lists its readings.
var meanings = []meaning{
	{FirstStrike, 1, "It stood still and got the ordinary remount and reverse, which needs nothing from you unless one place keeps causing it."},
	{Chronic, 16, "Reversing did not free it, so it was put on a road or, near players, hopped: look for an obstacle at that distance from the town."},
	{Uncapturable, 8, "It reached a town that would not fall: check that AI can get into the town's capture zone, and what defends it."},
	{StallAdvance, 3, "It sat at a town until the time limit moved it on, as meant: raise STALL_ADVANCE_SECS if towns just need longer."},
	{StrandedMoving, 4, "Its journey timed out though it was moving or fighting: check the route's length, combat and changing orders, or raise ASSAULT_TIMEOUT."},
	{WedgeRelease, 2, "It stood still on a defence or move and was sent to attack: if it was meant to stand there, pin it or raise STUCK_SECS."},
	{CheckHC, 0, "A strike has no UNSTUCK_FIRED in these logs, which is a failure only if its machine's log is among them: add every headless client's."},
	{Churn, 12, "It kept getting orders to one town and came no closer, unseen by the ladder: look for orders that conflict, such as RALLY_ORDER."},
}

// diagnosedAdvice takes the place of the advice that is true only of the reference's ladder.
var diagnosedAdvice = map[Reading]string{
	FirstStrike:  "It got one or two remedies for its cause, which needs nothing from you unless one trouble spot keeps causing it.",
	Chronic:      "It got three remedies or more, since the first did not free it: see what is at its position.",
	WedgeRelease: "No remedy freed it on a defence or move, so it was sent to attack: see what is at its position.",
}

// neverFiredAdvice explains a strike that never fired, which is graver than any reading.
const neverFiredAdvice = "The log of the team's machine has no recovery for a strike: look there for script errors or a stall at that minute."

func (r Reading) rank() int {
	return slices.IndexFunc(meanings, func(m meaning) bool { return m.reading == r })
}

// read adds a reading to an episode.
func (e *Episode) read(r Reading) {
	if !slices.Contains(e.Readings, r) {
		e.Readings = append(e.Readings, r)
		slices.SortFunc(e.Readings, func(a, b Reading) int { return a.rank() - b.rank() })
	}
}

// parked reports whether the team gave up a town that it had reached.
func (e *Episode) parked() bool {
	return slices.Contains(e.Readings, Uncapturable) || slices.Contains(e.Readings, StallAdvance)
}

// NeverFired reports whether a strike of the episode's is known not to have been carried out.
func (e *Episode) NeverFired() bool {
	return slices.ContainsFunc(e.Strikes, func(s Strike) bool { return s.Firing == NeverFired })
}

var outcomeWeights = map[Outcome]int{Recycled: 16, Abandoned: 2, Unresolved: 1}

// Gravity is higher the worse the news. From Grave on, someone should look.
func (e *Episode) Gravity() int {
	gravity := outcomeWeights[e.Outcome]
	for _, r := range e.Readings {
		gravity += meanings[r.rank()].weight
	}
	switch {
	case e.Outcome == Freed:
		gravity = min(gravity, Grave/2)
	case e.diagnosed() && len(e.Strikes) > 0 && e.Outcome != Arrived:
		gravity += Grave / 2
	}
	if e.NeverFired() {
		gravity += 64
	}
	return gravity
}

// Grave is the Gravity of a town that will not fall, and of anything worse.
const Grave = 8

// Alarms returns the names that a run can fail on: "never-fired", and the readings.
func Alarms() []string {
	names := []string{string(NeverFired)}
	for _, m := range meanings {
		names = append(names, string(m.reading))
	}
	return names
}

// ParseAlarms checks that each name is among the Alarms.
func ParseAlarms(names []string) ([]string, error) {
	known, alarms := Alarms(), make([]string, len(names))
	for i, name := range names {
		if alarms[i] = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(known, alarms[i]) {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
		}
	}
	return alarms, nil
}

// Raises returns the first of the alarms that the episode sets off, if any.
func (e *Episode) Raises(alarms []string) (string, bool) {
	for _, alarm := range alarms {
		if slices.Contains(e.Tags(), alarm) {
			return alarm, true
		}
	}
	return "", false
}
