package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

const (
	// raysPerSecond is what one machine casts. The probes that are over wait their turn.
	raysPerSecond = 2 * game.MaxRays
	maxRayLength  = 1000
	// A ray is held against the ground and the water every rayStep metres.
	rayStep = 1
)

// pendingProbe is a probe that has yet to be answered.
type pendingProbe struct {
	game.Command
	// due is the first second in which it can be.
	due float64
}

func (m *Match) probe(u *unit, c game.Command) error {
	if u.raysAt != m.t {
		u.rays, u.raysAt = 0, m.t
	}
	if u.rays+len(c.Rays) > game.MaxRays {
		return errors.New("too many rays")
	}
	if slices.ContainsFunc(c.Rays, func(r game.Ray) bool { return !(r[1].Sub(r[0]).Len() <= maxRayLength) }) {
		return errors.New("ray too long")
	}
	u.rays += len(c.Rays)
	m.counts.Rays += len(c.Rays)
	due := m.t + 1
	if c.Machine != game.Server {
		due++ // the command and its answer cross the network
	}
	m.probes = append(m.probes, pendingProbe{c, due})
	return nil
}

// answerProbes casts the rays that are due, as far as each machine's budget goes. They see the world as it is now.
func (m *Match) answerProbes() {
	if len(m.probes) == 0 {
		return
	}
	cast := map[string]int{}
	waiting := m.probes[:0]
	for _, p := range m.probes {
		switch {
		case m.unitByID[p.Vehicle] == nil:
			m.refuse(p.ID, errors.New("no such object"))
		case m.t < p.due || cast[p.Machine]+len(p.Rays) > raysPerSecond:
			waiting = append(waiting, p)
		default:
			cast[p.Machine] += len(p.Rays)
			m.answers = append(m.answers, game.Probe{ID: p.ID, Hits: m.Cast(p.Vehicle, p.Rays...)})
		}
	}
	m.probes = waiting
}

// Cast returns what some rays meet. They pass through the vehicle with the given ID, if there is one.
func (m *Match) Cast(vehicle string, rays ...game.Ray) []game.Hit {
	if len(rays) == 0 {
		return nil
	}
	const longestHull = 8
	centre, radius := rays[0][0], 0.0
	for _, ray := range rays {
		radius = max(radius, centre.Dist(ray[0]), centre.Dist(ray[1]))
	}
	sites := m.sitesNear(nil, centre, radius)
	things := append(solidsOf(sites), m.bodiesNear(centre, radius+longestHull, m.unitByID[vehicle])...)

	var hits []game.Hit
	add := func(ray int, hit game.Hit) {
		hit.Ray, hit.At = ray, math.Round(10*hit.At)/10
		hits = append(hits, hit)
	}
	for i, ray := range rays {
		hit, met := m.firstHit(ray, things)
		if met {
			add(i, hit)
		}
		shore, wet := m.firstWater(ray, hit.At, sites)
		if wet {
			add(i, game.Hit{At: shore, What: game.HitWater})
		}
	}
	return hits
}

func solidsOf(sites []*site) []box {
	var solids []box
	for _, s := range sites {
		solids = append(solids, s.solids...)
	}
	return solids
}

// firstHit returns where a ray first meets one of some things or the ground. If it meets nothing, At is its length.
func (m *Match) firstHit(ray game.Ray, things []box) (hit game.Hit, met bool) {
	from, to := ray[0], ray[1]
	length := from.Dist(to)
	// A ray is straight, so its height above the ground changes with the ground.
	start, end := from.Z+m.surface(from), to.Z+m.surface(to)
	height := func(share float64) float64 { return start + share*(end-start) - m.surface(from.Lerp(to, share)) }

	first := 1.0
	for _, b := range things {
		enter, leave, crosses := b.cross(from, to)
		if !crosses || b.contains(from) && from.Z < b.height { // a ray does not see a thing from inside
			continue
		}
		over, under := height(enter)-b.height, b.height-height(leave)
		if over > 0 && under <= 0 {
			continue
		}
		if over > 0 { // it comes down on the top
			enter += (leave - enter) * over / (over + under)
		}
		if enter < first {
			first, hit.What = enter, b.what
		}
	}
	steps := max(1, math.Ceil(first*length/rayStep))
	before := max(0, from.Z)
	for i := 1.0; i <= steps; i++ {
		after := height(first * i / steps)
		if after < -1e-6 {
			share := first * (i + after/(before-after)) / steps
			return game.Hit{At: share * length, What: game.HitGround}, true
		}
		before = max(0, after)
	}
	hit.At = first * length
	return hit, hit.What != ""
}

// surface returns the height of the ground at p, or of the sea where the ground is below it.
func (m *Match) surface(p game.Vec) float64 {
	height, _ := m.setup.Terrain.Ground(p)
	return max(height, 0)
}

// firstWater returns how far along a ray, within its first metres, it is first over deep water.
func (m *Match) firstWater(ray game.Ray, metres float64, sites []*site) (float64, bool) {
	along := ray[0].Toward(ray[1])
	for at := 0.0; at <= metres; at += rayStep {
		if m.inWater(ray[0].Add(along.Scale(at)), sites) {
			return at, true
		}
	}
	return 0, false
}
