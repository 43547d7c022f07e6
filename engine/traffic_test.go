package engine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of right of way, and of hosts and crowds that strain the policy.

// meet has the first vehicle and a second stop nose to nose at 30 s.
func (f *field) meet() *game.Vehicle {
	f.scripts[0] = driveTo(0, 30)
	team, v := f.join("U", func(t float64) game.Vec { return xy(8+10*max(0, 30-t), 0) })
	team.Goal = game.Some(xy(-1000, 0))
	return v
}

func TestOfTwoThatMeetOneActsAndThenTheOther(t *testing.T) {
	for _, can := range [][]game.Action{nil, {game.DoReplan}} {
		f := plain(t, can...)
		f.meet()
		f.addPlayer(xy(0, 50))
		f.play(55 + 35*float64(len(can)))
		moves, _ := f.moves()
		first := moves[0].Vehicle
		f.movedOnly(first)
		f.play(200)
		moves, _ = f.moves()
		f.check(slices.ContainsFunc(moves, func(c game.Command) bool { return c.Do == game.DoReverse && c.Vehicle != first }), "the other never had its turn")
	}
}

func TestTheOneWithNobodyBehindItGivesWay(t *testing.T) {
	for behind, yields := range map[float64]string{-15: "vU", 23: "vT"} {
		f := plain(t)
		f.meet()
		team, _ := f.join("F", func(t float64) game.Vec { return xy(behind+math.Copysign(10*max(0, 30-t), behind), 0) })
		team.Goal = game.Some(xy(-100*behind, 0))
		f.play(60)
		f.movedOnly(yields)
	}
}

func TestOnABridgeOneGoesBackToTheBankAndStandsAside(t *testing.T) {
	for _, comes := range []bool{true, false} {
		f := plain(t)
		f.bridge(-50, 50, 25)
		f.meet()
		f.join("F", func(t float64) game.Vec { return xy(23+10*max(0, 30-t), 0) })
		f.frame.Teams[2].Goal = game.Some(xy(-1000, 0))
		f.answer = func(c game.Command) { // he drives to each point, and at once sets off for his goal again
			if now := f.frame.T; c.Do == game.DoBackOff && c.Vehicle == "vT" {
				way := follow(6, f.hull.Pos, c.Pos, c.Pos.Add(xy(4, 0)))
				f.scripts[0] = func(t float64) game.Vec { return way(t - now) }
				if comes && f.frame.Vehicles[1].Pos.X > 0 {
					f.scripts[1] = func(t float64) game.Vec { return xy(8-3*(t-now), 0) }
					f.scripts[2] = func(t float64) game.Vec { return xy(23-3*(t-now), 0) }
				}
			}
		}
		f.play(map[bool]float64{true: 90, false: 130}[comes])
		var aside []game.Vec
		orders, _ := f.commands(game.DoBackOff)
		orders = slices.DeleteFunc(orders, func(c game.Command) bool { return c.Vehicle != "vT" })
		points := fieldOf(orders, func(c game.Command) game.Vec { return c.Pos })
		for _, p := range points {
			if p.Y != 0 {
				aside = append(aside, p)
			}
		}
		f.check(len(aside) > 1 && aside[0].X < -70 && aside[0].Y == -10 && aside[0] == aside[1], "sent to %v", points)
		f.check(slices.Contains(points, xy(aside[0].X+20, 0)), "it was not led back on to the road: %v", points)
	}
}

// obeyMoveOrders has each vehicle drive to where it is sent, and stand there.
func (f *field) obeyMoveOrders() {
	f.answer = func(c game.Command) {
		if now := f.frame.T; c.Do == game.DoBackOff {
			i := slices.IndexFunc(f.frame.Vehicles, func(v game.Vehicle) bool { return v.ID == c.Vehicle })
			way := follow(6, f.frame.Vehicles[i].Pos, c.Pos)
			f.scripts[i] = func(t float64) game.Vec { return way(t - now) }
		}
	}
}

// layBys returns, by vehicle, the first spot beside the road to which it was sent.
func (f *field) layBys() map[string]game.Vec {
	spots := map[string]game.Vec{}
	orders, _ := f.commands(game.DoBackOff)
	for _, c := range slices.Backward(orders) {
		if math.Abs(c.Pos.Y) == 10 {
			spots[c.Vehicle] = c.Pos
		}
	}
	return spots
}

