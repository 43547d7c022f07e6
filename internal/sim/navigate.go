package sim

import (
	"math"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/terrain"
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
	// nodeReach is how near a node a point of a route must be to stand for it.
	nodeReach = 2
	// shortLeg is driven straight, road or no road.
	shortLeg = 30
)

func (n *navigator) nearNode(p game.Vec, radius float64) bool {
	_, ok := n.graph.Nearest(p, radius)
	return ok
}

// plan returns a way through the points of a route, and then by road to a
// destination. The driver does not go up a dead end and back.
func (n *navigator) plan(from game.Vec, route []game.Vec, to game.Vec) way {
	return n.onTo(n.through(from, route), to)
}

// onTo makes a way of a path by adding the roads from its end to a destination.
func (n *navigator) onTo(path []game.Vec, to game.Vec) way {
	path = append(path, n.byRoad(path[len(path)-1], to, math.Inf(1))...)
	return way{path: append(withoutLoops(path), to.Flat()), next: 1}
}

// detour returns a way through the points of a route, and then on along the old
// way if the route ends beside that.
func (n *navigator) detour(from game.Vec, route []game.Vec, old way, to game.Vec) way {
	path := n.through(from, route)
	last := path[len(path)-1]
	if _, going := old.aim(); going && last.Dist(old.rejoin(last, len(old.path))) <= 2*shortLeg {
		return way{path: append(withoutLoops(path), old.path[old.next:]...), next: 1}
	}
	return n.onTo(path, to)
}

// through returns a path through a route. The driver goes by road to a point
// that is a road node, and straight to any other. He passes over a node that he
// starts beside, or that the roads reach only a long way round.
func (n *navigator) through(from game.Vec, route []game.Vec) []game.Vec {
	path := []game.Vec{from}
	for _, p := range route {
		p, at := p.Flat(), path[len(path)-1]
		switch d := at.Dist(p); {
		case !n.nearNode(p, nodeReach) || d <= shortLeg && len(path) > 1:
			path = append(path, p)
		case d > shortLeg:
			path = append(path, n.byRoad(at, p, 2.5*d+300)...)
		}
	}
	return path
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
