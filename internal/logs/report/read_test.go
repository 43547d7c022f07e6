package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeLogs(t *testing.T, scripts map[string]string) {
	t.Helper()
	for name, script := range scripts {
		if err := os.WriteFile(name, []byte(spell(script)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNoMessageListsEveryPath(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 51 {
		writeLogs(t, map[string]string{
			fmt.Sprint(i, ".rpt"): fmt.Sprint("0 server M; 0 server M", i), fmt.Sprint(i, " copy.rpt"): fmt.Sprint("0 server M; 0 server M", i, "; 0 totals 0"), fmt.Sprint(i, ".zip"): "0 beat",
		})
	}
	var messages []string
	reader := Reader{Warn: func(err error) { messages = append(messages, err.Error()) }}
	r, err := reader.Report([]string{"."})
	if err != nil {
		t.Fatal(err)
	}
	messages = append(messages, r.Nothing()[0])
	same(t, len(messages), 3)
	for _, message := range messages {
		if !strings.Contains(message, "and 48 more") || len(message) > 160 {
			t.Error(message)
		}
	}
}

func TestANameThatIsNotUTF8IsToldOfOnce(t *testing.T) {
	var warnings []string
	log := strings.ReplaceAll(spell(struck), "=A|", "=\xc5 1-1|")
	reader := Reader{Stdin: strings.NewReader(log), Warn: func(err error) { warnings = append(warnings, err.Error()) }}
	r, _ := reader.Report([]string{"-"})
	same(t, []any{len(warnings), r.Latest().Episodes[0].Team}, []any{1, `\xc5 1-1`})
	says(t, warnings[0], "standard input:1: a name is not UTF-8", "--encoding")
}

// recording has a truck stand at one place for five minutes.
func recording(settings string) string {
	var lines strings.Builder
	fmt.Fprintf(&lines, `{"type":"world","name":"W","roads":[{"points":[[0,0],[900,0]]}],"settings":{"POLICY":"adaptive"%s}}`+"\n", settings)
	for second := range 301 {
		fmt.Fprintf(&lines, `{"type":"frame","t":%d,"teams":[{"id":"t","name":"A","side":"WEST","machine":"hc1","mode":"waypoint","goal":[900,0],`+
			`"leader":{"class":"L","pos":[%[2]d,0],"vehicle":"v"}}],"vehicles":[{"id":"v","class":"Ural","kind":"car","dir":90,"pos":[%[2]d,0]}]}`+"\n", second, 10*min(second, 20))
	}
	return lines.String()
}

func TestARecordingReadsLikeItsLogs(t *testing.T) {
	reader := Reader{ForPage: true, Stdin: strings.NewReader(recording(`,"OBSERVE":true`) + recording("") +
		`{"type":"frame","t":301,"refused":[{"id":1,"reason":"late"}]}` + "\n" + `{"type":"frame","t":30`)}
	r, err := reader.Report([]string{"-"})
	if err != nil {
		t.Fatal(err)
	}
	observed, acted := r.Missions[0], r.Missions[1]
	same(t, []any{observed.Observed, observed.Summary.FiredCount(), acted.Observed, r.DamagedLines, r.Logs[0].Role}, []any{true, 0, false, 1, "recording"})
	same(t, []any{*observed.Summary.TeamHours, len(reader.Roads["w"]), reader.Traces[0].Line}, []any{300.0 / 3600, 1, observed.Episodes[0].Incidents[0].Line})
	if lost := *observed.Summary.LostSeconds; lost < 230 || lost > 330 {
		t.Errorf("%.0f s lost by a truck that stood for 280 s", lost)
	}
	says(t, unwrapped(r), "fired on hc1", "the game refused a command: late", "This is a recording")
}

func TestAClientGoesWithItsOwnServerWhenTwoNightsOpenAlike(t *testing.T) {
	// Each night has the same first 20 recoveries, and then some of one team's.
	logs := func(team string, more int) (server, client string) {
		server, client = "0 server M", "0 client M"
		for minute := range 20 + more {
			who := "A"
			if minute >= 20 {
				who = team
			}
			server += fmt.Sprintf("; %d strike:%s 1", minute, who)
			client += fmt.Sprintf("; %d fired:%s 1", minute, who)
		}
		return server + "; 60 totals 1", client
	}
	for _, c := range []struct {
		first, second string
		more          int
	}{{"a/", "b/", 1}, {"a-", "b-", 4}} {
		t.Chdir(t.TempDir())
		for prefix, team := range map[string]string{c.first: "B", c.second: "C"} {
			server, client := logs(team, c.more)
			if err := os.MkdirAll(filepath.Dir(prefix), 0o777); err != nil {
				t.Fatal(err)
			}
			writeLogs(t, map[string]string{prefix + "server.rpt": server, prefix + "hc.rpt": client})
		}
		r, err := new(Reader).Report([]string{"."})
		if err != nil {
			t.Fatal(err)
		}
		same(t, mapped(r.Missions, func(m *Mission) int { return m.Summary.FiredCount() }), []int{20 + c.more, 20 + c.more})
	}
}
