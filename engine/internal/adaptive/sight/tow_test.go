package sight

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

func TestOneTowFreesAVehicle(t *testing.T) {
	rock := yard.Box{Length: 2.4, Width: 1.2, Height: 0.95, What: game.HitSolid}
	for name, c := range map[string]struct {
		lay     func(*stage) *yard.Vehicle
		maxSecs float64
	}{
		"at a wall": {func(st *stage) *yard.Vehicle { st.Boxes = []yard.Box{wall()}; return st.stuck(yard.TruckSize) }, 10},
		"facing away, with nothing in the way": {func(st *stage) *yard.Vehicle {
			v := st.parked(yard.TruckSize, 0, 0)
			v.Dir = 170
			return v
		}, 10},
		"bellied": {func(st *stage) *yard.Vehicle { st.Boxes = []yard.Box{rock}; return st.Add(yard.CarSize, 0, 0) }, 6},
		"in water": {func(st *stage) *yard.Vehicle {
			st.Boxes = []yard.Box{yard.Pond(0, 0, 30, 30)}
			return st.Add(yard.CarSize, 0, 0)
		}, 9},
		"in the near end of a pond": {func(st *stage) *yard.Vehicle {
			st.Boxes = []yard.Box{yard.Pond(0, 15, 24, 30)}
			return st.stuck(yard.CarSize)
		}, 20},
		"along a wall that it touches": {func(st *stage) *yard.Vehicle {
			st.Boxes = []yard.Box{yard.Wall(1.75, -40, 1.75, 40)}
			return st.parked(yard.TruckSize, 0, 0)
		}, 20},
		"behind a parked truck": {func(st *stage) *yard.Vehicle {
			st.parked(yard.TruckSize, 0, 0).Dir = 90
			return st.stuck(yard.CarSize)
		}, 9},
	} {
		t.Run(name, func(t *testing.T) {
			st := newStage(t)
			v := c.lay(st)
			tow := st.sight.Tow()
			status, secs := st.finish(tow, v)
			if status != Done || tow.Sent != 1 || secs > c.maxSecs || !st.arrives(v) {
				t.Errorf("status %d, failure %d, %d tows in %v s, and it ends at %v", status, tow.Failure, tow.Sent, secs, v.Pos)
			}
		})
	}
}

func TestATowEndsFacingAlongARoadThatBends(t *testing.T) {
	st := newStage(t, wall())
	v := st.stuck(yard.CarSize)
	st.ways[v.ID] = []game.Vec{{Y: 10}, {X: 25, Y: 10}, {X: 50, Y: 10}, {X: 200, Y: 10}}
	st.tow(v)
	last := st.Commands[len(st.Commands)-1]
	end, dir := last.Route[len(last.Route)-1], last.Dirs[len(last.Dirs)-1]
	if end.Y < 2 && end.X < 12 || math.Abs(dir-90) > 60 {
		t.Errorf("it ends at %v facing %v", end, dir)
	}
}

func TestATowTakesADriverWhoHasGivenUpThroughTheGate(t *testing.T) {
	for _, distance := range []float64{20, 45} {
		st := newStage(t, yard.Wall(-200, 0, -2.2, 0), yard.Wall(2.2, 0, 200, 0))
		st.edit = func(f *game.Frame) { f.Teams[0].GaveUp = true }
		tow := st.tow(st.parked(yard.TruckSize, 0, -distance))
		if end := tow.Route[len(tow.Route)-1]; end.Y < yard.TruckSize.Length/2 || end.Y > 20 {
			t.Errorf("from %v m it ends at %v", distance, end)
		}
	}
}

func TestAHullInALakeIsTowedAshoreEvenIfItsWayLeadsAcross(t *testing.T) {
	st := newStage(t, yard.Pond(0, 500, 1000, 1000))
	v := st.Add(yard.CarSize, 0, 8)
	tow := st.tow(v)
	if end := tow.Route[len(tow.Route)-1]; st.Wet(end) || st.Blocked > 0 {
		t.Errorf("it ends at %v, and %d tows are blocked", end, st.Blocked)
	}
}

func TestAPathTooLongForOneTowTakesTwo(t *testing.T) {
	st := newStage(t, yard.Wall(-85, 0, 85, 0))
	v := st.stuck(yard.CarSize)
	st.ways[v.ID] = []game.Vec{{Y: 30}, v.Goal}
	st.tow(v)
	if st.Count(game.DoTow) > 2 || !st.arrives(v) {
		t.Errorf("after %d tows it is at %v", st.Count(game.DoTow), v.Pos)
	}
}

func TestABlockedTowIsLearnedFrom(t *testing.T) {
	st := newStage(t, yard.Wall(-4, 0, 20, 0))
	st.Unseen = []yard.Box{yard.Wall(-10, 0, -4, 0)}
	v := st.stuck(yard.CarSize)
	st.tow(v)
	if st.Blocked == 0 || st.Blocked > 2 || !st.arrives(v) {
		t.Errorf("%d tows are blocked, and it ends at %v", st.Blocked, v.Pos)
	}
}

