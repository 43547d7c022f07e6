package sim

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

// These tests are the simulator's commander themselves, so that its physics
// and its truth are checked apart from any policy.

func xy(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }

// drill is one team on a straight road, ordered from x = 0 to a town at 2000,
// with a hazard at 212.
type drill struct {
	*testing.T
	*Match
}

func newDrill(t *testing.T, kit *Kit, cause Cause, players ...game.Vec) drill {
	towns := []game.Town{{ID: "East", Pos: xy(2000, 0)}, {ID: "West", Pos: xy(-2000, 0)}}
	d := drill{t, New(Setup{
		Terrain: terrain.New("Drill", towns, []game.Road{{Points: []game.Vec{xy(-2000, 0), xy(2000, 0)}}}),
		Length:  1000, Players: players,
		Teams:   []TeamSetup{{Name: "A", Side: game.West, Machine: "hc1", Kit: kit}},
		Hazards: []Hazard{{Cause: cause, Pos: xy(212, 0), Along: xy(1, 0), Width: 16, Chance: 1}},
	})}
	d.order(0)
	return d
}

func (d drill) lead() *unit { return d.teams[0].leader() }

func (d drill) order(town int) {
	d.tell(game.Command{Do: game.DoOrder, Town: d.towns[town].ID, Pos: d.towns[town].Pos})
}

func (d drill) tell(c game.Command) {
	c.Team, c.Machine, c.Until = d.teams[0].id, "hc1", d.t
	d.obey(c)
}

func (d drill) shove(do game.Action, pos game.Vec) {
	d.obey(game.Command{Do: do, Vehicle: d.lead().id, Machine: "hc1", Until: d.t, Pos: pos, Speed: 6})
}

func (d drill) wait(seconds int) {
	for range seconds {
		d.advance()
	}
}

func (d drill) outcomes(want ...string) {
	d.Helper()
	var got []string
	for _, f := range d.faults {
		got = append(got, f.Outcome)
	}
	if !slices.Equal(got, want) {
		d.Errorf("at %v s and %v, outcomes are %q, want %q", d.t, d.lead().pos, got, want)
	}
}

func TestAHealthyTeamArrivesAndTakesTheTown(t *testing.T) {
	for _, holdout := range []bool{false, true} {
		d := newDrill(t, Car, "")
		d.towns[0].holdout = holdout
		d.wait(600)
		d.outcomes()
		frame := d.observe()
		if taken := frame.Owners["East"] == game.West; taken == holdout || d.incidents.Arrivals != 1 || frame.Teams[0].Leader.Combat {
			t.Errorf("holdout %t: %+v, %+v", holdout, frame, d.incidents)
		}
	}
}

