package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// dismounted is a crew that has left its vehicle. It stays out until told to remount.
type dismounted struct {
	pos     game.Vec
	crew    int
	boardAt float64
}

// orbit is a fight that a team circles in, until it ends or the team is sent elsewhere.
type orbit struct {
	radius, until float64
}

// triggerRadius returns how near a unit comes to a site before it takes its chance there.
func (s *site) triggerRadius() float64 {
	switch s.Cause {
	case Obstacle:
		return s.radius + 30 // in time to steer round
	case NoPath:
		return 2 * noPathDistance
	default:
		return 10 // over half of a second's drive, so that no unit skips it
	}
}

// meetHazards has a unit take its chance at a hazard, once each time that it comes by.
func (m *Match) meetHazards(u *unit) {
	if u.faulty() || u.tow != nil {
		return
	}
	const leftBehind = 50
	if s := u.passing; s != nil && u.pos.Dist(s.Pos) > s.triggerRadius()+leftBehind && u.pos.Sub(s.Pos).Dot(u.facing) > 0 {
		u.passing, u.noPath = nil, nil
	}
	for _, s := range u.nearby {
		if s != u.passing && u.pos.Dist(s.Pos) <= s.triggerRadius() && s.Pos.Sub(u.pos).Dot(u.facing) > -10 {
			m.takeChance(u, s)
			return
		}
	}
}

func (m *Match) takeChance(u *unit, s *site) {
	u.passing = s
	unlucky := u.team.rng.chance(s.Chance)
	switch {
	case u.team.onFoot() && s.Cause != Water && s.Cause != Circling:
	case s.Cause == Obstacle && !unlucky:
		u.steerRound(s)
	case !unlucky, u.inItsTown():
	case s.Cause == NoPath && u == u.team.leader():
		u.noPath = m.newNoPath(u, s)
	default:
		m.beginMishap(u, s)
	}
}

// inItsTown reports whether a unit is already where it can take or hold its town, so that a stop would cost it nothing.
func (u *unit) inItsTown() bool {
	return u.team.town != nil && u.pos.Dist(u.team.town.Pos) <= siegeRadius
}

// beginMishap does to a unit what a site does, if it can.
func (m *Match) beginMishap(u *unit, s *site) {
	rng := u.team.rng
	switch {
	case s.Cause == Creep, s.Cause == Shuffle:
		u.stall = m.newStall(u, s.Cause)
	case s.Cause == Bellied && !m.taken(u, pose{s.Pos, u.facing}):
		u.pos, u.bellied = s.Pos, true
	case s.Cause == Water:
		aside := pondOffset - pondSide/2 + rng.between(1, 5)
		u.pos = s.Pos.Add(s.Along.Left().Scale(aside))
		u.facing = rotated(s.Along.Left(), rng.between(-1, 1))
	case s.Cause == Rollover && u.speed > carefulSpeed:
		u.pos, u.up = u.pos.Add(s.Along.Left().Scale(4)), rng.between(-1, 0.3)
	case s.Cause == DeadDriver && u.crew > 1:
		u.loseDriver()
	case s.Cause == Dismounted:
		beside := u.pos.Add(u.facing.Left().Scale(rng.between(4, 12)))
		u.dismounted = &dismounted{pos: beside, crew: u.crew, boardAt: math.Inf(1)}
		u.crew, u.noDriver = 0, true
	case s.Cause == Circling && u == u.team.leader():
		u.orbit = &orbit{radius: rng.between(20, 40), until: m.t + rng.between(300, 900)}
	default:
		return
	}
	u.speed, u.vel, u.moveOrder = 0, game.Vec{}, nil
	m.beginFault(u, s.Cause)
}

func (u *unit) loseDriver() {
	u.crew--
	u.noDriver, u.injury = true, 0
}

// endMishaps ends those whose time is up.
func (m *Match) endMishaps(u *unit) {
	if u.dismounted != nil && m.t >= u.dismounted.boardAt {
		u.crew, u.noDriver = u.dismounted.crew, false
		u.dismounted = nil
		m.delayStart(u)
		m.relieve(u, outcomeRemounted)
	}
	if u.orbit != nil && m.t >= u.orbit.until {
		u.orbit = nil
		m.rejoin(u)
		m.relieve(u, outcomeFightEnded)
	}
	if u.stall != nil && m.t >= u.stall.until {
		u.stall = nil
		m.rejoin(u)
		m.relieve(u, outcomeUnaided)
	}
}

// circle takes a unit a second further round its fight.
func (u *unit) circle() {
	const steps = 3
	step := min(carefulSpeed, u.team.Kit.cruise) / steps
	for range steps {
		u.slide(u.rolled(step, step/u.orbit.radius))
	}
}
