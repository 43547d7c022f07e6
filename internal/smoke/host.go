package smoke

import (
	"fmt"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
)

// Host plays a match to its end in some other way than straight against the
// engine. It tells of the events that were logged and the commands carried out, as they happen.
type Host func(setup sim.Setup, match *sim.Match, tell func([]game.Event, []game.Command)) error

// RunOn plays every scenario on a host whose policy is the reference.
func RunOn(host Host, seed uint64) ([]Verdict, error) {
	var verdicts []Verdict
	for _, s := range scenarios() {
		setup := s.setup(seed)
		match, r := sim.New(setup), &run{Verdict: Verdict{Name: s.name, Expects: s.expects}}
		if err := host(setup, match, func(events []game.Event, commands []game.Command) {
			r.events, r.commands = append(r.events, events...), append(r.commands, commands...)
			for _, e := range events {
				if s.clearAfter != nil && s.clearAfter(e) {
					match.RemoveHazard(0)
				}
			}
		}); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		r.score = match.Score()
		s.judge(r)
		verdicts = append(verdicts, r.Verdict)
	}
	return verdicts, nil
}
