package sim

const (
	// A driver stops noPathDistance metres before what he cannot plan through. He tries three times, 5 s apart, and gives up.
	noPathDistance = 22
	giveUpSecs     = 10
	// These are the shares of drivers whom no new plan gets through, at a gate and on an open road. They are guesses.
	stubbornAtGate, stubbornOnRoad = 0.8, 0.3
)

// noPath is a site through which a driver's planner finds no path, though his vehicle would fit.
type noPath struct {
	site     *site
	stubborn bool
	// stopped is set, with the time, once he stands before it.
	stopped   bool
	stoppedAt float64
}

func (m *Match) newNoPath(u *unit, s *site) *noPath {
	chance := stubbornOnRoad
	if s.Shape == Gate {
		chance = stubbornAtGate
	}
	return &noPath{site: s, stubborn: m.unlucky(u, chance)}
}

// cutOff reports whether a unit's path leads through a site that its driver takes to be closed.
func (u *unit) cutOff() bool {
	if u.noPath == nil {
		return false
	}
	s := u.noPath.site
	return u.path.crosses(u.pos, s.box(0, 0, wallThickness, s.Width, 0))
}

// findsNoPath reports whether a driver stands for want of a path, and stops one who has come to where he has none.
func (m *Match) findsNoPath(u *unit) bool {
	n := u.noPath
	if n == nil {
		return false
	}
	if !n.stopped && u.pos.Dist(n.site.Pos) < noPathDistance && u.cutOff() {
		n.stopped, n.stoppedAt = true, m.t
		m.stopAt(u, n.site, NoPath)
	}
	return n.stopped
}

func (u *unit) gaveUp(now float64) bool {
	_, going := u.path.aim()
	return going && u.noPath != nil && u.noPath.stopped && now >= u.noPath.stoppedAt+giveUpSecs
}

// seekPath has a driver who found no path look again.
func (u *unit) seekPath() {
	switch {
	case u.noPath == nil:
	case u.noPath.stubborn:
		u.noPath.stopped = false
	default:
		u.noPath = nil
	}
}
