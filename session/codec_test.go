package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

var number = rapid.OneOf(rapid.Float64Range(-1e12, 1e12), rapid.Map(rapid.IntRange(-2e6, 2e6), func(n int) float64 { return float64(n) / 100 }))

// fill gives every field under v a value, so a field added to package game is tested without more ado.
func fill(t *rapid.T, v reflect.Value) {
	switch p := v.Addr().Interface().(type) {
	case *game.Opt[float64]:
		*p = game.Some(number.Draw(t, "optional"))
	case *game.Opt[int]:
		*p = game.Some(rapid.IntRange(0, 3).Draw(t, "optional"))
	case *game.Opt[game.Vec]:
		*p = game.Some(game.Vec{X: number.Draw(t, "x"), Y: 1})
	case *game.Gear:
		*p = game.GearFull
	case *game.Side:
		*p = game.East
	case *game.Mode, *game.VehicleKind, *game.RoadKind, *game.HitKind, *game.Action:
		v.SetString("word")
	case *map[string]game.Side:
		*p = map[string]game.Side{`"`: game.West, "B": game.Civ}
	case *map[string]any:
		*p = map[string]any{"A": 1.5, "B": true, "C": "text"}
	case *game.EventKind, *game.State, *game.Remedy:
		v.SetString("word")
	case *string:
		*p = rapid.StringN(1, 4, -1).Draw(t, "text")
	case *bool:
		*p = rapid.Bool().Draw(t, "flag")
	case *int:
		*p = rapid.IntRange(0, math.MaxInt32).Draw(t, "count")
	case *uint64:
		*p = rapid.Uint64().Draw(t, "seed")
	case *float64:
		*p = number.Draw(t, "number")
	default:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		if v.Kind() == reflect.Slice || v.Kind() == reflect.Array {
			fill(t, v.Index(0))
			fill(t, v.Index(1))
			return
		}
		for i := range v.NumField() {
			fill(t, v.Field(i))
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		var world game.World
		var frame game.Frame
		fill(t, reflect.ValueOf(&world).Elem())
		fill(t, reflect.ValueOf(&frame).Elem())
		world.Places[0].Cause, world.Places[1].Cause = "word", ""
		var text bytes.Buffer
		w := NewWriter(&text)
		err := errors.Join(w.WriteWorld(world), w.WriteFrame(frame))
		if err != nil {
			t.Fatal(err)
		}
		lines := bytes.Split(text.Bytes(), []byte("\n"))
		for i, want := range []Message{{World: &world}, {Frame: &frame}} {
			got, err := decode(lines[i])
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s\nread as %+v %+v, %v", lines[i], got.World, got.Frame, err)
			}
		}
	})
}

func TestEveryTypeSurvivesTheStandardLibrary(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		for _, value := range []any{&game.World{}, &game.Frame{}, &game.Command{}, &game.Event{}, &game.Status{}} {
			fill(t, reflect.ValueOf(value).Elem())
			text, err := json.Marshal(value)
			back := reflect.New(reflect.TypeOf(value).Elem()).Interface()
			err = errors.Join(err, json.Unmarshal(text, back))
			if err != nil || !reflect.DeepEqual(back, value) {
				t.Fatalf("%s\nread as %+v, %v", text, back, err)
			}
			frame, isFrame := value.(*game.Frame)
			if isFrame {
				m, err := decode(append([]byte(`{"type":"frame",`), text[1:]...))
				if err != nil || !reflect.DeepEqual(m.Frame, frame) {
					t.Fatalf("%s\nis not the protocol's spelling: %v", text, err)
				}
			}
		}
	})
}

// A list whose items skip readObject has no limit, and a line of empty ones fills the memory.
func TestNoListTakesAnEmptyObject(t *testing.T) {
	for kind, message := range map[string]reflect.Type{"world": reflect.TypeFor[game.World](), "frame": reflect.TypeFor[game.Frame]()} {
		for field := range message.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			_, err := decode([]byte(`{"type":"` + kind + `","t":0,"` + name + `":[{}]}`))
			if err == nil {
				t.Errorf("%s took it as %s", kind, name)
			}
		}
	}
}

