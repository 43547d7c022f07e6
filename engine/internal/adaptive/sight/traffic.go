package sight

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// claim is the ground that a tow or a teleport has been given.
type claim struct {
	vehicle string
	hull    planner.Hull
	path    planner.Path
	speed   float64
	// times has the seconds from the path's start to each pose, and progress is the last pose that the hull has reached.
	times    []float64
	progress int
	// command is the tow's ID, and sent its time.
	command int
	sent    float64
	// until is when the tow ended, or else when it is overdue.
	until float64
	// refusal is the host's reason, if it has refused or ended the tow.
	refusal game.Opt[string]
}

// spinStep is the distance that one pose of a turn on the spot is expected to take the time of.
const spinStep = 1.0

func newClaim(vehicle string, hull planner.Hull, path planner.Path, speed float64) *claim {
	c := &claim{vehicle: vehicle, hull: hull, path: path, speed: speed, times: make([]float64, len(path))}
	for i := 1; i < len(path); i++ {
		step := path[i-1].Pos.Dist(path[i].Pos)
		if path.Direction(i-1) == 0 {
			step = spinStep
		}
		c.times[i] = c.times[i-1] + step/speed
	}
	return c
}

func (c *claim) answered([]game.Hit)   {}
func (c *claim) refused(reason string) { c.refusal = game.Some(reason) }

func (c *claim) last() int { return len(c.path) - 1 }

func (c *claim) body(i int) planner.Body { return planner.Body{Hull: c.hull, Pose: c.path[i]} }

// window returns from when until when, in seconds from now, the hull will be at one of its poses.
func (c *claim) window(i int) (from, to float64) {
	at := c.times[i] - c.times[c.progress]
	if i == c.last() {
		return at, at + lingerSecs
	}
	return at, at
}

// crosses reports whether two hulls would be at one place at about one time.
func (c *claim) crosses(other *claim) bool {
	if c.path[0].Pos.Dist(other.path[0].Pos) > 2*(maxTowLength+planner.MaxLength) {
		return false
	}
	for i := c.last(); i >= c.progress; i -= 2 {
		from, to := c.window(i)
		for j := other.last(); j >= other.progress; j -= 2 {
			otherFrom, otherTo := other.window(j)
			if otherTo < from-headway {
				break
			}
			if otherFrom >= to+headway || !c.body(i).Near(other.body(j), passingGap) {
				continue
			}
			// Where the other passes close to this one as it stands, it is enough not to touch.
			if !c.body(0).Near(other.body(j), passingGap) || c.body(i).Near(other.body(j), 0) {
				return true
			}
		}
	}
	return false
}

// meets reports whether a vehicle that holds its course for a few seconds would run into the hull.
func (c *claim) meets(v *scene.Vehicle) bool {
	const horizon = 2 * headway
	for i := 0; i < len(c.path) && c.times[i] < horizon; i += 2 {
		for _, early := range []float64{-headway / 2, -headway / 4, 0, headway / 4, headway / 2} {
			there := bodyOf(v)
			there.Pos = there.Pos.Add(v.Vel.Flat().Scale(max(c.times[i]+early, 0)))
			if c.body(i).Near(there, passingGap) {
				return true
			}
		}
	}
	return false
}

func (s *Sight) stepClaims() {
	s.claims = slices.DeleteFunc(s.claims, func(c *claim) bool {
		over := s.scene.Since(c.until) > leavingSecs
		if over {
			delete(s.listeners, c.command)
		}
		return over
	})
}

// active reports whether a claim's hull is yet to get to its end.
func (s *Sight) active(c *claim) bool { return s.scene.T < c.until }

// neighbour is another vehicle near a job's.
type neighbour struct {
	*scene.Vehicle
	// claim is its last, if it has had one lately.
	claim *claim
	// towed is set while that is active.
	towed bool
}

func (n neighbour) moving() bool { return n.towed || n.Vel.Flat().Len() > MovingSpeed }

func (n neighbour) crewed() bool { return !n.Dead && !n.Immobile && n.Crew.Or(1) > 0 }

