package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/terrain"
)

// hazardGap keeps hazards so far apart that a unit is only ever near one.
const hazardGap = 150

// hazardRates has, for each cause, the kilometres of road for each place where
// it lurks, and the chance that it befalls one who passes.
var hazardRates = []struct {
	cause      Cause
	km, chance float64
}{
	{Obstacle, 20, 1},
	{Rollover, 15, 0.3},
	{Water, 30, 0.25},
	{DeadDriver, 30, 0.25},
	{Dismounted, 30, 0.25},
	{Circling, 30, 0.2},
}

func (d *draw) drawHazards() {
	km := 0.0
	for n := range roads.Node(d.graph.Len()) {
		for _, next := range d.graph.Links(n) {
			km += d.graph.Pos(n).Dist(d.graph.Pos(next)) / 2000 // each edge is met from both ends
		}
	}
	for _, rate := range hazardRates {
		// A crowded map may have no room for them all, so the tries are bounded.
		want := int(math.Ceil(km / rate.km))
		for tries := 50 * want; want > 0 && tries > 0; tries-- {
			if h, ok := d.drawHazard(rate.cause); ok {
				h.Chance = rate.chance
				d.Hazards = append(d.Hazards, h)
				want--
			}
		}
	}
}

func (d *draw) drawHazard(cause Cause) (Hazard, bool) {
	node := d.drawNode(cause)
	links := d.graph.Links(node)
	if len(links) != 2 { // not at a junction or a dead end
		return Hazard{}, false
	}
	from, to := d.graph.Pos(node), d.graph.Pos(pick(d.rng, links))
	h := Hazard{Cause: cause, Pos: from.Lerp(to, d.rng.Float64()), Along: from.Toward(to)}
	switch cause {
	case Obstacle:
		h.Width = d.drawWidth()
	case Water:
		if _, onRoad := d.graph.Nearest(h.pond(), pondOffset-1); onRoad {
			return Hazard{}, false
		}
	}
	return h, d.hasRoom(h.Pos, d.Hazards)
}

// drawWidth makes many boulders and wrecks, and a few walls.
func (d *draw) drawWidth() float64 {
	size := d.rng.Float64()
	return 2 + 18*size*size
}

func (d *draw) hasRoom(p game.Vec, others []Hazard) bool {
	return min(p.Dist(d.bases[0].Pos), p.Dist(d.bases[1].Pos)) > baseRadius &&
		!slices.ContainsFunc(others, func(other Hazard) bool { return other.Pos.Dist(p) < hazardGap })
}

// drawRoughGround strews obstacles over the land away from the roads, so that
// driving across country is no way to be rid of them.
func (d *draw) drawRoughGround() {
	var nodes []game.Vec
	for _, road := range d.Terrain.Roads {
		nodes = append(nodes, road.Points...)
	}
	low, high := terrain.Bounds(nodes)
	const jitter, margin, mostInARow = 25, 1000, 200
	step, onRoads := max(hazardGap+2*jitter, low.Dist(high)/mostInARow), d.Hazards
	for x := low.X - margin; x <= high.X+margin; x += step {
		for y := low.Y - margin; y <= high.Y+margin; y += step {
			p := game.Vec{X: x + d.rng.between(-jitter, jitter), Y: y + d.rng.between(-jitter, jitter)}
			if _, byRoad := d.graph.Nearest(p, hazardReach); !byRoad && d.hasRoom(p, onRoads) {
				d.Hazards = append(d.Hazards, Hazard{Cause: Obstacle, Pos: p, Along: game.Heading(d.rng.between(0, 360)), Width: d.drawWidth()})
			}
		}
	}
}

// drawNode returns any node, but for a bank the steepest of a few.
func (d *draw) drawNode(cause Cause) roads.Node {
	nodes := make([]roads.Node, 1)
	if cause == Rollover {
		nodes = make([]roads.Node, 5)
	}
	for i := range nodes {
		nodes[i] = roads.Node(d.rng.IntN(d.graph.Len()))
	}
	level := func(n roads.Node) float64 {
		_, normal := d.Terrain.Ground(d.graph.Pos(n))
		return normal.Z
	}
	return slices.MinFunc(nodes, func(a, b roads.Node) int { return cmp.Compare(level(a), level(b)) })
}
