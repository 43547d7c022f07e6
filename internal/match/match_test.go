package match

import (
	"reflect"
	"testing"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/terrain"
)

func TestRecordingDoesNotChangeTheMatch(t *testing.T) {
	land := terrain.Generate(2)
	if !reflect.DeepEqual(play(t, land, 2, 10, 1200, engine.Options{}, ""), play(t, land, 2, 10, 1200, engine.Options{}, t.TempDir())) {
		t.Error("the scores differ")
	}
}

func TestEveryCauseBefallsTeamsAndTheEngineFreesMoreThanLuckDoes(t *testing.T) {
	blind, err := config.FromMap(map[string]any{"STUCK_SECS": 86400, "ORBIT_PASSES": 1000, "AUTOFLIP": 0})
	if err != nil {
		t.Fatal(err)
	}
	var with, without sim.Tally
	causes := map[sim.Cause]int{}
	for seed := range uint64(3) {
		land := terrain.Generate(seed)
		helped, alone := play(t, land, seed, 20, 5400, engine.Options{}, ""), play(t, land, seed, 20, 5400, engine.Options{Overrides: blind}, "")
		with.Faults, with.Freed = with.Faults+helped.Faults, with.Freed+helped.Freed
		without.Faults, without.Freed = without.Faults+alone.Faults, without.Freed+alone.Freed
		for _, c := range helped.ByCause {
			causes[c.Cause] += c.Freed
		}
		if helped.Arrivals <= alone.Arrivals || alone.Interventions != 0 {
			t.Errorf("seed %d: %+v with the engine, %+v without", seed, helped.Incidents, alone.Incidents)
		}
	}
	if with.Freed*without.Faults <= without.Freed*with.Faults {
		t.Errorf("freed %d of %d with the engine, and %d of %d without", with.Freed, with.Faults, without.Freed, without.Faults)
	}
	for cause, freed := range causes {
		if freed == 0 {
			t.Errorf("no team was freed from %s", cause)
		}
	}
}
