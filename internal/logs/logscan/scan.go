// Package logscan picks the lines of the mission and of winch out of RPT logs as
// people have them: huge, damaged, compressed, rotated, or still being written.
package logscan

import (
	"bytes"

	"github.com/winch/winch/rpt"
)

// maxLine bounds the memory for a line that has not ended. The game cuts
// its own at about 1,024 bytes, so the last keptTail bytes hold any that is under way.
const (
	maxLine  = 64 << 10
	keptTail = 4 << 10
)

// scanner takes decoded text, and calls found for the lines that may be the mission's.
type scanner struct {
	found   func(number int, prefix, raw []byte)
	number  int // of the lines that have ended
	partial []byte
	// Starts and NULs are rare, so lines are searched for them only if the text at hand has any.
	mayStart, mayCrash bool
}

func (s *scanner) Write(text []byte) (int, error) {
	rest := text
	end := bytes.IndexByte(rest, '\n')
	if end >= 0 && len(s.partial) > 0 {
		s.scanLines(append(s.partial, rest[:end+1]...))
		s.partial, rest = s.partial[:0], rest[end+1:]
	}
	whole := bytes.LastIndexByte(rest, '\n') + 1
	s.scanLines(rest[:whole])
	s.hold(rest[whole:])
	return len(text), nil
}

// scanLines takes whole lines, or the part of one.
func (s *scanner) scanLines(text []byte) {
	s.mayCrash = bytes.IndexByte(text, 0) >= 0
	s.mayStart = s.mayCrash || bytes.Contains(text, missionMark) // NULs may hide it
	for {
		end := bytes.IndexByte(text, '\n')
		if end < 0 {
			s.scan(text)
			return
		}
		s.scan(text[:end])
		s.number++
		text = text[end+1:]
	}
}

func (s *scanner) hold(text []byte) {
	s.partial = append(s.partial, text...)
	if len(s.partial) > maxLine {
		over := max(len(s.partial)-keptTail, bytes.LastIndexByte(s.partial[:len(s.partial)-1], '\r')+1)
		s.scanUnended(s.partial[:over])
		s.partial = append(s.partial[:0], s.partial[over:]...)
	}
}

// scanUnended takes text with no line feed in it, whose lines may end in CR alone.
func (s *scanner) scanUnended(text []byte) {
	s.scanLines(bytes.ReplaceAll(text, []byte("\r"), []byte("\n")))
}

// Close takes a last line that has no end.
func (s *scanner) Close() error {
	s.scanUnended(s.partial)
	s.partial = nil
	return nil
}

// heads are the words that the lines of interest have before their first bar.
var heads = []string{"AICOMSTAT", "STUCKSTAT", "WASPSCALE", rpt.TokenTown, rpt.TokenRelease, "SML", "AICOMSUPPLY"}

const adapterMark = rpt.TokenAdapter + ": "

var (
	missionMark  = []byte(rpt.TokenMission + ": ")
	teamMark     = []byte(" team ")
	sentenceMark = []byte("[AICOM INFORMATION] ")
)

// scan looks at a line. A crash leaves NULs where the end of one should be, or
// nothing before the next mission's start, so those part lines too.
func (s *scanner) scan(line []byte) {
	for len(line) > 0 {
		var rest []byte
		if s.mayCrash {
			line, rest, _ = bytes.Cut(line, []byte{0})
			rest = bytes.TrimLeft(rest, "\x00")
		}
		if start := s.locate(line); start >= 0 {
			s.take(line, start)
		}
		line = rest
	}
}

func (s *scanner) take(line []byte, start int) {
	if s.mayStart {
		glued := bytes.Index(line, missionMark) - 1
		if glued > start && line[glued] == '"' && line[glued-1] != '"' {
			s.found(s.number+1, line[:start], line[start:glued])
			line, start = line[glued:], 1
		}
	}
	s.found(s.number+1, line[:start], bytes.TrimSpace(line[start:]))
}

// locate returns where the mission's text starts in a line, or -1. It sees
// every line of a log, so it looks only at a few bytes of most.
func (s *scanner) locate(line []byte) int {
	if bar := bytes.IndexByte(line, '|'); bar > 0 {
		for _, head := range heads {
			start := bar - len(head)
			if start >= 0 && line[start] == head[0] && string(line[start:bar]) == head {
				return start
			}
		}
	}
	start := prefixLength(line)
	if bytes.HasPrefix(line[start:], []byte(adapterMark)) {
		return start
	}
	if bytes.HasPrefix(line[start:], sentenceMark) {
		if bytes.Contains(line, teamMark) { // as most sentences are not about a team
			return start
		}
		return -1
	}
	if !s.mayStart {
		return -1
	}
	return bytes.Index(line, missionMark)
}

// prefixLength returns the length of the clock, date and quote that the game puts before a line.
func prefixLength(line []byte) int {
	for i, c := range line {
		if c == '"' {
			return i + 1
		}
		if (c < ',' || c > ':') && c != ' ' && c != '\t' {
			return i
		}
	}
	return len(line)
}
