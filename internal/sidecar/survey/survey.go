// Package survey makes roads of the road pieces that the game reports.
package survey

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// Piece is a road object, and the positions of those it says it is joined to.
type Piece struct {
	Pos   game.Vec
	Water bool
	Links []game.Vec
	Kind  game.RoadKind
}

// The limits keep a map's roads within what one line of a session may hold.
const (
	MaxPieces = 100_000
	MaxLinks  = 16
	maxRoads  = 100_000
)

const (
	// gap is the widest break that is closed. Pieces are at most 25 m long, and
	// the game leaves many crossings and bridges joined to nothing.
	gap = 35
	// maxInSquare bounds the pieces looked at in one square of that size.
	maxInSquare = 32
)

type network struct {
	pieces []Piece
	links  [][]int
}

// Join returns the roads that the pieces make. A link counts both ways, though
// the game may give it from one end only, and a loose end is joined to the
// nearest piece ahead of it. A piece given twice counts once.
func Join(pieces []Piece) ([]game.Road, error) {
	var n network
	at := map[game.Vec]int{}
	for _, p := range pieces {
		p.Pos = p.Pos.Flat()
		if _, twice := at[p.Pos]; !twice {
			at[p.Pos] = len(n.pieces)
			n.pieces = append(n.pieces, p)
		}
	}
	n.links = make([][]int, len(n.pieces))
	for _, p := range pieces {
		for _, to := range p.Links {
			if j, known := at[to.Flat()]; known {
				n.link(at[p.Pos.Flat()], j)
			}
		}
	}
	n.closeGaps()
	roads := n.roads()
	if len(roads) > maxRoads {
		return nil, fmt.Errorf("the pieces make more roads than the limit of %d", maxRoads)
	}
	return roads, nil
}

func (n *network) link(i, j int) {
	if i != j && max(len(n.links[i]), len(n.links[j])) < MaxLinks && !slices.Contains(n.links[i], j) {
		n.links[i], n.links[j] = append(n.links[i], j), append(n.links[j], i)
	}
}

type square struct{ x, y float64 }

func squareOf(p game.Vec) square { return square{math.Floor(p.X / gap), math.Floor(p.Y / gap)} }

func (n *network) closeGaps() {
	grid := map[square][]int{}
	for i, p := range n.pieces {
		s := squareOf(p.Pos)
		if len(grid[s]) < maxInSquare {
			grid[s] = append(grid[s], i)
		}
	}
	for i := range n.pieces {
		// A piece joined to nothing has two loose ends.
		for range 2 - len(n.links[i]) {
			j, ok := n.ahead(i, grid)
			if ok {
				n.link(i, j)
			}
		}
	}
}

// ahead returns the nearest piece within the gap that does not lie back along i's own road.
func (n *network) ahead(i int, grid map[square][]int) (nearest int, ok bool) {
	pos, best := n.pieces[i].Pos, float64(gap)
	behind := func(p game.Vec) bool {
		return slices.ContainsFunc(n.links[i], func(k int) bool { return p.Dist(n.pieces[k].Pos) <= p.Dist(pos) })
	}
	centre := squareOf(pos)
	for cell := range 9 {
		for _, j := range grid[square{centre.x + float64(cell%3-1), centre.y + float64(cell/3-1)}] {
			d := pos.Dist(n.pieces[j].Pos)
			if j != i && d <= best && !behind(n.pieces[j].Pos) {
				nearest, best, ok = j, d, true
			}
		}
	}
	return nearest, ok
}

var byWidth = []game.RoadKind{game.RoadTrail, game.RoadTrack, game.RoadPlain, game.RoadMain}

// kind returns the kind of the narrower of two pieces.
func (n *network) kind(i, j int) game.RoadKind {
	width := func(k int) int { return slices.Index(byWidth, cmp.Or(n.pieces[k].Kind, game.RoadPlain)) }
	return byWidth[max(0, min(width(i), width(j)))]
}

// roads turns the links into roads, each of one kind. It removes each link as it uses it.
func (n *network) roads() (roads []game.Road) {
	for i, p := range n.pieces {
		// Water marks all of a road's nodes, so a wet piece is a road of its own as well.
		if p.Water || len(n.links[i]) == 0 {
			roads = append(roads, game.Road{Points: []game.Vec{p.Pos}, Kind: n.kind(i, i), Water: p.Water})
		}
	}
	for i := range n.pieces {
		for len(n.links[i]) > 0 {
			roads = append(roads, n.run(i))
		}
	}
	return roads
}

func (n *network) run(i int) game.Road {
	road := game.Road{Points: []game.Vec{n.pieces[i].Pos}, Kind: n.kind(i, n.links[i][0])}
	for len(n.links[i]) > 0 && n.kind(i, n.links[i][0]) == road.Kind {
		j := n.links[i][0]
		n.links[i] = n.links[i][1:]
		n.links[j] = slices.DeleteFunc(n.links[j], func(k int) bool { return k == i })
		road.Points = append(road.Points, n.pieces[j].Pos)
		i = j
	}
	return road
}
