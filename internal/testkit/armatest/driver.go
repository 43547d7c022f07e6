package armatest

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// The model's driver is as awkward as the one in Bohemia's open-sourced engine. Tests hold each of his ways.
const (
	cruise, walk = 8, 3 // m/s
	acceleration = 4    // m/s²
	gravity      = 9.8  // m/s²
	turnRate     = 90   // degrees a second

	// He makes three tries, five seconds apart, to find a path.
	pathTriesSecs = 10
	// An order to get in or out halts him for at most this long.
	boardingSecs = 30
	// A commander takes this long to pass a new destination to his driver.
	radioSecs = 2
)

// driving is what a vehicle's driver, or a man on foot, keeps in mind.
type driving struct {
	// order is his doMove.
	order game.Opt[game.Vec]
	// oldOrder is where a driver under a commander goes on heading until radioAt.
	oldOrder game.Opt[game.Vec]
	radioAt  float64
	// The seconds for which he has meant to go, looked for a path, and waited for men.
	going, pathless, boarding float64
}

// commander returns the first living man aboard. A man is his own.
func (o *Object) commander() *Object {
	crew := o.Crew()
	i := slices.IndexFunc(crew, (*Object).alive)
	if i < 0 {
		return noObject
	}
	return crew[i]
}

func (o *Object) leads() bool { return o.Driver().Group().Leader().Vehicle() == o }

// precision is how near a destination its driver stops.
func (o *Object) precision() float64 { return cmp.Or(o.Precision, classOf(o.Class).precision) }

// startSecs is the time from an order to the first metres.
func (o *Object) startSecs() float64 {
	switch {
	case o.isKindOf("Tank"):
		return 3
	case o.commander() != o.Driver():
		return 2
	default:
		return 1
	}
}

// destination returns where a man means to go, and in what mode.
func (o *Object) destination() (game.Vec, string) {
	g, v := o.group, o.Vehicle()
	to, ordered := v.order.Get()
	switch {
	case o.Dead || o.player != nil || !v.Driver().alive() || v.Driver().Stopped:
		return game.Vec{}, "DoNotPlan"
	case ordered:
		return to, "LEADER PLANNED"
	case len(g.waypoints) == 0:
		return game.Vec{}, "DoNotPlan"
	case g.Leader().Vehicle() != v:
		return g.Leader().Vehicle().Pos, cmp.Or(v.Planning, "FORMATION PLANNED")
	}
	// The destination outlives the last waypoint, and a driver under a commander keeps his mode too.
	last := g.waypoints[max(0, min(g.current, len(g.waypoints)-1))].pos
	switch _, pending := g.aim(); {
	case pending && !v.Unwilling:
		return last, cmp.Or(v.Planning, "LEADER PLANNED")
	case o != v.commander():
		return last, "VEHICLE PLANNED"
	default:
		return last, "DoNotPlan"
	}
}

// busy reports whether a vehicle has an order of its own to carry out. A follower has none.
func (o *Object) busy() bool {
	_, ordered := o.order.Get()
	_, going := o.aim()
	return ordered || going && o.leads()
}

// aim returns where a vehicle's driver is trying to go.
func (o *Object) aim() (game.Vec, bool) {
	d := o.Driver()
	if !d.alive() || d.Unconscious || d.Stopped || d.Halted || d.Disabled || d.player != nil || o.Dry {
		return game.Vec{}, false
	}
	if to, ordered := o.order.Get(); ordered {
		return to, true
	}
	if o.Unwilling {
		return game.Vec{}, false
	}
	if to, pending := d.group.aim(); pending || o.leads() {
		return to, pending
	}
	place := d.group.Leader().Vehicle().Pos
	return place, o.Pos.Dist(place) > 20
}

// endOrder ends a doMove. A driver under a commander hears of it only later.
func (o *Object) endOrder() {
	if o.commander() != o.Driver() {
		o.oldOrder, o.radioAt = o.order, o.game.T+radioSecs
	}
	o.order = game.Opt[game.Vec]{}
}

