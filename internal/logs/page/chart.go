package page

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/report"
)

// side is that of the square in which a map is drawn.
const side = 1000

// frame is the part of the world that a map shows.
type frame struct {
	corner game.Vec // the south-western
	size   float64
}

func frameAround(points []game.Vec) frame {
	low, high := terrain.Bounds(points)
	size := 1.14 * max(high.X-low.X, high.Y-low.Y, 1000)
	return frame{low.Lerp(high, 0.5).Sub(game.Vec{X: size / 2, Y: size / 2}), size}
}

func frameOf(land *terrain.Terrain) frame {
	var points []game.Vec
	for _, town := range land.Towns {
		points = append(points, town.Pos)
	}
	return frameAround(points)
}

type point struct{ X, Y float64 }

func (f frame) project(p game.Vec) point {
	scaled := func(metres float64) float64 { return math.Round(10*side*metres/f.size) / 10 }
	return point{scaled(p.X - f.corner.X), scaled(f.size - (p.Y - f.corner.Y))}
}

// path returns SVG path data for a line, without the points that lie on the straight between their neighbours.
func (f frame) path(line []game.Vec) string {
	var b strings.Builder
	for i, p := range line {
		if i > 0 && i < len(line)-1 && line[i-1].Toward(p).Dist(p.Toward(line[i+1])) < 0.01 {
			continue
		}
		at, pen := f.project(p), " "
		if i == 0 {
			pen = "M"
		}
		fmt.Fprintf(&b, "%s%g %g", pen, at.X, at.Y)
	}
	return b.String()
}

// chart is a mission's map.
type chart struct {
	OnTerrain bool
	Towns     []townMark
	Spots     []spotMark
	Marks     []mark
	Tracks    []trackMark
	// ScaleBar is the length on the map of ScaleKM.
	ScaleBar, ScaleKM float64
}

type townMark struct {
	point
	Name     string
	Episodes int
	Tone     string
	// Labelled is false where the name would cover a more troubled town's.
	Labelled bool
}

// Radius makes a town's ring as large in area as its episodes are many.
func (t townMark) Radius() float64 { return math.Round(min(8*math.Sqrt(float64(t.Episodes)), 48)) }

// LabelY puts the name above the ring.
func (t townMark) LabelY() float64 { return math.Round(t.Y - max(t.Radius(), 4) - 6) }

type mark struct {
	point
	Mark
}

type spotMark struct {
	point
	spotRow
}

// Numbered is true of the worst spots. More numbers would cover the map.
func (s spotMark) Numbered() bool { return s.Rank <= 20 }

// Radius grows with the teams that a spot has stopped, and leaves room for its number.
func (s spotMark) Radius() float64 {
	if !s.Numbered() {
		return 5
	}
	return math.Round(min(9+2*math.Sqrt(float64(s.Teams)), 24))
}

type trackMark struct {
	Track
	Path string
}

// drawChart returns nil if nothing has a place.
func drawChart(s *section, scenery Scenery) *chart {
	c, towns, marks := &chart{}, s.Towns, slices.Clone(scenery.Marks)
	var points []game.Vec
	unspotted := slices.DeleteFunc(slices.Clone(s.Rows), func(r row) bool { return r.Spot != nil })
	for _, r := range unspotted {
		if r.Pos != nil && len(points) < mostEpisodes {
			points = append(points, game.Vec{X: r.Pos[0], Y: r.Pos[1]})
			marks = append(marks, Mark{points[len(points)-1], r.Team, r.Story()})
		}
	}
	for _, spot := range s.Spots {
		points = append(points, spot.Vec())
	}
	for _, town := range towns {
		points = append(points, town.Pos)
	}
	var f frame
	switch c.OnTerrain = scenery.Terrain != nil && fits(scenery.Terrain, s.Mission); {
	case c.OnTerrain:
		f, towns = frameOf(scenery.Terrain), slices.Concat(towns, scenery.Terrain.Towns)
	case len(points) > 0:
		f = frameAround(points)
	default:
		return nil
	}
	c.Towns = markTowns(f, towns, unspotted)
	for _, m := range marks {
		c.Marks = append(c.Marks, mark{f.project(m.Pos), m})
	}
	for _, spot := range slices.Backward(s.Spots) { // the worst on top
		c.Spots = append(c.Spots, spotMark{f.project(spot.Vec()), spot})
	}
	for _, t := range scenery.Tracks {
		c.Tracks = append(c.Tracks, trackMark{t, f.path(t.Points)})
	}
	c.ScaleKM = math.Pow(10, math.Floor(math.Log10(f.size/5000)))
	c.ScaleBar = math.Round(side * 1000 * c.ScaleKM / f.size)
	return c
}

// fits reports whether a mission may have been played on a terrain. A log can hold missions of several maps.
func fits(land *terrain.Terrain, m *report.Mission) bool {
	return m.World == "" || strings.EqualFold(m.World, land.Name) || slices.ContainsFunc(land.Towns, func(town game.Town) bool {
		return slices.ContainsFunc(m.Towns, func(t game.Town) bool { return t.ID == town.ID }) ||
			slices.ContainsFunc(m.Episodes, func(e report.Episode) bool { return e.Town == town.ID })
	})
}

// markTowns takes the rows in order of gravity.
func markTowns(f frame, towns []game.Town, rows []row) (marks []townMark) {
	episodes, tone := map[string]int{}, map[string]string{}
	for _, r := range slices.Backward(rows) {
		episodes[r.Town], tone[r.Town] = episodes[r.Town]+1, r.Tone()
	}
	marked := map[string]bool{}
	for _, town := range towns {
		if !marked[town.ID] {
			marked[town.ID] = true
			marks = append(marks, townMark{point: f.project(town.Pos), Name: town.ID, Episodes: episodes[town.ID], Tone: tone[town.ID]})
		}
	}
	slices.SortStableFunc(marks, func(a, b townMark) int { return b.Episodes - a.Episodes })
	const letterWidth, lineHeight = 10, 19
	for i, t := range marks {
		marks[i].Labelled = !slices.ContainsFunc(marks[:i], func(other townMark) bool {
			return other.Labelled && math.Abs(other.LabelY()-t.LabelY()) < lineHeight &&
				math.Abs(other.X-t.X) < letterWidth*float64(len([]rune(t.Name+other.Name)))/2
		})
	}
	return marks
}