func TestAWholeQueueBacksOffABridgeToLayBysOfItsOwn(t *testing.T) {
	for _, can := range [][]game.Action{nil, {game.DoReplan}} {
		f := plain(t, can...)
		f.bridge(-50, 50, 25)
		f.meet()
		f.join("F", driveTo(-10, 30))
		f.join("G", driveTo(-20, 30))
		team, _ := f.join("V", func(t float64) game.Vec { return xy(18+10*max(0, 30-t), 0) })
		team.Goal = game.Some(xy(-1000, 0))
		f.obeyMoveOrders()
		f.play(75 + 40*float64(len(can)))
		spots := f.layBys()
		f.equal("lay-bys", len(spots), 3)
		xs := slices.Sorted(slices.Values([]float64{spots["vT"].X, spots["vF"].X, spots["vG"].X}))
		f.check(xs[2] < -70 && xs[1] < xs[2]-15 && xs[0] < xs[1]-15, "lay-bys %v", spots)
		f.struckOnly("vT", "vF", "vG")
		replans, _ := f.commands(game.DoReplan)
		f.equal("replans", len(replans), len(can))
	}
}

func TestInAnAlleyOneGivesWayOnceAWayRoundHasFailed(t *testing.T) {
	f := plain(t)
	f.meet()
	f.obeyMoveOrders()
	obey := f.answer
	f.answer = func(c game.Command) {
		obey(c)
		if c.Do == game.DoReverse {
			f.scripts[0] = stand(f.hull.Pos.X-4, 0)
		}
	}
	f.play(80)
	f.equal("actions", f.actions(), []game.Action{game.DoReverse, game.DoDetour, game.DoReverse, game.DoBackOff})
	f.equal("lay-bys", f.layBys(), map[string]game.Vec{"vT": xy(-60, -10)})
}

func TestOnlyDefendersAndAttackersSpreadOutRoundTheirGoal(t *testing.T) {
	for mode, helped := range map[game.Mode]bool{game.ModeMove: true, game.ModeRally: true, game.ModeDefense: false} {
		f := plain(t)
		f.task(mode, xy(0, 0))
		f.scripts[0] = driveTo(0, 40)
		f.enlist("follower", driveTo(-130, 35))
		f.play(80)
		f.equal(string(mode), f.struck()["follower"], helped)
	}
}

func TestAFollowerThatWasParkedNearTheGoalAllAlongIsLeftThere(t *testing.T) {
	f := plain(t)
	f.task(game.ModeMove, xy(0, 0))
	f.enlist("follower", stand(-130, 0))
	f.play(80)
	f.silent()
}

func TestHundredsThatStopAtOnceAreNoticedInTurn(t *testing.T) {
	f := plain(t)
	frame := heap(600, false)
	e, err := engine.New(f.world, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var driving []int
	for ; frame.T < 18; frame.T++ {
		if _, err := e.Step(frame); err != nil {
			t.Fatal(err)
		}
		driving = append(driving, len(slices.DeleteFunc(e.Statuses(), func(s game.Status) bool { return s.State != game.StateDriving })))
	}
	f.equal("not yet noticed", driving[15:], []int{600 - 256, 600 - 512, 0})
}

func TestAFollowerIsHelpedAfterItsLeaderHasArrived(t *testing.T) {
	for name, c := range map[string]struct {
		goal   game.Vec
		behind []float64
		helped bool
	}{
		"far behind":                {xy(5, 0), []float64{300}, true},
		"parked in a long line":     {xy(5, 0), []float64{50, 100, 150, 200}, false},
		"the team was told to halt": {xy(5000, 0), []float64{300}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.team.Goal, f.scripts[0] = game.Some(c.goal), driveTo(0, 30)
			for _, x := range c.behind {
				f.enlist(fmt.Sprint("v", x), driveTo(-x, 40))
			}
			f.play(30)
			f.team.Goal = game.Opt[game.Vec]{}
			f.play(120)
			if c.helped {
				f.movedOnly("v300")
			} else {
				f.leftAlone()
			}
		})
	}
}

