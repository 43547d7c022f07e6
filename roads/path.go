package roads

import (
	"container/heap"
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
	g := r.graph
	r.search++
	r.open = r.open[:0]
	reach := func(n, via Node, length float64) {
		if v := r.visits[n]; v.search == r.search && v.length <= length {
			return
		}
		if estimate := length + g.pos[n].Dist(g.pos[to]); estimate <= limit {
			r.visits[n] = visit{r.search, length, via}
			heap.Push(&r.open, candidate{n, length, estimate})
		}
	}
	reach(from, from, 0)
	for len(r.open) > 0 {
		c := r.open[0]
		heap.Pop(&r.open)
		if c.node == to {
			return r.trace(from, to)
		}
		if c.length > r.visits[c.node].length {
			continue // a shorter way here was found since
		}
		for _, next := range g.links[c.node] {
			reach(next, c.node, c.length+g.pos[c.node].Dist(g.pos[next]))
		}
	}
	return nil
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

// Pop returns nothing, which saves boxing a candidate that Path has already read.
func (f *frontier) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}
