package mapstore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	// lockWait bounds how long a sidecar that hangs with the lock can hold up a mission of another.
	lockWait  = 5 * time.Second
	lockRetry = 5 * time.Millisecond
)

// lock keeps other goroutines and other sidecars out of the folder. The
// operating system releases the lock of a process that is killed. A folder that
// cannot be locked at all, as on some network drives, is used without.
func (s *Store) lock() (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	s.mu.Lock()
	file := flock.New(filepath.Join(s.dir, ".lock"), flock.SetPermissions(0o666))
	_, err = file.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		s.mu.Unlock()
		return nil, fmt.Errorf("%s: another sidecar has held the lock for over %v", s.dir, lockWait)
	}
	return func() {
		_ = file.Unlock() // it closes a file to which nothing was written
		s.mu.Unlock()
	}, nil
}

func (s *Store) lockToWrite() (unlock func(), err error) {
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return nil, err
	}
	return s.lock()
}

// lockToRead locks the folder if it can, because Windows cannot replace a file
// that is being read. A reader is safe without the lock, since files are replaced whole.
func (s *Store) lockToRead() (unlock func()) {
	unlock, err := s.lock()
	if err != nil {
		return func() {}
	}
	return unlock
}

// temporary matches the names under which safefile.Write prepares the store's files.
var temporary = regexp.MustCompile(`\.(roads|places)\.jsonl\.\d+\.tmp$`)

// clearTemporaries holds the lock, so that it cannot remove a file that another sidecar is writing.
func (s *Store) clearTemporaries() {
	entries, _ := os.ReadDir(s.dir) // a folder that is not there has none
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !temporary.MatchString(e.Name()) })
	if len(entries) == 0 {
		return
	}
	unlock, err := s.lock()
	if err != nil {
		return
	}
	defer unlock()
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(s.dir, entry.Name())) // the next start tries again
	}
}
