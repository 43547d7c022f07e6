// Package page draws a report as one HTML file that needs nothing else.
package page

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/logs/trace"
)

// Scenery is what a page can show beyond the logs. Any of it may be left out.
type Scenery struct {
	Terrain   *terrain.Terrain
	Simulated bool
	Tracks    []Track
	Marks     []Mark
	// Traces are drawn in the episodes that they belong to.
	Traces []*trace.Incident
}

// Track is where a team went.
type Track struct {
	Side   game.Side
	Team   string
	Points []game.Vec
}

// Mark is a place where something befell a team.
type Mark struct {
	Pos         game.Vec
	Team, Label string
}

// These keep a mission's part of a page small enough for a browser.
const (
	mostEpisodes = 1000
	mostSpots    = 200
	mostMarks    = 100 // of strikes, on an episode's bar
)

//go:embed page.html page.css page.js
var files embed.FS

type page struct {
	*report.Report
	Simulated bool
	Sections  []section
	// Older counts the missions with events that there is no room for.
	Older    int
	Backdrop *backdrop
	Style    template.CSS
	Script   template.JS
}

type section struct {
	*report.Mission
	Rows     []row
	Caveats  []string
	Figures  []figure
	Timeline timeline
	// Spots are those of its world, over all the missions.
	Spots      []spotRow
	SpotsTitle string
	Fixes      []report.Finding
	Chart      *chart // nil if nothing has a place
}

// row is an episode on the page.
type row struct {
	*report.Episode
	ID string
}

// spotRow is a trouble spot on the page.
type spotRow struct {
	*report.Spot
	Rank int
}

func (s *section) listSpots(all []*report.Spot) {
	if len(all) == 0 {
		return
	}
	shown := all[:min(len(all), mostSpots)]
	for i, spot := range shown {
		s.Spots = append(s.Spots, spotRow{spot, i + 1})
	}
	s.SpotsTitle, s.Fixes = report.SpotsTitle(all, len(shown)), report.Fixes(shown)
}

// Tone is the class that colours an episode.
func (r row) Tone() string {
	switch {
	case r.Gravity() >= report.Grave:
		return "grave"
	case r.Outcome == report.Arrived || r.Outcome == report.Freed:
		return "good"
	case r.Outcome == report.Unresolved:
		return "open"
	default:
		return "warn"
	}
}

type figure struct{ Value, Label, Tone string }

// Write draws the latest missions that have events, the newest first.
func Write(w io.Writer, r *report.Report, scenery Scenery) error {
	style, _ := files.ReadFile("page.css") // embedded
	script, _ := files.ReadFile("page.js")
	p := page{Report: r, Simulated: scenery.Simulated, Style: template.CSS(style), Script: template.JS(script)}
	missions := r.Eventful()
	older := max(0, len(missions)-report.RecentMissions)
	p.Older = r.Forgotten + older
	for _, m := range slices.Backward(missions[older:]) {
		s := section{Mission: m, Caveats: r.Caveats(m)}
		for i, e := range m.Worst() {
			s.Rows = append(s.Rows, row{e, fmt.Sprintf("m%de%d", m.Number, i+1)})
		}
		s.Figures = figures(m, s.Rows)
		s.listSpots(r.SpotsOn(m.World))
		s.Chart = drawChart(&s, scenery)
		s.Rows = s.Rows[:min(len(s.Rows), mostEpisodes)]
		s.Timeline = drawTimeline(m, s.Rows)
		if s.Chart != nil && s.Chart.OnTerrain && p.Backdrop == nil {
			p.Backdrop = drawBackdrop(scenery.Terrain)
		}
		p.Sections = append(p.Sections, s)
	}
	funcs := template.FuncMap{"count": report.Count, "join": strings.Join, "file": shortener(r.Logs)}
	return template.Must(template.New("page.html").Funcs(funcs).ParseFS(files, "page.html")).Execute(w, p)
}

// shortener drops the folders that all the logs have in common. They would fill
// the page, and tell whoever it is sent to about the operator's machine.
func shortener(logs []report.LogInfo) func(path string) string {
	common := ""
	if len(logs) > 0 {
		common, _ = filepath.Split(logs[0].File)
	}
	for _, l := range logs {
		for !strings.HasPrefix(l.File, common) {
			common, _ = filepath.Split(common[:len(common)-1])
		}
	}
	return func(path string) string { return strings.TrimPrefix(path, common) }
}

func figures(m *report.Mission, rows []row) []figure {
	journeys := figure{"not measured", "arrivals per dispatch, without the server's log", "absent"}
	if s := m.Summary; s.Dispatches != nil {
		journeys = figure{fmt.Sprintf("%d / %d", *s.Arrivals, *s.Dispatches), "arrivals per dispatch", ""}
	}
	if stops, freed := m.Summary.Stops(); freed > 0 {
		journeys = figure{fmt.Sprintf("%d / %d", freed, stops), "stops freed", ""}
	}
	grave := figure{Label: "need a look"}
	n := len(slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.Tone() != "grave" }))
	if grave.Value = fmt.Sprint(n); n > 0 {
		grave.Tone = "grave"
	}
	fired := figure{Label: "recoveries fired"}
	n = 0
	for _, t := range m.Summary.Machines {
		n += t.Recoveries
	}
	if fired.Value = fmt.Sprint(n); m.Summary.Absent() != "" {
		fired.Label += " here; " + m.Summary.Absent()
		if n == 0 {
			fired = figure{"not measured", "recoveries fired, without the other machines' logs", "absent"}
		}
	}
	return []figure{{fmt.Sprint(len(rows)), "episodes in " + report.Count(len(m.Teams), "team"), ""}, grave, journeys, fired}
}
