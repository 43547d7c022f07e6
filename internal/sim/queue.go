package sim

import (
	"math"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/spatial"
)

const (
	// queueGap is from the middle of one vehicle to that of the next, in a convoy or a queue.
	queueGap  = 15
	laneWidth = 3.5
	// A driver waits for a tow that is within towGap ahead, and half of that to either side.
	towGap = 25
	// heedSecs is how long others keep their distance from a vehicle after it was held at an obstacle.
	heedSecs = 20
	// A vehicle that cannot make waitingSpeed for the one ahead is waiting.
	waitingSpeed = 2
)

// queue is a driver's part in a queue.
type queue struct {
	// waitsFor is the fault at the head of the queue that he is in.
	waitsFor   *Fault
	waitedSecs float64
	heedUntil  float64
}

// traffic has the vehicles that drivers of other teams do not steer round: those held at an obstacle, and those being towed.
type traffic struct {
	units []*unit
	index spatial.Index
}

// holdup returns the fault that keeps a unit standing, be it its own or one ahead.
func (u *unit) holdup() *Fault {
	switch {
	case u.faulty():
		return u.fault
	case u.waitsFor != nil && u.waitsFor.Outcome == outcomeStuck:
		return u.waitsFor
	default:
		return nil
	}
}

func (m *Match) findTraffic() {
	units := m.traffic.units[:0]
	for _, t := range m.teams {
		for _, u := range t.units {
			if f := u.holdup(); u.tow != nil || f != nil && f.site != nil && f.site.Cause == Obstacle {
				u.heedUntil = m.t + heedSecs
			}
			if m.t < u.heedUntil {
				units = append(units, u)
			}
		}
	}
	m.traffic = traffic{units, spatial.New(len(units), func(i int) game.Vec { return units[i].pos })}
}

// room returns how far the vehicles ahead let a unit go in this second, and notes what it waits for.
func (m *Match) room(u *unit, along game.Vec) float64 {
	room := math.Inf(1)
	keepBack := func(other *unit, metres float64) {
		metres = math.Floor(max(0, metres))
		room = min(room, metres)
		if metres < waitingSpeed && u.waitsFor == nil {
			u.waitsFor = other.holdup()
		}
	}
	if u.ahead != nil && u.ahead.pos.Sub(u.pos).Dot(along) >= 0 {
		keepBack(u.ahead, u.pos.Dist(u.ahead.pos)-queueGap)
	}
	if u.team.onFoot() || u.faulty() {
		return room
	}
	m.found = m.traffic.index.Within(m.found[:0], u.pos, towGap+u.team.Kit.cruise)
	for _, i := range m.found {
		other := m.traffic.units[i]
		offset := other.pos.Sub(u.pos)
		ahead, aside := offset.Dot(u.facing), math.Abs(offset.Dot(u.facing.Left()))
		switch {
		case other == u || ahead <= 0 || offset.Dot(along) <= 0:
		case other.tow != nil && aside < towGap/2:
			keepBack(other, ahead-towGap)
		case aside < laneWidth && other.facing.Dot(u.facing) > 0.3 && len(u.path.swerve) == 0:
			keepBack(other, ahead-queueGap)
		}
	}
	return room
}

// chargeQueue adds a second of waiting to the fault that caused it. A driver who joins the
// queue at an obstacle takes his chance of steering round, as he would have on reaching it.
func (m *Match) chargeQueue(u *unit) {
	f := u.waitsFor
	if f == nil || u.faulty() {
		u.waitedSecs = 0
		return
	}
	u.waitedSecs++
	f.Queued++
	if f.site != nil && f.site.Cause == Obstacle && f.TeamID != u.team.id && u.passing != f.site {
		m.takeChance(u, f.site)
	}
}
