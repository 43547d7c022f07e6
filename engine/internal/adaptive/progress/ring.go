package progress

import "github.com/winch/winch/game"

const ringSize = 64

// ring holds the newest n items of a series. It grows as they come, so a vehicle that stands takes next to no memory.
type ring[Item any] struct {
	added, n int
	items    []Item
}

func (r *ring[Item]) add(item Item) {
	if len(r.items) < ringSize {
		r.items = append(r.items, item)
	}
	r.items[r.added%ringSize] = item
	r.added, r.n = r.added+1, min(r.n+1, ringSize)
}

// back returns the item that came i before the newest.
func (r *ring[Item]) back(i int) *Item { return &r.items[uint(r.added-1-i)%ringSize] }

type point struct{ x, y float64 }

func (p point) vec() game.Vec { return game.Vec{X: p.x, Y: p.y} }
