package adapter_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
	"github.com/winch/winch/internal/testkit/interp"
)

func TestAWedgedCarIsFreedWhereItRunsAndGoesOnWithItsOwnWaypoints(t *testing.T) {
	for _, arma3 := range []bool{false, true} {
		s := open(t, setup{Config: armatest.Config{Arma3: arma3}})
		hc := s.Join("hc", true, start) // it is no player, so it sees nothing
		group, car := s.wedged(hc, start)
		waypoints := group.Waypoints()
		s.within(300, "the car is freed", func() bool { return !car.Wedged })
		s.expect(group.Waypoints() == waypoints && group.Speed == "NORMAL", "its waypoints and speed are as they were")
		s.within(500, "it arrives", func() bool { return car.Pos.Dist(finish) < 12 })
		s.expect(!slices.ContainsFunc(s.Moves, func(m armatest.Move) bool { return m.Machine != hc }), "every command ran on the client")
		s.expect(len(hc.Lines("UNSTUCK_FIRED")) > 0 && len(s.Server.Lines("UNSTUCK_FIRED")) == 0, "the recovery is in the client's log")
		s.expect(len(s.Server.Lines("UNSTUCK_STRIKE")) > 0 && len(hc.Lines("UNSTUCK_STRIKE")) == 0, "the strike is in the server's")
		s.expect(len(hc.Lines("MISSINIT: missionName=Test, worldName=Testland, isMultiplayer=true, isServer=false")) == 1, "the client's log has the mission's start")
	}
}

func TestCommandsThatDoNotFitAreRefused(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Arma3: true}})
	group, car := s.wedged(s.Server, start)
	const right = ",1000,0.5],[0,0,1],[0,0,0]]"
	s.expect(s.obey("order", group, "[[0,0,0],[]]") == "the mission steers" && s.obey("gear", group, `["FULL"]`) == "the mission steers", "its waypoints are its own")
	s.expect(s.obey("release", group, "[]") == "no hook" && s.obey("right", car, "[[1100"+right) == "moved", "no hook, and not where it was")
	dismount(func(*armatest.Object) {})(s, group, car)
	s.expect(s.obey("hop", car, "[4]") == "empty", "an empty car is not shoved")
	car.Towed = true
	s.expect(s.obey("right", car, "[[1000"+right) == "towed" && len(s.Moves) == 0, "nothing has moved")
}

func TestADriverIsSwappedWhereTheCrewIsLocal(t *testing.T) {
	s := open(t, setup{})
	group := s.NewGroup(s.Join("hc", true, at(0, 0)))
	car := s.AddVehicle("UAZ", start)
	group.AddMan(start).Board(car, false)
	group.AddWaypoint("MOVE", finish)
	s.within(30, "it drives", func() bool { return car.Pos.X > 1020 })
	s.expect(slices.Equal(s.MovesOf(car), []string{"moveOut"}), "he went straight to the wheel", s.MovesOf(car))
}

func TestACommandFollowsItsVehicleToAnotherMachineAndRunsOnce(t *testing.T) {
	s := quiet(t)
	first, second := s.Join("hc1", true, at(0, 0)), s.Join("hc2", true, at(0, 0))
	group, car := s.wedged(first, start)
	s.Run(7)
	s.route("hop", car, "[4]")
	group.MoveTo(second)
	s.Run(5)
	s.expect(slices.Equal(s.MovesOf(car), []string{"setPosASL", "setVelocity"}) && s.Moves[0].Machine == second, "once, on the new machine", s.MovesOf(car))
}

func TestALateCommandIsDroppedAndReported(t *testing.T) {
	s := quiet(t)
	hc := s.Join("hc", true, start)
	_, car := s.wedged(hc, start)
	s.Run(7)
	hc.Lag = 6
	s.route("hop", car, "[4]")
	s.Run(20)
	s.expect(len(s.Moves) == 0 && s.refused("late") && len(s.Server.Lines("winch: hop was dropped: late")) == 1, "it is refused as late")
}

