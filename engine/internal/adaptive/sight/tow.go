package sight

import (
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/game"
)

// Tow is the job that gets a vehicle on to free ground past whatever has stopped
// it, facing its driver's way. With nothing in the way, that is a short tow.
type Tow struct {
	job
	// Sent counts the tows that the host has been sent, and Route is the last one's.
	// A job is done with none if the vehicle has driven off by itself.
	Sent  int
	Route []game.Vec

	planner planner.Planner
	// queued is set while the job is in the queue for planning. Its ticket is good for turnLeft more work.
	queued           bool
	ticket, turnLeft int
	// way is the driver's as of the last tick, which was at the time ticked.
	way    []game.Vec
	ticked float64

	site *site
	// gaveUp and follows tell whether, when the job began, the driver had given up and whether he was following another's tow.
	gaveUp, follows bool
	// stoodAt is where the vehicle stood when the job began, or when its last tow ended.
	stoodAt game.Vec
	// claim is that of the tow under way, which is partial if the path was too long for one.
	claim   *claim
	partial bool
	// drifts counts the paths that the hull had left before they could be sent.
	drifts int
	// refusedAt is when the host told that it had refused or ended that tow.
	refusedAt game.Opt[float64]
	// setbacks counts such refusals, and resumeAt is the end of the pause after the last.
	setbacks int
	resumeAt float64
	// waitingSince is when men or vehicles were first in the way, and retryAt when to plan again.
	waitingSince, retryAt game.Opt[float64]
	retried               bool
}

// Tow starts a tow.
func (s *Sight) Tow() *Tow { return &Tow{job: job{sight: s}} }

// Towing reports whether the host is moving the hull.
func (t *Tow) Towing() bool { return t.claim != nil }

// Cancel ends the job, and stops the hull if the host is moving it.
func (t *Tow) Cancel(v Subject) {
	if t.Towing() {
		t.sight.scene.EndTow(v.Vehicle)
		t.release(v)
	}
	if !t.ended() {
		t.fail(Refused)
	}
}

// Tick carries the tow on.
func (t *Tow) Tick(v Subject) Status {
	t.ticked = t.sight.scene.T
	if t.site == nil && !t.ended() {
		t.begin(v)
	}
	if t.Towing() {
		t.follow(v)
	}
	if !t.ended() && !t.Towing() && !v.Water && v.Pos.Dist(t.stoodAt) > freeDistance && v.Vel.Flat().Len() > freeSpeed {
		t.status = Done
	}
	for more := t.ticked >= t.resumeAt; more && !t.ended() && !t.Towing(); {
		more = t.advance(v)
	}
	return t.status
}

// begin takes over what is known of the place, and surveys it unless the vehicle only follows another.
func (t *Tow) begin(v Subject) {
	s := t.sight
	if oversized(v.body().Hull) {
		t.fail(NoPath)
		return
	}
	t.stoodAt = v.Pos
	t.site = &site{vehicle: v.ID, start: v.way().Onward(), began: s.scene.T, probed: s.scene.T}
	if v.Team != nil {
		t.site.team, t.gaveUp = v.Team.ID, v.Team.GaveUp
	}
	newest, own := s.sitesNear(v)
	t.site.recall(own, v.body().Pose)
	if newest != nil {
		t.site.probed = newest.probed
		t.planner.Learn(newest.points)
	}
	t.follows = s.Follows(v)
	if !t.follows {
		t.planner.Survey(t.task(v))
	}
	t.remember(v)
}

func (t *Tow) task(v Subject) planner.Task {
	body := t.sight.expected(v)
	if t.site.road != nil {
		v.Way = t.site.road
	}
	task := planner.Task{Hull: body.Hull, Start: body.Pose, Way: v.way(), Wet: v.Water}
	if t.follows {
		task.Way = task.Way.InColumn()
	}
	task.MinAlong = relapseAdvance * float64(t.site.relapses)
	if t.gaveUp && !planner.Obstructed(task.Hull, task.Way, t.planner.Points()) {
		task.MinAlong += gaveUpAdvance
	}
	return task
}

// advance does what the planner needs next, and reports whether there is more to do in this frame.
func (t *Tow) advance(v Subject) (more bool) {
	s := t.sight
	switch t.planner.State() {
	case planner.Idle, planner.Searching:
		t.way = append(t.way[:0], v.Way...)
		if !t.queued {
			s.enqueue(t)
			s.runSearches()
		}
		return !t.queued
	case planner.Probing:
		if t.probe == nil {
			t.ask(t.planner.Rays())
		}
		answer := t.listen(v)
		if answer != nil {
			t.planner.Answer(t.withoutNeighbours(v, answer))
			t.remember(v)
		}
		return answer != nil
	case planner.Found:
		return t.launch(v)
	case planner.NoPath:
		return t.retry(v)
	default:
		t.fail(NoTime)
		return false
	}
}

// plan starts a search from where the vehicle and its neighbours are.
func (t *Tow) plan(v Subject) {
	s := t.sight
	t.retryAt = game.Opt[float64]{}
	t.planner.Learn(s.lastingPoints(v))
	task, neighbours := t.task(v), s.neighbours(v, v.Pos, neighbourRange)
	task.Others, task.Room = s.obstacles(v, neighbours), roomForFollowers(v, neighbours)
	t.planner.Plan(task)
}

