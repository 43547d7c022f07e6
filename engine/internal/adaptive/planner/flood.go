package planner

import (
	"math"

	"github.com/winch/winch/game"
)

// flood is the obstacle heuristic: an A* over the grid from the goals toward
// the start, for a hull that can move sideways. It is taken up again whenever
// the search asks about a cell that it has not settled.
type flood struct {
	*grid
	goal goal
	// open holds cells by their number, and seeds by the complement of their index.
	open  queue
	seeds []seed
	// settled counts the cells that are.
	work, settled int
}

// seed is a spot where a path might end. Whether it can is asked only once the flood gets to it.
type seed struct {
	pos  game.Vec
	cost float64
}

// neighbours lists the eight steps from a cell, each with the direction that leads back in 256ths of a turn.
var neighbours = [...]struct {
	x, y   int
	length float64
	back   uint8
}{
	{1, 0, 1, 128}, {1, 1, math.Sqrt2, 160}, {0, 1, 1, 192}, {-1, 1, math.Sqrt2, 224},
	{-1, 0, 1, 0}, {-1, -1, math.Sqrt2, 32}, {0, -1, 1, 64}, {1, -1, math.Sqrt2, 96},
}

// toStart returns the length of the shortest run of such steps from a cell to the start.
func toStart(x, y int) float64 {
	dx, dy := max(x-gridSide/2, gridSide/2-x), max(y-gridSide/2, gridSide/2-y)
	return float64(max(dx, dy)) + (math.Sqrt2-1)*float64(min(dx, dy))
}

// sow spreads the seeds over the goal's stretch of the way, more thinly with distance.
func (f *flood) sow() {
	first := f.goal.past + 1
	last := max(first, min(first+goalDepth, f.goal.way.length))
	for along := first; along <= last; along += 2 + (along-first)/10 {
		on := f.goal.way.At(along)
		for left := -goalSide; left <= goalSide; left += 2 {
			pos := on.At(0, left)
			if !f.within(pos, reach-2) {
				continue
			}
			s := seed{pos, sideCost * math.Abs(left)}
			f.open.push(s.cost+toStart(f.index(pos)), ^len(f.seeds))
			f.seeds = append(f.seeds, s)
		}
	}
}

// accepts returns the direction that a hull should face if a path can end at a position. It is zero if any will do.
func (f *flood) accepts(pos game.Vec) (facing game.Vec, ok bool) {
	f.work += goalWork
	runs, ok := f.goal.runs(pos)
	if len(runs) == 0 {
		return game.Vec{}, ok
	}
	for _, r := range runs {
		f.nearby = f.around(f.nearby[:0], r.At(r.length/2, 0), r.length/2+f.goal.hull.Width)
		for i := range f.nearby {
			if f.goal.blocks(r, &f.nearby[i]) {
				return game.Vec{}, false
			}
		}
	}
	return runs[0].Facing, true
}

// advance settles one more cell or tries one more seed. The open list must not be empty.
func (f *flood) advance() {
	id := f.open.pop()
	if id < 0 {
		f.trySeed(f.seeds[^id])
		return
	}
	x, y := id%gridSide, id/gridSide
	from := f.cell(x, y)
	if from.settled {
		return
	}
	from.settled = true
	f.settled++
	f.work += cellWork
	if dx, dy := x-gridSide/2, y-gridSide/2; dx*dx+dy*dy > reach*reach {
		return
	}
	for i := range neighbours {
		step := &neighbours[i]
		to := f.cell(x+step.x, y+step.y)
		if to.settled || to.penalty == lethal {
			continue
		}
		// Blending in the direction farther on smooths the eight directions, and lets a hull start its turn early.
		downhill := step.back + uint8(int(int8(from.downhill-step.back))*2/3)
		f.relax(to, x+step.x, y+step.y, float64(from.toGoal)+step.length*to.weight(), downhill)
	}
}

func (f *flood) relax(c *cell, x, y int, cost float64, downhill uint8) {
	if c.reached && c.toGoal <= float32(cost)+0.01 {
		return
	}
	c.reached, c.toGoal, c.downhill = true, float32(cost), downhill
	f.open.push(cost+toStart(x, y), y*gridSide+x)
}

func (f *flood) trySeed(s seed) {
	x, y := f.index(s.pos)
	c := f.cell(x, y)
	if c.penalty == lethal {
		return
	}
	facing, ok := f.accepts(s.pos)
	if !ok {
		return
	}
	c.nearGoal = true
	for _, step := range neighbours {
		f.cell(x+step.x, y+step.y).nearGoal = true
	}
	if facing == (game.Vec{}) {
		facing = f.goal.way.At(f.goal.way.length).Facing
	}
	f.relax(c, x, y, s.cost, uint8(int(angleOf(facing)/(2*math.Pi)*256)))
}

// settle advances the flood until it settles a cell, for at most so many steps, and reports whether it has.
func (f *flood) settle(c *cell, steps int) bool {
	for ; steps > 0 && !c.settled && f.open.size > 0; steps-- {
		f.advance()
	}
	return c.settled
}