func TestAnAnswerThatAStalledSidecarHeldBackMovesNothing(t *testing.T) {
	s := open(t, setup{})
	_, car := s.wedged(s.Server, start)
	s.Run(5)
	s.sidecar.Stalled = true
	s.Run(40)
	car.Wedged = false
	s.Run(10)
	s.sidecar.Stalled = false
	s.Run(10)
	s.expect(len(s.Server.Lines("UNSTUCK_FIRED")) > 0 && !slices.ContainsFunc(s.Moves, forceful), "it had decided, and nothing came of it", s.MovesOf(car))
}

func TestATeleportIsCheckedAgain(t *testing.T) {
	spot := at(1300, 1000)
	for name, c := range map[string]struct {
		reason string
		spoil  func(*stage)
	}{
		"a player at the hull": {"player near", func(s *stage) { s.Join("p", false, at(1000, 1090)) }},
		"a player at the spot": {"player near", func(s *stage) { s.Join("p", false, at(1300, 1090)) }},
		"a dead player":        {"player near", func(s *stage) { s.Join("p", false, at(1300, 1090)).Player.Dead = true }},
		"a vehicle there":      {"spot taken", func(s *stage) { s.AddVehicle("UAZ", spot) }},
		"a wreck there":        {"spot taken", func(s *stage) { s.AddVehicle("UAZ", spot).Dead = true }},
		"a wall there":         {"spot taken", func(s *stage) { s.Blocked = func(p game.Vec) bool { return p == spot } }},
		"water there":          {"spot taken", func(s *stage) { s.Sea = func(p game.Vec) bool { return p == spot } }},
		"a player farther off": {"", func(s *stage) { s.Join("p", false, at(1150, 1000)) }},
	} {
		s := quiet(t)
		_, car := s.wedged(s.Join("hc", true, start), start)
		s.Run(7)
		car.Up = 0.6
		c.spoil(s)
		s.route("place", car, "[[1300,1000,0], 180]")
		s.Run(0.2)
		if c.reason == "" {
			s.expect(car.Pos.Dist(spot) < 1 && car.Up == 1 && slices.Equal(s.MovesOf(car), []string{"setDir", "setPos", "setVectorUp", "setVelocity"}), name, car.Motion)
			continue
		}
		s.Run(3)
		s.expect(len(s.Moves) == 0 && s.refused(c.reason), name)
	}
}

func TestOnlyTheFixedCommandsRun(t *testing.T) {
	s := quiet(t)
	_, car := s.wedged(s.Server, start)
	s.expect(s.obey("call", car, "[{winch_hacked = 1}]") == "unknown command" && s.Server.Get("winch_hacked") == nil, "no code is run")
}

func TestADeadDriverIsReplacedAndACrewGetsBackIn(t *testing.T) {
	s := open(t, setup{})
	hc := s.Join("hc", true, at(0, 0))
	_, driverless := s.wedged(hc, start)
	_, left := s.wedged(hc, at(1000, 2000))
	driverless.Wedged, left.Wedged, driverless.Driver().Dead = false, false, true
	gunner := driverless.Crew()[0]
	for _, man := range left.Crew() {
		man.GetOut()
	}
	s.within(60, "both drive on", func() bool { return driverless.Pos.X > 1050 && left.Pos.X > 1050 })
	s.expect(len(left.Crew()) == 3 && driverless.Driver() != gunner, "all are aboard, and the gunner has kept his gun")
}

func TestAFlippedCarIsRightedThoughItsCrewHasLeftIt(t *testing.T) {
	s := open(t, setup{})
	group, car := s.wedged(s.Server, start)
	car.Wedged = false
	s.Run(10)
	car.Up, car.Vel = -1, game.Vec{}
	spare := s.AddVehicle("UAZ", at(0, 0))
	for _, man := range car.Crew() {
		man.GetOut()
		s.Server.Do("(_this select 0) assignAsCargo (_this select 1)", man, spare)
	}
	s.within(40, "it is righted", func() bool { return car.Up == 1 })
	s.expect(group.Leader().Vehicle() != car, "with nobody in it")
}