// think completes a doMove at the class's precision. A driver who has yet to hear of that arrives
// a second time, which the game takes for the group's arrival at its waypoint.
func (o *Object) think() {
	if to, ordered := o.order.Get(); ordered && o.Pos.Dist(to) < o.precision() {
		o.endOrder()
	}
	to, unheard := o.oldOrder.Get()
	if !unheard || o.game.T < o.radioAt {
		return
	}
	o.oldOrder = game.Opt[game.Vec]{}
	if o.leads() && !o.simulated && o.Pos.Dist(to) < o.precision() {
		o.driver.group.completeWaypoint()
	}
}

// wantedWay returns the destination that the driver steers for in this frame, if he drives at all.
func (o *Object) wantedWay(dt float64) (game.Vec, bool) {
	if old, unheard := o.oldOrder.Get(); unheard {
		return old, o.Pos.Dist(old) >= o.precision()
	}
	to, going := o.aim()
	if !going {
		o.going, o.pathless = 0, 0
		return to, false
	}
	if o.game.NoPath != nil && o.game.NoPath(o.Pos, to) {
		o.pathless += dt
		if o.pathless > pathTriesSecs {
			o.giveUp()
		}
		return to, false
	}
	o.going, o.pathless, o.engineOn = o.going+dt, 0, true
	if slices.ContainsFunc(o.game.objects, func(man *Object) bool { return man.assigned == o && (man.boards || man.Leaving) }) {
		o.boarding += dt
	} else {
		o.boarding = 0
	}
	halted := o.boarding > 0 && o.boarding < boardingSecs
	return to, !halted && o.going > o.startSecs() && !o.Wedged && !o.Wet && !o.Broken && !o.Towed && o.Up > 0.5
}

// giveUp counts the destination as reached, wherever he is.
func (o *Object) giveUp() {
	o.pathless, o.engineOn = 0, false
	if _, ordered := o.order.Get(); ordered {
		o.order = game.Opt[game.Vec]{}
	} else if o.leads() {
		o.driver.group.completeWaypoint()
	}
}

// steer turns toward a destination, and returns the speed that he wants. He knows of no wall, and
// presses on against one for ever. He reverses only when his destination is not ahead and he cannot turn.
func (o *Object) steer(to game.Vec, dt float64) float64 {
	bearing := math.Atan2(to.X-o.Pos.X, to.Y-o.Pos.Y) * 180 / math.Pi
	turn := math.Remainder(bearing-o.Dir, 360)
	dir := math.Mod(o.Dir+max(-turnRate*dt, min(turnRate*dt, turn))+360, 360)
	free := !o.game.touchesWall(o.boxAt(o.Pos, dir), 0)
	if free {
		o.Dir = dir
	}
	switch {
	case math.Abs(turn) < 45:
		return min(cruise, cmp.Or(o.SpeedLimit/3.6, cruise))
	case free:
		return 0
	default:
		return -1
	}
}

func (o *Object) drive(dt float64) {
	speed, wanted := o.Vel.Dot(game.Heading(o.Dir)), 0.0
	if to, going := o.wantedWay(dt); going {
		wanted = o.steer(to, dt)
	}
	speed += max(-acceleration*dt, min(acceleration*dt, wanted-speed))
	next := o.Pos.Add(game.Heading(o.Dir).Scale(speed * dt))
	if o.Wedged || o.game.touchesWall(o.boxAt(next, o.Dir), 0) {
		if !o.Wedged && speed < -crashSpeed {
			o.crash()
		}
		speed = 0
	}
	o.Vel = game.Heading(o.Dir).Scale(speed).Add(game.Vec{Z: o.Vel.Z - gravity*dt})
	o.Pos = o.Pos.Add(o.Vel.Scale(dt))
	if o.Pos.Z <= 0 {
		o.Pos.Z, o.Vel.Z = 0, 0
	}
}
