package progress

import (
	"math"
	"testing"

	"github.com/winch/winch/game"
)

type motion func(t float64) game.Vec

func steady(speed float64) motion { return func(t float64) game.Vec { return game.Vec{X: speed * t} } }

// stopping drives at 10 m/s until 20 s, and then moves on from there as given.
func stopping(then motion) motion {
	return func(t float64) game.Vec { return steady(10)(min(t, 20)).Add(then(max(0, t-20))) }
}

func shuffle(metres float64) motion {
	return func(t float64) game.Vec { return game.Vec{X: math.Abs(math.Mod(2*t, 2*metres) - metres)} }
}

func loop(radius, speed float64) motion {
	return func(t float64) game.Vec { return game.Heading(t * speed / radius * 180 / math.Pi).Scale(radius) }
}

func track(m motion, end float64) *Track {
	k := &Track{}
	for t := 0.0; t <= end; t++ {
		k.Add(t, m(t), 0.5)
	}
	return k
}

func trail(m motion, end float64) *Trail {
	l := &Trail{}
	for t := 0.0; t <= end; t++ {
		l.Extend(t, m(t))
	}
	return l
}

func TestStallAndSlow(t *testing.T) {
	for _, c := range []struct {
		name                      string
		motion                    motion
		end, minSpan, stall, slow float64
	}{
		{"driving", steady(10), 30, 0, 0, 7},
		{"a crawl", steady(0.5), 100, 0, 0, 7},
		{"a halt", stopping(steady(0)), 26, 0, 0, 7},
		{"a stop", stopping(steady(0)), 27, 0, 6.9, 8},
		{"a stop too short for the span", stopping(steady(0)), 35, 20, 0, 16},
		{"a stop as long as the span", stopping(steady(0)), 40, 20, 20, 21},
		{"a slow creep", stopping(steady(0.1)), 40, 0, 9, 21},
		{"a fast creep", stopping(steady(0.4)), 100, 0, 0, 81},
		{"a shuffle", shuffle(4), 60, 0, 22, 67},
		{"a shuffle too wide to be a stall", shuffle(16), 200, 0, 0, 7},
	} {
		k := track(c.motion, c.end)
		if stall, slow := k.Stall(5, 0.5, c.minSpan), k.Slow(); stall != c.stall || min(slow, c.end) != min(c.slow, c.end) {
			t.Errorf("%s: stall %v and slow %v, want %v and %v", c.name, stall, slow, c.stall, c.slow)
		}
	}
}

func TestARestartForgetsAllButHowLongItHasBeenSlow(t *testing.T) {
	k := track(stopping(steady(0)), 40)
	k.Restart()
	k.Add(41, game.Vec{X: 200}, 0.5)
	if k.Stall(5, 0.5, 0) != 0 || k.Age() != 1 || k.Slow() != 22 || k.Stood(1) != 1 {
		t.Errorf("stall %v, age %v, slow %v, stood %v", k.Stall(5, 0.5, 0), k.Age(), k.Slow(), k.Stood(1))
	}
}

func TestSpeedNeedsTheWholeSpan(t *testing.T) {
	k := track(steady(3), 4)
	if k.Speed(4) != 3 || k.Speed(5) != 0 || k.Speed(0) != 0 || k.Moved(9) != (game.Vec{X: 12}) {
		t.Errorf("speeds %v, %v and %v, moved %v", k.Speed(4), k.Speed(5), k.Speed(0), k.Moved(9))
	}
}

func TestAStandOfAnyLengthIsRememberedWhole(t *testing.T) {
	rocking := func(t float64) game.Vec { return game.Vec{X: 0.005 * math.Sin(t)} }
	k := track(stopping(rocking), 1000)
	if k.Stood(1) != 980 || k.stays.n != 21 || k.Speed(5) != 0 {
		t.Errorf("stood for %v s, in %d stays, at a speed of %v", k.Stood(1), k.stays.n, k.Speed(5))
	}
	k.Add(1001, game.Vec{X: 210}, 0.5)
	if got := k.Speed(5); math.Abs(got-2) > 0.01 {
		t.Errorf("setting off gives a speed of %v", got)
	}
}

func TestSteady(t *testing.T) {
	for _, c := range []struct {
		name   string
		motion motion
		want   bool
	}{
		{"a creep", stopping(steady(0.05)), true},
		{"a slow turn", loop(8, 0.4), true},
		{"a stop", stopping(steady(0)), false},
		{"a shuffle", shuffle(4), false},
		{"a creep that has just ended", func(t float64) game.Vec { return steady(0.2)(min(t, 28.5)) }, false},
		{"two jerks", func(t float64) game.Vec { return steady(1)(min(t, 26) + max(0, t-29)) }, false},
	} {
		if got := track(c.motion, 30).Steady(); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestSetOffWithin(t *testing.T) {
	for start, want := range map[float64]bool{10: false, 26: true, 30: false} {
		k := track(func(t float64) game.Vec { return steady(5)(max(0, t-start)) }, 30)
		if got := k.SetOffWithin(6, 1.5); got != want {
			t.Errorf("setting off at %v: got %v", start, got)
		}
	}
}

func TestCircling(t *testing.T) {
	outAndBack := func(t float64) game.Vec { return game.Vec{X: 3 * (60 - math.Abs(t-60))} }
	for _, c := range []struct {
		name   string
		motion motion
		end    float64
		want   bool
	}{
		{"a straight road", steady(5), 200, false},
		{"doubling back", outAndBack, 120, false},
		{"two laps", loop(25, 5), 63, false},
		{"three laps", loop(25, 5), 95, true},
		{"a lap and a long halt", func(t float64) game.Vec { return loop(25, 5)(min(t, 35) + max(0, t-200)) }, 205, false},
		{"a wide shuffle", shuffle(20), 90, true},
		{"a ring road", loop(78, 10), 300, false},
		{"three laps and away", func(t float64) game.Vec { return loop(25, 5)(min(t, 95)).Add(steady(10)(max(0, t-95))) }, 120, false},
	} {
		if got := trail(c.motion, c.end).Circling() > 0; got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestCourseAndCameBy(t *testing.T) {
	l, end, east := trail(steady(10), 20), game.Vec{X: 200}, game.Vec{X: 1}
	for _, c := range []struct {
		pos, heading game.Vec
		want         bool
	}{{game.Vec{X: 160, Y: 3}, east, true}, {game.Vec{X: 160}, east.Scale(-1), false}, {game.Vec{X: 160, Y: 9}, east, false}, {game.Vec{X: 100}, east, false}} {
		if got := l.CameBy(c.pos, c.heading, 50); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	l.Shorten()
	if l.Len() != 4 || l.Course(end) != east {
		t.Errorf("a shortened trail has %d points and the course %v", l.Len(), l.Course(end))
	}
	l.Clear()
	if l.Course(end) != (game.Vec{}) {
		t.Error("an empty trail has a course")
	}
}

func TestATurnGainsOnlyNewGround(t *testing.T) {
	var turn Turn
	for _, c := range [][2]float64{{350, 0}, {10, 20}, {0, 0}, {15, 5}, {170, 155}} {
		if got := turn.Add(c[0]); got != c[1] {
			t.Errorf("to %v: gained %v, want %v", c[0], got, c[1])
		}
	}
	if turn.Circles() != 0.5 || Bearing(game.Vec{X: -1}) != 270 {
		t.Errorf("%v circles, and west is %v", turn.Circles(), Bearing(game.Vec{X: -1}))
	}
}
