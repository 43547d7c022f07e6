package server_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/winch/winch/internal/server"
)

type wording struct {
	greeting           []string
	frame, team, truck string
}

// Both have the fields that the adapter sends, and numbers of six digits.
var wordings = map[string]wording{
	"JSON": {
		[]string{jsonWorld},
		`{"type":"frame","t":%[1]d,"teams":[%[2]s],"vehicles":[%[3]s]}`,
		`{"id":"t%[1]d","name":"B 1-1-A","side":"WEST","machine":"client4","mode":"waypoint","seen":%[2]d,"goal":[12345.6,7890.12,0],"leader":{"class":"USMC_Soldier_Crew","pos":%[3]s,"vehicle":"v%[1]d","ground":0.991234}}%.0[4]s`,
		`{"id":"v%d","class":"HMMWV_M2","kind":"car","pos":%s,"vel":[7.12345,0.123456,-0.0123456],"dir":89.1234,"up":0.991234,"normal":[0.0123456,0.123456,0.991234],"crew":3}`,
	},
	"SQF": {
		[]string{hello, sqfWorld},
		`["frame",%[1]d,[%[2]s],[]]%.0[3]s`,
		`["t%[1]d",[66,32,49,45,49,45,65],"WEST","client4","waypoint",[0,%[2]d],[false,false,false,false,false,false,false],["USMC_Soldier_Crew",%[3]s,"v%[1]d",0.991234],[%[4]s],[12345.6,7890.12,0],"",0]`,
		`["v%d","HMMWV_M2","car",%s,[7.12345,0.123456,-0.0123456],89.1234,0.991234,[0.0123456,0.123456,0.991234],3,[false,false,false,false]]`,
	},
}

// line words a frame of 100 teams, of which one in ten is stuck.
func (w wording) line(t int) string {
	var teams, trucks []string
	for i := range 100 {
		pos := fmt.Sprintf("[%.1f,%.1f,%.7f]", 100+float64(min(i%10, 1)*t)*1.1, 100.1*float64(i), rand.Float64()/10)
		trucks = append(trucks, fmt.Sprintf(w.truck, i, pos))
		teams = append(teams, fmt.Sprintf(w.team, i, t, pos, trucks[i]))
	}
	return fmt.Sprintf(w.frame, t, strings.Join(teams, ","), strings.Join(trucks, ","))
}

// BenchmarkLoopback times a frame from its sending to the end of its answer.
func BenchmarkLoopback(b *testing.B) {
	for _, dialect := range []string{"SQF", "JSON"} {
		for _, policy := range policies {
			b.Run(dialect+"/"+string(policy), func(b *testing.B) {
				var config server.Config
				config.Options.Policy = policy
				w := wordings[dialect]
				p := start(b, config).dial(w.greeting...)
				var took []time.Duration
				for b.Loop() {
					line := w.line(len(took))
					sent := time.Now()
					answer := p.ask(line)
					took = append(took, time.Since(sent))
					if strings.Contains(answer, `"error"`) {
						b.Fatal(answer)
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
