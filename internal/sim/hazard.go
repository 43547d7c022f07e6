package sim

import (
	"cmp"
	"slices"

	"github.com/winch/winch/game"
)

// Hazard is a place where one kind of fault can happen.
type Hazard struct {
	Cause Cause
	// Shape is what stands there. An Obstacle with none is a Wall.
	Shape Shape
	Pos   game.Vec
	// Along is the unit vector of the road there.
	Along game.Vec
	// Width is across the road: that of an obstacle, a bridge's deck, or what the driver's planner takes to be closed.
	Width float64
	// Depth is along the road: that of a rock, a pocket or the river under a bridge.
	Depth float64
	// Offset is how far to the left of the road's middle a wall, rock or wreck stands.
	Offset float64
	// Street is the width between walls that line the road there, or 0 if none do.
	Street float64
	// Chance is that of a fault for a unit that comes by. At an obstacle the other drivers steer round.
	Chance float64
}

// Shape is the form of an obstacle.
type Shape string

// The shapes.
const (
	Wall        Shape = "wall"
	LowWall     Shape = "low wall"
	SlantedWall Shape = "slanted wall"
	Rock        Shape = "rock"
	Wreck       Shape = "wreck"
	Pocket      Shape = "pocket" // three walls, open toward one end of the road
	Bridge      Shape = "bridge" // with a wreck on its deck
	Gate        Shape = "gate"   // a narrow gap in a long wall; its Cause is NoPath
)

// The sizes of hazards, in metres.
const (
	wallThickness = 1
	wallHeight    = 2
	lowWallHeight = 0.6
	wallSlant     = 40 // degrees
	wreckLength   = 4.5
	wreckHeight   = 1.6
	gateGap       = 4.4
	streetLength  = 80
	riverLength   = 60 // on each side of a bridge
	pondOffset    = 20 // from the road's middle to the pond's, to the left
	pondSide      = 20
	// A hull passes over what is lower than groundClearance, unless it is bellied on it.
	groundClearance = 0.35
	stoneHeight     = 0.3
)

// site is a hazard with what it has built on the map.
type site struct {
	Hazard
	solids, waters []box
	// radius is how far from Pos those reach.
	radius float64
}

func newSite(h Hazard) site {
	if h.Cause == Obstacle {
		h.Shape = cmp.Or(h.Shape, Wall)
	}
	s := site{Hazard: h, solids: h.solids(), waters: h.waters()}
	if h.Street > 0 {
		side := (h.Street + wallThickness) / 2
		s.solids = append(s.solids, h.box(0, side, streetLength, wallThickness, wallHeight), h.box(0, -side, streetLength, wallThickness, wallHeight))
	}
	for _, b := range slices.Concat(s.solids, s.waters) {
		halfDiagonal := game.Vec{X: b.length, Y: b.width}.Len() / 2
		s.radius = max(s.radius, h.Pos.Dist(b.centre)+halfDiagonal)
	}
	return s
}

// box returns a solid box whose centre is ahead of the hazard's place and to the left of it.
func (h Hazard) box(ahead, left, depth, width, height float64) box {
	centre := h.Pos.Add(h.Along.Scale(ahead)).Add(h.Along.Left().Scale(left))
	return box{centre, h.Along, depth, width, height, game.HitSolid}
}

func (h Hazard) solids() []box {
	if h.Cause == Bellied {
		return []box{h.box(0, 0, 1.5, 1, stoneHeight)}
	}
	switch h.Shape {
	case Wall:
		return []box{h.box(0, h.Offset, wallThickness, h.Width, wallHeight)}
	case LowWall:
		return []box{h.box(0, h.Offset, wallThickness, h.Width, lowWallHeight)}
	case SlantedWall:
		wall := h.box(0, h.Offset, wallThickness, h.Width, wallHeight)
		wall.along = rotated(wall.along, radians(wallSlant))
		return []box{wall}
	case Rock:
		return []box{h.box(0, h.Offset, h.Depth, h.Width, wallHeight)}
	case Wreck:
		return []box{h.wreck(h.Width)}
	case Bridge:
		return []box{h.wreck(2.4)}
	case Pocket:
		side := (h.Width + wallThickness) / 2
		return []box{
			h.box(0, 0, wallThickness, h.Width+2*wallThickness, wallHeight),
			h.box(-h.Depth/2, side, h.Depth, wallThickness, wallHeight),
			h.box(-h.Depth/2, -side, h.Depth, wallThickness, wallHeight),
		}
	case Gate:
		wing := (h.Width - gateGap) / 2
		middle := (gateGap + wing) / 2
		return []box{h.box(0, middle, wallThickness, wing, wallHeight), h.box(0, -middle, wallThickness, wing, wallHeight)}
	default:
		return nil
	}
}

func (h Hazard) wreck(width float64) box {
	b := h.box(0, h.Offset, wreckLength, width, wreckHeight)
	b.what = game.HitVehicle
	return b
}

func (h Hazard) waters() []box {
	switch {
	case h.Cause == Water:
		return []box{h.box(0, pondOffset, pondSide, pondSide, 0)}
	case h.Shape == Bridge:
		middle := (h.Width + riverLength) / 2
		return []box{h.box(0, middle, h.Depth, riverLength, 0), h.box(0, -middle, h.Depth, riverLength, 0)}
	default:
		return nil
	}
}

// beyond reports on which side of the hazard p is.
func (h Hazard) beyond(p game.Vec) bool { return p.Sub(h.Pos).Dot(h.Along) > 0 }

// RemoveHazard clears away the i-th hazard of the setup.
func (m *Match) RemoveHazard(i int) {
	s := &m.sites[i]
	*s = site{Hazard: Hazard{Pos: s.Pos, Along: s.Along}}
}

// sitesNear appends the sites that reach to within margin of p, in the order of the setup.
func (m *Match) sitesNear(sites []*site, p game.Vec, margin float64) []*site {
	m.found = m.siteIndex.Within(m.found[:0], p, m.maxSiteRadius+margin)
	slices.Sort(m.found)
	for _, i := range m.found {
		s := &m.sites[i]
		if p.Dist(s.Pos) <= s.radius+margin {
			sites = append(sites, s)
		}
	}
	return sites
}

// inWater reports whether p is in water too deep to drive through. The sites must include those that reach p.
func (m *Match) inWater(p game.Vec, sites []*site) bool {
	for _, s := range sites {
		for _, water := range s.waters {
			if water.contains(p) {
				return true
			}
		}
	}
	height, _ := m.setup.Terrain.Ground(p)
	return height < 0 && !m.nav.nearNode(p, roadReach) // a road over the sea is a bridge
}

// Blocked reports whether a car whose middle is at p would stand in something solid, whichever way it faced.
func (m *Match) Blocked(p game.Vec) bool {
	for _, s := range m.sitesNear(nil, p, Car.size.Width) {
		for _, solid := range s.solids {
			if solid.height > groundClearance && solid.grown(Car.size.Width/2).contains(p) {
				return true
			}
		}
	}
	return false
}
