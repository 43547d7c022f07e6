package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/report"
)

// choices has the words that a flag takes, by its name.
var choices = map[string][]string{
	"policy":  {string(engine.Reference), string(engine.Adaptive)},
	"side":    {string(game.West), string(game.East), string(game.Guer), string(game.Civ)},
	"mission": {"last", "all"},
	"fail-on": report.Alarms(),
}

// addCompletions sets how the shell completes each flag, going by the placeholder in its usage, such as DIR.
func addCompletions(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		complete := cobra.NoFileCompletions
		value, _ := pflag.UnquoteUsage(flag)
		switch {
		case value == "" || value == "FILE":
			return
		case value == "DIR":
			complete = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		case strings.HasPrefix(value, "NAME="):
			complete = completeSetting
		case choices[flag.Name] != nil:
			complete = cobra.FixedCompletions(choices[flag.Name], cobra.ShellCompDirectiveNoFileComp)
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // it fails only for a flag that already has a completion
	})
}

func completeSetting(_ *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	for _, d := range config.Describe(config.Resolve(config.Chernarus)) {
		if strings.HasPrefix(d.Name, strings.ToUpper(typed)) {
			names = append(names, cobra.CompletionWithDesc(d.Name+"=", d.Meaning))
		}
	}
	return names, cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
}
