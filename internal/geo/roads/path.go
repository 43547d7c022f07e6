package roads

import (
	"container/heap"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// Router finds shortest paths in a graph. It keeps its working memory between
// searches, so each goroutine needs its own.
type Router struct {
	visits []visit
	exits  []exit
	search int // numbers the searches, so that visits need no clearing
	open   frontier
}

// visit has all that a search needs of a node side by side, since its time goes on fetching memory.
type visit struct {
	x, y        float64
	first, last int32 // of its exits
	search      int
	length      float64
	from        Node
}

func (v *visit) pos() game.Vec { return game.Vec{X: v.x, Y: v.y} }

type exit struct {
	to     Node
	length float64
}

// NewRouter returns a Router for g.
func NewRouter(g *Graph) *Router {
	r := &Router{visits: make([]visit, g.Len())}
	for n, pos := range g.pos {
		first := len(r.exits)
		for _, to := range g.links[n] {
			r.exits = append(r.exits, exit{to, pos.Dist(g.pos[to])})
		}
		r.visits[n] = visit{x: pos.X, y: pos.Y, first: int32(first), last: int32(len(r.exits))}
	}
	return r
}

// Path returns the shortest path between two nodes, both included, or nil if
// there is none of at most limit metres. A low limit makes a failing search cheap.
func (r *Router) Path(from, to Node, limit float64) []Node {
	path, _ := r.Search(Query{From: from, To: to, Limit: limit, Effort: math.MaxInt})
	if path[len(path)-1] != to {
		return nil
	}
	return path
}

// Query asks for the cheapest path between two nodes.
type Query struct {
	From, To Node
	// Penalty, unless nil, gives the metres that a link costs beyond its length.
	// It is never below zero, and infinite for a link that is closed.
	Penalty func(from, to Node) float64
	// Limit is the most that the path may cost.
	Limit float64
	// Effort is how many nodes the search may look beyond, which bounds its time.
	Effort int
}

// Search returns the path that q asks for, both ends included, and the effort
// that it took. If the limit or the effort does not allow one, the path ends at
// whichever node the search came to that is nearest to q.To.
func (r *Router) Search(q Query) (path []Node, effort int) {
	goal := r.visits[q.To].pos()
	r.search++
	r.open = r.open[:0]
	reach := func(n, via Node, length float64) {
		v := &r.visits[n]
		if v.search == r.search && v.length <= length || math.IsInf(length, 1) {
			return
		}
		if estimate := length + v.pos().Dist(goal); estimate <= q.Limit {
			v.search, v.length, v.from = r.search, length, via
			r.open = append(r.open, candidate{n, length, estimate})
			heap.Fix(&r.open, len(r.open)-1) // as Push, without boxing
		}
	}
	reach(q.From, q.From, 0)
	nearest, gap := q.From, math.Inf(1)
	for len(r.open) > 0 && effort < q.Effort {
		c := r.open[0]
		heap.Pop(&r.open)
		if c.node == q.To {
			return r.trace(q.From, q.To), effort
		}
		v := &r.visits[c.node]
		if c.length > v.length {
			continue // a shorter way here was found since
		}
		effort++
		if c.estimate-c.length < gap {
			nearest, gap = c.node, c.estimate-c.length
		}
		for _, next := range r.exits[v.first:v.last] {
			length := c.length + next.length
			if q.Penalty != nil {
				length += q.Penalty(c.node, next.to)
			}
			reach(next.to, c.node, length)
		}
	}
	return r.trace(q.From, nearest), effort
}

func (r *Router) trace(from, to Node) []Node {
	path := []Node{to}
	for n := to; n != from; {
		n = r.visits[n].from
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

type candidate struct {
	node             Node
	length, estimate float64
}

// frontier is a heap of candidates, the lowest estimate first.
type frontier []candidate

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, j int) bool { return (*f)[i].estimate < (*f)[j].estimate }
func (f *frontier) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(c any)         { *f = append(*f, c.(candidate)) }

// Pop returns nothing, which saves boxing a candidate that Search has already read.
func (f *frontier) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}
