package adapter_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
)

// route has the server send a command on its way, to be dropped after so many seconds.
func (s *stage) route(do string, subject *armatest.Object, arguments string, seconds float64) {
	s.Server.Do(`["77", "`+do+`", time + (_this select 1), _this select 0, `+arguments+`, 0] call winch_fnc_route`, subject, armatest.Value(seconds))
}

func (s *stage) refused(reason string) bool {
	return s.sent(`[[55,55],` + s.text("str toArray (_this select 0)", armatest.Value(reason)) + `]`)
}

// quiet is a mission whose policy does nothing for minutes.
func quiet(t *testing.T) *stage { return open(t, setup{settings: referencePolicy}) }

func TestAWedgedCarIsFreedWhereItRunsAndGoesOnWithItsOwnWaypoints(t *testing.T) {
	for _, arma3 := range []bool{false, true} {
		s := open(t, setup{Config: armatest.Config{Arma3: arma3}})
		hc := s.Join("hc", true, start) // it is no player, so it sees nothing
		group, car := s.wedged(hc, start)
		waypoints := group.Waypoints()
		s.within(300, "the car is freed", func() bool { return !car.Wedged })
		s.expect(group.Waypoints() == waypoints && group.Speed == "NORMAL", "its waypoints and speed are as they were")
		s.within(500, "it arrives", func() bool { return car.Pos.Dist(finish) < 10 })
		s.expect(!slices.ContainsFunc(s.Moves, func(m armatest.Move) bool { return m.Machine != hc }), "every command ran on the client")
		s.expect(len(hc.Lines("UNSTUCK_FIRED")) > 0 && len(s.Server.Lines("UNSTUCK_FIRED")) == 0, "the recovery is in the client's log")
		s.expect(len(s.Server.Lines("UNSTUCK_STRIKE")) > 0 && len(hc.Lines("UNSTUCK_STRIKE")) == 0, "the strike is in the server's")
		s.expect(len(hc.Lines("MISSINIT: missionName=Test, worldName=Testland, isMultiplayer=true, isServer=false")) == 1, "the client's log has the mission's start")
	}
}

func TestAfterAnErrandTheGroupGoesOn(t *testing.T) {
	for _, c := range []struct {
		do, arguments string
		byWaypoint    bool
	}{
		{"back_off", "[[970,1030,0]]", true}, {"detour", "[[[1000,1060,0],[970,1030,0]]]", true}, {"back_off", "[[970,1030,0]]", false},
	} {
		s := quiet(t)
		group := s.NewGroup(s.Server)
		car := group.AddCrewed("UAZ", start)
		if c.byWaypoint {
			group.AddWaypoint("MOVE", finish)
		} else {
			s.Server.Do("driver (_this select 0) doMove [4000,1000,0]", car)
		}
		waypoints := group.Waypoints()
		if c.do == "detour" {
			s.expect(s.obey(c.do, group, c.arguments) == "", "it is taken")
			s.within(20, "the first point", func() bool { return car.Pos.Dist(at(1000, 1060)) < 11 })
		} else {
			s.expect(s.obey(c.do, car, c.arguments) == "", "it is taken")
		}
		s.within(20, "the last point", func() bool { return car.Pos.Dist(at(970, 1030)) < 11 })
		s.within(30, "it goes on", func() bool { return car.Pos.X > 1100 })
		s.expect(group.Waypoints() == waypoints, "the waypoints are unchanged")
		s.expect(s.sent("[4000,1000,0]") && !s.sent("[970,1030,0],"+`""`), "the goal was never the errand's")
	}
}

func TestTheMissionsWordEndsAnErrand(t *testing.T) {
	for name, c := range map[string]struct {
		sqf string
		// then is where the car is a minute later, give or take.
		then game.Vec
	}{
		"doStop":        {"doStop driver _car", at(1000, 1030)},
		"no waypoint":   {"deleteWaypoint [_group, 1]", at(1000, 1030)},
		"another place": {"driver _car doMove [800, 1000, 0]", at(800, 1000)},
		"hold":          {"[_group] call winch_fnc_hold", at(1460, 1030)},
		"exclude":       {"[_group] call winch_fnc_exclude", at(1460, 1030)},
		"HOLD":          {`[_group, 1] setWaypointType "HOLD"`, at(1460, 1030)},
	} {
		s := quiet(t)
		group, car := s.wedged(s.Server, start)
		car.Wedged = false
		s.obey("detour", group, "[[[1000,1100,0],[1000,1300,0],[900,1300,0]]]")
		s.Run(4)
		s.Server.Do(`private ["_group", "_car"]; _group = _this select 0; _car = _this select 1;`+c.sqf, group, car)
		s.Run(1)
		s.expect(s.text(`str isNil {(_this select 0) getVariable "winch_errand"}`, car) == "true", "it is over", name)
		s.Run(map[bool]float64{true: 27, false: 59}[name == "another place"])
		s.expect(car.Pos.Dist(c.then) < 40, name, car.Pos)
	}
}

