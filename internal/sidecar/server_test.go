package sidecar_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/mapstore"
	"github.com/winch/winch/internal/sidecar/recorder"
)

// stream answers a session as "serve --stdio" does with no flags.
func stream(input io.Reader) (string, error) {
	var out strings.Builder
	err := sidecar.New(sidecar.Config{MaxHosts: 1, Log: slog.New(slog.DiscardHandler)}).ServeStream(context.Background(), input, &out)
	return out.String(), err
}

func TestEachHostHasAnEngineOfItsOwn(t *testing.T) {
	lines := append([]string{jsonWorld}, wedged(jsonFrame)...)
	want, err := stream(strings.NewReader(strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	has(t, want, `"do":"reverse"`)
	s := start(t, sidecar.Config{})
	var hosts sync.WaitGroup
	for range 4 {
		p := s.dial()
		hosts.Go(func() {
			if diff := cmp.Diff(want, p.ask(lines...)); diff != "" {
				t.Error(diff)
			}
		})
	}
	hosts.Wait()
}

func TestBothFormatsGetTheSameLogAndCommands(t *testing.T) {
	s := start(t, sidecar.Config{})
	gist := regexp.MustCompile(`"(order|reverse|back_off|gear|[A-Z]+\|[^"]*)"`)
	asJSON, asSQF := s.dial(jsonWorld).ask(wedged(jsonFrame)...), s.dial(hello, sqfWorld, sqfRoads).ask(wedged(sqfFrame)...)
	has(t, asSQF, "UNSTUCK_FIRED", `"reverse"`)
	if diff := cmp.Diff(gist.FindAllString(asJSON, -1), gist.FindAllString(asSQF, -1)); diff != "" {
		t.Error(diff)
	}
}

func TestObservingLogsAndMovesNothingWhateverTheWorldSays(t *testing.T) {
	var options engine.Options
	if err := options.Overrides.Set("OBSERVE", true); err != nil {
		t.Fatal(err)
	}
	s := start(t, sidecar.Config{Options: options})
	got := s.dial(strings.Replace(jsonWorld, `"name"`, `"settings":{"OBSERVE":false},"name"`, 1)).ask(wedged(jsonFrame)...)
	has(t, got, "UNSTUCK_FIRED")
	if strings.Contains(got, "commands") {
		t.Error(got)
	}
	has(t, s.get("/metrics"), `winch_commands_withheld_total{do="reverse"} `)
}

func TestARecordingReplaysExactlyWithNoOptionsAndNoClose(t *testing.T) {
	options := engine.Options{Seed: 77}
	if options.Defaults.Set("STUCK_SECS", 50) != nil || options.Overrides.Set("RECOVERY_SNAP_TIER", 1) != nil {
		t.Fatal("not set")
	}
	dir := t.TempDir()
	folder, err := recorder.Open(dir, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	s := start(t, sidecar.Config{Options: options, Recordings: folder})
	p := s.dial("a bad line")
	want := p.ask(jsonWorld) + p.ask(wedged(jsonFrame)...)
	p.ask(`{"type":"frame","t":1}`)
	s.dial(hello, sqfWorld, sqfRoads).ask(wedged(sqfFrame)...)
	has(t, want, `"do":"place"`)

	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(paths) != 2 {
		t.Fatal(paths)
	}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		got, err := stream(strings.NewReader(string(text)))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(path, diff, err)
		}
	}
}

func TestAFullFolderEndsTheRecordingAndNotTheMission(t *testing.T) {
	folder, err := recorder.Open(t.TempDir(), 1000)
	if err != nil {
		t.Fatal(err)
	}
	has(t, start(t, sidecar.Config{Recordings: folder}).dial(jsonWorld).ask(wedged(jsonFrame)...), `"do":"reverse"`)
}

func TestAMapIsSurveyedOnce(t *testing.T) {
	dir := t.TempDir()
	first := start(t, sidecar.Config{Maps: mapstore.Open(dir)})
	has(t, first.dial(hello).ask(sqfWorld, sqfRoads), `["world",true]`)
	first.stop()
	has(t, start(t, sidecar.Config{Maps: mapstore.Open(dir)}).dial(hello).ask(sqfWorld), `["world",false]`)
}

func TestTroubleSpotsOutliveTheSidecarAndAreInTheNextRecording(t *testing.T) {
	state, dir := t.TempDir(), t.TempDir()
	first := start(t, sidecar.Config{Options: engine.Options{Policy: engine.Adaptive}, Maps: mapstore.Open(state)})
	first.dial(jsonWorld).ask(wedged(jsonFrame)[:15]...)
	first.stop()

	folder, err := recorder.Open(dir, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	start(t, sidecar.Config{Maps: mapstore.Open(state), Recordings: folder}).dial(jsonWorld)
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	text, _ := os.ReadFile(paths[0])
	has(t, string(text), `"places":[{"pos":[0,0,0],`)
}

func TestBadPeersHarmNoOther(t *testing.T) {
	s := start(t, sidecar.Config{WriteTimeout: 50 * time.Millisecond})
	good := s.dial(jsonWorld)

	s.dial().send(`{"type":"wor`)
	has(t, s.dial().ask("[]", "\x00\xff", strings.Repeat("x", 17<<20), jsonWorld), `line 1: not a JSON object`, `line 3: longer than the limit`, `{"world":"W"}`)
	browser := s.dial()
	browser.send("POST / HTTP/1.1\r\n\r\n" + jsonWorld + "\n")
	if got := browser.rest(); !strings.HasPrefix(got, "HTTP/1.0 400") || strings.Contains(got, "world") {
		t.Error(got)
	}
	// One that never reads is dropped, which is how its writes come to fail.
	for deaf, err := s.dial(), error(nil); err == nil; {
		_, err = io.WriteString(deaf, strings.Repeat("x\n", 1000))
		if errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatal("it was never dropped")
		}
	}
	has(t, good.ask(wedged(jsonFrame)...), `"do":"reverse"`)
}

func TestIdlePeersMakeWayAndMissionsDoNot(t *testing.T) {
	s := start(t, sidecar.Config{MaxHosts: 2})
	first, idle := s.dial(jsonWorld), s.dial(hello)
	second := s.dial(jsonWorld)
	if got := idle.rest(); got != "" {
		t.Error(got)
	}
	has(t, s.dial().rest(), `{"error":"the sidecar has its limit of 2 hosts"}`)
	has(t, first.ask(jsonWorld)+second.ask(jsonWorld), "{\"world\":\"W\"}\n{\"world\":\"W\"}\n")
}

func TestStoppingHangsUpOnEveryone(t *testing.T) {
	s := start(t, sidecar.Config{})
	peers := []*peer{s.dial(), s.dial(jsonWorld), s.dial(hello)}
	s.stop()
	for _, p := range peers {
		if _, err := p.Read(make([]byte, 1)); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
			t.Error(err)
		}
	}
	has(t, s.get("/metrics"), "\nwinch_missions 0\n")
}

