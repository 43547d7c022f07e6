package engine_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

var fieldSeeds = flag.Uint64("fields", 3, "how many random obstacle fields of each shape to tow through")

// sighted is the adaptive policy on a host that can probe and tow.
type sighted struct {
	*yard.Host
	tb      testing.TB
	engine  *engine.Engine
	frames  []game.Frame
	answers []answer
	// edit, if set, changes each frame before the engine gets it.
	edit func(*game.Frame)
	// rays has those of each probe by its ID, and met where they have hit things that stay put.
	rays map[int][]game.Ray
	met  []game.Vec
}

func newSighted(tb testing.TB, boxes ...yard.Box) *sighted {
	return &sighted{Host: &yard.Host{Field: yard.Field{Boxes: boxes}}, tb: tb, engine: sightedEngine(tb, yard.World()), rays: map[int][]game.Ray{}}
}

func sightedEngine(tb testing.TB, world game.World) *engine.Engine {
	e, err := engine.New(world, engine.Options{Policy: engine.Adaptive})
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// step plays a frame, and returns its commands.
func (s *sighted) step(frame game.Frame) []game.Command {
	if s.edit != nil {
		s.edit(&frame)
	}
	s.frames = append(s.frames, frame)
	for _, probe := range frame.Probes {
		for _, hit := range probe.Hits {
			r := s.rays[probe.ID][hit.Ray]
			if hit.What == game.HitSolid || hit.What == game.HitMan {
				s.met = append(s.met, r[0].Add(r[0].Toward(r[1]).Scale(hit.At)))
			}
		}
	}
	result, err := s.engine.Step(frame)
	if err != nil {
		s.tb.Fatal(err)
	}
	s.answers = append(s.answers, answer{frame.T, result})
	for _, c := range result.Commands {
		s.rays[c.ID] = c.Rays
	}
	s.Obey(result.Commands)
	return result.Commands
}

// play goes on until all have arrived, for at most so many seconds, and checks each tow as it is sent.
func (s *sighted) play(secs float64) (arrived bool) {
	s.tb.Helper()
	for !arrived && s.T < secs {
		for _, c := range s.step(s.Frame()) {
			if c.Do == game.DoTow {
				s.checkTow(c)
			}
		}
		arrived = !slices.ContainsFunc(s.Vehicles, func(v *yard.Vehicle) bool { return !v.Arrived() })
	}
	for _, fault := range s.Faults {
		s.tb.Error(fault) // the host has checked that each tow is drivable
	}
	return arrived
}

// checkTow fails the test if the hull would be over anything that a ray has met, at a point of a tow or between two.
func (s *sighted) checkTow(c game.Command) {
	s.tb.Helper()
	hull := s.Vehicles[slices.IndexFunc(s.Vehicles, func(v *yard.Vehicle) bool { return v.ID == c.Vehicle })].Box()
	hull.Pos, hull.Dir = c.Route[0], c.Dirs[0]
	met := slices.DeleteFunc(slices.Clone(s.met), hull.Covers) // it may slide off what it starts on
	for i := 1; i < len(c.Route); i++ {
		for _, share := range []float64{0.5, 1} {
			hull.Pos = c.Route[i-1].Lerp(c.Route[i], share)
			hull.Dir = c.Dirs[i-1] + share*math.Remainder(c.Dirs[i]-c.Dirs[i-1], 360)
			if at := slices.IndexFunc(met, hull.Covers); at >= 0 {
				s.tb.Errorf("tow %d is over the hit at %v near its point %d", c.ID, met[at], i)
				return
			}
		}
	}
}

var yardSizes = []game.Size{yard.CarSize, yard.TruckSize, yard.TankSize}

func TestEachTowIsDrivableAndClearOfAllThatWasProbed(t *testing.T) {
	tows, blocked := 0, 0
	for i, shape := range yard.Shapes {
		for seed := range *fieldSeeds {
			t.Run(fmt.Sprint(shape, "/", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, uint64(i)))
				s := newSighted(t, yard.Lay(shape, random)...)
				if random.IntN(3) == 0 {
					s.Elevation = yard.Hills(random)
				}
				s.Lag = random.IntN(3)
				s.Players = []game.Player{{ID: "watcher", Pos: game.Vec{X: 70, Y: 10}}}
				v := s.Add(yardSizes[seed%3], random.Float64()*0.6-0.3, -50)
				if !s.play(300) || s.Count(game.DoPlace) > 0 {
					t.Errorf("it ends at %v after %d tows and %d teleports", v.Pos, s.Count(game.DoTow), s.Count(game.DoPlace))
				}
				tows, blocked = tows+s.Count(game.DoTow), blocked+s.Blocked
			})
		}
	}
	t.Logf("%d of %d tows were blocked", blocked, tows)
	if blocked*20 > tows {
		t.Fail()
	}
}

func TestAColumnIsTowedPastAWall(t *testing.T) {
	for _, size := range yardSizes {
		s := newSighted(t, yard.Wall(-4, 0, 4, 0))
		for i := range 4 {
			s.Add(size, 0, -40-15*float64(i)).Goal.Y = 150
		}
		// With no wall, the last would need 26 s.
		if !s.play(26+45) || s.Blocked > 0 || s.Count(game.DoPlace) > 0 {
			t.Errorf("%v: at %v s, %d tows are blocked and there are %d teleports", size, s.T, s.Blocked, s.Count(game.DoPlace))
		}
	}
}

func TestWithNoPathAVehicleIsTeleportedOnlyOnceNobodySees(t *testing.T) {
	s := newSighted(t, yard.Wall(-900, 0, 900, 0))
	s.Players = []game.Player{{ID: "watcher", Pos: game.Vec{X: 3, Y: -400}}}
	s.Add(yard.CarSize, 0, -50)
	s.play(120)
	if s.Count(game.DoPlace) > 0 {
		t.Fatal("the teleport is seen")
	}
	s.Players = nil
	if !s.play(220) {
		t.Error("it does not arrive")
	}
}

func TestASightedMissionReplaysExactly(t *testing.T) {
	s := newSighted(t, yard.Lay("village", rand.New(rand.NewPCG(1, 1)))...)
	s.Add(yard.TruckSize, 0, -40)
	s.Add(yard.CarSize, 0, -55)
	s.play(100)
	var again []game.Command
	e := sightedEngine(t, yard.World())
	for _, frame := range s.frames {
		result, _ := e.Step(frame)
		again = append(again, result.Commands...)
	}
	if s.Count(game.DoTow) == 0 || fmt.Sprint(again) != fmt.Sprint(s.Commands) {
		t.Errorf("after %d tows, the replay differs", s.Count(game.DoTow))
	}
}
