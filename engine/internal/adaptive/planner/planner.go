// Package planner finds a path that a hull can drive, forward and in reverse,
// to free ground past an obstacle.
//
// It is Hybrid A* as in Nav2's Smac planner, over a map that holds only what
// rays have hit. Unknown ground counts as free, so each path that the search
// finds is checked with more rays, and searched for again if they hit something.
// A [Planner] casts no ray itself, and does a bounded amount of work in a call.
package planner

import (
	"slices"

	"github.com/winch/winch/game"
)

// Task is what a path is wanted for.
type Task struct {
	Hull  Hull
	Start Pose
	Way   Way
	// Wet is set if the hull starts in water.
	Wet bool
	// MinAlong is how far along the way the path must end at least, whatever the rays meet.
	MinAlong float64
	// Room is how much farther past the obstacle it must end, to leave room for those who follow.
	Room float64
	// Others are obstacles that are known without rays, such as vehicles and players.
	Others []Point
}

// State is what a planner needs next, or how it has ended.
type State int

// The states.
const (
	// Idle planners need Survey or Plan.
	Idle State = iota
	// Probing planners need the hits of Rays, by Answer.
	Probing
	// Searching planners need Run.
	Searching
	// Found planners have a Path that rays have checked.
	Found
	// NoPath planners have no path within their reach.
	NoPath
	// GaveUp planners have asked for rays too often.
	GaveUp
)

// Planner plans for one vehicle at one place. The zero Planner is idle, and knows of no obstacle.
type Planner struct {
	state  State
	task   Task
	points pointSet
	// later are rays to ask for if those of this round meet nothing.
	rays, later []ray
	rounds      int

	search *search
	// tight is set once a search with the roomy margin has failed.
	tight bool
	// collider and goal are those of the last search, and path is its result until a ray disproves it.
	collider collider
	goal     goal
	path     Path
	// checked is an earlier path that rays have checked, and leeway how far from it the next may go on trust.
	checked Path
	leeway  float64

	// bellied is where the hull rests on something, if it does.
	bellied game.Opt[Pose]
	water   water
}

// State returns what the planner needs next.
func (p *Planner) State() State { return p.state }

// Path returns the path of a planner in the state Found.
func (p *Planner) Path() Path { return p.path }

// Points returns the obstacles that the planner knows of. The caller must not change them.
func (p *Planner) Points() []Point { return p.points.list }

// Learn adds obstacles to the map.
func (p *Planner) Learn(points []Point) {
	for _, point := range points {
		p.points.add(point)
	}
}

// ForgetMovable takes the men and vehicles off the map, since they may have gone.
func (p *Planner) ForgetMovable() {
	known := p.points.list
	p.points, p.tight, p.rounds = pointSet{}, false, 0
	for _, point := range known {
		if point.What != game.HitMan && point.What != game.HitVehicle {
			p.points.add(point)
		}
	}
}

// Clears reports whether the path keeps clear of some more points.
func (p *Planner) Clears(points []Point) bool { return p.collider.clears(p.path, points) }

// Survey asks for a first look round the hull. It may be left out if Learn has told of the place.
func (p *Planner) Survey(task Task) {
	p.task, p.path, p.search = task, nil, nil
	p.bellied, p.water = game.Opt[Pose]{}, water{}
	p.ask(surveyRays(&task))
}

// Drop gives up the result of the last search, and leaves the planner idle.
func (p *Planner) Drop() { p.path, p.state = nil, Idle }

// Rejoin is Drop for a path that the hull has moved away from. The next path
// needs no rays if it keeps within a distance of this one. A hull that never
// stands still would else have left each path by the time that it is checked.
func (p *Planner) Rejoin(distance float64) {
	p.checked, p.leeway = p.path, distance
	p.Drop()
}

