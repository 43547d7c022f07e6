package session

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/jsonread"
)

var decoding = json.JoinOptions(jsonread.AnyCase, json.WithUnmarshalers(json.JoinUnmarshalers(
	json.UnmarshalFromFunc(readVec), json.UnmarshalFromFunc(readInt), json.UnmarshalFromFunc(readSide), json.UnmarshalFromFunc(readSize),
	json.UnmarshalFromFunc(readText), json.UnmarshalFromFunc(readSetting),
	readOpt[game.Vec](), readOpt[float64](), readOpt[int](),
	readWord[game.Mode](), readWord[game.VehicleKind](), readWord[game.RoadKind](),
	json.UnmarshalFromFunc(readTown), json.UnmarshalFromFunc(readRoad), json.UnmarshalFromFunc(readTeam),
	json.UnmarshalFromFunc(readLeader), json.UnmarshalFromFunc(readVehicle), json.UnmarshalFromFunc(readPlayer),
	json.UnmarshalFromFunc(readFlip), json.UnmarshalFromFunc(readRefusal), json.UnmarshalFromFunc(readPlace),
)))

// decode reads a line as either a world or a frame. It checks the shape and
// that no field without a default is missing; the engine checks the values.
func decode(line []byte) (world *game.World, frame *game.Frame, err error) {
	kind, err := messageType(line)
	switch {
	case err != nil:
	case strings.EqualFold(kind, "world"):
		world = &game.World{}
		err = json.Unmarshal(line, world, decoding)
	case strings.EqualFold(kind, "frame"):
		var timed struct {
			game.Frame
			T *float64 `json:"t"`
		}
		if err = json.Unmarshal(line, &timed, decoding); err == nil && timed.T == nil {
			err = errors.New("t: missing")
		} else if err == nil {
			frame, timed.Frame.T = &timed.Frame, *timed.T
		}
	default:
		err = fmt.Errorf(`type: %.40q is not "world" or "frame"`, kind)
	}
	if err != nil {
		return nil, nil, jsonread.Explain(err)
	}
	return world, frame, nil
}

// messageType reads no further than the field "type", which is mostly the first.
func messageType(line []byte) (string, error) {
	if bytes.IndexByte(line[:min(2, len(line))], 0) >= 0 {
		return "", errors.New("not UTF-8; UTF-16 needs its byte order mark")
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(line))
	if dec.PeekKind() != '{' {
		return "", fmt.Errorf("not a JSON object: %.40q", line)
	}
	_, _ = dec.ReadToken() // the brace
	for {
		name, err := dec.ReadToken()
		switch {
		case err != nil:
			return "", err
		case name.Kind() == '}':
			return "", errors.New("type: missing")
		case strings.EqualFold(name.String(), "type"):
			var kind string
			err := json.UnmarshalDecode(dec, &kind)
			return kind, err
		}
		if err := dec.SkipValue(); err != nil {
			return "", err
		}
	}
}

// nowhere is put in a position before its object is read. JSON cannot spell
// it, so if it is still there afterwards, the position was left out.
var nowhere = game.Vec{X: math.NaN()}

func given(p game.Vec) bool { return !math.IsNaN(p.X) }

// maxItems bounds a list of objects or ids, and the owners and settings, while
// they are read, before they can fill the memory.
const maxItems = 100_000

// room returns an error if the next value is one too many.
func room(dec *jsontext.Decoder) error {
	switch within, n := dec.StackIndex(dec.StackDepth()); {
	case within == '[' && n >= maxItems:
		return jsonread.At(dec, fmt.Sprintf("the list goes on past the limit of %d items", maxItems))
	case within == '{' && n >= 2*maxItems: // a name counts too
		return jsonread.At(dec, fmt.Sprintf("the object goes on past the limit of %d fields", maxItems))
	default:
		return nil
	}
}

// readObject reads the fields of an object, after which missing names one that
// it needs and lacks. Checking each as it is read also keeps a line of empty
// objects from growing a hundredfold in memory. Each caller passes a type of
// its own, or else the decoder would call it again.
func readObject(dec *jsontext.Decoder, fields any, missing func() string) error {
	if err := room(dec); err != nil {
		return err
	}
	if dec.PeekKind() == 'n' {
		if err := dec.SkipValue(); err != nil {
			return err
		}
		return jsonread.At(dec, "must be an object")
	}
	if err := json.UnmarshalDecode(dec, fields); err != nil {
		return err
	}
	if name := missing(); name != "" {
		return jsonread.At(dec, "missing", name)
	}
	return nil
}

// unless returns the name of a field that is not present.
func unless(present bool, name string) string {
	if present {
		return ""
	}
	return name
}

func readTown(dec *jsontext.Decoder, t *game.Town) error {
	type fields game.Town
	t.Pos = nowhere
	return readObject(dec, (*fields)(t), func() string { return unless(given(t.Pos), "pos") })
}

func readPlace(dec *jsontext.Decoder, p *game.Place) error {
	type fields game.Place
	p.Pos = nowhere
	err := readObject(dec, (*fields)(p), func() string { return unless(given(p.Pos), "pos") })
	p.Cause = strings.ToLower(p.Cause)
	return err
}

func readRoad(dec *jsontext.Decoder, r *game.Road) error {
	type fields game.Road
	return readObject(dec, (*fields)(r), func() string { return unless(r.Points != nil, "points") })
}

func readTeam(dec *jsontext.Decoder, t *game.Team) error {
	type fields game.Team
	t.Leader.Pos = nowhere
	return readObject(dec, (*fields)(t), func() string { return cmp.Or(unless(t.Side != "", "side"), unless(given(t.Leader.Pos), "leader")) })
}

func readLeader(dec *jsontext.Decoder, l *game.Leader) error {
	type fields game.Leader
	return readObject(dec, (*fields)(l), func() string { return unless(given(l.Pos), "pos") })
}

func readVehicle(dec *jsontext.Decoder, v *game.Vehicle) error {
	type fields game.Vehicle
	v.Pos = nowhere
	return readObject(dec, (*fields)(v), func() string { return unless(given(v.Pos), "pos") })
}

func readPlayer(dec *jsontext.Decoder, p *game.Player) error {
	type fields game.Player
	p.Pos = nowhere
	return readObject(dec, (*fields)(p), func() string { return unless(given(p.Pos), "pos") })
}

func readFlip(dec *jsontext.Decoder, f *game.Flip) error {
	type fields game.Flip
	return readObject(dec, (*fields)(f), func() string { return cmp.Or(unless(f.Player != "", "player"), unless(f.Vehicle != "", "vehicle")) })
}

func readRefusal(dec *jsontext.Decoder, r *game.Refusal) error {
	type fields game.Refusal
	r.ID = math.MinInt // which readInt never gives
	return readObject(dec, (*fields)(r), func() string { return unless(r.ID != math.MinInt, "id") })
}
