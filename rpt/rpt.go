// Package rpt formats events as lines for Arma's RPT log, in the forms that the
// WASP Warfare mission uses, and parses such lines. WASPSCALE is the exception:
// winch writes only four of the mission's thirty or so fields.
package rpt

import (
	"strings"
	"unicode"

	"github.com/winch/winch/game"
)

// Line returns an event's log line, without a line end or the quotes that the
// game puts round it. It is empty for a kind of event that does not exist.
func Line(e game.Event) string {
	template, ok := grammar[form{e.Kind, e.Reason}]
	if !ok {
		template = grammar[form{kind: e.Kind}]
	}
	var line strings.Builder
	for {
		literal, rest, more := strings.Cut(template, "{")
		line.WriteString(literal)
		if !more {
			return line.String()
		}
		var name string
		name, template, _ = strings.Cut(rest, "}")
		name, optional := strings.CutPrefix(name, "+")
		value := Text(format(values[name](&e)))
		switch {
		case !optional:
			line.WriteString(value)
		case value != "" && (name != "team" || e.NamesTeam):
			line.WriteString("|" + name + "=" + value)
		}
	}
}

// Text makes a name safe to put in a line, where it must not be able to end
// its field or start another line: a bar becomes a broken bar (¦), and a
// control character or line separator a space.
func Text(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '|':
			return '¦'
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			return ' '
		default:
			return r
		}
	}, name)
}
