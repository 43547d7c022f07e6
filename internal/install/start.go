package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
)

// Line starts the adapter.
const Line = `call compile preprocessFileLineNumbers "winch\init.sqf";`

// addedLine is Line as install writes it into a packed mission, so that uninstall knows it.
const addedLine = Line + " // added by winch install"

const byteOrderMark = "\ufeff"

// A startScript is the one that every machine runs first.
type startScript struct {
	name            string
	exists, started bool
	// announces is set if the mission logs its own start for "winch report".
	announces bool
}

var (
	// tokens matches strings too, since a comment cannot begin inside one. The
	// game's preprocessor knows only double quotes.
	tokens = regexp.MustCompile(`"[^"]*"|(?s:/\*.*?(?:\*/|\z))|//.*`)
	starts = regexp.MustCompile(`(?i)["']winch\\init\.sqf["']`)
)

func withoutComments(text []byte) []byte {
	return tokens.ReplaceAllFunc(text, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return nil
	})
}

// findStart picks init.sqf, or initJIPCompatible.sqf if that is the only one, has the line, or is WASP's.
func findStart(m mission) (startScript, error) {
	s := startScript{name: "init.sqf"}
	for _, name := range []string{"init.sqf", "initJIPCompatible.sqf"} {
		text, err := readText(m, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return s, err
		}
		code := withoutComments(text)
		started := starts.Match(code)
		if !s.exists || !s.started && (started || bytes.Contains(code, []byte(wasp.text))) {
			s.name, s.exists, s.started = name, true, started
		}
		s.announces = s.announces || bytes.Contains(code, []byte("MISSINIT"))
	}
	return s, nil
}

// addStart puts the line at the top of the script, and keeps every byte that is there.
func (o *Outcome) addStart(m mission, s startScript) error {
	if s.started {
		return nil
	}
	text, err := m.read(s.name)
	if err != nil && s.exists {
		return err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return fmt.Errorf("%s is not plain text, so the start line cannot be added", m.path(s.name))
	}
	rest := bytes.TrimPrefix(text, []byte(byteOrderMark))
	mark := text[:len(text)-len(rest)]
	ending := "\n"
	if bytes.Contains(rest, []byte("\r\n")) {
		ending = "\r\n"
	}
	if !s.exists {
		ending = "" // by which removeStart knows that the file is winch's
	}
	o.Changed++
	return m.write(s.name, fmt.Appendf(nil, "%s%s%s%s", mark, addedLine, ending, rest))
}

var added = regexp.MustCompile(`(?m)^(` + byteOrderMark + `)?` + regexp.QuoteMeta(addedLine) + `(\r?\n|\z)`)

// removeStart undoes addStart. A line that the maker wrote stays.
func (o *Outcome) removeStart(m mission, s startScript) error {
	if !s.started {
		return nil
	}
	text, err := m.read(s.name)
	if err != nil || !added.Match(text) {
		return err
	}
	rest := added.ReplaceAll(text, []byte("$1"))
	o.Changed++
	o.Started = starts.Match(withoutComments(rest))
	if string(text) == addedLine {
		return m.remove(s.name)
	}
	return m.write(s.name, rest)
}
