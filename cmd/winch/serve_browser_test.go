package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/testkit/browser"
	"github.com/winch/winch/session"
)

var livePictures = flag.String("live-screenshots", "", "save pictures of the live page in this folder")

type liveBrowser struct {
	testing.TB
	ctx context.Context
	// car, if there is one, repeats its frame during a wait, so that a slow machine does not find its link silent.
	car *stuckCar
}

// startLiveBrowser starts a Chromium that can reach only loopback. A script error or a request for anything else fails the test.
func startLiveBrowser(tb testing.TB) liveBrowser {
	tb.Helper()
	onLoopback := func(to *url.URL) bool { return to.Hostname() == "127.0.0.1" || to.Hostname() == browser.ReboundName }
	return liveBrowser{TB: tb, ctx: browser.Start(tb, onLoopback)}
}

func (b liveBrowser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b liveBrowser) run(script string) {
	b.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](script))
}

func (b liveBrowser) click(selector string) {
	b.Helper()
	b.await(fmt.Sprintf("text(%q)", selector)) // Click would wait for ever
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// await waits for some JavaScript to hold, in which text(selector) is what can be seen of the elements.
func (b liveBrowser) await(claim string) {
	b.Helper()
	const text = `const text = (s) => [...document.querySelectorAll(s)].filter((e) => e.checkVisibility()).map((e) => e.textContent).join("|");`
	var err error
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		if b.car != nil {
			b.car.frame()
		}
		var holds bool
		holds, err = chromedp.Run(b.ctx, chromedp.Evaluate[bool]("{"+text+"Boolean("+claim+")}"))
		if holds {
			return
		}
	}
	page, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
	b.Fatalf("never so: %s (%v)\n%s", claim, err, page)
}

// awaitPaint waits for the map to have a pixel of a colour, given as RRGGBB.
func (b liveBrowser) awaitPaint(colour string) {
	b.Helper()
	const pixels = `new Uint32Array(traffic.getContext("2d").getImageData(0, 0, traffic.width, traffic.height).data.buffer)`
	b.await(fmt.Sprintf("%s.includes(0xff%s%s%s)", pixels, colour[4:], colour[2:4], colour[:2]))
}

// shoot saves the page wide and narrow, if pictures are wanted.
func (b liveBrowser) shoot(name string) {
	b.Helper()
	if *livePictures == "" {
		return
	}
	for _, width := range []int64{390, 1440} {
		b.do(chromedp.EmulateViewport(width, 900))
		time.Sleep(2 * time.Second)
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		path := filepath.Join(*livePictures, fmt.Sprintf("%s-%d.png", name, width))
		if err := errors.Join(err, os.WriteFile(path, picture, 0o666)); err != nil {
			b.Fatal(err)
		}
	}
}

const markup = `<img src=x onerror=document.body.remove()>'"&amp;`

// stuckCar is a host with one car, whose team and map have markup for names.
type stuckCar struct {
	*served
	second int
	x      float64
}

func startStuckCar(t *testing.T, args ...string) *stuckCar {
	s := startHost(t, append(args, "--policy", "adaptive")...)
	s.ask(fmt.Sprintf(`{"type":"world","name":%q,"towns":[{"id":%[1]q,"pos":[900,50]}],"roads":[{"points":[[-100,0],[0,0],[3000,0]]}]}`+"\n", markup))
	return &stuckCar{served: s}
}

// drive sends a frame a second while the car moves east at a speed, and returns the answers.
func (c *stuckCar) drive(seconds int, speed float64) (answers string) {
	c.t.Helper()
	for range seconds {
		c.second, c.x = c.second+1, c.x+speed
		answers += c.frame()
	}
	return answers
}

