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

// plan returns a path through the points of a route, and then by road to a
// destination. The driver does not go up a dead end and back.
func (n *navigator) plan(from game.Vec, route []game.Vec, to game.Vec) path {
	points := n.through(from, route)
	points = append(points, n.byRoad(points[len(points)-1], to, math.Inf(1))...)
	return path{points: append(withoutLoops(points), to.Flat()), next: 1}
}

// detour returns a path that swerves through the points of a route. It goes on
// along the old path if the route ends beside that, and else by road to a destination.
func (n *navigator) detour(from game.Vec, route []game.Vec, old path, to game.Vec) path {
	swerve := withoutLoops(n.through(from, route))
	last := swerve[len(swerve)-1]
	_, going := old.aim()
	if going {
		nearest := old.rejoin(last, len(old.points))
		going = last.Dist(nearest) <= 2*shortLeg
	}
	if !going {
		old = n.plan(last, nil, to)
	}
	old.swerve = swerve[1:]
	return old
}

// through returns the points by which a driver follows a route. The driver goes by road to a point
// that is a road node, and straight to any other. He passes over a node that he
// starts beside, or that the roads reach only a long way round.
func (n *navigator) through(from game.Vec, route []game.Vec) []game.Vec {
	points := []game.Vec{from}
	for _, p := range route {
		p, at := p.Flat(), points[len(points)-1]
		switch d := at.Dist(p); {
		case !n.nearNode(p, nodeReach) || d <= shortLeg && len(points) > 1:
			points = append(points, p)
		case d > shortLeg:
			points = append(points, n.byRoad(at, p, 2.5*d+300)...)
		}
	}
	return points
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

func withoutLoops(points []game.Vec) []game.Vec {
	last := make(map[game.Vec]int, len(points))
	for i, p := range points {
		last[p] = i
	}
	kept := points[:0]
	for i := 0; i < len(points); i = last[points[i]] + 1 {
		kept = append(kept, points[i])
	}
	return kept
}
