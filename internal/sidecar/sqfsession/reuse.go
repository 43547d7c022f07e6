package sqfsession

// emptied returns a list's memory for the next frame, so that reading makes next
// to no garbage. It returns nil for a list that a much larger frame has left behind.
func emptied[Item any](list []Item) []Item {
	if cap(list) > 2*len(list)+1000 {
		return nil
	}
	return list[:0]
}
