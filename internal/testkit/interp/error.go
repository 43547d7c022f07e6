package interp

import (
	"fmt"
	"slices"
	"strings"
)

// Position is a line of a script.
type Position struct {
	File string
	Line int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Error is a fault in a script, found while preprocessing, compiling or running it.
// Inside the package it travels as a panic, which never passes the exported API.
type Error struct {
	Position
	Err     error
	Callers []Position // the innermost first
}

func (e *Error) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%v: %v", e.Position, e.Err)
	for _, caller := range e.Callers[:min(len(e.Callers), 10)] {
		fmt.Fprintf(&b, "\n\tcalled from %v", caller)
	}
	return b.String()
}

func (e *Error) Unwrap() error { return e.Err }

func raise(at *Position, format string, args ...any) {
	panic(&Error{Position: *at, Err: fmt.Errorf(format, args...)})
}

func (s *Script) fail(format string, args ...any) { s.failAt(s.at, fmt.Errorf(format, args...)) }

func (s *Script) failAt(at *Position, err error) {
	e := &Error{Position: *at, Err: err}
	for _, caller := range slices.Backward(s.callers) {
		e.Callers = append(e.Callers, *caller)
	}
	panic(e)
}

// terminated unwinds a script that was ended from outside.
type terminated struct{}

// catch is deferred. Any other panic is a bug in Go code, and goes on.
func catch(err *error) {
	switch r := recover().(type) {
	case nil, terminated:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}
