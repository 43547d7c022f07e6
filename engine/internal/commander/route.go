package commander

import (
	"math"

	"github.com/winch/winch/game"
)

// route returns road nodes near the straight line of a leg, bowed to one side
// by the lane so that teams spread over different roads. It is no path: the
// nodes need not be joined, and one may come twice.
func (c *Commander) route(from, to game.Vec, lane float64) []game.Vec {
	set, length := c.Settings, from.Dist(to)
	if length <= set.RouteMinLeg {
		return nil
	}
	n := max(set.RouteMinPoints, min(set.RouteMaxPoints, int(math.Round(length/set.RouteSpacing))))
	route := make([]game.Vec, 0, n+1)
	addNear := func(p game.Vec, radius float64) {
		if node, ok := c.Roads.Nearest(p, radius); ok {
			route = append(route, c.Roads.Pos(node))
		}
	}
	addNear(from, set.RouteStartRadius)
	bow := from.Toward(to).Left().Scale(lane * set.LaneOffset)
	for i := 1; i <= n; i++ {
		f := float64(i) / float64(n+1)
		addNear(from.Lerp(to, f).Add(bow.Scale(math.Sin(f*math.Pi))), set.RouteRadius)
	}
	return route
}
