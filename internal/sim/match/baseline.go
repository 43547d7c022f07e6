package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
)

// PlayUnaided plays a match with no recovery. The reference's commander still
// sends teams to towns, and on from one that will not fall, or they would meet
// no faults. But it never finds one stuck, and only its orders are obeyed.
func PlayUnaided(setup sim.Setup, options engine.Options) (sim.Score, error) {
	return playBaseline(setup, options, func(game.Frame, []game.Command) []game.Command { return nil })
}

// PlayNaive is PlayUnaided with a short script for recovery, which a policy has to beat to be worth having.
func PlayNaive(setup sim.Setup, options engine.Options) (sim.Score, error) {
	return playBaseline(setup, options, newNaive().step)
}

// playBaseline plays a match on the commander's orders, and the remedies that a script gives for each frame and its orders.
func playBaseline(setup sim.Setup, options engine.Options, script func(game.Frame, []game.Command) []game.Command) (sim.Score, error) {
	options.Policy = engine.Reference
	// No team moves less than nothing, and no defence lasts a day.
	err := errors.Join(options.Overrides.Set("STUCK_MOVED", 0), options.Overrides.Set("WEDGE_PERIOD", 86400))
	if err != nil {
		return sim.Score{}, err
	}
	m := sim.New(setup)
	commander, err := engine.New(m.World(), options)
	if err != nil {
		return sim.Score{}, fmt.Errorf("the terrain's %w", err)
	}
	err = m.Play(func(frame game.Frame) ([]game.Command, error) {
		result, err := commander.Step(frame)
		orders := slices.DeleteFunc(result.Commands, func(c game.Command) bool { return c.Do != game.DoOrder })
		return append(orders, script(frame, orders)...), err
	})
	return m.Score(), err
}
