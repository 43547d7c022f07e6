//go:build slow

// These play hours of a match through the adapter. CI runs them, by "go test -tags slow".

package adapter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/smoke"
	"github.com/winch/winch/internal/testkit/armatest"
	"github.com/winch/winch/rpt"
)

// openMatch opens a mission that hands every group to winch, with the terrain's towns.
func openMatch(tb testing.TB, match sim.Setup, settings string) *stage {
	var towns []string
	for _, town := range match.Terrain.Towns {
		side := map[game.Side]string{game.West: "west", game.East: "east", "": "resistance"}[match.Owners[town.ID]]
		towns = append(towns, fmt.Sprintf(`["%s", [%v, %v], %s]`, town.ID, town.Pos.X, town.Pos.Y, side))
	}
	return open(tb, setup{
		Config: armatest.Config{Roads: match.Terrain.Roads}, settings: settings,
		init: `[` + strings.Join(towns, ",") + `] call winch_fnc_setTowns;
			if (isServer) then {sleep 1.5; {[_x, "towns"] call winch_fnc_task} forEach allGroups};`,
	})
}

// The scenarios are judged by what is in the machines' logs and what befalls the simulator's teams.
func TestTheSmokeScenariosPassThroughAdapterAndSidecar(t *testing.T) {
	t.Parallel()
	verdicts, err := smoke.RunOn(func(setup sim.Setup, match *sim.Match, tell func([]game.Event, []game.Command)) error {
		s := openMatch(t, setup, referencePolicy)
		read, tiers := map[*armatest.Machine]int{}, map[string]int{}
		return s.Play(setup, match, func(commands []game.Command) {
			var events []game.Event
			for _, m := range s.Machines {
				for _, line := range m.Log[read[m]:] {
					if r := (rpt.Record{}); r.Parse(line) == nil {
						events = append(events, complete(r.Event, m, setup, tiers))
					}
				}
				read[m] = len(m.Log)
			}
			tell(events, commands)
		})
	}, engine.Options{Seed: 1})
	for _, v := range verdicts {
		if v.Failure != "" {
			t.Errorf("%s: %s", v.Name, v.Failure)
		}
	}
	if err != nil || len(verdicts) != 7 {
		t.Error(len(verdicts), err)
	}
}

// complete adds what a line leaves to its reader: whose log it is in, a sentence's tier, and whose vehicle was righted.
func complete(e game.Event, m *armatest.Machine, setup sim.Setup, tiers map[string]int) game.Event {
	e.Machine = m.Name
	switch e.Kind {
	case game.EventFired:
		tiers[e.Team] = e.Tier
	case game.EventHullPlaced, game.EventLeaderPlaced:
		e.Tier = tiers[e.Team]
	case game.EventAutoFlip:
		for _, team := range setup.Teams {
			if team.Machine == m.Name {
				e.Team = team.Name
			}
		}
	}
	return e
}
