package session

import (
	"errors"
	"fmt"
	"io"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/textfile"
)

// Reader reads the lines that a host sends.
type Reader struct {
	lines *textfile.Lines
	quick quick
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader { return &Reader{lines: textfile.NewLines(r)} }

// Message is a host's line: either a world or a frame.
//
// A World is the caller's to keep. A Frame and its lists are good only until the
// next Read, which may write over them; the strings in it stay as they are.
type Message struct {
	// Line counts from 1.
	Line  int
	World *game.World
	Frame *game.Frame
}

// LineError tells of a line that could not be used. The line has changed
// nothing, and the session can go on.
type LineError struct {
	// Line counts from 1.
	Line int
	Err  error
	// Cut is set if the input ended in the middle of the line.
	Cut bool
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Read returns the next line that is not blank. It checks the line's shape, and
// leaves its values to the engine. Its error is a *LineError, io.EOF at the end
// of the input, or the underlying reader's.
func (r *Reader) Read() (Message, error) {
	line, err := r.lines.Next()
	m := Message{Line: r.lines.Number()}
	if errors.Is(err, textfile.ErrLongLine) {
		return Message{}, &LineError{Line: m.Line, Err: err}
	} else if err != nil {
		return Message{}, err
	}
	if m.Frame = r.quick.frame(line); m.Frame != nil {
		return m, nil
	}
	if m.World, m.Frame, err = decode(line); err != nil {
		return Message{}, &LineError{m.Line, err, !r.lines.Ended()}
	}
	return m, nil
}
