package engine_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

func TestChoiceOfTarget(t *testing.T) {
	for _, c := range []struct {
		name     string
		settings set
		change   func(s *stage, second *game.Team, hull *game.Vehicle)
		want     string
	}{
		{"the nearest that no team of the side has", nil, func(*stage, *game.Team, *game.Vehicle) {}, "B"},
		{"the host's wish, though another team has it", nil, func(_ *stage, t *game.Team, _ *game.Vehicle) { t.Target = "A" }, "A"},
		{"not a wish for a town of its own", nil, func(s *stage, t *game.Team, _ *game.Vehicle) { t.Target, s.world.Towns[2].Owner = "C", game.West }, "B"},
		{"another side's team does not count", nil, func(_ *stage, t *game.Team, _ *game.Vehicle) { t.Side = game.East }, "A"},
		{"mounted at its reach", set{"ASSAULT_REACH_MOUNTED": 6000}, func(*stage, *game.Team, *game.Vehicle) {}, "B"},
		{"mounted beyond its reach", set{"ASSAULT_REACH_MOUNTED": 5999.9}, func(*stage, *game.Team, *game.Vehicle) {}, "A"},
		{"on foot at its reach", set{"ASSAULT_REACH_FOOT": 6000}, func(_ *stage, t *game.Team, _ *game.Vehicle) { t.Leader.Vehicle = "" }, "B"},
		{"on foot beyond its reach", nil, func(_ *stage, t *game.Team, _ *game.Vehicle) { t.Leader.Vehicle = "" }, "A"},
		{"an aircraft has the reach on foot", nil, func(_ *stage, _ *game.Team, v *game.Vehicle) { v.Kind = game.KindAir }, "A"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, c.settings)
			second, hull := s.addTeam("U")
			c.change(s, second, hull)
			s.at(0)
			s.targets("A", c.want)
		})
	}
}

func TestASideWithNoEnemyTownGetsNoOrders(t *testing.T) {
	s := newStage(t, nil)
	s.frame.Owners = map[string]game.Side{"A": game.West, "B": game.West, "C": game.West}
	s.until(120)
	s.frame.Owners = map[string]game.Side{"C": game.East}
	s.until(240)
	s.sent(game.DoOrder, 240)
	s.targets("C")
}

func TestAChangedWishGetsAnOrderAndIsNoFailure(t *testing.T) {
	s := newStage(t, set{"FAILED_JOURNEYS_RECYCLE": 1, "STUCK_SECS": 9999})
	for i, wish := range []string{"", "A", "C", "C", ""} {
		s.team.Target = wish
		s.at(120 * float64(i))
	}
	s.sent(game.DoOrder, 0, 240)
	s.targets("A", "C")
	s.logged(game.EventRecycle)
}

func TestAReissueKeepsTheBreadcrumbsTime(t *testing.T) {
	s := newStage(t, nil)
	s.until(840)
	orders := s.sent(game.DoOrder, 0, 240, 360, 480, 720, 840)
	s.equal("tiers", fieldOf(orders, func(c game.Command) int { return c.Tier }), []int{0, 1, 2, 3, 4, 0})
	s.equal("seqs", fieldOf(orders, func(c game.Command) int { return c.Seq }), []int{1, 2, 3, 4, 5, 6})
	s.equal("reissues", fieldOf(s.events(game.EventDispatch), func(e game.Event) bool { return e.Reissue }), []bool{false, true, true, false, true, false})
	s.tiers(game.EventStrike, 1, 2, 3, 4)
	s.targets("A", "A", "A", "A", "A", "B")
}

func TestATeamsBarEndsWhenItsCooldownIsUp(t *testing.T) {
	for cooldown, want := range map[float64]string{240: "A", 240.1: "C"} {
		s := newStage(t, set{"STUCK_ABANDON": 0, "BLACKLIST_COOLDOWN": cooldown})
		s.until(480)
		s.targets("A", "B", want)
	}
}

func TestWithEveryTownBlacklistedTheListIsClearedAndThePresentTargetKept(t *testing.T) {
	s := newStage(t, set{"STUCK_ABANDON": 0, "BLACKLIST_COOLDOWN": 9999, "ASSAULT_TIMEOUT": 1})
	s.until(960)
	s.targets("A", "B", "C", "C", "A")
}

// abandonTogether has teams wished to A give it up at 240, and then a new team wished there at 360.
func abandonTogether(t *testing.T, settings set, teams ...string) *stage {
	s := newStage(t, settings)
	s.team.Target = "A"
	for _, id := range teams {
		team, _ := s.addTeam(id)
		team.Target = "A"
	}
	s.until(240)
	s.frame.Teams = s.frame.Teams[:0]
	late, _ := s.addTeam("late")
	late.Target = "A"
	s.at(360)
	return s
}

func TestSideBarNeedsEnoughDifferentTeams(t *testing.T) {
	for _, c := range []struct {
		name     string
		settings set
		teams    []string
		listed   times
		target   string
	}{
		{"two", set{}, []string{"U"}, nil, "A"},
		{"three", set{}, []string{"U", "V"}, times{240}, "B"},
		{"a fourth renews it", set{}, []string{"U", "V", "W"}, times{240, 240}, "B"},
		{"switched off", set{"SIDE_BLACKLIST": 0}, []string{"U", "V"}, nil, "A"},
		{"cooldown up", set{"SIDE_BLACKLIST_COOLDOWN": 120}, []string{"U", "V"}, times{240}, "A"},
		{"cooldown nearly up", set{"SIDE_BLACKLIST_COOLDOWN": 120.1}, []string{"U", "V"}, times{240}, "B"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.settings["STUCK_ABANDON"] = 0
			s := abandonTogether(t, c.settings, c.teams...)
			s.logged(game.EventSideBlacklist, c.listed...)
			orders, _ := s.commands(game.DoOrder)
			s.equal("the late team's target", orders[len(orders)-1].Town, c.target)
		})
	}
}

