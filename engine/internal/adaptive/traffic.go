package adaptive

import (
	"slices"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/spatial"
)

// traffic knows which movers the frame has, and what stands where.
type traffic struct {
	*scene.Scene
	surveys int
	movers  []*mover
	// keeper and moverOf have, for each of the scene's vehicles, the team that
	// answers for it and its mover. Either may be nil.
	keeper  []*team
	moverOf []*mover
	// spots and index have the vehicles' positions. They are made when a frame has asked so often that they pay.
	asked int
	spots []point
	index spatial.Index
	found []int
	// wet has the positions of those in water, as of the survey wetIn.
	wet   []game.Vec
	wetIn int
	// booked are the spots to which something has just been sent.
	booked []sample
}

// survey returns the frame's movers. A vehicle that carries two teams is one
// mover, and one that a player has a hand in is none.
func (f *traffic) survey(teams []*team) []*mover {
	f.surveys++
	f.movers, f.asked = f.movers[:0], 0
	f.booked = slices.DeleteFunc(f.booked, func(s sample) bool { return f.Since(s.t) > f.Settings.CommandValid })
	f.assign(teams)
	for _, t := range teams {
		if t.PlayerLed || t.Airborne {
			t.movers = nil
			continue
		}
		if t.Hull == nil || t.Hull.Grounded() && (t.Dismounted > 0 || t.menInTrouble()) {
			f.enrol(t, "", nil, t.Leader.Pos)
		}
		for _, v := range t.Vehicles {
			if f.keeper[v.Index] == t && f.moverOf[v.Index] == nil && v.Kind != game.KindAir {
				f.moverOf[v.Index] = f.enrol(t, v.ID, v, v.Pos)
			}
		}
		t.movers = slices.DeleteFunc(t.movers, func(m *mover) bool { return m.surveyed != f.surveys })
	}
	return f.movers
}

// assign gives each vehicle to the first team in it that is going somewhere.
func (f *traffic) assign(teams []*team) {
	f.keeper, f.moverOf = blank(f.keeper, len(f.Vehicles)), blank(f.moverOf, len(f.Vehicles))
	for _, t := range teams {
		for _, v := range t.Vehicles {
			if first := f.keeper[v.Index]; first == nil || t.PlayerLed || t.tasked && !first.tasked && !first.PlayerLed {
				f.keeper[v.Index] = t
			}
		}
	}
	for _, player := range f.Players {
		for _, v := range player.Vehicles {
			if !player.Dead {
				f.keeper[v.Index] = nil
			}
		}
	}
}

func blank[Item any](list []Item, n int) []Item { return append(list[:0], make([]Item, n)...) }

func (f *traffic) enrol(t *team, id string, hull *scene.Vehicle, pos game.Vec) *mover {
	m := t.mover(id)
	if m == nil {
		m = &mover{team: t, id: id}
		t.movers = append(t.movers, m)
	}
	if afloat := hull != nil && hull.Kind == game.KindShip; afloat != m.afloat {
		m.afloat, m.trouble = afloat, nil
	}
	m.hull, m.pos, m.surveyed = hull, pos.Flat(), f.surveys
	f.movers = append(f.movers, m)
	return m
}

// scansPerIndex is how many looks at every vehicle cost as much as an index of them.
const scansPerIndex = 100

// near returns the indices of the vehicles within radius of p. They are good until the next call.
func (f *traffic) near(p game.Vec, radius float64) []int {
	f.found = f.found[:0]
	switch f.asked++; f.asked {
	case 1:
		f.spots = f.spots[:0]
		for i := range f.Vehicles {
			f.spots = append(f.spots, point{f.Vehicles[i].Pos.X, f.Vehicles[i].Pos.Y})
		}
	case scansPerIndex:
		f.index = spatial.New(len(f.spots), func(i int) game.Vec { return f.spots[i].vec() })
	}
	if f.asked >= scansPerIndex {
		f.found = f.index.Within(f.found, p, radius)
		return f.found
	}
	for i, s := range f.spots {
		if dx, dy := s.x-p.X, s.y-p.Y; dx*dx+dy*dy <= radius*radius {
			f.found = append(f.found, i)
		}
	}
	return f.found
}

// wetNear reports whether a vehicle is in water within radius of p.
func (f *traffic) wetNear(p game.Vec, radius float64) bool {
	if f.wetIn != f.surveys {
		f.wet, f.wetIn = f.wet[:0], f.surveys
		for i := range f.Vehicles {
			if v := &f.Vehicles[i]; v.Water {
				f.wet = append(f.wet, v.Pos)
			}
		}
	}
	return slices.ContainsFunc(f.wet, func(w game.Vec) bool { return w.Dist(p) <= radius })
}

// elbowRoom is the distance that a vehicle needs from the next.
const elbowRoom = 10

// taken reports whether a vehicle stands at a spot, or is about to.
func (f *traffic) taken(p game.Vec) bool {
	return len(f.near(p, elbowRoom)) > 0 || slices.ContainsFunc(f.booked, func(s sample) bool { return s.vec().Dist(p) <= elbowRoom })
}

func (f *traffic) book(p game.Vec) { f.booked = append(f.booked, sample{f.T, point{p.X, p.Y}}) }

// present reports whether the frame still has a mover.
func (f *traffic) present(m *mover) bool { return m != nil && m.surveyed == f.surveys }
