package fleet

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

const (
	// A tow must start this near to how the hull stands, in metres and degrees.
	maxStartDistance = 3
	maxStartAngle    = 35
	// turnRate bounds how fast a towed hull turns, in degrees a second.
	turnRate = 45
	// bumperHeight is that of the rays that guard a tow, in metres.
	bumperHeight = 0.7
	// skin is how far inside the hull's outline those rays end, in metres, so that a hull may slide along what it touches.
	skin = 0.1
)

type pose struct {
	pos game.Vec
	dir float64
}

// tow is a DoTow command under way.
type tow struct {
	command game.Command
	// at is the hull's pose at the game time t, and next is the index of the route's point that it is going to.
	at   pose
	t    float64
	next int
}

// turn returns the signed angle from one direction to another, the short way round.
func turn(from, to float64) float64 { return math.Remainder(to-from, 360) }

func (f *Fleet) startTow(c game.Command, v Vehicle) {
	if v.Pos.Dist(c.Route[0]) > maxStartDistance || math.Abs(turn(v.Dir, c.Dirs[0])) > maxStartAngle {
		f.refuse(c, "moved")
		return
	}
	// The hull's own pose stands in for the route's first, so that it does not jump.
	f.tows[v.ID] = &tow{command: c, at: pose{v.Pos, v.Dir}, t: f.now, next: 1}
}

// pull advances a vehicle's tow to the present, and ends it at the route's end or at an obstacle.
func (f *Fleet) pull(v Vehicle) Move {
	t := f.tows[v.ID]
	route := t.command.Route
	blocked := false
	for t.t < f.now && t.next < len(route) {
		to := pose{route[t.next], t.command.Dirs[t.next]}
		blocked = f.blocked(v, t.at, to)
		if blocked {
			f.refuse(t.command, "blocked")
			break
		}
		t.advance(to, f.now)
	}
	towing := !blocked && t.next < len(route)
	if !towing {
		delete(f.tows, v.ID)
	}
	return Move{Vehicle: v.ID, Pos: t.at.pos, Dir: t.at.dir, Towing: towing}
}

// advance moves the hull toward the route's next pose, as far as it gets by the time now.
func (t *tow) advance(to pose, now float64) {
	angle := turn(t.at.dir, to.dir)
	needed := max(t.at.pos.Dist(to.pos)/t.command.Speed, math.Abs(angle)/turnRate)
	if t.t+needed <= now {
		t.at, t.t = to, t.t+needed
		t.next++
		return
	}
	share := (now - t.t) / needed
	t.at.pos = t.at.pos.Lerp(to.pos, share)
	t.at.dir = math.Mod(t.at.dir+angle*share+360, 360)
	t.t = now
}

// blocked reports whether the hull would meet something on its way between two
// poses. It looks ahead or behind, and both ways in a turn on the spot.
func (f *Fleet) blocked(v Vehicle, from, to pose) bool {
	size := cmp.Or(v.Size, game.Size{Length: 7, Width: 3})
	heading := game.Heading(to.dir)
	ahead := heading.Scale(size.Length/2 - skin)
	side := heading.Left().Scale(size.Width/2 - skin)
	travel := to.pos.Sub(from.pos).Dot(heading)
	var rays []game.Ray
	if travel >= 0 {
		rays = append(rays, feelers(from.pos, to.pos.Add(ahead), side)...)
	}
	if travel <= 0 {
		rays = append(rays, feelers(from.pos, to.pos.Sub(ahead), side)...)
	}
	inTheWay := func(hit game.Hit) bool {
		return hit.What != game.HitGround && (hit.What != game.HitWater || !v.InWater)
	}
	lift := game.Vec{Z: bumperHeight}
	return slices.ContainsFunc(rays, func(ray game.Ray) bool {
		hits := f.options.Cast(v.ID, ray[0].Add(lift), ray[1].Add(lift))
		return slices.ContainsFunc(hits, inTheWay)
	})
}

// feelers returns rays from the hull's middle, which is known to be free, to a bumper: along each flank, down the centre and across.
func feelers(middle, bumper, side game.Vec) []game.Ray {
	left, right := bumper.Add(side), bumper.Sub(side)
	return []game.Ray{{middle.Add(side), left}, {middle.Sub(side), right}, {middle, bumper}, {left, right}}
}
