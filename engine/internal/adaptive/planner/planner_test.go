package planner

import (
	"flag"
	"math"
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

func TestWorkInSmallPiecesIsBoundedAndGivesTheSamePath(t *testing.T) {
	field, task := stuck("pocket", hulls[1], 1)
	whole := solve(field, task)
	var p Planner
	for p.Survey(task); p.State() != Found; {
		switch p.State() {
		case Idle:
			p.Plan(task)
		case Probing:
			p.Answer(field.Cast(p.Rays()))
		default:
			if work := p.Run(100); work > 100+maxOverrun {
				t.Fatalf("a call does %d units of work", work)
			}
		}
	}
	if !slices.Equal(p.Path(), whole.Path()) {
		t.Error("the paths differ")
	}
}

// maxOverrun is the most work that cannot be divided.
const maxOverrun = 10_000

func TestAGateIsUsedOnlyByAHullThatFits(t *testing.T) {
	for _, c := range []struct {
		hull Hull
		gap  float64
		want State
	}{{hulls[0], 3, Found}, {hulls[0], 2.1, NoPath}, {hulls[1], 3.4, Found}, {hulls[1], 2.6, NoPath}, {hulls[2], 4.4, Found}} {
		field := &yard.Field{Boxes: []yard.Box{yard.Wall(-300, 0, 7, 0), yard.Wall(7+c.gap, 0, 300, 0)}}
		start := Pose{game.Vec{Y: -0.6 - c.hull.Length/2}, game.Vec{Y: 1}}
		o := solve(field, Task{Hull: c.hull, Start: start, Way: NewWay(start, nil)})
		if _, touches := touched(field, c.hull, o.Path()); o.State() != c.want || touches {
			t.Errorf("%v at a gate of %v m: state %d, touching %t", c.hull, c.gap, o.State(), touches)
		}
	}
}

func TestOnlyATankTurnsOnTheSpot(t *testing.T) {
	// It faces the closed end of a yard that is little wider than it is long.
	field := &yard.Field{Boxes: []yard.Box{yard.Wall(-5, 5, 5, 5), yard.Wall(-5, -5, 5, -5), yard.Wall(-5, -5, -5, 5), yard.Wall(5, 5, 5, 2.5), yard.Wall(5, -5, 5, -2.5)}}
	start := Pose{Facing: game.Vec{Y: 1}}
	for _, tracked := range []bool{false, true} {
		o := solve(field, Task{Hull: Hull{yard.TankSize, tracked}, Start: start, Way: NewWay(start, []game.Vec{{X: 200}})})
		spins := false
		for i := range len(o.Path()) - 1 {
			spins = spins || o.Path().Direction(i) == 0
		}
		if spins != tracked {
			t.Errorf("tracked %t: state %d, spins %t", tracked, o.State(), spins)
		}
	}
}

func TestABankIsGoneRoundAndACrestIsNot(t *testing.T) {
	start := Pose{game.Vec{Y: -6}, game.Vec{Y: 1}}
	for _, c := range []struct{ height, halfWidth, wantAside float64 }{{0.7, 8, 0}, {2, 1.5, 10}} {
		field := &yard.Field{Elevation: func(p game.Vec) float64 {
			return c.height * max(0, 1-max(math.Abs(p.Y), math.Abs(p.X)-10)/c.halfWidth)
		}}
		o := solve(field, Task{Hull: hulls[0], Start: start, Way: NewWay(start, nil)})
		aside := 0.0
		for _, pose := range o.Path() {
			aside = max(aside, math.Abs(pose.Pos.X))
		}
		if o.State() != Found || aside < c.wantAside || aside > c.wantAside+8 {
			t.Errorf("%v m high: state %d, and the path goes %.1f m aside", c.height, o.State(), aside)
		}
	}
}

// BenchmarkSearch tells how long a unit of work takes.
func BenchmarkSearch(b *testing.B) {
	for _, shape := range []string{"wall", "pocket", "gate", "village"} {
		b.Run(shape, func(b *testing.B) {
			field, task := stuck(shape, hulls[1], 1)
			o, work := solve(field, task), 0
			for b.Loop() {
				o.rounds = 0
				o.Plan(task)
				work += o.Run(math.MaxInt)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(work), "ns/work")
		})
	}
}

func TestAHullThatIsWedgedAcrossAnAlleyIsWorkedFree(t *testing.T) {
	field := &yard.Field{Boxes: []yard.Box{yard.Wall(-3.5, -20, -3.5, 20), yard.Wall(3.5, -20, 3.5, 20)}}
	for _, dir := range []float64{32, 60, 90} {
		start := Pose{Facing: game.Heading(dir)}
		o := solve(field, Task{Hull: hulls[2], Start: start, Way: NewWay(start, []game.Vec{{Y: 200}})})
		if o.State() != Found || math.Abs(o.Path()[len(o.Path())-1].Pos.X) > 3 && o.Path()[len(o.Path())-1].Pos.Y < 20 {
			t.Errorf("facing %v: state %d", dir, o.State())
		}
	}
}
