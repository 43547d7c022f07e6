package page_test

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/page"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
)

var update = flag.Bool("update", false, "draw the manual's pictures afresh")

func draw(t *testing.T, log string, scenery page.Scenery) []byte {
	t.Helper()
	reader := report.Reader{Stdin: strings.NewReader(log), ForPage: true}
	r, err := reader.Report([]string{"-"})
	if err != nil {
		t.Fatal(err)
	}
	scenery.Traces = reader.Traces
	var html bytes.Buffer
	if err := page.Write(&html, r, scenery); err != nil {
		t.Fatal(err)
	}
	return html.Bytes()
}

func mission(team, town, more string) string {
	return fmt.Sprintf("MISSINIT: missionName=%[1]s, worldName=W, isServer=true\n"+
		"AICOMSTAT|v2|EVENT|WEST|8|ASSAULT_STRANDED|team=%[1]s|town=%[2]s|dist=700|elapsed=480|moved=900|stuck=false%[3]s\n", team, town, more)
}

func TestThereIsAMapWhereverPlacesAllow(t *testing.T) {
	road := []game.Road{{Points: []game.Vec{{}, {X: 450}, {X: 900}}}}
	land := page.Scenery{Terrain: terrain.Generate(1)}
	for name, c := range map[string]struct {
		log     string
		scenery page.Scenery
		want    string
	}{
		"no places":             {mission("A", "Bor", ""), page.Scenery{}, "No map"},
		"TOWNPOS":               {mission("A", "Bor", "\nTOWNPOS|v1|W|Bor|1|1"), page.Scenery{}, `class="ring open" cx="500" cy="500"`},
		"a position":            {mission("A", "Bor", "|pos=[5,5]"), page.Scenery{}, `class="mark" data-keys="A" d="M500 500`},
		"a terrain":             {mission("A", land.Terrain.Towns[0].ID, ""), land, `<use href="#backdrop0-relief"/>`},
		"kept roads":            {mission("A", "Bor", "|pos=[5,5]"), page.Scenery{Roads: func(string) []game.Road { return road }}, `class="roads" d="M0 0 900 0"`},
		"another map's terrain": {mission("A", "Nowhere", ""), land, "No map"},
		"no recovery lines":     {"noise\n", land, "No recovery lines"},
	} {
		if !bytes.Contains(draw(t, c.log, c.scenery), []byte(c.want)) {
			t.Errorf("%s: the page lacks %s", name, c.want)
		}
	}
}

func TestThePageLeavesOutTheFoldersThatTheLogsShare(t *testing.T) {
	var html bytes.Buffer
	r := &report.Report{Logs: []report.LogInfo{{File: "/home/me/arma/a/x.rpt"}, {File: "/home/me/arma/ab/x.rpt"}},
		DamagedLines: 1, Damaged: []report.Source{{File: "/home/me/arma/a/x.rpt"}}, Missions: []*report.Mission{
			{Eventful: true, Summary: report.Summary{Machines: []report.MachineTally{{Machine: "server"}}}},
		}}
	err := page.Write(&html, r, page.Scenery{})
	if err != nil || strings.Contains(html.String(), "/home/me") || !strings.Contains(html.String(), ">a/x.rpt, ab/x.rpt<") {
		t.Error(err, html.String())
	}
}

// An APC meets a wall across the road, in the simulator. Its recording is read as "winch report" reads one.
func TestAnIncidentOpensToAPictureOfItsRaysAndItsTow(t *testing.T) {
	along := func(metres float64) game.Vec { return game.Vec{X: 1000 + metres, Y: 1000} }
	dir := t.TempDir()
	_, err := match.Play(sim.Setup{
		Terrain: terrain.New("Road", []game.Town{{ID: "Town", Pos: along(3000)}}, []game.Road{{Points: []game.Vec{along(0), along(3000)}}}),
		Length:  120, Can: sim.Abilities,
		Teams:   []sim.TeamSetup{{Name: "A", Side: game.West, Machine: game.Server, Kit: sim.APC, Pos: along(0)}},
		Hazards: []sim.Hazard{{Cause: sim.Obstacle, Shape: sim.Wall, Pos: along(300), Along: game.Vec{X: 1}, Width: 14, Offset: -1, Chance: 1}},
	}, engine.Options{Policy: engine.Adaptive}, match.Output{Dir: dir})
	recording, errRead := os.ReadFile(filepath.Join(dir, "session.jsonl"))
	if err != nil || errRead != nil {
		t.Fatal(err, errRead)
	}
	picture := regexp.MustCompile(`(?s)<figure>(<svg.*?</svg>\s*)<figcaption`).FindSubmatch(draw(t, string(recording), page.Scenery{}))
	if picture == nil {
		t.Fatal("the page has no picture")
	}
	var svg struct {
		Title  string   `xml:"title"`
		Legend []string `xml:"text"`
	}
	err = xml.Unmarshal(picture[1], &svg)
	want := []string{"stuck here", "rays", "track", "tow", "obstacle", "driving on"}
	if err != nil || !slices.Equal(svg.Legend[2:], want) || !strings.Contains(svg.Title, "obstacle; freed") {
		t.Errorf("%+v, %v", svg, err)
	}
	if *update {
		err = os.WriteFile("../../../docs/tow.svg", picture[1], 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheFiguresOfAnObservedMission(t *testing.T) {
	const line = "AICOMSTAT|v2|EVENT|WEST|%d|%s|team=A|%s\n"
	html := string(draw(t, "winch: linked to the sidecar, with policy adaptive; observing only\n"+
		fmt.Sprintf(line, 4, "STUCK_CAUSE", "cause=obstacle|pos=[5,5]|class=Ural|vehicle=v")+
		fmt.Sprintf(line, 30, "UNSTUCK_STRIKE", "tier=1|vehicle=v|remedy=tow")+"winch: the server is 9 s behind\n", page.Scenery{}))
	for _, want := range []string{"<b>26</b>vehicle-minutes lost", `serious"><b>1</b>need a look`, "Winch would have towed the vehicle", "the server is 9 s behind"} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	_, body, _ := strings.Cut(html, "<main>")
	body, _, _ = strings.Cut(body, "<script>")
	if found := regexp.MustCompile(`(?i)fired|freed|town|smoke|wasp`).FindAllString(body, -1); found != nil {
		t.Errorf("the page speaks of %v", found)
	}
}
