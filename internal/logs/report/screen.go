package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	width = 110
	// labelWidth is the column in which the text beside a label starts.
	labelWidth = 23
)

// screen is text for a terminal, where nothing from a log may act as a control code.
type screen struct{ strings.Builder }

func (s *screen) line(format string, args ...any) {
	inert := func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}
	text := strings.Map(inert, fmt.Sprintf(format, args...))
	s.WriteString(strings.TrimRight(text, " ") + "\n")
}

// heading starts a section.
func (s *screen) heading(format string, args ...any) {
	if s.Len() > 0 {
		s.line("")
	}
	s.line(format, args...)
}

// wrap writes some pieces of text after a lead, and breaks the line between them to fit.
func (s *screen) wrap(lead string, pieces []string) {
	indent := utf8.RuneCountInString(lead)
	text := ""
	for _, piece := range pieces {
		if text != "" && indent+utf8.RuneCountInString(text+piece) > width {
			s.line("%s%s", lead, text)
			lead, text = strings.Repeat(" ", indent), ""
		}
		text += piece + " "
	}
	s.line("%s%s", lead, text)
}

// paragraph writes a text with an indent.
func (s *screen) paragraph(indent int, text string) {
	if text != "" {
		s.wrap(strings.Repeat(" ", indent), strings.Split(text, " "))
	}
}

// entry writes a label and a text beside it.
func (s *screen) entry(label, text string) { s.wrap(leadOf(label), strings.Split(text, " ")) }

// list writes a label, and beside it some items with semicolons between them.
func (s *screen) list(label string, items []string) {
	if len(items) > 0 {
		s.wrap(leadOf(label), strings.Split(strings.Join(items, ";\n"), "\n"))
	}
}

func leadOf(label string) string { return fmt.Sprintf("  %-*s ", labelWidth-3, label) }

// table writes rows in columns. Those in rightAligned are of figures.
func (s *screen) table(rows [][]string, rightAligned func(column int) bool) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(max(widths[i], utf8.RuneCountInString(cell)), width/2)
		}
	}
	for _, row := range rows {
		text := ""
		for i, cell := range row {
			switch {
			case widths[i] == 0:
			case rightAligned(i):
				text += fmt.Sprintf("  %*s", widths[i], cell)
			default:
				text += fmt.Sprintf("  %-*s", widths[i], cell)
			}
		}
		s.line("%s", text)
	}
}
