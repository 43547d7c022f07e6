package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/files/configfile"
)

// engineFlags are those of every command that runs the engine.
type engineFlags struct {
	policy, file string
	sets         []string
	seed         uint64
}

func (f *engineFlags) addSettings(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "config", "", "read settings from a TOML `FILE`; a world's own settings beat it")
	cmd.Flags().StringArrayVar(&f.sets, "set", nil, "give a setting as `NAME=VALUE`, beating the file and the world; repeatable")
}

func (f *engineFlags) add(cmd *cobra.Command) {
	f.addSettings(cmd)
	cmd.Flags().StringVar(&f.policy, "policy", "", "`NAME` of the rules to recover by: reference, the WASP mission's, or adaptive (default: the setting POLICY, or reference)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the number `N` that decides everything left to chance")
}

// addForHosts is add for a command whose worlds come from outside, and may bring their own seed.
func (f *engineFlags) addForHosts(cmd *cobra.Command) {
	f.add(cmd)
	seed := cmd.Flags().Lookup("seed")
	f.seed, seed.DefValue = 0, "0"
	seed.Usage += " (default: the world's, or 1)"
}

func (f *engineFlags) options() (options engine.Options, err error) {
	options.Seed = f.seed
	if f.file != "" {
		if options.Defaults, err = configfile.Read(f.file); err != nil {
			return options, err
		}
	}
	for _, set := range f.sets {
		name, value, ok := strings.Cut(set, "=")
		if !ok {
			return options, fmt.Errorf("--set %q: write it as NAME=VALUE", set)
		}
		if err := options.Overrides.Set(name, value); err != nil {
			return options, fmt.Errorf("--set: %w", err)
		}
	}
	if f.policy != "" {
		if err := options.Overrides.Set("POLICY", f.policy); err != nil {
			return options, fmt.Errorf("--policy: %w", err)
		}
	}
	return options, nil
}

// run makes a command's RunE from a function that needs the engine's options.
func (f *engineFlags) run(do func(*cobra.Command, []string, engine.Options) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		options, err := f.options()
		if err != nil {
			return err
		}
		return do(cmd, args, options)
	}
}
