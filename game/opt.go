package game

// Opt is a value that may be left out. It stands wherever zero is a real value
// but not the default, so that a field that was never set is harmless.
type Opt[T any] struct {
	value T
	set   bool
}

// Some returns an Opt that holds value.
func Some[T any](value T) Opt[T] { return Opt[T]{value, true} }

// Get returns the value and whether there is one.
func (o Opt[T]) Get() (T, bool) { return o.value, o.set }

// Or returns the value, or fallback if there is none.
func (o Opt[T]) Or(fallback T) T {
	if o.set {
		return o.value
	}
	return fallback
}
