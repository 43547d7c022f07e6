package sim

import "slices"

// What a push does, as measured in Bohemia's engine: one of 6 m/s rolls a car 3 m. One against
// what the car touches moves it 0.2 m and is a crash, which costs the car 4% and its driver 5%.
const (
	pushBraking = 6 // m/s²
	crashMetres = 0.2
	crashDamage = 0.04
	crashInjury = 0.05
)

// These are guesses.
const (
	// pushCatches is the chance of that crash, for a host that first tries to get the hull clear.
	pushCatches                          = 0.3
	reverseFreesBellied, hopFreesBellied = 0.15, 0.25
	maxPushSpeed                         = 30
)

// push gives a vehicle a speed backwards, which is 0 for a hop. It has a chance of freeing a bellied one.
func (m *Match) push(u *unit, speed, freesBellied float64) {
	if u.tow != nil {
		return
	}
	rng := u.team.rng
	if u.bellied {
		u.bellied = !rng.chance(freesBellied)
	}
	if u.stall != nil && !u.stall.stubborn {
		ends := rng.chance(pushEndsStall)
		if ends {
			u.stall = nil
			m.rejoin(u)
		}
	}
	m.relieve(u, outcomePushed)
	catches := u.touching() && m.unlucky(u, pushCatches)
	switch {
	case catches:
		u.slide(u.rolled(-crashMetres, 0))
		m.crash(u)
	case speed > 0:
		u.speed, u.rollback = 0, min(speed, maxPushSpeed)
	}
}

// rollBack takes a pushed vehicle through a second. It crashes into whatever is behind it.
func (m *Match) rollBack(u *unit) {
	const step = 0.5
	after := max(0, u.rollback-pushBraking)
	metres := (u.rollback*u.rollback - after*after) / (2 * pushBraking)
	bodies := m.bodiesInReach(u, metres)
	u.rollback = after
	for ; metres > 0; metres -= step {
		to := u.rolled(-min(step, metres), 0)
		rams := slices.ContainsFunc(bodies, func(b box) bool { return u.hull(to).overlap(b) > skin })
		if rams {
			m.counts.Collisions++
			m.crash(u)
			return
		}
		obstacle := u.slide(to)
		if obstacle != nil {
			m.crash(u)
			return
		}
	}
}

func (m *Match) crash(u *unit) {
	m.counts.Crashes++
	u.speed, u.rollback = 0, 0
	u.damage = min(1, u.damage+crashDamage)
	if !u.noDriver {
		u.injury += crashInjury
	}
	if u.injury >= 1 {
		u.loseDriver()
		m.counts.DriversLost++
	}
	if u.noDriver || u.wrecked() {
		m.beginFault(u, Obstacle)
	}
}
