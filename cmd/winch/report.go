package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/page"
	"github.com/winch/winch/internal/logs/report"
)

// errAlarm makes the exit status 2, so that a pipeline can tell a finding from a failure to look.
var errAlarm = errors.New("--fail-on")

type reportFlags struct {
	filter              report.Filter
	view                report.View
	side, html, terrain string
	json, follow        bool
	failOn              []string
}

func reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report LOG...",
		Short: "Read RPT logs, and say what got stuck, why, and what to do",
		Long: `Read the RPT logs of a server and its headless clients, in any order, and join
each team's lines into episodes of trouble. It shows the latest mission that has
events, worst news first, and then the trouble spots of its map over all the
missions. What the logs given cannot show is "not measured".

A LOG is a file, a folder of them, or - for standard input; plain or gzip, in
UTF-8, UTF-16 or a Windows code page.

The readings are first-strike, chronic, uncapturable, stall-advance,
stranded-moving, wedge-release, check-hc and churn. --fail-on also takes
never-fired: a strike that is missing from the log of its own machine.`,
		Example: `  winch report server.rpt hc1.rpt hc2.rpt
  winch report logs --html report.html
  winch report logs --team "B 1-1-E" --lines
  winch report logs --follow
  winch report logs --mission last --fail-on chronic,never-fired`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("report needs a log, a folder of logs, or - for standard input")
			}
			return nil
		},
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.filter.Mission, "mission", "", "only the mission `WHICH`: a number, last, all, or part of a name or world")
	flags.StringVar(&f.side, "side", "", "only this `SIDE`: WEST, EAST, GUER or CIV")
	flags.StringVar(&f.filter.Team, "team", "", "only the team of this `NAME`")
	flags.StringVar(&f.filter.Town, "town", "", "only teams bound for the town of this `NAME`")
	flags.BoolVar(&f.view.Episodes, "all", false, "show every episode and trouble spot, not only the worst")
	flags.BoolVar(&f.view.Lines, "lines", false, "show each episode's source lines, with file and line number")
	flags.BoolVar(&f.json, "json", false, "print every mission as JSON; with --follow, an episode a line")
	flags.StringVar(&f.html, "html", "", "also write a self-contained page to `FILE`")
	flags.StringVar(&f.terrain, "terrain", "", "draw the page's map on the terrain in `DIR`, and name trouble spots by its towns")
	flags.BoolVar(&f.follow, "follow", false, "keep reading, and print episodes as they begin, get worse and end")
	flags.StringSliceVar(&f.failOn, "fail-on", nil, "exit with status 2 if an episode has this `READING`; repeatable")
	return cmd
}

func (f *reportFlags) check() (err error) {
	var known bool
	if f.filter.Side, known = game.ParseSide(f.side); !known && f.side != "" {
		return fmt.Errorf("--side: %q is not WEST, EAST, GUER or CIV", f.side)
	}
	if f.failOn, err = report.ParseAlarms(f.failOn); err != nil {
		return fmt.Errorf("--fail-on: %w", err)
	}
	if f.follow && (f.html != "" || f.filter.Mission != "" || f.terrain != "") {
		return errors.New("--follow goes with none of --html, --mission and --terrain")
	}
	f.filter.Recent = strings.EqualFold(f.filter.Mission, "last") || f.filter.Mission == "" && !f.json && len(f.failOn) == 0
	f.view.Missions = f.filter.Mission != ""
	f.view.Episodes = f.view.Episodes || f.filter.Team != "" || f.filter.Town != ""
	return nil
}

func (f *reportFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(); err != nil {
		return err
	}
	var land *terrain.Terrain
	if f.terrain != "" {
		var err error
		if land, err = terrain.Load(f.terrain); err != nil {
			return err
		}
	}
	if f.follow {
		return f.followLogs(cmd, args)
	}
	var r *report.Report
	if err := withPage(f.html, func(w io.Writer) (err error) {
		if r, err = f.read(cmd, args, land); err != nil || w == nil {
			return err
		}
		return page.Write(w, r, page.Scenery{Terrain: land})
	}); err != nil {
		return err
	}
	if err := f.print(cmd, r); err != nil {
		return err
	}
	return f.raiseAlarms(cmd, r)
}

func (f *reportFlags) read(cmd *cobra.Command, args []string, land *terrain.Terrain) (*report.Report, error) {
	logs, err := report.Read(args, cmd.InOrStdin(), f.filter, func(err error) { cmd.PrintErrln("winch:", err) })
	if err != nil {
		return nil, err
	}
	r, err := report.Build(logs, f.filter)
	if land != nil {
		r.AddTowns(land.Name, land.Towns)
	}
	return r, err
}

func (f *reportFlags) print(cmd *cobra.Command, r *report.Report) error {
	if !f.json {
		_, err := io.WriteString(cmd.OutOrStdout(), r.Text(f.view))
		return err
	}
	if r.Latest() == nil {
		cmd.PrintErr(r.Text(f.view))
	}
	return writeJSON(cmd.OutOrStdout(), r, jsontext.WithIndent(" "))
}

// raiseAlarms fails on a finding, and also on logs that could not have shown one.
func (f *reportFlags) raiseAlarms(cmd *cobra.Command, r *report.Report) error {
	if len(f.failOn) == 0 {
		return nil
	}
	unaccounted := 0
	for _, m := range r.Missions {
		for _, e := range m.Worst() {
			if err := f.alarm(m.Number, e); err != nil {
				return err
			}
		}
		unaccounted += m.Summary.Unaccounted
	}
	switch latest := r.Latest(); {
	case latest == nil:
		return errors.New("--fail-on has no recovery lines to judge")
	case latest.Summary.Dispatches == nil:
		return errors.New("--fail-on needs the server's log")
	case unaccounted > 0 && slices.Contains(f.failOn, string(report.NeverFired)):
		cmd.PrintErrf("winch: whether %s fired is not measured; --fail-on check-hc fails on that too\n", report.Count(unaccounted, "strike"))
	}
	return nil
}

func (f *reportFlags) alarm(mission int, e *report.Episode) error {
	if name, raised := e.Raises(f.failOn); raised {
		return fmt.Errorf("%w %s: team %q at minute %d of mission %d", errAlarm, name, e.Team, e.Start, mission)
	}
	return nil
}
