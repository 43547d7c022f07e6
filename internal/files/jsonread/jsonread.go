// Package jsonread is what the readers of JSON share: how names are matched,
// and errors worded for whoever wrote the JSON, by the path of the field and
// with no names of Go types.
package jsonread

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// AnyCase matches the names of fields in any letter case and no more loosely:
// a host's own "_id" is not "id".
var AnyCase = json.JoinOptions(json.MatchCaseInsensitiveNames(true), jsonv1.MatchCaseSensitiveDelimiter(true))

// Error is a mistake in a JSON text, with its position.
type Error struct {
	// Offset is the index of a byte at or near the mistake.
	Offset  int64
	pointer jsontext.Pointer
	cause   string
}

// At returns an error in the value that dec read last, or in the field of it
// that path leads to.
func At(dec *jsontext.Decoder, cause string, path ...string) *Error {
	pointer := dec.StackPointer()
	for _, name := range path {
		pointer = pointer.AppendToken(name)
	}
	return &Error{dec.InputOffset(), pointer, cause}
}

// Explain rewords an error of package json.
func Explain(err error) *Error {
	own, _ := errors.AsType[*Error](err)
	syntax, _ := errors.AsType[*jsontext.SyntacticError](err)
	mismatch, _ := errors.AsType[*json.SemanticError](err)
	switch {
	case own != nil:
		return own
	case syntax != nil && errors.Is(err, io.ErrUnexpectedEOF):
		return &Error{syntax.ByteOffset, syntax.JSONPointer, "not valid JSON: it is cut short"}
	case syntax != nil && errors.Is(err, jsontext.ErrDuplicateName):
		return &Error{syntax.ByteOffset, syntax.JSONPointer, "given twice"}
	case syntax != nil:
		return &Error{syntax.ByteOffset, syntax.JSONPointer, fmt.Sprintf("not valid JSON: %v", syntax.Err)}
	case mismatch != nil && mismatch.GoType != nil:
		return &Error{mismatch.ByteOffset, mismatch.JSONPointer, "must be " + noun(mismatch.GoType)}
	default:
		return &Error{cause: err.Error()}
	}
}

func noun(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64, reflect.Interface: // any value will do for an interface, but a number may be too large
		return "a finite number"
	case reflect.Slice, reflect.Array:
		return "a list"
	default:
		return "an object"
	}
}

// Error gives the path, as in teams[3].leader.pos, and then the cause.
func (e *Error) Error() string {
	const longest = 120
	var path strings.Builder
	for name := range e.pointer.Tokens() {
		if path.Len() > longest {
			path.WriteString("...")
			break
		}
		_, err := strconv.Atoi(name)
		if err == nil {
			fmt.Fprintf(&path, "[%s]", name)
		} else {
			quoted := fmt.Sprintf("%.40q", name) // quoting keeps the name short and on one line
			path.WriteString("." + quoted[1:len(quoted)-1])
		}
	}
	if path.Len() == 0 {
		return e.cause
	}
	return strings.TrimPrefix(path.String(), ".") + ": " + e.cause
}
