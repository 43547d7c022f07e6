package sidecar_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/sqfsession"
	"github.com/winch/winch/session"
)

// wording has @ for a number that grows by one with each frame.
type wording struct {
	format             string
	greeting           []string
	frame, team, truck string
}

// Both have the fields that the adapter sends, and numbers of six digits.
var wordings = []wording{
	{
		"SQF", []string{hello, sqfWorld},
		`["frame",@,[%[1]s],[]]%.0[2]s`,
		`["t%[1]d",[66,32,49,45,49,45,65],"WEST","client4","waypoint",[0,@],[false,false,false,false,false,false,false],["USMC_Soldier_Crew",%[2]s,"v%[1]d",0.991234],[%[3]s],[12345.6,7890.12,0],"",0]`,
		`["v%d","HMMWV_M2","car",%s,[7.12345,0.123456,-0.0123456],89.1234,0.991234,[0.0123456,0.123456,0.991234],3,[false,false,false,false]]`,
	},
	{
		"JSON", []string{jsonWorld},
		`{"type":"frame","t":@,"teams":[%s],"vehicles":[%s]}`,
		`{"id":"t%[1]d","name":"B 1-1-A","side":"WEST","machine":"client4","mode":"waypoint","seen":@,"goal":[12345.6,7890.12,0],"leader":{"class":"USMC_Soldier_Crew","pos":%[2]s,"vehicle":"v%[1]d","ground":0.991234}}%.0[3]s`,
		`{"id":"v%d","class":"HMMWV_M2","kind":"car","pos":%s,"vel":[7.12345,0.123456,-0.0123456],"dir":89.1234,"up":0.991234,"normal":[0.0123456,0.123456,0.991234],"crew":3}`,
	},
}

// frames returns a function that words the next frame, a second later, in which
// one team in ten is stuck. It writes over the last one, since a host's garbage
// is not the sidecar's to collect.
func (w wording) frames(n int) func() []byte {
	var teams, trucks []string
	for i := range n {
		x := "@"
		if i%10 == 0 {
			x = "100.5"
		}
		pos := fmt.Sprintf("[%s,%.1f,%.7f]", x, 100.1*float64(i), rand.Float64()/10)
		trucks = append(trucks, fmt.Sprintf(w.truck, i, pos))
		teams = append(teams, fmt.Sprintf(w.team, i, pos, trucks[i]))
	}
	parts := strings.Split(fmt.Sprintf(w.frame+"\n", strings.Join(teams, ","), strings.Join(trucks, ",")), "@")
	var line []byte
	t := 1000.25
	return func() []byte {
		t++
		now := fmt.Sprint(t)
		line = append(line[:0], parts[0]...)
		for _, part := range parts[1:] {
			line = append(append(line, now...), part...)
		}
		return line
	}
}

// time returns how long a line takes from its sending to the end of its answer.
func (p *peer) time(line []byte) time.Duration {
	sent := time.Now()
	if _, err := p.Write(line); err != nil {
		p.tb.Fatal(err)
	}
	answer, err := p.answers.ReadString('\n')
	took := time.Since(sent)
	if err != nil || strings.Contains(answer, `"error"`) {
		p.tb.Fatal(answer, err)
	}
	return took
}

// BenchmarkOpenPage times frames of 100 teams, 10 ms apart, with the live page closed and open by turns.
// The open page polls as often for each frame as a real one does, and so a hundred times as fast.
func BenchmarkOpenPage(b *testing.B) {
	const gap, turn = 10 * time.Millisecond, 20
	s := start(b, sidecar.Config{Options: engine.Options{Policy: engine.Adaptive}})
	web := httptest.NewServer(s.Monitor(""))
	b.Cleanup(web.Close)
	p, next := s.dial(wordings[0].greeting...), wordings[0].frames(100)

	var open atomic.Bool
	var polling sync.WaitGroup
	b.Cleanup(polling.Wait)
	polling.Go(func() {
		for b.Context().Err() == nil {
			time.Sleep(rand.N(2 * gap)) // a page does not keep step with the frames
			if open.Load() {
				fetch(b, web, "/api/status", "/api/servers/1/positions", "/api/status")
			}
		}
	})
	took := map[bool][]time.Duration{}
	for i := 0; b.Loop(); i++ {
		open.Store(i/turn%2 == 1)
		time.Sleep(gap)
		took[open.Load()] = append(took[open.Load()], p.time(next()))
	}
	if len(took[true]) == 0 {
		b.Skip("too few frames to compare")
	}
	closed, opened := median(took[false]), median(took[true])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*closed, "closed-ms")
	b.ReportMetric(1000*opened, "open-ms")
	b.ReportMetric(100*(opened/closed-1), "%-added")
}

func fetch(b *testing.B, web *httptest.Server, paths ...string) {
	for _, path := range paths {
		response, err := web.Client().Get(web.URL + path)
		if err != nil || response.StatusCode != http.StatusOK {
			b.Error(path, response, err)
			return
		}
		_, _ = io.Copy(io.Discard, response.Body) // the next request fails too
		response.Body.Close()
	}
}

func median(took []time.Duration) float64 {
	slices.Sort(took)
	return took[len(took)/2].Seconds()
}

// BenchmarkLoopback times a frame of 100 teams from its sending to the end of its answer.
func BenchmarkLoopback(b *testing.B) {
	for _, w := range wordings {
		for _, policy := range policies {
			b.Run(w.format+"/"+string(policy), func(b *testing.B) {
				var config sidecar.Config
				config.Options.Policy = policy
				p, next := start(b, config).dial(w.greeting...), w.frames(100)
				var took []time.Duration
				for b.Loop() {
					took = append(took, p.time(next()))
				}
				b.ReportMetric(0, "ns/op") // which would count the wording
				b.ReportMetric(median(took)*1000, "median-ms")
				b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
			})
		}
	}
}

// BenchmarkDecode times the reading of a frame alone.
func BenchmarkDecode(b *testing.B) {
	unknown := wordings[1]
	unknown.format, unknown.truck = "JSON+unknown", strings.Replace(unknown.truck, "{", `{"fuel":1,`, 1)
	for _, w := range append(wordings, unknown) {
		for _, teams := range []int{100, 1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", w.format, teams), func(b *testing.B) {
				in := bytes.NewBufferString(strings.Join(w.greeting, "\n") + "\n")
				read, answer := session.NewReader(in).Read, func(session.Answer) error { return nil }
				if w.format == "SQF" {
					link := sqfsession.New(in, io.Discard, noRoads{})
					read, answer = link.Read, link.WriteAnswer
				}
				step := func() {
					if m, err := read(); err != nil || answer(session.Answer{World: m.World}) != nil {
						b.Fatal(err)
					}
				}
				step()
				line := w.frames(teams)()
				b.SetBytes(int64(len(line)))
				b.ReportAllocs()
				for b.Loop() {
					*in = *bytes.NewBuffer(line)
					step()
				}
			})
		}
	}
}

type noRoads struct{ sqfsession.Keeper }

func (noRoads) Roads(_, _ string) []game.Road { return nil }
