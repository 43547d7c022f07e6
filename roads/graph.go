// Package roads joins a world's roads into a graph, and finds nodes and paths in it.
package roads

import (
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/spatial"
)

// Node is a point of the graph, numbered from 0 in the order of first mention.
type Node int

// Graph is a road network. It does not change once made, and is safe for
// concurrent use.
type Graph struct {
	pos      []game.Vec
	links    [][]Node
	dry      []Node
	index    spatial.Index // over pos
	dryIndex spatial.Index // over dry
}

// New joins roads where they share a point. A node is wet if any road through
// it is over water. Heights are ignored.
func New(roads []game.Road) *Graph {
	g := &Graph{}
	nodes := map[game.Vec]Node{}
	wet := map[Node]bool{}
	for _, road := range roads {
		var previous Node
		for i, p := range road.Points {
			n, known := nodes[p.Flat()]
			if !known {
				n = Node(len(g.pos))
				nodes[p.Flat()] = n
				g.pos = append(g.pos, p.Flat())
				g.links = append(g.links, nil)
			}
			if road.Water {
				wet[n] = true
			}
			if i > 0 && previous != n {
				g.links[n] = append(g.links[n], previous)
				g.links[previous] = append(g.links[previous], n)
			}
			previous = n
		}
	}
	for n := range Node(len(g.pos)) {
		if !wet[n] {
			g.dry = append(g.dry, n)
		}
	}
	g.index = spatial.New(len(g.pos), func(i int) game.Vec { return g.pos[i] })
	g.dryIndex = spatial.New(len(g.dry), func(i int) game.Vec { return g.pos[g.dry[i]] })
	return g
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.pos) }

// Pos returns where n is.
func (g *Graph) Pos(n Node) game.Vec { return g.pos[n] }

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
