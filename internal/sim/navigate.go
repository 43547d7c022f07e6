package sim

import (
	"math"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/terrain"
	"github.com/winch/winch/roads"
)

// navigator does for the drivers what a game's path planner would.
type navigator struct {
	graph  *roads.Graph
	router *roads.Router
}

func newNavigator(land *terrain.Terrain) *navigator {
	graph := roads.New(land.Roads)
	return &navigator{graph, roads.NewRouter(graph)}
}

const (
	// roadReach is how far a point on a road can be from a node.
	roadReach = 14
	// shortLeg is driven straight, road or no road.
	shortLeg = 30
)

func (n *navigator) onRoad(p game.Vec) bool {
	_, ok := n.graph.Nearest(p, roadReach)
	return ok
}

// plan returns a way through the points of a route to a destination. The
// driver goes straight to a point that is off the roads, and by road to the
// others. He passes over one that he is already at or that the roads reach only
// a long way round, and does not drive up a dead end and back.
func (n *navigator) plan(from game.Vec, route []game.Vec, to game.Vec) way {
	path := []game.Vec{from}
	for _, p := range route {
		p, at := p.Flat(), path[len(path)-1]
		switch d := at.Dist(p); {
		case !n.onRoad(p) || d <= shortLeg && len(path) > 1:
			path = append(path, p)
		case d > shortLeg:
			path = append(path, n.byRoad(at, p, 2.5*d+300)...)
		}
	}
	path = append(path, n.byRoad(path[len(path)-1], to, math.Inf(1))...)
	return way{path: append(withoutLoops(path), to.Flat()), next: 1}
}

// byRoad returns the nodes that lead from near one place to near another, or
// none if no path is within the limit.
func (n *navigator) byRoad(from, to game.Vec, limit float64) []game.Vec {
	a, ok := n.graph.Nearest(from, math.Inf(1))
	if !ok {
		return nil
	}
	b, _ := n.graph.Nearest(to, math.Inf(1))
	nodes := n.router.Path(a, b, limit)
	points := make([]game.Vec, len(nodes))
	for i, node := range nodes {
		points[i] = n.graph.Pos(node)
	}
	// The nearest node may lie behind the driver.
	if len(points) > 1 && from.Dist(points[1]) < points[0].Dist(points[1]) {
		return points[1:]
	}
	return points
}

func withoutLoops(path []game.Vec) []game.Vec {
	last := make(map[game.Vec]int, len(path))
	for i, p := range path {
		last[p] = i
	}
	kept := path[:0]
	for i := 0; i < len(path); i = last[path[i]] + 1 {
		kept = append(kept, path[i])
	}
	return kept
}
