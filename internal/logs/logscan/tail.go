package logscan

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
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

// dormantAge is the age at which a log is taken to be finished.
const dormantAge = time.Hour

// Tail follows a log that is being written. It holds the file open only while
// it reads, and knows it by its content: renaming, copying and truncating keep
// a file's identity or change it in too many different ways.
type Tail struct {
	path     string
	encoding Encoding
	found    func(*Line)
	progress
	// formerHeads are the heads of the last files that stood at the path.
	formerHeads [][]byte
	// examined has the files beside the log that were looked at since the log last grew.
	examined map[string]stamp
	dormant  bool
}

// progress is how much of a file has been read.
type progress struct {
	lines     io.WriteCloser
	offset    int64
	head, end []byte // of what has been read
}

func (p *progress) Write(text []byte) (int, error) {
	p.offset += int64(len(text))
	p.head = append(p.head, text[:min(len(text), headSize-len(p.head))]...)
	p.end = append(p.end, text...)
	if len(p.end) > 2*keptEnd {
		p.end = append(p.end[:0], p.end[len(p.end)-keptEnd:]...)
	}
	return p.lines.Write(text)
}

// lastRead returns the last bytes read, by which a file is known again.
func (p *progress) lastRead() []byte { return p.end[max(0, len(p.end)-endSize):] }

// NewTail returns a Tail that starts at the beginning of the file.
func (e Encoding) NewTail(path string, found func(*Line)) *Tail {
	t := &Tail{path: path, encoding: e, found: found, examined: map[string]stamp{}}
	_, older := t.lastRotation()
	t.formerHeads = [][]byte{older}
	t.restart(nil)
	return t
}

// Dormant reports whether the log is unlikely to grow, so that it may be polled less often.
func (t *Tail) Dormant() bool { return t.dormant }

// restart begins a new file, which starts with some text that has been read before.
func (t *Tail) restart(known []byte) {
	found := func(*Line) {}
	t.progress = progress{lines: t.encoding.NewWriter(func(l *Line) { found(l) })}
	_, _ = t.Write(known) // for the lines' numbers; it was good enough the first time
	found = t.found
	clear(t.examined)
}

// finishFile takes the last line of the file that has been followed so far.
func (t *Tail) finishFile() error {
	const keptHeads = 8
	t.formerHeads = append(t.formerHeads[max(0, len(t.formerHeads)-keptHeads):], t.head)
	return t.lines.Close()
}

// overlap returns the start of a file, as far as that is the end of what has been read.
func (t *Tail) overlap(f *os.File) []byte {
	const maxTries = 100
	start := readAt(f, 0, len(t.end))
	firstLine := start[:bytes.IndexByte(start, '\n')+1]
	end := t.end
	for range maxTries {
		at := bytes.Index(end, firstLine)
		if len(firstLine) == 0 || at < 0 {
			break
		}
		end = end[at:]
		if bytes.HasPrefix(start, end) {
			return start[:len(end)]
		}
		end = end[1:]
	}
	return nil
}

// Poll calls found for the lines that have ended since the last call. A file
// that is not there is no error, since it may be in the middle of its rotation.
func (t *Tail) Poll() error {
	f, err := open(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		return t.drainRotated()
	} else if err != nil {
		return err
	}
	defer f.Close()
	if !t.continues(f) {
		err = t.drainRotated()
		if err != nil || t.mayBeCopiedAfresh(f) {
			return err
		}
		err = t.finishFile()
		if err != nil {
			return err
		}
		t.restart(t.overlap(f))
	}
	if t.offset == 0 {
		err = t.readMissedRotation(f)
	}
	if err != nil {
		return err
	}
	grown, err := io.Copy(&t.progress, io.NewSectionReader(f, t.offset, 1<<62))
	if grown > 0 {
		clear(t.examined)
	}
	info, _ := f.Stat() // without which the log counts as live
	t.dormant = info != nil && time.Since(info.ModTime()) > dormantAge
	if t.dormant && len(t.end) > endSize {
		t.end = slices.Clone(t.lastRead()) // or a year's logs would keep a megabyte each
	}
	return err
}

// continues reports whether a file has what has been read so far.
func (t *Tail) continues(f *os.File) bool {
	end := t.lastRead()
	return bytes.Equal(readAt(f, t.offset-int64(len(end)), len(end)), end) && bytes.Equal(readAt(f, 0, len(t.head)), t.head)
}

// mayBeCopiedAfresh reports whether a file is so far only the beginning of what has been read.
func (t *Tail) mayBeCopiedAfresh(f *os.File) bool {
	shorter := len(readAt(f, t.offset-1, 1)) == 0
	return shorter && bytes.HasPrefix(t.head, readAt(f, 0, len(t.head)))
}

// readAt returns as many of n bytes as there are.
func readAt(f *os.File, offset int64, n int) []byte {
	text := make([]byte, n)
	n, _ = f.ReadAt(text, offset)
	return text[:n]
}
