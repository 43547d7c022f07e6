package interp

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Table holds the commands that scripts may use, by names of any case. Add them
// all before compiling; after that, any number of machines may share it.
//
// As in the game, one name can have several meanings, told apart by the types of
// the operands. The one added last is tried first. No command is ever given nil.
type Table struct{ commands map[string]*command }

type (
	nularFunc  func(*Script) (Value, error)
	unaryFunc  func(*Script, Value) (Value, error)
	binaryFunc func(*Script, Value, Value) (Value, error)
)

type command struct {
	name   string
	nular  nularFunc
	unary  unaryFunc
	binary binaryFunc
	// The types of the operands, for messages.
	unaryTakes, binaryTakes []string
}

var errOperands = errors.New("no meaning for these types")

// NewTable returns a table of the language's own commands.
func NewTable() *Table {
	t := &Table{map[string]*command{}}
	for _, add := range []func(*Table){addControl, addVariables, addScripts, addFiles, addLogic, addArrays, addStrings, addMaths} {
		add(t)
	}
	return t
}

func (t *Table) find(name string) *command { return t.commands[strings.ToLower(name)] }

func (t *Table) entry(name string) *command {
	if t.find(name) == nil {
		t.commands[strings.ToLower(name)] = &command{name: name}
	}
	return t.find(name)
}

// Nular adds or replaces a command without operands.
func Nular(t *Table, name string, f func(*Script) (Value, error)) { t.entry(name).nular = f }

// Unary adds a meaning of a command for an operand of type A. [Value] takes any.
func Unary[A Value](t *Table, name string, f func(*Script, A) (Value, error)) {
	c := t.entry(name)
	older := c.unary
	c.unaryTakes = append(c.unaryTakes, goName(reflect.TypeFor[A]()))
	c.unary = func(s *Script, right Value) (Value, error) {
		if a, ok := right.(A); ok {
			return f(s, a)
		}
		if older == nil {
			return nil, errOperands
		}
		return older(s, right)
	}
}

// Binary adds a meaning of a command for an A on its left and a B on its right.
func Binary[A, B Value](t *Table, name string, f func(*Script, A, B) (Value, error)) {
	c := t.entry(name)
	older := c.binary
	c.binaryTakes = append(c.binaryTakes, goName(reflect.TypeFor[A]())+" and "+goName(reflect.TypeFor[B]()))
	c.binary = func(s *Script, left, right Value) (Value, error) {
		if a, ok := left.(A); ok {
			if b, ok := right.(B); ok {
				return f(s, a, b)
			}
		}
		if older == nil {
			return nil, errOperands
		}
		return older(s, left, right)
	}
}

// explain words the failure of a command.
func (c *command) explain(err error, takes []string, operands ...Value) error {
	if !errors.Is(err, errOperands) {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	got := make([]string, len(operands))
	for i, v := range operands {
		got[i] = typeName(v)
	}
	return fmt.Errorf("%s: got %s, want %s", c.name, strings.Join(got, " and "), strings.Join(takes, ", or "))
}

// Command is one form of a command or operator.
type Command struct {
	Name string
	Form string // "nular", "unary" or "binary"
}

// Commands lists every form of every command, sorted.
func (t *Table) Commands() []Command {
	var list []Command
	for _, c := range t.commands {
		for form, has := range map[string]bool{"nular": c.nular != nil, "unary": c.unary != nil, "binary": c.binary != nil} {
			if has {
				list = append(list, Command{c.name, form})
			}
		}
	}
	slices.SortFunc(list, func(a, b Command) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Form, b.Form)) })
	return list
}