func (c *stuckCar) frame() string {
	c.t.Helper()
	return c.ask(fmt.Sprintf(`{"type":"frame","t":%d,"teams":[{"id":"T","name":%q,"side":"WEST","mode":"waypoint","goal":[9000,0],"leader":{"pos":[%[3]g,0],"vehicle":"v"}}],`+
		`"vehicles":[{"id":"v","class":"UAZ","kind":"car","dir":90,"pos":[%[3]g,0]}]}`+"\n", c.second, markup, c.x))
}

func TestTheLivePageInChromium(t *testing.T) {
	t.Parallel()
	chromium := startLiveBrowser(t)
	for name, test := range map[string]func(*testing.T, liveBrowser){
		"an incident appears and clears":       anIncidentAppearsAndClears,
		"the controls stop the commands":       theControlsStopTheCommands,
		"it recovers from a restart":           itRecoversFromARestart,
		"another site can do nothing":          anotherSiteCanDoNothing,
		"off loopback it asks for the token":   itAsksForTheToken,
		"a simulated match fits a narrow page": aMatchFitsANarrowPage,
	} {
		t.Run(name, func(t *testing.T) { test(t, liveBrowser{TB: t, ctx: chromium.ctx}) })
	}
}

func anIncidentAppearsAndClears(t *testing.T, b liveBrowser) {
	car := startStuckCar(t)
	b.car = car
	car.drive(20, 10)
	b.do(chromedp.Navigate(car.page))
	b.await(`text("#headline") === "Winch is on" && text("#legend .driving b") === "1" && text("#incidents li") === ""`)
	for helped := false; !helped && car.second < 200; {
		helped = strings.Contains(car.drive(1, 0), `"commands"`)
	}
	b.await(fmt.Sprintf(`text("#incidents .title b") === %q && / · trying /.test(text("#incidents .detail")) && text("#figure-stuck b") === "1"`, markup))
	b.await(`document.querySelectorAll("img").length === 1`)
	b.awaitPaint("f2695c") // a stuck vehicle
	car.drive(30, 10)
	b.await(`text("#incidents li") === "" && /freed after /.test(text("#recent .detail")) && text("#figure-freed b") === "1" && /^[1-9]\d* s$/.test(text("#figure-lost b"))`)
}

func theControlsStopTheCommands(t *testing.T, b liveBrowser) {
	car := startStuckCar(t)
	b.car = car
	car.drive(20, 10)
	b.do(chromedp.Navigate(car.page))
	expectCommands := func(want bool) {
		t.Helper()
		answers := car.drive(120, 0)
		if strings.Contains(answers, `"commands"`) != want {
			t.Fatalf("commands wanted: %v\n%s", want, answers)
		}
	}
	b.click("#pause")
	b.await(`text("#headline") === "Paused"`)
	expectCommands(false)
	b.await(`/would try /.test(text("#incidents .detail"))`)
	b.shoot("paused")

	b.click("#incidents .button")
	b.await(`/UAZ/.test(text("#left-alone li"))`)
	b.click("#pause")
	b.await(`text("#headline") === "Winch is on"`)
	expectCommands(false)

	b.click("#left-alone .show")
	b.await(`text("#chosen button") === "Help again"`)
	b.click("#chosen button")
	b.await(`text("#left-alone li") === ""`)
	expectCommands(true)
}

func itRecoversFromARestart(t *testing.T, b liveBrowser) {
	car := startStuckCar(t)
	car.drive(60, 0)
	b.do(chromedp.Navigate(car.page))
	b.await(`text("#figure-stuck b") === "1"`)
	_ = car.Process.Kill()
	_ = car.Wait()
	b.await(`/does not answer/.test(text("#offline"))`)
	b.shoot("offline")

	again := startHost(t, "--metrics", car.pageAddress(), "--observe")
	b.await(`text("#offline") === "" && /Waiting for a game server/.test(text("#empty"))`)
	again.ask(servedWorld)
	b.car = &stuckCar{served: again}
	b.await(`text("nav .name") === "1 · W" && text("#headline") === "Observing only" && /without --observe/.test(text("#explanation"))`)
	b.await(`/No roads/.test(text("#no-roads"))`)
}

