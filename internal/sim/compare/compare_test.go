package compare

import (
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
)

func smallPlan(seeds int) Plan {
	var towns []game.Town
	var road game.Road
	for i, name := range []string{"A", "B", "C", "D", "E"} {
		town := game.Town{ID: name, Pos: game.Vec{X: 2000 * float64(i)}}
		towns = append(towns, town)
		road.Points = append(road.Points, town.Pos)
	}
	land := terrain.New("Line", towns, []game.Road{road})
	return Plan{
		Draw:    func(seed uint64) (sim.Setup, error) { return sim.Draw(land, seed, 8, 1800) },
		Options: engine.Options{Seed: 3}, Seeds: seeds, Policies: []engine.Policy{engine.Reference},
	}
}

func run(t *testing.T, p Plan) *Comparison {
	t.Helper()
	next, last := 0, 0
	c, err := Run(p, func(played, total int) {
		if played != next {
			t.Errorf("told of match %d, want %d", played, next)
		}
		next, last = next+1, total
	})
	if err != nil || next != last+1 || last != p.Seeds*len(c.Arms) {
		t.Fatalf("%v, after %d calls for %d matches", err, next, last)
	}
	return c
}

func TestOneSeedGivesThatMatchsOwnScore(t *testing.T) {
	p := smallPlan(1)
	setup, _ := p.Draw(3)
	score, err := match.Play(setup, p.Options, match.Output{})
	if err != nil || score.Faults < 3 {
		t.Fatal(err, score.Faults)
	}
	got := run(t, p).Arms[1].Figures
	for key, want := range map[string]float64{
		"faults": float64(score.Faults), "freed_share": *score.FreedShare, "median_lost_s": *score.MedianLost, "p90_lost_s": *score.P90Lost,
		"teleports": float64(score.Teleports), "seen_teleports": float64(score.SeenTeleports), "needless_per_team_hour": float64(score.Needless) / 4,
		"lost_s_per_team_hour": score.Lost / 4, "crashes": float64(score.Crashes),
		"arrivals": float64(score.Arrivals), "captures": float64(score.Captures),
	} {
		if *got[key].Value != want {
			t.Errorf("%s is %v, want %v", key, *got[key].Value, want)
		}
	}
}

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := smallPlan(minMatches)
	draw := p.Draw
	p.Draw = func(seed uint64) (sim.Setup, error) {
		setup, err := draw(seed)
		setup.Length = 300
		return setup, err
	}
	one := run(t, p)
	runtime.GOMAXPROCS(7)
	many := run(t, p)
	if !reflect.DeepEqual(one, many) || !strings.Contains(one.Text(), "95% intervals") {
		t.Errorf("on one core:\n%s\non seven:\n%s", one.Text(), many.Text())
	}
}

func TestASweepStartsFromTheValueInForce(t *testing.T) {
	p := smallPlan(1)
	var err error
	p.Sweep, err = ParseSweep("wfbe_c_aicom_stuck_secs=60, 100,6e1,400")
	if err := errors.Join(err, p.Options.Defaults.Set("STUCK_SECS", 100)); err != nil {
		t.Fatal(err)
	}
	var values []any
	arms := run(t, p).Arms
	for i, a := range arms {
		values = append(values, a.Value)
		if i > 0 && *a.Against != "reference STUCK_SECS=100" {
			t.Errorf("%s is held against %s", a.Name, *a.Against)
		}
	}
	if !slices.Equal(values, []any{100.0, 60.0, 400.0}) || arms[1].Matches[0].Interventions <= arms[2].Matches[0].Interventions {
		t.Errorf("%v: %+v", values, arms)
	}
}

func TestAFailedMatchEndsTheRun(t *testing.T) {
	p, broken := smallPlan(1000), errors.New("broken")
	draw := p.Draw
	p.Draw = func(seed uint64) (sim.Setup, error) {
		if seed == 4 {
			return sim.Setup{}, broken
		}
		return draw(seed)
	}
	played := 0
	_, err := Run(p, func(n, _ int) { played = n })
	if !errors.Is(err, broken) || played > 1000 {
		t.Errorf("%v after %d matches", err, played)
	}
}
