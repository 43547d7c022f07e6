package roads

import (
	"container/heap"
	"math"
	"slices"
)

// Router finds shortest paths in a graph. It keeps its working memory between
// searches, so each goroutine needs its own.
type Router struct {
	graph  *Graph
	visits []visit
	search int // numbers the searches, so that visits need no clearing
	open   frontier
}

type visit struct {
	search int
	length float64
	from   Node
}

// NewRouter returns a Router for g.
func NewRouter(g *Graph) *Router { return &Router{graph: g, visits: make([]visit, g.Len())} }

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
	// Toll, unless nil, gives the metres that a link costs beyond its length.
	// It is never below zero, and infinite for a link that is closed.
	Toll func(from, to Node) float64
	// Limit is the most that the path may cost.
	Limit float64
	// Effort is how many nodes the search may look beyond, which bounds its time.
	Effort int
}

// Search returns the path that q asks for, both ends included, and the effort
// that it took. If the limit or the effort does not allow one, the path ends at
// whichever node the search came to that is nearest to q.To.
func (r *Router) Search(q Query) (path []Node, effort int) {
	g := r.graph
	r.search++
	r.open = r.open[:0]
	reach := func(n, via Node, length float64) {
		if v := r.visits[n]; v.search == r.search && v.length <= length || math.IsInf(length, 1) {
			return
		}
		if estimate := length + g.pos[n].Dist(g.pos[q.To]); estimate <= q.Limit {
			r.visits[n] = visit{r.search, length, via}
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
		if c.length > r.visits[c.node].length {
			continue // a shorter way here was found since
		}
		if effort++; c.estimate-c.length < gap {
			nearest, gap = c.node, c.estimate-c.length
		}
		for _, next := range g.links[c.node] {
			length := c.length + g.pos[c.node].Dist(g.pos[next])
			if q.Toll != nil {
				length += q.Toll(c.node, next)
			}
			reach(next, c.node, length)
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
