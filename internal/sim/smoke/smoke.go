// Package smoke plays the WASP mission's smoke checklist through the simulator, and
// gives a verdict on each scenario with the lines behind it.
package smoke

import (
	"fmt"
	"slices"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/rpt"
)

// Verdict is how a scenario went.
type Verdict struct {
	Name string
	// Expects says what should happen.
	Expects  string
	Evidence []Evidence
	// Failure says what did not happen. It is empty for a pass.
	Failure string
}

// Evidence is a line of a machine's log, or with the source "sim" a fact from
// the simulator's record.
type Evidence struct{ Source, Line string }

// Host plays a match to its end. It tells of the events that were logged and
// the commands that were given, as they happen.
type Host func(setup sim.Setup, match *sim.Match, tell func([]game.Event, []game.Command)) error

// Run plays every scenario straight against the engine.
func Run(options engine.Options) ([]Verdict, error) {
	return RunOn(func(_ sim.Setup, match *sim.Match, tell func([]game.Event, []game.Command)) error {
		e, err := engine.New(match.World(), options)
		if err != nil {
			return err
		}
		return match.Play(func(f game.Frame) ([]game.Command, error) {
			result, err := e.Step(f)
			tell(result.Events, result.Commands)
			return result.Commands, err
		})
	}, options)
}

// RunOn plays every scenario on a host. The options give the seed, and the policy to expect of it.
func RunOn(host Host, options engine.Options) ([]Verdict, error) {
	world, err := options.Fold(game.World{})
	if err != nil {
		return nil, err
	}
	all := scenarios()
	if world.Settings["POLICY"] == string(engine.Adaptive) {
		adapt(all)
	}
	var verdicts []Verdict
	for _, s := range all {
		r, err := play(s, host, options.Seed)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		s.judge(r)
		verdicts = append(verdicts, r.Verdict)
	}
	return verdicts, nil
}

func play(s scenario, host Host, seed uint64) (*run, error) {
	setup := s.setup(seed)
	match := sim.New(setup)
	r := &run{Verdict: Verdict{Name: s.name, Expects: s.expects}}
	err := host(setup, match, func(events []game.Event, commands []game.Command) {
		r.events = append(r.events, events...)
		r.commands = append(r.commands, commands...)
		if s.clearAfter != nil && slices.ContainsFunc(events, s.clearAfter) {
			match.RemoveHazard(0)
		}
	})
	r.score = match.Score()
	return r, err
}

// run is a scenario that has been played and is being judged. Its checks do
// nothing once one has failed.
type run struct {
	Verdict
	events   []game.Event
	read     int // how many of the events the checks have gone past
	commands []game.Command
	score    sim.Score
}

// next finds the first event that fits after the one found last, and shows its line.
func (r *run) next(what string, fits func(game.Event) bool) game.Event {
	i := slices.IndexFunc(r.events[r.read:], fits)
	r.require(i >= 0, "no "+what)
	if r.failed() {
		return game.Event{}
	}
	e := r.events[r.read+i]
	r.read += i + 1
	r.Evidence = append(r.Evidence, Evidence{e.Machine, rpt.Line(e)})
	return e
}

// rewind has next start again from the first event.
func (r *run) rewind() { r.read = 0 }

func (r *run) failed() bool { return r.Failure != "" }

// require fails the scenario unless ok.
func (r *run) require(ok bool, failure string) {
	if !ok && !r.failed() {
		r.Failure = failure
	}
}

// confirm is require for a fact in the simulator's record, which it shows if it holds.
func (r *run) confirm(ok bool, fact string) {
	r.require(ok, "the simulator does not confirm that "+fact)
	if !r.failed() {
		r.Evidence = append(r.Evidence, Evidence{"sim", fact})
	}
}

// freed checks that a team's first fault had the given cause, and came to an end.
func (r *run) freed(team string, cause sim.Cause) {
	i := slices.IndexFunc(r.score.Timeline, func(f *sim.Fault) bool { return f.Team == team })
	r.require(i >= 0 && r.score.Timeline[i].Cause == cause, fmt.Sprintf("%s met no %s", team, cause))
	if !r.failed() {
		f := r.score.Timeline[i]
		r.confirm(f.Freed, fmt.Sprintf("%s was free of the %s after %.0f s", team, cause, f.Lost()))
	}
}

func (r *run) commanded(action game.Action) bool {
	return slices.ContainsFunc(r.commands, func(c game.Command) bool { return c.Do == action })
}
