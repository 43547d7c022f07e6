package places

import "github.com/winch/winch/internal/geo/roads"

// link is a stretch of road, with the lower node first.
type link [2]roads.Node

func linkOf(a, b roads.Node) link { return link{min(a, b), max(a, b)} }

// weight returns how many times PLACE_DETOUR a place is worth avoiding. A trap
// that most get by counts for less than an obstacle, until it has caught several.
func (l *Place) weight() float64 {
	switch {
	case l.severe:
		return severeWeight
	case l.Blocks():
		return 1
	default:
		return float64(min(l.Count, maxCount)) / maxCount
	}
}

// Penalty returns a function that gives the metres that a link costs a vehicle
// beyond its length: for the places on it, and for being a footpath.
func (m *Memory) Penalty(g *roads.Graph) func(a, b roads.Node) float64 {
	if m.weights == nil || m.graph != g {
		m.graph, m.weights = g, map[link]float64{}
		for _, l := range m.places {
			if a, b, ok := g.NearestLink(l.Pos, l.Reach()); ok {
				m.weights[linkOf(a, b)] += l.weight()
			}
		}
	}
	weights := m.weights
	return func(a, b roads.Node) float64 {
		penalty := m.settings.PlaceDetour * weights[linkOf(a, b)]
		if !g.Drivable(b) {
			penalty += 2 * g.Pos(a).Dist(g.Pos(b))
		}
		return penalty
	}
}
