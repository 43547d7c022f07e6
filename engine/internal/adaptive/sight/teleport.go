package sight

import (
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/game"
)

// Spot is where a vehicle may be put, and the unit vector that it would face along.
type Spot = planner.Pose

// Teleport is the job that finds a landing on free ground, with no player to see either end.
// It only probes: the policy sends the command, in the frame in which the job is done.
type Teleport struct {
	job
	// Spot is the landing, once the job is done.
	Spot Spot

	// A player sees all within nearRadius, and all within farRadius that he has a clear line to.
	nearRadius, farRadius float64
	// spots are those that have not been ruled out, the best first.
	spots []Spot
	fit   func(game.Vec) bool
	begun bool
	// watched is set once a player has ruled out a spot.
	watched bool
	// origin and trials tell which of the probe's rays are for the vehicle's own place, and for the first spots.
	origin trial
	trials []trial
	// repeats counts the probes that were stale by the time of their answer.
	repeats int
}

// trial is the part of a probe that is about one end of a teleport.
type trial struct {
	planner.Body
	// The rays from pairs up to ground tell whether it is inside something, those
	// up to lines look at the ground, and those from there up to end go to the eyes.
	pairs, ground, lines, end int
	eyes                      []game.Vec
}

// Teleport starts the search for a landing: at the given spots first, and then on open ground along the driver's way, where that is fit.
func (s *Sight) Teleport(spots []Spot, fit func(game.Vec) bool, nearRadius, farRadius float64) *Teleport {
	return &Teleport{job: job{sight: s}, spots: slices.Clone(spots), fit: fit, nearRadius: nearRadius, farRadius: farRadius}
}

// Tick carries the search on.
func (t *Teleport) Tick(v Subject) Status {
	if !t.begun {
		t.begun = true
		t.spots = append(t.spots, slices.DeleteFunc(openSpots(v), func(s Spot) bool { return !t.fit(s.Pos) })...)
	}
	for !t.ended() {
		if t.probe == nil {
			t.lay(v)
			continue
		}
		answer := t.listen(v)
		if answer == nil {
			break
		}
		t.judge(v, answer)
	}
	return t.status
}

// openSpots returns spots on and beside a driver's way, the nearest first.
func openSpots(v Subject) []Spot {
	var spots []Spot
	way := v.way()
	for _, along := range []float64{35, 50, 70, 100, 140} {
		on := way.At(min(along, way.Length()))
		for _, left := range []float64{0, 10, -10} {
			spots = append(spots, Spot{Pos: on.At(0, left), Facing: on.Facing})
		}
		if along >= way.Length() {
			break
		}
	}
	return spots
}

// eyes returns those of the players who may see a position, and whether one does whatever is in between.
func (t *Teleport) eyes(pos game.Vec) (eyes []game.Vec, seen bool) {
	for _, p := range t.sight.scene.Players {
		// The extra metre allows for a host that rounds its positions.
		distance := p.Pos.Dist(pos) - 1
		if t.nearRadius > 0 && distance < t.nearRadius {
			return nil, true
		}
		if t.farRadius > 0 && distance < t.farRadius {
			eyes = append(eyes, p.Pos.Add(game.Vec{Z: eyeHeight}))
		}
	}
	return eyes, len(eyes) > maxWatchers
}

// lay starts the probe for the vehicle's own place and the next few spots, or fails the job if there are none.
func (t *Teleport) lay(v Subject) {
	body := v.body()
	eyes, seen := t.eyes(body.Pos)
	if seen {
		t.fail(Seen)
		return
	}
	rays := appendLines(nil, body, eyes)
	t.origin, t.trials = trial{Body: body, end: len(rays), eyes: eyes}, nil
	for len(t.spots) > 0 && !oversized(body.Hull) && (len(t.trials) == 0 || len(rays) < landingRays) {
		body.Pose, t.spots = t.spots[0], t.spots[1:]
		eyes, seen = t.eyes(body.Pos)
		t.watched = t.watched || seen
		if seen || t.taken(v, body) {
			continue
		}
		next := trial{Body: body, pairs: len(rays), eyes: eyes}
		rays = appendPairs(rays, body.Pose)
		next.ground = len(rays)
		rays = appendGround(rays, body)
		next.lines = len(rays)
		rays = appendLines(rays, body, eyes)
		next.end = len(rays)
		t.trials = append(t.trials, next)
	}
	switch {
	case len(t.trials) > 0:
		t.ask(rays)
	case t.watched:
		t.fail(Seen)
	default:
		t.fail(NoPath)
	}
}

// appendLines appends rays to each eye from the hull's middle and the tops of its ends.
// They go toward the player, since one from him would first meet himself or his own vehicle.
func appendLines(rays []game.Ray, b planner.Body, eyes []game.Vec) []game.Ray {
	for _, eye := range eyes {
		rays = append(rays,
			game.Ray{b.Pos.Add(game.Vec{Z: 1.5}), eye},
			game.Ray{b.At(b.Length/3, 0).Add(game.Vec{Z: 2}), eye},
			game.Ray{b.At(-b.Length/3, 0).Add(game.Vec{Z: 2}), eye})
	}
	return rays
}

