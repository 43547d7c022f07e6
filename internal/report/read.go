package report

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logscan"
)

// Read reads the logs that some arguments name. A compressed one that breaks
// off is kept as far as it goes, and told of to warn.
func Read(args []string, stdin io.Reader, filter Filter, warn func(error)) ([]*Log, error) {
	paths, err := logscan.Find(args)
	if err != nil {
		return nil, err
	}
	var logs []*Log
	for _, path := range paths {
		if n := len(logs) - 1; n >= 0 && logscan.Unrotated(path) == logscan.Unrotated(logs[n].name) {
			logs[n].rotated, logs[n].name = append(logs[n].rotated, logs[n].name), path // a mission may run on across the cut
		} else {
			logs = append(logs, NewLog(path, filter))
		}
		l := logs[len(logs)-1]
		if path == logscan.Stdin {
			err = logscan.Read(stdin, l.Add)
		} else {
			err = logscan.ReadFile(path, l.Add)
		}
		if errors.Is(err, logscan.ErrCut) {
			warn(fmt.Errorf("%s: %w", l.name, err))
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", l.name, err)
		}
	}
	nameMachines(logs)
	return logs, nil
}

// nameMachines calls a client by its file's bare name, unless that could be another's.
func nameMachines(logs []*Log) {
	bare := func(l *Log) string {
		name, _, _ := strings.Cut(filepath.Base(l.name), ".")
		return name
	}
	uses := map[string]int{"": 1, game.Server: 1}
	for _, l := range logs {
		uses[bare(l)]++
	}
	for _, l := range logs {
		if l.machine = l.name; uses[bare(l)] == 1 {
			l.machine = bare(l)
		}
	}
}

// Watch keeps some logs up with files that are being written.
type Watch struct {
	args   []string
	filter Filter
	logs   []*Log
	tails  []*logscan.Tail
	known  map[string]bool
	stdin  *logscan.Writer
}

// NewWatch returns a Watch on the logs that some arguments name. It does not
// read standard input itself: that is for the caller to write to it.
func NewWatch(args []string, filter Filter) (*Watch, error) {
	filter.Recent = true
	w := &Watch{args: args, filter: filter, known: map[string]bool{}}
	paths, err := logscan.Find(args)
	for _, path := range paths {
		if strings.EqualFold(filepath.Ext(path), ".gz") && slices.Contains(args, path) {
			return nil, fmt.Errorf("%s: a compressed log cannot be followed", path)
		}
		w.add(path)
	}
	return w, err
}

func (w *Watch) add(path string) {
	// A rotated or compressed log is no longer written to.
	if w.known[path] = true; strings.EqualFold(filepath.Ext(path), ".gz") || logscan.Unrotated(path) != path && !slices.Contains(w.args, path) {
		return
	}
	l := NewLog(path, w.filter)
	w.logs = append(w.logs, l)
	nameMachines(w.logs)
	if path == logscan.Stdin {
		w.stdin = logscan.NewWriter(l.Add)
	} else {
		w.tails = append(w.tails, logscan.NewTail(path, l.Add))
	}
}

// Stdin returns where to write standard input, or nil if it is not one of the logs.
func (w *Watch) Stdin() *logscan.Writer { return w.stdin }

// Poll reads what has been written since, and takes up the new logs in a
// folder but not the rotated copies of old ones.
func (w *Watch) Poll() ([]*Log, error) {
	for _, t := range w.tails {
		if err := t.Poll(); err != nil {
			return nil, err
		}
	}
	for _, arg := range w.args {
		paths, _ := logscan.Find([]string{arg}) // one may be gone for the moment
		for _, path := range paths {
			if !w.known[path] && path != arg && !slices.ContainsFunc(w.tails, func(t *logscan.Tail) bool { return t.Knows(path) }) {
				w.add(path)
			}
		}
	}
	return w.logs, nil
}
