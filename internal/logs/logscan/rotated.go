package logscan

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// stamp tells whether a file has changed.
type stamp struct{ size, modified int64 }

// drainRotated looks beside the log for where it has been moved, copied or
// compressed to, and reads what was written there after the last poll.
func (t *Tail) drainRotated() error {
	if t.offset == 0 {
		return nil
	}
	dir := filepath.Dir(t.path)
	// A file that is being compressed may vanish between the listing and the reading. The second listing has its successor.
	for range 2 {
		entries, _ := os.ReadDir(dir) // with no folder there is nothing to find
		for _, entry := range entries {
			info, err := entry.Info()
			if err != nil || !info.Mode().IsRegular() {
				continue
			}
			now := stamp{info.Size(), info.ModTime().UnixNano()}
			if t.examined[entry.Name()] == now {
				continue
			}
			t.examined[entry.Name()] = now
			err = t.drainIfSame(filepath.Join(dir, entry.Name()))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// drainIfSame reads the rest of a file, if the file has what has been read so far.
func (t *Tail) drainIfSame(path string) error {
	f, err := Open(path)
	if err != nil {
		return nil //nolint:nilerr // a file that cannot be read is not the log
	}
	defer f.Close()
	start, _ := f.Peek(len(t.head)) // a shorter file differs
	if !bytes.Equal(start, t.head) {
		return nil
	}
	want := t.lastRead()
	_, _ = io.CopyN(io.Discard, f, t.offset-int64(len(want))) // a shorter file differs here too
	end, _ := f.Peek(len(want))
	if !bytes.Equal(end, want) {
		return nil
	}
	_, _ = f.Discard(len(want)) // they are in the buffer
	_, err = io.Copy(&t.progress, f)
	if errors.Is(err, ErrCut) { // it is still being compressed
		return nil
	}
	return err
}

// lastRotation returns the path and the head of the file that logrotate last made of the log, if there is one.
func (t *Tail) lastRotation() (path string, start []byte) {
	for _, path := range []string{t.path + ".1", t.path + ".1.gz"} {
		start = head(path, headSize)
		if len(start) > 0 {
			return path, start
		}
	}
	return "", nil
}

// readMissedRotation reads a file that was both written and rotated away between two polls.
func (t *Tail) readMissedRotation(live *os.File) error {
	path, start := t.lastRotation()
	if path == "" || t.knows(start) || startAlike(readAt(live, 0, headSize), start) {
		return nil
	}
	err := errors.Join(t.drainIfSame(path), t.finishFile())
	t.restart(nil)
	return err
}

// knows reports whether a file with this head has been read.
func (t *Tail) knows(start []byte) bool {
	return startAlike(t.head, start) || slices.ContainsFunc(t.formerHeads, func(former []byte) bool { return startAlike(former, start) })
}

func startAlike(known, start []byte) bool {
	n := min(len(known), len(start))
	return len(known) > 0 && bytes.Equal(known[:n], start[:n])
}

// Known reports whether a file is a copy of what one of some Tails has read, rotated or not.
func Known(path string, tails []*Tail) bool {
	start := head(path, headSize)
	return slices.ContainsFunc(tails, func(t *Tail) bool { return t.knows(start) })
}
