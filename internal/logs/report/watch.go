package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/internal/logs/logscan"
)

// Watch keeps some logs up with files that are being written.
type Watch struct {
	args   []string
	filter Filter
	logs   []*Log
	tails  []*logscan.Tail
	known  map[string]bool
	stdin  *logscan.Writer
	polls  int
}

// sweepEvery is how many polls pass between looks at the folders, and at the logs that have long been still.
const sweepEvery = 8

// NewWatch returns a Watch on the logs that some arguments name. It does not
// read standard input itself: that is for the caller to write to it.
func NewWatch(args []string, filter Filter) (*Watch, error) {
	filter.following = true
	w := &Watch{args: args, filter: filter, known: map[string]bool{}}
	paths, err := logscan.Find(args)
	for _, path := range paths {
		if compressed(path) && slices.Contains(args, path) {
			return nil, fmt.Errorf("%s: a compressed log cannot be followed", path)
		}
		w.add(path)
	}
	nameMachines(w.logs)
	return w, err
}

func compressed(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gz") }

func (w *Watch) add(path string) {
	// A rotated or compressed log is no longer written to.
	if w.known[path] = true; compressed(path) || logscan.Unrotated(path) != path && !slices.Contains(w.args, path) {
		return
	}
	l := NewLog(path, w.filter)
	w.logs = append(w.logs, l)
	if path == logscan.Stdin {
		w.stdin = logscan.NewWriter(l.Add)
	} else {
		w.tails = append(w.tails, logscan.NewTail(path, l.Add))
	}
}

// Stdin returns where to write standard input, or nil if it is not one of the logs.
func (w *Watch) Stdin() *logscan.Writer { return w.stdin }

// Poll reads what has been written since.
func (w *Watch) Poll() ([]*Log, error) {
	w.polls++
	sweep := w.polls%sweepEvery == 0
	for _, t := range w.tails {
		if !sweep && t.Dormant() {
			continue
		}
		if err := t.Poll(); err != nil {
			return nil, err
		}
	}
	if sweep {
		w.takeUp()
	}
	return w.logs, nil
}

// takeUp adds the new logs in a folder, but not the rotated copies of old ones.
func (w *Watch) takeUp() {
	for _, arg := range w.args {
		paths, _ := logscan.Find([]string{arg}) // one may be gone for the moment
		for _, path := range paths {
			if !w.known[path] && path != arg && !logscan.Known(path, w.tails) {
				w.add(path)
			}
		}
	}
	nameMachines(w.logs)
}
