package sqf

import "hash/maphash"

// interner remembers short strings in a fixed space, since each frame repeats
// the ids, classes and words of the one before. The zero value is ready.
type interner struct{ recent [4096]string }

const longestKept = 64

var seed = maphash.MakeSeed()

// Of returns string(text), mostly without allocating.
func (s *interner) Of(text []byte) string {
	if len(text) == 0 || len(text) > longestKept {
		return string(text)
	}
	kept := &s.recent[maphash.Bytes(seed, text)%uint64(len(s.recent))]
	if *kept != string(text) {
		*kept = string(text)
	}
	return *kept
}
