package game_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/winch/winch/game"
)

func TestAFlippedVehicleReadsBackFlipped(t *testing.T) {
	const want = `{"id":"v","class":"","pos":[1,2,0],"up":0,"crew":0,"size":[7,3]}`
	v := game.Vehicle{ID: "v", Pos: game.Vec{X: 1, Y: 2}, Up: game.Some(0.0), Crew: game.Some(0), Size: game.Size{Length: 7, Width: 3}}
	text, err := json.Marshal(v)
	if err != nil || string(text) != want {
		t.Fatalf("got %s, %v", text, err)
	}
	var back game.Vehicle
	err = json.Unmarshal(text, &back)
	if err != nil || back != v {
		t.Errorf("got %+v, %v", back, err)
	}
}

func TestOtherSpellingsOfAVehicle(t *testing.T) {
	want := game.Vehicle{Kind: game.KindCar, Pos: game.Vec{X: 1, Y: 2}}
	for _, text := range []string{
		`{"kind":"Car","pos":[1,2],"up":null,"vel":null,"size":null}`,
		`{"kind":"car","pos": {"X":1,"Y":2,"Z":0},"up": {}}`,
	} {
		got := game.Vehicle{Pos: game.Vec{Z: 9}, Up: game.Some(1.0)}
		err := json.Unmarshal([]byte(text), &got)
		if err != nil || got != want {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{`{"pos":[]}`, `{"pos":[1]}`, `{"pos":[1,2,3,4]}`, `{"pos":"1,2"}`, `{"size":[1,2,3]}`, `{"up":"1"}`} {
		err := json.Unmarshal([]byte(text), &game.Vehicle{})
		if err == nil {
			t.Errorf("%s was taken", text)
		}
	}
}

func TestTheNumbersOfAPositionKeepTheirSpelling(t *testing.T) {
	for want, v := range map[string]game.Vec{
		"[0,7,-0.01]":                    {X: math.Copysign(0, -1), Y: 7, Z: -0.01},
		"[0.29,1234567.89,0.001]":        {X: 0.29, Y: 1234567.89, Z: 0.001},
		"[1e-05,1.234567891e+06,1e+300]": {X: 1e-5, Y: 1234567.891, Z: 1e300},
	} {
		text, err := json.Marshal(v)
		if err != nil || string(text) != want {
			t.Errorf("got %s, %v; want %s", text, err, want)
		}
	}
	_, err := json.Marshal(game.Vec{Y: math.NaN()})
	if err == nil {
		t.Error("NaN was written")
	}
}

func TestACommandDescribesItself(t *testing.T) {
	for want, c := range map[string]game.Command{
		"#7 order T to Gorka, tier 2":  {Do: game.DoOrder, Team: "T", Town: "Gorka", Tier: 2},
		"#7 detour T, points: 2":       {Do: game.DoDetour, Team: "T", Route: make([]game.Vec, 2)},
		"#7 tow v at 3 m/s, points: 9": {Do: game.DoTow, Vehicle: "v", Speed: 3, Route: make([]game.Vec, 9)},
		"#7 reverse v at 6 m/s":        {Do: game.DoReverse, Vehicle: "v", Speed: 6},
		"#7 place v to [1.0, 2.5]":     {Do: game.DoPlace, Vehicle: "v", Pos: game.Vec{X: 1, Y: 2.5}},
		"#7 gear T to FULL":            {Do: game.DoGear, Team: "T", Gear: game.GearFull},
		`#7 notify p: "up\n"`:          {Do: game.DoNotify, Player: "p", Text: "up\n"},
		"#7 probe v, rays: 3":          {Do: game.DoProbe, Vehicle: "v", Rays: make([]game.Ray, 3)},
		"#7 replan T":                  {Do: game.DoReplan, Team: "T"},
	} {
		c.ID = 7
		if c.String() != want {
			t.Errorf("got %s, want %s", c, want)
		}
	}
}