func anotherSiteCanDoNothing(t *testing.T, b liveBrowser) {
	car := startStuckCar(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		// A form of plain text can be made to send JSON.
		_, _ = io.WriteString(w, `<!doctype html><form method=post enctype=text/plain action="`+car.page+`api/pause"><input name='{"vehicle":"' value='"}'></form>`)
	}))
	defer site.Close()
	// The page counts how many of its attempts got an answer that it could read.
	const attempts = `Promise.allSettled([
		fetch("%[1]sapi/status"), fetch("%[1]sapi/servers/1/positions"),
		fetch("%[1]sapi/pause", {method: "POST", body: "{}", mode: "no-cors"}),
		fetch("%[1]sapi/pause", {method: "POST", body: "{}", headers: {"Content-Type": "application/json"}}),
	]).then((all) => window.read = all.filter((a) => a.value?.ok).length); undefined`
	b.do(chromedp.Navigate(site.URL))
	b.run(fmt.Sprintf(attempts, car.page))
	b.await(`window.read === 0`)
	b.run(`document.forms[0].submit()`)
	b.await(`/another origin/.test(text("body"))`)

	// /healthz gives the rebound name a page of the sidecar's own origin, as that site's would be.
	b.do(chromedp.Navigate(strings.Replace(car.page, "127.0.0.1", browser.ReboundName, 1) + "healthz"))
	b.run(fmt.Sprintf(attempts, "/"))
	b.await(`window.read === 0`)

	answers := car.drive(60, 0)
	if !strings.Contains(answers, `"commands"`) {
		t.Errorf("it was paused:\n%s", answers)
	}
	// The same attempts do work from the sidecar's own name.
	b.do(chromedp.Navigate(car.page + "healthz"))
	b.run(fmt.Sprintf(attempts, "/"))
	b.await(`window.read === 3`)
}

func itAsksForTheToken(t *testing.T, b liveBrowser) {
	car := startStuckCar(t, "--metrics", "0.0.0.0:0")
	b.car = car
	page, token, _ := strings.Cut(car.page, "?token=")
	b.do(chromedp.Navigate(page))
	b.await(`/needs the sidecar's token/.test(text("#login")) && text("#server, #wrong-token") === ""`)
	b.shoot("token")
	b.do(chromedp.SendKeys(chromedp.CSS("#token"), "a guess\r"))
	b.await(`text("#wrong-token")`)
	b.do(chromedp.SendKeys(chromedp.CSS("#token"), token+"\r"))
	b.await(`text("#headline") === "Winch is on" && text("#login") === ""`)

	b.run(`localStorage.clear()`)
	b.do(chromedp.Navigate(car.page))
	b.click("#pause-all")
	b.await(`text("#headline") === "Paused" && location.search === ""`)
}

// showMatch serves the page of a sidecar in this process, and returns a function that answers the match's frames.
func showMatch(b liveBrowser, world game.World) (*sidecar.Server, func(game.Frame) ([]game.Command, error)) {
	b.Helper()
	s := sidecar.New(sidecar.Config{Options: engine.Options{Policy: engine.Adaptive}, Log: slog.New(slog.DiscardHandler)})
	page, err := servePage(s, "127.0.0.1:0", "")
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { page.Close() })
	host := s.Connect()
	b.Cleanup(host.Close)
	if _, err := host.Answer(session.Message{World: &world}); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate(page.URL))
	return s, func(frame game.Frame) ([]game.Command, error) {
		answer, err := host.Answer(session.Message{Frame: &frame})
		return answer.Commands, err
	}
}

var errEnough = errors.New("enough of the match has been played")