func TestMetrics(t *testing.T) {
	s := start(t, sidecar.Config{})
	s.dial(jsonWorld).ask(append(wedged(jsonFrame), "?", `{"type":"frame","t":999,"refused":[{"id":1},{"id":2}]}`)...)
	s.dial(hello, strings.Replace(sqfWorld, `"W"`, `[34,10,92]`, 1), wedged(sqfFrame)[0], strings.Replace(wedged(sqfFrame)[1], "0,1]]", "0,any]]", 1))
	has(t, s.get("/metrics"), "\nwinch_missions 2\n", `winch_teams{host="1",world="W"} 0`, `winch_teams{host="2",world="\"\n\\"} 1`,
		"\nwinch_strikes_total 4\n", "\nwinch_recoveries_total 4\n", "\nwinch_refusals_total 2\n", "\nwinch_bad_lines_total 1\n", "\nwinch_broken_values_total 1\n",
		"\nwinch_step_seconds_count 184\n", `winch_last_frame_age_seconds{host="2",`, `winch_commands_total{do="order"} 6`)
	has(t, s.get("/healthz"), "ok")
}

func TestAFailingReaderEndsAStream(t *testing.T) {
	broken := errors.New("broken")
	if got, err := stream(io.MultiReader(strings.NewReader(jsonWorld+"\n"), iotest.ErrReader(broken))); !errors.Is(err, broken) || got != "{\"world\":\"W\"}\n" {
		t.Error(got, err)
	}
}

func TestABlockedLogHoldsNobodyUp(t *testing.T) {
	r, w := io.Pipe()
	spool := sidecar.NewSpool(w)
	for range 5000 {
		_, _ = io.WriteString(spool, "line\n")
	}
	text := make([]byte, 4000)
	if _, err := io.ReadFull(r, text); err != nil {
		t.Fatal(err)
	}
	r.Close()
	spool.Close()
	has(t, string(text), " lines of this log were dropped\n")
}
