package adapter_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
)

// leg is a part of a tow's path: so many metres, forward or if negative backward, turning by so many degrees.
type leg struct{ metres, degrees float64 }

// path returns the arguments of a tow from where a vehicle stands, and where that ends.
func path(from *armatest.Object, legs ...leg) (string, game.Vec) {
	pos, dir := from.Pos, from.Dir
	route, dirs := []string{fmt.Sprintf("[%f,%f,0]", pos.X, pos.Y)}, []string{fmt.Sprint(dir)}
	for _, l := range legs {
		steps := math.Ceil(max(math.Abs(l.metres), math.Abs(l.degrees)/8))
		for range int(steps) {
			pos = pos.Add(game.Heading(dir + l.degrees/steps/2).Scale(l.metres / steps))
			dir += l.degrees / steps
			route, dirs = append(route, fmt.Sprintf("[%f,%f,0]", pos.X, pos.Y)), append(dirs, fmt.Sprintf("%f", dir))
		}
	}
	return fmt.Sprintf("[[%s],[%s],5]", strings.Join(route, ","), strings.Join(dirs, ",")), pos
}

var roundTheWall = []leg{{-10, 0}, {6, -60}, {3, 0}, {6, 60}, {10, 0}}

func TestATowTakesTheHullSmoothlyRoundAWallAndHandsItBack(t *testing.T) {
	eachGame(t, func(s *stage) {
		group, car := s.atWall()
		waypoints := group.Waypoints()
		arguments, end := path(car, roundTheWall...)
		s.expect(s.obey("tow", car, arguments) == "", "it is taken")
		for began := s.T; car.Pos.Dist(end) > 0.5; {
			before := car.Motion
			s.Run(0.04)
			// In Arma 2 a step is now and then a frame late.
			if s.T-began > 10 || car.Pos.Dist(before.Pos) > 0.45 || math.Abs(math.Remainder(car.Dir-before.Dir, 360)) > 12 || car.InWall() {
				s.Fatal("it is late, has jumped, or is in the wall", before, car.Motion)
			}
		}
		s.Run(10)
		s.expect(car.Pos.X > end.X+40 && car.Damage == 0 && group.Waypoints() == waypoints && !s.sent(`[[[55,55],`), "he drives on, unhurt")
	})
}

func TestATowThatCannotBeDrivenIsRefused(t *testing.T) {
	s := quiet(t)
	_, car := s.wedged(s.Server, start)
	spin, _ := path(car, leg{0, 90})
	tight, _ := path(car, leg{4, 90})
	long, _ := path(car, leg{160, 0})
	for arguments, want := range map[string]string{
		spin: "not drivable", tight: "not drivable", long: "not drivable",
		"[[[1000,1000,0],[1003,1000,0]],[90,90],5]": "not drivable",
		"[[[1000,1000,0],[1000,1001,0]],[90,90],5]": "not drivable",
		"[[[1000,1000,0],[1001,1000,0]],[90,90],7]": "not drivable",
		"[[[1000,1000,0],[1001,1000,0]],[90],5]":    "not drivable",
		"[[[1004,1000,0],[1005,1000,0]],[90,90],5]": "moved",
		"[[[1000,1000,0],[1000,1001,0]],[0,0],5]":   "moved",
	} {
		s.expect(s.obey("tow", car, arguments) == want, "it is refused", want, arguments)
	}
	s.expect(len(s.Moves) == 0, "nothing moves")

	_, tank := s.wedged(s.Server, at(1000, 2000))
	tank.Class = "T72"
	spin, _ = path(tank, leg{0, 90})
	s.expect(s.obey("tow", tank, spin) == "", "a tank may turn on the spot")
	s.Run(4)
	s.expect(math.Abs(tank.Dir-180) < 1 && tank.Pos.Dist(at(1000, 2000)) < 0.1, "it has", tank.Motion)
}

