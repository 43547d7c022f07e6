// Package interp runs the language core of SQF, for tests only. It knows
// nothing of the game: a host adds the game's commands to a [Table] and runs
// scripts on a [Machine].
//
// It follows Arma 2 OA 1.64, but raises an error wherever the game would go on
// silently with a wrong or missing value.
package interp

import (
	"fmt"
	"math"
	"reflect"
)

// Value is an SQF value; Go's nil is SQF's. A host's own types must be
// comparable, since SQF's == on them is Go's.
type Value interface {
	// TypeName is the answer of typeName, such as "OBJECT".
	TypeName() string
	// String is the text that format prints.
	String() string
}

// Nullable is a host's value that can be null, as a deleted object is. Under ==
// a null equals nothing, not even itself; for in, find and - the nulls of one
// type are all alike.
type Nullable interface {
	Value
	IsNull() bool
}

type (
	// Number has the game's single precision.
	Number float32
	// String is text in UTF-8.
	String string
	// Bool is true or false.
	Bool bool
	// Text is structured text, which prints without quotes even under str.
	Text string
	// Array is shared by reference.
	Array struct{ Items []Value }
)

// Code is a compiled block. It holds no state, so machines may share it.
type Code struct {
	source     string
	statements []evaluator
	final      bool
}

// TypeName implements [Value].
func (Number) TypeName() string { return "SCALAR" }

// TypeName implements [Value].
func (String) TypeName() string { return "STRING" }

// TypeName implements [Value].
func (Bool) TypeName() string { return "BOOL" }

// TypeName implements [Value].
func (Text) TypeName() string { return "TEXT" }

// TypeName implements [Value].
func (*Array) TypeName() string { return "ARRAY" }

// TypeName implements [Value].
func (*Code) TypeName() string { return "CODE" }

// NewArray returns an array of the items, which it does not copy.
func NewArray(items ...Value) *Array { return &Array{items} }

// Numbers returns an array of numbers, such as a position.
func Numbers(xs ...float64) *Array {
	items := make([]Value, len(xs))
	for i, x := range xs {
		items[i] = box(Number(x))
	}
	return &Array{items}
}

// As returns v as a T, or an error that says what it is instead.
func As[T Value](v Value) (T, error) {
	t, ok := v.(T)
	if !ok {
		return t, fmt.Errorf("got %s, want %s", typeName(v), goName(reflect.TypeFor[T]()))
	}
	return t, nil
}

// Slice returns the items of an array that holds nothing but T.
func Slice[T Value](v Value) ([]T, error) {
	a, err := As[*Array](v)
	if err != nil {
		return nil, err
	}
	items := make([]T, len(a.Items))
	for i, item := range a.Items {
		items[i], err = As[T](item)
		if err != nil {
			return nil, fmt.Errorf("element %d: %w", i, err)
		}
	}
	return items, nil
}

// Unpack stores the items through pointers to variables of types that implement
// [Value]. Those after the required number may be missing, and then keep what
// they hold. Only a *Value takes nil.
func (a *Array) Unpack(required int, into ...any) error {
	if n := len(a.Items); n < required || n > len(into) {
		return fmt.Errorf("got %d elements, want %d to %d", n, required, len(into))
	}
	for i, item := range a.Items {
		if p, ok := into[i].(*Value); ok {
			*p = item
			continue
		}
		to := reflect.ValueOf(into[i]).Elem()
		if item == nil || !reflect.TypeOf(item).AssignableTo(to.Type()) {
			return fmt.Errorf("element %d: got %s, want %s", i, typeName(item), goName(to.Type()))
		}
		to.Set(reflect.ValueOf(item))
	}
	return nil
}

// Copy copies arrays at every depth, as unary + and the network do.
func Copy(v Value) Value {
	a, ok := v.(*Array)
	if !ok {
		return v
	}
	items := make([]Value, len(a.Items))
	for i, item := range a.Items {
		items[i] = Copy(item)
	}
	return &Array{items}
}

func typeName(v Value) string {
	if v == nil {
		return "nil"
	}
	return v.TypeName()
}

func goName(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Name()
}

func isNull(v Value) bool {
	n, ok := v.(Nullable)
	return ok && n.IsNull()
}

// alike is the likeness of in, find, - and case, under which an array matches nothing.
func alike(a, b Value) bool {
	switch a.(type) {
	case nil, *Array:
		return false
	case Number, String:
		return a == b
	}
	return a == b || isNull(a) && isNull(b) && a.TypeName() == b.TypeName()
}

var smallNumbers = func() (boxed [1024]Value) {
	for i := range boxed {
		boxed[i] = Number(i)
	}
	return boxed
}()

// box spares counters and indices the allocation that an interface costs.
func box(n Number) Value {
	if i := uint(int(n)); i < uint(len(smallNumbers)) && math.Float32bits(float32(i)) == math.Float32bits(float32(n)) {
		return smallNumbers[i]
	}
	return n
}
