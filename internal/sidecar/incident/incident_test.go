package incident

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

// step is ten seconds of one vehicle, which stopped at time 5. With no state it is not in the frame.
type step struct {
	state  game.State
	result engine.Result
}

func sent(c game.Command) engine.Result { return engine.Result{Commands: []game.Command{c}} }

func logged(kind game.EventKind, remedy game.Remedy) engine.Result {
	return engine.Result{Events: []game.Event{{Kind: kind, Vehicle: "v", Remedy: remedy}}}
}

func TestOutcomesAndTimeLost(t *testing.T) {
	const stuck, driving = game.StateRecovering, game.StateDriving
	push := game.Command{Do: game.DoReverse, Vehicle: "v"}
	for name, c := range map[string]struct {
		steps []step
		want  string
	}{
		"a remedy works":                  {[]step{{stuck, sent(push)}, {driving, logged(game.EventFreed, game.RemedyTow)}}, "freed tow 15"},
		"it is freed and has arrived":     {[]step{{stuck, sent(push)}, {game.StateIdle, logged(game.EventFreed, game.RemedyPush)}}, "freed push 15"},
		"the remedy was withheld":         {[]step{{stuck, engine.Result{Withheld: []game.Command{push}}}, {driving, logged(game.EventFreed, game.RemedyPush)}}, "unaided push 15"},
		"a probe is no remedy":            {[]step{{stuck, sent(game.Command{Do: game.DoProbe, Vehicle: "v"})}, {state: driving}}, "unaided  15"},
		"another vehicle was helped":      {[]step{{stuck, sent(game.Command{Do: game.DoReverse, Vehicle: "w", Team: "t"})}, {state: driving}}, "unaided  15"},
		"the reference orders its team":   {[]step{{stuck, sent(game.Command{Do: game.DoOrder, Team: "t"})}, {state: driving}}, "freed reroute 15"},
		"it loses its goal":               {[]step{{stuck, sent(push)}, {driving, logged(game.EventEnded, "")}}, "not-freed push 15"},
		"it leaves the frames":            {[]step{{state: stuck}, {}}, "not-freed  15"},
		"a fight is not time lost":        {[]step{{state: stuck}, {state: game.StateSuppressed}, {state: game.StateResting}, {state: driving}}, "unaided  25"},
		"the mission ends":                {[]step{{state: stuck}, {state: stuck}}, "not-freed  15"},
		"a suppression opens no incident": {[]step{{state: game.StateSuppressed}, {state: driving}}, ""},
	} {
		var tracker Tracker
		var ended []Incident
		for i, s := range c.steps {
			frame := game.Frame{T: float64(10 + 10*i), Teams: []game.Team{{ID: "t", Name: "Alpha"}}, Vehicles: []game.Vehicle{{ID: "v", Class: "UAZ"}}}
			var statuses []game.Status
			if s.state != "" {
				statuses = []game.Status{{Vehicle: "v", Team: "t", State: s.state, Cause: game.CauseWater, Since: 5}}
			}
			ended = append(ended, tracker.Update(&frame, s.result, statuses).Ended...)
		}
		var got []string
		for _, in := range append(ended, tracker.EndAll().Ended...) {
			got = append(got, fmt.Sprintf("%s %s %g", in.Outcome, in.Remedy, in.Lost))
			if in.Team != "Alpha" || in.Name != "UAZ" || in.Cause != game.CauseWater {
				t.Errorf("%s: %+v", name, in)
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// The engine may give a new incident the stop of an old one, and a vehicle cannot lose a second twice.
func TestEveryIncidentEndsOnceAndNoTimeIsLostTwice(t *testing.T) {
	states := []game.State{"", game.StateIdle, game.StateStarting, game.StateDriving, game.StateSuppressed, game.StateRecovering, game.StateResting}
	testenv.Check(t, func(t *rapid.T) {
		var tracker Tracker
		var now, counted float64
		var begun int
		var ended []Incident
		for range 30 {
			now += float64(rapid.IntRange(0, 5).Draw(t, "seconds"))
			var statuses []game.Status
			for _, id := range []string{"a", "b", "c"} {
				if state := rapid.SampledFrom(states).Draw(t, id); state != "" {
					statuses = append(statuses, game.Status{Vehicle: id, State: state, Since: rapid.Float64Range(0, now).Draw(t, "since")})
				}
			}
			before := tracker.Open()
			text := fmt.Sprint(before)
			change := tracker.Update(&game.Frame{T: now}, engine.Result{}, statuses)
			begun, ended, counted = begun+len(change.Begun), append(ended, change.Ended...), counted+change.Lost
			if fmt.Sprint(before) != text {
				t.Fatal("a slice that the page may be reading was written to")
			}
		}
		ended = append(ended, tracker.EndAll().Ended...)
		lost := map[string]float64{}
		for _, in := range ended {
			lost[in.Vehicle] += in.Lost
			counted -= in.Lost
		}
		if begun != len(ended) || math.Abs(counted) > 1e-6 || max(lost["a"], lost["b"], lost["c"]) > now+1e-6 {
			t.Fatalf("%d began, %d ended, %g s are unaccounted for, and %v were lost in %g s", begun, len(ended), counted, lost, now)
		}
	})
}
