package sim

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/testkit/testenv"
)

// checkTruth holds the record of faults to the movements of a whole match: a
// leader with somewhere to go and no fault gets on, a unit with a mishap has a
// fault, and one with a fault stays about where it befell it.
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
			for _, u := range team.units {
				if u.faulty() && u.pos.Dist(xy(u.fault.Pos[0], u.fault.Pos[1])) > 250 || u.stricken() && !u.faulty() {
					t.Fatalf("at %v, the record of %s is wrong: %+v, %+v", m.t, team.Name, u, u.fault)
				}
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
	for seed := range testenv.Seeds(6, 1) {
		checkTruth(t, terrain.Generate(seed), seed)
	}
}

func TestTruthOnRealMaps(t *testing.T) {
	for _, name := range []string{"chernarus", "takistan"} {
		land, err := terrain.Load(testenv.Shared(t, "data/terrain/"+name))
		if err != nil {
			t.Fatal(err)
		}
		for seed := range testenv.Seeds(3, 1) {
			checkTruth(t, land, seed)
		}
	}
}

func TestNoTeamStartsInTheSea(t *testing.T) {
	land, err := terrain.Load(testenv.Shared(t, "data/terrain/chernarus"))
	if err != nil {
		t.Fatal(err)
	}
	// Only the coastal towns, so that every base is by the sea.
	land.Towns = slices.DeleteFunc(land.Towns, func(town game.Town) bool { height, _ := land.Ground(town.Pos); return height > 15 })
	for seed := range uint64(10) {
		setup, err := Draw(land, seed, 200, 1)
		if err != nil {
			t.Fatal(err)
		}
		if faults := New(setup).faults; len(faults) > 0 {
			t.Errorf("seed %d: %+v", seed, faults[0])
		}
	}
}

// Commands that no sensible policy would send must neither panic the simulator nor fool its record.
func TestTruthUnderRandomCommands(t *testing.T) {
	land := terrain.Generate(1)
	actions := []game.Action{
		game.DoOrder, game.DoDetour, game.DoRelease, game.DoRecycle, game.DoRemount, game.DoRegroup, game.DoGear, game.DoPlace,
		game.DoPlace, game.DoSwapDriver, game.DoStop, game.DoReverse, game.DoBackOff, game.DoHop, game.DoRight,
	}
	outcomes := map[string]bool{}
	for seed := range uint64(10) {
		setup, _ := Draw(land, seed, 40, 3600)
		onRoads := slices.DeleteFunc(slices.Clone(setup.Hazards), func(h Hazard) bool { return h.Chance == 0 })
		m, rng := New(setup), newRandom(seed, 0)
		err := m.Play(func(game.Frame) ([]game.Command, error) {
			u := pick(rng, pick(rng, m.teams).units)
			if u.stricken() && !u.faulty() || u.fault != nil && u.fault.Lost() < 0 {
				t.Fatalf("seed %d at %v: %+v, %+v", seed, m.t, u, u.fault)
			}
			near := func() game.Vec {
				return pick(rng, []game.Vec{u.pos, u.pos, pick(rng, onRoads).Pos}).Add(xy(rng.between(-25, 25), rng.between(-25, 25)))
			}
			i := rng.IntN(len(actions))
			c := game.Command{Do: actions[i], Machine: u.team.Machine, Until: m.t, Town: pick(rng, m.towns).ID, Pos: near(), Speed: 6, Route: []game.Vec{near(), near()}[:rng.IntN(3)]}
			if c.Team = u.team.id; i >= 8 {
				c.Team, c.Vehicle = "", u.id
			}
			return []game.Command{c}[:rng.IntN(2)], nil
		})
		if err != nil {
			t.Fatal(err)
		}
		for outcome := range m.Score().Outcomes {
			outcomes[outcome] = true
		}
	}
	if len(outcomes) < 6 {
		t.Errorf("the commands lead only to %v", outcomes)
	}
}
