package terrain

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/winch/winch/game"
)

// The shape of a generated map, in metres.
const (
	side      = 12_000
	margin    = 600
	townCount = 30
	crossings = 40 // junctions that are no town
	placesGap = 900
	cellSize  = 40
)

// Generate makes a map of rolling hills, with towns joined by winding roads.
func Generate(seed uint64) *Terrain {
	rng := rand.New(rand.NewPCG(seed, 0x7e44a1))
	t := &Terrain{Name: "Generated", grid: hills(rng)}
	places := scatter(rng, townCount+crossings)
	for i, name := range townNames(rng)[:townCount] {
		t.Towns = append(t.Towns, game.Town{ID: name, Pos: places[i]})
	}
	var roads []game.Road
	for i, a := range places {
		for _, b := range places[:i] {
			// Places are joined unless a third lies in the circle between them.
			// That graph is always connected, and leaves most towns several roads.
			middle, radius := a.Lerp(b, 0.5), a.Dist(b)/2
			if !slices.ContainsFunc(places, func(c game.Vec) bool { return c != a && c != b && c.Dist(middle) < radius }) {
				roads = append(roads, game.Road{Points: append(wind(rng, a, b), b)})
			}
		}
	}
	t.layRoads(roads)
	return t
}

// hills sums waves that run every way, the shorter ones lower.
func hills(rng *rand.Rand) *grid {
	const cells, base = side/cellSize + 1, 400
	g := &grid{cols: cells, rows: cells, cell: cellSize, heights: slices.Repeat([]float32{base}, cells*cells)}
	for length := 6000.0; length > 300; length *= 0.75 {
		across, phase := game.Heading(360*rng.Float64()).Scale(2*math.Pi*cellSize/length), 2*math.Pi*rng.Float64()
		for i := range g.heights {
			g.heights[i] += float32(length * 0.007 * math.Sin(across.X*float64(i%cells)+across.Y*float64(i/cells)+phase))
		}
	}
	return g
}

func scatter(rng *rand.Rand, n int) []game.Vec {
	var places []game.Vec
	for len(places) < n {
		p := game.Vec{X: float64(margin + rng.IntN(side-2*margin)), Y: float64(margin + rng.IntN(side-2*margin))}
		if !slices.ContainsFunc(places, func(q game.Vec) bool { return p.Dist(q) < placesGap }) {
			places = append(places, p)
		}
	}
	return places
}

// wind returns the corners of a winding road from a to just before b.
func wind(rng *rand.Rand, a, b game.Vec) []game.Vec {
	if a.Dist(b) < 250 {
		return []game.Vec{a}
	}
	bend := a.Lerp(b, 0.5).Add(b.Sub(a).Left().Scale(0.3 * (rng.Float64() - 0.5)))
	return append(wind(rng, a, bend), wind(rng, bend, b)...)
}

func townNames(rng *rand.Rand) []string {
	var names []string
	for _, head := range []string{"Bor", "Dub", "Kam", "Les", "Mal", "Pol", "Ryb", "Sos", "Vol", "Zel"} {
		for _, tail := range []string{"ino", "ovka", "sk", "nitsa", "any"} {
			names = append(names, head+tail)
		}
	}
	rng.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}
