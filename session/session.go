// Package session speaks the protocol between a host and winch: JSON objects,
// one a line. The host sends a world and then frames, and gets a line in
// answer to each.
package session

import (
	"errors"
	"fmt"
	"io"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// Session runs an engine on the lines that a host sends.
type Session struct {
	lines   lines
	options engine.Options
	engine  *engine.Engine
}

// New returns a session that reads from r.
func New(r io.Reader, options engine.Options) *Session {
	return &Session{lines: lines{source: r}, options: options}
}

// Answer is what the engine made of a line.
type Answer struct {
	// World is set if the line was a world, which starts a new mission.
	World *game.World
	// T and the Result are set if it was a frame.
	T float64
	engine.Result
}

// LineError tells of a line that could not be used. The line has changed
// nothing, and the session can go on.
type LineError struct {
	// Line counts from 1.
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Next reads and answers the next line that is not blank. Its error is a
// *LineError, io.EOF at the end of the input, or the reader's own.
func (s *Session) Next() (Answer, error) {
	line, err := s.lines.next()
	if err != nil {
		return Answer{}, err
	}
	answer, err := s.answer(line)
	if err != nil {
		return Answer{}, &LineError{s.lines.number, err}
	}
	return answer, nil
}

func (s *Session) answer(line []byte) (Answer, error) {
	world, frame, err := decode(line)
	switch {
	case err != nil:
		return Answer{}, err
	case world != nil:
		next, err := engine.New(*world, s.options)
		if err == nil {
			s.engine = next
		}
		return Answer{World: world}, err
	case s.engine == nil:
		return Answer{}, errors.New("type: a frame needs a world before it")
	default:
		result, err := s.engine.Step(*frame)
		return Answer{T: frame.T, Result: result}, err
	}
}

// Serve answers the lines of r on w until r ends. Each answer is one Write,
// made before the next line is read. A line that cannot be used is answered
// with its error and does not end the session.
func Serve(r io.Reader, w io.Writer, options engine.Options) error {
	s, out := New(r, options), NewWriter(w)
	for {
		answer, err := s.Next()
		if bad, ok := errors.AsType[*LineError](err); ok {
			err = out.WriteError(bad)
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = out.WriteAnswer(answer)
		}
		if err != nil {
			return err
		}
	}
}
