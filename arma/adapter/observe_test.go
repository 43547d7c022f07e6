package adapter_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
)

const optOut = `(_this select 0) setVariable ["winch_exclude", true, true]`

// standers are the ways of meaning to stand. Each is applied to a wedged car with a waypoint.
var standers = map[string]struct {
	arma3 bool
	apply func(*stage, *armatest.Group, *armatest.Object)
}{
	"no waypoint": {apply: func(s *stage, g *armatest.Group, _ *armatest.Object) {
		s.Server.Do("deleteWaypoint [_this select 0, 1]", g)
	}},
	"finished waypoints": {apply: func(s *stage, g *armatest.Group, _ *armatest.Object) {
		s.Server.Do("[_this select 0, 1] setWaypointCompletionRadius 99999", g)
		s.Run(0.2)
		s.Server.Do("[_this select 0, 1] setWaypointCompletionRadius 0", g)
	}},
	"HOLD":    {apply: reached("HOLD")},
	"SENTRY":  {apply: reached("SENTRY")},
	"GUARD":   {apply: reached("GUARD")},
	"DISMISS": {apply: reached("DISMISS")},
	"within its radius": {apply: func(s *stage, g *armatest.Group, _ *armatest.Object) {
		s.Server.Do(`[_this select 0, 1] setWaypointType "TR UNLOAD"; [_this select 0, 1] setWaypointCompletionRadius 99999`, g)
	}},
	"HOLD in mode defense": {apply: func(s *stage, g *armatest.Group, v *armatest.Object) {
		s.Server.Do(`[_this select 0, "defense", [0, 0]] call winch_fnc_task; _this call winch_fnc_pin`, g)
		reached("HOLD")(s, g, v)
	}},
	"held in mode towns": {apply: func(s *stage, g *armatest.Group, _ *armatest.Object) {
		s.Server.Do(`[_this select 0, "towns"] call winch_fnc_task; _this call winch_fnc_hold`, g)
	}},
	"waiting for a leader who stands": {apply: func(_ *stage, g *armatest.Group, v *armatest.Object) {
		g.Leader().GetOut()
		g.Leader().Pos, g.Leader().Stopped = v.Pos.Add(at(60, 0)), true
	}},
	"in its place beside a leader on foot": {apply: func(_ *stage, g *armatest.Group, _ *armatest.Object) { g.Leader().GetOut() }},
	"its crew stands outside":              {apply: dismount(func(man *armatest.Object) { man.Stopped = true })},
	"its crew walks on":                    {apply: dismount(func(man *armatest.Object) { man.Vel.Y = 2 })},
	"stop":                                 {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Driver().Halted = true }},
	"disableAI while driving":              {true, func(s *stage, _ *armatest.Group, v *armatest.Object) { s.Run(0.2); v.Driver().Disabled = true }},
	"a terminal steers it":                 {true, func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Piloted = true }},
	"doStop":                               {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Driver().Stopped = true }},
	"disableAI":                            {true, func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Driver().Disabled = true }},
	"its group is opted out":               {apply: func(s *stage, g *armatest.Group, _ *armatest.Object) { s.Server.Do(optOut, g) }},
	"it is opted out":                      {apply: func(s *stage, _ *armatest.Group, v *armatest.Object) { s.Server.Do(optOut, v) }},
	"no fuel":                              {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Dry = true }},
	"broken":                               {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Broken = true }},
	"not simulated":                        {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Frozen = true }},
	"static weapon":                        {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Class = "M2StaticMG" }},
	"aircraft":                             {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Class = "Mi17" }},
	"boat":                                 {apply: func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Class = "Zodiac" }},
	"towed":                                {true, func(_ *stage, _ *armatest.Group, v *armatest.Object) { v.Towed = true }},
	"Zeus": {apply: func(s *stage, _ *armatest.Group, v *armatest.Object) {
		s.Server.Do(`(_this select 0) setVariable ["bis_fnc_moduleRemoteControl_owner", _this select 0, true]`, v.Driver())
	}},
	"a player aboard": {apply: func(s *stage, _ *armatest.Group, v *armatest.Object) {
		s.Join("p", false, v.Pos).Player.Board(v, false)
	}},
	"excluded": {apply: func(s *stage, g *armatest.Group, _ *armatest.Object) { s.Server.Do("_this call winch_fnc_exclude", g) }},
	"held": {apply: func(s *stage, _ *armatest.Group, v *armatest.Object) {
		s.Server.Do("_this call winch_fnc_hold", v.Driver())
	}},
	"on foot": {apply: func(s *stage, _ *armatest.Group, v *armatest.Object) {
		s.Server.Do("deleteVehicle (_this select 0)", v)
	}},
}

