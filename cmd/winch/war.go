package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sim"
)

const (
	maxTeams    = 1000
	maxDuration = 7 * 24 * time.Hour
)

// warFlags are those of every command that plays simulated matches.
type warFlags struct {
	terrain   string
	teams     int
	duration  time.Duration
	can       []string
	waypoints bool
}

func (f *warFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.terrain, "terrain", "", "play on the map in `DIR`, not on one made from the seed")
	cmd.Flags().IntVar(&f.teams, "teams", 40, "play with `N` teams in all")
	cmd.Flags().DurationVar(&f.duration, "duration", 2*time.Hour, "play for this much game `TIME`, such as 90m")
	cmd.Flags().StringSliceVar(&f.can, "can", []string{"replan", "probe", "tow"}, "play a host that can do only this `LIST`, or \"none\" for a blind one")
	cmd.Flags().BoolVar(&f.waypoints, "waypoints", false, "have the mission send its teams to towns, so that winch only frees them")
}

// acting turns OBSERVE off. An operator's file may well have it on, and he wants to see what his other settings would do.
func acting(cmd *cobra.Command, options engine.Options) engine.Options {
	if config.Resolve(config.Chernarus, options.Defaults, options.Overrides).Observe {
		cmd.PrintErrln(`winch: OBSERVE is ignored in a simulated match; "winch sim --observe" plays one that winch only watches`)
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
	can, err := f.abilities()
	if err != nil {
		return nil, err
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
		setup, err := sim.Draw(landOf(seed), seed, f.teams, f.duration.Truncate(time.Second).Seconds())
		setup.Can, setup.Waypoints = can, f.waypoints
		return setup, err
	}, nil
}

func (f *warFlags) abilities() ([]game.Action, error) {
	var can []game.Action
	for _, name := range f.can {
		action := game.Action(strings.ToLower(strings.TrimSpace(name)))
		switch {
		case action == "none" && len(f.can) == 1:
		case slices.Contains(sim.Abilities, action):
			can = append(can, action)
		default:
			return nil, fmt.Errorf(`--can %.40q: write any of replan, probe and tow with commas between, or "none" alone`, name)
		}
	}
	return can, nil
}
