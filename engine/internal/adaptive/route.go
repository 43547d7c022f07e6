package adaptive

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/places"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// route is what a team has been told of its way.
type route struct {
	// path is the road that its order leads along, if it has one.
	path way
	// unplanned is set if its order could not wait for a search.
	unplanned bool
	// version is the memory's when the path was last looked over.
	version int

	// The rest is for a team with no path, whose way is guessed.
	looked game.Vec              // where it last looked ahead
	heeded map[*places.Place]int // the version of each place near it that has been dealt with
}

func (t *team) drives() bool { return t.Hull != nil && t.Hull.Grounded() && !t.Airborne }

// aim returns the point that an agent at p is making for: one well along its team's path, or else its goal.
func (a *agent) aim(p game.Vec) game.Vec {
	path := a.team.path
	if path == nil {
		return a.goal
	}
	along, _ := path.locate(p)
	i, _ := path.stretch(along + aimAhead)
	return path[i]
}

// plan finds the best road for a team, and returns the route of its order. With
// none, the host finds the way.
func (p *Policy) plan(t *team) []game.Vec {
	at, set := &p.atlas, p.Settings
	t.route = route{version: p.memory.Version, unplanned: at.spare <= 0 || at.Len() == 0}
	if t.unplanned || t.Flying() || t.Hull != nil && !t.Hull.Grounded() {
		return nil
	}
	from, near := at.Nearest(t.Leader.Pos, set.RouteStartRadius)
	to, reached := at.Nearest(t.goal, set.RouteRadius)
	if !near || !reached {
		return nil
	}
	q := roads.Query{From: from, To: to, Limit: math.Inf(1), Effort: longSearch}
	if t.drives() {
		q.Penalty = p.memory.Penalty(p.Roads)
	}
	nodes, whole := at.search(&at.spare, q)
	if !whole || len(nodes) < 2 {
		return nil
	}
	t.path = at.points(nodes)
	if t.Leader.Pos.Dist(t.goal) <= set.RouteMinLeg && p.memory.Nearest(t.Leader.Pos, set.RouteMinLeg) == nil {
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
		if along, _ := path.locate(l.Pos); vehicles && l.Blocks() {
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
		nearTrap := vehicles && along-last >= tightGap && p.memory.Nearest(path[i], routeGap) != nil
		if !obstructed(along, along) && (obstructed(before, after) || along-last >= gap || nearTrap) {
			marks, last = append(marks, mark{along, path[i]}), along
		}
	}
	slices.SortStableFunc(marks, func(x, y mark) int { return cmp.Compare(x.along, y.along) })
	for _, k := range marks {
		route = append(route, k.pos)
	}
	return route
}

// verge returns the points that lead round an obstacle so far along a way, by
// the side that is known to work. If none is, it guesses, but not beside water,
// nor where the host can tow and so needs no guess.
func (p *Policy) verge(w way, l *places.Place, along float64) []game.Vec {
	left := -max(l.Round.Len(), p.Settings.RoundWidth)
	if l.Round.Dot(w.direction(along).Left()) > 0 {
		left = -left
	}
	if l.Round == (game.Vec{}) && (p.Can(game.DoTow) || !p.dryRound(w, along, left)) {
		return nil
	}
	return w.round(along-roundDepth, along+roundDepth+math.Abs(left)/4, left)
}

// trapsOn returns the places that a way passes through.
func (p *Policy) trapsOn(w way) (found []*places.Place) {
	p.atlas.spare -= len(w) / 2
	for i := 1; i < len(w); i++ {
		for _, l := range p.memory.Within(w[i-1].Lerp(w[i], 0.5), w[i-1].Dist(w[i])/2+places.Radius) {
			if l.Pos.Dist(l.Pos.Onto(w[i-1], w[i])) <= l.Reach() && !slices.Contains(found, l) {
				found = append(found, l)
			}
		}
	}
	return found
}

// byOtherRoad returns a route from p that keeps off the road at a trap and then
// joins the way again, or nil if there is none worth taking.
func (p *Policy) byOtherRoad(tokens *int, pos game.Vec, w way, trap game.Vec) []game.Vec {
	at := &p.atlas
	along, _ := w.locate(trap)
	near, far, ok := at.NearestLink(w.at(along, 0), places.Radius) // at a junction, a side road may be nearer the trap
	from, _ := at.Nearest(pos, math.Inf(1))
	to, _ := at.Nearest(w[len(w)-1], math.Inf(1))
	if !ok {
		return nil
	}
	if at.Pos(far).Sub(at.Pos(near)).Dot(w.direction(along)) < 0 {
		near, far = far, near
	}
	if from == far || pos.Dist(trap) < places.Radius {
		from = near
	}
	penalty := p.memory.Penalty(p.Roads)
	nodes, whole := at.search(tokens, roads.Query{From: from, To: to, Limit: w.length() + p.Settings.PlaceDetour, Effort: 10 * shortSearch, Penalty: func(here, next roads.Node) float64 {
		if min(here, next) == min(near, far) && max(here, next) == max(near, far) {
			return math.Inf(1)
		}
		return penalty(here, next)
	}})
	path := at.points(nodes)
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
		p.nextTeam = (p.nextTeam + 1) % len(teams)
		switch t := teams[p.nextTeam]; {
		case !t.hasGoal || p.Excluded(t.Team.Team, t.Hull) || t.Frozen || t.Leader.Combat || !t.unplanned && p.memory.Len() == 0:
		case t.hasIncident() || t.Leader.Pos.Dist(t.goal) <= t.radius: // a new route would undo a remedy
		case t.attacks && t.unplanned && p.atlas.Len() > 0:
			route := p.plan(t)
			if route != nil {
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
	known := t.version
	if known == p.memory.Version {
		return
	}
	t.version = p.memory.Version
	rest := t.path.from(t.Leader.Pos)
	here, _ := rest.locate(t.Leader.Pos)
	for _, l := range p.trapsOn(rest) {
		if along, _ := rest.locate(l.Pos); l.Version <= known || along < here+roundDepth {
			continue
		}
		route := p.plan(t)
		if t.path != nil && (l.Blocks() || !slices.Contains(p.trapsOn(t.path), l)) {
			p.redirect(t, l, route)
			return
		}
	}
}

// lookAhead sends a team round a trap on the way that it seems to be taking.
func (p *Policy) lookAhead(t *team) {
	a := t.lead()
	if a == nil || a.pos.Dist(t.looked) < lookGap && t.version == p.memory.Version {
		return
	}
	t.looked, t.version = a.pos, p.memory.Version
	news := p.unheeded(t, a)
	if len(news) == 0 || a.stalled || t.Waiting {
		return
	}
	w, _ := p.atlas.way(&p.atlas.spare, a.pos, a.trail.Course(a.pos), t.goal)
	for _, l := range p.trapsOn(w) {
		along, _ := w.locate(l.Pos)
		if !slices.Contains(news, l) || !l.Blocks() || along < roundDepth {
			continue
		}
		route := p.byOtherRoad(&p.atlas.spare, a.pos, w, l.Pos)
		if route == nil && along <= vergeNotice && p.verge(w, l, along) != nil {
			i, _ := w.stretch(along + 4*roundDepth)
			route = p.waypoints(w[:i+1], true)
		}
		if route != nil {
			t.heeded[l] = l.Version
			p.redirect(t, l, route)
		}
		return
	}
}

// unheeded returns the places near a team that it has not been routed round.
// One that follows the very vehicle that is trapped will see how that gets on.
func (p *Policy) unheeded(t *team, a *agent) (news []*places.Place) {
	before := t.heeded
	t.heeded = nil
	p.atlas.spare -= 5
	for _, l := range p.memory.Within(a.pos, horizon) {
		p.atlas.spare--
		if t.heeded == nil {
			t.heeded = map[*places.Place]int{}
		}
		switch version := before[l]; {
		case l.Pos.Dist(a.pos) < convoyReach && (a.former != nil && a.former.place == l || p.sawTrapped(a, l)):
			t.heeded[l] = math.MaxInt
		case version >= l.Version:
			t.heeded[l] = version
		default:
			news = append(news, l)
		}
	}
	return news
}

// sawTrapped reports whether a place still holds a vehicle that it trapped while the agent was about.
func (p *Policy) sawTrapped(a *agent, l *places.Place) bool {
	return l.Held > 0 && p.Since(l.Held) < usualGap && a.now > p.Since(l.Dated)
}

// redirect sends a healthy team round a trap: by an order if it takes orders, else by a detour.
func (p *Policy) redirect(t *team, l *places.Place, route []game.Vec) {
	if t.attacks {
		p.reorder(t, route)
	} else {
		p.SendTeam(t.Team.Team, game.Command{Do: game.DoDetour, Route: route})
	}
	p.LogTeam(game.Server, t.Team.Team, game.Event{Kind: game.EventRoutedRound, Pos: l.Pos})
}