func TestEachCommandHasItsOwnFieldsEvenAtZero(t *testing.T) {
	for want, c := range map[string]game.Command{
		`"order","machine":"m","team":"T","seq":1,"mode":"towns-target","town":"A","pos":[0,0,0],"tier":0,"route":[]`: {Do: game.DoOrder, Team: "T", Seq: 1, Mode: "towns-target", Town: "A"},
		`"detour","machine":"m","until":5,"team":"T","route":[[1,2,0]]`:                                               {Do: game.DoDetour, Until: 5, Team: "T", Route: []game.Vec{{X: 1, Y: 2}}},
		`"replan","machine":"m","team":"T"`:                                                                           {Do: game.DoReplan, Team: "T"},
		`"probe","machine":"m","vehicle":"v","rays":[[[1,2,0.7],[3,4,0]]]`:                                            {Do: game.DoProbe, Vehicle: "v", Rays: []game.Ray{{{X: 1, Y: 2, Z: 0.7}, {X: 3, Y: 4}}}},
		`"tow","machine":"m","vehicle":"v","speed":3,"route":[[1,2,0]],"dirs":[0]`:                                    {Do: game.DoTow, Vehicle: "v", Speed: 3, Route: []game.Vec{{X: 1, Y: 2}}, Dirs: []float64{0}},
		`"notify","machine":"m","player":"p","text":"<Ж&` + "\u2028" + `>"`:                                           {Do: game.DoNotify, Player: "p", Text: "<Ж&\u2028>"},
		`"release","machine":"m","team":"T"`:                                                                          {Do: game.DoRelease, Team: "T"},
		`"reverse","machine":"m","vehicle":"v","speed":0`:                                                             {Do: game.DoReverse, Vehicle: "v"},
		`"hop","machine":"m","vehicle":"v","speed":4`:                                                                 {Do: game.DoHop, Vehicle: "v", Speed: 4},
		`"gear","machine":"m","team":"T","speed":"FULL"`:                                                              {Do: game.DoGear, Team: "T", Gear: game.GearFull},
		`"back_off","machine":"m","vehicle":"v","pos":[0,0,0]`:                                                        {Do: game.DoBackOff, Vehicle: "v"},
		`"place","machine":"m","team":"T","pos":[0,0,0]`:                                                              {Do: game.DoPlace, Team: "T"},
		`"place","machine":"m","vehicle":"v","pos":[0,0,0],"dir":0`:                                                   {Do: game.DoPlace, Vehicle: "v", Dir: game.Some(0.0)},
		`"right","machine":"m","vehicle":"v","pos":[0,0,0],"up":[0,0,1],"vel":[0,0,0]`:                                {Do: game.DoRight, Vehicle: "v", Up: game.Vec{Z: 1}},
		`"notify","machine":"m","player":"p","text":"a\n\"b\""`:                                                       {Do: game.DoNotify, Player: "p", Text: "a\n\"b\""},
	} {
		var text strings.Builder
		c.ID, c.Machine = 1, "m"
		err := NewWriter(&text).WriteAnswer(Answer{Result: engine.Result{Commands: []game.Command{c}}})
		if err != nil {
			t.Fatal(err)
		}
		want = `{"t":0,"commands":[{"id":1,"do":` + want + "}]}\n"
		if text.String() != want {
			t.Errorf("got  %swant %s", &text, want)
		}
		reply, err := NewReader(strings.NewReader(want)).ReadReply()
		if err != nil || !reflect.DeepEqual(reply.Commands, []game.Command{c}) {
			t.Errorf("%sread as %#v, %v", want, reply.Commands, err)
		}
	}
}
