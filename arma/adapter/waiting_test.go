package adapter_test

import (
	"testing"

	"github.com/winch/winch/internal/testkit/armatest"
)

func TestAHaltThatIsMeantIsWaitingAndGetsNoCommand(t *testing.T) {
	stopShort := func(timeout float64, condition string) func(*stage, *armatest.Group, *armatest.Object) {
		return func(s *stage, g *armatest.Group, v *armatest.Object) {
			s.Server.Do("deleteWaypoint [_this select 0, 2]; deleteWaypoint [_this select 0, 1]", g)
			g.AddWaypoint("MOVE", at(1035, 1000))
			g.HoldLastWaypoint(timeout, condition)
			v.Precision = 40
		}
	}
	for name, c := range map[string]struct {
		arma3 bool
		halt  func(*stage, *armatest.Group, *armatest.Object)
	}{
		"its own man boards": {halt: func(_ *stage, g *armatest.Group, v *armatest.Object) { g.AddMan(at(1000, 1090)).OrderIn(v) }},
		"another group's boards": {halt: func(s *stage, _ *armatest.Group, v *armatest.Object) {
			s.NewGroup(s.Server).AddMan(at(1000, 1090)).OrderIn(v)
		}},
		"another machine's boards": {halt: func(s *stage, _ *armatest.Group, v *armatest.Object) {
			s.NewGroup(s.Join("hc", true, start)).AddMan(at(1000, 1090)).OrderIn(v)
		}},
		"a passenger gets out": {halt: func(s *stage, _ *armatest.Group, v *armatest.Object) {
			passenger := s.NewGroup(s.Server).AddMan(start)
			passenger.Board(v, false)
			passenger.Leaving = true
		}},
		"a timeout":   {halt: stopShort(100, "")},
		"a condition": {halt: stopShort(0, "gateIsOpen")},
		"limitSpeed":  {true, func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.SpeedLimit = 0.01 }},
	} {
		s := open(t, setup{Config: armatest.Config{Arma3: c.arma3}})
		group, truck := s.driving("UAZ")
		c.halt(s, group, truck)
		s.Run(25)
		s.expect(s.team().Waiting && !s.team().GaveUp, "it is waiting", name)
		s.Run(50)
		s.expect(len(s.Moves) == 0, "it is left alone", name, s.MovesOf(truck))
	}
}

func TestAWedgedCarIsNotWaiting(t *testing.T) {
	eachGame(t, func(s *stage) {
		group, _ := s.wedged(s.Server, start)
		group.HoldLastWaypoint(100, "gateIsOpen")
		s.Run(20)
		s.expect(!s.team().Waiting && !s.team().GaveUp, "a far waypoint's condition does not count")
	})
}

func TestAConvoyUnderFireIsInCombatWhateverItsBehaviour(t *testing.T) {
	for name, c := range map[string]struct {
		combat bool
		befall func(*stage, *armatest.Group, *armatest.Object)
	}{
		"a shot near":   {true, func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.ShootNear() }},
		"a hit":         {true, func(s *stage, _ *armatest.Group, v *armatest.Object) { v.HitBy(s.AddVehicle("T72", at(0, 0))) }},
		"a known enemy": {true, func(_ *stage, g *armatest.Group, _ *armatest.Object) { g.Enemy = true }},
		"a collision":   {false, func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.HitBy(v) }},
	} {
		for _, behaviour := range []string{"CARELESS", "STEALTH"} {
			s := quiet(t)
			group, car := s.wedged(s.Server, start)
			group.Behaviour = behaviour
			s.Run(8)
			c.befall(s, group, car)
			s.Run(3)
			s.expect(s.team().Leader.Combat == c.combat, "combat is as it should be", name, behaviour)
			group.Enemy = false
			s.Run(31)
			s.expect(!s.team().Leader.Combat, "the fight is over", name, behaviour)
		}
	}
}
