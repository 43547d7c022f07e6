package sim

import (
	"errors"
	"slices"

	"github.com/winch/winch/game"
)

// A player sees either end of a teleport from within nearSight, and from within farSight if he has a clear line to it.
const (
	nearSight    = 100
	farSight     = 500
	eyeHeight    = 1.7
	targetHeight = 1.5
)

func (m *Match) teleport(u *unit, c game.Command) error {
	to := pose{c.Pos.Flat(), u.facing}
	if degrees, ok := c.Dir.Get(); ok {
		to.facing = game.Heading(degrees)
	}
	switch {
	case c.Vehicle != "" && m.taken(u, to):
		return errors.New("spot taken")
	case c.Vehicle != "" || u.team.onFoot():
		from := u.pos
		m.countTeleport(from, to.pos)
		u.pose, u.up = to, 1
		u.tow, u.orbit = nil, nil
		m.restart(u, from, outcomeTeleported)
	case u.dismounted != nil:
		m.countTeleport(u.dismounted.pos, to.pos)
		u.dismounted.pos = to.pos
	default:
		return errors.New("the leader is aboard")
	}
	return nil
}

// countTeleport counts one that a player could see, but does not refuse it: the
// score is of the policy, not of the host's last guard.
func (m *Match) countTeleport(from, to game.Vec) {
	var near, seen bool
	for _, p := range m.players {
		for _, end := range [2]game.Vec{from, to} {
			d := p.pos.Dist(end)
			near = near || d < nearSight
			seen = seen || d < nearSight || d < farSight && m.clearLine(p.pos, end)
		}
	}
	m.counts.Teleports++
	if seen {
		m.counts.SeenTeleports++
	}
	if near {
		m.counts.NearTeleports++
	}
}

// clearLine reports whether a man at one position could see a vehicle at another. Hulls and men do not hide it.
func (m *Match) clearLine(from, to game.Vec) bool {
	from.Z, to.Z = eyeHeight, targetHeight
	sites := m.sitesNear(nil, from, from.Dist(to))
	_, met := m.firstHit(game.Ray{from, to}, solidsOf(sites))
	return !met
}

// taken reports whether a vehicle put at a pose would be in an obstacle, another hull or a man.
func (m *Match) taken(u *unit, at pose) bool {
	const reach = 10
	things := append(solidsOf(m.sitesNear(nil, at.pos, reach)), m.bodiesNear(at.pos, reach, u)...)
	return slices.ContainsFunc(things, func(b box) bool { return b.height > groundClearance && u.hull(at).overlap(b) > skin })
}