func TestATownThatNoRoadReachesIsChosenLast(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*field)
		want   string
	}{
		"by road":             {func(*field) {}, "A"},
		"no other is left":    {func(f *field) { f.world.Towns[0].Owner = game.West }, "Isle"},
		"the host wishes it":  {func(f *field) { f.team.Target = "Isle" }, "Isle"},
		"by boat":             {func(f *field) { f.hull.Kind = game.KindShip }, "Isle"},
		"by air":              {func(f *field) { f.team.Airborne = true }, "Isle"},
		"as the mission does": {func(f *field) { f.world.Settings = nil }, "Isle"},
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.team.Target = ""
		f.world.Towns = append(f.world.Towns, game.Town{ID: "Isle", Pos: xy(0, 1500)})
		f.world.Roads = append(f.world.Roads, road(xy(-200, 1500), xy(200, 1500)))
		c.change(f)
		f.play(0)
		f.equal(name, f.sent(game.DoOrder, 0)[0].Town, c.want)
	}
}

func TestUnevenFramesHideNothing(t *testing.T) {
	for _, gaps := range [][]float64{{1, 13}, {1, 1, 1, 40}, {0.1, 25}} {
		f := plain(t)
		for i := 0; f.frame.T < 200; i++ {
			f.at(f.frame.T + gaps[i%len(gaps)])
		}
		f.found(15, 100)
	}
}

func TestAnySettingOfTheHaltFindsAStop(t *testing.T) {
	for _, halt := range []float64{0, 16, 30} {
		for _, crawl := range []float64{0.05, 10} {
			for _, onFoot := range []bool{false, true} {
				f := plain(t)
				f.world.Settings["HALT_SECS"], f.world.Settings["CRAWL_SPEED"] = halt, crawl
				if onFoot {
					f.dismount()
				}
				f.play(4*halt + 30)
				f.found(halt, 4*halt+30)
			}
		}
	}
}

// swarm replaces the field's team by n, each placed and turned as given.
func (f *field) swarm(n int, place func(i int) (pos game.Vec, dir float64)) {
	f.frame.Teams, f.frame.Vehicles, f.scripts = nil, nil, map[int]script{}
	for i := range n {
		team, v := f.addTeam(fmt.Sprint(i))
		v.Pos, v.Dir = place(i)
		team.Leader.Pos, team.Mode, team.Goal = v.Pos, game.ModeWaypoint, game.Some(xy(8700, 8700))
	}
}

func (f *field) struck() map[string]bool {
	all := map[string]bool{}
	for _, e := range f.events(game.EventStrike) {
		all[e.Vehicle] = true
	}
	return all
}

func TestInARingOfAnyLengthOneGoesFirst(t *testing.T) {
	for _, n := range []int{8, 150} {
		f := plain(t)
		f.swarm(n, func(i int) (game.Vec, float64) {
			angle := 360 * float64(i) / float64(n)
			return game.Heading(angle).Scale(15 * float64(n) / (2 * math.Pi)), angle + 90
		})
		f.play(60)
		f.equal("vehicles struck", len(f.struck()), 1)
	}
}

func TestInAJamOfAnyLengthOnlyTheFirstRunsOutOfPatience(t *testing.T) {
	f := newField(t, host{game.ModeWaypoint, 5, false}, engine.Adaptive)
	f.world.Settings["WAIT_SECS"] = 20
	f.swarm(120, func(i int) (game.Vec, float64) { return xy(-15*float64(i), 0), 90 })
	f.addPlayer(xy(0, 50))
	f.play(180)
	f.equal("vehicles struck", f.struck(), map[string]bool{"v0": true, "v1": true})
}

func TestHundredsStuckAtOnceAllGetATurn(t *testing.T) {
	f := plain(t)
	f.world.Roads = lattice(engine.Adaptive, 1e4).Roads
	f.swarm(300, func(i int) (game.Vec, float64) { return xy(100+250*float64(i%20), 500*float64(i/20)), 90 })
	f.play(17)
	f.check(len(f.struck()) < 50, "%d were struck in three frames", len(f.struck()))
	f.play(85)
	f.equal("vehicles struck", len(f.struck()), 300)
}

