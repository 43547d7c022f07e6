package page_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/page"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
)

var (
	screenshots = flag.String("screenshots", "", "save a picture of each page in this folder")
	update      = flag.Bool("update", false, "draw the README's picture afresh")
)

func draw(t *testing.T, log string, scenery page.Scenery) []byte {
	t.Helper()
	logs, err := report.Read([]string{"-"}, strings.NewReader(log), report.Filter{}, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	r, _ := report.Build(logs, report.Filter{})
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
	land := page.Scenery{Terrain: terrain.Generate(1)}
	for name, c := range map[string]struct {
		log     string
		scenery page.Scenery
		want    string
	}{
		"no places":             {mission("A", "Bor", ""), page.Scenery{}, "No map"},
		"TOWNPOS":               {mission("A", "Bor", "\nTOWNPOS|v1|W|Bor|1|1"), page.Scenery{}, `class="ring open" cx="500" cy="500"`},
		"a position":            {mission("A", "Bor", "|pos=[5,5]"), page.Scenery{}, `class="mark" data-keys="A" d="M500 500`},
		"a terrain":             {mission("A", land.Terrain.Towns[0].ID, ""), land, `<use href="#backdrop"/>`},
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
	r := &report.Report{Logs: []report.LogInfo{{File: "/home/me/arma/a/x.rpt"}, {File: "/home/me/arma/ab/x.rpt"}}, Missions: []*report.Mission{
		{Eventful: true, Summary: report.Summary{Machines: []report.MachineTally{{Machine: "server"}}}},
	}}
	if err := page.Write(&html, r, page.Scenery{}); err != nil || strings.Contains(html.String(), "/home/me") || !strings.Contains(html.String(), ">ab/x.rpt<") {
		t.Error(err, html.String())
	}
}

type browser struct {
	*testing.T
	ctx context.Context
}

// open shows a page in Chromium, and fails the test on a script error or a request for anything else.
func open(t *testing.T, html []byte) browser {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on the path")
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, html, 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute) // only so that a failure ends
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium),
		chromedp.WSURLReadTimeout(2*time.Minute), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	t.Cleanup(cancel)

	var faults sync.Map
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults.Store(e.ExceptionDetails.Exception.Description, true)
		case *network.EventRequestWillBeSent:
			if url := e.Request.URL; !strings.HasPrefix(url, "data:") && !strings.HasSuffix(url, "report.html") {
				faults.Store("a request for "+url, true)
			}
		}
	}))
	t.Cleanup(cancel)
	t.Cleanup(func() {
		for fault := range faults.Range {
			t.Error(fault)
		}
	})
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate("file://"+filepath.ToSlash(path)))
	b.shoot("wide")
	return b
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// holds checks some JavaScript, in which shown(selector) lists the elements that can be seen.
func (b browser) holds(claim string) {
	b.Helper()
	const shown = `const shown = (s) => [...document.querySelectorAll(s)].filter((e) => e.checkVisibility());`
	if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("{"+shown+"Boolean("+claim+")}")); !ok {
		b.Errorf("not so: %s (%v)", claim, err)
	}
}

func (b browser) shoot(name string) {
	if *screenshots != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		if err := errors.Join(err, os.WriteFile(filepath.Join(*screenshots, b.Name()+"-"+name+".png"), picture, 0o666)); err != nil {
			b.Fatal(err)
		}
	}
}

func TestASimulatedMatchInChromium(t *testing.T) {
	setup, _ := sim.Draw(terrain.Generate(1), 1, 12, 3600)
	var html bytes.Buffer
	if _, err := match.Play(setup, engine.Options{}, match.Output{Page: &html}); err != nil {
		t.Fatal(err)
	}
	b := open(t, html.Bytes())
	b.holds(`shown('.lane').length === 12 && shown('.track').length >= 12 && shown('.town').length === 30`)
	b.holds(`shown('.bar').length > 5 && shown('.bar').length === shown('details[id]').length && shown('.lines').length === 0`)
	b.holds(`shown('.bar').every((e) => e.getBoundingClientRect().right <= e.parentNode.getBoundingClientRect().right + 1)`)

	b.do(chromedp.Click(chromedp.CSS(`.bar[href="#m1e1"]`)))
	b.holds(`shown('.lines').length === 1 && /server\.rpt:\d+\s+(AICOM|STUCK)STAT\|/.test(shown('#m1e1 .lines')[0].innerText)`)

	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "o 1-1-b"))
	b.holds(`shown('.lane').length === 1 && shown('details[id]').every((e) => e.dataset.team === 'O 1-1-B')`)
	b.holds(`shown('.track:not(.faded)').every((e) => e.dataset.keys === 'O 1-1-B')`)
	b.shoot("filtered")

	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector('.finding button').click()`), chromedp.EmulateViewport(390, 800))
	b.holds(`shown('details[id]').length === Number(document.querySelector('.finding b').textContent)`)
	b.holds(`document.documentElement.scrollWidth <= 390`)
	b.shoot("narrow")
}

func TestNamesStayTextAndMissionsSwitchInChromium(t *testing.T) {
	const name = `</title></svg><img src=x onerror=document.body.remove()>'"&amp;`
	b := open(t, draw(t, mission("Old", "Bor", "")+mission(name, name, "|pos=[9,9]\nTOWNPOS|v1|W|"+name+"|1|1"+
		"\nAICOMSTAT|v2|EVENT|WEST|9|STUCK_CAUSE|team="+name+"|cause="+name[14:]+"|pos=[5,5]|class="+name[14:]), page.Scenery{}))
	b.holds(fmt.Sprintf(`!document.querySelector('img') && shown('.lane button')[0].textContent === %q && shown('.map text')[0].textContent === %[1]q`, name))
	b.holds(fmt.Sprintf(`shown('article').length === 1 && shown('.spots td').at(-2).textContent === %q`, name[14:]))
	b.do(chromedp.SetValue(chromedp.CSS("#mission"), "m1"))
	b.holds(`shown('article').length === 1 && shown('.lane button')[0].textContent === 'Old'`)
}

func TestTroubleSpotsInChromium(t *testing.T) {
	setup, _ := sim.Draw(terrain.Generate(1), 1, 24, 3600)
	var html bytes.Buffer
	if _, err := match.Play(setup, engine.Options{Policy: engine.Adaptive}, match.Output{Page: &html}); err != nil {
		t.Fatal(err)
	}
	b := open(t, html.Bytes())
	b.holds(`shown('g.spot').length > 5 && shown('g.spot').length === shown('.spots tr[data-keys]').length && shown('.causes tr').length > 2`)
	if *update {
		script, _ := os.ReadFile("testdata/trace.js")
		picture, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](string(script)))
		if err := errors.Join(err, os.WriteFile("../../../docs/report.svg", []byte(picture), 0o666)); err != nil {
			t.Fatal(err)
		}
	}

	b.do(chromedp.Click(chromedp.CSS(`.spots tr[data-keys] button`)), chromedp.EmulateViewport(390, 800))
	b.holds(`shown('.spots tr[data-keys]').length === 1 && shown('g.spot:not(.faded)').map((e) => e.lastChild.textContent).join() === '1'`)
	b.holds(`shown('details[id]').length > 1 && shown('details[id]').every((e) => e.dataset.spot === shown('.spots td + th')[0].textContent)`)
	b.holds(`document.documentElement.scrollWidth <= 390`)
	b.shoot("narrow")
}
