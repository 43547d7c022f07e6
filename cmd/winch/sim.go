package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/match"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/terrain"
)

const (
	maxTeams    = 1000
	maxDuration = 7 * 24 * time.Hour
)

type simFlags struct {
	engineFlags
	terrain, out, html string
	teams              int
	duration           time.Duration
	json, all          bool
}

func simCommand() *cobra.Command {
	var flags simFlags
	cmd := &cobra.Command{
		Use:   "sim",
		Short: "Play a simulated match, and show teams getting stuck and being freed",
		Long: `Play a match between two sides in winch's simulator, and print a timeline of
faults and a scorecard. The figures are the simulator's own record of what
befell each team, not the engine's account, and they are not Arma's.

The map is made from the seed, unless --terrain names a folder with
roads.geojson, towns.geojson and perhaps elevation.asc. The same flags give the
same match.`,
		Example: `  winch sim
  winch sim --seed 7 --terrain maps/chernarus --out out
  winch sim --html match.html
  winch sim --set STUCK_SECS=100 --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("sim takes only flags; for a map, write --terrain %s", args[0])
			}
			return nil
		},
		RunE: flags.run(flags.play),
	}
	flags.add(cmd)
	cmd.Flags().StringVar(&flags.terrain, "terrain", "", "play on the map in `DIR`")
	cmd.Flags().StringVar(&flags.out, "out", "", "write server.rpt, hc1.rpt, hc2.rpt and session.jsonl (about 1 MB a team-hour) to `DIR`")
	cmd.Flags().StringVar(&flags.html, "html", "", "write a page with the report on the match and the teams' tracks to `FILE`")
	cmd.Flags().IntVar(&flags.teams, "teams", 40, "field `N` teams, both sides together")
	cmd.Flags().DurationVar(&flags.duration, "duration", 2*time.Hour, "play for this much game `TIME`, such as 90m")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the scorecard and every fault as JSON")
	cmd.Flags().BoolVar(&flags.all, "all", false, "show every fault in the timeline")
	return cmd
}

func (f *simFlags) play(cmd *cobra.Command, _ []string, options engine.Options) error {
	setup, err := f.setup()
	if err != nil {
		return err
	}
	var score sim.Score
	if err := withPage(f.html, func(page io.Writer) (err error) {
		score, err = match.Play(setup, options, match.Output{Dir: f.out, Page: page})
		return err
	}); err != nil {
		return err
	}
	if f.json {
		return writeJSON(cmd.OutOrStdout(), score, jsontext.WithIndent("  "))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), score.Text(f.all))
	return err
}

func (f *simFlags) setup() (sim.Setup, error) {
	if f.teams < 1 || f.teams > maxTeams {
		return sim.Setup{}, fmt.Errorf("--teams must be from 1 to %d", maxTeams)
	}
	if f.duration < time.Second || f.duration > maxDuration {
		return sim.Setup{}, errors.New("--duration must be from 1s to 168h")
	}
	seconds := f.duration.Truncate(time.Second).Seconds()
	if f.terrain == "" {
		return sim.Draw(terrain.Generate(f.seed), f.seed, f.teams, seconds)
	}
	land, err := terrain.Load(f.terrain)
	if err != nil {
		return sim.Setup{}, err
	}
	return sim.Draw(land, f.seed, f.teams, seconds)
}