func TestATowStopsAtOnceForWhatIsInItsWayOrForbidsIt(t *testing.T) {
	beyond := func(p game.Vec) bool { return p.X > 1025 }
	for name, c := range map[string]struct {
		reason string
		befall func(*stage, *armatest.Group, *armatest.Object)
	}{
		"a wall":    {"blocked", func(s *stage, _ *armatest.Group, _ *armatest.Object) { s.AddWall(at(1025, 990), at(1025, 1010), 0.6) }},
		"a vehicle": {"blocked", func(s *stage, _ *armatest.Group, _ *armatest.Object) { s.AddVehicle("Ural", at(1026.1, 1000)) }},
		"water":     {"blocked", func(s *stage, _ *armatest.Group, _ *armatest.Object) { s.Sea = beyond }},
		"a cliff":   {"blocked", func(s *stage, _ *armatest.Group, _ *armatest.Object) { s.Steep = beyond }},
		"a player":  {"man near", func(s *stage, _ *armatest.Group, _ *armatest.Object) { s.Join("p", false, at(1024, 1001.4)) }},
		"one aboard": {"not watched", func(s *stage, _ *armatest.Group, v *armatest.Object) {
			s.Join("p", false, v.Pos).Player.Board(v, false)
		}},
		"a shot":     {"fight", func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.ShootNear() }},
		"an enemy":   {"fight", func(_ *stage, g *armatest.Group, _ *armatest.Object) { g.Combat, g.Enemy = true, true }},
		"damage":     {"damage", func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Damage = 0.05 }},
		"doStop":     {"standing", func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Driver().Stopped = true }},
		"a pause":    {"stopped", func(s *stage, _ *armatest.Group, _ *armatest.Object) { s.Server.Do("call winch_fnc_pause") }},
		"a handover": {"changed machine", func(s *stage, g *armatest.Group, _ *armatest.Object) { g.MoveTo(s.Join("hc", true, at(0, 0))) }},
		"a stop":     {"", func(s *stage, _ *armatest.Group, v *armatest.Object) { s.obey("stop", v, "[]") }},
		"no sidecar": {"", func(s *stage, _ *armatest.Group, _ *armatest.Object) { s.sidecar.stop() }},
	} {
		eachGame(t, func(s *stage) {
			group, car := s.wedged(s.Server, start)
			s.Run(6)
			arguments, _ := path(car, leg{60, 0})
			s.obey("tow", car, arguments)
			s.Run(3)
			c.befall(s, group, car)
			lastTowed := car.Pos
			for range 75 {
				s.Moves = nil
				s.Run(0.04)
				if slices.Contains(s.MovesOf(car), "setVelocityTransformation") {
					lastTowed = car.Pos
				}
			}
			s.Run(2)
			s.expect(lastTowed.X > 1010 && lastTowed.X < 1023.8 && !car.InWall() && (c.reason == "" || s.refused(c.reason)), "it has stopped short, and said why", name, lastTowed)
		})
	}
}

func TestATowCrossesABridgeButNotItsEdge(t *testing.T) {
	eachGame(t, func(s *stage) {
		s.Sea = func(p game.Vec) bool { return p.X > 1010 }
		s.Bridge = func(p game.Vec) bool { return math.Abs(p.Y-1000) < 4 }
		_, car := s.wedged(s.Server, start)
		arguments, _ := path(car, leg{30, 0}, leg{8, 90}, leg{10, 0})
		s.obey("tow", car, arguments)
		s.within(12, "it is stopped", func() bool { return s.refused("blocked") })
		s.expect(car.Pos.X > 1030 && s.Bridge(car.Pos), "it is on the deck", car.Pos)
	})
}

func TestTheAdaptivePolicyTowsACarRoundAWallInPlainView(t *testing.T) {
	for _, arma3 := range []bool{false, true} {
		s := open(t, setup{Config: armatest.Config{Arma3: arma3}})
		s.Join("p", false, at(1000, 1060))
		group, car := s.driving("UAZ")
		group.MoveTo(s.Join("hc", true, at(0, 0)))
		s.AddWall(at(1060, 985), at(1060, 1015), 2)
		s.within(60, "it is past the wall", func() bool { return car.Pos.X > 1100 })
		moves := s.MovesOf(car)
		s.expect(slices.Contains(moves, "setVelocityTransformation") && !slices.Contains(moves, "setPos") && car.Damage == 0 && group.Completed == 0, "by a tow, with no harm")
	}
}

func TestATankThatHasTurnedIntoTheWallsOfAnAlleyIsTurnedBackButNotDraggedThrough(t *testing.T) {
	for legs, blocked := range map[leg]bool{{0, 50}: false, {5, 0}: true} {
		s := quiet(t)
		_, tank := s.wedged(s.Server, start)
		tank.Class, tank.Dir = "T72", 40
		s.AddWall(at(980, 1003), at(1020, 1003), 2)
		s.AddWall(at(980, 997), at(1020, 997), 2)
		arguments, _ := path(tank, legs)
		s.obey("tow", tank, arguments)
		s.Run(5)
		s.expect(s.refused("blocked") == blocked && tank.InWall() == blocked && tank.Pos.Dist(start) < 0.3, "only the turn is made", legs, tank.Motion)
	}
}

func TestATowGoesOnFromWhereARollingHullHasGotTo(t *testing.T) {
	s := quiet(t)
	_, car := s.wedged(s.Server, start)
	arguments, _ := path(car, leg{20, 0})
	car.Pos.X += 2.5
	s.obey("tow", car, arguments)
	for range 25 {
		s.Run(0.04)
		s.expect(car.Pos.X >= 1002.5, "it is not jerked back", car.Pos)
	}
}

func TestATowSeesAThinPostWhereverItStands(t *testing.T) {
	for x := 1015.0; x < 1015.5; x += 0.1 {
		s := quiet(t)
		_, car := s.wedged(s.Server, start)
		s.AddPost(at(x, 1000.5))
		arguments, _ := path(car, leg{30, 0})
		s.obey("tow", car, arguments)
		s.within(6, "it is stopped", func() bool { return s.refused("blocked") })
	}
}