// Plan starts a search over all that is known.
func (p *Planner) Plan(task Task) {
	p.task, p.path = task, nil
	// A hull that has come into water or left it since its survey must be surveyed again.
	if task.Wet != (p.water.wade > 0) {
		p.Survey(task)
		return
	}
	if task.Wet && p.rounds >= wetRounds {
		p.water.anyShore = true
	}
	p.state, p.search = Searching, nil
}

// Run searches until it has done about so much work, and returns the work done.
// A unit of work takes about 50 ns.
func (p *Planner) Run(budget int) (work int) {
	for p.state == Searching && work < budget {
		if p.search == nil {
			p.search = p.newSearch()
		}
		work += p.search.run(budget - work)
		if p.search.finished {
			finished := p.search
			p.path, p.search = finished.path, nil
			p.conclude(finished.walledIn())
			work += pathWork
		}
	}
	return work
}

func (p *Planner) newSearch() *search {
	t := &p.task
	margin, runOut := roomyMargin, roomyRunOut
	if p.tight {
		margin = tightMargin
	}
	if p.tight || p.rounds >= choosyRounds {
		runOut = tightRunOut
	}
	points := slices.Concat(slices.DeleteFunc(slices.Clone(p.points.list), p.excused), t.Others)
	p.goal = goal{hull: t.Hull, way: t.Way, runOut: runOut, past: max(minAdvance, t.MinAlong)}
	if t.Wet {
		points = append(points, p.water.deep...)
		p.goal.wade = p.water.wade
	}
	end, found := obstacleEnd(t.Hull, t.Way, points, runOut)
	if found {
		p.goal.past = max(p.goal.past, end+t.Hull.Length/2+1+t.Room)
	}
	p.goal.past = min(p.goal.past, t.Way.length-arrival/2, reach-lookAhead)
	if t.Wet && p.water.anyShore {
		p.goal.way, p.goal.past = NewWay(Pose{t.Start.Pos, p.water.ashore}, nil), 0
	}
	p.collider = newCollider(t.Hull, t.Start, margin, points)
	return newSearch(p.collider, p.goal, points)
}

// excused reports whether a point is part of what the hull may slide out of: what it rests on, or the water round it.
func (p *Planner) excused(point Point) bool {
	if point.What == game.HitWater {
		return p.task.Wet && p.water.centre.Dist(point.Pos) < p.water.wade
	}
	at, bellied := p.bellied.Get()
	return bellied && point.What != game.HitMan && p.task.Hull.Gap(at, point.Pos) < roomyMargin
}

// conclude goes on from a search that has finished.
func (p *Planner) conclude(walledIn bool) {
	switch {
	case p.path != nil && p.path.keepsTo(p.checked, p.leeway):
		p.state = Found
	case p.path != nil:
		p.check()
	case !p.tight && !walledIn:
		p.tight = true
	case p.task.Wet && !p.water.anyShore:
		p.tight, p.water.anyShore = false, true
	default:
		p.state = NoPath
	}
}

// check asks for the rays that check a path. If they are many, one line along its middle goes first.
func (p *Planner) check() {
	runs, _ := p.goal.runs(p.path[len(p.path)-1].Pos)
	rays := append(pathRays(p.task.Hull, p.path), runRays(p.task.Hull, runs)...)
	p.later = nil
	if len(rays) > maxCheckRays {
		rays, p.later = appendTrack(nil, track(p.path, 0, 0), lane), rays
	}
	p.ask(rays)
}

func (p *Planner) ask(rays []ray) {
	p.checked = nil
	p.rays, p.state = rays, Probing
	p.rounds++
	if p.rounds > maxRounds {
		p.state = GaveUp
	}
}

// Rays returns the rays that a planner in the state Probing wants cast.
func (p *Planner) Rays() []game.Ray {
	rays := make([]game.Ray, len(p.rays))
	for i, r := range p.rays {
		rays[i] = r.Ray
	}
	return rays
}

