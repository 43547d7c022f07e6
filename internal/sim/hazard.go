package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// Hazard is a place where one kind of fault lurks. Only obstacles lie off the roads.
type Hazard struct {
	Cause Cause
	Pos   game.Vec
	// Along is the unit vector of the road there.
	Along game.Vec
	// Width is an obstacle's, across the road.
	Width float64
	// Chance is that of befalling a unit that passes. An obstacle stops every vehicle.
	Chance float64
}

// The sizes of hazards, in metres.
const (
	hazardReach = 60 // nothing of one lies farther from its place, with a second's drive added
	// triggerRadius is over half of the longest step, so that no unit skips it.
	triggerRadius = 10
	hullLength    = 5
	hullWidth     = 2.4
	pondOffset    = 20 // to the left of the road
	pondRadius    = 10
)

// RemoveHazard clears away the i-th hazard of the setup.
func (m *Match) RemoveHazard(i int) { m.hazards[i].Cause = "" }

func (m *Match) hazardNear(p game.Vec) *Hazard {
	if i, ok := m.hazardIndex.Nearest(p, hazardReach); ok {
		return &m.hazards[i]
	}
	return nil
}

func (h *Hazard) pond() game.Vec { return h.Pos.Add(h.Along.Left().Scale(pondOffset)) }

func (h *Hazard) floods(p game.Vec) bool { return h.Cause == Water && p.Dist(h.pond()) < pondRadius }

// beyond reports on which side of the hazard p is.
func (h *Hazard) beyond(p game.Vec) bool { return p.Sub(h.Pos).Dot(h.Along) > 0 }

// blocks reports whether a hull that goes straight from a to b meets an
// obstacle here, and after what share of the way. The obstacle is a box, grown
// by the size of the hull so that the hull can be a point.
func (h *Hazard) blocks(a, b game.Vec) (share float64, hit bool) {
	if h.Cause != Obstacle {
		return 0, false
	}
	enter, leave := 0.0, 1.0
	for _, slab := range []struct {
		axis game.Vec
		half float64
	}{{h.Along, (1 + hullLength) / 2}, {h.Along.Left(), (h.Width + hullWidth) / 2}} {
		from, step := a.Sub(h.Pos).Dot(slab.axis), b.Sub(a).Dot(slab.axis)
		if step == 0 {
			if math.Abs(from) >= slab.half {
				return 0, false
			}
			continue
		}
		p, q := (-slab.half-from)/step, (slab.half-from)/step
		enter, leave = max(enter, min(p, q)), min(leave, max(p, q))
	}
	return enter, enter < leave
}

// blocksWay reports whether the next few hundred metres of a way lead into an obstacle here.
func (h *Hazard) blocksWay(at game.Vec, w way) bool {
	for range 16 {
		aim, going := w.aim()
		if _, hit := h.blocks(at, aim); hit || !going {
			return going
		}
		at = aim
		w.pass()
	}
	return false
}

// meetHazard gives a hazard its chance at a unit, once each time that it comes by.
func (m *Match) meetHazard(u *unit) {
	h := m.hazardNear(u.pos)
	if h == nil {
		u.passing = nil
	}
	if h == nil || h == u.passing || u.pos.Dist(h.Pos) > triggerRadius || u.faulty() {
		return
	}
	u.passing = h
	if u.team.rng.chance(h.Chance) && m.befall(u, h) {
		u.speed, u.vel, u.errand = 0, game.Vec{}, nil
		m.beginFault(u, h.Cause)
	}
}
