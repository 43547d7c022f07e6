package report

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/internal/logs/trace"
)

// Reader reads logs and recordings.
type Reader struct {
	Filter   Filter
	Encoding logscan.Encoding
	Stdin    io.Reader
	// Warn, if set, is told of what could be read only in part, or was left out.
	Warn func(error)
	// ForPage has Traces and Roads filled from the recordings.
	ForPage bool
	Traces  []*trace.Incident
	// Roads are by the world's name in lower case.
	Roads map[string][]game.Road
}

func (r *Reader) warn(err error) {
	if r.Warn != nil {
		r.Warn(err)
	}
}

// Report reads the files that some arguments name, and builds their report.
func (r *Reader) Report(args []string) (*Report, error) {
	// Most lines become garbage at once while little is kept, so the collector would run
	// so often as to take a fifth of the time. Memory that is never touched spaces it out.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	logs, err := r.read(args)
	if err != nil {
		return nil, err
	}
	return Build(logs, r.Filter)
}

// read reads the files that some arguments name. A recording tells the same story as its
// mission's logs, so if there are both, the recordings are read only for a page's pictures.
func (r *Reader) read(args []string) ([]*Log, error) {
	found, _, err := r.find(args)
	if err != nil {
		return nil, err
	}
	var logs, recorded []*Log
	for _, path := range found.Logs {
		l := r.newLog(path)
		previous := len(logs) - 1
		rotated := previous >= 0 && logscan.Unrotated(path) == logscan.Unrotated(logs[previous].name)
		if rotated { // a mission may run on across the cut
			l = logs[previous]
			l.rotated = append(l.rotated, l.name)
			l.name = path
		}
		err = r.readFile(path, l)
		if err != nil {
			return nil, err
		}
		switch {
		case rotated:
		case l.recorded:
			recorded = append(recorded, l)
		default:
			logs = append(logs, l)
		}
	}
	nameMachines(logs)
	hasLogs := slices.ContainsFunc(logs, func(l *Log) bool { return len(l.runs) > 0 })
	paths := found.Recordings
	if hasLogs {
		paths = r.recordingsBesideLogs(paths, args, len(recorded) > 0)
	}
	for _, path := range paths {
		l := r.newLog(path)
		l.recorded = true
		err = r.readFile(path, l)
		if err != nil {
			return nil, err
		}
		recorded = append(recorded, l)
	}
	if hasLogs {
		return logs, nil
	}
	return append(logs, recorded...), nil
}

// recordingsBesideLogs returns those that a page may have use for.
func (r *Reader) recordingsBesideLogs(paths, args []string, anyRead bool) []string {
	named := slices.ContainsFunc(paths, func(path string) bool { return slices.Contains(args, path) })
	if named || anyRead {
		r.warn(errors.New("the figures are from the logs; a recording given with logs only adds pictures to --html"))
	}
	if !r.ForPage {
		return nil
	}
	return paths[max(0, len(paths)-RecentMissions):] // the sidecar names them by date
}

// find leaves out archives and copies, and warns of them. It returns each copy with its original.
func (r *Reader) find(args []string) (found logscan.Found, copies map[string]string, err error) {
	found, err = logscan.Find(args)
	if err != nil {
		return found, nil, err
	}
	if len(found.Archives) > 0 {
		err := fmt.Errorf("an archive cannot be read; unpack %s", Few(found.Archives))
		if len(found.Logs)+len(found.Recordings) == 0 {
			return found, nil, err
		}
		r.warn(err)
	}
	copies = r.Encoding.Copies(slices.Concat(found.Logs, found.Recordings))
	if len(copies) > 0 {
		pairs := mapped(slices.Sorted(maps.Keys(copies)), func(path string) string { return path + " (of " + copies[path] + ")" })
		r.warn(fmt.Errorf("a copy is not counted twice: %s", Few(pairs)))
	}
	isCopy := func(path string) bool { return copies[path] != "" }
	found.Logs = slices.DeleteFunc(found.Logs, isCopy)
	found.Recordings = slices.DeleteFunc(found.Recordings, isCopy)
	return found, copies, nil
}

func (r *Reader) newLog(path string) *Log {
	l := NewLog(path, r.Filter)
	l.warn = r.warn
	return l
}

// readFile keeps a compressed file that breaks off as far as it goes.
func (r *Reader) readFile(path string, l *Log) error {
	f, err := r.open(path)
	if err == nil {
		defer f.Close()
		l.recorded = l.recorded || len(l.rotated) == 0 && f.IsRecording()
		if l.recorded {
			err = r.replay(f, l)
		} else {
			err = r.Encoding.Read(f, l.Add)
		}
	}
	if err == nil {
		return nil
	}
	err = fmt.Errorf("%s: %w", l.name, err)
	if errors.Is(err, logscan.ErrCut) {
		r.warn(err)
		return nil
	}
	return err
}

func (r *Reader) open(path string) (*logscan.File, error) {
	if path == logscan.Stdin {
		return logscan.Unpack(r.Stdin)
	}
	return logscan.Open(path)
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
		l.machine = l.name
		if uses[bare(l)] == 1 {
			l.machine = bare(l)
		}
	}
}
