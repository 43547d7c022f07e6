package engine_test

import (
	"math"
	"strings"
	"testing"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// spoilers each make a frame unusable, whatever else it holds, provided that it
// has a team, a vehicle and a player.
var spoilers = []struct {
	want  string
	spoil func(*game.Frame)
}{
	{"t: -1 is below zero", func(f *game.Frame) { f.T = -1 }},
	{"t: NaN is not a finite number", func(f *game.Frame) { f.T = math.NaN() }},
	{`owners: there is no town "Z"`, func(f *game.Frame) { f.Owners = map[string]game.Side{"A": game.West, "Z": game.West} }},
	{`owners["A"]: "BLUE" is not one of [WEST EAST GUER CIV]`, func(f *game.Frame) { f.Owners = map[string]game.Side{"A": "BLUE"} }},
	{"teams[0].id: missing", func(f *game.Frame) { f.Teams[0].ID = "" }},
	{"is also the id of teams[0]", func(f *game.Frame) { f.Teams = append(f.Teams, f.Teams[0]) }},
	{"is also the id of vehicles[0]", func(f *game.Frame) { f.Vehicles = append(f.Vehicles, f.Vehicles[0]) }},
	{"is also the id of players[0]", func(f *game.Frame) { f.Players = append(f.Players, f.Players[0]) }},
	{`teams[0].side: "" is not one of`, func(f *game.Frame) { f.Teams[0].Side = "" }},
	{`teams[0].mode: "patrol" is not one of`, func(f *game.Frame) { f.Teams[0].Mode = "patrol" }},
	{"teams[0].seen: +Inf", func(f *game.Frame) { f.Teams[0].Seen = game.Some(math.Inf(1)) }},
	{"teams[0].goal: NaN", func(f *game.Frame) { f.Teams[0].Goal = game.Some(xy(0, math.NaN())) }},
	{"teams[0].dismounted: -1 is below zero", func(f *game.Frame) { f.Teams[0].Dismounted = -1 }},
	{"teams[0].cappasses: -1", func(f *game.Frame) { f.Teams[0].CapPasses = -1 }},
	{"teams[0].leader.pos: 1e+300", func(f *game.Frame) { f.Teams[0].Leader.Pos.X = 1e300 }},
	{"teams[0].leader.ground: NaN", func(f *game.Frame) { f.Teams[0].Leader.Ground = game.Some(math.NaN()) }},
	{`teams[0].target: there is no town "Z"`, func(f *game.Frame) { f.Teams[0].Target = "Z" }},
	{`teams[0].leader.vehicle: there is no vehicle "Z"`, func(f *game.Frame) { f.Teams[0].Leader.Vehicle = "Z" }},
	{`teams[0].vehicles: there is no vehicle "Z"`, func(f *game.Frame) { f.Teams[0].Vehicles = []string{"Z"} }},
	{`vehicles[0].kind: "bus" is not one of`, func(f *game.Frame) { f.Vehicles[0].Kind = "bus" }},
	{"vehicles[0].pos: -Inf", func(f *game.Frame) { f.Vehicles[0].Pos.Z = math.Inf(-1) }},
	{"vehicles[0].vel: NaN", func(f *game.Frame) { f.Vehicles[0].Vel.Y = math.NaN() }},
	{"vehicles[0].normal: NaN", func(f *game.Frame) { f.Vehicles[0].Normal.X = math.NaN() }},
	{"vehicles[0].dir: NaN", func(f *game.Frame) { f.Vehicles[0].Dir = math.NaN() }},
	{"vehicles[0].up: NaN", func(f *game.Frame) { f.Vehicles[0].Up = game.Some(math.NaN()) }},
	{"vehicles[0].crew: -1", func(f *game.Frame) { f.Vehicles[0].Crew = game.Some(-1) }},
	{"vehicles[0].size: -7 is not from 0 to 1000", func(f *game.Frame) { f.Vehicles[0].Size.Length = -7 }},
	{"vehicles[0].size: NaN", func(f *game.Frame) { f.Vehicles[0].Size.Width = math.NaN() }},
	{"vehicles[0].damage: 1.5 is not from 0 to 1", func(f *game.Frame) { f.Vehicles[0].Damage = 1.5 }},
	{"probes[0].hits[0].ray: -1", func(f *game.Frame) { f.Probes = []game.Probe{{Hits: []game.Hit{{Ray: -1}}}} }},
	{"probes[0].hits[0].at: -2", func(f *game.Frame) { f.Probes = []game.Probe{{Hits: []game.Hit{{At: -2}}}} }},
	{`probes[0].hits[0].what: "tree" is not one of`, func(f *game.Frame) { f.Probes = []game.Probe{{Hits: []game.Hit{{What: "tree"}}}} }},
	{"probes[0].hits: 513 are over the limit of 512", func(f *game.Frame) { f.Probes = []game.Probe{{Hits: make([]game.Hit, 513)}} }},
	{`settings: unknown setting "Z"`, func(f *game.Frame) { f.Settings = set{"Z": 1} }},
	{"players[0].pos: NaN", func(f *game.Frame) { f.Players[0].Pos.X = math.NaN() }},
	{`players[0].vehicles: there is no vehicle "Z"`, func(f *game.Frame) { f.Players[0].Vehicles = []string{"Z"} }},
	{`flips[0].player: there is no player "Z"`, func(f *game.Frame) { f.Flips = []game.Flip{{Player: "Z", Vehicle: f.Vehicles[0].ID}} }},
	{`flips[0].vehicle: there is no vehicle "Z"`, func(f *game.Frame) { f.Flips = []game.Flip{{Player: f.Players[0].ID, Vehicle: "Z"}} }},
}

func TestABadFrameIsRefusedByField(t *testing.T) {
	for _, c := range spoilers {
		s := newStage(t, nil)
		s.addPlayer(xy(0, 0))
		s.at(0)
		c.spoil(&s.frame)
		if _, err := s.engine.Step(s.frame); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestTimeMayStandStillButNotGoBack(t *testing.T) {
	s := newStage(t, nil)
	s.at(5, 5)
	if _, err := s.engine.Step(game.Frame{T: 4.9}); err == nil || err.Error() != "t: time goes back from 5 to 4.9" {
		t.Errorf("got %v", err)
	}
}

func TestTheLimitOnTeams(t *testing.T) {
	e, frame := crowd(t, game.World{}, 20_001, 0)
	if _, err := e.Step(frame); err == nil || err.Error() != "teams: 20001 are over the limit of 20000" {
		t.Errorf("got %v", err)
	}
	frame.Teams = frame.Teams[:20_000]
	if _, err := e.Step(frame); err != nil {
		t.Error(err)
	}
}

func TestABadWorldIsRefusedByField(t *testing.T) {
	for want, world := range map[string]game.World{
		`towns[1].id: "A" is also the id of towns[0]`:           {Towns: []game.Town{{ID: "A"}, {ID: "A"}}},
		"towns[0].pos: NaN":                                     {Towns: []game.Town{{ID: "A", Pos: xy(math.NaN(), 0)}}},
		`towns[0].owner: "RED" is not one of`:                   {Towns: []game.Town{{ID: "A", Owner: "RED"}}},
		"towns: 2001 are over the limit of 2000":                {Towns: make([]game.Town, 2001)},
		"roads[0].points: a road needs at least one":            {Roads: []game.Road{{}}},
		"roads[0].points[1]: +Inf":                              {Roads: []game.Road{{Points: []game.Vec{{}, {Y: math.Inf(1)}}}}},
		`roads[0].kind: "rail" is not one of`:                   {Roads: []game.Road{{Points: []game.Vec{{}}, Kind: "rail"}}},
		"roads: points: 1000001 are over the limit":             {Roads: []game.Road{{Points: make([]game.Vec, 1_000_001)}}},
		"places: 257 are over the limit of 256":                 {Places: make([]game.Place, 257)},
		"places[0].age: -1 is below zero":                       {Places: []game.Place{{Age: -1}}},
		"places[0].round: NaN":                                  {Places: []game.Place{{Round: xy(math.NaN(), 0)}}},
		`places[0].cause: "waiting" is not one of`:              {Places: []game.Place{{Cause: game.CauseWaiting}}},
		`settings: unknown setting "STUCK_FAT"; did you mean S`: {Settings: set{"STUCK_FAT": 1}},
	} {
		if _, err := engine.New(world, engine.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := engine.New(game.World{}, engine.Options{Policy: "clever"}); err == nil || !strings.Contains(err.Error(), "reference") {
		t.Errorf("an unknown policy got %v", err)
	}
}

func TestOverridesBeatTheWorldWhichBeatsTheDefaults(t *testing.T) {
	layer := func(settings set) config.Layer {
		l, err := config.FromMap(settings)
		if err != nil {
			t.Fatal(err)
		}
		return l
	}
	s := flipped(t, set{"FLIP_LIFT": 2, "FLIP_DROP": 2})
	var err error
	s.engine, err = engine.New(s.world, engine.Options{
		Defaults:  layer(set{"FLIP_LIFT": 1, "FLIP_DROP": 1, "COMMAND_VALID_SECS": 1}),
		Overrides: layer(set{"FLIP_LIFT": 3}),
	})
	if err != nil {
		t.Fatal(err)
	}
	s.at(0, 10)
	c := s.sent(game.DoRight, 10)[0]
	s.equal("lift, drop and validity", times{c.Pos.Z, -c.Vel.Z, c.Until - 10}, times{3, 2, 1})
}

func TestTheEngineLeavesTheWorldAlone(t *testing.T) {
	s := newStage(t, nil)
	s.frame.Owners = map[string]game.Side{"A": game.West}
	s.at(0)
	s.equal("owner", s.world.Towns[0].Owner, game.Side(""))
}

func TestTheReferencePolicyHandsBackThePlacesItWasGiven(t *testing.T) {
	s := newStage(t, nil)
	s.world.Places = []game.Place{{Pos: xy(1, 2), Count: 3, Age: 4}}
	s.until(300)
	s.equal("places", s.engine.Places(), s.world.Places)
}
