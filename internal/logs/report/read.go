package report

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/logscan"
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
