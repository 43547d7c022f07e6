package engine_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of how routes and detours allow for the places that are remembered.

func TestWhenAnOrderLeavesTheRoadToGoRoundAPlace(t *testing.T) {
	trap := xy(1000, 0) // on a node, and so on two stretches
	sunk := func(x, y float64) func(*field) {
		return func(f *field) {
			v := f.addVehicle("sunk")
			v.Pos, v.Water = trap.Add(xy(x, y)), true
		}
	}
	tows := func(f *field) { f.world.Can = []game.Action{game.DoProbe, game.DoTow} }
	for name, c := range map[string]struct {
		change  func(*field)
		nearest float64
	}{
		"an obstacle":                   {func(*field) {}, 18},
		"on a short leg":                {func(f *field) { f.world.Towns[0].Pos, f.scripts[0] = xy(1400, 0), stand(800, 0) }, 18},
		"a flip":                        {func(f *field) { f.world.Places[0].Cause = game.CauseFlipped }, 0},
		"with tows":                     {tows, 0},
		"with tows, by a known side":    {func(f *field) { tows(f); f.world.Places[0].Round = xy(0, 20) }, 20},
		"water beside it":               {sunk(-10, 12), 0},
		"water just beyond it":          {sunk(30, 5), 0},
		"water far off":                 {sunk(0, 40), 18},
		"on a long stretch to a bridge": {func(f *field) { f.sparseBridge(1200, 1300) }, 18},
		"on a long stretch from one":    {func(f *field) { f.sparseBridge(700, 800) }, 18},
		"on a long bridge":              {func(f *field) { f.sparseBridge(800, 1200) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			f := newField(t, hosts[0], engine.Adaptive)
			f.world.Places = []game.Place{{Pos: trap}}
			c.change(f)
			f.play(0)
			route := f.sent(game.DoOrder, 0)[0].Route
			f.equal("nearest", f.nearestRoute("T", trap), c.nearest)
			f.check(slices.IsSortedFunc(route, func(a, b game.Vec) int { return cmp.Compare(a.X, b.X) }), "it doubles back: %v", route)
		})
	}
}

// sparseBridge lays a bridge with nodes only at its ends, and none on the road for 400 m to either side.
func (f *field) sparseBridge(from, to float64) {
	f.world.Roads = []game.Road{
		{Points: []game.Vec{xy(0, 0), xy(from-400, 0), xy(from, 0)}},
		{Points: []game.Vec{xy(from, 0), xy(to, 0)}, Water: true},
		{Points: []game.Vec{xy(to, 0), xy(to+400, 0), xy(5000, 0)}},
	}
}

func TestTheRouteOfMenOnFootTakesNoNoticeOfPlaces(t *testing.T) {
	var routes [2][]game.Vec
	for i, places := range [][]game.Place{nil, {{Pos: xy(1010, 0)}}} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.world.Places = places
		f.dismount()
		f.play(0)
		routes[i] = f.sent(game.DoOrder, 0)[0].Route
	}
	if len(routes[0]) == 0 || !slices.Equal(routes[0], routes[1]) {
		t.Errorf("the route is %v, and with a place %v", routes[0], routes[1])
	}
}

func TestWhenATeamThatTheHostSteersIsSentRoundAnObstacle(t *testing.T) {
	trap := xy(405, 0)
	for name, c := range map[string]struct {
		change  func(*field)
		nearest float64
	}{
		"near it":   {func(*field) {}, 18},
		"far off":   {func(f *field) { f.scripts[0] = leaveAt(0, 0) }, 0},
		"with tows": {func(f *field) { f.world.Can = []game.Action{game.DoProbe, game.DoTow} }, 0},
		"a boat":    {func(f *field) { f.hull.Kind = game.KindShip }, 0},
		"where it will leave the road": {func(f *field) {
			f.world.Roads = []game.Road{{Points: []game.Vec{xy(0, 0), xy(400, 0), xy(800, 0)}}}
			f.task(game.ModeWaypoint, xy(500, 300))
		}, 18},
		"by a road that leaves just before it and joins just after": {func(f *field) {
			f.world.Roads = []game.Road{
				{Points: []game.Vec{xy(300, 0), xy(300, 300), xy(600, 300), xy(600, 0)}},
				{Points: []game.Vec{xy(0, 0), xy(300, 0), xy(600, 0), xy(5000, 0)}},
			}
		}, 195},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.world.Places, f.scripts[0] = []game.Place{{Pos: trap}}, leaveAt(250, 0)
			c.change(f)
			f.play(2)
			f.equal("nearest", f.nearestRoute("T", trap), c.nearest)
			if c.nearest == 0 {
				f.silent()
			}
		})
	}
}

func TestAnAttackerIsSentRoundAnObstacleWhereThereAreNoRoads(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.world.Roads, f.world.Places, f.scripts[0] = nil, []game.Place{{Pos: xy(250, 0)}}, leaveAt(100, 0)
	f.play(2)
	f.equal("nearest", f.nearestRoute("T", xy(250, 0)), 18.0)
}

