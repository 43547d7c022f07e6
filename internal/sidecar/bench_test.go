package sidecar_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/sqfsession"
	"github.com/winch/winch/session"
)

// wording has @ for a number that grows by one with each frame.
type wording struct {
	dialect            string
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

// BenchmarkLoopback times a frame of 100 teams from its sending to the end of its answer.
func BenchmarkLoopback(b *testing.B) {
	for _, w := range wordings {
		for _, policy := range policies {
			b.Run(w.dialect+"/"+string(policy), func(b *testing.B) {
				var config sidecar.Config
				config.Options.Policy = policy
				p, next := start(b, config).dial(w.greeting...), w.frames(100)
				var took []time.Duration
				for b.Loop() {
					line := next()
					sent := time.Now()
					if _, err := p.Write(line); err != nil {
						b.Fatal(err)
					}
					answer, err := p.answers.ReadString('\n')
					took = append(took, time.Since(sent))
					if err != nil || strings.Contains(answer, `"error"`) {
						b.Fatal(answer, err)
					}
				}
				slices.Sort(took)
				b.ReportMetric(0, "ns/op") // which would count the wording
				b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
			})
		}
	}
}

// BenchmarkDecode times the reading of a frame alone.
func BenchmarkDecode(b *testing.B) {
	unknown := wordings[1]
	unknown.dialect, unknown.truck = "JSON+unknown", strings.Replace(unknown.truck, "{", `{"fuel":1,`, 1)
	for _, w := range append(wordings, unknown) {
		for _, teams := range []int{100, 1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", w.dialect, teams), func(b *testing.B) {
				in := bytes.NewBufferString(strings.Join(w.greeting, "\n") + "\n")
				read, answer := session.NewReader(in).Read, func(session.Answer) error { return nil }
				if w.dialect == "SQF" {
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