func dismount(then func(*armatest.Object)) func(*stage, *armatest.Group, *armatest.Object) {
	return func(_ *stage, _ *armatest.Group, v *armatest.Object) {
		for _, man := range v.Crew() {
			man.GetOut()
			then(man)
		}
	}
}

func reached(kind string) func(*stage, *armatest.Group, *armatest.Object) {
	return func(s *stage, g *armatest.Group, _ *armatest.Object) {
		s.Server.Do(`[_this select 0, 1] setWaypointType "`+kind+`"; [_this select 0, 1] setWaypointCompletionRadius 99999`, g)
	}
}

func TestWhatMeansToStandIsNeverStruck(t *testing.T) {
	for _, settings := range []string{"", `winch_settings = [["STUCK_SECS", 20], ["TOWN_PERIOD", 10], ["WEDGE_PERIOD", 10]];`} {
		for _, arma3 := range []bool{false, true} {
			s := open(t, setup{settings: settings, init: `[["A", [0, 0], east]] call winch_fnc_setTowns;`, Config: armatest.Config{Arma3: arma3}})
			hc := s.Join("hc", true, at(0, 0))
			y := 2000.0
			for _, name := range slices.Sorted(maps.Keys(standers)) {
				y += 500
				if arma3 || !standers[name].arma3 {
					group, car := s.wedged(hc, at(1000, y))
					group.Name = name
					standers[name].apply(s, group, car)
				}
			}
			control, car := s.wedged(hc, start)
			s.Run(90)
			for _, line := range s.Server.Lines("UNSTUCK_STRIKE") {
				s.expect(strings.Contains(line, control.Name), "only the control is struck", line)
			}
			for _, move := range s.Moves {
				s.expect(move.Object == car, "only the control is moved", move.Command, move.Object.Pos)
			}
			s.expect(len(s.Moves) > 0, "the control is moved")
		}
	}
}

// The sample is up to five seconds old, so the guard must not rest on it.
func TestWhatHasJustComeToStandIsNeverShoved(t *testing.T) {
	for name, stander := range standers {
		s := open(t, setup{Config: armatest.Config{Arma3: stander.arma3}})
		group, car := s.wedged(s.Server, start)
		s.expect(s.obey("stop", car, "[]") == "", "a wedged car may be shoved")
		stander.apply(s, group, car)
		s.Moves = nil
		for do, arguments := range map[string]string{
			"stop": "[]", "reverse": "[6]", "hop": "[4]", "back_off": "[[980,1000,0]]", "place": "[[1100,1000,0]]", "swap_driver": "[]",
		} {
			s.expect(s.obey(do, car, arguments) != "", "it is refused", name, do)
		}
		s.expect(s.obey("detour", group, "[[[980,1000,0]]]") != "" && s.obey("place", group, "[[1100,1000,0]]") != "" && s.obey("remount", group, "[]") != "", "the group's are refused", name)
		s.expect(len(s.Moves) == 0, "nothing moves", name)
	}
}

