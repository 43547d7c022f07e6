package game

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// This file gives the protocol's spelling to the types whose struct tags cannot.

// MarshalJSON writes [x, y, z].
func (v Vec) MarshalJSON() ([]byte, error) { return marshalNumbers(v.X, v.Y, v.Z) }

// UnmarshalJSON reads [x, y] or [x, y, z]. It also reads {"X": x, "Y": y, "Z": z}, which Go programs may have stored.
func (v *Vec) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte("{")) {
		type object Vec
		return json.Unmarshal(text, (*object)(v))
	}
	return unmarshalNumbers(text, &v.X, &v.Y, &v.Z)
}

// MarshalJSON writes [length, width].
func (s Size) MarshalJSON() ([]byte, error) { return marshalNumbers(s.Length, s.Width) }

// UnmarshalJSON reads [length, width].
func (s *Size) UnmarshalJSON(text []byte) error { return unmarshalNumbers(text, &s.Length, &s.Width) }

// marshalNumbers writes a list in which each number reads back exactly. A whole
// number of hundredths never has an exponent.
func marshalNumbers(numbers ...float64) ([]byte, error) {
	text := append(make([]byte, 0, 64), '[')
	for _, x := range numbers {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return nil, fmt.Errorf("%v is not a finite number", x)
		}
		format := byte('g')
		if math.Abs(x) <= 1e13 && math.Round(x*100)/100 == x {
			format = 'f'
		}
		text = strconv.AppendFloat(text, x+0, format, -1, 64) // adding 0 turns -0 into 0
		text = append(text, ',')
	}
	text[len(text)-1] = ']'
	return text, nil
}

// unmarshalNumbers reads a list of at least two numbers into fields, and zeroes the fields that are left over.
func unmarshalNumbers(text []byte, fields ...*float64) error {
	var numbers []float64
	err := json.Unmarshal(text, &numbers)
	if err != nil || numbers == nil {
		return err
	}
	if len(numbers) < 2 || len(numbers) > len(fields) {
		return fmt.Errorf("game: %.40s has the wrong length: a position is two or three numbers, and a size two", text)
	}
	numbers = append(numbers, 0)
	for i, field := range fields {
		*field = numbers[i]
	}
	return nil
}

// MarshalJSON writes the value, or null if there is none.
func (o Opt[T]) MarshalJSON() ([]byte, error) { return json.Marshal(pointer(o.value, o.set)) }

// UnmarshalJSON reads a value, or null for none. It reads {}, which Go programs may have stored, as none too.
func (o *Opt[T]) UnmarshalJSON(text []byte) error {
	if string(text) == "{}" {
		text = []byte("null")
	}
	var value *T
	err := json.Unmarshal(text, &value)
	*o = Opt[T]{valueOf(value), value != nil}
	return err
}

// commandJSON is a command as the protocol spells it.
type commandJSON struct {
	ID      int          `json:"id"`
	Do      Action       `json:"do"`
	Machine string       `json:"machine"`
	Until   float64      `json:"until,omitzero"`
	Team    string       `json:"team,omitzero"`
	Vehicle string       `json:"vehicle,omitzero"`
	Player  string       `json:"player,omitzero"`
	Seq     int          `json:"seq,omitzero"`
	Mode    string       `json:"mode,omitzero"`
	Town    string       `json:"town,omitzero"`
	Pos     *Vec         `json:"pos,omitzero"`
	Dir     Opt[float64] `json:"dir,omitzero"`
	Up      *Vec         `json:"up,omitzero"`
	Vel     *Vec         `json:"vel,omitzero"`
	// Speed is a number, or the speed mode of DoGear.
	Speed any       `json:"speed,omitzero"`
	Tier  *int      `json:"tier,omitzero"`
	Route []Vec     `json:"route,omitzero"`
	Dirs  []float64 `json:"dirs,omitzero"`
	Rays  []Ray     `json:"rays,omitzero"`
	Text  string    `json:"text,omitzero"`
	// Gear is in no answer. It keeps a speed mode that is set on another action than DoGear.
	Gear Gear `json:"gear,omitzero"`
}

