package lexeme

import (
	"fmt"
	"hash/maphash"
)

// Strings remembers short strings in a fixed space, since each frame repeats
// the ids, classes and words of the one before. The zero value is ready.
type Strings struct{ recent [4096]string }

const (
	// MaxText is the limit in bytes on an id, a name or any other text of a
	// host's. An answer may repeat one for every team, so a long one could fill the memory.
	MaxText     = 1000
	longestKept = 64
)

// ErrLongText is the error for a text over the limit.
var ErrLongText = fmt.Errorf("longer than the limit of %d bytes", MaxText)

var seed = maphash.MakeSeed()

// Of returns string(text), mostly without allocating.
func (s *Strings) Of(text []byte) string {
	if len(text) == 0 || len(text) > longestKept {
		return string(text)
	}
	kept := &s.recent[maphash.Bytes(seed, text)%uint64(len(s.recent))]
	if *kept != string(text) {
		*kept = string(text)
	}
	return *kept
}
