package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// How drivers move, in metres and seconds.
const (
	acceleration = 3
	slowest      = 0.6
	carefulSpeed = 5 // in speed mode LIMITED, in a sharp bend, on a move order and when circling
	reverseSpeed = 2.5
	turningSpeed = 1.5 // going back and forth to turn round
	pivotRate    = 25  // degrees a second, for a tank on the spot
	parkRadius   = 40  // from the end of its path
	offRoadPace  = 0.4
	// precision is how near a driver comes to a point of a detour or a move order.
	precision = 3
	// swerveReach is how far from the road's middle a driver may pick a new line.
	swerveReach = 6
)

// driver is what a unit's driver means to do, and what keeps him from it.
type driver struct {
	path      path
	moveOrder *moveOrder
	haltUntil float64
	// turnLeft is the metres left of this leg of turning round. They are negative in reverse, and 0 if he is not turning.
	turnLeft float64
	noDriver bool
	injury   float64 // he dies at 1

	stall  *stall
	orbit  *orbit
	noPath *noPath
	queue
	// passing is the site where he has lately taken his chance.
	passing *site
}

// moveOrder is a place that a driver has been asked to go to before he goes on.
type moveOrder struct {
	to          game.Vec
	from, until float64
	// turnsRound is set if he will not reverse to it.
	turnsRound bool
}

func (m *Match) advanceUnit(u *unit) {
	before := u.pos
	m.endMishaps(u)
	u.waitsFor = nil
	switch {
	case u.tow != nil:
		m.advanceTow(u)
	case u.immobile():
		u.speed, u.rollback = 0, 0
	case u.rollback > 0:
		m.rollBack(u)
	case u.noDriver:
	case u.stall != nil:
		u.advanceStall()
	case u.moveOrder != nil && m.t >= u.moveOrder.from:
		m.followMoveOrder(u)
	case u.orbit != nil:
		u.circle()
	default:
		m.drive(u)
		m.checkPassed(u, before)
	}
	u.vel = u.pos.Sub(before)
	if u.pos != before {
		m.meetHazards(u)
		m.settle(u)
	}
	m.chargeQueue(u)
	m.chargeLostGround(u)
}

func (m *Match) drive(u *unit) {
	if u.atEnd() {
		u.path = path{}
	}
	aim, going := u.nextAim()
	if !going || m.findsNoPath(u) || m.halts(u) {
		u.speed = 0
		return
	}
	along := u.pos.Toward(aim)
	allowed := min(u.topSpeed(along), m.room(u, along))
	if allowed == 0 || u.mustTurnRound(aim) {
		u.speed = 0
		if allowed > 0 {
			m.turnRound(u, aim)
		}
		return
	}
	u.speed = min(u.speed+acceleration, allowed)
	for left := u.speed; left > 0 && going; left -= maxStep {
		if !m.steer(u, aim, min(left, maxStep)) {
			u.speed = 0
			return
		}
		aim, going = u.nextAim()
	}
}

// atEnd reports whether a unit is where it parks. A follower closes up, so as not to stand short of a goal that his leader has yet to reach.
func (u *unit) atEnd() bool {
	end, going := u.path.end()
	if u.ahead != nil {
		return going && u.pos.Dist(end) < queueGap
	}
	return going && u.pos.Dist(end) < parkRadius
}

// nextAim passes the points of its path that a unit has reached, and returns the next. A driver starts to turn before a corner.
func (u *unit) nextAim() (game.Vec, bool) {
	for {
		aim, going := u.path.aim()
		reach := max(precision, u.team.Kit.turnRadius)
		if len(u.path.swerve) > 0 {
			reach = precision
		}
		if !going || u.pos.Dist(aim) > reach {
			return aim, going
		}
		u.path.pass()
	}
}

// topSpeed is what the ground, the bend and the speed mode allow.
func (u *unit) topSpeed(along game.Vec) float64 {
	kit := u.team.Kit
	grade := max(0, -u.normal.Dot(along)/u.normal.Z)
	speed := kit.cruise / (1 + kit.climb*grade)
	if u.offRoad && !u.team.onFoot() {
		speed *= offRoadPace
	}
	speed = max(speed, slowest)
	if u.team.limited || u.facing.Dot(along) < 0.8 {
		speed = min(speed, carefulSpeed)
	}
	return speed
}

// steer rolls a unit at most maxStep toward a point, backwards if the metres are negative, and reports whether nothing stopped it.
func (m *Match) steer(u *unit, aim game.Vec, metres float64) bool {
	wanted := u.pos.Toward(aim)
	if metres < 0 {
		wanted = wanted.Scale(-1)
	}
	maxTurn := math.Abs(metres) / u.team.Kit.turnRadius
	sine := u.facing.Left().Dot(wanted)
	if u.team.onFoot() || u.facing.Dot(wanted) > 0 && math.Abs(sine) <= maxTurn {
		return m.driveTo(u, pose{u.pos.Add(wanted.Scale(metres)), wanted})
	}
	return m.driveTo(u, u.rolled(metres, math.Copysign(maxTurn, sine)))
}

