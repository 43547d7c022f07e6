package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
)

type simFlags struct {
	engineFlags
	war                warFlags
	live               liveFlags
	out, html          string
	json, all, observe bool
}

func simCommand() *cobra.Command {
	var flags simFlags
	cmd := &cobra.Command{
		Use:   "sim",
		Short: "Play a simulated match, and show vehicles getting stuck and being freed",
		Long: `Play a match between two sides in winch's simulator, and print a timeline of
faults and a scorecard. The figures come from the simulator's own record of what
happened, not from winch's log. They are not Arma's.

The map is made from the seed, unless --terrain names a folder with
roads.geojson, towns.geojson and perhaps elevation.asc. The same flags give the
same match.`,
		Example: `  winch sim --policy adaptive --html match.html
  winch sim --policy adaptive --live
  winch sim --policy adaptive --observe --html trial.html
  winch sim --seed 7 --terrain maps/chernarus --out out
  winch sim --set STUCK_SECS=100 --json`,
		Args: onlyFlags("a map", "terrain"),
		RunE: flags.run(flags.play),
	}
	flags.add(cmd)
	flags.war.add(cmd)
	flags.live.add(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "write server.rpt, hc1.rpt, hc2.rpt and session.jsonl (about 1 MB a team-hour) to `DIR`")
	cmd.Flags().StringVar(&flags.html, "html", "", "write a page with the report on the match and a picture of each incident to `FILE`")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the scorecard and every fault as JSON")
	cmd.Flags().BoolVar(&flags.all, "all", false, "show every fault in the timeline")
	cmd.Flags().BoolVar(&flags.observe, "observe", false, "have winch only watch; implies --waypoints")
	return cmd
}

func (f *simFlags) play(cmd *cobra.Command, _ []string, options engine.Options) error {
	if err := f.live.check(cmd); err != nil {
		return err
	}
	draw, err := f.war.load()
	if err != nil {
		return err
	}
	setup, err := draw(options.Seed)
	if err != nil {
		return err
	}
	if f.observe {
		_ = options.Overrides.Set("OBSERVE", true) // a known name and value
	} else {
		options = acting(cmd, options)
	}
	var score sim.Score
	err = withPage(f.html, func(page io.Writer) (err error) {
		out := match.Output{Dir: f.out, Page: page}
		if f.live.on {
			score, err = f.live.play(cmd, setup, options, out)
		} else {
			score, err = match.Play(setup, options, out)
		}
		return err
	})
	if err != nil {
		return err
	}
	if f.json {
		return writeJSON(cmd.OutOrStdout(), score, jsontext.WithIndent("  "))
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n\n%s", score.Title(), policyLine(setup, options), score.Text(f.all))
	return err
}

// policyLine says which policy played a match, and on what host.
func policyLine(setup sim.Setup, options engine.Options) string {
	settings := config.Resolve(config.Chernarus, options.Defaults, options.Overrides)
	var can []string
	for _, action := range setup.Can {
		can = append(can, string(action))
	}
	switch {
	case settings.Observe:
		return fmt.Sprintf("Policy %s, only observing", settings.Policy)
	case engine.Policy(settings.Policy) == engine.Reference:
		return "Policy reference, the WASP mission's (--policy adaptive is winch's own)"
	case len(can) == 0:
		return fmt.Sprintf("Policy %s, on a blind host", settings.Policy)
	default:
		return fmt.Sprintf("Policy %s, on a host that can %s", settings.Policy, strings.Join(can, ", "))
	}
}
