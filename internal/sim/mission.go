package sim

import (
	"cmp"
	"slices"
)

const (
	// A mission gives up a town that has not fallen after siegeSecs.
	siegeSecs = 600
	// It sends a team to one of the townChoices nearest that its side does not hold.
	townChoices = 3
)

// giveWaypoints does what a mission that steers its own teams would. It never finds one stuck.
func (m *Match) giveWaypoints() {
	for _, t := range m.teams {
		if t.defending() || t.town != nil && t.town.Owner != t.Side && t.besieging < siegeSecs {
			continue
		}
		open := slices.DeleteFunc(slices.Clone(m.towns), func(to *town) bool { return to.Owner == t.Side || to == t.town })
		if len(open) == 0 {
			continue
		}
		at := t.leader().pos
		slices.SortStableFunc(open, func(a, b *town) int { return cmp.Compare(at.Dist(a.Pos), at.Dist(b.Pos)) })
		to := pick(t.rng, open[:min(townChoices, len(open))])
		m.assign(t, to)
		m.send(t, nil, to.Pos)
	}
}