func TestTownsModeOrdersReleasesAndRecycles(t *testing.T) {
	s := open(t, setup{
		settings: `winch_settings = [["STUCK_SECS", 20], ["WEDGE_PERIOD", 5], ["TOWN_PERIOD", 10], ["FAILED_JOURNEYS_RECYCLE", 1], ["RECOVERY_SNAP_TIER", 99]];
			winch_onRelease = {diag_log ("released " + str (_this select 0))}; winch_onRecycle = {diag_log ("recycled " + str (_this select 0))};`,
		init: `[["Near", [4000, 1000], east], ["Far", [9000, 1000], east]] call winch_fnc_setTowns;`,
	})
	hc := s.Join("hc", true, at(0, 0))
	free, _ := s.wedged(hc, start)
	pinned, _ := s.wedged(hc, at(1000, 2000))
	s.Server.Do(`{[_x, "defense", [0, 0]] call winch_fnc_task} forEach _this; [_this select 1] call winch_fnc_pin`, free, pinned)
	s.within(60, "the release hook", s.logs(hc, "released "+free.Name))
	s.within(30, "an order", func() bool { return strings.Contains(free.Waypoints(), "MOVE [4000,1000] 40, at") })
	s.Server.Do(`["Near", west] call winch_fnc_townTaken; ["Nowhere", west] call winch_fnc_townTaken; [_this select 0, "dance"] call winch_fnc_task`, free)
	s.within(30, "the next town", func() bool { return strings.Contains(free.Waypoints(), "MOVE [9000,1000] 40, at") })
	s.within(300, "the recycle hook", s.logs(hc, "recycled "+free.Name))
	s.expect(len(hc.Lines("released "+pinned.Name)) == 0 && free.Speed != "NORMAL", "the pinned one stays, and winch has set the other's gear")
	s.expect(len(s.Server.Lines("is not a known town"))+len(s.Server.Lines("is not a task")) == 2, "the mission's slips are logged")
	s.expect(len(s.Server.Lines("TOWNPOS|v1|Testland|Near|4000|1000")) == 1, "the towns are in the log")
}

func forceful(m armatest.Move) bool {
	return m.Command != "doFollow" && m.Command != "setCurrentWaypoint"
}

func TestADriverIsSwappedInALockedVehicleWhetherDeadOrUnconscious(t *testing.T) {
	for _, dead := range []bool{false, true} {
		eachGame(t, func(s *stage) {
			_, car := s.driving("UAZ")
			old := car.Driver()
			old.Dead, old.Unconscious, car.Locked = dead, !dead, true
			s.Run(7)
			s.expect(s.frame().Vehicles[0].NoDriver, "it has no driver")
			s.expect(s.obey("swap_driver", car, "[]") == "", "it is taken")
			s.within(10, "it drives", func() bool { return car.Pos.X > 1010 })
			s.expect(car.Locked && car.Driver() != old && (old.Vehicle() == car) != dead, "it is still locked, and a living man is still aboard")
		})
	}
}

func TestACommandThatHadNoEffectIsReported(t *testing.T) {
	for do, c := range map[string]struct {
		arguments, reason string
		spoil             func(*armatest.Object)
	}{
		"reverse":  {"[6]", "no effect", func(*armatest.Object) {}},
		"hop":      {"[4]", "no effect", func(v *armatest.Object) { v.Frozen = true }},
		"right":    {"[[1000,1000,0.5],[0,0,1],[0,0,0]]", "no effect", func(v *armatest.Object) { v.Up = 0 }},
		"back_off": {"[[980,1000,0]]", "not reached", func(*armatest.Object) {}},
		"replan":   {"[]", "no effect", func(v *armatest.Object) { v.Unwilling = true }},
	} {
		s := quiet(t)
		group, car := s.wedged(s.Server, start)
		if do == "right" {
			car.Up = 0
		}
		s.expect(s.obey(do, map[bool]interp.Value{false: car, true: group}[do == "replan"], c.arguments) == "", "it is taken", do)
		c.spoil(car)
		s.within(45, do+" is refused", func() bool { return s.refused(c.reason) })
	}
}

func TestAPausedMissionMovesNothingUntilItIsResumed(t *testing.T) {
	s := open(t, setup{})
	_, car := s.wedged(s.Join("hc", true, at(0, 0)), start)
	s.Server.Do("call winch_fnc_pause")
	s.Run(90)
	s.expect(len(s.Moves) == 0 && s.frame().Paused, "nothing moves")
	s.Server.Do("call winch_fnc_resume")
	s.within(300, "the car is freed", func() bool { return !car.Wedged })
}
