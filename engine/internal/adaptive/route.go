package adaptive

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// route is what a team has been told of its way.
type route struct {
	// path is the road that its order leads along, if it has one.
	path way
	// unplanned is set if its order could not wait for a search.
	unplanned bool
	// edition is the memory's when the path was last looked over.
	edition int

	// The rest is for a team with no path, whose way is guessed.
	looked game.Vec       // where it last looked ahead
	heeded map[*place]int // the edition of each place near it that has been dealt with
}

const (
	// routeGap is the least distance between the points of a route, and tightGap that near a trap.
	routeGap, tightGap = 200, 75
	// A team whose way is guessed looks ahead each time that it has come lookGap. It
	// is sent round on the verge only when the trap is within vergeNotice.
	lookGap, vergeNotice = 50, 300
	// horizon is the farthest that it looks.
	horizon = 1500
	// convoyReach is how near a trapped vehicle another must be to count as following it.
	convoyReach = 200
)

func (t *team) drives() bool { return t.Hull != nil && t.Hull.Grounded() && !t.Airborne }

// aim returns the point that a team at p is making for: one well along its path, or else its goal.
func (t *team) aim(p game.Vec) game.Vec {
	if t.path == nil {
		return t.goal
	}
	along, _ := t.path.locate(p)
	i, _ := t.path.stretch(along + aimAhead)
	return t.path[i]
}

// plan finds the best road for a team, and returns the route of its order. With
// none, the host finds the way.
func (p *Policy) plan(t *team) []game.Vec {
	a, set := &p.atlas, p.Settings
	t.route = route{edition: p.memory.edition, unplanned: a.spare <= 0 || a.Len() == 0}
	if t.unplanned || t.Flying() || t.Hull != nil && !t.drives() {
		return nil
	}
	from, near := a.Nearest(t.Leader.Pos, set.RouteStartRadius)
	to, reached := a.Nearest(t.goal, set.RouteRadius)
	if !near || !reached || from == to {
		return nil
	}
	q := roads.Query{From: from, To: to, Limit: math.Inf(1), Effort: longSearch}
	if t.drives() {
		q.Toll = p.memory.toll()
	}
	nodes, whole := a.search(&a.spare, q)
	if !whole {
		return nil
	}
	t.path = a.points(nodes)
	if t.Leader.Pos.Dist(t.goal) <= set.RouteMinLeg && p.memory.nearest(t.Leader.Pos, set.RouteMinLeg) == nil {
		return nil
	}
	return p.waypoints(t.path, t.drives())
}

// mark is a point of a route, and how far along the path it comes.
type mark struct {
	along float64
	pos   game.Vec
}

// waypoints thins a path to the points that keep a team on it. For vehicles
// they are closer together near traps, and leave the road to go round obstacles.
func (p *Policy) waypoints(path way, vehicles bool) (route []game.Vec) {
	var marks []mark
	var obstacles []float64
	for _, l := range p.trapsOn(path) {
		if along, _ := path.locate(l.Pos); vehicles && l.blocks() {
			for _, pos := range p.verge(path, l, along) {
				marks, obstacles = append(marks, mark{along, pos}), append(obstacles, along)
			}
		}
	}
	obstructed := func(from, to float64) bool {
		return slices.ContainsFunc(obstacles, func(at float64) bool { return from < at+2*roundDepth && to > at-2*roundDepth })
	}
	gap := max(routeGap, path.length()/float64(max(1, p.Settings.RouteMaxPoints)))
	along, last := 0.0, 0.0
	for i := 1; i < len(path); i++ {
		before := along
		along += path[i-1].Dist(path[i])
		after := along + path[i].Dist(path[min(i+1, len(path)-1)])
		nearTrap := vehicles && along-last >= tightGap && p.memory.nearest(path[i], routeGap) != nil
		if !obstructed(along, along) && (obstructed(before, after) || along-last >= gap || nearTrap) {
			marks, last = append(marks, mark{along, path[i]}), along
		}
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.along, b.along) })
	for _, m := range marks {
		route = append(route, m.pos)
	}
	return route
}

// verge returns the points that lead round an obstacle so far along a way, by
// the side that is known to work, or none if they might lead into water.
func (p *Policy) verge(w way, l *place, along float64) []game.Vec {
	left := -max(l.Round.Len(), p.Settings.RoundWidth)
	if l.Round.Dot(w.direction(along).Left()) > 0 {
		left = -left
	}
	if l.Round == (game.Vec{}) && !p.dryRound(w, along, left) {
		return nil
	}
	return w.round(along-roundDepth, along+roundDepth+math.Abs(left)/4, left)
}

// trapsOn returns the places that a way passes through.
func (p *Policy) trapsOn(w way) (found []*place) {
	p.atlas.spare -= len(w) / 2
	for i := 1; i < len(w); i++ {
		for l := range p.memory.within(w[i-1].Lerp(w[i], 0.5), w[i-1].Dist(w[i])/2+samePlace) {
			if l.Pos.Dist(l.Pos.Onto(w[i-1], w[i])) <= l.reach() && !slices.Contains(found, l) {
				found = append(found, l)
			}
		}
	}
	return found
}

