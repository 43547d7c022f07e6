// Package recorder writes sessions to a folder, a file for each mission, within
// a cap on the disk that they use.
package recorder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/safefile"
	"github.com/winch/winch/internal/files/textfile"
	"github.com/winch/winch/session"
)

// Folder holds the recordings. It is safe for concurrent use.
type Folder struct {
	dir     string
	limit   int64
	started atomic.Int64

	mu   sync.Mutex
	used int64
	// finished are those that may be deleted to make room, the oldest first.
	finished []file
}

type file struct {
	path string
	size int64
}

// ours matches the names that Start gives. No other file is counted or deleted.
var ours = regexp.MustCompile(`^\d{8}T\d{6}Z-\d{4}-[a-z0-9_-]+\.jsonl$`)

// Open returns the folder, in which recordings may take up limit bytes. It
// fails if it cannot write there, so that this is known before any mission.
func Open(dir string, limit int64) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	trial, err := os.Create(filepath.Join(dir, "winch-trial.tmp")) // one name, so that a kill leaves nothing for good
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
	}
	if err := errors.Join(trial.Close(), os.Remove(trial.Name())); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir) // by name, which is by age
	f := &Folder{dir: dir, limit: limit}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() && ours.MatchString(entry.Name()) {
			f.finished = append(f.finished, file{filepath.Join(dir, entry.Name()), info.Size()})
			f.used += info.Size()
		}
	}
	return f, err
}

// reserve takes room for n bytes of a recording that has size already. Since a
// replay needs a mission from its start, only whole recordings make room.
func (f *Folder) reserve(size, n int64) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var undeletable error
	for i := 0; size+n <= f.limit && f.used+n > f.limit && i < len(f.finished); {
		err := os.Remove(f.finished[i].path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			undeletable = err // Windows keeps a file that somebody has open
			i++
			continue
		}
		f.used -= f.finished[i].size
		f.finished = slices.Delete(f.finished, i, i+1)
	}
	if f.used+n > f.limit {
		return cmp.Or(undeletable, fmt.Errorf("the missions under way fill the limit of %g MiB", math.Round(float64(f.limit)/(1<<20)*1000)/1000))
	}
	f.used += n
	return nil
}

// Recording is one mission's file. After an error it must be closed.
type Recording struct {
	file
	folder *Folder
	out    *os.File
	lines  *session.Writer
}

// Start begins a recording with its world.
func (f *Folder) Start(world game.World, now time.Time) (*Recording, error) {
	if err := os.MkdirAll(f.dir, 0o777); err != nil { // the operator may have cleared it away
		return nil, err
	}
	out, err := f.create(world.Name, now)
	if err != nil {
		return nil, err
	}
	r := &Recording{file: file{path: out.Name()}, folder: f, out: out}
	r.lines = session.NewWriter(r)
	world.Recorded = now.UTC().Format(time.RFC3339)
	if err := r.lines.WriteWorld(world); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// create makes a file under the next name that is free. An earlier sidecar may have used some in the same second.
func (f *Folder) create(world string, now time.Time) (out *os.File, err error) {
	for range 100 {
		number := f.started.Add(1) % 10_000
		name := fmt.Sprintf("%s-%04d-%s.jsonl", now.UTC().Format("20060102T150405Z"), number, safefile.Name(world))
		out, err = os.OpenFile(filepath.Join(f.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return out, err
}

// Path returns the path of the recording's file.
func (r *Recording) Path() string { return r.path }

// Add records a frame. It is with the operating system when Add returns, so it outlives a kill.
func (r *Recording) Add(frame game.Frame) error { return r.lines.WriteFrame(frame) }

// Write adds a line whole or not at all.
func (r *Recording) Write(line []byte) (int, error) {
	n := int64(len(line))
	if n > textfile.MaxLine { // which a replay would refuse
		return 0, fmt.Errorf("a line is %w", textfile.ErrLongLine)
	}
	if err := r.folder.reserve(r.size, n); err != nil {
		return 0, err
	}
	if _, err := r.out.Write(line); err != nil {
		r.folder.mu.Lock()
		defer r.folder.mu.Unlock()
		r.folder.used -= n
		return 0, errors.Join(err, r.out.Truncate(r.size))
	}
	r.size += n
	return len(line), nil
}

// Close ends the recording.
func (r *Recording) Close() error {
	err := r.out.Close()
	if r.size == 0 {
		return errors.Join(err, os.Remove(r.path))
	}
	r.folder.mu.Lock()
	defer r.folder.mu.Unlock()
	r.folder.finished = append(r.folder.finished, r.file)
	return err
}
