package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

const (
	// MaxLine is the longest line, without its line end.
	MaxLine = 16 << 20
	// keptBuffer is the most memory that an earlier long line may go on holding.
	keptBuffer = 1 << 20
	readSize   = 64 << 10
)

// ErrLongLine is the error for a line over the limit. Reading can go on after it.
var ErrLongLine = fmt.Errorf("longer than the limit of %d MiB", MaxLine>>20)

// Lines splits a stream into lines in bounded memory.
type Lines struct {
	reader *bufio.Reader
	number int
	line   []byte
	// overlong is set while the rest of a refused line is still to be skipped.
	overlong bool
}

// NewLines returns the lines of r, which it decodes.
func NewLines(r io.Reader) *Lines { return &Lines{reader: bufio.NewReaderSize(Decode(r), readSize)} }

// Number returns the number of the line last read, counting from 1.
func (l *Lines) Number() int { return l.number }

// Ended reports whether the line last read had its line end.
func (l *Lines) Ended() bool { return bytes.HasSuffix(l.line, []byte("\n")) }

// Next returns the next line that is not blank, which is valid until the next call.
// An overlong line is refused as soon as it passes the limit, since it may never end.
func (l *Lines) Next() ([]byte, error) {
	if cap(l.line) > keptBuffer && len(l.line) < keptBuffer/2 {
		l.line = nil
	}
	l.line = l.line[:0]
	for {
		piece, err := l.reader.ReadSlice('\n')
		more := errors.Is(err, bufio.ErrBufferFull)
		lastLine := errors.Is(err, io.EOF) && len(piece)+len(l.line) > 0
		if err != nil && !more && !lastLine {
			return nil, err
		}
		if l.overlong {
			l.overlong = more
			continue
		}
		if len(l.line) == 0 {
			l.number++
		}
		// Growing by append's small steps would leave five times a long line as garbage.
		need := len(l.line) + len(piece)
		if need > cap(l.line) {
			l.line = append(make([]byte, 0, min(2*need, MaxLine+2*readSize)), l.line...)
		}
		l.line = append(l.line, piece...)
		if len(bytes.TrimSuffix(bytes.TrimSuffix(l.line, []byte("\n")), []byte("\r"))) > MaxLine {
			l.overlong, l.line = more, nil
			return nil, ErrLongLine
		}
		if more {
			continue
		}
		// Joined files have a byte order mark at the start of each part.
		line := bytes.TrimSpace(bytes.TrimPrefix(l.line, []byte("\ufeff")))
		if len(line) > 0 {
			return line, nil
		}
		l.line = l.line[:0]
	}
}
