package page_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/page"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
	"github.com/winch/winch/internal/testkit/browser"
)

var screenshots = flag.String("screenshots", "", "save a picture of each page in this folder")

type tab struct {
	*testing.T
	ctx context.Context
}

// open shows a page in Chromium, and fails the test on a script error or a request for anything else.
func open(t *testing.T, html []byte) tab {
	t.Helper()
	ctx := browser.Start(t, func(to *url.URL) bool { return strings.HasSuffix(to.Path, "report.html") })
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, html, 0o666); err != nil {
		t.Fatal(err)
	}
	b := tab{t, ctx}
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(path)))
	b.checkLayout("wide")
	return b
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// holds checks some JavaScript, in which shown(selector) lists the elements that can be seen.
func (b tab) holds(claim string) {
	b.Helper()
	const shown = `const shown = (s) => [...document.querySelectorAll(s)].filter((e) => e.checkVisibility());`
	if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("{"+shown+"Boolean("+claim+")}")); !ok {
		b.Errorf("not so: %s (%v)", claim, err)
	}
}

// checkLayout fails the test if anything on the page is clipped or covered.
func (b tab) checkLayout(name string) {
	b.Helper()
	script, _ := os.ReadFile("testdata/clipped.js")
	clipped, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](string(script)))
	if err != nil || len(clipped) > 0 {
		b.Errorf("%s: clipped: %q %v", name, clipped, err)
	}
	if *screenshots != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		if err := errors.Join(err, os.WriteFile(filepath.Join(*screenshots, b.Name()+"-"+name+".png"), picture, 0o666)); err != nil {
			b.Fatal(err)
		}
	}
}

func TestASimulatedMatchInChromium(t *testing.T) {
	setup, _ := sim.Draw(terrain.Generate(1), 1, 16, 3600)
	var html bytes.Buffer
	if _, err := match.Play(setup, engine.Options{Policy: engine.Adaptive}, match.Output{Page: &html}); err != nil {
		t.Fatal(err)
	}
	b := open(t, html.Bytes())
	b.holds(`shown('.lane').length === 16 && shown('.track').length >= 16 && shown('.town').length === 30`)
	b.holds(`shown('.bar').length > 2 && shown('.bar').length === shown('details[id]').length && shown('.lines').length === 0`)
	b.holds(`shown('.bar').every((e) => e.getBoundingClientRect().right <= e.parentNode.getBoundingClientRect().right + 1)`)

	b.checkSpotsAndPictures()
	b.do(chromedp.EmulateViewport(1440, 900), chromedp.Evaluate[chromedp.Void](`document.querySelector('.bar[href="#m1e1"]').click()`))
	b.holds(`shown('.lines').length === 1 && /server\.rpt:\d+\s+(AICOM|STUCK)STAT\|/.test(shown('#m1e1 .lines')[0].innerText)`)

	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "b 1-1-d"))
	b.holds(`shown('.lane').length === 1 && shown('details[id]').every((e) => e.dataset.team === 'B 1-1-D')`)
	b.holds(`shown('.track:not(.faded)').every((e) => e.dataset.keys === 'B 1-1-D')`)
	b.checkLayout("filtered")

	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector('.finding button').click()`), chromedp.EmulateViewport(390, 800))
	b.holds(`shown('details[id]').length === Number(document.querySelector('.finding b').textContent)`)
	b.checkLayout("narrow")
}

func TestNamesStayTextAndMissionsSwitchInChromium(t *testing.T) {
	const name = `</title></svg><img src=x onerror=document.body.remove()>'"&amp;`
	b := open(t, draw(t, mission("Old", "Bor", "")+mission(name, name, "|pos=[9,9]\nTOWNPOS|v1|W|"+name+"|1|1"+
		"\nAICOMSTAT|v2|EVENT|WEST|9|STUCK_CAUSE|team="+name+"|cause="+name[14:]+"|pos=[5,5]|class="+name[14:]), page.Scenery{}))
	b.holds(fmt.Sprintf(`!document.querySelector('img') && shown('.lane button')[0].textContent === %q && shown('.map .wide text')[0].textContent === %[1]q`, name))
	b.holds(fmt.Sprintf(`shown('article').length === 1 && shown('.spots td').at(-2).textContent === %q`, name[14:]))
	b.do(chromedp.EmulateViewport(390, 800))
	b.checkLayout("narrow")
	b.do(chromedp.SetValue(chromedp.CSS("#mission"), "m1"))
	b.holds(`shown('article').length === 1 && shown('.lane button')[0].textContent === 'Old'`)
}

func (b tab) checkSpotsAndPictures() {
	b.holds(`shown('g.spot').length > 10 && shown('.spots tr[data-keys]').length === 10 && shown('.causes tr').length > 1`)
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector('.spots input').click()`))
	b.holds(`shown('g.spot').length === shown('.spots tr[data-keys]').length`)
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector('.spots input').click()`))
	if *update {
		script, _ := os.ReadFile("testdata/trace.js")
		picture, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](string(script)))
		if err := errors.Join(err, os.WriteFile("../../../docs/report.svg", []byte(picture), 0o666)); err != nil {
			b.Fatal(err)
		}
	}

	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector('.tag.drawn').click()`))
	b.holds(`shown('details .picture').length > 0 && shown('.tows .picture').length === 3 && shown('.picture').every((e) => e.textContent.includes('stuck here'))`)
	b.do(chromedp.EmulateViewport(390, 800))
	b.checkLayout("picture")

	b.do(chromedp.Click(chromedp.CSS(`.spots tr[data-keys] button`)))
	b.holds(`shown('.spots tr[data-keys]').length === 1 && shown('g.spot:not(.faded)').map((e) => e.lastChild.textContent).join() === '1'`)
	b.holds(`shown('details[id]').length > 0 && shown('details[id]').every((e) => e.dataset.spot === shown('.spots td + th')[0].textContent)`)
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector('[data-pick="' + filter.value + '"]').dispatchEvent(new Event('click', {bubbles: true}))`))
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector('details[open]').open = false`))
}
