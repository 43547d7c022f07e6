package sqfsession_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/sqf"
	"github.com/winch/winch/internal/sidecar/sqfsession"
	"github.com/winch/winch/internal/testkit/testenv"
	"github.com/winch/winch/session"
)

// played is a session that has been answered. It stands in for the sidecar.
type played struct {
	answers []string
	// taken has the messages that the engine took, as JSON.
	taken  []string
	broken []string
	kept   map[string][]game.Road
}

func (p *played) Roads(world, version string) []game.Road { return p.kept[world+version] }
func (p *played) Broken(err error)                        { p.broken = append(p.broken, err.Error()) }
func (p *played) KeepRoads(world, version string, roads []game.Road) {
	p.kept[world+version] = roads
}

func play(tb testing.TB, lines ...string) *played {
	tb.Helper()
	var out, taken strings.Builder
	p := &played{kept: map[string][]game.Road{}}
	link := sqfsession.New(strings.NewReader(strings.Join(lines, "\n")), &out, p)
	s, asJSON := session.New(engine.Options{}), session.NewWriter(&taken)
	for {
		var answer session.Answer
		m, err := link.Read()
		if errors.Is(err, io.EOF) {
			p.answers, p.taken = strings.Split(strings.TrimSpace(out.String()), "\n"), strings.Split(strings.TrimSpace(taken.String()), "\n")
			return p
		} else if err == nil {
			answer, err = s.Answer(m)
		}
		switch {
		case err != nil:
			err = link.WriteError(err)
		case m.World != nil:
			err = errors.Join(link.WriteAnswer(answer), asJSON.WriteWorld(*m.World))
		default:
			err = errors.Join(link.WriteAnswer(answer), asJSON.WriteFrame(*m.Frame))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
}

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const world = `["world","W",[["A",[5000,0],"GUER"]],[]]`

func car(id, x string) string { return fmt.Sprintf(`["%s","UAZ","car",[%s,0,0],[0,0,0],0,1]`, id, x) }

func team(id, x string, seen int, vehicles ...string) string {
	return fmt.Sprintf(`["%s","","WEST","","waypoint",%d,[],["C",[%s,0],"%[1]s1",1],[%[4]s]]`, id, seen, x, strings.Join(vehicles, ","))
}

func frame(t int, teams ...string) string {
	return fmt.Sprintf(`["frame",%d,[%s],[]]`, t, strings.Join(teams, ","))
}

func TestEveryFieldMeansWhatItDoesInJSON(t *testing.T) {
	const truck = `["v2","Ural","Tank",[1,2,3],[4,5,6],90,0.5,[0,0.6,0.8],2,[true,false,true,false],[34,1046],"hc2"]`
	p := play(t,
		`["world",[87],[[[65,34],[1,2,0],"resistance"],["B",[3,4]]],[["stuck_secs",9],["FLIP_DEBUG",true],["FLIP_NOTICE",[37,49]]]]`,
		`["frame",[100000,800.25],[["t",[66,124],"EAST","hc1","Move",[100000,799],[true,false,true,false,true,false,true],["C",[7,8,9],"v1",0.9],[`+
			truck+`,`+car("v1", "7")+`],[5,6],"B",3,4,"a later field"]],[["p",[1,1],true,[`+car("v1", "99")+`],"German","c5"]],`+
			`[["B","WEST"]],[["p",`+car("v3", "2")+`]],[["1234567","late"]],true]`)
	same(t, p.taken,
		`{"type":"world","name":"W","towns":[{"id":"A\"","pos":[1,2,0],"owner":"GUER"},{"id":"B","pos":[3,4,0]}],"settings":{"FLIP_DEBUG":true,"FLIP_NOTICE":"%1","STUCK_SECS":9}}`,
		`{"type":"frame","t":100800.25,"teams":[{"id":"t","name":"B|","side":"EAST","leader":{"class":"C","pos":[7,8,9],"vehicle":"v1","combat":true,"ground":0.9},`+
			`"seen":100799,"machine":"hc1","mode":"move","target":"B","goal":[5,6,0],"vehicles":["v2"],"dismounted":3,"cappasses":4,"airborne":true,"player_led":true,"frozen":true}],`+
			`"vehicles":[{"id":"v2","class":"Ural","kind":"tank","pos":[1,2,3],"name":"\"Ж","machine":"hc2","vel":[4,5,6],"dir":90,"up":0.5,"normal":[0,0.6,0.8],"crew":2,"dead":true,"no_driver":true},`+
			`{"id":"v1","class":"UAZ","kind":"car","pos":[7,0,0],"up":1},{"id":"v3","class":"UAZ","kind":"car","pos":[2,0,0],"up":1}],`+
			`"players":[{"id":"p","pos":[1,1,0],"dead":true,"vehicles":["v1"],"language":"German","machine":"c5"}],`+
			`"flips":[{"player":"p","vehicle":"v3"}],"owners":{"B":"WEST"},"over":true,"refused":[{"id":1234567,"reason":"late"}]}`)
}

func TestSightAndAPauseMeanWhatTheyDoInJSON(t *testing.T) {
	const truck = `["v","Ural","car",[1,2,0],[0,0,0],0,1,[0,0,1],1,[],"","",[7.4,2.5],0.25]`
	p := play(t,
		`["world","W",[],[],[],"",["Replan","probe","fly"]]`,
		`["frame",1,[["t","","EAST","","waypoint",1,[false,false,false,false,false,false,false,true],["C",[1,2,0],"v",1],[`+truck+`]]],[],[],[],[],false,`+
			`[["7",[[0,3.1,"solid"],[2,9,"Water"]]],["8",[[0,1.#INF,"solid"]]]],true]`)
	for _, want := range []string{
		`"can":["replan","probe","fly"]`, `"gave_up":true`, `"size":[7.4,2.5],"damage":0.25`,
		`"probes":[{"id":7,"hits":[{"ray":0,"at":3.1,"what":"solid"},{"ray":2,"at":9,"what":"water"}]}],"paused":true`,
	} {
		if !strings.Contains(strings.Join(p.taken, ""), want) {
			t.Errorf("no %s in %s", want, p.taken)
		}
	}
}

func TestAMissionHearsOfNewSettingsOnceInPlaceOfAnEmptyAnswer(t *testing.T) {
	var out strings.Builder
	lines := `["world","W",[],[],["OBSERVE"]]` + strings.Repeat("\n"+frame(1), 4)
	link := sqfsession.New(strings.NewReader(lines), &out, &played{})
	logged := engine.Result{Events: []game.Event{{Kind: game.EventMode, Machine: game.Server, Reason: game.ReasonObserving}}}
	for i, settings := range []map[string]any{nil, {"STUCK_SECS": 9}, {"OBSERVE": true}, nil, nil} {
		m, err := link.Read()
		answer := session.Answer{World: m.World}
		if settings != nil {
			link.SettingsChanged(settings)
		}
		if i == 2 {
			answer.Result = logged
		}
		err = errors.Join(err, link.WriteAnswer(answer))
		if err != nil {
			t.Fatal(err)
		}
	}
	same(t, strings.Fields(out.String()), `["world",true,false]`, `["frame",0,[],[]]`,
		`["frame",0,[],[["server","AICOMSTAT|v1|EVENT|true|0|WINCH_MODE|mode=observing"]]]`, `["world",true,true]`, `["frame",0,[],[]]`)
}

func TestABrokenNumberCostsOnlyItsVehicle(t *testing.T) {
	const nan = "-1.#IND"
	other := team("b", "50", 1, car("b1", "50"))
	first := frame(0, team("a", "10", 0, car("a1", "10"), car("a2", "20")))
	for name, c := range map[string]struct{ got, like string }{
		"a follower":             {team("a", "11", 1, car("a1", "11"), car("a2", nan)), team("a", "11", 1, car("a1", "11"))},
		"the leader, not hull":   {team("a", nan, 1, car("a1", "11")), team("a", "11", 1, car("a1", "11"))},
		"the leader's, of two":   {team("a", nan, 1, car("a1", nan), car("a2", "21")), strings.Replace(team("a", "21", 1, car("a2", "21")), `"a1"`, `"a2"`, 1)},
		"the only one":           {team("a", "11", 1, car("a1", "1e+038")), team("a", "10", 0, car("a1", "10"), car("a2", "20"))},
		"one with no past known": {team("c", nan, 1, car("c1", nan)), other},
	} {
		got, want := play(t, world, first, frame(1, c.got, other)), play(t, world, first, frame(1, c.like, other))
		level := strings.NewReplacer(`,"ground":1`, "")
		if diff := cmp.Diff(level.Replace(want.taken[2]), level.Replace(got.taken[2])); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if len(got.broken) == 0 || !strings.HasPrefix(got.broken[0], "line 3: teams[0].") || len(want.broken) > 0 {
			t.Errorf("%s: told of %q", name, got.broken)
		}
	}
}

func TestABrokenPlayerOrFlipIsLeftOut(t *testing.T) {
	p := play(t, world, `["frame",1,[],[["p",[any,0],false,[]],["q",[0,0],false,[`+car("v", "inf")+`]]],[],[["p",`+car("w", "1")+`],["q",`+car("v", "inf")+`]]]`)
	same(t, p.taken[1:], `{"type":"frame","t":1,"players":[{"id":"q","pos":[0,0,0]}]}`)
}

func TestABadLineIsNamedAndChangesNothing(t *testing.T) {
	good := frame(5, team("a", "10", 5, car("a1", "10")))
	want := play(t, world, good)
	for line, cause := range map[string]string{
		`{"type":"frame"}`:                               `not an SQF array`,
		`["tick"]`:                                       `type: ""tick"" is not`,
		`["hello",2]`:                                    `version: this sidecar speaks version 1, not 2`,
		`["frame",1.#INF,[],[]`:                          `t: ""1.#INF"" is a broken value`,
		`["frame",9,[]]`:                                 `players: missing`,
		`["frame",9,[],[],[["Z","WEST"]]]`:               `owners: there is no town ""Z""`,
		`["frame",9,[],[],[],[],[["x","why"]]]`:          `refused[0].id: must be the id of a command`,
		`["world","X",[["A",[any,0]]],[]]`:               `towns[0].pos.x: ""any"" is a broken value`,
		`["world","X",[],[["AUTOFLIP",1],["autoflip"]]]`: `settings[1].name: ""AUTOFLIP"" is given twice`,
		`["world","X",[],[["STUCK_SEC",1]]]`:             `did you mean STUCK_SECS?`,
		`["roads",[[[0,0],false,[]],7],true]`:            `pieces[1]: must be an array`,
		strings.Replace(good, "WEST", "NORTH", 1):        `teams[0].side: ""NORTH"" is not one of`,
		strings.Replace(good, "[10,0]", "[10]", 1):       `teams[0].leader.pos.y: missing`,
		strings.Repeat(" x", 9<<20):                      `longer than the limit of 16 MiB`,
	} {
		got := play(t, world, line, good)
		if len(got.answers) != 3 || !strings.HasPrefix(got.answers[1], `["error","line 2: `) || !strings.Contains(got.answers[1], cause) {
			t.Errorf("%.60s\n got %.300q\nwant %s", line, got.answers, cause)
		}
		same(t, got.taken, want.taken...)
	}
	same(t, play(t, good).answers, `["error","line 1: type: ""frame"" needs a world before it"]`)
}

func TestWhatCouldFillTheMemoryIsRefused(t *testing.T) {
	many := func(item string, n int) string { return item + strings.Repeat(","+item, n-1) }
	convoy := func(id string) string { return team(id, "0", 0, many(car(id+"1", "0"), 70_000)) }
	for cause, lines := range map[string][]string{
		`name: longer than the limit of 1000 bytes`:                                 {`["world",[` + many("1046", 501) + `],[],[]]`},
		`asks[1000]: the array goes on past the limit of 1000 items`:                {`["world","W",[],[],[` + many(`"POLICY"`, 1001) + `]]`},
		`past the limit of 100000 broken values`:                                    {frame(0, many(team("a", "0", 0, many("any", 60_000)), 2))},
		`teams[2].vehicles[60000]: the frame goes on past the limit of 200000 rows`: {frame(0, many(convoy("a"), 3))},
		`teams[2]: the frame goes on past the limit of 200000 rows`:                 {frame(0, convoy("a"), convoy("b")), frame(1, convoy("c"), team("a", "any", 1), team("b", "any", 1))},
	} {
		if got := play(t, append([]string{world}, lines...)...).answers[len(lines)]; !strings.Contains(got, cause) {
			t.Errorf("got %.200s\nwant %s", got, cause)
		}
	}
}

func TestRoadsComeWithTheNextGoodFrameAndAreKeptForTheMapsVersion(t *testing.T) {
	version := func(name string) string { return `["world","W",[],[],["FLIP_REACH","nothing"],"` + name + `"]` }
	p := play(t, `["hello",1]`, version("oa"),
		`["roads",[[[0,0],false,[[100,0]]],[[any,0],false,[]]],false]`, frame(1), `["roads",[[[100,0],false,[],"track"]],true]`,
		frame(0), frame(2), frame(3), version("oa"), version("a3"))
	const road = `"roads":[{"points":[[0,0,0],[100,0,0]],"kind":"track"}]`
	same(t, p.taken[1:], `{"type":"frame","t":1}`, `{"type":"frame","t":2,`+road+`}`, `{"type":"frame","t":3}`, `{"type":"world","name":"W",`+road+`}`, `{"type":"world","name":"W"}`)
	same(t, append(p.answers[:3:3], p.answers[8:]...), `["winch",1]`, `["world",true,10,[]]`, `["roads"]`, `["world",false,10,[]]`, `["world",true,10,[]]`)
}

func TestEachCommandHasItsArguments(t *testing.T) {
	p := game.Vec{X: 1.5, Y: 2}
	for want, c := range map[string]game.Command{
		`"order","m",0,"team","t",[[1.5,2,0],[[1.5,2,0]],"A""",3,1,"towns-target"]`: {Do: game.DoOrder, Team: "t", Pos: p, Route: []game.Vec{p}, Town: `A"`, Seq: 3, Tier: 1, Mode: "towns-target"},
		`"detour","m",100805.25,"team","t",[[[1.5,2,0]]]`:                           {Do: game.DoDetour, Team: "t", Until: 100805.25, Route: []game.Vec{p}},
		`"probe","m",0,"vehicle","v",[[[[1.5,2,0],[0,0,1]]]]`:                       {Do: game.DoProbe, Vehicle: "v", Rays: []game.Ray{{p, {Z: 1}}}},
		`"tow","m",0,"vehicle","v",[[[1.5,2,0]],[90],5]`:                            {Do: game.DoTow, Vehicle: "v", Route: []game.Vec{p}, Dirs: []float64{90}, Speed: 5},
		`"remount","m",0,"team","t",[]`:                                             {Do: game.DoRemount, Team: "t"},
		`"gear","m",0,"team","t",["FULL"]`:                                          {Do: game.DoGear, Team: "t", Gear: game.GearFull},
		`"hop","m",0,"vehicle","v",[4]`:                                             {Do: game.DoHop, Vehicle: "v", Speed: 4},
		`"place","m",0,"team","t",[[1.5,2,0]]`:                                      {Do: game.DoPlace, Team: "t", Pos: p},
		`"place","m",0,"vehicle","v",[[1.5,2,0],0]`:                                 {Do: game.DoPlace, Vehicle: "v", Pos: p, Dir: game.Some(0.0)},
		`"right","m",0,"vehicle","v",[[1.5,2,0],[0,0,1],[0,0,-1]]`:                  {Do: game.DoRight, Vehicle: "v", Pos: p, Up: game.Vec{Z: 1}, Vel: game.Vec{Z: -1}},
		`"notify","m",0,"player","p",["""]; x; ["""]`:                               {Do: game.DoNotify, Player: "p", Text: `"]; x; ["`},
	} {
		var out strings.Builder
		link := sqfsession.New(strings.NewReader(world+"\n"+frame(0)), &out, &played{})
		c.ID, c.Machine = 1234567, "m"
		for range 2 {
			m, err := link.Read()
			out.Reset()
			if err := errors.Join(err, link.WriteAnswer(session.Answer{World: m.World, Result: engine.Result{Commands: []game.Command{c}}})); err != nil {
				t.Fatal(err)
			}
		}
		same(t, []string{out.String()}, `["frame",0,[["1234567",`+want+"]],[]]\n")
	}
}

func FuzzLink(f *testing.F) {
	testenv.Fuzz(f)
	f.Add(frame(0, team("a", "10", 0, car("a1", "10"), car("a2", "any"))) + "\n" + frame(1, team("a", "nan", 1, car("a1", "inf"))))
	f.Add(`["frame",[1,2],[],[["p",[0,0],false,[` + car("v", "1") + `],"x","m"]],[["A","WEST"]],[["p",` + car("w", "1") + `]],[["1","late"]],false]`)
	f.Add(`["roads",[[[0,0],false,[[100,0]]],[[100,0],true,[],"trail"]],true]` + "\n" + frame(1) + "\n" + `["world",[87],[],[["AUTOFLIP",0]],["POLICY"],"e"]`)
	f.Add(`["frame",1,[],[],[],[],[["-2147483648","late"]]]`)
	f.Fuzz(func(t *testing.T, input string) {
		p := play(t, world, input)
		// What was taken is what a recording holds, so it must read back as it is.
		var again strings.Builder
		for _, line := range p.taken {
			again.Reset()
			m, err := session.NewReader(strings.NewReader(line)).Read()
			if m.World != nil {
				err = session.NewWriter(&again).WriteWorld(*m.World)
			} else if m.Frame != nil {
				err = session.NewWriter(&again).WriteFrame(*m.Frame)
			}
			if again.String() != line+"\n" {
				t.Errorf("%s\nread back as %s%v", line, &again, err)
			}
		}
		for _, answer := range p.answers {
			var r sqf.Reader
			r.Reset([]byte(answer))
			r.Any()
			if r.Close() != nil || !strings.HasPrefix(answer, `["`) {
				t.Errorf("answered %q: %v", answer, r.Close())
			}
		}
	})
}
