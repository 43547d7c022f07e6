package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// atlas searches the roads, and keeps count so that no frame does too much of it.
type atlas struct {
	*roads.Graph
	router *roads.Router
	// spare and urgent are the effort, in nodes, that is left for routes and for movers in trouble.
	spare, urgent int
}

const (
	// Each frame adds to the purses, which hold no more than savings.
	// A search may overdraw, and later frames pay for it.
	spareIncome, urgentIncome, savings = 500, 1000, 8000
	longSearch, shortSearch            = 30_000, 400
	// onRoad is how far from the middle of a road a mover may be and still be following it.
	onRoad = 12
	// aimAhead is how far along its team's path a mover in trouble is making for.
	aimAhead = 500
)

// open starts a frame.
func (a *atlas) open(g *roads.Graph) {
	if g != a.Graph {
		*a = atlas{g, roads.NewRouter(g), savings, savings}
	}
	a.spare, a.urgent = min(a.spare+spareIncome, savings), min(a.urgent+urgentIncome, savings)
}

// search runs a query at the cost of a purse, and reports whether the path is whole.
func (a *atlas) search(purse *int, q roads.Query) (path []roads.Node, whole bool) {
	path, effort := a.router.Search(q)
	*purse -= effort + 20
	return path, path[len(path)-1] == q.To
}

func (a *atlas) points(nodes []roads.Node) []game.Vec {
	points := make([]game.Vec, len(nodes))
	for i, n := range nodes {
		points[i] = a.Pos(n)
	}
	return points
}

// onward returns the nodes that lead from one toward a goal, without going back to behind.
func (a *atlas) onward(purse *int, from, behind roads.Node, goal game.Vec) []roads.Node {
	to, _ := a.Nearest(goal, math.Inf(1))
	path, _ := a.search(purse, roads.Query{From: from, To: to, Limit: math.Inf(1), Effort: shortSearch, Toll: func(here, next roads.Node) float64 {
		if here == from && next == behind {
			return math.Inf(1)
		}
		return 0
	}})
	return path
}

// way guesses the way that a mover is taking. On a road that is the road, in
// the direction of its course if that is known; elsewhere it is straight on.
func (a *atlas) way(purse *int, at, course, goal game.Vec) (w way, byRoad bool) {
	known := course != game.Vec{}
	if !known {
		course = at.Toward(goal)
	}
	behind, ahead, ok := a.NearestLink(at, onRoad)
	if !ok {
		return straight(at, course, at.Dist(goal)), false
	}
	if a.Pos(ahead).Sub(a.Pos(behind)).Dot(course) < 0 {
		behind, ahead = ahead, behind
	}
	var path []roads.Node
	if known {
		path = a.onward(purse, ahead, behind, goal)
	} else if path = a.onward(purse, ahead, ahead, goal); len(path) > 1 && path[1] == behind {
		behind, path = ahead, path[1:]
	}
	w = slices.Insert(a.points(path), 0, at.Onto(a.Pos(behind), a.Pos(path[0])))
	if w[0].Dist(w[1]) < 0.01 { // too short to have a direction
		w[0] = w[1].Add(w[1].Toward(a.Pos(behind)))
	}
	return w, true
}

// wayOf returns the way of a mover in trouble.
func (p *Policy) wayOf(m *mover) way {
	tr := m.trouble
	if tr.way == nil || tr.wayOn != p.Roads {
		tr.way, tr.byRoad = p.atlas.way(&p.atlas.urgent, tr.origin, tr.course, m.team.aim(tr.origin))
		last, _ := tr.way.stretch(m.pos.Dist(tr.origin) + p.Settings.LandingRadius + aimAhead/2)
		tr.way = slices.Clone(tr.way[:last+1])
		along, _ := tr.way.locate(m.pos)
		tr.wayOn, tr.front, tr.side = p.Roads, max(0, along), 0
	}
	return tr.way
}