// byOtherRoad returns a route from p that keeps off the road at a trap and then
// joins the way again, or nil if there is none worth taking.
func (p *Policy) byOtherRoad(purse *int, pos game.Vec, w way, trap game.Vec) []game.Vec {
	a := &p.atlas
	near, far, ok := a.NearestLink(trap, samePlace)
	from, _ := a.Nearest(pos, math.Inf(1))
	to, _ := a.Nearest(w[len(w)-1], math.Inf(1))
	if !ok {
		return nil
	}
	if along, _ := w.locate(trap); a.Pos(far).Sub(a.Pos(near)).Dot(w.direction(along)) < 0 {
		near, far = far, near
	}
	if from == far || pos.Dist(trap) < samePlace {
		from = near
	}
	toll := p.memory.toll()
	nodes, whole := a.search(purse, roads.Query{From: from, To: to, Limit: w.length() + p.Settings.PlaceDetour, Effort: 10 * shortSearch, Toll: func(here, next roads.Node) float64 {
		if linkOf(here, next) == linkOf(near, far) {
			return math.Inf(1)
		}
		return toll(here, next)
	}})
	path := a.points(nodes)
	for i := len(w) - 2; i > 0 && len(path) > 2 && path[len(path)-2] == w[i]; i-- {
		path = path[:len(path)-1] // the rest is the team's own way
	}
	if !whole || len(path) < 2 {
		return nil
	}
	return slices.Compact(append(p.waypoints(path, true), path[len(path)-1]))
}

// reviewRoutes looks over the ways of as many teams as this frame has effort for, in turn.
func (p *Policy) reviewRoutes(teams []*team) {
	for n := 0; n < len(teams) && p.atlas.spare > 0; n++ {
		p.turn = (p.turn + 1) % len(teams)
		switch t := teams[p.turn]; {
		case !t.tasked || t.LeftAlone() || t.Frozen || t.Leader.Combat || !t.unplanned && len(p.memory.places) == 0:
		case t.inTrouble() || t.Leader.Pos.Dist(t.goal) <= t.radius: // a new route would undo a remedy
		case t.attacks && t.unplanned && p.atlas.Len() > 0:
			if route := p.plan(t); route != nil {
				p.reorder(t, route)
			}
		case !t.drives():
		case t.path != nil:
			p.reviewPath(t)
		default:
			p.lookAhead(t)
		}
	}
}

// reviewPath gives a team a new order if more has been learned of a trap on its path.
func (p *Policy) reviewPath(t *team) {
	known := t.edition
	if known == p.memory.edition {
		return
	}
	t.edition = p.memory.edition
	rest := t.path.from(t.Leader.Pos)
	here, _ := rest.locate(t.Leader.Pos)
	for _, l := range p.trapsOn(rest) {
		if along, _ := rest.locate(l.Pos); l.edition <= known || along < here+roundDepth {
			continue
		}
		route := p.plan(t)
		if t.path != nil && (l.blocks() || !slices.Contains(p.trapsOn(t.path), l)) {
			p.redirect(t, l, route)
			return
		}
	}
}

// lookAhead sends a team round a trap on the way that it seems to be taking.
func (p *Policy) lookAhead(t *team) {
	m := t.lead()
	if m == nil || m.pos.Dist(t.looked) < lookGap && t.edition == p.memory.edition {
		return
	}
	t.looked, t.edition = m.pos, p.memory.edition
	news := p.unheeded(t, m)
	if len(news) == 0 || m.stalled || t.Waiting {
		return
	}
	w, _ := p.atlas.way(&p.atlas.spare, m.pos, m.trail.course(m.pos), t.goal)
	for _, l := range p.trapsOn(w) {
		along, _ := w.locate(l.Pos)
		if !slices.Contains(news, l) || !l.blocks() || along < roundDepth {
			continue
		}
		route := p.byOtherRoad(&p.atlas.spare, m.pos, w, l.Pos)
		if route == nil && along <= vergeNotice && p.verge(w, l, along) != nil {
			i, _ := w.stretch(along + 4*roundDepth)
			route = p.waypoints(w[:i+1], true)
		}
		if route != nil {
			t.heeded[l] = l.edition
			p.redirect(t, l, route)
		}
		return
	}
}

// unheeded returns the places near a team that it has not been routed round.
// One that follows the very vehicle that is trapped will see how that gets on.
func (p *Policy) unheeded(t *team, m *mover) (news []*place) {
	before := t.heeded
	t.heeded = nil
	p.atlas.spare -= 5
	for l := range p.memory.within(m.pos, horizon) {
		p.atlas.spare--
		if t.heeded == nil {
			t.heeded = map[*place]int{}
		}
		switch edition, heeded := before[l]; {
		case l.Pos.Dist(m.pos) < convoyReach && (m.former != nil && m.former.place == l || p.follows(m, l)):
			t.heeded[l] = math.MaxInt
		case heeded && edition >= l.edition:
			t.heeded[l] = edition
		default:
			news = append(news, l)
		}
	}
	return news
}

// follows reports whether a place still holds a vehicle that it trapped while m was about.
func (p *Policy) follows(m *mover, l *place) bool {
	held, ever := l.held.Get()
	return ever && p.Since(held) < usualGap && m.now > p.Since(l.dated)
}

// redirect sends a healthy team round a trap: by an order if it takes orders, else by a detour.
func (p *Policy) redirect(t *team, l *place, route []game.Vec) {
	if t.attacks {
		p.reorder(t, route)
	} else {
		p.SendTeam(t.Team.Team, game.Command{Do: game.DoDetour, Route: route})
	}
	p.logServer(t, game.Event{Kind: game.EventRoutedRound, Pos: l.Pos})
}
