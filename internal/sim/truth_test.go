package sim

import (
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/terrain"
	"github.com/winch/winch/internal/testenv"
)

// checkTruth holds the record of faults to the movements of a whole match: a
// leader with somewhere to go and no fault gets on, and one with a fault stays about where it befell him.
func checkTruth(t *testing.T, land *terrain.Terrain, seed uint64) {
	setup, err := Draw(land, seed, 20, 5400)
	if err != nil {
		t.Fatal(err)
	}
	m := New(setup)
	e, err := engine.New(m.World(), engine.Options{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	idle := map[*unit]int{}
	err = m.Play(func(f game.Frame) ([]game.Command, error) {
		for _, team := range m.teams {
			u := team.leader()
			if _, going := u.way.aim(); !going || u.faulty() || u.vel.Len() >= 0.5 {
				idle[u] = 0
			} else if idle[u]++; idle[u] > 20 {
				t.Fatalf("at %v, %s has stood for 20 s with no fault: %+v", m.t, team.Name, u)
			}
			if u.faulty() && u.pos.Dist(xy(u.fault.Pos[0], u.fault.Pos[1])) > 250 {
				t.Fatalf("at %v, %s has left its fault behind: %+v", m.t, team.Name, u.fault)
			}
			if !u.faulty() && (u.up < 1 || u.wet || u.noDriver || u.orbit != nil) {
				t.Fatalf("at %v, %s has a mishap and no fault: %+v", m.t, team.Name, u)
			}
		}
		result, err := e.Step(f)
		return result.Commands, err
	})
	if score := m.Score(); err != nil || score.Freed == 0 || score.Arrivals == 0 || score.Captures == 0 {
		t.Errorf("%v, %+v", err, score.Incidents)
	}
}

func TestTruthOnGeneratedMaps(t *testing.T) {
	for seed := range uint64(6) {
		checkTruth(t, terrain.Generate(seed), seed)
	}
}

func TestTruthOnRealMaps(t *testing.T) {
	for _, name := range []string{"chernarus", "takistan"} {
		land, err := terrain.Load(testenv.Shared(t, "data/terrain/"+name))
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(3) {
			checkTruth(t, land, seed)
		}
	}
}
