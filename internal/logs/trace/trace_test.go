package trace

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// stage drives one vehicle east, a frame a second.
type stage struct {
	Recorder
	t float64
}

func (s *stage) step(x float64, probes []game.Probe, result engine.Result) {
	s.t++
	s.Step(game.Frame{
		T: s.t, Probes: probes, Vehicles: []game.Vehicle{{ID: "v", Pos: game.Vec{X: x}, Dir: 90}},
		Teams: []game.Team{{ID: "t", Leader: game.Leader{Vehicle: "v"}}},
	}, result)
}

func (s *stage) drive(from, to float64) {
	for x := from; x <= to; x += 10 {
		s.step(x, nil, engine.Result{})
	}
}

func event(kind game.EventKind, cause string) engine.Result {
	return engine.Result{Events: []game.Event{{Kind: kind, Vehicle: "v", Reason: cause}}}
}

func commands(list ...game.Command) engine.Result { return engine.Result{Commands: list} }

func east(x float64) game.Vec { return game.Vec{X: x} }

func TestAnIncidentHasItsRaysItsRemediesAndTheTrackAroundIt(t *testing.T) {
	var s stage
	s.drive(0, 100)
	ray := game.Ray{east(100), east(130)}
	s.step(100, nil, commands(game.Command{ID: 1, Do: game.DoProbe, Vehicle: "v", Rays: []game.Ray{ray, ray, ray}}))
	hits := []game.Hit{{Ray: 0, At: 4, What: game.HitSolid}, {Ray: 1, At: 9, What: game.HitSolid}, {Ray: 1, At: 6, What: game.HitWater}, {Ray: 7}}
	s.step(100, []game.Probe{{ID: 1, Hits: hits}, {ID: 99}}, event(game.EventCause, game.CauseObstacle))
	s.step(100, nil, event(game.EventCause, game.CauseBellied))
	s.step(100, nil, commands(
		game.Command{Do: game.DoTow, Vehicle: "v", Route: []game.Vec{east(100), east(98)}, Dirs: []float64{90, 80}},
		game.Command{Do: game.DoDetour, Team: "t", Route: []game.Vec{east(140)}},
		game.Command{Do: game.DoPlace, Vehicle: "v", Pos: east(110)},
		game.Command{Do: game.DoPlace, Vehicle: "another"},
	))
	s.step(110, nil, event(game.EventFreed, game.CauseBellied))
	s.step(110, nil, commands(game.Command{Do: game.DoPlace, Vehicle: "v"}))
	s.drive(120, 300)

	want := []*Incident{{
		Line: "AICOMSTAT|v2|EVENT||0|STUCK_CAUSE|team=|cause=obstacle|pos=[0,0]|class=|vehicle=v",
		Size: game.Size{Length: 7, Width: 3}, Stop: Pose{east(100), 90},
		Rays: []Ray{{east(100), east(104), game.HitSolid}, {east(100), east(106), game.HitWater}, {east(100), east(130), ""}},
		Tows: [][]Pose{{{east(100), 90}, {east(98), 80}}}, Detours: [][]game.Vec{{east(100), east(140)}}, Teleports: []game.Vec{east(110)},
	}}
	for x := 70.0; x <= 140; x += 10 {
		want[0].Track = append(want[0].Track, Pose{east(x), 90})
	}
	if diff := cmp.Diff(want, s.Incidents()); diff != "" {
		t.Error(diff)
	}
}

func TestASuppressionIsNoIncidentAndOldRaysAreForgotten(t *testing.T) {
	var s stage
	s.step(0, nil, commands(game.Command{ID: 1, Do: game.DoProbe, Vehicle: "v", Rays: []game.Ray{{east(0), east(9)}}}))
	s.step(0, []game.Probe{{ID: 1}}, event(game.EventCause, game.CauseQueueing))
	s.drive(0, 10*(rayLife+1))
	s.step(900, nil, event(game.EventCause, game.CauseWater))
	if got := s.Incidents(); len(got) != 1 || got[0].Rays != nil {
		t.Errorf("%+v", got)
	}
}

func TestOnlyTheLatestIncidentsAreKept(t *testing.T) {
	var s stage
	for i := range maxIncidents + 5 {
		s.step(float64(i), nil, event(game.EventCause, game.CauseWater))
		s.step(float64(i), nil, event(game.EventEnded, game.CauseWater))
	}
	if got := s.Incidents(); len(got) != maxIncidents || got[0].Stop.Pos.X != 5 {
		t.Errorf("%d incidents from %v", len(got), got[0].Stop)
	}
}