// driveTo is slide for a driver, who has a fault if he runs into something.
func (m *Match) driveTo(u *unit, to pose) bool {
	obstacle := u.slide(to)
	if obstacle != nil {
		m.stopAt(u, obstacle, Obstacle)
	}
	return obstacle == nil
}

// mustTurnRound reports whether a driver cannot simply steer to a point. Once he has begun, he turns until it is well ahead.
func (u *unit) mustTurnRound(aim game.Vec) bool {
	kit, ahead := u.team.Kit, u.facing.Dot(u.pos.Toward(aim))
	limit := -0.3
	switch {
	case u.team.onFoot():
		return false
	case u.turnLeft != 0, kit.kind == game.KindTank:
		limit = 0.6
	case u.pos.Dist(aim) < 2*kit.turnRadius: // or he would circle it
		limit = 0
	}
	if ahead >= limit {
		u.turnLeft = 0
	}
	return ahead < limit
}

// turnRound takes a second of turning toward a point: a tank on the spot if there is room, any other vehicle by going back and forth.
// Only a driver whose point is behind him will reverse.
func (m *Match) turnRound(u *unit, aim game.Vec) {
	kit, angle := u.team.Kit, angleBetween(u.facing, u.pos.Toward(aim))
	if kit.kind == game.KindTank && u.turnLeft == 0 {
		pivoted := m.driveTo(u, u.rolled(0, math.Copysign(radians(pivotRate), angle)))
		if pivoted || math.Abs(angle) < math.Pi/2 {
			return
		}
	}
	if u.turnLeft == 0 {
		u.turnLeft = -kit.turnLeg
	}
	step := math.Copysign(turningSpeed, u.turnLeft)
	moved := m.driveTo(u, u.rolled(step, math.Copysign(turningSpeed/kit.turnRadius, angle)))
	if moved && math.Abs(u.turnLeft) > turningSpeed {
		u.turnLeft -= step
		return
	}
	u.turnLeft = math.Copysign(kit.turnLeg, -step)
	u.haltUntil = m.t + 2 // he changes gear
}

// followMoveOrder drives to the order's place, backwards if that is behind and the driver is willing.
func (m *Match) followMoveOrder(u *unit) {
	order := u.moveOrder
	u.speed = 0
	speed := min(carefulSpeed, u.team.Kit.cruise)
	switch {
	case !order.turnsRound && u.facing.Dot(u.pos.Toward(order.to)) < -0.3:
		speed = -reverseSpeed
	case u.mustTurnRound(order.to):
		speed = 0
		m.turnRound(u, order.to)
	}
	const steps = 3
	for i := 0; i < steps && speed != 0 && u.pos.Dist(order.to) > precision; i++ {
		m.steer(u, order.to, speed/steps)
	}
	if u.pos.Dist(order.to) > precision && m.t < order.until {
		return
	}
	u.moveOrder, u.turnLeft = nil, 0
	at, onPath := m.rejoin(u)
	if onPath {
		u.path.shift(at, u.team.rng.between(-swerveReach, swerveReach))
	}
}

// rejoin puts a unit that has left its path back on it, and returns where. If
// the unit has strayed too far for that, its driver plans a new path.
func (m *Match) rejoin(u *unit) (game.Vec, bool) {
	end, going := u.path.end()
	if !going {
		return game.Vec{}, false
	}
	at := u.path.rejoin(u.pos, 16)
	if u.pos.Dist(at) > shortLeg {
		u.path = m.nav.plan(u.pos, nil, end)
		return game.Vec{}, false
	}
	return at, true
}

// steerRound has a driver who sees an obstacle swerve round its nearer end.
func (u *unit) steerRound(s *site) {
	along := u.pos.Toward(s.Pos)
	if !s.blocks(u) {
		return
	}
	// These are the obstacle's bounds, measured from its place.
	var near, far, left, right float64
	for _, solid := range s.solids {
		offset := solid.centre.Sub(s.Pos)
		ahead, aside := offset.Dot(along), offset.Dot(along.Left())
		near = min(near, ahead-solid.extent(along))
		far = max(far, ahead+solid.extent(along))
		left = max(left, aside+solid.extent(along.Left()))
		right = min(right, aside-solid.extent(along.Left()))
	}
	size := u.team.Kit.size
	side := left + size.Width + precision
	if left > -right {
		side = right - size.Width - precision
	}
	abeam := s.Pos.Add(along.Left().Scale(side))
	first, last := abeam.Add(along.Scale(near-size.Length)), abeam.Add(along.Scale(far+size.Length+precision))
	u.path.rejoin(s.Pos.Add(along.Scale(far+size.Length+math.Abs(side))), 16)
	u.path.swerve = []game.Vec{first, last}
}

// blocks reports whether the next stretch of a vehicle's path leads into something solid at a site.
func (s *site) blocks(u *unit) bool {
	for _, solid := range s.solids {
		if u.path.crosses(u.pos, solid.grown(u.team.Kit.size.Width/2)) {
			return true
		}
	}
	return false
}
