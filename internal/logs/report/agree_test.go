package report_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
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
	"github.com/winch/winch/internal/sim/match"
	"github.com/winch/winch/rpt"
	"github.com/winch/winch/session"
)

var seeds = flag.Uint64("seeds", 2, "observe this many simulated matches")

const teams = 16

// listener keeps what an engine logs.
type listener struct {
	*session.Session
	world  game.World
	events []game.Event
}

func (l *listener) Answer(m session.Message) (session.Answer, error) {
	if m.World != nil {
		l.world = *m.World
	}
	answer, err := l.Session.Answer(m)
	l.events = append(l.events, answer.Events...)
	return answer, err
}

// playLogged returns the folder of a match's logs, and the engine's own
// events, which unlike the lines know each team's ID.
func playLogged(t *testing.T, seed uint64, length float64, settings map[string]any, steered bool) (string, []game.Event, sim.Score) {
	t.Helper()
	setup, _ := sim.Draw(terrain.Generate(seed), seed, teams, length)
	layer, _ := config.FromMap(settings)
	setup.Waypoints = steered
	dir, winch := t.TempDir(), &listener{Session: session.New(engine.Options{})}
	logs := logdir.New(dir)
	score, err := match.PlayOn(t.Context(), winch, setup, engine.Options{Seed: seed, Overrides: layer}, match.Output{})
	err = errors.Join(err, logs.Start(winch.world, sim.Machines...), logs.Write(winch.events), logs.Close())
	if err != nil {
		t.Fatal(err)
	}
	return dir, winch.events, score
}

func reportIn(t *testing.T, dir string, files ...string) *report.Report {
	t.Helper()
	for i := range files {
		files[i] = filepath.Join(dir, files[i])
	}
	reader := report.Reader{Warn: func(err error) { t.Error(err) }}
	r, err := reader.Report(files)
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Missions) != 1 || r.DamagedLines+r.Unmatched > 0 || r.Missions[0].Doubtful != nil {
		t.Fatalf("%+v", r)
	}
	return r
}

// Every strike fires somewhere, so with logs left out none may be said never to have.
func checkPartialLogs(t *testing.T, dir string) {
	for _, files := range [][]string{{"server.rpt"}, {"server.rpt", "hc1.rpt"}, {"hc2.rpt", "server.rpt"}} {
		for _, e := range reportIn(t, dir, files...).Missions[0].Episodes {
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
	if e.Outcome != want.Outcome || e.MaxTier != want.MaxTier || !slices.EqualFunc(e.Strikes, want.Strikes, sameMachine) || slices.Contains(e.Findings, report.CheckHC) {
		t.Errorf("got %+v\nwant %+v", e, want)
	}
}

func TestTheReportAgreesWithWhatTheEngineDid(t *testing.T) {
	seen := map[report.Finding]bool{}
	for seed := range uint64(3) {
		dir, events, _ := playLogged(t, seed, 5400, []map[string]any{
			nil, {"STALL_ADVANCE_SECS": 0, "FAILED_JOURNEYS_RECYCLE": 2}, {"STUCK_SECS": 100, "STUCK_ABANDON": 2, "TOWN_PERIOD": 70},
		}[seed%3], false)
		checkPartialLogs(t, dir)
		m := reportIn(t, dir, ".").Missions[0]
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
			for _, name := range append(e.Tags(), report.Finding(e.Outcome)) {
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
	if len(seen) < 11 { // the five outcomes, and the findings but for churn and check-hc
		t.Errorf("the matches show only %v", seen)
	}
}

func TestTheReportOnTheAdaptivePolicyAgreesWithTheEngine(t *testing.T) {
	for _, steered := range []bool{false, true} {
		dir, events, _ := playLogged(t, 1, 1800, map[string]any{"POLICY": "adaptive"}, steered)
		checkPartialLogs(t, dir)
		m := reportIn(t, dir, ".").Missions[0]
		kinds := map[game.EventKind]int{}
		for _, e := range events {
			kinds[e.Kind]++
		}
		ends := m.Summary.Incidents
		got := []int{m.Summary.FiredCount(), ends[report.Freed] + ends[report.Unaided], ends[report.Ended], ends[report.Unresolved], m.UntiedLines}
		want := []int{kinds[game.EventStrike], kinds[game.EventFreed], kinds[game.EventEnded], 0, 0}
		if !slices.Equal(got, want) || want[0] == 0 || m.WASP == steered {
			t.Errorf("steered %t, WASP %t: strikes, freed, ended, unresolved and untied are %v, want %v", steered, m.WASP, got, want)
		}
		if hours := *m.Summary.TeamHours; math.Abs(hours-teams*float64(m.Minutes)/60) > 0.3 {
			t.Errorf("%.1f team-hours", hours)
		}
	}
}

// A few long faults make most of a small match's time lost, so the matches are judged together.
func TestTheTimeLostInObservedMatchesIsNearTheSimulatorsRecord(t *testing.T) {
	var reported, recorded float64
	for seed := range *seeds {
		dir, _, score := playLogged(t, seed+1, 5400, map[string]any{"POLICY": "adaptive", "OBSERVE": true}, true)
		m := reportIn(t, dir, ".").Missions[0]
		t.Logf("seed %d: %.0f minutes reported, %.0f recorded", seed+1, *m.Summary.LostSeconds/60, score.Lost/60)
		reported += *m.Summary.LostSeconds
		recorded += score.Lost
		if !m.Observed || m.Summary.FiredCount()+m.Summary.Incidents[report.Freed] > 0 {
			t.Errorf("seed %d: observed is %t, with %+v", seed+1, m.Observed, m.Summary)
		}
	}
	if math.Abs(reported/recorded-1) > 0.2 {
		t.Errorf("the report has %.2f times the simulator's time lost", reported/recorded)
	}
}
