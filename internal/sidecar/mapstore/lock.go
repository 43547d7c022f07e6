package mapstore

import (
	"context"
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
// operating system releases the lock of a process that is killed.
func (s *Store) lock() (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	s.mu.Lock()
	file := flock.New(filepath.Join(s.dir, ".lock"), flock.SetPermissions(0o666))
	if _, err := file.TryLockContext(ctx, lockRetry); err != nil {
		s.mu.Unlock()
		return nil, fmt.Errorf("cannot lock %s: %w", s.dir, err)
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
// that is being read. A folder that is missing or read-only has no writer.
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
