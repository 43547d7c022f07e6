package sight

import (
	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/game"
)

// The reasons for which a host refuses a command that may succeed if it is tried again.
const (
	reasonBlocked = "blocked"
	reasonMoved   = "moved"
	reasonLate    = "late"
	reasonBusy    = "busy"
	reasonManNear = "man near"
)

// follow watches the tow under way. A host tells only of one that fails, so its end is told by where the hull is.
func (t *Tow) follow(v Subject) {
	s, c, body := t.sight, t.claim, v.body()
	elapsed := v.Seen - c.sent
	c.progress = c.locate(body.Pose, elapsed)
	reason, refused := c.refusal.Get()
	if refused {
		t.refusedAt = game.Some(t.refusedAt.Or(s.scene.T))
	}
	switch {
	case refused && v.Seen < t.refusedAt.Or(0)-staleSecs && s.active(c):
		// This sample was taken before the hull stopped.
	case refused:
		t.release(v)
		t.setBack(v, c, reason)
	case c.arrived(body.Pose, elapsed):
		c.progress = c.last()
		t.release(v)
		if t.partial {
			t.planner.Drop()
			return
		}
		t.site.end = game.Some(c.path[c.last()].Pos)
		t.status = Done
	case !s.active(c):
		t.Cancel(v)
	case c.speed < towSpeed && s.scene.Since(v.Seen) < staleSecs+1:
		t.hasten(v)
	}
}

// hasten sends the rest of a slow tow at full speed, once it no longer needs to keep behind another.
func (t *Tow) hasten(v Subject) {
	s, slow := t.sight, t.claim
	next, lag := slow.progress, s.scene.Since(v.Seen)+commandLag
	for next < slow.last() && slow.times[next]-slow.times[slow.progress] < lag {
		next++
	}
	fast := newClaim(v.ID, slow.hull, slow.path[next:], towSpeed)
	saved := slow.times[slow.last()] - slow.times[next] - fast.times[fast.last()]
	if slow.progress > 0 && saved > headway && !s.conflicts(fast, s.neighbours(v, v.Pos, neighbourRange)) {
		t.release(v)
		t.send(v, fast)
	}
}

// release lets go of the claim of a tow that is over.
func (t *Tow) release(v Subject) {
	t.claim.until = t.sight.scene.T
	t.claim, t.stoodAt, t.refusedAt = nil, v.Pos, game.Opt[float64]{}
}

// locate returns the pose of the path that is most like the hull's, among those that it can have got to.
// A path may pass one spot twice, so the heading counts too.
func (c *claim) locate(hull planner.Pose, elapsed float64) int {
	unlike := func(i int) float64 { return hull.Pos.Dist(c.path[i].Pos) + 2*hull.Facing.Dist(c.path[i].Facing) }
	best := c.progress
	for i := best + 1; i < len(c.path) && c.times[i] <= 2*elapsed+1; i++ {
		if unlike(i) < unlike(best) {
			best = i
		}
	}
	return best
}

// arrived reports whether the tow is over: the hull is at the path's end, or its driver has taken it on from there.
func (c *claim) arrived(hull planner.Pose, elapsed float64) bool {
	const slack = 0.3
	if c.progress == c.last() {
		return true
	}
	due := elapsed >= c.times[c.last()]
	nearEnd := c.times[c.last()]-c.times[c.progress] < slack
	offPath := hull.Pos.Dist(c.path[c.progress].Pos) > 2*maxDrift
	return due && (nearEnd || offPath)
}

// setBack plans again after a tow that the host has refused or ended, if there is any use in that.
func (t *Tow) setBack(v Subject, c *claim, reason string) {
	switch reason {
	case reasonBlocked:
		t.planner.Learn(c.ahead(v.body()))
		t.planner.Survey(t.task(v))
	case reasonManNear:
		// He may walk on. If he does not, the survey is to find him.
		t.planner.Survey(t.task(v))
		t.resumeAt = t.sight.scene.T + retrySecs
	case reasonBusy:
		t.planner.Drop()
		t.resumeAt = t.sight.scene.T + 2*retrySecs
	case reasonMoved, reasonLate:
		t.planner.Drop()
	default:
		t.fail(Refused)
		return
	}
	t.setbacks++
	if t.setbacks == maxSetbacks {
		t.fail(NoTime)
	}
}

// ahead returns a guess at what has blocked a tow though no ray met it: the
// ground that the hull was about to enter. It is marked as a vehicle so that it
// is forgotten if it leaves no path, for it may have been someone passing.
func (c *claim) ahead(hull planner.Body) []planner.Point {
	const lookAhead, justOutside = 1.5, 0.1
	var points []planner.Point
	for i := c.progress + 1; i < len(c.path); i++ {
		for _, p := range c.hull.Outline(c.path[i]) {
			if hull.Gap(hull.Pose, p.Pos) > justOutside {
				points = append(points, p)
			}
		}
		if (c.times[i]-c.times[c.progress])*c.speed >= lookAhead {
			break
		}
	}
	return points
}
