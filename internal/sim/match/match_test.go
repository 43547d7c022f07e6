package match

import (
	"bytes"
	"context"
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
	"github.com/winch/winch/session"
)

func TestRecordingDoesNotChangeTheMatch(t *testing.T) {
	land := terrain.Generate(2)
	if !reflect.DeepEqual(play(t, land, 2, 6, 600, ""), play(t, land, 2, 6, 600, t.TempDir())) {
		t.Error("the scores differ")
	}
}

func TestAnyRecoveryLosesLessTimeThanNone(t *testing.T) {
	setup, _ := sim.Draw(terrain.Generate(1), 1, 12, 3600)
	alone, err := PlayUnaided(setup, engine.Options{})
	if err != nil || alone.Interventions != 0 {
		t.Fatal(err, alone.Counts)
	}
	engineWith := func(policy engine.Policy) func(sim.Setup, engine.Options) (sim.Score, error) {
		return func(setup sim.Setup, _ engine.Options) (sim.Score, error) {
			return Play(setup, engine.Options{Policy: policy}, Output{})
		}
	}
	for name, play := range map[string]func(sim.Setup, engine.Options) (sim.Score, error){
		"naive": PlayNaive, "reference": engineWith(engine.Reference), "adaptive": engineWith(engine.Adaptive),
	} {
		helped, err := play(setup, engine.Options{})
		if err != nil || helped.Lost >= alone.Lost || helped.Arrivals <= alone.Arrivals {
			t.Errorf("%s: %v; %v s lost and %d arrivals, against %v and %d", name, err, helped.Lost, helped.Arrivals, alone.Lost, alone.Arrivals)
		}
	}
}

// line is a car on a straight road, which passes a town that never falls and then a hazard.
func line(cause sim.Cause) sim.Setup {
	towns := []game.Town{{ID: "Holdout", Pos: game.Vec{X: 1000}}, {ID: "Far", Pos: game.Vec{X: 4000}}}
	return sim.Setup{
		Terrain: terrain.New("Line", towns, []game.Road{{Points: []game.Vec{{}, {X: 4000}}}}), Length: 2400,
		Holdouts: map[string]bool{"Holdout": true},
		Teams:    []sim.TeamSetup{{Name: "A", Side: game.West, Machine: game.Server, Kit: sim.Car}},
		Hazards:  []sim.Hazard{{Cause: cause, Pos: game.Vec{X: 2500}, Along: game.Vec{X: 1}, Width: 4, Chance: 1}},
	}
}

func TestUnaidedTeamsMoveOnFromATownButAreNeverHelped(t *testing.T) {
	score, err := PlayUnaided(line(sim.Obstacle), engine.Options{})
	if err != nil || score.Arrivals != 1 || score.Faults != 1 || score.Freed != 0 || len(score.Timeline[0].Remedies) > 0 {
		t.Errorf("%v: %s", err, score.Text(true))
	}
}

func TestTheNaiveScriptFreesAPlainFaultUnlessAPlayerWatches(t *testing.T) {
	for _, cause := range []sim.Cause{sim.Obstacle, sim.Rollover, sim.DeadDriver, sim.Dismounted, sim.Bellied, sim.NoPath} {
		for _, waypoints := range []bool{false, true} {
			setup := line(cause)
			setup.Waypoints = waypoints
			score, err := PlayNaive(setup, engine.Options{})
			if err != nil || score.Faults == 0 || !score.Timeline[0].Freed || score.Timeline[0].Lost() > 90 {
				t.Errorf("%v: %s", err, score.Text(true))
			}
		}
	}
	setup := line(sim.Obstacle)
	setup.Players = []game.Vec{{X: 2500, Y: 50}}
	score, err := PlayNaive(setup, engine.Options{})
	if err != nil || score.Faults != 1 || score.Freed+score.Teleports > 0 {
		t.Errorf("%v: %s", err, score.Text(true))
	}
}

func observing(t *testing.T) engine.Options {
	options := engine.Options{Policy: engine.Adaptive}
	err := options.Overrides.Set("OBSERVE", true)
	if err != nil {
		t.Fatal(err)
	}
	return options
}

func TestAnObservedMatchGoesAsIfWinchWereNotThere(t *testing.T) {
	setup, _ := sim.Draw(terrain.Generate(2), 2, 10, 1800)
	observed, err := Play(setup, observing(t), Output{})
	setup.Waypoints = true
	alone, _ := PlayUnaided(setup, engine.Options{})
	if err != nil || observed.Faults == 0 || observed.Lost != alone.Lost || observed.Arrivals != alone.Arrivals || observed.Interventions != 0 {
		t.Errorf("%v: %s\nalone: %s", err, observed.Text(false), alone.Text(false))
	}
}

// remote is an operator with a pause button and Ctrl-C.
type remote struct {
	Answerer
	stop context.CancelFunc
}

func (r remote) Answer(m session.Message) (session.Answer, error) {
	if m.Frame != nil {
		m.Frame.Paused = m.Frame.T >= 60
		if m.Frame.T == 1200 {
			r.stop()
		}
	}
	return r.Answerer.Answer(m)
}

func TestAMatchThatIsPausedAndEndedEarlyIsScoredAndRecordedSo(t *testing.T) {
	setup, dir := line(sim.Rollover), t.TempDir()
	setup.Waypoints = true
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	score, err := PlayOn(ctx, remote{session.New(engine.Options{}), stop}, setup, engine.Options{}, Output{Dir: dir})
	if err != nil || score.Seconds != 1202 || score.Faults != 1 || score.Interventions != 0 || score.Timeline[0].End != 1202 {
		t.Fatalf("%v: %s", err, score.Text(true))
	}
	recorded, err := os.ReadFile(filepath.Join(dir, "session.jsonl"))
	if err != nil || !bytes.Contains(recorded, []byte(`"paused":true`)) || bytes.Count(recorded, []byte(`"over":true`)) != 1 {
		t.Errorf("%v: the recording lacks the pause or the end", err)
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
