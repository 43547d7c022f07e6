package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/rpt"
)

// Log is one log as far as it has been read, split into its runs of the mission.
type Log struct {
	name string
	// rotated are the files that came before the current one.
	rotated []string
	// machine is what to call the client that wrote it, if a client did.
	machine  string
	recorded bool // it is a recording's, and no file of the game's
	filter   Filter
	runs     []*run
	past     past
	read     int // lines of the mission's
	damaged  sample
	// early has the complaints from before the first run.
	early complaints
	// nextBuild is from a WASPRELEASE line, which comes just before its mission's start.
	nextBuild string
	// warn, if set, is told of the first name that is not UTF-8.
	warn func(error)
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
	const kept = 50
	s.count++
	if len(s.first) < kept {
		s.first = append(s.first, line)
	}
}

// Add takes the log's next line.
func (l *Log) Add(line *logscan.Line) {
	l.read++
	source := Source{File: l.name, Line: line.Number, Text: line.Text, log: l, minute: int(line.T / 60), order: l.read}
	if line.NotUTF8 && l.warn != nil {
		l.warn(fmt.Errorf(`%s:%d: a name is not UTF-8, so its bytes are shown as \xNN; give the log's encoding, as in --encoding windows-1251`, l.name, line.Number))
		l.warn = nil
	}
	switch {
	case line.Damaged:
		l.damaged.add(source)
	case line.Token == rpt.TokenAdapter:
		l.addMessage(line.Message, source)
	case line.Token == rpt.TokenRelease:
		l.nextBuild = line.Build
	default:
		l.addToRun(line, source)
	}
}

func (l *Log) current() *run { return l.runs[len(l.runs)-1] }

func (l *Log) addToRun(line *logscan.Line, source Source) {
	if l.startsRun(line) {
		l.startRun()
	}
	r := l.current()
	if l.nextBuild != "" && !line.Quoted {
		r.build, r.wasp = l.nextBuild, true
		l.nextBuild = ""
	}
	if line.Token == rpt.TokenMission {
		r.announce(line)
	} else {
		r.add(&line.Record, source)
	}
}

// addMessage takes a line of the adapter's. A complaint starts no run: with no
// link the adapter does not announce its mission, so it may be of one that the log does not show.
func (l *Log) addMessage(message string, source Source) {
	link := linkMessage.FindStringSubmatch(message)
	switch {
	case link != nil:
		if len(l.runs) == 0 {
			l.startRun()
		}
		l.early.noteLink()
		for _, r := range l.runs[max(0, len(l.runs)-lookBack):] {
			r.complaints.noteLink()
		}
		mode := game.ReasonActing
		if strings.Contains(message, "observing") {
			mode = game.ReasonObserving
		}
		l.current().link(link[1], mode)
	case routineMessage.MatchString(message):
	case len(l.runs) == 0:
		l.early.add(message, source)
	default:
		l.current().complaints.add(message, source)
	}
}

func (l *Log) startsRun(line *logscan.Line) bool {
	if len(l.runs) == 0 {
		return true
	}
	r := l.current()
	if line.Token == rpt.TokenMission {
		// An addon tells of the start a little before the mission does.
		return line.Quoted || r.announced != byAddon || r.timed && r.last > 0
	}
	// A log that went through grep has no starts, but its clock shows them.
	return r.announced == unannounced && line.Timed && line.T == 0 && r.last >= 5
}

func (l *Log) startRun() {
	next := &run{log: l}
	n := len(l.runs)
	if n == 0 {
		next.complaints, l.early = l.early, nil
	} else {
		l.current().finish()
	}
	// Every run lists the same towns, so a long log keeps them once.
	if n > 1 && slices.Equal(l.runs[n-1].towns, l.runs[n-2].towns) {
		l.runs[n-1].towns = l.runs[n-2].towns
	}
	l.runs = append(l.runs, next)
	if l.filter.forgets() {
		l.forgetQuiet()
		l.forgetOld()
	}
}
