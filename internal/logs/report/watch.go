package report

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/internal/logs/logscan"
)

// Watch keeps some logs up with files that are being written.
type Watch struct {
	reader Reader
	args   []string
	logs   []*Log
	tails  []*logscan.Tail
	known  map[string]bool
	stdin  io.WriteCloser
	polls  int
	// copies are the files that were copies of others at the start.
	copies map[string]copyOf
}

type copyOf struct {
	original string
	size     int64 // the copy's, when it was last compared
}

// sweepEvery is how many polls pass between looks at the folders, and at the logs that are dormant.
const sweepEvery = 8

// Watch returns a Watch on the logs that some arguments name. It does not
// read standard input itself: that is for the caller to write to it.
func (r Reader) Watch(args []string) (*Watch, error) {
	r.Filter.following = true
	w := &Watch{reader: r, args: args, known: map[string]bool{}}
	found, copies, err := r.find(args)
	if err != nil {
		return nil, err
	}
	w.copies = map[string]copyOf{}
	for path, original := range copies {
		w.copies[path] = copyOf{original, sizeOf(path)}
	}
	for _, path := range found.Recordings {
		if len(found.Logs) == 0 || slices.Contains(args, path) {
			return nil, fmt.Errorf("%s: a recording cannot be followed; the sidecar's live page shows a mission as it runs", path)
		}
	}
	for _, path := range found.Logs {
		if packed(path) && slices.Contains(args, path) {
			return nil, fmt.Errorf("%s: a compressed log or an archive cannot be followed", path)
		}
		w.add(path)
	}
	nameMachines(w.logs)
	return w, nil
}

func packed(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".gz") || logscan.IsArchiveName(path)
}

func (w *Watch) add(path string) {
	w.known[path] = true
	// A rotated or compressed log is no longer written to.
	if packed(path) || logscan.Unrotated(path) != path && !slices.Contains(w.args, path) {
		return
	}
	l := w.reader.newLog(path)
	w.logs = append(w.logs, l)
	if path == logscan.Stdin {
		w.stdin = w.reader.Encoding.NewWriter(l.Add)
	} else {
		w.tails = append(w.tails, w.reader.Encoding.NewTail(path, l.Add))
	}
}

// Stdin returns where to write standard input, or nil if it is not one of the logs.
func (w *Watch) Stdin() io.WriteCloser { return w.stdin }

// Poll reads what has been written since.
func (w *Watch) Poll() ([]*Log, error) {
	w.polls++
	sweep := w.polls%sweepEvery == 0
	for _, t := range w.tails {
		if !sweep && t.Dormant() {
			continue
		}
		err := t.Poll()
		if err != nil {
			return nil, err
		}
	}
	if sweep {
		w.addNewLogs()
	}
	return w.logs, nil
}

// addNewLogs adds the new logs in a folder, but not the rotated copies of old ones.
func (w *Watch) addNewLogs() {
	for _, arg := range w.args {
		found, _ := logscan.Find([]string{arg}) // one may be gone for the moment
		for _, path := range found.Logs {
			if !w.known[path] && !logscan.Known(path, w.tails) {
				w.add(path)
			}
		}
	}
	// Of two equal files, the one that was taken for the copy may turn out to be the live log.
	for path, c := range w.copies {
		size := sizeOf(path)
		if size == c.size || w.known[path] {
			continue
		}
		w.copies[path] = copyOf{c.original, size}
		if w.reader.Encoding.Copies([]string{c.original, path})[path] == "" {
			w.add(path)
		}
	}
	nameMachines(w.logs)
}

// sizeOf returns 0 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
