package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// checkFlags refuses three mistakes that pflag misreads. It takes the next flag for
// a forgotten value, so that "serve --record --observe" would move vehicles. It
// takes a long flag with one dash for a run of short ones, and the "false" of
// "--observe false" for an argument.
func checkFlags(root *cobra.Command, args []string) error {
	cmd, args, _ := root.Find(args) // Execute reports an unknown command
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		flag := cmd.Flags().Lookup(name)
		switch {
		case flag == nil || !strings.HasPrefix(args[i], "-"):
		case !strings.HasPrefix(args[i], "--"):
			return usageError(cmd, fmt.Errorf("write -%s with two dashes", name))
		case hasValue:
		case flag.NoOptDefVal == "":
			i++
			if i == len(args) || strings.HasPrefix(args[i], "--") {
				value, _ := pflag.UnquoteUsage(flag)
				return usageError(cmd, fmt.Errorf("--%s needs its %s", name, value))
			}
		case i+1 < len(args) && (args[i+1] == "true" || args[i+1] == "false"):
			return usageError(cmd, fmt.Errorf("write --%s=%s, with no space", name, args[i+1]))
		}
	}
	return nil
}

// takes says what a flag of each type accepts. The errors of pflag name Go's functions instead.
var takes = map[string]string{
	"bool":     "true or false",
	"int":      "a whole number",
	"uint64":   "a whole number from 0",
	"float64":  "a number",
	"duration": "a time with its unit, such as 90m or 2h",
}

func usageError(cmd *cobra.Command, err error) error {
	bad, ok := errors.AsType[*pflag.InvalidValueError](err)
	if ok {
		flag := bad.GetFlag()
		words := takes[flag.Value.Type()]
		if words != "" {
			err = fmt.Errorf("--%s must be %s, not %q", flag.Name, words, bad.GetValue())
		}
	}
	return fmt.Errorf("%w (see \"%s --help\")", err, cmd.CommandPath())
}

// onlyFlags refuses an argument, and names the flag that it was most likely meant for.
func onlyFlags(thing, flag string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%s takes only flags; for %s, write --%s %s", cmd.Name(), thing, flag, args[0])
		}
		return nil
	}
}