// withoutNeighbours returns a probe's hits but for those on vehicles of the frame, which tells where they are by now.
func (t *Tow) withoutNeighbours(v Subject, answer *probe) []game.Hit {
	if !slices.ContainsFunc(answer.hits, func(hit game.Hit) bool { return hit.What == game.HitVehicle }) {
		return answer.hits
	}
	neighbours := t.sight.neighbours(v, v.Pos, neighbourRange)
	return slices.DeleteFunc(answer.hits, func(hit game.Hit) bool {
		if hit.What != game.HitVehicle {
			return false
		}
		_, known := identify(neighbours, planner.Where(answer.rays[hit.Ray], hit))
		return known
	})
}

// wait notes that men or vehicles are in the way, and reports whether it is time to plan again.
// It fails the job once that has gone on for too long.
func (t *Tow) wait(then Failure) (due bool) {
	now := t.sight.scene.T
	t.waitingSince = game.Some(t.waitingSince.Or(now))
	t.retryAt = game.Some(t.retryAt.Or(now + retrySecs))
	if now-t.waitingSince.Or(now) > maxWaitSecs {
		t.fail(then)
		return false
	}
	return now >= t.retryAt.Or(now)
}

// retry deals with a search that found no path. Men and crewed vehicles may yet move
// off. A vehicle that is not in the frames is most likely a wreck, and gets one more try.
func (t *Tow) retry(v Subject) (more bool) {
	s := t.sight
	if _, waiting := t.retryAt.Get(); !waiting {
		met := func(what game.HitKind) bool {
			return slices.ContainsFunc(t.planner.Points(), func(p planner.Point) bool { return p.What == what })
		}
		neighbours := s.neighbours(v, v.Pos, siteRange)
		if slices.ContainsFunc(neighbours, func(n neighbour) bool { return n.towed }) {
			t.waitingSince = game.Opt[float64]{} // the queue is moving
		}
		crewed := slices.ContainsFunc(neighbours, neighbour.crewed)
		if !crewed && !met(game.HitMan) && (t.retried || !met(game.HitVehicle)) {
			t.fail(NoPath)
			return false
		}
		// Those who have boxed it in learn from the site that they need a tow too.
		t.site.boxedIn = game.Some(t.site.boxedIn.Or(s.scene.T))
	}
	if !t.wait(NoPath) {
		return false
	}
	t.retried = true
	t.planner.ForgetMovable()
	t.planner.Drop()
	return true
}

func (t *Tow) remember(v Subject) {
	points := t.planner.Points()
	if v.Water {
		// Where a ray starts over water is no shore, and would wall in the next to come.
		points = nil
	}
	t.sight.remember(t.site, points)
}

// expected returns where a hull should be by the time that the host gets a command.
func (s *Sight) expected(v Subject) planner.Body {
	body, ahead := v.body(), v.Vel.Flat().Scale(min(s.scene.Since(v.Seen)+commandLag, 1))
	// One that is slower may be pressing on something, and only rocking.
	if v.Vel.Flat().Len() > MovingSpeed {
		body.Pos = body.Pos.Add(ahead.Scale(min(1, maxDrift/ahead.Len())))
	}
	return body
}

// launch sends the path that has been found, unless things have changed since it was planned.
func (t *Tow) launch(v Subject) (more bool) {
	s, body, path := t.sight, t.sight.expected(v), t.planner.Path()
	neighbours := s.neighbours(v, v.Pos, neighbourRange)
	if body.Pos.Dist(path[0].Pos) > maxDrift || body.Facing.Dot(path[0].Facing) < minAlignment {
		t.drifts++
		t.planner.Rejoin(rejoinLeeway * float64(t.drifts))
		return true
	}
	if !t.planner.Clears(s.obstacles(v, neighbours)) {
		t.planner.Drop()
		return true
	}
	c := s.freeClaim(v, withinLength(path, maxTowLength), neighbours)
	if c == nil {
		if !t.wait(NoTime) {
			return false
		}
		t.planner.Drop()
		return true
	}

	t.partial = len(c.path) < len(path)
	t.send(v, c)
	return false
}

// send has the host tow the hull along a claim.
func (t *Tow) send(v Subject, c *claim) {
	s, command := t.sight, game.Command{Do: game.DoTow, Speed: c.speed}
	for _, pose := range c.path {
		command.Route = append(command.Route, roundVec(pose.Pos))
		command.Dirs = append(command.Dirs, math.Mod(round(pose.Dir()), 360))
	}
	c.command = v.Send(command)
	if c.command == 0 {
		t.fail(Refused)
		return
	}
	// A host may start late, and slow down where the hull changes direction.
	c.sent = s.scene.T
	c.until = c.sent + 2*c.times[c.last()] + s.scene.Settings.CommandValid + probeSecs
	s.claims = append(s.claims, c)
	s.listeners[c.command] = c
	t.claim, t.waitingSince, t.site.towed = c, game.Opt[float64]{}, true
	t.Sent++
	t.Route = slices.Clone(command.Route)
}

// withinLength returns as much of the start of a path as is at most so long.
func withinLength(path planner.Path, length float64) planner.Path {
	for i := 1; i < len(path); i++ {
		length -= path[i-1].Pos.Dist(path[i].Pos)
		if length < 0 {
			return path[:i]
		}
	}
	return path
}