func TestATowThatCannotBeDoneEnds(t *testing.T) {
	for name, c := range map[string]struct {
		lay     func(*stage)
		failure Failure
		tows    int
		maxSecs float64
	}{
		"an endless wall": {func(st *stage) { st.Boxes = []yard.Box{yard.Wall(-900, 0, 900, 0)} }, NoPath, 0, 12},
		"a closed yard": {func(st *stage) {
			st.Boxes = []yard.Box{yard.Wall(-9, 0, 9, 0), yard.Wall(-9, -20, 9, -20), yard.Wall(-9, 0, -9, -20), yard.Wall(9, 0, 9, -20)}
		}, NoPath, 0, 12},
		"the middle of the sea": {func(st *stage) { st.Boxes = []yard.Box{yard.Pond(0, 0, 900, 900)} }, NoPath, 0, 1},
		"a ship's size":         {func(st *stage) { st.Vehicles[0].Size.Length = 300 }, NoPath, 0, 0},
		"probes refused":        {func(st *stage) { st.Refuse = yard.Refusing(game.DoProbe, "no") }, Blind, 0, 3},
		"a fight":               {func(st *stage) { st.Refuse = yard.Refusing(game.DoTow, "fight") }, Refused, 1, 6},
		"always a man near":     {func(st *stage) { st.Refuse = yard.Refusing(game.DoTow, "man near") }, NoTime, maxSetbacks, 30},
		"always moved":          {func(st *stage) { st.Refuse = yard.Refusing(game.DoTow, "moved") }, NoTime, maxSetbacks, 15},
		"a tow that is lost": {func(st *stage) {
			st.Refuse = yard.Refusing(game.DoTow, "lost")
			st.edit = func(f *game.Frame) { f.Refused = nil }
		}, Refused, 1, 40},
	} {
		st := newStage(t, wall())
		v := st.stuck(yard.CarSize)
		c.lay(st)
		tow := st.sight.Tow()
		status, secs := st.finish(tow, v)
		if status != Failed || tow.Failure != c.failure || tow.Sent != c.tows || secs > c.maxSecs || tow.Towing() {
			t.Errorf("%s: status %d, failure %d, %d tows in %v s", name, status, tow.Failure, tow.Sent, secs)
		}
	}
}

func TestCancelStopsTheHull(t *testing.T) {
	st := newStage(t, wall())
	v, tow := st.stuck(yard.CarSize), st.sight.Tow()
	st.untilTowing(tow, v)
	st.step(func() { tow.Cancel(st.subject(v)) })
	if v.Towed() || tow.Towing() || tow.Failure != Refused {
		t.Errorf("towed %t, towing %t, failure %d", v.Towed(), tow.Towing(), tow.Failure)
	}
}

func TestAVehicleThatDrivesOffIsNotTowed(t *testing.T) {
	st := newStage(t)
	st.Lag = 1
	if tow := st.tow(st.Add(yard.CarSize, 0, 0)); tow.Sent > 0 {
		t.Error("it is towed")
	}
}

func TestAHullThatHasSlidSinceThePlanGetsANewOne(t *testing.T) {
	st := newStage(t, wall())
	v, tow := st.stuck(yard.CarSize), st.sight.Tow()
	for range 2 {
		st.step(func() { tow.Tick(st.subject(v)) })
	}
	v.Pos.X += 4
	if status, _ := st.finish(tow, v); status != Done || tow.Sent != 1 {
		t.Errorf("status %d after %d tows", status, tow.Sent)
	}
}

func TestEachRelapseIsTowedFarther(t *testing.T) {
	st := newStage(t)
	v := st.parked(yard.CarSize, 0, 0)
	var lengths []float64
	for range 3 {
		route := st.tow(v).Route
		lengths = append(lengths, route[0].Dist(route[len(route)-1]))
		v.Parked = true
	}
	if lengths[0] > 16 || lengths[1] < 25 || lengths[2] < 50 {
		t.Errorf("the tows go %.0f m", lengths)
	}
}

func TestATowIsFollowedOnOldAndSparseSamples(t *testing.T) {
	st := newStage(t, yard.Wall(-4, 0, 20, 0))
	st.Unseen = []yard.Box{yard.Wall(-7, 0, -4, 0)}
	v := st.stuck(yard.CarSize)
	var frames []game.Frame
	st.edit = func(f *game.Frame) {
		frames = append(frames, *f)
		old := frames[max(len(frames)-3, 0)/4*4]
		f.Vehicles, f.Teams = old.Vehicles, slices.Clone(old.Teams)
		f.Teams[0].Seen = game.Some(old.T)
	}
	st.tow(v)
	if st.Count(game.DoStop) > 0 || !st.arrives(v) {
		t.Errorf("%d stops, and it ends at %v", st.Count(game.DoStop), v.Pos)
	}
}

func TestADriverWhoComesBackIsTowedTheWayThatHeFaces(t *testing.T) {
	st := newStage(t, wall())
	v := st.stuck(yard.CarSize)
	st.ways[v.ID] = []game.Vec{{X: -300, Y: -200}} // his road leads north all the same
	st.tow(v)
	v.Pos, v.Dir = game.Vec{Y: -15}, 0
	st.pass(4)
	st.tow(v)
	if !st.arrives(v) {
		t.Errorf("it ends at %v", v.Pos)
	}
}

func TestAVehicleThatShufflesIsTowed(t *testing.T) {
	st := newStage(t)
	v, tow := st.parked(yard.TruckSize, 0, 0), st.sight.Tow()
	st.Lag = 1
	st.edit = func(f *game.Frame) {
		v.Pos.Y = 2.5 * math.Abs(math.Mod(st.T, 6)-3)
		f.Vehicles[0].Pos = v.Pos
	}
	st.untilTowing(tow, v)
	if st.T > 8 {
		t.Errorf("it takes %v s", st.T)
	}
}