func TestEachFaultShowsInTheFrameAndLastsUntilItsRemedy(t *testing.T) {
	for _, c := range []struct {
		cause   Cause
		shows   func(game.Team, game.Vehicle) bool
		remedy  func(drill)
		outcome string
	}{
		{Obstacle, func(_ game.Team, v game.Vehicle) bool { return v.Pos.X == 208.95 && v.Vel == game.Vec{} },
			func(d drill) { d.shove(game.DoPlace, xy(225, 0)) }, outcomeTeleported},
		{Obstacle, func(_ game.Team, v game.Vehicle) bool { return v.Dir == 90 },
			func(d drill) { d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(205, 20), xy(225, 20)}}) }, outcomeDroveRound},
		{Obstacle, func(_ game.Team, v game.Vehicle) bool { return v.Up.Or(1) == 1 },
			func(d drill) { d.order(1) }, outcomeTurnedAway},
		{Rollover, func(_ game.Team, v game.Vehicle) bool { return v.Up.Or(1) < 0.35 },
			func(d drill) { d.shove(game.DoRight, d.lead().pos) }, outcomeRighted},
		{Water, func(t game.Team, v game.Vehicle) bool { return v.Water && t.Leader.Water },
			func(d drill) { d.shove(game.DoPlace, xy(200, 0)) }, outcomeTeleported},
		{DeadDriver, func(_ game.Team, v game.Vehicle) bool { return v.NoDriver && v.Crew.Or(1) == 2 },
			func(d drill) { d.shove(game.DoSwapDriver, game.Vec{}) }, outcomeNewDriver},
		{Dismounted, func(t game.Team, v game.Vehicle) bool {
			return t.Dismounted == 3 && t.Leader.Vehicle == "" && t.Vehicles[0] == v.ID
		},
			func(d drill) { d.tell(game.Command{Do: game.DoRemount}) }, outcomeRemounted},
		{Circling, func(t game.Team, v game.Vehicle) bool {
			return t.Leader.Combat && v.Vel.Len() > 4 && v.Pos.Dist(xy(212, 0)) < 100
		},
			func(d drill) { d.order(0) }, outcomeRedirected},
	} {
		t.Run(string(c.cause)+" "+c.outcome, func(t *testing.T) {
			d := newDrill(t, Car, c.cause)
			d.wait(100)
			if f := d.observe(); !c.shows(f.Teams[0], f.Vehicles[0]) {
				t.Errorf("the frame has %+v", f)
			}
			// None of these frees anything.
			d.shove(game.DoHop, game.Vec{})
			d.shove(game.DoReverse, game.Vec{})
			d.wait(100)
			d.outcomes(outcomeStuck)

			c.remedy(d)
			d.wait(300)
			d.outcomes(c.outcome)
			f := d.faults[0]
			if f.Cause != c.cause || f.Start < 16 || f.Start > 19 || f.End < 200 || f.End > 230 || d.incidents.Arrivals != 1 || d.incidents.Needless != 0 {
				t.Errorf("%+v, %+v", f, d.incidents)
			}
		})
	}
}

func TestBackingOffOrBeingDroppedBeforeAWallIsNoCure(t *testing.T) {
	d := newDrill(t, Car, Obstacle)
	for range 5 {
		d.wait(60)
		d.shove(game.DoBackOff, xy(190, 0))
		d.wait(60)
		d.shove(game.DoPlace, xy(100, 0))
	}
	d.outcomes(outcomeStuck)
	if lost := d.faults[0].Lost(); lost != 1000-d.faults[0].Start {
		t.Errorf("it lost %v s", lost)
	}
}

func TestBeingToldToStandIsNoCure(t *testing.T) {
	d := newDrill(t, Car, Obstacle)
	d.wait(60)
	d.tell(game.Command{Do: game.DoRelease})
	d.wait(300)
	d.outcomes(outcomeStuck)
}

func TestBeingSentToWhereItStandsIsNoCure(t *testing.T) {
	d := newDrill(t, Car, Obstacle)
	d.wait(60)
	d.tell(game.Command{Do: game.DoOrder, Town: "East", Pos: d.lead().pos})
	d.wait(300)
	d.outcomes(outcomeStuck)
}

func TestALongTripBackToTheSameWallIsOneFault(t *testing.T) {
	d := newDrill(t, Car, Obstacle)
	d.wait(60)
	d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(-900, 20)}})
	d.wait(600)
	d.outcomes(outcomeStuck)
}

func TestGroundLostIsTimeLost(t *testing.T) {
	d := newDrill(t, Car, Water)
	d.wait(60)
	d.shove(game.DoPlace, xy(-1100, 0))
	d.RemoveHazard(0)
	d.wait(300)
	d.outcomes(outcomeTeleported)
	if end := d.faults[0].End; end < 160 || end > 165 { // 1,300 m at 13 m/s
		t.Errorf("the fault ends at %v", end)
	}
}

func TestAFaultLastsUntilItsLastCauseIsGone(t *testing.T) {
	d := newDrill(t, Car, DeadDriver)
	d.wait(60)
	d.hazards[0].Cause = Water
	d.shove(game.DoPlace, d.hazards[0].pond())
	d.shove(game.DoPlace, xy(300, 0))
	d.wait(60)
	d.outcomes(outcomeStuck)
	d.shove(game.DoSwapDriver, game.Vec{})
	d.outcomes(outcomeNewDriver)
}

