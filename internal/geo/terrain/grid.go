package terrain

import "github.com/winch/winch/game"

// grid holds the height at the centre of each of its square cells, in rows
// from the north. It has at least two rows and two columns.
type grid struct {
	cols, rows int
	origin     game.Vec // the centre of the south-western cell
	cell       float64
	heights    []float32
}

// at interpolates between the four cells round p. Beyond the grid the ground
// is as at its edge.
func (g *grid) at(p game.Vec) (height float64, normal game.Vec) {
	col, fx := split((p.X-g.origin.X)/g.cell, g.cols)
	row, fy := split((p.Y-g.origin.Y)/g.cell, g.rows)
	i := (g.rows-1-row)*g.cols + col
	sw, se := float64(g.heights[i]), float64(g.heights[i+1])
	nw, ne := float64(g.heights[i-g.cols]), float64(g.heights[i-g.cols+1])
	south, north := sw+(se-sw)*fx, nw+(ne-nw)*fx
	normal = game.Vec{X: -((se-sw)*(1-fy) + (ne-nw)*fy), Y: south - north, Z: g.cell}
	return south + (north-south)*fy, normal.Scale(1 / normal.Len())
}

// split returns the cell before a coordinate, and the fraction of the way to the next.
func split(x float64, cells int) (int, float64) {
	x = min(max(x, 0), float64(cells-1))
	i := min(int(x), cells-2)
	return i, x - float64(i)
}
