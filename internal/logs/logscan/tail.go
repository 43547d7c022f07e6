package logscan

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A file is known again by its head and the last bytes read. Up to keptEnd of
// those are kept, to know a log that has been trimmed to its last lines.
const (
	headSize = 64 << 10
	endSize  = 1 << 10
	keptEnd  = 1 << 20
)

// Tail follows a log that is being written. It holds the file open only while
// it reads, and knows it by its content: renaming, copying and truncating keep
// a file's identity or change it in too many different ways.
type Tail struct {
	path  string
	found func(*Line)
	progress
	// former are the heads of the last files that stood at the path.
	former [][]byte
	// dormant is set if the file is old, and lost if it is neither at its path nor beside it.
	dormant, lost bool
}

// longStill is the age at which a log is taken to be finished.
const longStill = time.Hour

// Dormant reports whether the log is unlikely to grow, so that it may be polled less often.
func (t *Tail) Dormant() bool { return t.dormant }

// progress is how much of a file has been read.
type progress struct {
	lines     *Writer
	offset    int64
	head, end []byte // of what has been read
}

func (p *progress) Write(text []byte) (int, error) {
	p.offset += int64(len(text))
	p.head = append(p.head, text[:min(len(text), headSize-len(p.head))]...)
	if p.end = append(p.end, text...); len(p.end) > 2*keptEnd {
		p.end = append(p.end[:0], p.end[len(p.end)-keptEnd:]...)
	}
	return p.lines.Write(text)
}

// NewTail returns a Tail that starts at the beginning of the file.
func NewTail(path string, found func(*Line)) *Tail {
	t := &Tail{path: path, found: found}
	t.restart(nil)
	return t
}

// restart begins a new file, which starts with some text that has been read before.
func (t *Tail) restart(known []byte) {
	found := func(*Line) {}
	t.progress = progress{lines: NewWriter(func(l *Line) { found(l) })}
	_, _ = t.Write(known) // for the lines' numbers; it was good enough the first time
	found, t.lost = t.found, false
}

// overlap returns the start of a file, as far as that is the end of what has been read.
func (t *Tail) overlap(f *os.File) []byte {
	start := readAt(f, 0, len(t.end))
	firstLine := start[:bytes.IndexByte(start, '\n')+1]
	for end, tries := t.end, 0; len(firstLine) > 0 && tries < 100; end, tries = end[1:], tries+1 {
		at := bytes.Index(end, firstLine)
		if at < 0 {
			break
		}
		if end = end[at:]; bytes.HasPrefix(start, end) {
			return start[:len(end)]
		}
	}
	return nil
}

// Poll hands on the lines that have ended since the last call. A file that is
// not there is no error, since it may be in the middle of its rotation.
func (t *Tail) Poll() error {
	f, err := open(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		return t.drainRotated()
	} else if err != nil {
		return err
	}
	defer f.Close()
	if t.continues(f) {
		t.lost = false
	} else {
		if bytes.HasPrefix(t.head, readAt(f, 0, len(t.head))) && t.shorter(f) {
			return t.drainRotated() // so far it may be the same log, being copied here afresh
		}
		if err := errors.Join(t.drainRotated(), t.lines.Close()); err != nil {
			return err
		}
		t.former = append(t.former[max(0, len(t.former)-8):], t.head)
		t.restart(t.overlap(f))
	}
	err = t.drain(f)
	info, _ := f.Stat() // without which it only counts as live
	if t.dormant = info != nil && time.Since(info.ModTime()) > longStill; t.dormant && len(t.end) > endSize {
		t.end = slices.Clone(t.end[len(t.end)-endSize:]) // or a year's logs would keep a megabyte each
	}
	return err
}

// continues reports whether a file has what has been read so far.
func (t *Tail) continues(f *os.File) bool {
	end := t.end[max(0, len(t.end)-endSize):]
	return bytes.Equal(readAt(f, t.offset-int64(len(end)), len(end)), end) && bytes.Equal(readAt(f, 0, len(t.head)), t.head)
}

func (t *Tail) shorter(f *os.File) bool { return len(readAt(f, t.offset-1, 1)) == 0 }

func (t *Tail) drain(f *os.File) error {
	_, err := io.Copy(&t.progress, io.NewSectionReader(f, t.offset, 1<<62))
	return err
}

// drainRotated looks beside the log for where it has been moved or copied to,
// and reads what was written there after the last poll.
func (t *Tail) drainRotated() error {
	if t.lost || t.offset == 0 {
		return nil
	}
	t.lost = true
	entries, _ := os.ReadDir(filepath.Dir(t.path)) // with no folder there is nothing to find
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			continue
		}
		if f, err := open(filepath.Join(filepath.Dir(t.path), entry.Name())); err == nil {
			if t.continues(f) {
				t.lost, err = false, t.drain(f)
			}
			if err := errors.Join(err, f.Close()); err != nil {
				return err
			}
		}
	}
	return nil
}

// Known reports whether a file is a rotated copy of what one of some Tails has read.
func Known(path string, tails []*Tail) bool {
	f, err := open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start := readAt(f, 0, headSize)
	same := func(head []byte) bool {
		n := min(len(head), len(start))
		return len(head) > 0 && bytes.Equal(head[:n], start[:n])
	}
	return slices.ContainsFunc(tails, func(t *Tail) bool { return same(t.head) || slices.ContainsFunc(t.former, same) })
}

// readAt returns as many of n bytes as there are.
func readAt(f *os.File, offset int64, n int) []byte {
	text := make([]byte, n)
	n, _ = f.ReadAt(text, offset)
	return text[:n]
}
