package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/configfile"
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
	cmd.Flags().StringVar(&f.policy, "policy", string(engine.Reference), "`NAME` of the rules to recover by; reference is the WASP mission's")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the number `N` that decides everything left to chance")
}

func (f *engineFlags) options() (engine.Options, error) {
	options := engine.Options{Policy: engine.Policy(strings.ToLower(f.policy)), Seed: f.seed}
	err := options.Policy.Check()
	if err == nil && f.file != "" {
		options.Defaults, err = configfile.Read(f.file)
	}
	if err != nil {
		return options, err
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
