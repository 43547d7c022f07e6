package session

import (
	"bytes"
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
	json.UnmarshalFromFunc(readVec), json.UnmarshalFromFunc(readSize),
	json.UnmarshalFromFunc(readFloat), json.UnmarshalFromFunc(readInt), json.UnmarshalFromFunc(readSeed),
	json.UnmarshalFromFunc(readText), json.UnmarshalFromFunc(readWord), json.UnmarshalFromFunc(readSetting),
	json.UnmarshalFromFunc(readOpt[game.Vec]), json.UnmarshalFromFunc(readOpt[float64]), json.UnmarshalFromFunc(readOpt[int]),
	json.UnmarshalFromFunc(readTown), json.UnmarshalFromFunc(readRoad), json.UnmarshalFromFunc(readPlace),
	json.UnmarshalFromFunc(readTeam), json.UnmarshalFromFunc(readLeader), json.UnmarshalFromFunc(readVehicle),
	json.UnmarshalFromFunc(readPlayer), json.UnmarshalFromFunc(readFlip), json.UnmarshalFromFunc(readRefusal),
	json.UnmarshalFromFunc(readProbe), json.UnmarshalFromFunc(readHit),
)))

// decode reads a line as either a world or a frame. It checks the shape and
// that no required field is missing; the engine checks the values.
func decode(line []byte) (Message, error) {
	kind, err := messageType(line)
	if err != nil {
		return Message{}, err
	}
	switch strings.ToLower(kind) {
	case "world":
		world := &game.World{}
		return Message{World: world}, json.Unmarshal(line, world, decoding)
	case "frame":
		frame := &game.Frame{T: noNumber}
		err := json.Unmarshal(line, frame, decoding)
		if err == nil && math.IsNaN(frame.T) {
			err = errors.New("t: missing")
		}
		return Message{Frame: frame}, err
	default:
		return Message{}, fmt.Errorf(`type: %.40q is not "world" or "frame"`, kind)
	}
}

// messageType reads no further than the field "type", which is usually the first.
func messageType(line []byte) (kind string, err error) {
	if bytes.IndexByte(line[:min(2, len(line))], 0) >= 0 {
		return "", errors.New("not UTF-8; UTF-16 needs its byte order mark")
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(line))
	if dec.PeekKind() != '{' {
		return "", fmt.Errorf("not a JSON object: %.40q", line)
	}
	_, err = dec.ReadToken()
	for err == nil {
		var name jsontext.Token
		name, err = dec.ReadToken()
		switch {
		case err != nil:
		case name.Kind() == '}':
			err = errors.New("type: missing")
		case strings.EqualFold(name.String(), "type"):
			err = json.UnmarshalDecode(dec, &kind)
			return kind, err
		default:
			err = dec.SkipValue()
		}
	}
	return "", err
}

// A required field is set to one of these before its object is read. If it
// still has that value afterwards, it was left out.
var (
	noNumber   = math.NaN()
	noPosition = game.Vec{X: noNumber}
)

const noIndex = -math.MaxInt32

// maxItems bounds each list of objects or ids, and the owners and settings,
// while they are read, before they can fill the memory.
const maxItems = 100_000

// checkItems returns an error if the next value is one too many.
func checkItems(dec *jsontext.Decoder) error {
	within, n := dec.StackIndex(dec.StackDepth())
	switch {
	case within == '[' && n >= maxItems:
		return jsonread.At(dec, fmt.Sprintf("the list goes on past the limit of %d items", maxItems))
	case within == '{' && n >= 2*maxItems: // a name counts too
		return jsonread.At(dec, fmt.Sprintf("the object goes on past the limit of %d fields", maxItems))
	default:
		return nil
	}
}

// required is the name of a field and a pointer to it.
type required struct {
	name  string
	field any
}

func (r required) missing() bool {
	switch field := r.field.(type) {
	case *game.Vec:
		return math.IsNaN(field.X)
	case *float64:
		return math.IsNaN(*field)
	case *int:
		return *field == noIndex
	case *string:
		return *field == ""
	case *[]game.Vec:
		return *field == nil
	default:
		panic("session: no test for a missing " + r.name)
	}
}

// readObject reads an object and checks its required fields at once, which
// keeps a line of empty objects from growing a hundredfold in memory. Each
// caller passes a type of its own, or else the decoder would call it again.
func readObject(dec *jsontext.Decoder, object any, fields ...required) error {
	err := checkItems(dec)
	if err != nil {
		return err
	}
	null := dec.PeekKind() == 'n'
	err = json.UnmarshalDecode(dec, object)
	if err != nil {
		return err
	}
	if null {
		return jsonread.At(dec, "must be an object")
	}
	for _, f := range fields {
		if f.missing() {
			return jsonread.At(dec, "missing", f.name)
		}
	}
	return nil
}

func readTown(dec *jsontext.Decoder, t *game.Town) error {
	type object game.Town
	t.Pos = noPosition
	return readObject(dec, (*object)(t), required{"pos", &t.Pos})
}

func readPlace(dec *jsontext.Decoder, p *game.Place) error {
	type object game.Place
	p.Pos = noPosition
	err := readObject(dec, (*object)(p), required{"pos", &p.Pos})
	p.Cause = strings.ToLower(p.Cause)
	return err
}

func readRoad(dec *jsontext.Decoder, r *game.Road) error {
	type object game.Road
	return readObject(dec, (*object)(r), required{"points", &r.Points})
}

func readTeam(dec *jsontext.Decoder, t *game.Team) error {
	type object game.Team
	t.Leader.Pos = noPosition
	return readObject(dec, (*object)(t), required{"side", (*string)(&t.Side)}, required{"leader", &t.Leader.Pos})
}

func readLeader(dec *jsontext.Decoder, l *game.Leader) error {
	type object game.Leader
	return readObject(dec, (*object)(l), required{"pos", &l.Pos})
}

func readVehicle(dec *jsontext.Decoder, v *game.Vehicle) error {
	type object game.Vehicle
	v.Pos = noPosition
	return readObject(dec, (*object)(v), required{"pos", &v.Pos})
}

func readPlayer(dec *jsontext.Decoder, p *game.Player) error {
	type object game.Player
	p.Pos = noPosition
	return readObject(dec, (*object)(p), required{"pos", &p.Pos})
}

func readFlip(dec *jsontext.Decoder, f *game.Flip) error {
	type object game.Flip
	return readObject(dec, (*object)(f), required{"player", &f.Player}, required{"vehicle", &f.Vehicle})
}

func readRefusal(dec *jsontext.Decoder, r *game.Refusal) error {
	type object game.Refusal
	r.ID = noIndex
	return readObject(dec, (*object)(r), required{"id", &r.ID})
}

func readProbe(dec *jsontext.Decoder, p *game.Probe) error {
	type object game.Probe
	p.ID = noIndex
	return readObject(dec, (*object)(p), required{"id", &p.ID})
}

func readHit(dec *jsontext.Decoder, h *game.Hit) error {
	type object game.Hit
	h.Ray, h.At = noIndex, noNumber
	return readObject(dec, (*object)(h), required{"ray", &h.Ray}, required{"at", &h.At}, required{"what", (*string)(&h.What)})
}
