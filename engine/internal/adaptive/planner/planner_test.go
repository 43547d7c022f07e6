package planner

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

var seeds = flag.Uint64("seeds", 3, "how many fields of each shape to plan on, for each hull")

var hulls = []Hull{{Size: yard.CarSize}, {Size: yard.TruckSize}, {Size: yard.TankSize, Tracked: true}}

// outcome is how a planner fared.
type outcome struct {
	*Planner
	rays, work int
}

// solve runs a planner to its end, with a field's answers.
func solve(field *yard.Field, task Task) outcome {
	o := outcome{Planner: &Planner{}}
	o.Survey(task)
	for {
		switch o.State() {
		case Idle:
			o.Plan(task)
		case Probing:
			o.rays += len(o.Rays())
			o.Answer(field.Cast(o.Rays()))
		case Searching:
			o.work += o.Run(10_000)
		default:
			return o
		}
	}
}

// stuck returns a random field, and the task of a hull that has been driven into its obstacle.
func stuck(shape string, hull Hull, seed uint64) (*yard.Field, Task) {
	random := rand.New(rand.NewPCG(seed, 1))
	host := yard.Host{Field: yard.Field{Boxes: yard.Lay(shape, random)}}
	if seed%3 == 2 {
		host.Elevation = yard.Hills(random)
	}
	v := host.Add(hull.Size, random.Float64()*0.6-0.3, -50)
	v.Goal = game.Vec{X: random.Float64()*4 - 2, Y: 400}
	for range 10 {
		host.Obey(nil)
	}
	start := Pose{v.Pos, game.Heading(v.Dir)}
	return &host.Field, Task{Hull: hull, Start: start, Way: NewWay(start, []game.Vec{v.Goal})}
}

func length(path Path) (metres float64) {
	for i := 1; i < len(path); i++ {
		metres += path[i-1].Pos.Dist(path[i].Pos)
	}
	return metres
}

// touched returns the first box that a hull on a path would be in.
func touched(field *yard.Field, hull Hull, path Path) (yard.Box, bool) {
	for _, pose := range path {
		v := yard.Vehicle{Vehicle: game.Vehicle{Pos: pose.Pos, Dir: pose.Dir(), Size: hull.Size}}
		for _, b := range field.Boxes {
			if b.What == game.HitWater && b.Covers(pose.Pos) || b.What != game.HitWater && b.Overlaps(v.Box()) {
				return b, true
			}
		}
	}
	return yard.Box{}, false
}

// With -v and -seeds this prints what each shape costs.
func TestRandomFieldsGetPathsThatTouchNothing(t *testing.T) {
	for _, shape := range yard.Shapes {
		var rays, rounds, work, metres []int
		for _, hull := range hulls {
			for seed := range *seeds {
				field, task := stuck(shape, hull, seed)
				o := solve(field, task)
				if o.State() != Found {
					t.Errorf("%s, %v, seed %d: the planner ends in state %d", shape, hull, seed, o.State())
					continue
				}
				if b, touches := touched(field, hull, o.Path()); touches {
					t.Errorf("%s, %v, seed %d: the path touches %+v", shape, hull, seed, b)
				}
				rays, rounds = append(rays, o.rays), append(rounds, o.rounds)
				work, metres = append(work, o.work/1000), append(metres, int(length(o.Path())))
			}
		}
		t.Logf("%-8s rays %4d, rounds %2d, work/1000 %4d, metres %3d", shape, spread(rays), spread(rounds), spread(work), spread(metres))
	}
}

// spread returns the median, the ninth decile and the most.
func spread(values []int) []int {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	return []int{values[len(values)/2], values[len(values)*9/10], values[len(values)-1]}
}
