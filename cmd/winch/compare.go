package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sim/compare"
)

const maxSeeds = 1000

type compareFlags struct {
	engineFlags
	war    warFlags
	seeds  int
	sweeps []string
	json   bool
}

func compareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Play the policies over many simulated matches, and show their scores side by side",
		Long: `Play each policy, a naive script and no recovery over the same simulated matches
on all cores. Print the time that each loses and its needless interventions, and
then their scorecards side by side, with 95% confidence intervals. With --sweep,
play each value of a setting against the value in force instead.

"winch sim" with the same flags, a policy and one of the seeds shows that match.
The figures are the simulator's, and not Arma's.`,
		Example: `  winch compare
  winch compare --terrain maps/chernarus --seeds 30 --json
  winch compare --policy reference --sweep STUCK_SECS=60,120`,
		Args: onlyFlags("a map", "terrain"),
		RunE: f.run(f.compare),
	}
	f.add(cmd)
	f.war.add(cmd)
	flags := cmd.Flags()
	flags.Lookup("policy").Usage = "try only the policy of this `NAME`: reference or adaptive"
	flags.Lookup("seed").Usage = "start at seed `N`"
	flags.IntVar(&f.seeds, "seeds", 20, "play `N` seeds; four times as many halve the intervals")
	flags.StringArrayVar(&f.sweeps, "sweep", nil, "try a setting at each value of `NAME=a,b,c`")
	flags.BoolVar(&f.json, "json", false, "print the figures, and each match's score, as JSON")
	return cmd
}

// compare has nothing to save, so it leaves Ctrl-C to end the process at once.
func (f *compareFlags) compare(cmd *cobra.Command, _ []string, options engine.Options) error {
	plan, err := f.plan(acting(cmd, options))
	if err != nil {
		return err
	}
	c, err := compare.Run(plan, progressBar())
	if err != nil {
		return err
	}
	if f.json {
		return writeJSON(cmd.OutOrStdout(), c, jsontext.WithIndent("  "))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), c.Text())
	return err
}

func (f *compareFlags) plan(options engine.Options) (plan compare.Plan, err error) {
	plan = compare.Plan{Options: options, Seeds: f.seeds, Policies: []engine.Policy{engine.Reference, engine.Adaptive}}
	if f.policy != "" {
		plan.Policies = []engine.Policy{engine.Policy(config.Resolve(config.Chernarus, options.Overrides).Policy)}
	}
	switch {
	case f.seeds < 1 || f.seeds > maxSeeds:
		return plan, fmt.Errorf("--seeds must be from 1 to %d", maxSeeds)
	case options.Seed > math.MaxUint64-uint64(f.seeds-1):
		return plan, fmt.Errorf("--seed leaves no room for %d seeds", f.seeds)
	case len(f.sweeps) > 1:
		return plan, errors.New("--sweep takes one setting at a time; hold the others with --set")
	case len(f.sweeps) == 1:
		plan.Sweep, err = compare.ParseSweep(f.sweeps[0])
		if err != nil {
			return plan, fmt.Errorf("--sweep: %w", err)
		}
	}
	plan.Draw, err = f.war.load()
	return plan, err
}

// progressBar draws on standard error if that is a terminal, and wipes the bar when it is full.
func progressBar() func(done, total int) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(int, int) {}
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("matches"),
				progressbar.OptionSetWidth(30), progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done) // a bar that cannot be drawn is no reason to stop
	}
}
