package progress

import "github.com/winch/winch/game"

// ring holds the newest items of a series.
type ring[Item any] struct {
	next, n int
	items   [64]Item
}

func (r *ring[Item]) add(item Item) {
	r.items[r.next] = item
	r.next = (r.next + 1) % len(r.items)
	r.n = min(r.n+1, len(r.items))
}

// back returns the item that came i before the newest.
func (r *ring[Item]) back(i int) *Item { return &r.items[uint(r.next-1-i)%uint(len(r.items))] }

type point struct{ x, y float64 }

func (p point) vec() game.Vec { return game.Vec{X: p.x, Y: p.y} }
