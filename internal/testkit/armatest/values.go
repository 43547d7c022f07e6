package armatest

import (
	"fmt"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

// These let a command be written in Go's own values, and with no error where it can have none.

func here(s *interp.Script) *Machine { return s.Machine.Host.(*Machine) }

func nular(t *interp.Table, name string, f func(*Machine) any) {
	interp.Nular(t, name, func(s *interp.Script) (interp.Value, error) { return result(f(here(s))) })
}

func unary[A interp.Value](t *interp.Table, name string, f func(*Machine, A) any) {
	interp.Unary(t, name, func(s *interp.Script, a A) (interp.Value, error) { return result(f(here(s), a)) })
}

func binary[A, B interp.Value](t *interp.Table, name string, f func(*Machine, A, B) any) {
	interp.Binary(t, name, func(s *interp.Script, a A, b B) (interp.Value, error) { return result(f(here(s), a, b)) })
}

// local adds a command that does nothing to a remote object, and notes it as a move if it does something.
func local[B interp.Value](t *interp.Table, name string, f func(*Object, B) any) {
	binary(t, name, func(m *Machine, o *Object, b B) any {
		if o.Machine() != m {
			return nil
		}
		m.note(name, o)
		return f(o, b)
	})
}

func (m *Machine) note(command string, o *Object) {
	m.game.Moves = append(m.game.Moves, Move{m.game.T, m, command, o.Vehicle()})
}

func result(x any) (interp.Value, error) {
	if err, failed := x.(error); failed {
		return nil, err
	}
	return Value(x), nil
}

// Value returns the SQF for a value of Go's.
func Value(x any) interp.Value {
	switch x := x.(type) {
	case nil:
		return nil
	case interp.Value:
		return x
	case bool:
		return interp.Bool(x)
	case int:
		return interp.Number(x)
	case float64:
		return interp.Number(x)
	case string:
		return interp.String(x)
	case game.Vec:
		return interp.Numbers(x.X, x.Y, x.Z)
	case []*Object:
		return list(x...)
	default:
		panic(fmt.Sprintf("armatest: no SQF for %T", x))
	}
}

// pick is SQF's if-then-else, for the tables of one-line commands.
func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func list[T any](items ...T) *interp.Array {
	a := &interp.Array{Items: make([]interp.Value, len(items))}
	for i, item := range items {
		a.Items[i] = Value(item)
	}
	return a
}

// withVec calls f with the position or direction in an array.
func withVec(a *interp.Array, f func(game.Vec) any) any {
	var x, y, z interp.Number
	if err := a.Unpack(2, &x, &y, &z); err != nil {
		return err
	}
	return f(game.Vec{X: float64(x), Y: float64(y), Z: float64(z)})
}

// word is a value that is only ever printed or compared: a side, or a path in the config.
type word struct{ kind, text string }

func (w word) TypeName() string { return w.kind }
func (w word) String() string   { return w.text }