func TestADetourIsDrivenHoweverCloseToTheRoad(t *testing.T) {
	for side, want := range map[float64]string{2: outcomeStuck, 3: outcomeDroveRound, 12: outcomeDroveRound} {
		d := newDrill(t, Car, Obstacle)
		d.hazards[0].Width = 2
		d.wait(60)
		d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(205, side), xy(240, side), xy(260, 0)}})
		d.wait(60)
		d.outcomes(want)
	}
}

func TestAfterADetourATeamKeepsToItsRoute(t *testing.T) {
	d := newDrill(t, Car, "")
	d.tell(game.Command{Do: game.DoOrder, Town: "East", Pos: xy(2000, 0), Route: []game.Vec{xy(500, 0), xy(1000, 300)}})
	d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(50, 20)}})
	if path := d.lead().way.path; path[1] != xy(50, 20) || !slices.Contains(path, xy(1000, 300)) {
		t.Errorf("the way is %v", path)
	}
}

func TestTurningRoundAndLeavingTheRoadCostTime(t *testing.T) {
	reach := func(at game.Vec, dir float64) float64 {
		d := newDrill(t, Car, "")
		d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{at, at.Add(xy(500, 5))}})
		d.obey(game.Command{Do: game.DoPlace, Vehicle: d.lead().id, Machine: "hc1", Pos: at.Add(xy(5, 0)), Dir: game.Some(dir)})
		d.wait(20)
		return d.lead().pos.X
	}
	if plain, turned, rough := reach(xy(0, 5), 90), reach(xy(0, 5), 270), reach(xy(0, 99), 90); turned > plain-40 || rough > plain/2 {
		t.Errorf("%v m, but %v after turning and %v across country", plain, turned, rough)
	}
}

func TestTurningAwayAndBackIntoTheWallIsOneFault(t *testing.T) {
	d := newDrill(t, Car, Obstacle)
	d.wait(60)
	d.order(1)
	d.wait(15)
	d.outcomes(outcomeTurnedAway)
	d.order(0)
	d.wait(60)
	d.outcomes(outcomeStuck)
}

func TestBackingOffGetsRoundABoulderInTheEnd(t *testing.T) {
	d := newDrill(t, Car, Obstacle)
	d.hazards[0].Width = 2
	for d.wait(60); d.lead().faulty() && d.t < 900; d.wait(30) {
		d.shove(game.DoBackOff, d.lead().pos.Sub(xy(14, 0)))
	}
	d.outcomes(outcomeDroveRound)
}

func TestAConvoyQueuesBehindItsLeaderWhoAloneHasAFault(t *testing.T) {
	d := newDrill(t, Convoy, Obstacle)
	d.wait(200)
	d.outcomes(outcomeStuck)
	for _, u := range d.teams[0].units[1:] {
		if gap := u.pos.Dist(u.ahead.pos); gap < convoyGap || gap > convoyGap+1 {
			t.Errorf("%s is %v m behind", u.id, gap)
		}
	}
	d.shove(game.DoPlace, xy(250, 0))
	d.wait(60)
	d.outcomes(outcomeTeleported, outcomeStuck)
}

func TestOnFootATeamPassesAnObstacleButNotWater(t *testing.T) {
	d := newDrill(t, Foot, Obstacle)
	d.wait(200)
	d.outcomes()
	d = newDrill(t, Foot, Water)
	d.wait(200)
	d.tell(game.Command{Do: game.DoPlace, Pos: xy(225, 0)})
	d.outcomes(outcomeTeleported)
}

func TestCarefulGearKeepsAVehicleOnItsWheels(t *testing.T) {
	d := newDrill(t, Car, Rollover)
	d.tell(game.Command{Do: game.DoGear, Gear: game.GearLimited})
	d.wait(100)
	d.outcomes()
}

func TestUphillIsSlowerAndDownhillIsNot(t *testing.T) {
	u := &unit{team: &team{TeamSetup: TeamSetup{Kit: Tanker}}, normal: game.Vec{X: -0.05, Z: 1}}
	if up, down := u.topSpeed(xy(1, 0)), u.topSpeed(xy(-1, 0)); up < 0.8 || up > 1 || down != Tanker.cruise {
		t.Errorf("%v m/s up and %v down", up, down)
	}
}

