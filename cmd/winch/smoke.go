package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sim/smoke"
)

func smokeCommand() *cobra.Command {
	var flags engineFlags
	cmd := &cobra.Command{
		Use:   "smoke",
		Short: "Play the seven smoke scenarios and give a verdict on each",
		Long: `Play the seven scenarios of the WASP Warfare mission's smoke checklist through
the simulator, and show the log lines behind each verdict. It fails if a scenario
does, so it also tells whether your settings have switched off part of the recovery.`,
		Example: `  winch smoke
  winch smoke --config winch.toml`,
		Args: onlyFlags("a file of settings", "config"),
		RunE: flags.run(func(cmd *cobra.Command, _ []string, options engine.Options) error {
			verdicts, err := smoke.Run(acting(cmd, options))
			if err != nil {
				return err
			}
			return printVerdicts(cmd.OutOrStdout(), verdicts)
		}),
	}
	flags.add(cmd)
	return cmd
}

func printVerdicts(w io.Writer, verdicts []smoke.Verdict) error {
	var b strings.Builder
	failed := 0
	for _, v := range verdicts {
		word := "PASS"
		if v.Failure != "" {
			word, failed = "FAIL", failed+1
			v.Evidence = append(v.Evidence, smoke.Evidence{Source: "but", Line: v.Failure})
		}
		fmt.Fprintf(&b, "%s  %s: %s\n", word, v.Name, v.Expects)
		for _, e := range v.Evidence {
			fmt.Fprintf(&b, "      %-6s  %s\n", e.Source, e.Line)
		}
		b.WriteString("\n")
	}
	fmt.Fprintf(&b, "%d of %d simulated scenarios pass\n", len(verdicts)-failed, len(verdicts))
	_, err := io.WriteString(w, b.String())
	if err != nil || failed == 0 {
		return err
	}
	return fmt.Errorf("%d of the smoke scenarios failed", failed)
}
