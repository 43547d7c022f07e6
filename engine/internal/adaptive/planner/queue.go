package planner

// queue is a bucket queue, as in Dial's algorithm: it gives out the least cost
// first, to within a quarter of a metre.
type queue struct {
	// heads has the last entry of each bucket, counted from 1, and least is at or below the first bucket that has one.
	heads   []int32
	least   int
	entries []entry
	// free is the last entry that was given out, from which the others are linked.
	free int32
	size int
}

// entry is an item, with the entry that came into its bucket before it.
type entry struct{ id, next int32 }

func (q *queue) push(cost float64, id int) {
	bucket := int(cost * 4)
	if bucket >= len(q.heads) {
		q.heads = append(q.heads, make([]int32, 2*bucket+1-len(q.heads))...)
	}
	if q.free == 0 {
		q.entries = append(q.entries, entry{})
		q.free = int32(len(q.entries))
	}
	slot := q.free
	q.free = q.entries[slot-1].next
	q.entries[slot-1] = entry{int32(id), q.heads[bucket]}
	q.heads[bucket] = slot
	q.least = min(q.least, bucket)
	q.size++
}

// pop takes out an item. The queue must not be empty.
func (q *queue) pop() (id int) {
	for q.heads[q.least] == 0 {
		q.least++
	}
	slot := q.heads[q.least]
	e := &q.entries[slot-1]
	q.heads[q.least] = e.next
	e.next, q.free = q.free, slot
	q.size--
	return int(e.id)
}
