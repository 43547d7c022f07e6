// Package logscan picks the mission's lines out of RPT logs as people have
// them: huge, damaged, compressed, in any encoding, or still being written.
package logscan

import (
	"bytes"
	"errors"
	"strings"

	"github.com/winch/winch/rpt"
)

// Line is a line of the mission's in a log.
type Line struct {
	rpt.Record
	// Number counts the log's lines from 1.
	Number int
	// Text is the line without the game's clock and quotes.
	Text string
	// Damaged is set, and the Record empty, if it could not be read.
	Damaged bool
	// Quoted marks a MISSINIT that is part of an addon's line, not the mission's own.
	Quoted bool
}

// longestLine bounds the memory for a line that has not ended. The game cuts
// its own at about 1,024 bytes, so the last keptTail bytes hold any that is under way.
const (
	longestLine = 64 << 10
	keptTail    = 4 << 10
)

// scanner is written UTF-8 or single-byte text, and hands on the lines that it finds.
type scanner struct {
	found   func(*Line)
	number  int // of the lines that have ended
	partial []byte
	line    Line // reused
}

func (s *scanner) Write(text []byte) (int, error) {
	for rest := text; len(rest) > 0; s.number++ {
		end := bytes.IndexByte(rest, '\n')
		if end < 0 {
			s.hold(rest)
			break
		}
		line := rest[:end]
		if len(s.partial) > 0 {
			line, s.partial = append(s.partial, line...), s.partial[:0]
		}
		s.scan(line)
		rest = rest[end+1:]
	}
	return len(text), nil
}

func (s *scanner) hold(text []byte) {
	s.partial = append(s.partial, text...)
	if over := len(s.partial) - keptTail; len(s.partial) > longestLine {
		s.scan(s.partial[:over])
		s.partial = append(s.partial[:0], s.partial[over:]...)
	}
}

// Close takes a last line that has no end.
func (s *scanner) Close() error {
	s.scan(s.partial)
	s.partial = nil
	return nil
}

var (
	heads        = [][]byte{[]byte("AICOMSTAT"), []byte("STUCKSTAT"), []byte("WASPSCALE"), []byte(rpt.TokenTown)}
	missionMark  = []byte(rpt.TokenMission + ": ")
	sentenceMark = []byte("[AICOM INFORMATION] ")
)

// scan looks at a line. A crash leaves NULs where the end of one should be, so they part lines too.
func (s *scanner) scan(line []byte) {
	for len(line) > 0 {
		var rest []byte
		if nul := bytes.IndexByte(line, 0); nul >= 0 {
			line, rest = line[:nul], bytes.TrimLeft(line[nul:], "\x00")
		}
		if start := locate(line); start >= 0 {
			s.read(line[:start], bytes.TrimRight(line[start:], " \t\r"))
		}
		line = rest
	}
}

// locate returns where the mission's text starts in a line, or -1. It sees
// every line of a log, so it looks only at a few bytes of most.
func locate(line []byte) int {
	if bar := bytes.IndexByte(line, '|'); bar > 0 {
		for _, head := range heads {
			if bytes.HasSuffix(line[:bar], head) {
				return bar - len(head)
			}
		}
	}
	if start := prefixLength(line); bytes.HasPrefix(line[start:], sentenceMark) {
		return start
	}
	if bytes.IndexByte(line, '=') < 0 {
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

// read takes the text of a line apart from whatever stands before it.
func (s *scanner) read(prefix, raw []byte) {
	text := decodeLine(raw)
	plain, opened := prefixLength(prefix) == len(prefix), bytes.HasSuffix(prefix, []byte(`"`))
	isMission := strings.HasPrefix(text, rpt.TokenMission)
	// A script error quotes the source that writes a line. Other text before a
	// whole quoted line is another program's, or the file's name from grep.
	if !plain && (bytes.Contains(prefix, []byte("Error ")) || !isMission && (!opened || !strings.HasSuffix(text, `"`))) {
		return
	}
	whole := text
	if opened {
		var closed bool
		text, closed = strings.CutSuffix(text, `"`)
		text = strings.ReplaceAll(text, `""`, `"`)
		if whole = text; !closed && !isMission { // cut short, so its last field is not to be trusted
			whole = text[:max(0, strings.LastIndexByte(text, '|'))]
		}
	}
	record, err := rpt.Parse(whole)
	if errors.Is(err, rpt.ErrForeign) || err != nil && !plain || isMission && strings.Contains(record.Mission, "%1") {
		return
	}
	s.line = Line{Record: record, Number: s.number + 1, Text: text, Damaged: err != nil, Quoted: !plain && !opened}
	s.found(&s.line)
}
