package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/files/configfile"
)

// engineFlags are the flags of every command that runs the engine.
type engineFlags struct {
	policy, file string
	sets         []string
	seed         uint64
}

func (f *engineFlags) addSettings(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "config", "", "read settings from a TOML `FILE`; a mission's own settings override it")
	cmd.Flags().StringArrayVar(&f.sets, "set", nil, "give a setting as `NAME=VALUE`, overriding the file and the mission; repeatable")
	cmd.Flags().StringVar(&f.policy, "policy", "", "recover by the policy `NAME`: adaptive, or reference for the WASP mission's rules (default: the setting POLICY, or reference)")
}

func (f *engineFlags) add(cmd *cobra.Command) {
	f.addSettings(cmd)
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "seed the random choices with `N`")
}

// addForHosts is add for a command whose worlds come from outside, and may bring their own seed.
func (f *engineFlags) addForHosts(cmd *cobra.Command) {
	f.add(cmd)
	seed := cmd.Flags().Lookup("seed")
	f.seed, seed.DefValue = 0, "0"
	seed.Usage += " (default: the session's own seed, or 1)"
}

func (f *engineFlags) options() (options engine.Options, err error) {
	options.Seed = f.seed
	if f.file != "" {
		options.Defaults, err = configfile.Read(f.file)
		if err != nil {
			return options, err
		}
	}
	for _, set := range f.sets {
		name, value, ok := strings.Cut(set, "=")
		if !ok {
			return options, fmt.Errorf("--set %q: write it as NAME=VALUE", set)
		}
		err = options.Overrides.Set(name, value)
		if err != nil {
			return options, fmt.Errorf("--set: %w", err)
		}
	}
	if f.policy != "" {
		err = options.Overrides.Set("POLICY", f.policy)
		if err != nil {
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