func TestRoadsThatComeLateBringNoOrderToATeamThatNoLongerAttacks(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	late := f.world.Roads
	f.world.Roads, f.scripts[0] = nil, leaveAt(0, 0)
	f.play(2)
	f.task(game.ModeWaypoint, xy(3000, 0))
	f.frame.Roads = late
	f.play(5)
	f.sent(game.DoOrder, 0)
}

func TestNewsOfATrapBringsAnOrderOnceThereIsARouteToGive(t *testing.T) {
	for name, c := range map[string]struct {
		each   func(f *field, t float64)
		orders times
	}{
		"on the road":     {func(*field, float64) {}, times{0, 15}},
		"airlifted":       {func(f *field, t float64) { f.team.Airborne = t > 5 && t < 20 }, times{0, 20}},
		"far from a road": {func(f *field, _ float64) { f.scripts[0] = follow(30, xy(0, 0), xy(0, 700)) }, times{0}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newField(t, hosts[0], engine.Adaptive)
			f.scripts[0], f.each = leaveAt(0, 0), func(t float64) { c.each(f, t) }
			trapped, _ := f.join("U", stand(3010, 0))
			trapped.Mode, trapped.Goal = game.ModeWaypoint, game.Some(xy(5000, 0))
			f.play(22)
			f.sent(game.DoOrder, c.orders...)
		})
	}
}

func TestATeamIsSentRoundATrapCloseAheadUnlessItFollowsTheOneInIt(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*field)
		want   int
	}{
		"it follows":               {func(*field) {}, 0},
		"it has come only since":   {func(f *field) { f.team.ID = "new" }, 1},
		"the trapped one has gone": {func(f *field) { f.frame.Teams = f.frame.Teams[:1] }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.join("U", stand(160, 0))
			f.team.Goal = game.Opt[game.Vec]{}
			f.play(20)
			c.change(f)
			f.play(35)
			f.send(f.team, leaveAt(0, 35))
			f.play(38)
			f.equal("times routed round", len(f.events(game.EventRoutedRound)), c.want)
		})
	}
}

func TestOneThatHasGotOutOfOnePlaceIsSentRoundTheNext(t *testing.T) {
	f := plain(t)
	f.world.Places = []game.Place{{Pos: xy(160, 0)}}
	f.team.Goal, f.hull.Up = game.Opt[game.Vec]{}, game.Some(0.0)
	f.play(4)
	f.hull.Up = game.Some(1.0)
	f.play(12)
	f.equal("incidents ended", len(f.ends()), 1)
	f.send(f.team, leaveAt(0, 12))
	f.play(14)
	f.equal("nearest", f.nearestRoute("T", xy(160, 0)), 18.0)
}

func TestATeamIsSentRoundAgainOnceASideIsKnownToWork(t *testing.T) {
	f := plain(t)
	f.scripts[0] = drift(1)
	f.join("U", follow(3, xy(284, 3), xy(290, 3))) // it has slid to the left, and so tries that side
	f.answer = func(c game.Command) {
		if from := f.frame.T; c.Do == game.DoDetour && c.Team == "U" {
			way := follow(8, xy(290, 3), c.Route[0], c.Route[1], xy(350, 0), xy(5000, 0))
			f.scripts[1] = func(t float64) game.Vec { return way(t - from) }
		}
	}
	f.play(60)
	detours, _ := f.commands(game.DoDetour)
	var left []bool
	for _, c := range detours {
		if c.Team == "T" {
			left = append(left, slices.ContainsFunc(c.Route, func(p game.Vec) bool { return p.Y > 0 }))
		}
	}
	f.equal("sent by the left", left, []bool{false, true})
}

func TestDetoursRoundATrapAreSpreadOverFrames(t *testing.T) {
	const teams = 30
	f := plain(t)
	f.world.Places, f.scripts[0] = []game.Place{{Pos: xy(290, 0)}}, leaveAt(0, 0)
	for i := 1; i < teams; i++ {
		f.join(fmt.Sprint(i), leaveAt(float64(i), 0))
	}
	f.play(12)
	_, when := f.commands(game.DoDetour)
	f.equal("detours", len(when), teams)
	f.check(len(slices.Compact(when)) > 1, "all were sent at once")
}

func TestATrapAtAJunctionClosesTheTeamsOwnRoadAndNotTheSideRoad(t *testing.T) {
	f := plain(t)
	f.world.Roads = append(f.world.Roads, road(xy(400, 0), xy(400, 300)))
	f.world.Places, f.scripts[0] = []game.Place{{Pos: xy(401, 3)}}, leaveAt(0, 0)
	f.play(30)
	f.check(f.nearestRoute("T", xy(401, 3)) > 10, "its route passes the trap at %v m", f.nearestRoute("T", xy(401, 3)))
}

func TestAPlaceFromAnotherMissionHoldsNobodyAtTheStartOfThisOne(t *testing.T) {
	f := plain(t)
	f.world.Places = []game.Place{{Pos: xy(150, 0), Cause: game.CauseObstacle}}
	f.team.Waiting, f.team.Seen = true, game.Some(0.5)
	f.at(1)
	f.team.Waiting, f.team.Seen, f.scripts[0] = false, game.Opt[float64]{}, leaveAt(0, 0)
	f.play(12)
	f.sent(game.DoDetour, 5)
}
