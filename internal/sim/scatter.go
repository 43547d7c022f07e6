package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/terrain"
)

const (
	// hazardGap keeps hazards so far apart that a unit meets one at a time.
	hazardGap = 150
	// straightStretch is how far the road runs straight on each side of an obstacle or a gate.
	straightStretch = 40
	// roadClearance keeps the obstacles of open country from the roads.
	roadClearance = 60
)

// hazardRates has the kilometres of road for each place of a kind, and the chance of a fault for a unit that comes by.
// The first four rows give about the 2.5 faults an hour of recorded Arma 3 driving, and its 30 creeps to 7 shuffles
// to 9 wedges. The recordings cannot show the other causes, so those rates are guesses.
var hazardRates = []struct {
	cause      Cause
	shape      Shape
	km, chance float64
}{
	{Creep, "", 3, 0.24},
	{Shuffle, "", 10, 0.19},
	{Obstacle, "", 33, 0.6}, // in Bohemia's engine the driver got past 76 of 192 by himself
	{Bellied, "", 40, 0.15},
	{NoPath, Gate, 100, 0.5}, // there a 4.4 m gate made him give up in half the runs
	{NoPath, "", 40, 0.2},
	{Rollover, "", 40, 0.2},
	{Water, "", 60, 0.15},
	{DeadDriver, "", 60, 0.15},
	{Dismounted, "", 60, 0.15},
	{Circling, "", 60, 0.15},
}

var (
	// roadShapes are about as common as in the trials in Bohemia's engine, with a bridge added.
	roadShapes    = []Shape{Wall, Wall, Wall, LowWall, SlantedWall, Rock, Wreck, Wreck, Pocket, Pocket, Bridge}
	countryShapes = []Shape{Rock, Rock, Wall, LowWall}
)

func (d *draw) drawHazards() {
	km := 0.0
	for n := range roads.Node(d.graph.Len()) {
		for _, next := range d.graph.Links(n) {
			km += d.graph.Pos(n).Dist(d.graph.Pos(next)) / 2000 // each edge is met from both ends
		}
	}
	for _, rate := range hazardRates {
		for range int(math.Ceil(km / rate.km)) {
			h := Hazard{Cause: rate.cause, Shape: rate.shape, Chance: rate.chance}
			if h.Cause == Obstacle {
				h.Shape = pick(d.rng, roadShapes)
			}
			d.putOnRoad(d.perhapsInStreet(d.sized(h)))
		}
	}
}

// sized returns a hazard with sizes that suit its shape.
func (d *draw) sized(h Hazard) Hazard {
	switch h.Shape {
	case Wall, LowWall, SlantedWall:
		h.Width, h.Offset = d.rng.between(8, 30), d.rng.between(-3, 3)
	case Rock:
		h.Width, h.Depth, h.Offset = d.rng.between(2, 5), d.rng.between(2, 5), d.rng.between(-1, 1)
	case Wreck:
		h.Width, h.Offset = d.rng.between(2.4, 6), d.rng.between(-1, 1)
	case Pocket:
		h.Width, h.Depth = d.rng.between(6, 12), d.rng.between(10, 20)
	case Bridge:
		h.Width, h.Depth, h.Offset = d.rng.between(9, 12), d.rng.between(30, 60), d.rng.between(1, 2)
		h.Chance = 1 // no driver steers round on a deck
	case Gate:
		h.Width = d.rng.between(80, 160)
	default:
		h.Width = 16
	}
	return h
}

// perhapsInStreet lines the road with walls at one in three of the hazards that fit between them.
func (d *draw) perhapsInStreet(h Hazard) Hazard {
	fits := h.Shape == Wreck || h.Shape == Rock || h.Cause == Creep || h.Cause == Shuffle || h.Cause == Bellied
	if !fits || d.rng.IntN(3) > 0 {
		return h
	}
	h.Street = d.rng.between(12, 18)
	if h.Cause == Obstacle {
		h.Chance = 1 // no driver steers round there
	}
	return h
}

// putOnRoad finds a place for a hazard. A crowded map may have none, so the tries are bounded.
func (d *draw) putOnRoad(h Hazard) {
	const maxTries = 50
	for range maxTries {
		node := d.drawNode(h.Cause)
		links := d.graph.Links(node)
		if len(links) != 2 { // not at a junction or a dead end
			continue
		}
		from, to := d.graph.Pos(node), d.graph.Pos(pick(d.rng, links))
		h.Pos, h.Along = from.Lerp(to, d.rng.Float64()), from.Toward(to)
		if d.hasRoom(h.Pos, d.Hazards) && d.fitsRoads(newSite(h)) {
			d.Hazards = append(d.Hazards, h)
			return
		}
	}
}

// fitsRoads reports whether a site stands on a straight stretch, if it has walls or the like, and keeps off every other stretch.
func (d *draw) fitsRoads(s site) bool {
	const tolerance, verge = 0.3, 9
	for _, node := range d.graph.Within(s.Pos, max(s.radius+verge, straightStretch)) {
		p := d.graph.Pos(node)
		if math.Abs(p.Sub(s.Pos).Dot(s.Along.Left())) <= tolerance {
			continue
		}
		covers := func(b box) bool { return b.grown(verge).contains(p) }
		needsStraight := (s.Shape != "" || s.Street > 0) && p.Dist(s.Pos) <= straightStretch
		if needsStraight || slices.ContainsFunc(s.solids, covers) || slices.ContainsFunc(s.waters, covers) {
			return false
		}
	}
	return true
}

func (d *draw) hasRoom(p game.Vec, others []Hazard) bool {
	return min(p.Dist(d.bases[0].Pos), p.Dist(d.bases[1].Pos)) > baseRadius &&
		!slices.ContainsFunc(others, func(other Hazard) bool { return other.Pos.Dist(p) < hazardGap })
}

// drawRoughGround scatters obstacles over the land away from the roads, so that
// driving across country is no way to be rid of them.
func (d *draw) drawRoughGround() {
	var nodes []game.Vec
	for _, road := range d.Terrain.Roads {
		nodes = append(nodes, road.Points...)
	}
	low, high := terrain.Bounds(nodes)
	const jitter, margin, maxInARow, chance = 25, 1000, 200, 0.6
	step := max(hazardGap+2*jitter, low.Dist(high)/maxInARow)
	onRoads := d.Hazards
	for x := low.X - margin; x <= high.X+margin; x += step {
		for y := low.Y - margin; y <= high.Y+margin; y += step {
			p := game.Vec{X: x + d.rng.between(-jitter, jitter), Y: y + d.rng.between(-jitter, jitter)}
			_, byRoad := d.graph.Nearest(p, roadClearance)
			if byRoad || !d.hasRoom(p, onRoads) {
				continue
			}
			h := Hazard{Cause: Obstacle, Shape: pick(d.rng, countryShapes), Pos: p, Along: game.Heading(d.rng.between(0, 360)), Chance: chance}
			d.Hazards = append(d.Hazards, d.sized(h))
		}
	}
}

// drawNode returns any node, but for a roll-over the steepest of a few.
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