func TestATeleportIsSeenFromEitherEnd(t *testing.T) {
	for player, seen := range map[game.Vec]int{xy(0, 99.9): 1, xy(0, 100): 0, xy(500, 99.9): 1} {
		d := newDrill(t, Car, "", player)
		d.shove(game.DoPlace, xy(500, 0))
		if got := d.incidents; got.Teleports != 1 || got.SeenTeleports != seen {
			t.Errorf("player at %v: %+v", player, got)
		}
	}
}

func TestABurstOfCommandsToAHealthyTeamIsOneNeedlessIntervention(t *testing.T) {
	d := newDrill(t, Car, "")
	for _, pause := range []int{5, 2, 4, 60} {
		d.wait(pause)
		d.shove(game.DoReverse, game.Vec{})
	}
	if d.incidents.Needless != 2 {
		t.Errorf("%+v", d.incidents)
	}
}

func TestRefusalsComeBackInTheNextFrame(t *testing.T) {
	d := newDrill(t, Convoy, Obstacle)
	d.wait(5)
	id := d.lead().id
	for i, c := range []game.Command{
		{Vehicle: "nobody"}, {Vehicle: id, Machine: "hc2"}, {Vehicle: id, Machine: "hc1", Until: 4},
		{Vehicle: id, Machine: "hc1", Until: 5, Pos: xy(212, 5)}, {Vehicle: id, Machine: "hc1", Until: 5, Pos: d.teams[0].units[1].pos},
	} {
		c.ID, c.Do = i, game.DoPlace
		d.obey(c)
	}
	want := []game.Refusal{{ID: 0, Reason: "no such object"}, {ID: 1, Reason: "not local"}, {ID: 2, Reason: "too late"}, {ID: 3, Reason: "spot taken"}, {ID: 4, Reason: "spot taken"}}
	if got := d.observe().Refused; !slices.Equal(got, want) || d.observe().Refused != nil || d.incidents.Teleports != 0 {
		t.Errorf("got %v", got)
	}
}

func TestARecycledTeamIsReplacedAndItsFaultNeverFreed(t *testing.T) {
	d := newDrill(t, Car, Water)
	d.wait(100)
	d.tell(game.Command{Do: game.DoRecycle})
	d.wait(1)
	d.outcomes(outcomeDisbanded)
	if team := d.observe().Teams[0]; team.ID != "t2" || team.Name != "A" || team.Leader.Pos != xy(0, 0) || d.faults[0].End != 1000 {
		t.Errorf("%+v, %+v", team, d.faults[0])
	}
}

func TestADriverSkipsDeadEndsAndLongWaysRound(t *testing.T) {
	nav := newNavigator(terrain.New("", nil, []game.Road{
		{Points: []game.Vec{xy(0, 0), xy(500, 0), xy(1000, 0), xy(1000, 3000), xy(100, 3000), xy(100, 200)}},
		{Points: []game.Vec{xy(500, 0), xy(500, -200)}},
	}))
	for _, p := range nav.plan(xy(0, 0), []game.Vec{xy(100, 200), xy(500, -200)}, xy(1000, 0)).path {
		if p.Y != 0 {
			t.Fatalf("the way goes by %v", p)
		}
	}
}

func TestTallyCountsThoseNeverFreed(t *testing.T) {
	var faults []*Fault
	for i := range 10 {
		faults = append(faults, &Fault{Start: 5, End: 5 + math.Pow(2, float64(9-i)), Freed: i > 5})
	}
	if got := tally(faults); *got.FreedShare != 0.4 || *got.MedianLost != 16 || *got.P90Lost != 256 {
		t.Errorf("%v, %v, %v", *got.FreedShare, *got.MedianLost, *got.P90Lost)
	}
	if got := tally(nil); got != (Tally{}) {
		t.Errorf("of no faults: %+v", got)
	}
}
