package sim

import (
	"slices"

	"github.com/winch/winch/game"
)

// The sizes of moving things, in metres.
const (
	hullHeight = 2.4
	manHeight  = 1.8
	manWidth   = 0.6
	// maxStep is so much shorter than a hull that none can jump a wall between two checks.
	maxStep = 2
	// skin is how near a hull must be to touch a thing, and how far a towed one may brush into it.
	skin = 0.15
	// A unit lists the sites within nearbyMargin, afresh each time it has gone nearbySlack.
	nearbyMargin = 100
	nearbySlack  = 30
)

// pose is where a unit stands and the unit vector of where it faces.
type pose struct{ pos, facing game.Vec }

// rolled returns the pose after some metres forwards, or backwards if they are negative, and a turn in radians.
func (p pose) rolled(metres, turn float64) pose {
	if turn == 0 {
		return pose{p.pos.Add(p.facing.Scale(metres)), p.facing}
	}
	chord := rotated(p.facing, turn/2).Scale(metres)
	return pose{p.pos.Add(chord), rotated(p.facing, turn)}
}

// towards returns the pose at a share of the way to another.
func (p pose) towards(to pose, share float64) pose {
	return pose{p.pos.Lerp(to.pos, share), rotated(p.facing, share*angleBetween(p.facing, to.facing))}
}

// body is the physical state of a unit.
type body struct {
	pose
	vel      game.Vec
	speed    float64 // forwards
	rollback float64 // backwards, after a push
	up       float64
	damage   float64
	bellied  bool

	// These describe the ground under it.
	normal       game.Vec
	offRoad, wet bool

	nearby   []*site
	nearbyAt game.Vec
}

func (b *body) wrecked() bool { return b.damage >= 1 }

// immobile reports whether no driver could move the body.
func (b *body) immobile() bool { return b.up < 1 || b.wet || b.bellied || b.wrecked() }

// hull returns the box that a vehicle would fill at a pose.
func (u *unit) hull(at pose) box {
	size := u.team.Kit.size
	return box{at.pos, at.facing, size.Length, size.Width, hullHeight, game.HitVehicle}
}

func man(pos game.Vec) box {
	return box{pos, game.Vec{Y: 1}, manWidth, manWidth, manHeight, game.HitMan}
}

// bodiesNear returns the hulls and men whose middles are within a radius of p, but for one unit's hull.
func (m *Match) bodiesNear(p game.Vec, radius float64, except *unit) []box {
	var bodies []box
	add := func(b box) {
		if b.centre.Dist(p) <= radius {
			bodies = append(bodies, b)
		}
	}
	for _, t := range m.teams {
		for _, u := range t.units {
			switch {
			case u == except:
			case t.onFoot():
				add(man(u.pos))
			default:
				add(u.hull(u.pose))
			}
			if u.dismounted != nil {
				add(man(u.dismounted.pos))
			}
		}
	}
	for _, player := range m.players {
		add(man(player.pos))
	}
	return bodies
}

// bodiesInReach returns the hulls and men that a vehicle could run into within some metres. Drivers
// pass through each other, which stands for steering round, so any that it already overlaps are left out.
func (m *Match) bodiesInReach(u *unit, metres float64) []box {
	const longestHull = 8
	hull := u.hull(u.pose)
	return slices.DeleteFunc(m.bodiesNear(u.pos, metres+longestHull+1, u), func(b box) bool { return hull.overlap(b) > skin })
}

// obstruction returns the site that a vehicle would be deeper in at a pose than both an allowance and where it stands.
func (u *unit) obstruction(at pose, allowance float64) *site {
	for _, s := range u.nearby {
		if len(s.solids) == 0 || at.pos.Dist(s.Pos) > s.radius+u.team.Kit.size.Length {
			continue
		}
		for _, solid := range s.solids {
			depth := u.hull(at).overlap(solid)
			if solid.height > groundClearance && depth > allowance && depth > u.hull(u.pose).overlap(solid) {
				return s
			}
		}
	}
	return nil
}

// touching reports whether a vehicle stands against something solid.
func (u *unit) touching() bool {
	for _, s := range u.nearby {
		for _, solid := range s.solids {
			if solid.height > groundClearance && u.hull(u.pose).overlap(solid) > -skin {
				return true
			}
		}
	}
	return false
}

// slide moves a unit to a pose at most maxStep away, or as far toward it as it
// can go, and returns the site that stopped it. A team on foot walks round everything.
func (u *unit) slide(to pose) *site {
	obstacle := u.obstruction(to, 0)
	if obstacle == nil || u.team.onFoot() {
		u.pose = to
		return nil
	}
	const halvings = 5
	for range halvings {
		middle := u.towards(to, 0.5)
		if u.obstruction(middle, 0) == nil {
			u.pose = middle
		} else {
			to = middle
		}
	}
	return obstacle
}

func (m *Match) lookAround(u *unit) {
	u.nearby, u.nearbyAt = m.sitesNear(u.nearby[:0], u.pos, nearbyMargin), u.pos
}

// settle reads the ground where a unit now is.
func (m *Match) settle(u *unit) {
	if u.pos.Dist(u.nearbyAt) > nearbySlack {
		m.lookAround(u)
	}
	_, u.normal = m.setup.Terrain.Ground(u.pos)
	u.offRoad = !m.nav.nearNode(u.pos, roadReach)
	u.wet = m.inWater(u.pos, u.nearby)
	if u.wet {
		m.beginFault(u, Water)
	}
}