// MarshalJSON writes the fields that the command's action uses, even if they are zero, and any others that are set.
func (c Command) MarshalJSON() ([]byte, error) {
	order, right, tow := c.Do == DoOrder, c.Do == DoRight, c.Do == DoTow
	out := commandJSON{
		ID: c.ID, Do: c.Do, Machine: c.Machine, Until: c.Until, Team: c.Team, Vehicle: c.Vehicle, Player: c.Player,
		Seq: c.Seq, Mode: c.Mode, Town: c.Town, Dir: c.Dir, Text: c.Text, Gear: c.Gear,
		Pos:   field(c.Pos, order || right || c.Do == DoBackOff || c.Do == DoPlace),
		Up:    field(c.Up, right),
		Vel:   field(c.Vel, right),
		Tier:  field(c.Tier, order),
		Route: list(c.Route, order || tow || c.Do == DoDetour),
		Dirs:  list(c.Dirs, tow),
		Rays:  list(c.Rays, c.Do == DoProbe),
	}
	switch {
	case c.Do == DoGear:
		out.Speed, out.Gear = c.Gear, ""
	case c.Speed != 0 || tow || c.Do == DoReverse || c.Do == DoHop:
		out.Speed = c.Speed
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads a command of an answer. An empty list becomes nil.
func (c *Command) UnmarshalJSON(text []byte) error {
	var in commandJSON
	err := json.Unmarshal(text, &in)
	*c = Command{
		ID: in.ID, Do: in.Do, Machine: in.Machine, Until: in.Until, Team: in.Team, Vehicle: in.Vehicle, Player: in.Player,
		Seq: in.Seq, Mode: in.Mode, Town: in.Town, Dir: in.Dir, Text: in.Text, Gear: in.Gear,
		Pos: valueOf(in.Pos), Up: valueOf(in.Up), Vel: valueOf(in.Vel), Tier: valueOf(in.Tier),
		Route: list(in.Route, false), Dirs: list(in.Dirs, false), Rays: list(in.Rays, false),
	}
	switch speed := in.Speed.(type) {
	case float64:
		c.Speed = speed
	case string:
		c.Gear = Gear(speed)
	case nil:
	default:
		return fmt.Errorf("game: the speed of command %d must be a number or a speed mode", c.ID)
	}
	return err
}

// field returns nil, which leaves a field out, for a zero value that is not required.
func field[T comparable](value T, required bool) *T {
	var zero T
	return pointer(value, required || value != zero)
}

// list returns nil, which leaves a field out, for an empty list that is not required.
func list[T any](items []T, required bool) []T {
	switch {
	case len(items) > 0:
		return items
	case required:
		return []T{}
	default:
		return nil
	}
}

func pointer[T any](value T, present bool) *T {
	if !present {
		return nil
	}
	return &value
}

func valueOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// UnmarshalText reads a side as [ParseSide] does. It keeps an unknown name, for the engine to refuse.
func (s *Side) UnmarshalText(text []byte) error {
	*s, _ = ParseSide(string(text))
	return nil
}

// UnmarshalText reads a mode in any letter case.
func (m *Mode) UnmarshalText(text []byte) error { return lowerCase(m, text) }

// UnmarshalText reads a kind in any letter case.
func (k *VehicleKind) UnmarshalText(text []byte) error { return lowerCase(k, text) }

// UnmarshalText reads a kind in any letter case.
func (k *RoadKind) UnmarshalText(text []byte) error { return lowerCase(k, text) }

// UnmarshalText reads a kind in any letter case.
func (k *HitKind) UnmarshalText(text []byte) error { return lowerCase(k, text) }

// UnmarshalText reads an action in any letter case.
func (a *Action) UnmarshalText(text []byte) error { return lowerCase(a, text) }

func lowerCase[Word ~string](word *Word, text []byte) error {
	*word = Word(strings.ToLower(string(text)))
	return nil
}