// neighbours returns the nearest other vehicles on the ground within a distance, the nearest first.
func (s *Sight) neighbours(v Subject, centre game.Vec, distance float64) []neighbour {
	type candidate struct {
		square float64
		index  int
	}
	const overhead = 5
	nearest := make([]candidate, 0, maxNeighbours+1)
	limit := distance * distance
	for i := range s.scene.Vehicles {
		other := s.scene.Vehicles[i].Vehicle
		x, y := other.Pos.X-centre.X, other.Pos.Y-centre.Y
		square := x*x + y*y
		if square >= limit || i == v.Index || other.Pos.Z > v.Pos.Z+overhead {
			continue
		}
		at, _ := slices.BinarySearchFunc(nearest, square, func(c candidate, square float64) int { return cmp.Compare(c.square, square) })
		nearest = slices.Insert(nearest, at, candidate{square, i})
		if len(nearest) > maxNeighbours {
			nearest = nearest[:maxNeighbours]
			limit = nearest[maxNeighbours-1].square
		}
	}
	var found []neighbour
	for _, near := range nearest {
		n := neighbour{Vehicle: &s.scene.Vehicles[near.index]}
		if oversized(bodyOf(n.Vehicle).Hull) {
			continue
		}
		for _, c := range s.claims {
			if c.vehicle == n.ID {
				n.claim, n.towed = c, s.active(c)
			}
		}
		found = append(found, n)
	}
	return found
}

// identify returns the neighbour that a ray has met at a position, if any.
func identify(neighbours []neighbour, pos game.Vec) (met neighbour, found bool) {
	least := hitSlack
	for _, n := range neighbours {
		body := bodyOf(n.Vehicle)
		speed := n.Vel.Flat().Len()
		if n.towed {
			speed = towSpeed
		}
		// One that moves was somewhere else when the ray was cast.
		gap := body.Gap(body.Pose, pos) - speed*sampleLag
		if gap < least {
			least, met, found = gap, n, true
		}
	}
	return met, found
}

// obstacles returns what a hull must keep off without a ray to tell it: vehicles
// that stand, the ends of others' tows, and players on the ground.
func (s *Sight) obstacles(v Subject, neighbours []neighbour) []planner.Point {
	var points []planner.Point
	own := v.body()
	for _, n := range neighbours {
		body := bodyOf(n.Vehicle)
		switch {
		case n.towed:
			body = n.claim.body(n.claim.last())
		case n.moving():
			continue
		}
		// Out of one that it has been rammed into, a hull may slide any way but onward through it.
		overlaps := own.Near(body, -hitSlack)
		for _, p := range body.Outline(body.Pose) {
			if overlaps && (own.Gap(own.Pose, p.Pos) < hitSlack || p.Pos.Sub(body.Pos).Dot(body.Pos.Sub(own.Pos)) < 0) {
				continue
			}
			p.Leaving = n.claim != nil && n.claim.progress == n.claim.last() || n.towed
			points = append(points, p)
		}
	}
	for _, pos := range s.playersOnGround(v, neighbourRange) {
		points = append(points, planner.Point{Pos: pos, What: game.HitMan})
	}
	return points
}

// roomForFollowers returns the length of the other vehicles that are yet to come the same way, with a gap
// for each. A leader may wait for them where his tow ends, and must not do so in the gate.
func roomForFollowers(v Subject, neighbours []neighbour) (metres float64) {
	const gap, maxRoom = 3, 24
	facing := game.Heading(v.Dir)
	for _, n := range neighbours {
		if n.claim == nil && n.crewed() && n.Pos.Dist(v.Pos) < siteRange && game.Heading(n.Dir).Dot(facing) > 0.5 {
			metres += n.Size.Length + gap
		}
	}
	return min(metres, maxRoom)
}

// playersOnGround returns where the players within a distance are, but for those who fly or are aboard the vehicle.
func (s *Sight) playersOnGround(v Subject, distance float64) []game.Vec {
	const headroom = 3
	var found []game.Vec
	body := v.body()
	for _, p := range s.scene.Players {
		if p.Pos.Dist(v.Pos) < distance && math.Abs(p.Pos.Z-v.Pos.Z) < headroom && body.Gap(body.Pose, p.Pos) > 0 {
			found = append(found, p.Pos.Flat())
		}
	}
	return found
}

// freeClaim returns the claim for the fastest tow along a path that could start now, or nil if none could.
// It is better to follow another slowly than to wait, since a driver who is left to wait drives into the obstacle.
func (s *Sight) freeClaim(v Subject, path planner.Path, neighbours []neighbour) *claim {
	if s.awaitsTeam(v) {
		return nil
	}
	for speed := towSpeed; speed >= minTowSpeed; speed-- {
		c := newClaim(v.ID, v.body().Hull, path, speed)
		if !s.conflicts(c, neighbours) {
			return c
		}
		if !slices.ContainsFunc(neighbours, func(n neighbour) bool { return n.towed }) {
			break
		}
	}
	return nil
}

// conflicts reports whether a tow that started now would meet another tow or a moving vehicle.
func (s *Sight) conflicts(c *claim, neighbours []neighbour) bool {
	for _, other := range s.claims {
		if other.vehicle != c.vehicle && s.active(other) && c.crosses(other) {
			return true
		}
	}
	return slices.ContainsFunc(neighbours, func(n neighbour) bool { return !n.towed && n.moving() && c.meets(n.Vehicle) })
}