func TestWhatMeansToMoveIsFound(t *testing.T) {
	for name, apply := range map[string]func(*armatest.Group, *armatest.Object){
		"LEADER DIRECT":           func(_ *armatest.Group, v *armatest.Object) { v.Planning = "LEADER DIRECT" },
		"VEHICLE PLANNED":         func(_ *armatest.Group, v *armatest.Object) { v.Planning = "VEHICLE PLANNED" },
		"no expected destination": func(_ *armatest.Group, v *armatest.Object) { v.Planning = "empty" },
		"DoNotPlanFormation": func(g *armatest.Group, v *armatest.Object) {
			g.Leader().GetOut()
			g.Leader().Pos.X += 80
			v.Planning = "DoNotPlanFormation"
		},
		"COMBAT with no enemy":      func(g *armatest.Group, _ *armatest.Object) { g.Combat = true },
		"far behind a leader afoot": func(g *armatest.Group, _ *armatest.Object) { g.Leader().GetOut(); g.Leader().Pos.X += 80 },
	} {
		s := open(t, setup{})
		apply(s.wedged(s.Server, start))
		s.within(45, name, func() bool { return len(s.Moves) > 0 })
	}
}

func TestATeamInAFirefightIsNotShoved(t *testing.T) {
	s := open(t, setup{})
	group, _ := s.wedged(s.Server, start)
	group.Combat, group.Enemy = true, true
	s.Run(180)
	s.expect(!slices.ContainsFunc(s.Moves, forceful), "nothing moves")
}

func TestAVehicleBelongsToItsDriversGroup(t *testing.T) {
	s := open(t, setup{})
	drivers, truck := s.wedged(s.Server, start)
	riders := s.NewGroup(s.Server)
	riders.AddMan(start).Board(truck, false)
	riders.AddWaypoint("MOVE", finish)
	s.within(60, "a strike", s.logs(s.Server, "UNSTUCK_STRIKE|team="+drivers.Name))
	s.expect(strings.Count(s.sidecar.lastFrame(), `"waypoint"`) == 1, "one team is watched")
}

func TestGroupsOnFootAreWatchedOnlyIfAsked(t *testing.T) {
	for settings, want := range map[string]int{"": 1, "winch_watchFoot = true;": 2} {
		s := open(t, setup{settings: settings})
		for range 2 {
			s.NewGroup(s.Server).AddMan(start)
		}
		s.Server.Do("[allGroups select 0] call winch_fnc_watch")
		s.Run(15)
		s.expect(strings.Count(s.sidecar.lastFrame(), `"waypoint"`) == want, "so many are watched", want)
	}
}

func TestANameThatIsUsedAgainGetsANewID(t *testing.T) {
	s := open(t, setup{})
	ids := map[string]bool{}
	for range 3 {
		group, _ := s.wedged(s.Server, start)
		s.Run(12)
		s.expect(group.Name == "B 1-1-A", "the game reuses the name")
		ids[regexp.MustCompile(`\[\["([\d.]+)",\[66,`).FindStringSubmatch(s.sidecar.lastFrame())[1]] = true
		group.Delete()
	}
	s.Run(12)
	s.expect(len(ids) == 3, "each has its own", ids)
	s.expect(s.Server.Do("count winch_ids + count winch_groups") == armatest.Value(0), "the dead are forgotten")
}

func TestNamesStayTextInBothGames(t *testing.T) {
	for _, arma3 := range []bool{false, true} {
		s := open(t, setup{Config: armatest.Config{Arma3: arma3}, init: `[["Zelen ""A"" | Ж", [4000, 1000], east]] call winch_fnc_setTowns;`})
		group, _ := s.wedged(s.Server, start)
		group.Name = `"];call{x}|Ж`
		s.Server.Do(`[_this select 0, "towns", "Zelen ""A"" | Ж"] call winch_fnc_task`, group)
		s.within(130, "a dispatch", s.logs(s.Server, `ASSAULT_DISPATCH|team="];call{x}¦Ж|town=Zelen "A" ¦ Ж|`))
	}
}

