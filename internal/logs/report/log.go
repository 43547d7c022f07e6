package report

import (
	"slices"

	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/rpt"
)

// Log is one log as far as it has been read, split into its runs of the mission.
type Log struct {
	name string
	// rotated are the files that came before the present one.
	rotated []string
	// machine is what to call the client that wrote it, if a client did.
	machine string
	filter  Filter
	runs    []*run
	past    past
	read    int // lines of the mission's
	damaged sample
}

// NewLog returns an empty log. The filter must be the one given to Build.
func NewLog(name string, filter Filter) *Log {
	if name == logscan.Stdin {
		name = "standard input"
	}
	l := &Log{name: name, filter: filter}
	nameMachines([]*Log{l})
	return l
}

// sample counts lines and keeps the first few.
type sample struct {
	count int
	first []Source
}

func (s *sample) add(line Source) {
	if s.count++; len(s.first) < 50 {
		s.first = append(s.first, line)
	}
}

// Add takes the log's next line.
func (l *Log) Add(line *logscan.Line) {
	l.read++
	source := Source{File: l.name, Line: line.Number, Text: line.Text, log: l, minute: int(line.T / 60), order: l.read}
	if line.Damaged {
		l.damaged.add(source)
		return
	}
	if l.startsRun(line) {
		l.startRun()
	}
	r := l.runs[len(l.runs)-1]
	if line.Token == rpt.TokenMission {
		r.announce(line)
	} else {
		r.add(&line.Record, source)
	}
}

func (l *Log) startsRun(line *logscan.Line) bool {
	if len(l.runs) == 0 {
		return true
	}
	r := l.runs[len(l.runs)-1]
	if line.Token == rpt.TokenMission {
		// An addon tells of the start a little before the mission does.
		return line.Quoted || r.announced != byAddon || r.timed && r.last > 0
	}
	// A log that went through grep has no starts, but its clock shows them.
	return r.announced == unannounced && line.Timed && line.T == 0 && r.last >= 5
}

func (l *Log) startRun() {
	if n := len(l.runs); n > 0 {
		l.runs[n-1].finish()
		// Every run lists the same towns, so a long log keeps them once.
		if n > 1 && slices.Equal(l.runs[n-1].towns, l.runs[n-2].towns) {
			l.runs[n-1].towns = l.runs[n-2].towns
		}
	}
	l.runs = append(l.runs, &run{log: l})
	if l.filter.forgets() {
		l.forgetQuiet()
		l.forgetOld()
	}
}
