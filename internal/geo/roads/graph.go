// Package roads joins a world's roads into a graph, and finds nodes and paths in it.
package roads

import (
	"cmp"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/spatial"
)

// Node is a point of the graph, numbered from 0 in the order of first mention.
type Node int

// Graph is a road network. It does not change once made, and is safe for
// concurrent use.
type Graph struct {
	pos      []game.Vec
	links    [][]Node
	wet      []bool
	drivable []bool
	network  []int32
	longest  float64 // of the links
	dry      []Node
	index    spatial.Index // over pos
	dryIndex spatial.Index // over dry
}

// New joins roads where they share a point. A node is wet if any road through
// it is over water. Heights are ignored.
func New(roads []game.Road) *Graph {
	g := &Graph{}
	nodes := map[game.Vec]Node{}
	for _, road := range roads {
		var previous Node
		for i, p := range road.Points {
			n, known := nodes[p.Flat()]
			if !known {
				n = Node(len(g.pos))
				nodes[p.Flat()] = n
				g.pos = append(g.pos, p.Flat())
				g.links = append(g.links, nil)
				g.wet, g.drivable = append(g.wet, false), append(g.drivable, false)
			}
			g.wet[n] = g.wet[n] || road.Water
			g.drivable[n] = g.drivable[n] || road.Kind != game.RoadTrail
			if i > 0 && previous != n {
				g.longest = max(g.longest, p.Dist(g.pos[previous]))
				g.links[n] = append(g.links[n], previous)
				g.links[previous] = append(g.links[previous], n)
			}
			previous = n
		}
	}
	for n := range Node(len(g.pos)) {
		if !g.wet[n] {
			g.dry = append(g.dry, n)
		}
	}
	g.numberNetworks()
	g.index = spatial.New(len(g.pos), func(i int) game.Vec { return g.pos[i] })
	g.dryIndex = spatial.New(len(g.dry), func(i int) game.Vec { return g.pos[g.dry[i]] })
	return g
}

// numberNetworks gives the nodes that roads join the same number, from 1.
func (g *Graph) numberNetworks() {
	g.network = make([]int32, len(g.pos))
	var stack []Node
	for first := range g.pos {
		stack = append(stack, Node(first))
		for len(stack) > 0 {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if g.network[n] == 0 {
				g.network[n] = int32(first) + 1
				stack = append(stack, g.links[n]...)
			}
		}
	}
}

// Network returns a number that is the same for any two spots whose nearest nodes are joined by roads. It is -1 if no node is within radius.
func (g *Graph) Network(p game.Vec, radius float64) int {
	n, ok := g.Nearest(p, radius)
	if !ok {
		return -1
	}
	return int(g.network[n])
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.pos) }

// Pos returns where n is.
func (g *Graph) Pos(n Node) game.Vec { return g.pos[n] }

// Wet reports whether n is over water.
func (g *Graph) Wet(n Node) bool { return g.wet[n] }

// Drivable reports whether any road through n is more than a footpath.
func (g *Graph) Drivable(n Node) bool { return g.drivable[n] }

// Links returns the nodes joined to n, once for each road that joins them. The
// caller must not change the slice.
func (g *Graph) Links(n Node) []Node { return g.links[n] }

// Nearest returns the node nearest to p among those at most radius away.
func (g *Graph) Nearest(p game.Vec, radius float64) (Node, bool) {
	i, ok := g.index.Nearest(p, radius)
	return Node(i), ok
}

// NearestDry is Nearest among the nodes that are not over water.
func (g *Graph) NearestDry(p game.Vec, radius float64) (Node, bool) {
	i, ok := g.dryIndex.Nearest(p, radius)
	if !ok {
		return 0, false
	}
	return g.dry[i], true
}

// Within returns the nodes at most radius from p, the nearest first.
func (g *Graph) Within(p game.Vec, radius float64) []Node {
	found := g.index.Within(nil, p, radius)
	nodes := make([]Node, len(found))
	for i, n := range found {
		nodes[i] = Node(n)
	}
	slices.SortFunc(nodes, func(a, b Node) int {
		u, v := g.pos[a].Sub(p), g.pos[b].Sub(p)
		return cmp.Or(cmp.Compare(u.Dot(u), v.Dot(v)), cmp.Compare(a, b))
	})
	return nodes
}

// longLink keeps one stray link from making every search for a link a wide one.
const longLink = 1000

// NearestLink returns the ends of the link that passes nearest to p, among
// those that pass within radius. It may miss the middle of one over 1 km long.
func (g *Graph) NearestLink(p game.Vec, radius float64) (a, b Node, ok bool) {
	for _, n := range g.index.Within(nil, p, radius+min(g.longest, longLink)/2) {
		for _, next := range g.links[n] {
			if d := p.Dist(p.Onto(g.pos[n], g.pos[next])); d < radius {
				a, b, ok, radius = Node(n), next, true, d
			}
		}
	}
	return a, b, ok
}
