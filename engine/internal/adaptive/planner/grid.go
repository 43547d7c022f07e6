package planner

import (
	"math"

	"github.com/winch/winch/game"
)

const (
	// A grid is gridSide cells of a metre each way, with the start at its middle.
	gridSide = 256
	tileSide = 8
	tiles    = gridSide / tileSide
)

// grid is the costmap of one search. It is made of tiles, so that only the ground that the search visits is paid for.
type grid struct {
	corner game.Vec
	tiles  [tiles * tiles]*tile
	// nearby is scratch space for the result of around.
	nearby []obstacle
}

type tile struct {
	cells     [tileSide * tileSide]cell
	obstacles []obstacle
}

type cell struct {
	// toGoal is the cost of the way from here to a goal for a hull that can
	// move sideways, and downhill is that way's direction in 256ths of a turn.
	toGoal   float32
	downhill uint8
	// penalty grows as an obstacle nears, up to lethal.
	penalty uint8
	// reached and settled tell that toGoal has a value, and its last.
	reached, settled bool
	// nearGoal marks a cell in which a path may be able to end.
	nearGoal bool
}

const (
	// penaltyUnit is the penalty that doubles the cost of a metre.
	penaltyUnit = 32
	// squeezed is the penalty of a cell whose centre is too near an obstacle, though its edge may not be.
	squeezed = 4 * penaltyUnit
	lethal   = math.MaxUint8
)

// weight returns the cost of a metre in the cell.
func (c *cell) weight() float64 { return 1 + float64(min(c.penalty, squeezed))/penaltyUnit }

func newGrid(centre game.Vec) *grid {
	return &grid{corner: centre.Sub(game.Vec{X: gridSide/2 + 0.5, Y: gridSide/2 + 0.5})}
}

// index returns the column and row of a position, which must be within the grid.
func (g *grid) index(pos game.Vec) (x, y int) {
	return int(pos.X - g.corner.X), int(pos.Y - g.corner.Y)
}

// centre returns the position of the middle of a cell.
func (g *grid) centre(x, y int) game.Vec {
	return game.Vec{X: g.corner.X + float64(x) + 0.5, Y: g.corner.Y + float64(y) + 0.5}
}

// within reports whether a position is less than radius from the middle.
func (g *grid) within(pos game.Vec, radius float64) bool {
	x, y := pos.X-g.corner.X-gridSide/2, pos.Y-g.corner.Y-gridSide/2
	return x*x+y*y < radius*radius
}

func (g *grid) tile(x, y int) *tile {
	slot := &g.tiles[uint(y)/tileSide*tiles+uint(x)/tileSide]
	if *slot == nil {
		*slot = new(tile)
	}
	return *slot
}

func (g *grid) cell(x, y int) *cell {
	return &g.tile(x, y).cells[uint(y)%tileSide*tileSide+uint(x)%tileSide]
}

// add files an obstacle, and inflates it for a hull that needs this much room on each side of its centre line.
func (g *grid) add(o obstacle, room float64) {
	if !g.within(o.pos, gridSide/2-1) {
		return
	}
	x, y := g.index(o.pos)
	room += o.pad
	g.closeGaps(o.pos, room)
	home := g.tile(x, y)
	home.obstacles = append(home.obstacles, o)

	// A gap that the hull just fits has a cell within half a metre of its middle.
	// A wall must be lethal in an unbroken line of cells, however narrow the hull.
	core, outer := max(room-0.5, 0.75), room+comfort
	span := int(outer) + 1
	for row := max(y-span, 0); row <= min(y+span, gridSide-1); row++ {
		for column := max(x-span, 0); column <= min(x+span, gridSide-1); column++ {
			offset := g.centre(column, row).Sub(o.pos)
			square := offset.Dot(offset)
			if square >= outer*outer {
				continue
			}
			c := g.cell(column, row)
			switch distance := math.Sqrt(square); {
			case distance < core:
				c.penalty = lethal
			case distance < room:
				c.penalty = max(c.penalty, squeezed)
			default:
				c.penalty = max(c.penalty, uint8((outer-distance)/comfort*penaltyUnit))
			}
		}
	}
}

// closeGaps makes the ground lethal between a position and each obstacle that is too near it for the hull to pass.
// Inflation alone lets the heuristic through such a gap if a cell happens to lie in its middle.
func (g *grid) closeGaps(pos game.Vec, room float64) {
	g.nearby = g.around(g.nearby[:0], pos, 2*room)
	for i := range g.nearby {
		middle := pos.Lerp(g.nearby[i].pos, 0.5)
		if pos.Dist(middle) < room-1 || !g.within(middle, gridSide/2-2) {
			continue
		}
		x, y := g.index(middle.Sub(game.Vec{X: 0.5, Y: 0.5}))
		for corner := range 4 {
			column, row := x+corner%2, y+corner/2
			if g.centre(column, row).Dist(middle) < 0.87 {
				g.cell(column, row).penalty = lethal
			}
		}
	}
}

// around appends the obstacles within radius of a position.
func (g *grid) around(found []obstacle, pos game.Vec, radius float64) []obstacle {
	tileOf := func(offset float64) int { return min(max(int(offset)/tileSide, 0), tiles-1) }
	x, y := pos.X-g.corner.X, pos.Y-g.corner.Y
	for row := tileOf(y - radius); row <= tileOf(y+radius); row++ {
		for _, t := range g.tiles[row*tiles+tileOf(x-radius) : row*tiles+tileOf(x+radius)+1] {
			if t == nil {
				continue
			}
			for i := range t.obstacles {
				dx, dy := t.obstacles[i].pos.X-pos.X, t.obstacles[i].pos.Y-pos.Y
				if dx*dx+dy*dy < radius*radius {
					found = append(found, t.obstacles[i])
				}
			}
		}
	}
	return found
}
