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
	m := sim.New(setup)
	orders, err := ordersOnly(m.World(), options)
	if err == nil {
		err = m.Play(orders)
	}
	return m.Score(), err
}

func ordersOnly(world game.World, options engine.Options) (func(game.Frame) ([]game.Command, error), error) {
	options.Policy = engine.Reference
	// No team moves less than nothing, and no defence lasts a day.
	if err := errors.Join(options.Overrides.Set("STUCK_MOVED", 0), options.Overrides.Set("WEDGE_PERIOD", 86400)); err != nil {
		return nil, err
	}
	e, err := engine.New(world, options)
	if err != nil {
		return nil, fmt.Errorf("the terrain's %w", err)
	}
	return func(frame game.Frame) ([]game.Command, error) {
		result, err := e.Step(frame)
		return slices.DeleteFunc(result.Commands, func(c game.Command) bool { return c.Do != game.DoOrder }), err
	}, nil
}
