package main

import (
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
)

type simFlags struct {
	engineFlags
	war                warFlags
	out, html          string
	json, all, observe bool
}

func simCommand() *cobra.Command {
	var flags simFlags
	cmd := &cobra.Command{
		Use:   "sim",
		Short: "Play a simulated match, and show teams getting stuck and being freed",
		Long: `Play a match between two sides in winch's simulator, and print a timeline of
faults and a scorecard. The figures are the simulator's own record of what
happened to each team, not the engine's account, and they are not Arma's.

The map is made from the seed, unless --terrain names a folder with
roads.geojson, towns.geojson and perhaps elevation.asc. The same flags give the
same match.`,
		Example: `  winch sim
  winch sim --seed 7 --terrain maps/chernarus --out out
  winch sim --html match.html
  winch sim --set STUCK_SECS=100 --json`,
		Args: onlyFlags("a map", "terrain"),
		RunE: flags.run(flags.play),
	}
	flags.add(cmd)
	flags.war.add(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "write server.rpt, hc1.rpt, hc2.rpt and session.jsonl (about 1 MB a team-hour) to `DIR`")
	cmd.Flags().StringVar(&flags.html, "html", "", "write a page with the report on the match and the teams' tracks to `FILE`")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the scorecard and every fault as JSON")
	cmd.Flags().BoolVar(&flags.all, "all", false, "show every fault in the timeline")
	cmd.Flags().BoolVar(&flags.observe, "observe", false, "have winch only watch, while the mission sends its teams to towns")
	return cmd
}

func (f *simFlags) play(cmd *cobra.Command, _ []string, options engine.Options) error {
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
		score, err = match.Play(setup, options, match.Output{Dir: f.out, Page: page})
		return err
	})
	if err != nil {
		return err
	}
	if f.json {
		return writeJSON(cmd.OutOrStdout(), score, jsontext.WithIndent("  "))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), score.Text(f.all))
	return err
}
