package sight

import (
	"math"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/game"
)

// Verdict is what a look makes of a stop.
type Verdict int

// The verdicts. Where two hold, the later is given.
const (
	// Clear means that nothing touches the hull, so the driver is the fault.
	Clear Verdict = iota
	// Yield means that a man or a moving vehicle is just ahead.
	Yield
	// Contact means that the bumper is against something that will not move.
	Contact
	// Bellied means that the hull rests on something.
	Bellied
	// Water means that the hull is in water.
	Water
)

// Look is the job that finds out why a vehicle stands. It only probes.
type Look struct {
	job
	// The rest is set once the look is done.
	Verdict Verdict
	// Met is what the verdict rests on, or else the nearest obstacle, if there is one.
	Met game.HitKind
	// Vehicle is the ID of what was met, if that is a vehicle of the frame.
	Vehicle string
	// Obstacle is set if something that will not move is on the driver's way or close beside it, within 25 m.
	Obstacle bool
	// Close is set if a wall or a vehicle with no crew is within 4 m of the bumper.
	Close bool
	// Astern has where men and vehicles were met behind the hull.
	Astern []game.Vec

	// from is the vehicle as it stood when the rays were laid.
	from planner.Body
	// The probe's rays look under the hull up to bellyEnd, out from the bumpers up to bumperEnd, astern up to asternEnd, and then along the way.
	bellyEnd, bumperEnd, asternEnd int
	// gap is the distance from the hull to what was met.
	gap float64
}

// Look starts a look.
func (s *Sight) Look() *Look { return &Look{job: job{sight: s}, gap: math.Inf(1)} }

// Tick carries the look on.
func (l *Look) Tick(v Subject) Status {
	switch {
	case l.ended():
	case v.Water:
		l.status, l.Verdict, l.Met = Done, Water, game.HitWater
	case oversized(v.body().Hull):
		l.fail(Blind)
	default:
		if l.probe == nil {
			l.ask(l.layRays(v))
		}
		answer := l.listen(v)
		if answer != nil {
			l.judge(v, answer)
			l.status = Done
		}
	}
	return l.status
}

func (l *Look) layRays(v Subject) []game.Ray {
	l.from = v.body()
	hull, onward := l.from, v.way().Onward()
	rays := hull.BellyRays(hull.Pose)
	l.bellyEnd = len(rays)

	ends := []float64{1}
	if onward.Facing.Dot(hull.Facing) < 0 {
		ends = append(ends, -1) // he reverses when his next point is behind him
	}
	for _, end := range ends {
		reach := end * (hull.Length/2 + yieldRange)
		for _, left := range hull.Lanes() {
			rays = append(rays, planner.Level(hull.At(0, left), hull.At(reach, left), planner.LowRay))
		}
		rays = append(rays, planner.Level(hull.Pos, hull.At(reach, 0), planner.HighRay))
	}
	l.bumperEnd = len(rays)
	if len(ends) == 1 {
		for _, left := range hull.Lanes() {
			rays = append(rays, planner.Level(hull.At(0, left), hull.At(-hull.Length/2-yieldRange, left), planner.LowRay))
		}
	}
	l.asternEnd = len(rays)

	half := hull.Width / 2
	for _, left := range []float64{0, -half, half, -half - waySide, half + waySide} {
		rays = append(rays, planner.Level(onward.At(0, left), onward.At(wayRange, left), planner.LowRay))
	}
	return rays
}

func (l *Look) judge(v Subject, answer *probe) {
	neighbours := l.sight.neighbours(v, l.from.Pos, wayRange+planner.MaxLength)
	for _, hit := range answer.hits {
		l.weigh(hit, planner.Where(answer.rays[hit.Ray], hit), neighbours)
	}
	for _, pos := range l.sight.playersOnGround(v, wayRange) {
		ahead, left := l.from.Locate(pos)
		if ahead > 0 && ahead < l.from.Length/2+yieldRange && math.Abs(left) < l.from.Width/2+hitSlack {
			l.note(Yield, game.HitMan, neighbour{}, ahead-l.from.Length/2)
		}
	}
}

// weigh takes one hit into the verdict.
func (l *Look) weigh(hit game.Hit, pos game.Vec, neighbours []neighbour) {
	var met neighbour
	if hit.What == game.HitVehicle {
		met, _ = identify(neighbours, pos)
	}
	movable := hit.What == game.HitMan || met.Vehicle != nil && met.moving()
	gap := l.from.Gap(l.from.Pose, pos)
	onBumper := hit.Ray >= l.bellyEnd && hit.Ray < l.bumperEnd
	ahead, _ := l.from.Locate(pos)
	if ahead < 0 && (hit.What == game.HitMan || hit.What == game.HitVehicle) {
		l.Astern = append(l.Astern, pos)
	}
	fixed := hit.What == game.HitSolid || hit.What == game.HitVehicle && !movable && (met.Vehicle == nil || !met.crewed())
	l.Close = l.Close || onBumper && fixed && gap < closeGap && math.Abs(ahead) > l.from.Length/2
	switch {
	case hit.Ray >= l.bumperEnd && hit.Ray < l.asternEnd:
	case hit.Ray < l.bellyEnd && met.Vehicle != nil && met.crewed():
		l.note(Clear, hit.What, met, gap) // it may only be brushing past
	case hit.Ray < l.bellyEnd:
		if !movable && (hit.What == game.HitSolid || hit.What == game.HitVehicle) {
			l.note(Bellied, hit.What, met, gap)
		}
	case movable:
		if onBumper {
			l.note(Yield, hit.What, met, gap)
		}
	case onBumper && hit.What != game.HitWater && l.touches(pos):
		l.Obstacle = true
		l.note(Contact, hit.What, met, gap)
	case hit.What != game.HitGround: // a long ray meets the ground on any crest
		l.Obstacle = true
		l.note(Clear, hit.What, met, gap)
	}
}

// touches reports whether a position is at a bumper. What is only beside the hull's middle does not stop it.
func (l *Look) touches(pos game.Vec) bool {
	ahead, _ := l.from.Locate(pos)
	return math.Abs(ahead) < l.from.Length/2+contactGap && math.Abs(ahead) > l.from.Length/8
}

// note takes a finding as the verdict if it outranks the one so far, or is its equal and nearer.
func (l *Look) note(verdict Verdict, what game.HitKind, met neighbour, gap float64) {
	if verdict < l.Verdict || verdict == l.Verdict && gap >= l.gap {
		return
	}
	l.Verdict, l.Met, l.gap, l.Vehicle = verdict, what, gap, ""
	if met.Vehicle != nil {
		l.Vehicle = met.ID
	}
}
