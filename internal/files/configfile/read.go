// Package configfile reads and writes settings as TOML. It is apart from
// package config so that the engine needs only the standard library.
package configfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/winch/winch/config"
	"github.com/winch/winch/internal/files/textfile"
)

const (
	maxFile     = 1 << 20
	maxSettings = 2000
)

// Option is an entry of a file's [sidecar] table, which "winch serve" checks and uses.
type Option struct {
	Name string
	// Value is a string, bool, int64, float64, or a []any of those.
	Value any
	Line  int
}

// Read returns the settings of a file. Those at the top hold for every world,
// and those under [chernarus] or [takistan] for that profile.
func Read(path string) (config.Layer, error) {
	layer, _, err := ReadOver(config.Layer{}, path)
	return layer, err
}

// ReadOver adds the settings of a file to base, and also returns the file's [sidecar] table.
func ReadOver(base config.Layer, path string) (config.Layer, []Option, error) {
	text, err := textfile.Read(path, maxFile)
	if err != nil {
		return config.Layer{}, nil, err
	}
	r := reader{layer: base, lineOf: map[string]int{}}
	err = r.read(text)
	if err != nil {
		return config.Layer{}, nil, fmt.Errorf("%s: line %d: %w", path, r.line, err)
	}
	return r.layer, r.options, nil
}

// A settings file may have two things that TOML forbids: True or FALSE, and the
// no-break spaces of a line that was copied from a web page.
var (
	beforeValue = regexp.MustCompile(`(?m)^[\w.\s\x{a0}]*=[ \t\x{a0}]*`)
	boolean     = regexp.MustCompile(`(?mi)=[ \t]*(true|false)[ \t\r]*(#|$)`)
)

func plainSpaces(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")) }

// reader takes a file's expressions in order, which is how it knows the line of each setting.
type reader struct {
	line    int
	table   []string
	lineOf  map[string]int // by table and name
	layer   config.Layer
	options []Option
}

func (r *reader) read(text []byte) error {
	text = beforeValue.ReplaceAllFunc(text, plainSpaces)
	text = boolean.ReplaceAllFunc(text, bytes.ToLower)
	var parser unstable.Parser
	parser.Reset(text)
	for parser.NextExpression() {
		expression := parser.Expression()
		var key []string
		var offset uint32
		for parts := expression.Key(); parts.Next(); {
			key = append(key, string(parts.Node().Data))
			offset = parts.Node().Raw.Offset
		}
		if expression.Kind != unstable.KeyValue {
			r.table = key
			continue
		}
		r.line = textfile.LineAt(text, int64(offset))
		err := r.set(slices.Concat(r.table, key), valueOf(expression.Value()))
		if err != nil {
			return err
		}
	}
	syntax, failed := errors.AsType[*unstable.ParserError](parser.Error())
	if failed {
		r.line = textfile.LineAt(text, int64(parser.Range(syntax.Highlight).Offset))
		return fmt.Errorf("%w; write each setting as NAME = VALUE, with text in quotes", syntax)
	}
	return parser.Error()
}

func (r *reader) set(key []string, value any) error {
	if len(key) > 2 {
		return fmt.Errorf("%.80q is nested too deep: a setting stands at the top, or under a profile", strings.Join(key, "."))
	}
	if len(r.lineOf) == maxSettings {
		return fmt.Errorf("the file goes on past the limit of %d settings", maxSettings)
	}
	table, name := strings.ToLower(strings.Join(key[:len(key)-1], "")), key[len(key)-1]
	id := table + "." + config.Canonical(name)
	if r.lineOf[id] > 0 {
		return fmt.Errorf("%.100s was already set on line %d", config.Canonical(name), r.lineOf[id])
	}
	r.lineOf[id] = r.line
	if table == "sidecar" {
		r.options = append(r.options, Option{name, value, r.line})
		return nil
	}
	return r.layer.SetFor(config.Profile(table), name, value)
}

// valueOf returns a node's Go value. A date, or a number out of range, comes back as its text.
func valueOf(node *unstable.Node) any {
	text := string(node.Data)
	var value any = text
	var err error
	switch node.Kind {
	case unstable.Bool:
		value = text == "true"
	case unstable.Integer:
		value, err = strconv.ParseInt(text, 0, 64)
	case unstable.Float:
		value, err = strconv.ParseFloat(text, 64)
	case unstable.InlineTable:
		value = map[string]any{} // no setting takes a table
	case unstable.Array:
		var items []any
		for children := node.Children(); children.Next(); {
			items = append(items, valueOf(children.Node()))
		}
		value = items
	}
	if err != nil {
		return text
	}
	return value
}