func TestTimeKeepsItsFractionOnTheSecondDay(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Start: 150_000}})
	_, car := s.wedged(s.Join("hc", true, at(0, 0)), start)
	s.within(300, "the car is freed", func() bool { return !car.Wedged })
	s.expect(slices.ContainsFunc(s.sidecar.Sent, regexp.MustCompile(`^\["frame",\[150000,\d+\.\d+\]`).MatchString), "times have fractions")
}

func TestABrokenVehicleCostsNoOther(t *testing.T) {
	s := open(t, setup{})
	_, broken := s.wedged(s.Server, at(1000, 3000))
	_, car := s.wedged(s.Server, start)
	broken.Frozen, broken.Vel.X = true, 1e99 // which is infinite in the game
	s.within(300, "the other is freed", func() bool { return !car.Wedged })
	s.expect(s.sent("1.#INF"), "the broken number was sent")
}

func TestWaterIsNotABridgeNorASwim(t *testing.T) {
	s := open(t, setup{})
	s.Sea = func(game.Vec) bool { return true }
	_, car := s.wedged(s.Server, start)
	for _, c := range []struct {
		class       string
		wet         bool
		speed, want any
	}{{"UAZ", false, 0.0, false}, {"UAZ", true, 3.0, true}, {"LAV25", true, 3.0, false}, {"LAV25", true, 0.0, true}} {
		car.Class, car.Wet, car.Vel.X = c.class, c.wet, c.speed.(float64)
		s.expect(s.Server.Do("(_this select 0) call winch_fnc_isWet", car) == armatest.Value(c.want), "wet as expected", c)
	}
}

func TestRoadsAreSurveyedInTheBackgroundAndOnce(t *testing.T) {
	var roads []game.Road
	for i := range 40 {
		road := game.Road{Kind: game.RoadTrail}
		for x := range 100 {
			road.Points = append(road.Points, at(25*float64(x), 200*float64(i)))
		}
		roads = append(roads, road)
	}
	config := armatest.Config{Roads: roads, Arma3: true}
	s := open(t, setup{Config: config})
	_, car := s.wedged(s.Server, start)
	s.within(40, "a recovery without roads", func() bool { return len(s.MovesOf(car)) > 0 })
	s.expect(!s.sent(`],true]`), "the survey is still going on")
	s.within(120, "the survey ends", func() bool { return s.Server.Do("winch_surveying") == armatest.Value(false) })

	kept, err := s.sidecar.config.Maps.Roads("Testland", s.text("call winch_fnc_mapVersion"))
	if err != nil {
		t.Fatal(err)
	}
	links := 0
	for _, road := range kept {
		s.expect(road.Kind == game.RoadTrail, "Arma 3 tells the kind")
		links += len(road.Points) - 1
	}
	s.expect(links == 40*99, "each link is there once", links)

	s.sidecar.Sent = nil
	next := open(t, setup{Config: config, sidecar: s.sidecar})
	next.Run(10)
	s.expect(s.sent(`["frame"`) && !s.sent(`["roads"`), "the next mission has them already")
}

func TestPassengersWhoWereSetDownAreOrderedAboardOnlyIfWinchSteers(t *testing.T) {
	for mode, ordered := range map[string]bool{"waypoint": false, "towns": true} {
		s := open(t, setup{init: `[["A", [4000, 1000], east]] call winch_fnc_setTowns;`})
		group, car := s.wedged(s.Server, start)
		car.Wedged = false
		s.Server.Do(`[_this select 0, "`+mode+`"] call winch_fnc_task; (_this select 1) assignAsCargo (_this select 2)`, group, group.AddMan(start.Add(at(150, 5))), car)
		s.Run(30)
		s.expect(slices.Contains(s.MovesOf(car), "orderGetIn") == ordered, "ordered aboard", mode, s.MovesOf(car))
	}
}

func TestAnOverturnedVehicleIsNotTakenForBroken(t *testing.T) {
	s := open(t, setup{})
	_, car := s.wedged(s.Server, start)
	car.Up = 0
	s.expect(s.obey("place", car, "[[1100,1000,0]]") == "", "it may be teleported")
}
