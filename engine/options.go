package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/winch/winch/config"
	"github.com/winch/winch/game"
)

// Options are what the operator decides. The zero value leaves everything to the world.
type Options struct {
	// Policy beats the setting POLICY, unless it is empty.
	Policy Policy
	// Seed decides everything that is left to chance. If it is 0 the world's
	// does, and failing that 1.
	Seed uint64
	// Defaults yield to the world's settings, and Overrides beat them.
	Defaults, Overrides config.Layer
}

func (o Options) seed(world game.World) uint64 { return cmp.Or(o.Seed, world.Seed, 1) }

func (o Options) settings(world game.World) (*config.Settings, error) {
	own, err := config.FromMap(world.Settings)
	if err != nil {
		return nil, fmt.Errorf("settings: %w", err)
	}
	if o.Policy != "" {
		if err := o.Overrides.Set("POLICY", string(o.Policy)); err != nil {
			return nil, err
		}
	}
	return config.Resolve(config.ProfileOf(world.Name), o.Defaults, own, o.Overrides), nil
}

// Fold returns the world with the seed and the changed settings written into
// it. A recording that starts with that world replays with no options.
func (o Options) Fold(world game.World) (game.World, error) {
	settings, err := o.settings(world)
	if err != nil {
		return world, err
	}
	world.Seed, world.Settings = o.seed(world), map[string]any{}
	defaults := config.Describe(config.Resolve(config.ProfileOf(world.Name)))
	for _, d := range config.Describe(settings) {
		if !slices.Contains(defaults, d) {
			world.Settings[d.Name] = d.Value
		}
	}
	return world, nil
}
