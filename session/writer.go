package session

import (
	"bytes"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// Writer writes the lines of either end of a session, each in one Write.
type Writer struct {
	w    io.Writer
	line bytes.Buffer
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer) *Writer { return &Writer{w: w} }

var encoding = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true), json.WithMarshalers(json.JoinMarshalers(
	json.MarshalToFunc(writeVec), json.MarshalToFunc(writeCommand), json.MarshalToFunc(writeEvent),
)))

func (w *Writer) write(message any) error {
	w.line.Reset()
	if err := json.MarshalWrite(&w.line, message, encoding); err != nil {
		return err
	}
	w.line.WriteByte('\n')
	_, err := w.w.Write(w.line.Bytes())
	return err
}

// WriteWorld writes a host's world.
func (w *Writer) WriteWorld(world game.World) error {
	return w.write(&struct {
		Type string `json:"type"`
		game.World
	}{"world", world})
}

// WriteFrame writes a host's frame. A number that is not finite makes a line
// that a session refuses, as the engine would refuse the frame.
func (w *Writer) WriteFrame(frame game.Frame) error {
	w.line.Reset()
	w.line.Write(append(appendFrame(w.line.AvailableBuffer(), &frame), '\n'))
	_, err := w.w.Write(w.line.Bytes())
	return err
}

// WriteAnswer writes the answer to a world or a frame.
func (w *Writer) WriteAnswer(a Answer) error {
	if a.World != nil {
		return w.write(&struct {
			World string `json:"world"`
		}{a.World.Name})
	}
	return w.write(&struct {
		T        float64        `json:"t"`
		Commands []game.Command `json:"commands,omitempty"`
		Log      []game.Event   `json:"log,omitempty"`
	}{a.T, a.Commands, a.Events})
}

// WriteError writes the answer to a line that could not be used.
func (w *Writer) WriteError(err error) error {
	return w.write(&struct {
		Error string `json:"error"`
	}{err.Error()})
}

func writeVec(enc *jsontext.Encoder, v *game.Vec) error {
	return enc.WriteValue(appendVec(enc.AvailableBuffer(), *v))
}

func writeEvent(enc *jsontext.Encoder, e *game.Event) error {
	return json.MarshalEncode(enc, &struct {
		Machine string `json:"machine"`
		Line    string `json:"line"`
	}{e.Machine, rpt.Line(*e)})
}

// command is a command on the wire, where the fields of its action are present
// even if they are zero, and no others are.
type command struct {
	ID      int         `json:"id"`
	Do      game.Action `json:"do"`
	Machine string      `json:"machine"`
	Until   float64     `json:"until,omitzero"`
	Team    string      `json:"team,omitzero"`
	Vehicle string      `json:"vehicle,omitzero"`
	Player  string      `json:"player,omitzero"`
	Seq     int         `json:"seq,omitzero"`
	Mode    string      `json:"mode,omitzero"`
	Town    string      `json:"town,omitzero"`
	Pos     *game.Vec   `json:"pos,omitzero"`
	Dir     *float64    `json:"dir,omitzero"`
	Up      *game.Vec   `json:"up,omitzero"`
	Vel     *game.Vec   `json:"vel,omitzero"`
	Speed   any         `json:"speed,omitzero"`
	Tier    *int        `json:"tier,omitzero"`
	Route   *[]game.Vec `json:"route,omitzero"`
	Text    string      `json:"text,omitzero"`
}

func writeCommand(enc *jsontext.Encoder, c *game.Command) error {
	out := command{
		ID: c.ID, Do: c.Do, Machine: c.Machine, Until: c.Until, Team: c.Team, Vehicle: c.Vehicle, Player: c.Player,
		Seq: c.Seq, Mode: c.Mode, Town: c.Town, Text: c.Text,
	}
	if dir, ok := c.Dir.Get(); ok {
		out.Dir = &dir
	}
	switch c.Do {
	case game.DoOrder:
		out.Pos, out.Tier, out.Route = &c.Pos, &c.Tier, &c.Route
	case game.DoDetour:
		out.Route = &c.Route
	case game.DoReverse, game.DoHop:
		out.Speed = c.Speed
	case game.DoGear:
		out.Speed = c.Gear
	case game.DoBackOff, game.DoPlace:
		out.Pos = &c.Pos
	case game.DoRight:
		out.Pos, out.Up, out.Vel = &c.Pos, &c.Up, &c.Vel
	}
	return json.MarshalEncode(enc, &out)
}