// appendPairs appends rays that come in to a landing from afar, each followed by one that goes back out.
func appendPairs(rays []game.Ray, at planner.Pose) []game.Ray {
	for _, far := range []game.Vec{at.At(0, pairRange), at.At(0, -pairRange), at.At(-pairRange, 0)} {
		rays = append(rays, planner.Level(far, at.Pos, planner.HighRay), planner.Level(at.Pos, far, planner.HighRay))
	}
	return rays
}

// enclosed reports whether a landing is inside something, which a ray meets on its way in and not on its way out.
func (t trial) enclosed(answer *probe) bool {
	met := map[int]game.Hit{}
	for _, hit := range answer.hits {
		if hit.Ray >= t.pairs && hit.Ray < t.ground && hit.What != game.HitWater {
			met[hit.Ray] = hit
		}
	}
	for i := t.pairs; i < t.ground; i += 2 {
		out, stopped := met[i+1]
		if met[i].What == game.HitSolid && (!stopped || out.At > pairRange-met[i].At+hitSlack) {
			return true
		}
	}
	return false
}

// appendGround appends rays over a landing and the ground ahead of it.
func appendGround(rays []game.Ray, b planner.Body) []game.Ray {
	x, y := b.Length/2+hitSlack, b.Width/2+hitSlack
	// A ray does not see a house from inside, so these come down from above.
	for _, foot := range []game.Vec{b.Pos, b.At(x, y), b.At(x, -y), b.At(-x, y), b.At(-x, -y)} {
		rays = append(rays, game.Ray{foot.Lerp(b.At(1, 0), 0.1).Add(game.Vec{Z: roofHeight}), foot.Add(game.Vec{Z: planner.LowRay})})
	}
	for _, left := range b.Lanes() {
		rays = append(rays, planner.Level(b.At(-x, left), b.At(x, left), planner.LowRay))
	}
	for _, left := range []float64{0, -b.Width / 2, b.Width / 2} {
		rays = append(rays, planner.Level(b.At(x, left), b.At(x+landingRunOut, left), planner.LowRay))
	}
	return append(rays, planner.Level(b.At(-x, -y), b.At(x, y), planner.HighRay))
}

// taken reports whether a vehicle is on a landing, or will be.
func (t *Teleport) taken(v Subject, landing planner.Body) bool {
	s, c := t.sight, newClaim(v.ID, landing.Hull, planner.Path{landing.Pose}, 0)
	neighbours := s.neighbours(v, landing.Pos, neighbourRange)
	return s.conflicts(c, neighbours) || slices.ContainsFunc(neighbours, func(n neighbour) bool {
		return landing.Near(bodyOf(n.Vehicle), 2*passingGap)
	})
}

// judge takes the first spot that a probe shows to be free and unseen.
func (t *Teleport) judge(v Subject, answer *probe) {
	t.origin.Pos = v.Pos
	if !t.origin.hidden(answer) {
		t.fail(Seen)
		return
	}
	for _, landing := range t.trials {
		switch {
		case !landing.free(answer) || landing.enclosed(answer) || t.taken(v, landing.Body):
		case !landing.hidden(answer):
			t.watched = true
		case t.stale(t.origin) || t.stale(landing):
			t.repeats++
			t.spots = slices.Insert(t.spots, 0, landing.Pose)
			if t.repeats == maxSetbacks {
				t.fail(Seen)
			}
			return
		default:
			c := newClaim(v.ID, landing.Hull, planner.Path{landing.Pose}, 0)
			c.until = t.sight.scene.T + t.sight.scene.Settings.CommandValid
			t.sight.claims = append(t.sight.claims, c)
			t.status, t.Spot = Done, landing.Pose
			return
		}
	}
}

// stale reports whether a player has come, or moved far, since a trial's rays were laid.
func (t *Teleport) stale(probed trial) bool {
	eyes, seen := t.eyes(probed.Pos)
	return seen || slices.ContainsFunc(eyes, func(eye game.Vec) bool {
		return !slices.ContainsFunc(probed.eyes, func(then game.Vec) bool { return then.Sub(eye).Len() < playerDrift })
	})
}

// free reports whether the rays over the ground met nothing. The longest may meet a crest beyond the landing.
func (t trial) free(answer *probe) bool {
	return !slices.ContainsFunc(answer.hits, func(hit game.Hit) bool {
		if hit.Ray < t.ground || hit.Ray >= t.lines {
			return false
		}
		return hit.What != game.HitGround || t.Gap(t.Pose, planner.Where(answer.rays[hit.Ray], hit)) <= hitSlack+0.1
	})
}

// hidden reports whether every line to a player is cut. Men and vehicles are no cover, since they move.
func (t trial) hidden(answer *probe) bool {
	cut := map[int]bool{}
	for _, hit := range answer.hits {
		r := answer.rays[hit.Ray]
		covers := hit.What == game.HitSolid || hit.What == game.HitGround
		if covers && hit.Ray >= t.lines && hit.Ray < t.end && r[0].Dist(r[1])-hit.At > peekRange {
			cut[hit.Ray] = true
		}
	}
	return len(cut) == t.end-t.lines
}
