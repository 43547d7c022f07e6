// Package configfile reads and writes settings as TOML. It is apart from
// package config so that the engine needs only the standard library.
package configfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/winch/winch/config"
	"github.com/winch/winch/internal/files/textfile"
)

const (
	maxFile = 1 << 20
	// maxNames bounds the work of package toml, which grows with their square.
	maxNames = 2000
)

// Read returns the settings of a file. Those at the top hold for every world,
// and those under [chernarus] or [takistan] for that profile.
func Read(path string) (config.Layer, error) {
	text, err := textfile.Read(path, maxFile)
	if err != nil {
		return config.Layer{}, err
	}
	r := reader{text: tidy(text), lineOf: map[string]int{}}
	if err := r.read(); err != nil {
		return config.Layer{}, fmt.Errorf("%s: line %d: %w", path, r.line, err)
	}
	return r.layer, nil
}

var (
	beforeValue = regexp.MustCompile(`(?m)^[\w.\s\x{a0}]*=[ \t\x{a0}]*`)
	switchWord  = regexp.MustCompile(`(?mi)=[ \t]*(true|false)[ \t\r]*(#|$)`)
)

// tidy mends two things that people type and TOML forbids: the no-break spaces
// of a line copied from a web page, and True or FALSE.
func tidy(text []byte) []byte {
	text = beforeValue.ReplaceAllFunc(text, func(part []byte) []byte { return bytes.ReplaceAll(part, []byte("\u00a0"), []byte(" ")) })
	return switchWord.ReplaceAllFunc(text, bytes.ToLower)
}

// reader goes through the file expression by expression, which is how it knows
// the line of each setting.
type reader struct {
	text   []byte
	line   int
	names  int
	table  []string
	lineOf map[string]int // by profile and name
	layer  config.Layer
}

func (r *reader) read() error {
	var parser unstable.Parser
	for parser.Reset(r.text); parser.NextExpression(); { // Unmarshal tells of a fault better
		if err := r.count(parser.Expression()); err != nil {
			return err
		}
	}
	var values map[string]any
	if err := toml.Unmarshal(r.text, &values); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			r.line, _ = syntax.Position()
		}
		return fmt.Errorf("%s; write each setting once, as NAME = VALUE, with text in quotes", strings.TrimPrefix(err.Error(), "toml: "))
	}
	for parser.Reset(r.text); parser.NextExpression(); {
		if err := r.readExpression(parser.Expression(), values); err != nil {
			return err
		}
	}
	return parser.Error()
}

func (r *reader) count(node *unstable.Node) (err error) {
	if node.Kind == unstable.Key {
		if r.names++; r.names > maxNames {
			r.line = textfile.LineAt(r.text, int64(node.Raw.Offset))
			return fmt.Errorf("the file goes on past the limit of %d names", maxNames)
		}
	}
	for children := node.Children(); err == nil && children.Next(); {
		err = r.count(children.Node())
	}
	return err
}

func (r *reader) readExpression(e *unstable.Node, values map[string]any) error {
	var key []string
	for parts := e.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
		r.line = textfile.LineAt(r.text, int64(parts.Node().Raw.Offset))
	}
	if e.Kind != unstable.KeyValue {
		r.table = key
		return nil
	}
	var profile config.Profile
	switch key = append(r.table[:len(r.table):len(r.table)], key...); len(key) {
	case 1:
	case 2:
		profile = config.Profile(strings.ToLower(key[0]))
		values, _ = values[key[0]].(map[string]any)
	default:
		return fmt.Errorf("%.80q is nested too deep: a setting stands at the top, or under a profile", strings.Join(key, "."))
	}
	name := key[len(key)-1]
	if err := r.layer.SetFor(profile, name, values[name]); err != nil {
		return err
	}
	same := string(profile) + "." + config.Canonical(name)
	if first, twice := r.lineOf[same]; twice {
		return fmt.Errorf("%s was already set on line %d", config.Canonical(name), first)
	}
	r.lineOf[same] = r.line
	return nil
}
