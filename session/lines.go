package session

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/winch/winch/internal/textfile"
)

// maxLine is the longest line that a host may send, without its line end.
const maxLine = 16 << 20

// lines splits a stream into lines in bounded memory.
type lines struct {
	source io.Reader
	reader *bufio.Reader
	number int
	line   []byte
	// overlong is set while the rest of a refused line is still to be skipped.
	overlong bool
}

// next returns the next line that is not blank, good until the next call. An
// overlong one is refused as soon as it passes the limit, since it may never end.
func (l *lines) next() ([]byte, error) {
	if l.reader == nil { // not sooner, because Decode waits for input
		l.reader = bufio.NewReaderSize(textfile.Decode(l.source), 64<<10)
	}
	l.line = l.line[:0]
	for {
		piece, err := l.reader.ReadSlice('\n')
		more := errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !more && (!errors.Is(err, io.EOF) || len(piece)+len(l.line) == 0) {
			return nil, err
		}
		if l.overlong {
			l.overlong = more
			continue
		}
		if len(l.line) == 0 {
			l.number++
		}
		l.line = append(l.line, piece...)
		if len(bytes.TrimSuffix(bytes.TrimSuffix(l.line, []byte("\n")), []byte("\r"))) > maxLine {
			l.overlong = more
			return nil, &LineError{l.number, fmt.Errorf("longer than the limit of %d MiB", maxLine>>20)}
		}
		if more {
			continue
		}
		// Joined files have a byte order mark at the start of each part.
		if line := bytes.TrimSpace(bytes.TrimPrefix(l.line, []byte("\ufeff"))); len(line) > 0 {
			return line, nil
		}
		l.line = l.line[:0]
	}
}
