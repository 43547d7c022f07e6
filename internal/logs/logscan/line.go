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
	// Damaged is set, and the Record means nothing, if it could not be read.
	Damaged bool
	// Quoted marks a MISSINIT that is part of an addon's line, not the mission's own.
	Quoted bool
}

// parser reads what a scanner finds.
type parser struct {
	found func(*Line)
	line  Line // reused
}

// read takes the text of a line apart from whatever stands before it. One far
// longer than the game writes is damaged, so that no name can fill the memory.
func (p *parser) read(number int, prefix, raw []byte) {
	overlong := len(raw) > keptTail
	text := decodeLine(raw[:min(len(raw), keptTail)])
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
		if strings.IndexByte(text, '"') >= 0 { // which is far quicker to rule out than a pair
			text = strings.ReplaceAll(text, `""`, `"`)
		}
		if whole = text; !closed && !isMission { // cut short, so its last field is not to be trusted
			whole = text[:max(0, strings.LastIndexByte(text, '|'))]
		}
	}
	l := &p.line
	err := l.Parse(whole)
	if errors.Is(err, rpt.ErrForeign) || !plain && (err != nil || isMission && !l.Placed) {
		return
	}
	l.Number, l.Text, l.Damaged, l.Quoted = number, text, err != nil || overlong, !plain && !opened
	p.found(l)
}