func TestDueNorthIsAHeadingLikeAnyOther(t *testing.T) {
	var sent [][]game.Vec
	for _, dir := range []float64{0, 360, 1e-9} {
		f := plain(t)
		f.hull.Dir = dir
		f.addVehicle("behind").Pos = xy(0, -8)
		f.play(40)
		f.sent(game.DoReverse)
		sent = append(sent, f.destinations())
		f.check(len(f.destinations()) == len(sent[0]) && f.destinations()[0].Dist(sent[0][0]) < 1e-6, "%v", sent)
	}
}

func TestWhenASwapOrARemountFailsSomethingElseFollows(t *testing.T) {
	for name, c := range map[string]struct {
		fault func(*field)
		want  []game.Action
	}{
		"a swap":            {func(f *field) { f.hull.NoDriver = true }, []game.Action{game.DoSwapDriver, game.DoRemount, game.DoReplan, game.DoSwapDriver}},
		"nobody to swap in": {func(f *field) { f.hull.NoDriver, f.hull.Crew = true, game.Some(0) }, []game.Action{game.DoRemount, game.DoReplan, game.DoRemount}},
		"a remount": {func(f *field) {
			f.dismount()
			f.team.Vehicles, f.team.Dismounted, f.hull.Crew = []string{"vT"}, 3, game.Some(0)
		}, []game.Action{game.DoRemount, game.DoRegroup, game.DoReplan, game.DoDetour}},
	} {
		f := plain(t, game.DoReplan)
		c.fault(f)
		f.play(420)
		f.equal(name, f.actions()[:len(c.want)], c.want)
		f.firstSent(game.DoRelease, 300, 420)
	}
}

func TestMenWhoWillNotBoardButWalkOnAreOnlyCalled(t *testing.T) {
	f := plain(t)
	f.dismount()
	f.team.Vehicles, f.team.Dismounted, f.hull.Crew = []string{"vT"}, 3, game.Some(0)
	f.each = func(t float64) { f.team.Leader.Pos = xy(1.5*t, 0) }
	f.play(500)
	for _, do := range f.actions() {
		f.check(do == game.DoRemount || do == game.DoRegroup, "they got %s", do)
	}
}

func TestFollowersWhoReachTheGoalBeforeTheirLeaderHaveArrived(t *testing.T) {
	f := plain(t)
	f.scripts[0] = leaveAt(-900, 0)
	f.enlist("second", stand(4960, 0))
	f.enlist("third", stand(4940, 0))
	f.play(100)
	f.leftAlone()
}

// yardStep plays a second of a yard, and returns the causes that were named.
func yardStep(t *testing.T, e *engine.Engine, h *yard.Host) (causes []string) {
	result, err := e.Step(h.Frame())
	if err != nil {
		t.Fatal(err)
	}
	h.Obey(result.Commands)
	for _, event := range result.Events {
		if event.Kind == game.EventCause {
			causes = append(causes, event.Reason)
		}
	}
	return causes
}

func TestAFollowerMakesRoomForOneThatIsBoxedIn(t *testing.T) {
	h := &yard.Host{Players: []game.Player{{ID: "p", Pos: xy(40, 0)}}}
	parked := h.Add(yard.CarSize, 0, 0)
	parked.Parked, parked.Goal = true, parked.Pos
	cars := []*yard.Vehicle{h.Add(yard.CarSize, 0, -4.6), h.Add(yard.CarSize, 0, -9.2)}
	cars[1].Goal = cars[1].Goal.Add(xy(0, -40))
	e, _ := engine.New(yard.World(), engine.Options{Policy: engine.Adaptive})
	for h.T < 240 && (!cars[0].Arrived() || !cars[1].Arrived()) {
		yardStep(t, e, h)
	}
	if h.T >= 240 {
		t.Errorf("they are at %v and %v", cars[0].Pos, cars[1].Pos)
	}
}

func TestOneThatStandsWithNothingInItsWayHasHalted(t *testing.T) {
	h := &yard.Host{}
	h.Add(yard.CarSize, 0, 0).Parked = true
	e, _ := engine.New(yard.World(), engine.Options{Policy: engine.Adaptive})
	var causes []string
	for h.T < 80 {
		causes = append(causes, yardStep(t, e, h)...)
	}
	if !slices.Equal(causes, []string{game.CauseHalted}) || h.Count(game.DoTow) != 1 || len(e.Places()) > 0 {
		t.Errorf("causes %v, %d tows, places %v", causes, h.Count(game.DoTow), e.Places())
	}
}
