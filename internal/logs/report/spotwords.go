package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/winch/winch/game"
)

// The wording of causes and trouble spots, which the terminal and the page share.

// fixes says what a map's or mission's maker can do about a spot with a cause.
var fixes = map[string]string{
	game.CauseObstacle: "Look for a wall, fence, wreck or rock on the AI's line, and move or hide it.",
	game.CauseBellied:  "Hulls sit on something with their wheels off the ground: look for a ditch, a kerb or a low rock.",
	game.CauseFlipped:  "Look for a bank, a sharp bend, or an object that throws vehicles.",
	game.CauseWater:    "The way runs into or close by water: check the bridge or ford, or lead the waypoints round.",
	game.CauseNoDriver: "Drivers die or get out here: look for a gun or mines that cover the road.",
	game.CauseCrew:     "Crews get out and are left here: look for enemies in sight, or an unload waypoint.",
	unnamed:            "A journey timed out with the team standing here. The adaptive policy would name the cause.",
}

// Fixes returns the advice on the chief causes of some spots, in their order.
func Fixes(spots []*Spot) (findings []Finding) {
	told := map[string]bool{}
	for _, s := range spots {
		if cause := s.Causes[0].Cause; !told[cause] && fixes[cause] != "" {
			told[cause], findings = true, append(findings, Finding{Name: cause, Advice: fixes[cause]})
		}
	}
	return findings
}

// Coordinates words a spot's position.
func (s *Spot) Coordinates() string { return coordinates(s.Pos) }

// Near words where a spot lies from the nearest town, or is empty.
func (s *Spot) Near() string {
	if s.Dist == nil {
		return ""
	}
	return fmt.Sprintf("%.0f m %s of %s", *s.Dist, s.Direction, s.Town)
}

// Where words a spot's place in full.
func (s *Spot) Where() string { return strings.TrimSuffix(s.Coordinates()+", "+s.Near(), ", ") }

// Toll words how many teams a spot has stopped, and how often.
func (s *Spot) Toll() string {
	toll := Count(s.Stops, "stop") + " of " + Count(s.Teams, "team")
	if s.Missions > 1 {
		toll += " in " + Count(s.Missions, "mission")
	}
	return toll
}

// Why words a spot's causes.
func (s *Spot) Why() string {
	if len(s.Causes) == 1 {
		return s.Causes[0].Cause
	}
	return strings.Join(words(s.Causes[:min(len(s.Causes), 4)], func(c CauseTally) string { return fmt.Sprint(c.Cause, " ", c.Stops) }), ", ")
}

// Ending words how the stops of a cause ended.
func (c CauseTally) Ending() string {
	if c.Seconds == nil {
		return "none known freed"
	}
	return fmt.Sprintf("%d freed, median %.0f s", c.Freed, *c.Seconds)
}

// Stops counts those of every cause, and those of them that were freed.
func (s Summary) Stops() (stops, freed int) {
	for _, c := range s.Causes {
		stops, freed = stops+c.Stops, freed+c.Freed
	}
	return stops, freed
}

// Excused words the halts that were no fault of the place, or is empty.
func (s Summary) Excused() string {
	return strings.Join(words(commonest(s.Excuses), func(cause string) string { return fmt.Sprint(cause, " ", s.Excuses[cause]) }), ", ")
}

// SpotsTitle heads the first n of a world's spots.
func SpotsTitle(spots []*Spot, n int) string {
	on := " on " + cmp.Or(spots[0].World, "this map")
	if n < len(spots) {
		return fmt.Sprintf("The worst %d of %d trouble spots%s", n, len(spots), on)
	}
	return Count(len(spots), "trouble spot") + on
}