func aMatchFitsANarrowPage(t *testing.T, b liveBrowser) {
	setup, _ := sim.Draw(terrain.Generate(1), 1, 40, 7200)
	match := sim.New(setup)
	s, answer := showMatch(b, match.World())
	err := match.Play(func(frame game.Frame) ([]game.Command, error) {
		oldest := s.Board.Status().Servers[0].Incidents
		if frame.T > 1200 && len(oldest) > 0 && len(oldest[0].Path) > 0 {
			return nil, errEnough
		}
		s.Board.PauseAll(frame.T > 300 && frame.T < 600)
		return answer(frame)
	})
	if !errors.Is(err, errEnough) {
		t.Fatal(err)
	}
	b.do(chromedp.Reload()) // it may still show an earlier frame
	b.shoot("match")
	b.await(`text("#incidents li") && /%$/.test(text("#meter-acting b")) && /%$/.test(text("#meter-observing b"))`)
	b.awaitPaint("f2695c")
	b.click("#incidents .show")
	b.await(`text("#chosen")`)
	b.awaitPaint("56c491") // the remedy's path
	b.shoot("incident")
	b.do(chromedp.EmulateViewport(360, 800))
	b.await(`document.documentElement.scrollWidth <= 360`)
	b.do(chromedp.EmulateViewport(1440, 900))
}

// BenchmarkLivePageDrawing shows 1,000 vehicles, a tenth of them stuck, on 50,000 road pieces, close enough
// that they glide. It gives the frames drawn each second, and the time that the page's script takes for each.
func BenchmarkLivePageDrawing(b *testing.B) {
	chromium := startLiveBrowser(b)
	world := game.World{Name: "Grid", Roads: make([]game.Road, 100)}
	for i := range world.Roads {
		for k := range 500 {
			world.Roads[i].Points = append(world.Roads[i].Points, game.Vec{X: float64(25 * k), Y: float64(100*i + k%7)})
		}
	}
	_, answer := showMatch(chromium, world)
	second := 0.0
	step := func() {
		second++
		frame := game.Frame{T: second}
		for i := range 1000 {
			id, pos := fmt.Sprint(i), game.Vec{X: float64(5150 + 130*(i%10)), Y: float64(4450 + 10*(i/10))}
			if i%10 > 0 {
				pos.X += 12 * second
			}
			frame.Teams = append(frame.Teams, game.Team{ID: id, Side: game.West, Mode: game.ModeWaypoint, Goal: game.Some(game.Vec{X: 90_000}), Leader: game.Leader{Pos: pos, Vehicle: id}})
			frame.Vehicles = append(frame.Vehicles, game.Vehicle{ID: id, Class: "UAZ", Kind: game.KindCar, Pos: pos, Dir: 90})
		}
		if _, err := answer(frame); err != nil {
			b.Fatal(err)
		}
	}
	for range 20 {
		step()
	}
	chromium.await(`text("#figure-stuck p") === "of 1,000 vehicles watched"`)
	for range 3 {
		chromium.click("#zoom-in")
	}
	chromium.shoot("thousand")
	chromium.run(`window.draws = []; const request = requestAnimationFrame;
		requestAnimationFrame = (draw) => request(() => { const start = performance.now(); draw(); draws.push(performance.now() - start); }); undefined`)
	measure := func(b *testing.B) {
		chromium.run(`draws.length = 0; undefined`)
		for b.Loop() {
			step()
			time.Sleep(time.Second)
		}
		draws, err := chromedp.Run(chromium.ctx, chromedp.Evaluate[[]float64](`draws.sort((a, b) => a - b)`))
		if err != nil || len(draws) == 0 {
			b.Fatal(draws, err)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(draws))/b.Elapsed().Seconds(), "frames/s")
		b.ReportMetric(draws[len(draws)/2], "median-ms")
	}
	b.Run("gliding", measure)
	chromium.run(`let turn = 1; setInterval(() => traffic.dispatchEvent(new WheelEvent("wheel", {deltaY: turn = -turn, clientX: 480, clientY: 540})), 10); undefined`)
	b.Run("zooming", measure)
}
