package logscan

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/winch/winch/rpt"
)

// Line is a line of the mission or of winch in a log.
type Line struct {
	rpt.Record
	// Number counts the log's lines from 1.
	Number int
	// Text is the line without the game's clock and quotes.
	Text string
	// Damaged is set if the line could not be parsed. The Record then means nothing.
	Damaged bool
	// Quoted marks a MISSINIT that is part of an addon's line, not the mission's own.
	Quoted bool
	// NotUTF8 is set if the line had bytes that are not UTF-8. Each stands in the text as \xNN.
	NotUTF8 bool
}

// parser parses the lines that a scanner finds.
type parser struct {
	found func(*Line)
	line  Line // reused
}

// read takes a line's text, and the prefix that stood before it. A line far longer
// than the game writes counts as damaged, so that no name can fill the memory.
func (p *parser) read(number int, prefix, raw []byte) {
	overlong := len(raw) > keptTail
	text := string(raw[:min(len(raw), keptTail)])
	valid := utf8.ValidString(text)
	if !valid {
		text = escapeInvalid(text)
	}
	plain := prefixLength(prefix) == len(prefix)
	opened := bytes.HasSuffix(prefix, []byte(`"`))
	closed := opened && strings.HasSuffix(text, `"`)
	isMission := strings.HasPrefix(text, rpt.TokenMission)
	// A script error quotes the source that writes a line. Other text before a
	// whole quoted line is another program's, or the file's name from grep.
	if !plain && (bytes.Contains(prefix, []byte("Error ")) || !isMission && !closed) {
		return
	}
	if opened {
		text = unquote(text)
	}
	trusted := text
	cut := opened && !closed
	if cut && !isMission && !strings.HasPrefix(text, adapterMark) { // its last field may be cut short
		trusted = text[:max(0, strings.LastIndexByte(text, '|'))]
	}
	l := &p.line
	err := l.Parse(trusted)
	if errors.Is(err, rpt.ErrForeign) || !plain && (err != nil || isMission && !l.Placed) {
		return
	}
	l.Number, l.Text = number, text
	l.Damaged = err != nil || overlong
	l.Quoted = !plain && !opened
	l.NotUTF8 = !valid && !cut && !l.Damaged // a cut may fall inside a letter
	p.found(l)
}

// unquote takes the text after an opening quote.
func unquote(text string) string {
	text = strings.TrimSuffix(text, `"`)
	if strings.IndexByte(text, '"') < 0 { // which is far quicker to rule out than a pair
		return text
	}
	return strings.ReplaceAll(text, `""`, `"`)
}

// escapeInvalid writes each byte that is not UTF-8 as \xNN. With one replacement
// character for them all, two teams' names could become the same.
func escapeInvalid(text string) string {
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&escaped, `\x%02x`, text[0])
		} else {
			escaped.WriteString(text[:size])
		}
		text = text[size:]
	}
	return escaped.String()
}
