package session_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
	"github.com/winch/winch/session"
)

const (
	world = `{"type":"world","name":"W","towns":[{"id":"A","pos":[5000,0],"owner":"GUER"}],"roads":[{"points":[[10,0]],"kind":"main"}]}`
	team  = `{"id":"T","side":"GUER","mode":"waypoint","goal":[900,0],"leader":{"class":"C","pos":[0,0],"vehicle":"v"}}`
	car   = `{"id":"v","class":"UAZ","kind":"car","pos":[0,0,0],"up":0}`
)

func frame(t int) string {
	return fmt.Sprintf(`{"type":"frame","t":%d,"teams":[%s],"vehicles":[%s]}`, t, team, car)
}

func lines(list ...string) string { return strings.Join(list, "\n") + "\n" }

func serve(tb testing.TB, input string) []string {
	tb.Helper()
	var out strings.Builder
	r, s, w := session.NewReader(strings.NewReader(input)), session.New(engine.Options{}), session.NewWriter(&out)
	for {
		var answer session.Answer
		m, err := r.Read()
		if errors.Is(err, io.EOF) {
			return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
		} else if err == nil {
			answer, err = s.Answer(m)
		}
		if bad, ok := errors.AsType[*session.LineError](err); ok {
			err = w.WriteError(bad)
		} else if err == nil {
			err = w.WriteAnswer(answer)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
}

var clean = lines(world, frame(0), frame(240))

func manyFields(n int) string {
	fields := make([]string, n)
	for i := range fields {
		fields[i] = fmt.Sprintf(`"%d":null`, i)
	}
	return strings.Join(fields, ",")
}

func TestABadLineIsNamedAndChangesNothing(t *testing.T) {
	want := serve(t, clean)
	edit := func(old, replacement string) string { return strings.Replace(frame(999), old, replacement, 1) }
	for _, c := range []struct{ line, want string }{
		{`hello`, `not a JSON object: \"hello\"`},
		{`[1]`, `not a JSON object`},
		{"{\x00\"\x00", `not UTF-8; UTF-16 needs its byte order mark`},
		{frame(999)[:70], `teams[0].mode: not valid JSON: it is cut short`},
		{frame(999) + "}", `not valid JSON`},
		{`{"t":999}`, `type: missing`},
		{`{"type":7}`, `type: must be a string`},
		{`{"type":"tick"}`, `type: \"tick\" is not`},
		{`{"type":"frame"}`, `t: missing`},
		{`{"type":"frame","t":null}`, `t: missing`},
		{`{"type":"frame","t":"5"}`, `t: must be a finite number`},
		{`{"type":"frame","t":1e999}`, `t: must be a finite number`},
		{`{"type":"frame","t":5,"t":6}`, `t: given twice`},
		{`{"type":"frame","t":5,"teams":{}}`, `teams: must be a list`},
		{`{"type":"frame","t":5,"teams":[null]}`, `teams[0]: must be an object`},
		{`{"type":"frame","t":5,"teams":[7]}`, `teams[0]: must be an object`},
		{`{"type":"frame","t":5,"teams":[{"id":"T"}]}`, `teams[0].side: missing`},
		{`{"type":"frame","t":5,"teams":[{"id":"T","side":"WEST"}]}`, `teams[0].leader: missing`},
		{`{"type":"frame","t":5,"teams":[{"id":"T","side":"WEST","leader":null}]}`, `teams[0].leader: must be an object`},
		{`{"type":"frame","t":5,"players":[{"id":"p"}]}`, `players[0].pos: missing`},
		{`{"type":"frame","t":5,"flips":[{"player":"p"}]}`, `flips[0].vehicle: missing`},
		{`{"type":"frame","t":5,"refused":[{}]}`, `refused[0].id: missing`},
		{`{"type":"frame","t":5,"x":` + strings.Repeat("[", 20_000), `exceeded max depth`},
		{edit(`"pos":[0,0],`, ``), `teams[0].leader.pos: missing`},
		{edit(`[0,0,0]`, `null`), `vehicles[0].pos: missing`},
		{edit(`[0,0,0]`, `[0]`), `vehicles[0].pos: must be a list of two or three numbers`},
		{edit(`[0,0,0]`, `[0,0,0,0]`), `vehicles[0].pos: must be a list of two or three numbers`},
		{edit(`[0,0,0]`, `"0,0"`), `vehicles[0].pos: must be a list`},
		{edit(`[0,0,0]`, `[0,NaN]`), `vehicles[0].pos[1]: not valid JSON`},
		{edit(`[0,0,0]`, `[0,1e999]`), `vehicles[0].pos[1]: must be a finite number`},
		{edit(`[0,0,0]`, `[0,null]`), `vehicles[0].pos[1]: must be a finite number`},
		{edit(`"up":0`, `"up":true`), `vehicles[0].up: must be a finite number`},
		{edit(`"up":0`, `"crew":1.5`), `vehicles[0].crew: must be a whole number`},
		{edit(`"up":0`, `"dead":1`), `vehicles[0].dead: must be true or false`},
		{edit(`"id":"T"`, "\"id\":\"\xc1\xee\xf0\""), `teams[0].id: not valid JSON: invalid UTF-8`},
		{edit(`"vehicle":"v"`, `"vehicle":"w"`), `teams[0].leader.vehicle: there is no vehicle \"w\"`},
		{edit(team, team+","+team), `teams[1].id: \"T\" is also the id of teams[0]`},
		{`{"type":"world","towns":[{"id":"A"}]}`, `towns[0].pos: missing`},
		{`{"type":"frame","t":5,"vehicles":[` + strings.Repeat(`{"pos":[0,0]},`, 100_001), `vehicles[99999]: the list goes on past the limit of 100000 items`},
		{edit(`"id":"T"`, `"vehicles":[`+strings.Repeat(`"v",`, 100_000)+`"v"]`), `teams[0].vehicles[99999]: the list goes on past the limit of 100000 items`},
		{edit(`"T"`, `"`+strings.Repeat("x", 1001)+`"`), `teams[0].id: longer than the limit of 1000 bytes`},
		{`{"type":"frame","t":5,"owners":{"A":"WEST","A":"EAST"}}`, `owners.A: given twice`},
		{`{"type":"frame","t":5,"owners":{` + manyFields(100_001) + `}}`, `the object goes on past the limit of 100000 fields`},
		{`{"type":"world","settings":{"AUTOFLIP":[1]}}`, `AUTOFLIP must be 1, 0, true or false, not a list`},
		{`{"type":"world","settings":{"AUTOFLIP":{"a":1}}}`, `AUTOFLIP must be 1, 0, true or false, not a table`},
		{`{"type":"world","seed":7.5}`, `seed: must be a whole number from 0`},
		{`{"type":"world","seed":-1}`, `seed: must be a whole number from 0`},
		{`{"type":"world","seed":"7"}`, `seed: must be a whole number from 0`},
		{`{"type":"world","seed":18446744073709551616}`, `seed: must be a whole number from 0`},
		{`{"type":"world","can":"tow"}`, `can: must be a list`},
		{`{"type":"world","can":[7]}`, `can[0]: must be a string`},
		{`{"type":"world","can":[` + strings.Repeat(`"",`, 100_001), `can[99999]: the list goes on past the limit`},
		{edit(`"up":0`, `"size":[7]`), `vehicles[0].size: must be a list of two numbers`},
		{edit(`"up":0`, `"size":[7,3,2]`), `vehicles[0].size: must be a list of two numbers`},
		{`{"type":"frame","t":5,"probes":[{"hits":[]}]}`, `probes[0].id: missing`},
		{`{"type":"frame","t":5,"probes":[{"id":1,"hits":[{"at":1,"what":"man"}]}]}`, `probes[0].hits[0].ray: missing`},
		{`{"type":"frame","t":5,"probes":[{"id":1,"hits":[{"ray":0,"what":"man"}]}]}`, `probes[0].hits[0].at: missing`},
		{`{"type":"frame","t":5,"probes":[{"id":1,"hits":[{"ray":0,"at":1}]}]}`, `probes[0].hits[0].what: missing`},
		{`{"type":"world","roads":[{}]}`, `roads[0].points: missing`},
		{`{"type":"world","roads":[{"points":[null]}]}`, `roads[0].points[0]: must be a list`},
		{`{"type":"world","settings":{"STUCK_SECS":-1}}`, `settings: STUCK_SECS must be a number from 1 to 86400`},
		{`{"type":"world","settings":{"STUCK_SECS":1e999}}`, `settings.STUCK_SECS: must be a finite number`},
		{`{"type":"frame","t":5,"x":"` + strings.Repeat("x", 17<<20) + `"}`, `longer than the limit of 16 MiB`},
	} {
		got := serve(t, lines(world, frame(0), "", c.line, frame(240)))
		if len(got) != 4 || !strings.HasPrefix(got[2], `{"error":"line 4: `) || !strings.Contains(got[2], c.want) || len(got[2]) > 300 {
			t.Errorf("%.80s\n got %.400s\nwant %s", c.line, got[2:], c.want)
		} else if got[3] != want[2] {
			t.Errorf("%.80s changed the next answer to %s", c.line, got[3])
		}
	}
}

func TestASeedIsAnyWholeNumber(t *testing.T) {
	for text, want := range map[string]uint64{"7": 7, "7.0": 7, "7e0": 7, "1e19": 1e19, "null": 0, "18446744073709551615": 1<<64 - 1, "9007199254740993": 1<<53 + 1} {
		m, err := session.NewReader(strings.NewReader(`{"type":"world","seed":` + text + `}`)).Read()
		if err != nil || m.World.Seed != want {
			t.Errorf("%s: got %+v, %v", text, m.World, err)
		}
	}
}

func TestAHostReadsEachKindOfAnswer(t *testing.T) {
	flip := `{"type":"frame","t":0,"vehicles":[` + car + `],"players":[{"id":"p","pos":[1,1]}],"flips":[{"player":"p","vehicle":"v"}]}`
	r := session.NewReader(strings.NewReader(lines(serve(t, lines(`{"type":"world"}`, flip, "oops"))...) + "[]"))
	var replies [3]session.Reply
	for i := range replies {
		var err error
		replies[i], err = r.ReadReply()
		must(t, err)
	}
	if replies[0].World != game.Some("") || replies[0].T != (game.Opt[float64]{}) {
		t.Errorf("to a world with no name: %+v", replies[0])
	}
	got := replies[1]
	if got.T != game.Some(0.0) || got.Commands[0].Do != game.DoRight || got.Commands[0].Up.Z != 1 || got.Log[0].Machine != game.Server {
		t.Errorf("to a frame: %+v", got)
	}
	if !strings.HasPrefix(replies[2].Error, "line 3: ") {
		t.Errorf("to a bad line: %+v", replies[2])
	}
	_, err := r.ReadReply()
	if err == nil || err.Error() != "line 4: must be an object" {
		t.Errorf("a bad answer gave %v", err)
	}
}

func TestAFrameNeedsAWorld(t *testing.T) {
	got := serve(t, lines(frame(0)))
	if got[0] != `{"error":"line 1: type: a frame needs a world before it"}` {
		t.Error(got)
	}
}

func TestANewWorldStartsAfresh(t *testing.T) {
	got := serve(t, clean+clean)
	if diff := cmp.Diff(got[:3], got[3:]); diff != "" {
		t.Error(diff)
	}
}

func TestOrdinaryVariationsReadLikeACleanSession(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, input := range map[string]string{
		"CRLF":            replace("\n", "\r\n"),
		"BOM":             "\ufeff" + clean,
		"BOM on each":     replace(`{"type"`, "\ufeff{\"type\""),
		"UTF-16":          utf16,
		"blank lines":     "\n" + replace("\n", "\n \t\r\n\n"),
		"no last newline": strings.TrimSpace(clean),
		"letter case":     replace(`"type":"frame"`, `"Type":"FRAME"`, `"GUER"`, `"Resistance"`, `"car"`, `"Car"`, `"waypoint"`, `"WAYPOINT"`, `"main"`, `"Main"`, `"pos"`, `"POS"`),
		"case of a cause": replace(`"name":"W"`, `"name":"W","places":[{"pos":[9,9],"cause":"Water"}]`),
		"type last":       lines(world, `{"x":{"type":1},`+strings.Trim(strings.Replace(frame(0), `"type":"frame",`, "", 1), "{}")+`,"type":"frame"}`, frame(240)),
		"unknown fields":  replace(`"id":"T"`, `"id":"T","_id":7,"_name":"Zed","fuel":[{}]`, `"t":`, `"name":5,"towns":0,"t":`),
		"nulls":           replace(`"up":0`, `"up":0,"vel":null,"crew":null,"name":null`, `"id":"T"`, `"id":"T","seen":null,"dismounted":null,"vehicles":null`),
		"whole floats":    replace(`"up":0`, `"up":0e0,"crew":1.0`),
		"unknown can":     replace(`"name":"W"`, `"name":"W","can":["fly"]`),
		"any refusals":    replace(`"t":240`, `"t":240,"refused":[{"id":999,"reason":"late"}]`),
	} {
		if diff := cmp.Diff(serve(t, clean), serve(t, input)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestALineOfExactlyTheLimitIsTaken(t *testing.T) {
	for extra, want := range []string{`{"world":"W"}`, `{"error":"line 1: longer than the limit of 16 MiB"}`} {
		got := serve(t, world+strings.Repeat(" ", 16<<20-len(world)+extra)+"\r\n"+world)
		if diff := cmp.Diff([]string{want, `{"world":"W"}`}, got); diff != "" {
			t.Error(diff)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", len(p))), nil }

func TestALineThatNeverEndsIsRefused(t *testing.T) {
	_, err := session.NewReader(endless{}).Read()
	if bad, ok := errors.AsType[*session.LineError](err); !ok || bad.Line != 1 {
		t.Errorf("got %v", err)
	}
}

func FuzzServe(f *testing.F) {
	testenv.Fuzz(f)
	f.Add(clean)
	f.Add(lines(world, `{"type":"frame","t":1,"owners":{"A":"WEST"},"players":[{"id":"p","pos":[1,1],"vehicles":["v"]}],"vehicles":[`+car+`],"flips":[{"player":"p","vehicle":"v"}]}`))
	f.Add(lines(`{"type":"world","seed":7.0,"can":["replan","probe","tow"],"settings":{"POLICY":"adaptive"}}`, frame(0), frame(30),
		`{"type":"frame","t":31,"paused":true,"leave_alone":["v"],"probes":[{"id":1,"hits":[{"ray":0,"at":3.1,"what":"solid"}]}]}`))
	f.Fuzz(func(t *testing.T, input string) {
		var answers []string
		for _, answer := range serve(t, input) {
			var reply session.Reply
			if answer != "" {
				must(t, json.Unmarshal([]byte(answer), &reply))
			}
			if reply.Error == "" {
				answers = append(answers, answer)
			}
		}
		replayed := slices.DeleteFunc(serve(t, record(t, input)), func(answer string) bool { return strings.HasPrefix(answer, `{"error"`) })
		if strings.Join(answers, "\n") != strings.Join(replayed, "\n") {
			t.Errorf("its recording replays otherwise: %s", cmp.Diff(answers, replayed))
		}
	})
}

// record writes again each line that can be read, as the sidecar's recorder does.
func record(tb testing.TB, input string) string {
	var recording strings.Builder
	r, w := session.NewReader(strings.NewReader(input)), session.NewWriter(&recording)
	for {
		m, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return recording.String()
		case m.World != nil:
			must(tb, w.WriteWorld(*m.World))
		case m.Frame != nil:
			must(tb, w.WriteFrame(*m.Frame))
		}
	}
}
