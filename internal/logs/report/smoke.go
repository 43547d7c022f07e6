package report

import (
	"slices"

	"github.com/winch/winch/game"
)

// Scenario is an item of WASP's smoke checklist, and whether the logs show it.
type Scenario struct {
	Name  string  `json:"name"`
	Shown Showing `json:"shown"`
}

// Showing is whether logs show a scenario. One that is not shown may just not have come up.
type Showing string

// The showings.
const (
	Shown    Showing = "shown"
	NotShown Showing = "not shown"
	// Unmeasured is a scenario whose lines could be in a log that was not given.
	Unmeasured Showing = "not measured"
)

func (g missionGroup) smoke(episodes []Episode, unaccounted int) []Scenario {
	server := g.server() != nil
	clients := !g[len(g)-1].onServer()
	some := func(fits func(*Episode) bool) bool {
		for i := range episodes {
			if fits(&episodes[i]) {
				return true
			}
		}
		return false
	}
	recovery := func(fits func(Strike) bool) bool {
		return some(func(e *Episode) bool {
			return slices.ContainsFunc(e.Strikes, func(s Strike) bool { return s.Firing == Fired && fits(s) })
		})
	}
	// The logs are whole if they account for every strike, and have a client's or show that the server runs teams itself.
	whole := server && (clients || len(g[0].executor.accepts) > 0) && unaccounted == 0
	scenario := func(name string, measurable, shown bool) Scenario {
		switch {
		case shown:
			return Scenario{name, Shown}
		case measurable:
			return Scenario{name, NotShown}
		default:
			return Scenario{name, Unmeasured}
		}
	}
	return []Scenario{
		scenario("no-progress convoy", whole, recovery(func(s Strike) bool { return s.stat != nil })),
		scenario("chronic wedge with decay", server, some(decayed)),
		scenario("flipped vehicle", whole && clients, slices.ContainsFunc(g, func(r *run) bool { return r.executor.flipsDone(&g[0].modes) > 0 })),
		scenario("water", whole, some(freedFromWater)),
		scenario("player near tier 3", whole, recovery(func(s Strike) bool { return s.fired.heldBack })),
		scenario("uncapturable town", server, some(func(e *Episode) bool { return e.sentOn && e.parked() })),
		scenario("delegated team", whole && clients, server && recovery(func(s Strike) bool { return s.Machine != game.Server })),
	}
}

// freedFromWater goes by the cause, or else by a teleport at a tier that allows none on dry ground.
func freedFromWater(e *Episode) bool {
	if e.diagnosed() {
		return e.Outcome == Freed && slices.Contains(e.Causes, game.CauseWater)
	}
	return slices.ContainsFunc(e.Strikes, func(s Strike) bool { return s.teleported() && s.Tier < chronicTier })
}

func (s Strike) teleported() bool {
	return s.Firing == Fired && (s.fired.teleported || s.Remedy == game.RemedyTeleport)
}

// decayed reports whether progress took a strike off without zeroing them, and the ladder went on to tier 3.
func decayed(e *Episode) bool {
	for i := 1; i < len(e.Strikes) && !e.diagnosed(); i++ {
		s := e.Strikes[i]
		if s.Firing != Withheld && s.stat != nil && s.Tier > 1 && s.Tier <= e.Strikes[i-1].Tier {
			return slices.ContainsFunc(e.Strikes[i:], func(later Strike) bool { return later.Tier >= chronicTier })
		}
	}
	return false
}
