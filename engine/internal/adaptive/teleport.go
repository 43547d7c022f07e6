package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// mostTried bounds the spots that a trouble remembers having tried.
const mostTried = 32

// teleport is the last resort. It is owed for as long as a player would see it.
func teleport(p *Policy, m *mover) act {
	tr := m.trouble
	if tr.owed = false; m.afloat || m.hull != nil && m.hull.Immobile || !driving(tr.cause) && tr.cause != game.CauseFlipped {
		return nil
	}
	p.advance(m)
	var to landing
	found, watched := false, p.watched(m.pos)
	if !watched {
		to, found, watched = p.findLanding(m)
	}
	if tr.owed = watched; watched {
		p.holdBack(m)
	} else if !found && !tr.noRoad {
		tr.noRoad = true
		p.logLocal(m.team, game.Event{Kind: game.EventNoRoad, Tier: tr.tier})
	}
	if !found {
		return nil
	}
	from, sent := m.pos, false
	return func() bool {
		if !sent {
			sent = true
			p.lift(m, to)
			return true
		}
		return p.checkLanding(m, from, to)
	}
}

func (p *Policy) lift(m *mover, to landing) {
	tr, kind := m.trouble, game.EventHullPlaced
	p.send(m, game.Command{Do: game.DoPlace, Pos: to.pos, Dir: game.Some(math.Mod(math.Round(bearing(to.facing)), 360))})
	if m.hull == nil {
		kind = game.EventLeaderPlaced
		p.SendTeam(m.team.Team.Team, game.Command{Do: game.DoRegroup})
	}
	p.logLocal(m.team, game.Event{Kind: kind, Reason: to.reason, Tier: tr.tier, Moved: m.pos.Dist(to.pos)})
	p.traffic.book(to.pos)
	p.await(m, p.Settings.CommandValid)
	tr.lifts++
	tr.tried = append(tr.tried[max(0, len(tr.tried)-mostTried):], to.pos)
	tr.landing = game.Some(to.pos)
}

// checkLanding reports whether a teleport has yet to take place, and still may.
func (p *Policy) checkLanding(m *mover, from game.Vec, to landing) bool {
	tr := m.trouble
	if m.pos.Dist(from) < from.Dist(to.pos)/2 {
		return m.now < tr.attempt.verdict
	}
	tr.origin, tr.course, tr.way = to.pos, to.facing, nil
	tr.round, tr.taken, tr.pinned, tr.attempt.verdict = game.Vec{}, game.Vec{}, false, m.now
	m.trail.n = 0
	m.setOff(p.Settings.StartSecs)
	return false
}

// watched reports whether a player would see a teleport from or to a spot.
// The extra metre allows for a host that rounds its positions.
func (p *Policy) watched(spot game.Vec) bool {
	return p.Settings.PlayerRadius > 0 && p.PlayerNear(spot, p.Settings.PlayerRadius+1)
}
