package session

import (
	"bytes"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// Writer writes the lines of either end of a session, each in one Write. If a
// number is not finite, it writes nothing and returns an error.
type Writer struct {
	w    io.Writer
	line bytes.Buffer
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer) *Writer { return &Writer{w: w} }

func (w *Writer) write(message any) error {
	w.line.Reset()
	err := json.MarshalWrite(&w.line, message, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if err != nil {
		return err
	}
	w.line.WriteByte('\n')
	_, err = w.w.Write(w.line.Bytes())
	return err
}

// WriteWorld writes a host's world.
func (w *Writer) WriteWorld(world game.World) error {
	return w.write(&struct {
		Type string `json:"type"`
		game.World
	}{"world", world})
}

// WriteFrame writes a host's frame.
func (w *Writer) WriteFrame(frame game.Frame) error {
	return w.write(&struct {
		Type string `json:"type"`
		game.Frame
	}{"frame", frame})
}

// WriteAnswer writes the answer to a world or a frame.
func (w *Writer) WriteAnswer(a Answer) error {
	if a.World != nil {
		return w.write(&Reply{World: game.Some(a.World.Name)})
	}
	reply := Reply{T: game.Some(a.T), Commands: a.Commands}
	for _, e := range a.Events {
		reply.Log = append(reply.Log, LogLine{e.Machine, rpt.Line(e)})
	}
	return w.write(&reply)
}

// WriteError writes the answer to a line that could not be used.
func (w *Writer) WriteError(err error) error { return w.write(&Reply{Error: err.Error()}) }
