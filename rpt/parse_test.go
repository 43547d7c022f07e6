package rpt

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/winch/winch/game"
)

func TestEveryLineReadsBack(t *testing.T) {
	for f, template := range grammar {
		e := sample
		e.Kind, e.Reason = f.kind, f.reason
		if f.kind == game.EventRecycle {
			e.Reason = game.ReasonStranded
		}
		line := Line(e)
		var r Record
		switch err := r.Parse(line); {
		case strings.HasPrefix(template, debug):
			if !errors.Is(err, ErrForeign) {
				t.Errorf("%s: %v", line, err)
			}
		case err != nil || r.Kind != e.Kind || r.Unknown != nil:
			t.Errorf("%s: %+v, %v", line, r, err)
		case strings.HasPrefix(template, sentence):
			if r.Side != e.Side || r.Team != e.Team {
				t.Errorf("%s: %+v", line, r)
			}
		case Line(r.Event) != line || r.Token != string(e.Kind):
			t.Errorf("%s\ncame back as %s", line, Line(r.Event))
		}
	}
}

func TestLinesOfOtherBuilds(t *testing.T) {
	const p = "AICOMSTAT|v2|EVENT|"
	fired := func(side game.Side, team string, unknown ...string) Record {
		return Record{Token: "UNSTUCK_FIRED", Timed: true, Unknown: unknown, Event: game.Event{Kind: game.EventFired, T: 300, Side: side, Team: team, Tier: 2}}
	}
	for line, want := range map[string]Record{
		p + "West|5|UNSTUCK_FIRED|team=A|tier=2":                   fired(game.West, "A"),
		p + "RESISTANCE|5|UNSTUCK_FIRED|tier=2|team=A":             fired(game.Guer, "A"),
		p + "1|5|UNSTUCK_FIRED|team=A|B|tier=2":                    fired(game.East, "A|B"),
		p + "WEST|5|UNSTUCK_FIRED|team=A|tier=2|map=Altis|dist=12": fired(game.West, "A", "map", "dist"),
		p + "EAST|5|ASSAULT_STRANDED|team=A|town=B|dist=1.13295e+006|elapsed=1|moved=2|stuck=true|pos=[10.5, 20]": {
			Token: "ASSAULT_STRANDED", Timed: true, Located: true,
			Event: game.Event{Pos: game.Vec{X: 10.5, Y: 20}, Kind: game.EventStranded, T: 300, Side: game.East, Team: "A", Town: "B", Dist: 1132950, Elapsed: 1, Moved: 2, Stuck: true},
		},
		p + "EAST|5|RALLY_ORDER|team=A|alive=1":                                                  {Token: "RALLY_ORDER", Timed: true, Event: game.Event{T: 300, Side: game.East, Team: "A"}},
		"AICOMSTAT|v1|EVENT|false|5|AUTOFLIP_HB|tilted=0":                                        {Token: "AUTOFLIP_HB", Timed: true, Placed: true, Event: game.Event{T: 300}},
		"[AICOM INFORMATION] X.sqf: [sideID 1] HC commander team O 1-1-A registered (12 units).": {Founded: true, Event: game.Event{Side: game.East, Team: "O 1-1-A"}},
		"AICOMSTAT|v1|TICK|WEST|0|0|12800":                                                       {Token: "TICK"},
		"WASPSCALE|v2|0|tier=0|fps=45":                                                           {Token: "WASPSCALE", Timed: true, Placed: true, Event: game.Event{Machine: game.Server}},
		p + "WEST|5|CAPTURE_TRACE|ORDER_PUBLISHED|team=A|mode=move|wave=1|delay=40": {
			Token: "ORDER_PUBLISHED", Timed: true, Unknown: []string{"wave", "delay"},
			Event: game.Event{Kind: game.EventOrderPublished, T: 300, Side: game.West, Team: "A", Mode: "move"},
		},
		p + "WEST|5|CAPTURE_TRACE|CLASS=mixed|mounted=2":                                 {Token: "CLASS", Timed: true, Event: game.Event{T: 300, Side: game.West}},
		p + "HARASS_SKIP|WEST|skipped=Bor":                                               {Token: "HARASS_SKIP"},
		"SML|v1|SURGICAL_UNSTUCK|side=WEST team=A wedged=2":                              {Token: "SURGICAL_UNSTUCK"},
		"AICOMSUPPLY|UNSTUCK|side=WEST|near=false":                                       {Token: "AICOMSUPPLY:UNSTUCK"},
		"WASPRELEASE|v1|candidate=b89-0703|git=b89|terrain=x":                            {Token: TokenRelease, Build: "b89-0703"},
		"WASPRELEASE|v1|candidate=b89|git=51c65e|terrain=x":                              {Token: TokenRelease, Build: "b89 (51c65e)"},
		"WASPSCALE|v2|0|build=b89|fps=45":                                                {Token: "WASPSCALE", Build: "b89", Timed: true, Placed: true, Event: game.Event{Machine: game.Server}},
		"winch: a script error | in a group":                                             {Token: TokenAdapter, Message: "a script error | in a group"},
		"TOWNPOS|v1|Chernarus|__COUNT__|46|0":                                            {Token: "TOWNPOS", Event: game.Event{World: "Chernarus"}},
		"TOWNPOS|v1|Chernarus|Bor|3334|3921":                                             {Token: "TOWNPOS", Located: true, Event: game.Event{Pos: game.Vec{X: 3334, Y: 3921}, World: "Chernarus", Town: "Bor"}},
		"MISSINIT: missionName=a, b, missionVersion=53, worldName=Altis, isServer=false": {Token: "MISSINIT", Mission: "a, b", Placed: true, Event: game.Event{World: "Altis"}},
	} {
		var got Record
		if err := got.Parse(line); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v, %v\nwant %+v", line, got, err, want)
		}
	}
}

func TestDamagedLines(t *testing.T) {
	const p = "AICOMSTAT|v2|EVENT|"
	for _, line := range []string{
		"AICOMSTAT|", p + "WEST", p + "WEST|5|CAPTURE_TRACE|ORDER_PUBLISHED|team=A|mode=move", p + "WEST|5|", p + "WEST|5|CAPTURE_TRACE", p + "WEST|5|UNSTUCK_FIRED|team=A",
		p + "WEST|5|UNSTUCK_FIRED|team=A|tier=", p + "WEST|5|UNSTUCK_FIRED|team=A|tier=scalar", p + "WEST|5|UNSTUCK_FIRED|team=A|tier=-1",
		p + "BLUE|5|UNSTUCK_FIRED|team=A|tier=1", p + "9|5|UNSTUCK_FIRED|team=A|tier=1", p + "WEST|-1.#IND|UNSTUCK_FIRED|team=A|tier=1",
		p + "WEST|1e300|UNSTUCK_FIRED|team=A|tier=1", p + "WEST|5|ASSAULT_DISPATCH|team=A|town=B|dist=1|reissue=tr",
		p + "%1|%2|UNSTUCK_FIRED|team=%3", "STUCKSTAT|v1|WEST|5|stu", "TOWNPOS|v1|Chernarus|Bor|3334", "WASPSCALE|v2|",
	} {
		if err := new(Record).Parse(line); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