func TestOneTeamCountsOnceTowardASideBar(t *testing.T) {
	s := newStage(t, set{"STUCK_ABANDON": 0, "SIDE_ABANDON": 2})
	s.world.Towns = s.world.Towns[:1]
	s.until(480)
	s.logged(game.EventAbandon, 240, 360, 480)
	s.logged(game.EventSideBlacklist)
}

func TestStallAdvanceDoesNotCountTowardASideBar(t *testing.T) {
	s := parked(t, set{"SIDE_ABANDON": 1})
	s.until(480)
	s.logged(game.EventAbandon, 480)
	s.logged(game.EventSideBlacklist)
}

// paved has a node at every whole metre of a leg due east, so that a route shows its points.
func paved(t *testing.T, length float64) *stage {
	s := newStage(t, set{"LANE_OFFSET": 0})
	s.world.Towns = []game.Town{{ID: "A", Pos: xy(length, 0)}}
	for x := range int(length) {
		s.addNodes(xy(float64(x), 0))
	}
	return s
}

func TestRouteHasAPointForEvery600MetresWithinBounds(t *testing.T) {
	for length, n := range map[float64]int{700: 0, 700.1: 8, 5099: 8, 5100: 9, 14_100: 24, 20_000: 24} {
		s := paved(t, length)
		s.at(0)
		var want []game.Vec
		for i := 0; i <= n && n > 0; i++ {
			want = append(want, xy(math.Round(length*float64(i)/float64(n+1)), 0))
		}
		s.equal("route", s.sent(game.DoOrder, 0)[0].Route, want)
		s.equal("logged nodes", s.events(game.EventOrderPublished)[0].Count, len(want))
	}
}

func TestRouteTakesNodesWithin300OfTheLeaderAnd250OfItsPoints(t *testing.T) {
	for beyond, want := range map[float64][]game.Vec{0: {xy(-300, 0), xy(1500, 250)}, 0.01: nil} {
		s := newStage(t, set{"LANE_OFFSET": 0})
		s.world.Towns[0].Pos = xy(4500, 0)
		s.addNodes(xy(-300-beyond, 0), xy(1500, 250+beyond))
		s.at(0)
		s.equal("route", s.sent(game.DoOrder, 0)[0].Route, want)
	}
}

// lanes returns the lane of each of a stuck team's first three orders, read off
// a row of nodes across the middle of its leg.
func lanes(t *testing.T, seed uint64, settings set) []float64 {
	settings["ROUTE_MIN_POINTS"], settings["ROUTE_MAX_POINTS"], settings["LANE_OFFSET"] = 1, 1, 1000
	s := newStage(t, settings)
	s.seed = seed
	for y := -1000; y <= 1000; y++ {
		s.addNodes(xy(2500, float64(y)))
	}
	s.until(360)
	return fieldOf(s.sent(game.DoOrder, 0, 240, 360), func(c game.Command) float64 { return c.Route[0].Y / 1000 })
}

func TestLaneComesFromTheSeedAndIsFlippedByTheSecondPulse(t *testing.T) {
	low, high := 0.0, 0.0
	for seed := range uint64(40) {
		got := lanes(t, seed, set{})
		// A lane of -1 is to the right, which going east is south.
		flipped := got[2] == -got[0] && math.Abs(got[0]) >= 0.05 || got[2] == -1 && math.Abs(got[0]) <= 0.05
		if got[1] != got[0] || !flipped {
			t.Errorf("seed %d: lanes %v", seed, got)
		}
		low, high = min(low, got[0]), max(high, got[0])
	}
	if low > -0.7 || high < 0.7 {
		t.Errorf("lanes only from %v to %v", low, high)
	}
	if got := lanes(t, 1, set{"LANE_MIN": 1}); got[2] != -1 {
		t.Errorf("a lane under LANE_MIN became %v", got[2])
	}
	if got := lanes(t, 1, set{"RECOVERY_V2": 0}); got[2] != got[0] {
		t.Errorf("without V2 the lanes are %v", got)
	}
}

func TestLaneBowsAsASine(t *testing.T) {
	s := newStage(t, set{"LANE_MIN": 1, "ROUTE_MIN_POINTS": 5, "ROUTE_MAX_POINTS": 5, "LANE_OFFSET": 100})
	s.world.Towns[0].Pos = xy(1200, 0)
	for y := -100; y <= 100; y++ {
		s.addNodes(xy(200, float64(y)), xy(400, float64(y)), xy(600, float64(y)), xy(800, float64(y)), xy(1000, float64(y)))
	}
	s.until(360)
	s.equal("route", s.sent(game.DoOrder, 0, 240, 360)[2].Route[1:], []game.Vec{xy(200, -50), xy(400, -87), xy(600, -100), xy(800, -87), xy(1000, -50)})
}

func TestTheSidesTallyCountsTheDeadWithoutKeepingThem(t *testing.T) {
	e, err := engine.New(game.World{Towns: []game.Town{{ID: "A", Pos: xy(5000, 0)}}, Settings: set{"STUCK_ABANDON": 0}}, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for now := 0; now < 100*360; now += 120 { // each team lives long enough to abandon once
		result, err := e.Step(game.Frame{T: float64(now), Teams: []game.Team{{ID: fmt.Sprint(now / 360), Side: game.West}}})
		if err != nil {
			t.Fatal(err)
		}
		for _, event := range result.Events {
			if event.Kind == game.EventSideBlacklist {
				count = event.Count
			}
		}
	}
	if count != 100 {
		t.Errorf("the last SIDE_BLACKLIST counts %d teams", count)
	}
}