func TestATeleportEndsAnErrand(t *testing.T) {
	s := quiet(t)
	_, car := s.wedged(s.Server, start)
	s.obey("back_off", car, "[[970,1000,0]]")
	s.obey("place", car, "[[1100,1000,0]]")
	s.Run(5)
	s.expect(car.Pos.X > 1110, "it drives on")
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
	first, second := s.Join("hc1", true, start), s.Join("hc2", true, start)
	group, car := s.wedged(first, start)
	s.Run(7)
	s.route("hop", car, "[4]", 5)
	group.MoveTo(second)
	s.Run(5)
	s.expect(len(s.Moves) == 1 && s.Moves[0].Machine == second, "once, on the new machine", s.MovesOf(car))
}

func TestALateCommandIsDroppedAndReported(t *testing.T) {
	s := quiet(t)
	hc := s.Join("hc", true, start)
	_, car := s.wedged(hc, start)
	s.Run(7)
	hc.Lag = 6
	s.route("hop", car, "[4]", 5)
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
	s.expect(len(s.Server.Lines("UNSTUCK_FIRED")) > 0 && len(s.Moves) == 0, "it had decided, and nothing came of it", s.MovesOf(car))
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
		"a wall there":         {"spot taken", func(s *stage) { s.Blocked = func(p game.Vec) bool { return p == spot } }},
		"water there":          {"spot taken", func(s *stage) { s.Sea = func(p game.Vec) bool { return p == spot } }},
		"a player farther off": {"", func(s *stage) { s.Join("p", false, at(1150, 1000)) }},
	} {
		s := quiet(t)
		_, car := s.wedged(s.Join("hc", true, start), start)
		s.Run(7)
		car.Up = 0.6
		c.spoil(s)
		s.route("place", car, "[[1300,1000,0], 180]", 5)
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
	car.Up = -1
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
	s.within(30, "an order", func() bool { return strings.Contains(free.Waypoints(), "{{4000 1000 0} MOVE 40}] ") })
	s.Server.Do(`["Near", west] call winch_fnc_townTaken; ["Nowhere", west] call winch_fnc_townTaken; [_this select 0, "dance"] call winch_fnc_task`, free)
	s.within(30, "the next town", func() bool { return strings.Contains(free.Waypoints(), "{{9000 1000 0} MOVE 40}] ") })
	s.within(300, "the recycle hook", s.logs(hc, "recycled "+free.Name))
	s.expect(len(hc.Lines("released "+pinned.Name)) == 0 && free.Speed != "NORMAL", "the pinned one stays, and winch has set the other's gear")
	s.expect(len(s.Server.Lines("is not a known town"))+len(s.Server.Lines("is not a task")) == 2, "the mission's slips are logged")
	s.expect(len(s.Server.Lines("TOWNPOS|v1|Testland|Near|4000|1000")) == 1, "the towns are in the log")
}

func TestTheSelfTestGivesAVerdictOnEachCommand(t *testing.T) {
	for arma3, ending := range map[bool]string{false: `with failures: ["no goal after disableAI"]`, true: "with no failure"} {
		s := open(t, setup{settings: "winch_onRecycle = {};", Config: armatest.Config{Arma3: arma3}})
		player := s.Join("p", false, at(9000, 9000))
		s.Server.Do(map[bool]string{false: "[]", true: `[[1500, 1000], "M1A1"]`}[arma3] + " call winch_fnc_selfTest")
		s.within(600, "the self-test ends", s.logs(s.Server, "self-test: done, "+ending))
		for _, name := range strings.Fields("extension sidecar order detour release recycle remount swap_driver stop reverse back_off hop place regroup gear right") {
			s.expect(len(s.Server.Lines("self-test: "+name+": PASS")) == 1, "it passes", name)
		}
		s.expect(len(player.Chat) == 1, "the player is told")
		s.expect(s.Server.Do("count allGroups") == armatest.Value(1) && !s.sent(`"waypoint"`), "it leaves nothing behind, and the policy never saw it")
	}
}

func TestTheSelfTestCanFail(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Extension: func(string) string { return "" }}})
	s.Blocked = func(game.Vec) bool { return true }
	s.Server.Do("[] call winch_fnc_selfTest")
	s.within(600, "its failures", s.logs(s.Server, `self-test: done, with failures: ["extension","sidecar","no goal after disableAI","place"]`))
}
