// Package terrain holds a map's roads, towns and ground, read from a folder or
// made from a seed.
package terrain

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/winch/winch/game"
)

// Terrain is a map. Its roads have a node about as often as the game's do.
type Terrain struct {
	Name  string
	Towns []game.Town
	Roads []game.Road
	grid  *grid // nil for level ground
}

const (
	nodeSpacing = 25
	maxNodes    = 500_000
)

// New returns a level terrain.
func New(name string, towns []game.Town, roads []game.Road) *Terrain {
	t := &Terrain{Name: name, Towns: towns}
	t.layRoads(roads)
	return t
}

// Load reads a folder with roads.geojson, towns.geojson and perhaps
// elevation.asc. The terrain is named after the folder.
func Load(dir string) (*Terrain, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("terrain folder: %w", err)
	}
	find := func(name string) string {
		for _, e := range entries {
			if strings.EqualFold(e.Name(), name) {
				name = e.Name()
			}
		}
		return filepath.Join(dir, name)
	}
	t := &Terrain{Name: nameOf(dir)}
	roads, err := readRoads(find("roads.geojson"))
	if err != nil {
		return nil, err
	}
	t.Towns, err = readTowns(find("towns.geojson"))
	if err != nil {
		return nil, err
	}
	t.grid, err = readGrid(find("elevation.asc"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	t.layRoads(roads)
	return t, nil
}

func nameOf(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	name := []rune(filepath.Base(dir))
	name[0] = unicode.ToUpper(name[0])
	return string(name)
}

// pieces returns how many nodes an edge adds to a road.
func pieces(from, to game.Vec) int { return int(math.Ceil(from.Dist(to) / nodeSpacing)) }

// layRoads adds nodes along the edges of roads. A node below the sea is marked
// by a road of that one point, which leaves its own road whole.
func (t *Terrain) layRoads(roads []game.Road) {
	var wet []game.Road
	for _, road := range roads {
		corners := road.Points
		road.Points = []game.Vec{Rounded(corners[0])}
		for i, to := range corners[1:] {
			n := pieces(corners[i], to)
			for k := 1; k < n; k++ {
				road.Points = append(road.Points, Rounded(corners[i].Lerp(to, float64(k)/float64(n))))
			}
			road.Points = append(road.Points, Rounded(to))
		}
		for _, p := range road.Points {
			if height, _ := t.Ground(p); height < 0 {
				wet = append(wet, game.Road{Points: []game.Vec{p}, Kind: road.Kind, Water: true})
			}
		}
		t.Roads = append(t.Roads, road)
	}
	t.Roads = append(t.Roads, wet...)
}

// Ground returns the height of the ground above the sea at p, and its normal.
func (t *Terrain) Ground(p game.Vec) (height float64, normal game.Vec) {
	if t.grid == nil {
		return 0, game.Vec{Z: 1}
	}
	return t.grid.at(p)
}

// Surveyed reports whether the terrain has heights at p. Beyond them Ground repeats those of the edge.
func (t *Terrain) Surveyed(p game.Vec) bool {
	if t.grid == nil {
		return false
	}
	cells := p.Sub(t.grid.origin).Scale(1 / t.grid.cell)
	return min(cells.X, cells.Y) >= 0 && cells.X <= float64(t.grid.cols-1) && cells.Y <= float64(t.grid.rows-1)
}

// Bounds returns the south-western and north-eastern corners of the box round some points, of which there must be one.
func Bounds(points []game.Vec) (low, high game.Vec) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = game.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, game.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

// Round rounds to hundredths, which is as fine as a game reports and keeps a
// recorded session short. Adding zero turns -0 into 0.
func Round(x float64) float64 { return math.Round(x*100)/100 + 0 }

// Rounded is Round for a vector.
func Rounded(v game.Vec) game.Vec { return game.Vec{X: Round(v.X), Y: Round(v.Y), Z: Round(v.Z)} }
