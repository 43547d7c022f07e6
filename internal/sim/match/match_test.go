package match

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sim"
)

func TestRecordingDoesNotChangeTheMatch(t *testing.T) {
	land := terrain.Generate(2)
	if !reflect.DeepEqual(play(t, land, 2, 10, 1200, ""), play(t, land, 2, 10, 1200, t.TempDir())) {
		t.Error("the scores differ")
	}
}

func TestEveryCauseBefallsTeamsAndTheEngineFreesMoreThanLuckDoes(t *testing.T) {
	var with, without sim.Tally
	causes := map[sim.Cause]int{}
	for seed := range uint64(3) {
		land := terrain.Generate(seed)
		setup, _ := sim.Draw(land, seed, 20, 5400)
		alone, err := PlayUnaided(setup, engine.Options{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		helped := play(t, land, seed, 20, 5400, "")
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

func TestUnaidedTeamsMoveOnFromATownButAreNeverHelped(t *testing.T) {
	towns := []game.Town{{ID: "Holdout", Pos: game.Vec{X: 1000}}, {ID: "Far", Pos: game.Vec{X: 4000}}}
	score, err := PlayUnaided(sim.Setup{
		Terrain: terrain.New("Line", towns, []game.Road{{Points: []game.Vec{{}, {X: 4000}}}}), Length: 7200,
		Holdouts: map[string]bool{"Holdout": true},
		Teams:    []sim.TeamSetup{{Name: "A", Side: game.West, Machine: game.Server, Kit: sim.Car}},
		Hazards:  []sim.Hazard{{Cause: sim.Obstacle, Pos: game.Vec{X: 2500}, Along: game.Vec{X: 1}, Width: 4, Chance: 1}},
	}, engine.Options{})
	if err != nil || score.Arrivals != 1 || score.Faults != 1 || score.Freed != 0 || len(score.Timeline[0].Remedies) > 0 {
		t.Errorf("%v: %s", err, score.Text(true))
	}
}

func TestAWorldThatAReplayWouldRefuseIsNotRecorded(t *testing.T) {
	pieces := slices.Repeat([]game.Road{{Points: []game.Vec{{}, {X: 20}}}}, 100_001)
	setup, dir := sim.Setup{Terrain: terrain.New("Pieces", nil, pieces), Length: 1}, filepath.Join(t.TempDir(), "out")
	if _, err := Play(setup, engine.Options{}, Output{}); err != nil {
		t.Error(err)
	}
	_, err := Play(setup, engine.Options{}, Output{Dir: dir})
	if _, absent := os.Stat(dir); err == nil || !strings.Contains(err.Error(), "limit of 100000") || absent == nil {
		t.Error(err, absent)
	}
}
