package adaptive

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// atlas searches the roads, and keeps count so that no frame does too much of it.
type atlas struct {
	*roads.Graph
	router *roads.Router
	// spare and urgent are the token buckets, in road nodes, of the searches for routes and for stuck agents.
	spare, urgent int
}

// refill starts a frame.
func (at *atlas) refill(g *roads.Graph) {
	if g != at.Graph {
		*at = atlas{g, roads.NewRouter(g), searchBucket, searchBucket}
	}
	at.spare = min(at.spare+routeRefill, searchBucket)
	at.urgent = min(at.urgent+urgentRefill, searchBucket)
}

// search runs a query at the cost of a token bucket, and reports whether the path is whole.
func (at *atlas) search(tokens *int, q roads.Query) (path []roads.Node, whole bool) {
	path, effort := at.router.Search(q)
	*tokens -= effort + 20
	return path, path[len(path)-1] == q.To
}

func (at *atlas) points(nodes []roads.Node) []game.Vec {
	points := make([]game.Vec, len(nodes))
	for i, n := range nodes {
		points[i] = at.Pos(n)
	}
	return points
}

// nearestRoad returns the nearest point within radius that is on a road, and whether that is over water.
func (at *atlas) nearestRoad(p game.Vec, radius float64) (road game.Vec, wet, ok bool) {
	from, to, ok := at.NearestLink(p, radius)
	if !ok {
		return game.Vec{}, false, false
	}
	return p.Onto(at.Pos(from), at.Pos(to)), at.Wet(from) && at.Wet(to), true
}

// onward returns the nodes that lead from one toward a goal, without going back to behind.
func (at *atlas) onward(tokens *int, from, behind roads.Node, goal game.Vec) []roads.Node {
	to, _ := at.Nearest(goal, math.Inf(1))
	path, _ := at.search(tokens, roads.Query{From: from, To: to, Limit: math.Inf(1), Effort: shortSearch, Penalty: func(_, next roads.Node) float64 {
		if next == behind {
			return math.Inf(1)
		}
		return 0
	}})
	return path
}

// way guesses the way that an agent is taking. On a road that is the road, in
// the direction of its course if that is known; elsewhere it is straight on.
func (at *atlas) way(tokens *int, pos, course, goal game.Vec) (w way, byRoad bool) {
	known := course != game.Vec{}
	course = cmp.Or(course, pos.Toward(goal))
	behind, ahead, ok := at.NearestLink(pos, onRoad)
	if !ok {
		return straight(pos, course, pos.Dist(goal)), false
	}
	if at.Pos(ahead).Sub(at.Pos(behind)).Dot(course) < 0 {
		behind, ahead = ahead, behind
	}
	closed := behind
	if !known { // it may have to turn round
		closed = ahead
	}
	path := at.onward(tokens, ahead, closed, goal)
	if len(path) > 1 && path[1] == behind {
		behind, path = ahead, path[1:]
	}
	w = slices.Insert(at.points(path), 0, pos.Onto(at.Pos(behind), at.Pos(path[0])))
	if w[0].Dist(w[1]) < 0.01 { // too short to have a direction
		w[0] = w[1].Add(w[1].Toward(at.Pos(behind)))
	}
	return w, true
}

// wayOf returns the way of a stuck agent.
func (p *Policy) wayOf(a *agent) way {
	in := a.incident
	if in.way == nil || in.wayOn != p.Roads {
		in.way, in.byRoad = p.atlas.way(&p.atlas.urgent, in.origin, in.course, a.aim(in.origin))
		last, _ := in.way.stretch(a.pos.Dist(in.origin) + p.Settings.LandingRadius + aimAhead/2)
		in.way = slices.Clone(in.way[:last+1])
		along, _ := in.way.locate(a.pos)
		in.wayOn, in.front, in.side = p.Roads, max(0, along), 0
	}
	return in.way
}
