package sidecar_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/live"
	"github.com/winch/winch/internal/sidecar/recorder"
)

// defaults returns options with the settings of a file, given as names and values by turns.
func defaults(t *testing.T, settings ...any) (options engine.Options) {
	t.Helper()
	for i := 0; i < len(settings); i += 2 {
		if err := options.Defaults.Set(settings[i].(string), settings[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	return options
}

// car has frames of a car with a far goal, a second apart.
type car struct {
	second int
	x      float64
}

func (c *car) frames(seconds int, speed float64, more string) (frames []string) {
	for range seconds {
		c.second, c.x = c.second+1, c.x+speed
		frames = append(frames, fmt.Sprintf(`{"type":"frame","t":%d,%s"teams":[{"id":"T","name":"B\n1","side":"WEST","mode":"waypoint","goal":[9000,0],"leader":{"pos":[%[3]g,0],"vehicle":"v"}}],`+
			`"vehicles":[{"id":"v","class":"UAZ","kind":"car","dir":90,"pos":[%[3]g,0]}]}`, c.second, more, c.x))
	}
	return frames
}

func TestEachControlTakesEffectInAMissionUnderWayAndReplays(t *testing.T) {
	dir := t.TempDir()
	folder, err := recorder.Open(dir, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	s := start(t, sidecar.Config{Options: defaults(t, "POLICY", "adaptive", "OBSERVE", true), Recordings: folder})
	p, c := s.dial(), car{}
	want := p.ask(jsonWorld)
	recoveries := regexp.MustCompile(`winch_recoveries_total \d+`)
	for i, step := range []struct {
		control  func()
		inFrame  string
		mode     live.Mode
		commands bool
	}{
		{func() {}, "", live.ModeObserving, false},
		{func() { s.SetOptions(defaults(t, "POLICY", "adaptive")) }, "", live.ModeActing, true},
		{func() { s.Board.PauseAll(true) }, "", live.ModePaused, false},
		{func() { s.Board.PauseAll(false) }, `"paused":true,`, live.ModePausedInGame, false},
		{func() { _ = s.Board.LeaveAlone(1, "v", true) }, "", live.ModeActing, false},
		{func() { _ = s.Board.LeaveAlone(1, "v", false) }, "", live.ModeActing, true},
		{func() {}, `"settings":{"OBSERVE":true},`, live.ModeObserving, false},
		{func() { s.SetOptions(engine.Options{}) }, "", live.ModeObserving, false}, // the host's setting beats the file's
		{func() {}, `"settings":{"OBSERVE":false},`, live.ModeActing, true},        // all are now the defaults
		{func() {}, `"over":true,`, live.ModeOver, false},
	} {
		step.control()
		before := recoveries.FindString(s.get("/metrics"))
		got := p.ask(c.frames(1, 0, step.inFrame)...)
		for range 40 {
			c.second += 9
			got += p.ask(c.frames(1, 0, step.inFrame)...)
		}
		want += got
		mode := s.Board.Status().Servers[0].Mode
		if strings.Contains(got, `"commands"`) != step.commands || mode != step.mode || strings.Contains(got, `"error"`) {
			t.Errorf("step %d is %s:\n%s", i, mode, got)
		}
		after := recoveries.FindString(s.get("/metrics"))
		if (after != before) != step.commands {
			t.Errorf("step %d: from %q to %q", i, before, after)
		}
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	text, _ := os.ReadFile(paths[0])
	got, err := stream(strings.NewReader(string(text)))
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestNewSettingsOutliveARefusedFrameAndAHostCannotBeatAFlag(t *testing.T) {
	s := start(t, sidecar.Config{})
	p := s.dial(jsonWorld, `{"type":"frame","t":5}`)
	s.SetOptions(engine.Options{Overrides: defaults(t, "OBSERVE", true).Defaults})
	has(t, p.ask(`{"type":"frame","t":1}`, `{"type":"frame","t":6,"settings":{"NO_SUCH":1}}`), `line 3: t: `, `line 4: settings: `)
	has(t, p.ask(`{"type":"frame","t":7}`), "observing")
	got := p.ask(`{"type":"frame","t":8,"settings":{"OBSERVE":false}}`)
	if got != `{"t":8}`+"\n" {
		t.Error(got)
	}
}

func TestAnSQFMissionHearsOfNewSettings(t *testing.T) {
	s := start(t, sidecar.Config{Options: defaults(t, "OBSERVE", true)})
	p := s.dial(hello)
	has(t, p.ask(`["world","W",[],[],["OBSERVE","FLIP_REACH"]]`), `,true,10]`)
	s.SetOptions(defaults(t, "FLIP_REACH", 17))
	has(t, p.ask(`["frame",1,[],[]]`, `["frame",2,[],[]]`, `["frame",3,[],[]]`), `false,17]`)
}

func TestTheLogAndTheMetricsTellOfEachIncidentAndItsEnd(t *testing.T) {
	var log strings.Builder
	s := start(t, sidecar.Config{Options: engine.Options{Policy: engine.Adaptive}, Log: slog.New(slog.NewTextHandler(&log, nil))})
	p, c := s.dial(jsonWorld), car{}
	for _, speed := range []float64{10, 0, 10, 0} {
		p.ask(c.frames(60, speed, "")...)
	}
	metrics := s.get("/metrics")
	has(t, metrics, "\nwinch_incidents_total 2\n", "\nwinch_freed_total 1\n", "\nwinch_unaided_total 0\n", "\nwinch_travel_seconds_total 239\n",
		`winch_stuck_vehicles{host="1",world="W"} 1`, `winch_acting{host="1",world="W"} 1`, `winch_lag_seconds{host="1",world="W"} 0`)
	// It stood for 120 s, and is known to be free only when it has driven some way.
	if !regexp.MustCompile(`\nwinch_lost_seconds_total 1[123]\d(\.\d+)?\n`).MatchString(metrics) {
		t.Error(regexp.MustCompile(`\nwinch_lost.*`).FindString(metrics))
	}
	s.stop()
	has(t, s.get("/metrics"), "\nwinch_not_freed_total 1\n")
	const about = ` host=1 team="B\\n1" vehicle=v name=UAZ cause=[a-z-]+ `
	lines := regexp.MustCompile(`msg=incident` + about + `x=600 y=0 since=\d+\n.*msg="incident ended"` + about + `outcome=freed remedy=[a-z]+ lost=1m\d+s\n` +
		`.*msg=incident` + about + `x=1200 .*\n.*msg="incident ended"` + about + `outcome=not-freed `)
	if !lines.MatchString(log.String()) {
		t.Error(log.String())
	}
}
