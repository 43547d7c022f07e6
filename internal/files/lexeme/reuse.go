package lexeme

// Reuse empties a list for the next frame, so that reading makes next to no
// garbage. It lets go of one that a much larger frame has left behind.
func Reuse[Item any](list []Item) []Item {
	if cap(list) > 2*len(list)+1000 {
		return nil
	}
	return list[:0]
}
