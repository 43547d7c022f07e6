package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// How units move, in metres and seconds.
const (
	acceleration = 3
	braking      = 4 // of a vehicle that was pushed backwards
	slowest      = 0.6
	carefulSpeed = 5 // in careful gear, on an errand and when circling
	convoyGap    = 15
	parkRadius   = 40 // from the end of its way
	offRoadPace  = 0.4
	turnSecs     = 4
	haltChance   = 1.0 / 300
	// swerveReach is how far from the road's middle a driver may pick a new line.
	swerveReach = 6
)

// errand is a place that a driver has been asked to go to before he goes on.
type errand struct {
	to          game.Vec
	from, until float64
}

func (m *Match) advanceUnit(u *unit) {
	before := u.pos
	m.recuperate(u)
	switch {
	case u.up < 1 || u.wet:
		u.speed, u.rollback = 0, 0
	case u.rollback > 0:
		m.rollBack(u)
	case u.noDriver:
	case u.errand != nil && m.t >= u.errand.from:
		m.runErrand(u)
	case u.orbit != nil:
		m.circle(u)
	default:
		m.drive(u)
		m.checkPassed(u, before)
	}
	u.vel = u.pos.Sub(before)
	if u.pos != before {
		m.meetHazard(u)
		m.settle(u)
	}
	m.chargeLostGround(u)
}

func (m *Match) rollBack(u *unit) {
	after := max(0, u.rollback-braking)
	m.move(u, u.pos.Sub(u.facing.Scale((u.rollback*u.rollback-after*after)/(2*braking))))
	u.rollback = after
}

// runErrand drives to the errand's place, backwards if that is behind.
func (m *Match) runErrand(u *unit) {
	if along := u.pos.Toward(u.errand.to); along.Dot(u.facing) > 0 {
		u.facing = along
	}
	u.speed = 0
	m.stepToward(u, u.errand.to, min(carefulSpeed, u.team.Kit.cruise))
	if u.pos.Dist(u.errand.to) < 1 || m.t >= u.errand.until {
		u.errand = nil
		if at, ok := m.rejoin(u); ok {
			u.way.shift(at, u.team.rng.between(-swerveReach, swerveReach))
		}
	}
}

// rejoin puts a unit that has left its way back on it, and returns where. If
// it has strayed too far for that, it plans a new one.
func (m *Match) rejoin(u *unit) (game.Vec, bool) {
	end, going := u.way.end()
	if !going {
		return game.Vec{}, false
	}
	at := u.way.rejoin(u.pos, 16)
	if u.pos.Dist(at) > shortLeg {
		u.way = m.nav.plan(u.pos, nil, end)
		return game.Vec{}, false
	}
	return at, true
}

func (m *Match) drive(u *unit) {
	if end, going := u.way.end(); going && u.pos.Dist(end) < parkRadius {
		u.way = way{}
	}
	aim, going := u.way.aim()
	if !going || m.halted(u, aim) {
		u.speed = 0
		return
	}
	u.speed = min(u.speed+acceleration, u.topSpeed(u.pos.Toward(aim)))
	for left := u.speed; left > 0 && going; aim, going = u.way.aim() {
		d := u.pos.Dist(aim)
		if d > 0 {
			u.facing = u.pos.Toward(aim)
		}
		if !m.stepToward(u, aim, left) {
			u.speed = 0
			return
		}
		if left -= d; left >= 0 {
			u.way.pass()
		}
	}
}

// halted reports whether a healthy unit stands for now, to turn round or for no reason.
func (m *Match) halted(u *unit, aim game.Vec) bool {
	switch along := u.pos.Toward(aim); {
	case !u.team.onFoot() && along.Dot(u.facing) < -0.5:
		u.facing, u.haltUntil = along, m.t+turnSecs
	case m.setup.Lively && m.t >= u.haltUntil+10 && u.team.rng.chance(haltChance):
		u.haltUntil = m.t + u.team.rng.between(2, 5)
	}
	return m.t < u.haltUntil
}

// topSpeed is what the ground, the gear and the vehicle ahead allow.
func (u *unit) topSpeed(along game.Vec) float64 {
	kit, grade := u.team.Kit, max(0, -u.normal.Dot(along)/u.normal.Z)
	speed := kit.cruise / (1 + kit.climb*grade)
	if u.offRoad && !u.team.onFoot() {
		speed *= offRoadPace
	}
	speed = max(speed, slowest)
	if u.team.limited {
		speed = min(speed, carefulSpeed)
	}
	if u.ahead != nil && u.ahead.pos.Sub(u.pos).Dot(along) >= 0 {
		speed = min(speed, math.Floor(max(0, u.pos.Dist(u.ahead.pos)-convoyGap)))
	}
	return speed
}

// stepToward moves a unit at most step metres, and reports whether nothing stopped it.
func (m *Match) stepToward(u *unit, to game.Vec, step float64) bool {
	if d := u.pos.Dist(to); d > step {
		to = u.pos.Lerp(to, step/d)
	}
	return m.move(u, to)
}

// move takes a unit in a straight line, and reports whether it got there. A
// vehicle stops at an obstacle; a team on foot walks round.
func (m *Match) move(u *unit, to game.Vec) bool {
	h := m.hazardNear(u.pos)
	if h != nil && !u.team.onFoot() {
		if share, hit := h.blocks(u.pos, to); hit {
			u.pos = u.pos.Add(u.pos.Toward(to).Scale(max(0, share*u.pos.Dist(to)-0.05)))
			m.hitWall(u, h)
			return false
		}
	}
	u.pos = to
	return true
}

// settle reads the ground where a unit now is.
func (m *Match) settle(u *unit) {
	var height float64
	height, u.normal = m.setup.Terrain.Ground(u.pos)
	h := m.hazardNear(u.pos)
	u.offRoad = !m.nav.nearNode(u.pos, roadReach)
	u.wet = h != nil && h.floods(u.pos) || height < 0 && u.offRoad // a road over the sea is a bridge
	if u.wet {
		m.beginFault(u, Water)
	}
}
