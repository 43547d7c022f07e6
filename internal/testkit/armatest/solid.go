package armatest

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

// The heights above the sea of all dry ground and all bridges, and of the sea's bed.
const (
	landHeight = 5
	seaBed     = -3
)

// box is an upright one that stands on the ground.
type box struct {
	pos, half game.Vec // half is across, along and up
	dir       float64
}

// AddWall adds a wall, 0.4 m thick, that drivers do not know of.
func (g *Game) AddWall(from, to game.Vec, height float64) {
	wall := &Object{game: g, Class: "Wall", Motion: Motion{Pos: from.Lerp(to, 0.5), Up: 1}}
	wall.Dir = math.Atan2(to.X-from.X, to.Y-from.Y) * 180 / math.Pi
	wall.size = game.Vec{X: 0.4, Y: from.Dist(to), Z: height}
	g.walls = append(g.walls, wall)
}

// AddPost adds one that is 0.12 m thick.
func (g *Game) AddPost(pos game.Vec) {
	g.walls = append(g.walls, &Object{game: g, Class: "Wall", Motion: Motion{Pos: pos, Up: 1}, size: game.Vec{X: 0.12, Y: 0.12, Z: 3}})
}

func (o *Object) boxAt(pos game.Vec, dir float64) box {
	return box{pos, cmp.Or(o.size, classOf(o.Class).size).Scale(0.5), dir}
}

func (b box) axes() [2]game.Vec {
	along := game.Heading(b.dir)
	return [2]game.Vec{along.Left(), along}
}

// reach is half its extent along a direction.
func (b box) reach(axis game.Vec) float64 {
	own := b.axes()
	return b.half.X*math.Abs(axis.Dot(own[0])) + b.half.Y*math.Abs(axis.Dot(own[1]))
}

func (g *Game) touchesWall(hull box, margin float64) bool {
	return slices.ContainsFunc(g.walls, func(wall *Object) bool {
		other := wall.boxAt(wall.Pos, wall.Dir)
		own, theirs := hull.axes(), other.axes()
		return !slices.ContainsFunc(append(own[:], theirs[:]...), func(axis game.Vec) bool {
			return math.Abs(hull.pos.Sub(other.pos).Dot(axis)) > hull.reach(axis)+other.reach(axis)+margin
		})
	})
}

// WalledIn reports whether four empty vehicles stand round a position.
func (g *Game) WalledIn(pos game.Vec) bool {
	around := slices.DeleteFunc(slices.Clone(g.objects), func(o *Object) bool { return len(o.Crew()) > 0 || o.Pos.Dist(pos) > 10 })
	return len(around) >= 4
}

// InWall reports whether a hull has been put well into a wall.
func (o *Object) InWall() bool { return o.game.touchesWall(o.boxAt(o.Pos, o.Dir), -0.3) }

// entry returns the share of a ray at which it enters the box. It does not see the box from inside.
func (b box) entry(from, to game.Vec) (float64, bool) {
	axes := b.axes()
	inBox := func(p game.Vec) [3]float64 {
		off := p.Sub(b.pos)
		return [3]float64{off.Dot(axes[0]), off.Dot(axes[1]), off.Z - landHeight - b.half.Z}
	}
	start, end := inBox(from), inBox(to)
	enter, leave := math.Inf(-1), 1.0
	for i, half := range []float64{b.half.X, b.half.Y, b.half.Z} {
		low, high := (-half-start[i])/(end[i]-start[i]), (half-start[i])/(end[i]-start[i])
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	return enter, enter >= 0 && enter <= leave
}

func (g *Game) terrainHeight(p game.Vec) float64 {
	if g.Sea != nil && g.Sea(p) {
		return seaBed
	}
	return landHeight
}

type hit struct {
	share  float64
	object *Object // the null object for the terrain
}

// cast returns what a ray meets, the nearest first. Its ends have their heights above the sea.
func (g *Game) cast(from, to game.Vec, through *Object) (hits []hit) {
	for _, o := range slices.Concat(g.walls, g.objects) {
		share, meets := o.boxAt(o.Pos, o.Dir).entry(from, to)
		if meets && o != through && o.in == nil {
			hits = append(hits, hit{share, o})
		}
	}
	if from.Z > landHeight && to.Z < landHeight {
		share := (from.Z - landHeight) / (from.Z - to.Z)
		if p := from.Lerp(to, share); g.terrainHeight(p) == landHeight {
			hits = append(hits, hit{share, noObject})
		} else if g.Bridge != nil && g.Bridge(p) {
			hits = append(hits, hit{share, bridgeDeck})
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(a.share, b.share) })
	return hits
}

var bridgeDeck = &Object{Class: "Wall"}

// addRay adds a command that takes [from, to, object to pass through, ...].
func addRay(t *interp.Table, name string, answer func(from, to game.Vec, hits []hit) any) {
	unary(t, name, func(m *Machine, a *interp.Array) any {
		var from, to *interp.Array
		through := noObject
		err := interp.NewArray(a.Items[:min(3, len(a.Items))]...).Unpack(2, &from, &to, &through)
		if err != nil {
			return err
		}
		return withVec(from, func(from game.Vec) any {
			return withVec(to, func(to game.Vec) any { return answer(from, to, m.game.cast(from, to, through)) })
		})
	})
}

func isTerrain(h hit) bool { return h.object == noObject }

func addSolids(t *interp.Table) {
	addRay(t, "terrainIntersectASL", func(_, _ game.Vec, hits []hit) any { return slices.ContainsFunc(hits, isTerrain) })
	addRay(t, "lineIntersects", func(_, _ game.Vec, hits []hit) any { return len(slices.DeleteFunc(hits, isTerrain)) > 0 })
	addRay(t, "lineIntersectsWith", func(_, _ game.Vec, hits []hit) any {
		var farthestFirst []*Object
		for _, h := range slices.Backward(slices.DeleteFunc(hits, isTerrain)) {
			farthestFirst = append(farthestFirst, h.object)
		}
		return farthestFirst
	})
	unary(t, "getTerrainHeightASL", func(m *Machine, a *interp.Array) any {
		return withVec(a, func(p game.Vec) any { return m.game.terrainHeight(p) })
	})
	unary(t, "boundingBox", func(_ *Machine, o *Object) any { return o.boundingBox() })
}

// boundingBox is generous, as the game's is.
func (o *Object) boundingBox() *interp.Array {
	half := o.boxAt(o.Pos, o.Dir).half.Add(game.Vec{X: 0.4, Y: 0.7})
	return list(half.Scale(-1), half)
}
