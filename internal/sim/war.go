package sim

import (
	"slices"

	"github.com/winch/winch/game"
)

const (
	arriveRadius = 250
	siegeRadius  = 120
	// The host's own orders, as chances for each team in each second.
	defendChance  = 1.0 / 20_000
	migrateChance = 1.0 / 10_000
)

type town struct {
	game.Town
	holdout bool
	// garrison is how many seconds a team must stand in the town to take it.
	garrison float64
}

func (m *Match) townNamed(id string) *town {
	if i := slices.IndexFunc(m.towns, func(t *town) bool { return t.ID == id }); i >= 0 {
		return m.towns[i]
	}
	return nil
}

// assign gives a team a town to take, or with nil has it stand where it is.
func (m *Match) assign(t *team, to *town) {
	if to != t.town || t.defending() {
		t.town, t.arrived, t.besieging, t.defendUntil = to, false, 0, 0
	}
	if to == nil {
		for _, u := range t.units {
			u.path = path{}
		}
	}
}

// fighting reports whether a team is in combat. One outside a town that never
// falls runs out of enemies, and just stands there.
func (t *team) fighting() bool {
	return t.leader().orbit != nil || t.besieging > 0 && t.besieging < t.town.garrison && t.town.Owner != t.Side
}

func (m *Match) advanceTask(t *team) {
	if t.defending() && m.t >= t.defendUntil {
		m.assign(t, nil)
	}
	if t.town == nil || t.defending() {
		return
	}
	d := t.leader().pos.Dist(t.town.Pos)
	if d <= arriveRadius && !t.arrived {
		t.arrived = true
		m.counts.Arrivals++
	}
	if d > siegeRadius || t.town.Owner == t.Side || t.leader().faulty() {
		t.besieging = 0
		return
	}
	t.besieging++
	if t.besieging >= t.town.garrison && !t.town.holdout {
		m.capture(t.town, t.Side)
	}
}

func (m *Match) capture(fallen *town, by game.Side) {
	fallen.Owner = by
	if m.captures == nil {
		m.captures = map[string]game.Side{}
	}
	m.captures[fallen.ID] = by
	m.counts.Captures++
}

// reassign does what a mission's own commander and load balancer would.
func (m *Match) reassign() {
	for _, t := range m.teams {
		if m.rng.chance(migrateChance) {
			m.migrate(t, pick(m.rng, Machines))
		}
		if m.rng.chance(defendChance) {
			m.callToDefend(t)
		}
	}
}

// migrate moves a team to a machine. A tow does not outlast the move, since its script ran on the old one.
func (m *Match) migrate(t *team, machine string) {
	for _, u := range t.units {
		if u.tow != nil && machine != t.Machine {
			m.refuse(u.tow.id, errNotLocal)
			m.endTow(u)
		}
	}
	t.Machine = machine
}

func (m *Match) callToDefend(t *team) {
	var nearest *town
	at := t.leader().pos
	for _, own := range m.towns {
		if own.Owner == t.Side && (nearest == nil || at.Dist(own.Pos) < at.Dist(nearest.Pos)) {
			nearest = own
		}
	}
	if nearest != nil {
		m.assign(t, nearest)
		t.defendUntil = m.t + t.rng.between(300, 900)
		m.send(t, nil, nearest.Pos)
	}
}
