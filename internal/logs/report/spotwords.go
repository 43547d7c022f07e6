package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/winch/winch/game"
)

// fixes says what the maker of a map or mission can do about a spot with a cause.
var fixes = map[string]string{
	game.CauseObstacle: "Look for a wall, fence, wreck or rock in the AI's way, and move or hide it.",
	game.CauseBellied:  "Vehicles sit on something with their wheels off the ground: look for a ditch, a kerb or a low rock.",
	game.CauseFlipped:  "Vehicles roll over: look for a bank, a sharp bend, or an object that throws them.",
	game.CauseWater:    "The way runs into or close by water: check the bridge or ford, or lead the waypoints round.",
	game.CauseNoDriver: "Drivers die or get out: look for a gun or mines that cover the road.",
	game.CauseCrew:     "Crews get out and are left behind: look for enemies in sight, or an unload waypoint.",
	game.CauseNoPath:   "Drivers find no path and give up: look for a closed gate, a blocked bridge or a gap in the roads, or for a waypoint that no vehicle can reach.",
	game.CauseCreeping: "Drivers turn or reverse very slowly: give them room to turn, or place the vehicle or its waypoint so that it need not turn round here.",
	game.CauseHalted:   "Drivers stop with nothing in their way. If one place keeps causing it, look for a gap in the roads or a waypoint that is hard to reach.",
	game.CauseCircling: "Drivers go round in circles: move the waypoint onto open ground, or give it a larger completion radius.",
	game.CauseOffRoute: "Drivers leave their route and head away from their goal: look for a blocked road or a misleading junction.",
	game.CauseImmobile: "Vehicles break down or run out of fuel, which winch cannot fix: look for mines, rough ground or too long a route.",
	unnamed:            "A journey timed out with the team standing here. Winch's adaptive policy would name the cause.",
}

// Fixes returns the advice on the chief causes of some spots, in their order.
func Fixes(spots []*Spot) (advice []Advice) {
	for _, cause := range distinct(mapped(spots, func(s *Spot) string { return s.Causes[0].Cause })) {
		if fixes[cause] != "" {
			advice = append(advice, Advice{Name: cause, Text: fixes[cause]})
		}
	}
	return advice
}

// Coordinates gives a spot's position.
func (s *Spot) Coordinates() string { return coordinates(s.Pos) }

// Near says where a spot lies from the nearest town, or is empty.
func (s *Spot) Near() string {
	if s.Dist == nil {
		return ""
	}
	return fmt.Sprintf("%.0f m %s of %s", *s.Dist, s.Direction, s.Town)
}

// Where gives a spot's place in full.
func (s *Spot) Where() string { return strings.TrimSuffix(s.Coordinates()+", "+s.Near(), ", ") }

// HowOften says how many teams a spot has stopped, and how many times.
func (s *Spot) HowOften() string {
	text := Count(s.Incidents, "incident") + " of " + Count(s.Teams, "team")
	if s.Missions > 1 {
		text += " in " + Count(s.Missions, "mission")
	}
	return text
}

// Why gives a spot's causes.
func (s *Spot) Why() string {
	if len(s.Causes) == 1 {
		return s.Causes[0].Cause
	}
	return Few(mapped(s.Causes, func(c CauseTally) string { return fmt.Sprint(c.Cause, " ", c.Incidents) }))
}

// SpotsTitle heads the first n of a world's spots.
func SpotsTitle(spots []*Spot, n int) string {
	on := " on " + cmp.Or(spots[0].World, "this map")
	if n < len(spots) {
		return fmt.Sprintf("The worst %d of %d trouble spots%s", n, len(spots), on)
	}
	return Count(len(spots), "trouble spot") + on
}
