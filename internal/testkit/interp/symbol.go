package interp

import (
	"strings"
	"sync"
)

// A symbol numbers a variable's name, so that running code indexes a slice.
// Locals and globals are numbered apart.
type symbol struct {
	id    int
	local bool
}

// symbols belongs to the process, so that code means the same on every machine.
var symbols struct {
	bySpelling      sync.Map
	mu              sync.Mutex // held to add one
	locals, globals int
}

var (
	symThis  = intern("_this")
	symX     = intern("_x")
	symIndex = intern("_forEachIndex")
)

func intern(name string) symbol {
	if sym, ok := symbols.bySpelling.Load(name); ok {
		return sym.(symbol)
	}
	symbols.mu.Lock()
	defer symbols.mu.Unlock()
	local, count := strings.HasPrefix(name, "_"), &symbols.globals
	if local {
		count = &symbols.locals
	}
	name = strings.Clone(name) // it may be a piece of a long source
	sym, known := symbols.bySpelling.LoadOrStore(strings.ToLower(name), symbol{*count, local})
	if !known {
		*count++
	}
	symbols.bySpelling.Store(name, sym)
	return sym.(symbol)
}

// reach grows a slice that symbols index until it has the index.
func reach[T any](slice []T, id int) []T {
	return append(slice, make([]T, id+32-len(slice))...)
}
