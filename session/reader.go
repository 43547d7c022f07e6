package session

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/jsonread"
	"github.com/winch/winch/internal/files/textfile"
)

// Reader reads the lines of either end of a session.
type Reader struct{ lines *textfile.Lines }

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader { return &Reader{lines: textfile.NewLines(r)} }

// Message is a host's line: either a world or a frame. Both are the caller's to keep.
type Message struct {
	// Line counts from 1.
	Line  int
	World *game.World
	Frame *game.Frame
}

// LineError reports a line that could not be used. The line has changed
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

// Read returns the host's next line that is not blank. It checks the line's
// shape, and leaves its values to the engine. Its error is a *LineError, io.EOF
// at the end of the input, or the underlying reader's.
func (r *Reader) Read() (Message, error) {
	line, err := r.next()
	if err != nil {
		return Message{}, err
	}
	m, err := decode(line)
	if err != nil {
		return Message{}, r.lineError(err)
	}
	m.Line = r.lines.Number()
	return m, nil
}

// ReadReply returns winch's next answer, for a host that is written in Go. Its errors are those of [Reader.Read].
func (r *Reader) ReadReply() (Reply, error) {
	line, err := r.next()
	if err != nil {
		return Reply{}, err
	}
	var reply Reply
	err = json.Unmarshal(line, &reply)
	if err != nil {
		return Reply{}, r.lineError(err)
	}
	return reply, nil
}

func (r *Reader) next() ([]byte, error) {
	line, err := r.lines.Next()
	if errors.Is(err, textfile.ErrLongLine) {
		return nil, &LineError{Line: r.lines.Number(), Err: err}
	}
	return line, err
}

func (r *Reader) lineError(err error) error {
	return &LineError{Line: r.lines.Number(), Err: jsonread.Explain(err), Cut: !r.lines.Ended()}
}
