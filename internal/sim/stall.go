package sim

import "math"

// Recorded Arma 3 driving gives the creep's speeds and its median length. The rest are guesses: what cures one is not known.
const (
	slowestCreep, fastestCreep = 0.03, 0.4
	medianCreepSecs            = 200
	medianShuffleSecs          = 120
	// stubbornStalls is the share that no new plan or push cures.
	stubbornStalls = 0.5
	// A stall that could be cured outlasts a new plan, or a move of the hull, by this chance.
	stallOutlasts = 0.2
	pushEndsStall = 0.1
)

// stall is a driver's creep or shuffle: he works the controls with nothing in his way, and gets nowhere until it passes.
type stall struct {
	// speed is negative in reverse, and curve is in radians a metre.
	speed, curve float64
	// He changes direction after each leg, of which he has driven some metres.
	leg, driven float64
	until       float64
	stubborn    bool
}

func (m *Match) newStall(u *unit, cause Cause) *stall {
	rng := u.team.rng
	s := &stall{stubborn: m.unlucky(u, stubbornStalls)}
	spread := math.Exp(0.6 * rng.NormFloat64())
	s.curve = rng.sign() / rng.between(u.team.Kit.turnRadius, 30)
	if cause == Shuffle {
		s.speed, s.leg = -rng.between(1, 2), rng.between(2, 5)
		s.until = m.t + medianShuffleSecs*spread
		return s
	}
	s.speed = rng.sign() * slowestCreep * math.Pow(fastestCreep/slowestCreep, rng.Float64())
	s.leg = math.Inf(1)
	s.until = m.t + medianCreepSecs*spread
	return s
}

func (u *unit) advanceStall() {
	s := u.stall
	obstacle := u.slide(u.rolled(s.speed, s.speed*s.curve))
	s.driven += math.Abs(s.speed)
	if obstacle != nil || s.driven >= s.leg {
		s.speed, s.driven = -s.speed, 0
	}
}
