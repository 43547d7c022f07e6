package match

import (
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/testkit/testenv"
)

// Two hours of 40 teams, from reading or making the map to the score.
func BenchmarkMatch(b *testing.B) {
	chernarus := func(b *testing.B) *terrain.Terrain { return load(b, "chernarus") }
	for _, c := range []struct {
		name   string
		land   func(*testing.B) *terrain.Terrain
		record bool
	}{
		{"generated", func(*testing.B) *terrain.Terrain { return terrain.Generate(1) }, false},
		{"chernarus", chernarus, false},
		{"chernarus-recorded", chernarus, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir := ""
			if c.record {
				dir = b.TempDir()
			}
			for b.Loop() {
				play(b, c.land(b), 1, 40, 7200, dir)
			}
		})
	}
}

func load(tb testing.TB, name string) *terrain.Terrain {
	tb.Helper()
	land, err := terrain.Load(testenv.Shared(tb, "data/terrain/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	return land
}

func play(tb testing.TB, land *terrain.Terrain, seed uint64, teams int, seconds float64, dir string) sim.Score {
	tb.Helper()
	setup, err := sim.Draw(land, seed, teams, seconds)
	if err != nil {
		tb.Fatal(err)
	}
	score, err := Play(setup, engine.Options{Seed: seed}, Output{Dir: dir})
	if err != nil {
		tb.Fatal(err)
	}
	return score
}
