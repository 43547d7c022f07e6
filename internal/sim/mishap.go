package sim

import (
	"math"

	"github.com/winch/winch/game"
)

// ashore is a crew that has left its vehicle. It stays out until told to remount.
type ashore struct {
	pos     game.Vec
	crew    int
	boardAt float64
}

// orbit is a fight that a team circles in, until it ends or the team is sent elsewhere.
type orbit struct {
	centre        game.Vec
	radius, until float64
}

// befall does to a unit what a hazard does, and reports whether it could.
func (m *Match) befall(u *unit, h *Hazard) bool {
	rng, mounted := u.team.rng, !u.team.onFoot()
	switch {
	case h.Cause == Water:
		u.pos = h.pond().Add(h.Along.Scale(rng.between(-pondRadius/2, pondRadius/2)))
	case h.Cause == Rollover && mounted && u.speed > carefulSpeed:
		u.pos, u.up = u.pos.Add(h.Along.Left().Scale(4)), rng.between(-1, 0.3)
	case h.Cause == DeadDriver && mounted && u.crew > 1:
		u.crew, u.noDriver = u.crew-1, true
	case h.Cause == Dismounted && mounted:
		u.ashore = &ashore{pos: u.pos.Add(u.facing.Left().Scale(rng.between(4, 12))), crew: u.crew, boardAt: math.Inf(1)}
		u.crew, u.noDriver = 0, true
	case h.Cause == Circling && u == u.team.leader():
		radius := rng.between(20, 40)
		u.orbit = &orbit{u.pos.Add(u.facing.Left().Scale(radius)), radius, m.t + rng.between(300, 900)}
	default:
		return false
	}
	return true
}

// recuperate ends the mishaps whose time is up.
func (m *Match) recuperate(u *unit) {
	if u.ashore != nil && m.t >= u.ashore.boardAt {
		u.crew, u.noDriver, u.ashore = u.ashore.crew, false, nil
		m.relieve(u, outcomeRemounted)
	}
	if u.orbit != nil && m.t >= u.orbit.until {
		u.orbit = nil
		m.rejoin(u)
		m.relieve(u, outcomeFightEnded)
	}
}

func (m *Match) circle(u *unit) {
	speed, out := min(carefulSpeed, u.team.Kit.cruise), u.orbit.centre.Toward(u.pos)
	sin, cos := math.Sincos(speed / u.orbit.radius)
	to := u.orbit.centre.Add(out.Scale(cos).Add(out.Left().Scale(sin)).Scale(u.orbit.radius))
	u.facing = u.pos.Toward(to)
	m.stepToward(u, to, speed)
}
