package sight

import (
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

func TestAProbeThatGoesWrong(t *testing.T) {
	once := func(reason string) func(game.Command) string {
		return func(c game.Command) string {
			if c.ID == 1 {
				return reason
			}
			return ""
		}
	}
	for name, c := range map[string]struct {
		lag    int
		refuse func(game.Command) string
		status Status
		probes int
	}{
		"answered late":            {lag: 8, status: Done, probes: 1},
		"answered once it is lost": {lag: 15, status: Done, probes: 2},
		"never answered":           {lag: 1000, status: Failed, probes: 2},
		"refused once":             {refuse: once("no"), status: Done, probes: 2},
		"always refused":           {refuse: yard.Refusing(game.DoProbe, "no"), status: Failed, probes: 3},
		"always put off as busy":   {refuse: yard.Refusing(game.DoProbe, "busy"), status: Failed, probes: 12},
	} {
		st := newStage(t, wall())
		v := st.stuck(yard.CarSize)
		st.Lag, st.Refuse = c.lag, c.refuse
		look := st.sight.Look()
		status, secs := st.finish(look, v)
		if status != c.status || st.Count(game.DoProbe) != c.probes || secs > 25 {
			t.Errorf("%s: status %d after %d probes and %v s", name, status, st.Count(game.DoProbe), secs)
		}
		if status == Done && look.Verdict != Contact || status == Failed && look.Failure != Blind {
			t.Errorf("%s: verdict %d, failure %d", name, look.Verdict, look.Failure)
		}
		st.pass(40)
		if len(st.sight.listeners)+len(st.sight.rays.probes) > 0 {
			t.Errorf("%s: the probe is not forgotten", name)
		}
	}
}

func TestHitsOffTheirRaysAndRepeatedAnswersDoNoHarm(t *testing.T) {
	st := newStage(t, wall())
	v := st.stuck(yard.CarSize)
	st.edit = func(f *game.Frame) {
		for i := range f.Probes {
			f.Probes[i].Hits = append(f.Probes[i].Hits, game.Hit{Ray: 9999, What: game.HitSolid})
		}
		f.Probes = append(f.Probes, f.Probes...)
		f.Probes = append(f.Probes, game.Probe{ID: 9999, Hits: []game.Hit{{What: game.HitSolid}}})
	}
	st.tow(v)
	if !st.arrives(v) {
		t.Error("it does not arrive")
	}
}

func TestAMachineIsAskedForABoundedNumberOfRaysAndAllGetTheirTurn(t *testing.T) {
	st := newStage(t)
	st.Lag = 2
	var looks []*Look
	for i := range 300 {
		st.parked(yard.CarSize, float64(i)*200, 0)
		looks = append(looks, st.sight.Look())
	}
	var cast []int
	for range 30 {
		st.step(func() {
			for i, look := range looks {
				look.Tick(st.subject(st.Vehicles[i]))
			}
		})
		cast = append(cast, st.Rays)
	}
	for i := 3; i < len(cast); i++ {
		if pending := cast[i] - cast[i-3]; pending > maxPendingRays {
			t.Errorf("%d rays are pending at %d s", pending, i)
		}
	}
	for i, look := range looks {
		if look.status != Done {
			t.Fatalf("look %d has not had its turn", i)
		}
	}
}
