package sim

import (
	"errors"
	"slices"

	"github.com/winch/winch/game"
)

// sight is how near a player must be to either end of a teleport to see it.
const sight = 100

func (m *Match) place(u *unit, c game.Command) error {
	to := c.Pos.Flat()
	switch {
	case c.Vehicle != "" && m.taken(to, u):
		return errors.New("spot taken")
	case c.Vehicle != "" || u.team.onFoot():
		m.countTeleport(u.pos, to)
		m.land(u, to, c.Dir)
	case u.ashore != nil:
		m.countTeleport(u.ashore.pos, to)
		u.ashore.pos = to
	default:
		return errors.New("the leader is aboard")
	}
	return nil
}

// countTeleport counts one that a player could see, but does not refuse it: the
// score is of the policy, not of the host's last guard.
func (m *Match) countTeleport(from, to game.Vec) {
	m.incidents.Teleports++
	if slices.ContainsFunc(m.players, func(p *player) bool { return min(p.pos.Dist(from), p.pos.Dist(to)) < sight }) {
		m.incidents.SeenTeleports++
	}
}

func (m *Match) land(u *unit, at game.Vec, dir game.Opt[float64]) {
	u.pos, u.up, u.speed, u.rollback, u.errand, u.orbit = at, 1, 0, 0, nil, nil
	if degrees, ok := dir.Get(); ok {
		u.facing = game.Heading(degrees)
	}
	m.settle(u)
	m.rejoin(u)
	m.relieve(u, outcomeTeleported)
	if f := u.fault; u.faulty() && f.wall != nil {
		f.lifted = f.wall.beyond(u.pos) != f.beyond
	}
}

// taken reports whether an obstacle or a vehicle other than u is at p.
func (m *Match) taken(p game.Vec, u *unit) bool {
	if h := m.hazardNear(p); h != nil {
		if _, inside := h.blocks(p, p); inside {
			return true
		}
	}
	for _, other := range m.unitByID {
		if other != u && other.pos.Dist(p) < hullLength {
			return true
		}
	}
	return false
}