// Where returns the position of a hit on its ray.
func Where(r game.Ray, hit game.Hit) game.Vec {
	return r[0].Flat().Add(r[0].Toward(r[1]).Scale(hit.At))
}

// Answer takes in the hits of Rays. They must be sorted by ray, and each must lie on its ray.
func (p *Planner) Answer(hits []game.Hit) {
	if slices.ContainsFunc(p.rays, func(r ray) bool { return r.role == shore }) {
		p.water = findShore(&p.task, p.rays, hits)
		if p.water.wade == 0 {
			p.state = NoPath
			return
		}
	}
	found, again := p.read(hits)
	if p.path == nil {
		p.state = Idle
		return
	}
	blocker, blocked := p.firstBlocker(found)
	switch {
	case blocked:
		p.Drop()
		p.explore(blocker)
	case len(p.later) > 0:
		p.ask(p.later)
		p.later = nil
	case len(again) > 0:
		p.ask(again)
	default:
		p.state = Found
	}
}

// finding is a point with the ray that hit it.
type finding struct {
	Point
	ray ray
}

// read puts hits on the map. It returns the new ones, and the rays that must be cast again in shorter pieces.
func (p *Planner) read(hits []game.Hit) (found []finding, again []ray) {
	previous := map[game.HitKind]game.Hit{}
	for _, hit := range hits {
		r := p.rays[hit.Ray]
		switch {
		case r.role == shore:
			continue
		case r.role == belly:
			if hit.What == game.HitSolid || hit.What == game.HitVehicle {
				p.bellied = game.Some(p.task.Start)
			}
			continue
		case hit.What == game.HitGround && r.role != bank && r.Ray[0].Dist(r.Ray[1]) > steepRay+0.01:
			// A long ray meets the ground on any crest.
			if r.role == lane || r.role == edge {
				again = appendPieces(again, r, steepRay)
			}
			continue
		}
		point := Point{Pos: Where(r.Ray, hit), What: hit.What}
		if p.points.add(point) {
			found = append(found, finding{point, r})
		}

		before, ok := previous[hit.What]
		previous[hit.What] = hit
		if ok && (r.role == sweep || r.role == bank) && before.Ray == hit.Ray-1 && hit.What != game.HitMan {
			p.join(Where(p.rays[before.Ray].Ray, before), point)
		}
	}
	return found, again
}

// join fills the gap between the hits of two neighbouring rays, if it is too narrow to be a gate.
func (p *Planner) join(from game.Vec, to Point) {
	if from.Dist(to.Pos) <= maxJoin {
		p.Learn(appendLine(nil, from, to.Pos, to.What))
	}
}

// firstBlocker returns a finding that is on the path or on the driver's run
// after it. One that is square in the way comes before one that the hull would graze.
func (p *Planner) firstBlocker(found []finding) (blocker finding, blocked bool) {
	runs, _ := p.goal.runs(p.path[len(p.path)-1].Pos)
	for _, f := range found {
		if p.excused(f.Point) || blocked && f.ray.role == edge {
			continue
		}
		o := p.collider.obstacle(f.Point)
		if p.Clears([]Point{f.Point}) && !slices.ContainsFunc(runs, func(r run) bool { return p.goal.blocks(r, &o) }) {
			continue
		}
		blocker, blocked = f, true
		if f.ray.role == lane {
			break
		}
	}
	return blocker, blocked
}

// explore asks for rays along what has blocked a path, unless the path only grazed it or it is small.
func (p *Planner) explore(blocker finding) {
	if blocker.ray.role == edge || blocker.What == game.HitMan || blocker.What == game.HitVehicle {
		return
	}
	incoming := blocker.ray.Ray[0].Toward(blocker.ray.Ray[1])
	why := sweep
	if blocker.What == game.HitGround {
		why = bank
	}
	rays := wallRays(p.points.list, p.task.Start.Pos, blocker.Pos, incoming, why)
	if len(rays) > 0 {
		p.ask(rays)
	}
}
