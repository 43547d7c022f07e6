package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/report"
)

// side is the side of the square in which a map is drawn.
const side = 1000

// frame is the part of the world that a map shows.
type frame struct {
	corner game.Vec // the south-western
	size   float64
}

func frameAround(points []game.Vec) frame {
	const minSize, margin = 1000, 1.14
	low, high := terrain.Bounds(points)
	size := margin * max(high.X-low.X, high.Y-low.Y, minSize)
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

func tenths(x float64) float64 { return math.Round(10*x)/10 + 0 } // adding zero turns -0 into 0

func (f frame) project(p game.Vec) point {
	scale := side / f.size
	return point{tenths(scale * (p.X - f.corner.X)), tenths(side - scale*(p.Y-f.corner.Y))}
}

// transform does the same as project, for SVG.
func (f frame) transform() string {
	scale := side / f.size
	return fmt.Sprintf("matrix(%.6f 0 0 %.6f %.2f %.2f)", scale, -scale, -scale*f.corner.X, side+scale*f.corner.Y)
}

// pathOf returns SVG path data for a line, without the points that lie on the straight between their neighbours.
func pathOf(line []game.Vec, project func(game.Vec) point) string {
	var b strings.Builder
	for i, p := range line {
		if i > 0 && i < len(line)-1 && line[i-1].Toward(p).Dist(p.Toward(line[i+1])) < 0.01 {
			continue
		}
		pen := " "
		if i == 0 {
			pen = "M"
		}
		at := project(p)
		fmt.Fprintf(&b, "%s%g %g", pen, at.X, at.Y)
	}
	return b.String()
}

// mapView is a mission's map.
type mapView struct {
	// Backdrop may be nil. Its roads need the Transform.
	Backdrop  *backdrop
	Transform string
	Towns     []townMark
	// Labels are for a wide screen and then for a narrow one, where they are fewer and larger.
	Labels [2][]label
	Spots  []spotMark
	Marks  []mark
	Tracks []trackMark
	// Rings is set if any town has episodes.
	Rings bool
	// ScaleBar is the length on the map of ScaleKM.
	ScaleBar, ScaleKM float64
}

type townMark struct {
	point
	Name     string
	Episodes int
	Tone     string
}

// Radius makes a town's ring as large in area as its episodes are many.
func (t townMark) Radius() float64 { return math.Round(min(8*math.Sqrt(float64(t.Episodes)), 48)) }

type mark struct {
	point
	Mark
}

type spotMark struct {
	point
	spotRow
	Numbered bool
}

// markSpots numbers the worst spots, but not one whose number would touch another's. It returns the largest last, to be on top.
func markSpots(f frame, spots []spotRow) (marks []spotMark) {
	const maxNumbered = 20
	for _, spot := range spots {
		mark := spotMark{f.project(spot.Vec()), spot, true}
		touches := func(other spotMark) bool { return other.Numbered && other.room().overlaps(mark.room()) }
		mark.Numbered = spot.Rank <= maxNumbered && !slices.ContainsFunc(marks, touches)
		marks = append(marks, mark)
	}
	slices.Reverse(marks)
	slices.SortStableFunc(marks, func(a, b spotMark) int { return cmp.Compare(a.Radius(), b.Radius()) })
	return marks
}

// room allows for a narrow screen, on which page.css draws a spot larger.
func (s spotMark) room() box {
	r := 1.6 * s.Radius()
	return box{s.X - r, s.Y - r, s.X + r, s.Y + r}
}

// Radius grows with the teams that a spot has stopped, and leaves room for its number.
func (s spotMark) Radius() float64 {
	if !s.Numbered {
		return 5
	}
	return math.Round(min(12+2*math.Sqrt(float64(s.Teams)), 24))
}

type trackMark struct {
	Track
	Path string
}

// drawMap returns nil if nothing has a place.
func (p *page) drawMap(s *section) *mapView {
	var points []game.Vec
	marks := slices.Clone(p.Marks)
	unspotted := slices.DeleteFunc(slices.Clone(s.Listed), func(r row) bool { return r.Spot != nil })
	for _, r := range unspotted {
		if r.Pos != nil && len(points) < maxEpisodes {
			at := game.Vec{X: r.Pos[0], Y: r.Pos[1]}
			points = append(points, at)
			marks = append(marks, Mark{at, r.Team, r.Story()})
		}
	}
	for _, spot := range s.Spots {
		points = append(points, spot.Vec())
	}
	towns := s.Towns
	for _, town := range towns {
		points = append(points, town.Pos)
	}
	m := &mapView{}
	var f frame
	switch {
	case p.Terrain != nil && fits(p.Terrain, s.Mission):
		f, towns = frameOf(p.Terrain), slices.Concat(towns, p.Terrain.Towns)
		m.Backdrop = p.backdropOf(s.World, p.Terrain)
	case len(points) > 0:
		f = frameAround(points)
		m.Backdrop = p.backdropOf(s.World, nil)
	default:
		return nil
	}
	m.Transform = f.transform()
	for _, each := range marks {
		m.Marks = append(m.Marks, mark{f.project(each.Pos), each})
	}
	m.Spots = markSpots(f, s.Spots)
	for _, t := range p.Tracks {
		m.Tracks = append(m.Tracks, trackMark{t, pathOf(t.Points, f.project)})
	}
	m.Towns = markTowns(f, towns, unspotted)
	m.Rings = len(m.Towns) > 0 && m.Towns[0].Episodes > 0
	m.Labels = [2][]label{m.placeLabels(wideFont), m.placeLabels(narrowFont)}
	m.ScaleKM = math.Pow(10, math.Floor(math.Log10(f.size/5000)))
	m.ScaleBar = math.Round(side * 1000 * m.ScaleKM / f.size)
	return m
}

// fits reports whether a mission may have been played on a terrain. A log can hold missions of several maps.
func fits(land *terrain.Terrain, m *report.Mission) bool {
	return m.World == "" || strings.EqualFold(m.World, land.Name) || slices.ContainsFunc(land.Towns, func(town game.Town) bool {
		return slices.ContainsFunc(m.Towns, func(t game.Town) bool { return t.ID == town.ID }) ||
			slices.ContainsFunc(m.Episodes, func(e report.Episode) bool { return e.Town == town.ID })
	})
}

// markTowns takes the rows with the worst first, and returns the towns with the most episodes first.
func markTowns(f frame, towns []game.Town, rows []row) (marks []townMark) {
	episodes, tone := map[string]int{}, map[string]string{}
	for _, r := range slices.Backward(rows) {
		episodes[r.Town]++
		tone[r.Town] = r.Tone()
	}
	marked := map[string]bool{}
	for _, town := range towns {
		if !marked[town.ID] {
			marked[town.ID] = true
			marks = append(marks, townMark{point: f.project(town.Pos), Name: town.ID, Episodes: episodes[town.ID], Tone: tone[town.ID]})
		}
	}
	slices.SortStableFunc(marks, func(a, b townMark) int { return b.Episodes - a.Episodes })
	return marks
}
