package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sim"
)

const (
	maxTeams    = 1000
	maxDuration = 7 * 24 * time.Hour
)

// warFlags are those of every command that plays simulated matches.
type warFlags struct {
	terrain  string
	teams    int
	duration time.Duration
}

func (f *warFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.terrain, "terrain", "", "play on the map in `DIR`, not on one made from the seed")
	cmd.Flags().IntVar(&f.teams, "teams", 40, "field `N` teams, both sides together")
	cmd.Flags().DurationVar(&f.duration, "duration", 2*time.Hour, "play for this much game `TIME`, such as 90m")
}

// acting turns OBSERVE off, which an operator's file may well have on: a team with no orders never leaves its base.
func acting(cmd *cobra.Command, options engine.Options) engine.Options {
	if config.Resolve(config.Chernarus, options.Defaults, options.Overrides).Observe {
		cmd.PrintErrln("winch: OBSERVE is ignored in a simulated match")
	}
	_ = options.Overrides.Set("OBSERVE", false) // a known name and value
	return options
}

// load checks the flags and reads the terrain, and returns what draws the war of a seed.
func (f *warFlags) load() (func(seed uint64) (sim.Setup, error), error) {
	if f.teams < 1 || f.teams > maxTeams {
		return nil, fmt.Errorf("--teams must be from 1 to %d", maxTeams)
	}
	if f.duration < time.Second || f.duration > maxDuration {
		return nil, errors.New("--duration must be from 1s to 168h")
	}
	landOf := terrain.Generate
	if f.terrain != "" {
		land, err := terrain.Load(f.terrain)
		if err != nil {
			return nil, err
		}
		landOf = func(uint64) *terrain.Terrain { return land }
	}
	return func(seed uint64) (sim.Setup, error) {
		return sim.Draw(landOf(seed), seed, f.teams, f.duration.Truncate(time.Second).Seconds())
	}, nil
}
