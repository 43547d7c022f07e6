package session

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/game"
)

// Frames are nearly all of a recording, and writing them by reflection takes
// several times as long as playing the match. A test holds this file to the
// fields of package game.

func appendFrame(text []byte, f *game.Frame) []byte {
	o := object{text}
	o.open()
	o.word("type", "frame")
	o.number("t", game.Some(f.T))
	objects(&o, "teams", f.Teams, (*object).team)
	objects(&o, "vehicles", f.Vehicles, (*object).vehicle)
	objects(&o, "players", f.Players, (*object).player)
	objects(&o, "flips", f.Flips, func(o *object, f *game.Flip) {
		o.word("player", f.Player)
		o.word("vehicle", f.Vehicle)
	})
	if len(f.Owners) > 0 {
		o.key("owners").open()
		for _, town := range slices.Sorted(maps.Keys(f.Owners)) {
			o.comma().quote(town).add(":").quote(string(f.Owners[town]))
		}
		o.add("}")
	}
	o.flag("over", f.Over)
	objects(&o, "refused", f.Refused, func(o *object, r *game.Refusal) {
		o.number("id", game.Some(float64(r.ID)))
		o.word("reason", r.Reason)
	})
	objects(&o, "roads", f.Roads, (*object).road)
	return o.add("}").text
}

func (o *object) road(r *game.Road) {
	o.key("points").add("[")
	for _, p := range r.Points {
		o.text = appendVec(o.comma().text, p)
	}
	o.add("]")
	o.word("kind", string(r.Kind))
	o.flag("water", r.Water)
}

func (o *object) team(t *game.Team) {
	o.word("id", t.ID)
	o.word("name", t.Name)
	o.word("side", string(t.Side))
	o.key("leader").open()
	o.word("class", t.Leader.Class)
	o.vec("pos", game.Some(t.Leader.Pos))
	o.word("vehicle", t.Leader.Vehicle)
	o.flag("combat", t.Leader.Combat)
	o.flag("water", t.Leader.Water)
	o.number("ground", t.Leader.Ground)
	o.add("}")
	o.number("seen", t.Seen)
	o.word("machine", t.Machine)
	o.word("mode", string(t.Mode))
	o.word("target", t.Target)
	o.vec("goal", t.Goal)
	o.words("vehicles", t.Vehicles)
	o.number("dismounted", unlessZero(float64(t.Dismounted)))
	o.number("cappasses", unlessZero(float64(t.CapPasses)))
	o.flag("airborne", t.Airborne)
	o.flag("pinned", t.Pinned)
	o.flag("player_led", t.PlayerLed)
	o.flag("waiting", t.Waiting)
	o.flag("frozen", t.Frozen)
}

func (o *object) vehicle(v *game.Vehicle) {
	o.word("id", v.ID)
	o.word("class", v.Class)
	o.word("kind", string(v.Kind))
	o.vec("pos", game.Some(v.Pos))
	o.word("name", v.Name)
	o.word("machine", v.Machine)
	o.vec("vel", unlessZero(v.Vel))
	o.number("dir", unlessZero(v.Dir))
	o.number("up", v.Up)
	o.vec("normal", unlessZero(v.Normal))
	if crew, ok := v.Crew.Get(); ok {
		o.number("crew", game.Some(float64(crew)))
	}
	o.flag("dead", v.Dead)
	o.flag("immobile", v.Immobile)
	o.flag("no_driver", v.NoDriver)
	o.flag("water", v.Water)
}

func (o *object) player(p *game.Player) {
	o.word("id", p.ID)
	o.vec("pos", game.Some(p.Pos))
	o.flag("dead", p.Dead)
	o.words("vehicles", p.Vehicles)
	o.word("language", p.Language)
	o.word("machine", p.Machine)
}

// object is JSON being written. Its methods leave out a field that has no value.
type object struct{ text []byte }

func (o *object) add(s string) *object {
	o.text = append(o.text, s...)
	return o
}

func (o *object) open() *object { return o.add("{") }

func (o *object) comma() *object {
	if last := o.text[len(o.text)-1]; last != '{' && last != '[' {
		o.add(",")
	}
	return o
}

func (o *object) key(name string) *object { return o.comma().add(`"`).add(name).add(`":`) }

func (o *object) quote(s string) *object {
	o.text, _ = jsontext.AppendQuote(o.text, s) // the error only says that bytes that are not UTF-8 were replaced
	return o
}

func (o *object) word(name, s string) {
	if s != "" {
		o.key(name).quote(s)
	}
}

func (o *object) flag(name string, on bool) {
	if on {
		o.key(name).add("true")
	}
}

func (o *object) number(name string, x game.Opt[float64]) {
	if x, ok := x.Get(); ok {
		o.text = appendNumber(o.key(name).text, x)
	}
}

func (o *object) vec(name string, v game.Opt[game.Vec]) {
	if v, ok := v.Get(); ok {
		o.text = appendVec(o.key(name).text, v)
	}
}

func (o *object) words(name string, list []string) {
	if len(list) > 0 {
		o.key(name).add("[")
		for _, s := range list {
			o.comma().quote(s)
		}
		o.add("]")
	}
}

func objects[T any](o *object, name string, list []T, fields func(*object, *T)) {
	if len(list) > 0 {
		o.key(name).add("[")
		for i := range list {
			fields(o.comma().open(), &list[i])
			o.add("}")
		}
		o.add("]")
	}
}

func unlessZero[T comparable](value T) game.Opt[T] {
	var zero T
	if value == zero {
		return game.Opt[T]{}
	}
	return game.Some(value)
}

func appendVec(text []byte, v game.Vec) []byte {
	text = appendNumber(append(text, '['), v.X)
	text = appendNumber(append(text, ','), v.Y)
	return append(appendNumber(append(text, ','), v.Z), ']')
}

// appendNumber writes the shortest text that reads back as x. Most of a session
// is whole hundredths, which are quicker to write as integers.
func appendNumber(text []byte, x float64) []byte {
	hundredths := math.Round(math.Abs(x) * 100)
	if hundredths > 1e15 || hundredths/100 != math.Abs(x) {
		return strconv.AppendFloat(text, x, 'g', -1, 64)
	}
	if x < 0 {
		text = append(text, '-')
	}
	n := int64(hundredths)
	text = strconv.AppendInt(text, n/100, 10)
	if n%100 != 0 {
		text = append(text, '.', '0'+byte(n/10%10))
	}
	if n%10 != 0 {
		text = append(text, '0'+byte(n%10))
	}
	return text
}
