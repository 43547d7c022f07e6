package match

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/logdir"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/testkit/testenv"
	"github.com/winch/winch/rpt"
)

// playLogged returns the folder of a match's logs, and the engine's own
// events, which unlike the lines know each team's ID.
func playLogged(t *testing.T, seed uint64, settings map[string]any, steered bool) (string, []game.Event, sim.Score) {
	t.Helper()
	setup, _ := sim.Draw(terrain.Generate(seed), seed, 16, 5400)
	layer, _ := config.FromMap(settings)
	m, dir := sim.New(setup), t.TempDir()
	e, _ := engine.New(m.World(), engine.Options{Seed: seed, Overrides: layer})
	logs := logdir.New(dir)
	var events []game.Event
	steer := func(*game.Frame) []game.Command { return nil }
	if steered {
		steer = steering(t, m.World())
	}
	err := logs.Start(m.World(), sim.Machines...)
	if err == nil {
		err = m.Play(func(f game.Frame) ([]game.Command, error) {
			orders := steer(&f)
			result, _ := e.Step(f)
			events = append(events, result.Events...)
			return append(orders, result.Commands...), logs.Write(result.Events)
		})
	}
	if err != nil || logs.Close() != nil {
		t.Fatal(err)
	}
	return dir, events, m.Score()
}

func reportOn(t *testing.T, dir string, files ...string) *report.Report {
	t.Helper()
	for i := range files {
		files[i] = filepath.Join(dir, files[i])
	}
	logs, err := report.Read(files, nil, report.Filter{}, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	r, _ := report.Build(logs, report.Filter{})
	if len(r.Missions) != 1 || r.DamagedLines+r.Unmatched > 0 || r.Missions[0].Doubtful != nil {
		t.Fatalf("%+v", r)
	}
	return r
}

// Every strike fires somewhere, so with logs left out none may be said never to have.
func checkPartialLogs(t *testing.T, dir string) {
	for _, files := range [][]string{{"server.rpt"}, {"server.rpt", "hc1.rpt"}, {"hc2.rpt", "server.rpt"}} {
		for _, e := range reportOn(t, dir, files...).Missions[0].Episodes {
			if e.NeverFired() {
				t.Errorf("from %v: %s at %s: %+v", files, e.Team, e.When(), e.Strikes)
			}
		}
	}
}

// checkEpisode holds an episode to the events behind its lines, and takes those off the list of what is still to be found.
func checkEpisode(t *testing.T, e report.Episode, behind func(report.Source) *game.Event, left map[*game.Event]bool) {
	var id string
	want := report.Episode{Outcome: report.Unresolved}
	for _, line := range e.Lines {
		event := behind(line)
		delete(left, event)
		if event.Team != e.Team && event.Kind != game.EventSideBlacklist {
			t.Errorf("%s is in an episode of %s", line.Text, e.Team)
		}
		outcome, ends := map[game.EventKind]report.Outcome{
			game.EventAbandon: report.Abandoned, game.EventWedgeRelease: report.Released, game.EventRecycle: report.Recycled,
		}[event.Kind]
		switch {
		case ends && want.Outcome != report.Recycled:
			want.Outcome = outcome
		case event.Kind == game.EventArrived && line == e.Lines[len(e.Lines)-1]:
			want.Outcome = report.Arrived
		case event.Kind == game.EventFired:
			want.MaxTier = max(want.MaxTier, event.Tier)
			want.Strikes = append(want.Strikes, report.Strike{Machine: event.Machine})
		}
		if event.Kind == game.EventStrike || event.Kind == game.EventArrived || event.Kind == game.EventStuck {
			if id != "" && id != event.TeamID {
				t.Errorf("%s is of another team named %s", line.Text, e.Team)
			}
			id = event.TeamID
		}
	}
	sameMachine := func(a, b report.Strike) bool { return a.Machine == b.Machine }
	if e.Outcome != want.Outcome || e.MaxTier != want.MaxTier || !slices.EqualFunc(e.Strikes, want.Strikes, sameMachine) || slices.Contains(e.Readings, report.CheckHC) {
		t.Errorf("got %+v\nwant %+v", e, want)
	}
}

func TestTheReportAgreesWithWhatTheEngineDid(t *testing.T) {
	seen := map[string]bool{}
	for seed := range testenv.Seeds(24, 6) {
		dir, events, _ := playLogged(t, seed, []map[string]any{
			nil, {"STALL_ADVANCE_SECS": 0, "FAILED_JOURNEYS_RECYCLE": 2}, {"STUCK_SECS": 100, "STUCK_ABANDON": 2, "TOWN_PERIOD": 70},
		}[seed%3], false)
		checkPartialLogs(t, dir)
		m := reportOn(t, dir, ".").Missions[0]
		// Each log has its start, the server's the towns, and then its machine's events in order.
		byLine, lines, counts := map[string]*game.Event{}, map[string]int{game.Server: len(m.Towns)}, map[string]int{}
		left := map[*game.Event]bool{}
		for i := range events {
			e := &events[i]
			lines[e.Machine]++
			byLine[fmt.Sprint(e.Machine, ".rpt", 1+lines[e.Machine])] = e
			counts[string(e.Kind)]++
			if slices.Contains([]game.EventKind{
				game.EventStuck, game.EventStrike, game.EventFired, game.EventStranded, game.EventOrbiter,
				game.EventAbandon, game.EventRecycle, game.EventWedgeRelease, game.EventSideBlacklist,
			}, e.Kind) {
				left[e] = true
			}
		}
		for _, e := range m.Episodes {
			checkEpisode(t, e, func(s report.Source) *game.Event {
				event := byLine[fmt.Sprint(filepath.Base(s.File), s.Line)]
				if event == nil || rpt.Line(*event) != s.Text {
					t.Fatalf("seed %d: %+v is not there", seed, s)
				}
				return event
			}, left)
			for _, name := range append(e.Tags(), string(e.Outcome)) {
				seen[name] = true
			}
		}
		for e := range left {
			t.Errorf("seed %d: in no episode: %s", seed, rpt.Line(*e))
		}
		for token, n := range m.Counts {
			if token != rpt.TokenTown && n != counts[token] {
				t.Errorf("seed %d: %d of %s, want %d", seed, n, token, counts[token])
			}
		}
	}
	if len(seen) < 11 { // the five outcomes, and the readings but for churn and check-hc
		t.Errorf("the matches show only %v", seen)
	}
}
