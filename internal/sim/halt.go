package sim

// shortHaltsPerHour is a guess. Their lengths were measured in Bohemia's engine.
const shortHaltsPerHour = 12

// longHalts has how many halts in an hour of driving last over some seconds, for no reason that shows, and
// end by themselves. Up to two minutes these are from recorded Arma 3 driving; the rest carries that on.
var longHalts = []struct{ secs, perHour float64 }{{7, 4}, {20, 2.7}, {30, 1.6}, {60, 0.8}, {120, 0.6}, {240, 0.34}, {600, 0}}

// halts reports whether a healthy driver stands for now. He may begin a halt if he is under way.
func (m *Match) halts(u *unit) bool {
	if m.setup.Lively && u.speed > 0 && !u.faulty() {
		secs := u.drawHalt()
		if secs > 0 {
			u.haltUntil = m.t + secs
		}
	}
	return m.t < u.haltUntil
}

// drawHalt returns the length of a halt that begins in this second, which is mostly 0.
func (u *unit) drawHalt() float64 {
	rng := u.team.rng
	perHour := 3600 * rng.Float64()
	switch {
	case perHour < longHalts[0].perHour && !u.team.onFoot():
		return longHalt(perHour)
	case perHour >= longHalts[0].perHour+shortHaltsPerHour:
		return 0
	}
	usual, longest := 5.0, 12.0
	if u.ahead != nil {
		usual, longest = 6, 18
	}
	if rng.chance(0.95) {
		return rng.between(2, usual)
	}
	return rng.between(usual, longest)
}

// longHalt returns the length that so many halts in an hour exceed.
func longHalt(perHour float64) float64 {
	i := 1
	for longHalts[i].perHour > perHour {
		i++
	}
	shorter, longer := longHalts[i-1], longHalts[i]
	share := (shorter.perHour - perHour) / (shorter.perHour - longer.perHour)
	return shorter.secs + share*(longer.secs-shorter.secs)
}

// delayStart has a driver who stands take his time to set off. A halt that he is in goes on.
func (m *Match) delayStart(u *unit) {
	if u.speed == 0 {
		secs := u.team.Kit.startSecs
		u.haltUntil = max(u.haltUntil, m.t+u.team.rng.between(secs[0], secs[1]))
	}
}
