package sight

import (
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// towColumn tows the first vehicle, and each that stands and follows. It returns the seconds until all are past y = 20.
func (st *stage) towColumn() float64 {
	start, tows := st.T, map[string]*Tow{st.Vehicles[0].ID: st.sight.Tow()}
	for past := 0; past < len(st.Vehicles) && st.T-start < 200; {
		past = 0
		st.step(func() {
			for _, v := range st.Vehicles {
				if tows[v.ID] == nil && v.Vel.Len() < 0.5 && st.sight.Follows(st.subject(v)) {
					tows[v.ID] = st.sight.Tow()
				}
				if tows[v.ID] != nil {
					tows[v.ID].Tick(st.subject(v))
				}
				if v.Pos.Y > 20 {
					past++
				}
			}
		})
	}
	return st.T - start
}

func TestAColumnPassesWithNoTowTouchingAnother(t *testing.T) {
	for name, c := range map[string]struct {
		boxes   []yard.Box
		maxSecs float64
	}{
		"a wall":   {[]yard.Box{wall()}, 35},
		"a gate":   {[]yard.Box{yard.Wall(-200, 0, 8, 0), yard.Wall(13, 0, 200, 0)}, 50},
		"an alley": {[]yard.Box{yard.Wall(-3, 0, 3, 0), yard.Wall(-3, 0, -3, -24), yard.Wall(3, 0, 3, -24)}, 70},
	} {
		for _, size := range []game.Size{yard.CarSize, yard.TruckSize, yard.TankSize} {
			st := newStage(t, c.boxes...)
			for i := range 4 {
				st.Add(size, 0, -30-12*float64(i))
			}
			st.pass(10)
			if secs := st.towColumn(); secs > c.maxSecs || st.Blocked > 0 {
				t.Errorf("%s, %v: %v s, with %d tows blocked", name, size, secs, st.Blocked)
			}
		}
	}
}

func TestFollows(t *testing.T) {
	for name, c := range map[string]struct {
		x, y, goalY float64
		after       int
		want        bool
	}{
		"behind":         {1, -20, 200, 0, true},
		"far behind":     {1, -90, 200, 0, false},
		"past it":        {1, 15, 200, 0, false},
		"beside it":      {30, -10, 200, 0, false},
		"going back":     {1, -20, -200, 0, false},
		"a long time on": {1, -20, 200, siteSecs, false},
	} {
		st := newStage(t, wall())
		st.tow(st.stuck(yard.CarSize))
		next := st.parked(yard.CarSize, c.x, c.y)
		next.Goal.Y = c.goalY
		st.pass(c.after + 1)
		if got := st.sight.Follows(st.subject(next)); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAFollowerNeedsFewerRaysAndLessTime(t *testing.T) {
	st := newStage(t, yard.Wall(-200, 0, 36, 0), yard.Wall(41, 0, 200, 0))
	_, first := st.finish(st.sight.Tow(), st.stuck(yard.CarSize))
	rays := st.Rays
	_, second := st.finish(st.sight.Tow(), st.stuck(yard.CarSize))
	if st.Rays-rays > rays*2/3 || second > first-2 {
		t.Errorf("%d rays and %v s, and then %d and %v", rays, first, st.Rays-rays, second)
	}
}

func TestTwoThatMeetInAnAlleyBothGetPast(t *testing.T) {
	st := newStage(t, yard.Wall(-3, -15, -3, 15), yard.Wall(3, -15, 3, 15))
	north, south := st.Add(yard.TruckSize, 0, -30), st.Add(yard.TruckSize, 0, 30)
	south.Dir, south.Goal.Y = 180, -170
	st.pass(8)
	tows := []*Tow{st.sight.Tow(), st.sight.Tow()}
	for range 60 {
		st.step(func() {
			tows[0].Tick(st.subject(north))
			tows[1].Tick(st.subject(south))
		})
	}
	if !north.Arrived() || !south.Arrived() {
		t.Errorf("they are at %v and %v", north.Pos, south.Pos)
	}
}

func TestATowWaitsForAManInTheOnlyGate(t *testing.T) {
	st := newStage(t, yard.Wall(-200, 0, 6, 0), yard.Wall(11, 0, 200, 0), yard.Man(8.5, 0))
	v, tow := st.stuck(yard.CarSize), st.sight.Tow()
	for range 25 {
		st.step(func() { tow.Tick(st.subject(v)) })
	}
	if tow.Sent > 0 || tow.ended() {
		t.Fatalf("%d tows, and failure %d", tow.Sent, tow.Failure)
	}
	st.Boxes = st.Boxes[:2]
	if status, _ := st.finish(tow, v); status != Done || !st.arrives(v) {
		t.Errorf("status %d, failure %d", status, tow.Failure)
	}
}

func TestATowKeepsOffAPlayerThatNoRayMet(t *testing.T) {
	st := newStage(t)
	st.Players = []game.Player{{ID: "p", Pos: game.Vec{Y: 9}}}
	for _, point := range st.tow(st.parked(yard.CarSize, 0, 0)).Route {
		if point.Dist(st.Players[0].Pos) < 2.4 {
			t.Fatalf("it passes %v", point)
		}
	}
}

func TestATowLetsAVehicleCrossFirst(t *testing.T) {
	st := newStage(t)
	v, crossing := st.parked(yard.CarSize, 0, 0), st.Add(yard.TruckSize, -26, 9)
	crossing.Dir, crossing.Goal = 90, game.Vec{X: 300, Y: 9}
	st.untilTowing(st.sight.Tow(), v)
	if crossing.Pos.X < 8 || st.Blocked > 0 {
		t.Errorf("the tow starts with the other at %v", crossing.Pos)
	}
}

func TestAHopelessSearchDoesNotStarveAnother(t *testing.T) {
	// The first has a gate with a bend behind it, which only a hull that could move sideways would get round.
	st := newStage(t, yard.Wall(-300, 0, 7, 0), yard.Wall(11, 0, 300, 0), yard.Wall(-15, 4.8, 12, 4.8), yard.Wall(11.5, 0, 11.5, 5), yard.Wall(994, 0, 1010, 0))
	hopeless, other := st.parked(yard.TruckSize, 0, -4.3), st.parked(yard.CarSize, 1000, -2.8)
	first, second := st.sight.Tow(), st.sight.Tow()
	for waited := 0; !second.Towing(); {
		st.step(func() {
			if first.Tick(st.subject(hopeless)) != Running || waited > 8 {
				t.Fatalf("the other has waited %d s, and the first has failure %d", waited, first.Failure)
			}
			if first.queued && first.ticket > 1 || waited > 0 {
				waited++
				second.Tick(st.subject(other))
			}
		})
	}
}
