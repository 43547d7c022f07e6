package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/internal/logs/page"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/sidecar/mapstore"
)

// errAlarm makes the exit status 2, so that a pipeline can tell a finding from a failure to look.
var errAlarm = errors.New("--fail-on")

type reportFlags struct {
	filter                               report.Filter
	view                                 report.View
	side, html, terrain, state, encoding string
	json, follow                         bool
	failOn, baseline                     []string
	// alarms are failOn, parsed.
	alarms []report.Finding
}

func reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report LOG...",
		Short: "Read logs or a recording, and say what got stuck, why, and what to do",
		Long: `Say what got stuck in a mission, how much time that cost, what winch did about
it, and what to check. It shows the latest mission in which anything happened,
worst news first, and then the places where vehicles keep getting stuck.

Give the RPT logs of a server and its headless clients, in any order, or a
recording of the sidecar's. A LOG is a file, a folder of them, or - for standard
input, and may be compressed with gzip. docs/report.md explains each finding.`,
		Example: `  winch report server.rpt hc1.rpt hc2.rpt
  winch report logs --html report.html
  winch report logs --team "B 1-1-E" --lines
  winch report logs --baseline out
  winch report logs --follow
  winch report logs --mission last --fail-on chronic,never-fired`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("report needs a log, a recording, a folder of them, or - for standard input")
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
	flags.StringArrayVar(&f.baseline, "baseline", nil, "compare with an earlier log, recording or folder of them at `FILE`; repeatable")
	flags.StringVar(&f.encoding, "encoding", "", "read logs in the encoding `NAME`, such as windows-1251 (default UTF-8)")
	flags.StringVar(&f.state, "state", "", "draw the page's map with the roads that the sidecar kept in `DIR` (default: its usual folders)")
	flags.StringVar(&f.terrain, "terrain", "", "draw the page's map on the terrain in `DIR`, and name trouble spots by its towns")
	flags.BoolVar(&f.follow, "follow", false, "keep reading, and print episodes as they begin, get worse and end")
	flags.StringSliceVar(&f.failOn, "fail-on", nil, "exit with status 2 if an episode has this `FINDING`, such as long-stuck; repeatable")
	return cmd
}

func (f *reportFlags) check(args []string) (err error) {
	side, known := game.ParseSide(f.side)
	if !known && f.side != "" {
		return fmt.Errorf("--side: %q is not WEST, EAST, GUER or CIV", f.side)
	}
	f.alarms, err = report.ParseAlarms(f.failOn)
	if err != nil {
		return fmt.Errorf("--fail-on: %w", err)
	}
	if f.follow && (f.html != "" || f.filter.Mission != "" || f.terrain != "" || f.state != "" || len(f.baseline) > 0) {
		return errors.New("--follow goes with none of --baseline, --html, --mission, --state and --terrain")
	}
	if slices.Contains(args, logscan.Stdin) && slices.Contains(f.baseline, logscan.Stdin) {
		return errors.New("standard input cannot be both a log and the --baseline")
	}
	if f.state != "" {
		_, err = os.ReadDir(f.state)
	}
	if err != nil {
		return fmt.Errorf("--state: %w", err)
	}
	needsAll := f.json || len(f.failOn) > 0 || len(f.baseline) > 0
	f.filter.Side = side
	f.filter.Recent = strings.EqualFold(f.filter.Mission, "last") || f.filter.Mission == "" && !needsAll
	f.view.Missions = f.filter.Mission != ""
	f.view.Episodes = f.view.Episodes || f.filter.Team != "" || f.filter.Town != ""
	return nil
}

func (f *reportFlags) run(cmd *cobra.Command, args []string) error {
	err := f.check(args)
	if err != nil {
		return err
	}
	reader := report.Reader{Filter: f.filter, Stdin: cmd.InOrStdin(), Warn: func(err error) { cmd.PrintErrln("winch:", err) }}
	reader.Encoding, err = logscan.ParseEncoding(f.encoding)
	if err != nil {
		return fmt.Errorf("--encoding: %w", err)
	}
	if f.follow {
		return f.followLogs(cmd, reader, args)
	}
	var r *report.Report
	err = withPage(f.html, func(w io.Writer) (err error) {
		r, err = f.build(reader, args, w)
		return err
	})
	if err == nil {
		err = f.print(cmd, r)
	}
	if err != nil {
		return err
	}
	return f.raiseAlarms(cmd, r)
}

// build makes the report, and writes its page if html is not nil.
func (f *reportFlags) build(reader report.Reader, args []string, html io.Writer) (r *report.Report, err error) {
	var land *terrain.Terrain
	if f.terrain != "" {
		land, err = terrain.Load(f.terrain)
	}
	if err != nil {
		return nil, err
	}
	var baseline *report.Report
	if len(f.baseline) > 0 {
		baseline, err = reader.Report(f.baseline)
	}
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	reader.ForPage = html != nil
	r, err = reader.Report(args)
	if err == nil && baseline != nil {
		err = r.CompareWith(baseline)
	}
	if err != nil {
		return nil, err
	}
	if land != nil {
		r.AddTowns(land.Name, land.Towns)
	}
	if html == nil {
		return r, nil
	}
	roads := func(world string) []game.Road { return f.roads(&reader, world) }
	return r, page.Write(html, r, page.Scenery{Terrain: land, Roads: roads, Traces: reader.Traces})
}

// roads returns a world's roads from a recording, or else those that the sidecar kept.
func (f *reportFlags) roads(reader *report.Reader, world string) []game.Road {
	roads := reader.Roads[strings.ToLower(world)]
	dirs := []string{f.state}
	if f.state == "" {
		dirs = []string{managedStateDir(), defaultStateDir()}
	}
	for _, dir := range dirs {
		if len(roads) > 0 {
			break
		}
		var err error
		roads, err = mapstore.LatestRoads(dir, world)
		if err != nil {
			reader.Warn(err)
		}
	}
	return roads
}

func (f *reportFlags) print(cmd *cobra.Command, r *report.Report) error {
	if !f.json {
		_, err := io.WriteString(cmd.OutOrStdout(), r.Text(f.view))
		return err
	}
	if r.Latest() == nil && r.Baseline == nil {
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
			err := f.alarm(m.Number, e)
			if err != nil {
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
	case unaccounted > 0 && slices.Contains(f.alarms, report.Finding(report.NeverFired)):
		cmd.PrintErrf("winch: whether %s fired is not measured; --fail-on check-hc fails on that too\n", report.Count(unaccounted, "strike"))
	}
	return nil
}

func (f *reportFlags) alarm(mission int, e *report.Episode) error {
	name, raised := e.Raises(f.alarms)
	if raised {
		return fmt.Errorf("%w %s: team %q at minute %d of mission %d", errAlarm, name, e.Team, e.Start, mission)
	}
	return nil
}
