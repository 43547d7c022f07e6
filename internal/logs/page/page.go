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
	Terrain *terrain.Terrain
	// Roads returns those of a world that Terrain is not the map of, or none.
	Roads     func(world string) []game.Road
	Simulated bool
	Tracks    []Track
	// Marks are the faults in the simulator's own record.
	Marks []Mark
	// Traces are drawn in the episodes that they belong to.
	Traces []*trace.Incident
}

// Track is where a team went.
type Track struct {
	Side   game.Side
	Team   string
	Points []game.Vec
}

// Mark is a place where something happened to a team.
type Mark struct {
	Pos         game.Vec
	Team, Label string
}

// These keep a mission's part of a page small enough for a browser.
const (
	maxEpisodes = 1000
	maxSpots    = 200
	maxPictures = 150
	maxTows     = 3   // at the top
	maxMarks    = 100 // of strikes, on an episode's bar
)

//go:embed page.html picture.svg page.css page.js
var files embed.FS

type page struct {
	*report.Report
	Scenery
	Sections []*section
	// Older counts the missions with events that there is no room for.
	Older int
	// Backdrops are shared by the missions of a world.
	Backdrops []*backdrop
	Style     template.CSS
	Script    template.JS

	// traces are by their first line, which two incidents can share.
	traces map[string][]*trace.Incident
}

// section is a mission on the page.
type section struct {
	*report.Mission
	Listed     []row
	Complaints []report.Complaint
	Caveats    []string
	Figures    []figure
	Timeline   timeline
	Tows       []picture
	// Spots are those of its world, over all the missions. NearTowns is set if any has a town.
	Spots      []spotRow
	NearTowns  bool
	SpotsTitle string
	Fixes      []report.Advice
	Map        *mapView // nil if nothing has a place
}

// row is an episode on the page.
type row struct {
	*report.Episode
	ID       string
	Pictures []picture
}

// spotRow is a trouble spot on the page.
type spotRow struct {
	*report.Spot
	Rank int
}

// Tone is the class that colours an episode.
func (r row) Tone() string {
	switch {
	case r.NeedsLook:
		return "serious"
	case r.Outcome == report.Arrived || r.Outcome == report.Freed || r.Outcome == report.Unaided:
		return "good"
	case r.Outcome == report.Unresolved:
		return "open"
	default:
		return "warn"
	}
}

// Write draws the latest missions that have events, the newest first.
func Write(w io.Writer, r *report.Report, scenery Scenery) error {
	style, _ := files.ReadFile("page.css") // embedded
	script, _ := files.ReadFile("page.js")
	p := &page{Report: r, Scenery: scenery, Style: template.CSS(style), Script: template.JS(script), traces: map[string][]*trace.Incident{}}
	for _, t := range scenery.Traces {
		p.traces[t.Line] = append(p.traces[t.Line], t)
	}
	missions := r.Eventful()
	older := max(0, len(missions)-report.RecentMissions)
	p.Older = r.Forgotten + older
	for _, m := range slices.Backward(missions[older:]) {
		p.Sections = append(p.Sections, p.section(m))
	}
	funcs := template.FuncMap{"count": report.Count, "duration": report.Duration, "join": strings.Join, "few": report.Few, "file": shortener(r.Logs)}
	return template.Must(template.New("page.html").Funcs(funcs).ParseFS(files, "page.html", "picture.svg")).Execute(w, p)
}

func (p *page) section(m *report.Mission) *section {
	s := &section{Mission: m, Figures: figures(m), Complaints: p.ComplaintsFrom(m.Number)}
	if len(p.Sections) > 0 { // only the latest mission shows those of the missions after it
		s.Complaints = slices.DeleteFunc(s.Complaints, func(c report.Complaint) bool { return c.Mission != m.Number })
	}
	s.Caveats = p.withShortPaths(p.Caveats(m)...)
	for i, e := range m.Worst() {
		s.Listed = append(s.Listed, row{Episode: e, ID: fmt.Sprintf("m%de%d", m.Number, i+1)})
	}
	s.listSpots(p.SpotsOn(m.World))
	s.Map = p.drawMap(s)
	s.Listed = s.Listed[:min(len(s.Listed), maxEpisodes)]
	s.Timeline = drawTimeline(m, s.Listed)
	p.addPictures(s)
	return s
}

// WorstCases returns the first few episodes that need a look.
func (s *section) WorstCases() []row { return s.Listed[:min(len(s.Listed), s.Summary.NeedLook, 3)] }

func (s *section) listSpots(all []*report.Spot) {
	if len(all) == 0 {
		return
	}
	shown := all[:min(len(all), maxSpots)]
	for i, spot := range shown {
		s.Spots = append(s.Spots, spotRow{spot, i + 1})
		s.NearTowns = s.NearTowns || spot.Town != ""
	}
	s.SpotsTitle = report.SpotsTitle(all, len(shown))
	s.Fixes = report.Fixes(shown)
}

// addPictures gives the worst episodes their pictures, and picks a few tows to show at the top.
func (p *page) addPictures(s *section) {
	type traced struct {
		row      *row
		incident report.Incident
		trace    *trace.Incident
	}
	var all []traced
	for i := range s.Listed {
		for _, incident := range s.Listed[i].Incidents {
			traces := p.traces[incident.Line]
			if len(traces) > 0 {
				all = append(all, traced{&s.Listed[i], incident, traces[0]})
				p.traces[incident.Line] = traces[1:]
			}
		}
	}
	for _, t := range all[:min(len(all), maxPictures)] {
		t.row.Pictures = append(t.row.Pictures, drawPicture(t.trace, t.incident))
	}
	// A tow that went round something shows more than one that only set a driver going, and each place is shown once.
	var places []game.Vec
	for _, blocked := range []bool{true, false} {
		for _, t := range all {
			towedOut := t.incident.Outcome == report.Freed && len(t.trace.Tows) > 0
			seen := slices.ContainsFunc(places, func(place game.Vec) bool { return place.Dist(t.trace.Stop.Pos) < 100 })
			if towedOut && !seen && blocked == (t.incident.Cause == game.CauseObstacle && t.incident.Met == game.HitSolid) && len(s.Tows) < maxTows {
				s.Tows = append(s.Tows, drawPicture(t.trace, t.incident))
				places = append(places, t.trace.Stop.Pos)
			}
		}
	}
}

// FileNames returns the logs' names without the folders that they share.
func (p *page) FileNames() (names []string) {
	short := shortener(p.Logs)
	for _, l := range p.Logs {
		names = append(names, short(l.File))
	}
	return names
}

// NothingFound is the report's Nothing without the folders that the logs share.
func (p *page) NothingFound() []string { return p.withShortPaths(p.Nothing()...) }

func (p *page) withShortPaths(sentences ...string) []string {
	for i := range sentences {
		for j, name := range p.FileNames() {
			sentences[i] = strings.ReplaceAll(sentences[i], p.Logs[j].File, name)
		}
	}
	return sentences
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
