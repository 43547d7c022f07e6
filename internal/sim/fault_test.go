package sim

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/game"
)

func TestEachFaultShowsInTheFrameAndLastsUntilItsRemedy(t *testing.T) {
	replan := func(d drill) { d.tell(game.Command{Do: game.DoReplan}) }
	for _, c := range []struct {
		cause   Cause
		shows   func(game.Team, game.Vehicle) bool
		remedy  func(drill)
		outcome string
	}{
		{Obstacle, func(_ game.Team, v game.Vehicle) bool { return math.Abs(v.Pos.X+v.Size.Length/2-211.5) < 0.1 },
			func(d drill) { d.do(game.DoPlace, xy(225, 0)) }, outcomeTeleported},
		{Obstacle, func(_ game.Team, v game.Vehicle) bool { return v.Dir == 90 && v.Vel == game.Vec{} },
			func(d drill) { d.command(d.tow(roundTheWall...)) }, outcomeTowed},
		{Obstacle, func(_ game.Team, v game.Vehicle) bool { return v.Up.Or(1) == 1 },
			func(d drill) { d.order(1) }, outcomeTurnedAway},
		{Rollover, func(_ game.Team, v game.Vehicle) bool { return v.Up.Or(1) < 0.35 },
			func(d drill) { d.do(game.DoRight, d.lead().pos) }, outcomeRighted},
		{Water, func(t game.Team, v game.Vehicle) bool { return v.Water && t.Leader.Water },
			func(d drill) { d.do(game.DoPlace, xy(200, 0)) }, outcomeTeleported},
		{Water, func(_ game.Team, v game.Vehicle) bool { return v.Pos.Y > 10 },
			func(d drill) { d.command(d.tow([2]float64{-20, 0})) }, outcomeTowed},
		{DeadDriver, func(_ game.Team, v game.Vehicle) bool { return v.NoDriver && v.Crew.Or(1) == 2 },
			func(d drill) { d.do(game.DoSwapDriver, game.Vec{}) }, outcomeNewDriver},
		{Dismounted, func(t game.Team, v game.Vehicle) bool {
			return t.Dismounted == 3 && t.Leader.Vehicle == "" && t.Vehicles[0] == v.ID
		}, func(d drill) { d.tell(game.Command{Do: game.DoRemount}) }, outcomeRemounted},
		{Circling, func(t game.Team, v game.Vehicle) bool {
			return t.Leader.Combat && v.Vel.Len() > 4 && v.Pos.Dist(xy(212, 0)) < 100
		}, func(d drill) { d.order(0) }, outcomeRedirected},
		{Creep, func(_ game.Team, v game.Vehicle) bool { return v.Vel.Len() > 0.02 && v.Vel.Len() <= 0.4 }, replan, outcomeReplanned},
		{Shuffle, func(_ game.Team, v game.Vehicle) bool { return v.Vel.Len() >= 1 && v.Pos.Dist(xy(212, 0)) < 20 },
			func(d drill) { d.command(d.tow([2]float64{8, 0})) }, outcomeTowed},
		{Bellied, func(_ game.Team, v game.Vehicle) bool { return v.Vel == game.Vec{} },
			func(d drill) { d.command(d.tow([2]float64{8, 0})) }, outcomeTowed},
		{NoPath, func(t game.Team, v game.Vehicle) bool { return t.GaveUp && v.Pos.X < 205 }, replan, outcomeReplanned},
	} {
		t.Run(string(c.cause)+" "+c.outcome, func(t *testing.T) {
			d := newDrill(t, Car, c.cause)
			d.wait(45)
			if f := d.observe(); !c.shows(f.Teams[0], f.Vehicles[0]) {
				t.Errorf("the frame has %+v", f)
			}
			d.do(game.DoStop, game.Vec{})
			d.wait(5)
			d.outcomes(outcomeStuck)

			c.remedy(d)
			d.wait(300)
			d.outcomes(c.outcome)
			f := d.faults[0]
			if f.Cause != c.cause || f.Start < 16 || f.Start > 22 || f.End < 50 || f.End > 85 || d.counts.Arrivals != 1 || d.counts.Needless+d.counts.Refused != 0 {
				t.Errorf("%+v, %+v", f, d.counts)
			}
		})
	}
}

func TestRemediesFailSometimesInALivelyMatch(t *testing.T) {
	for _, c := range []struct {
		name      string
		hazard    Hazard
		low, high float64
		remedy    func(drill)
	}{
		{"right", Hazard{Cause: Rollover}, 0.65, 0.9, func(d drill) { d.do(game.DoRight, game.Vec{}) }},
		{"swap", Hazard{Cause: DeadDriver}, 0.75, 0.95, func(d drill) { d.do(game.DoSwapDriver, game.Vec{}) }},
		{"remount", Hazard{Cause: Dismounted}, 0.6, 0.85, func(d drill) { d.tell(game.Command{Do: game.DoRemount}) }},
		{"order in a fight", Hazard{Cause: Circling}, 0.6, 0.8, func(d drill) { d.order(0) }},
		{"hop when bellied", Hazard{Cause: Bellied}, 0.15, 0.35, func(d drill) { d.do(game.DoHop, game.Vec{}) }},
		{"replan in a creep", Hazard{Cause: Creep}, 0.3, 0.5, func(d drill) { d.tell(game.Command{Do: game.DoReplan}) }},
		{"tow in a creep", Hazard{Cause: Creep}, 0.7, 0.9, func(d drill) { d.command(d.tow([2]float64{8, 0})) }},
		{"many replans at a gate", Hazard{Cause: NoPath, Shape: Gate, Width: 100}, 0.1, 0.3, func(d drill) {
			for range 10 {
				d.tell(game.Command{Do: game.DoReplan})
				d.wait(12)
			}
		}},
		{"tow through a gate", Hazard{Cause: NoPath, Shape: Gate, Width: 100}, 0.95, 1, func(d drill) { d.command(d.tow([2]float64{30, 0})) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			share(t, drillSetup(Car, c.hazard), c.low, c.high, func(d drill) bool {
				c.remedy(d)
				d.wait(15)
				return d.faults[0].Freed
			})
		})
	}
}

func TestNoMishapHappensInTheTownThatATeamIsSentTo(t *testing.T) {
	for x, want := range map[float64]int{1850: 1, 1920: 0} {
		setup := drillSetup(Car, Hazard{Cause: Bellied})
		setup.Hazards[0].Pos.X = x
		d := start(t, setup)
		d.wait(300)
		if len(d.faults) != want {
			t.Errorf("%d faults at %v", len(d.faults), x)
		}
	}
}

func TestACreepEndsByItselfAfterAbout200Seconds(t *testing.T) {
	share(t, drillSetup(Car, Hazard{Cause: Creep}), 0.4, 0.6, func(d drill) bool {
		d.wait(200)
		return d.faults[0].Outcome == outcomeUnaided
	})
}

func TestADriverGivesUpAfterThreeTriesAndKeepsHisGoal(t *testing.T) {
	setup := drillSetup(Car, Hazard{Cause: NoPath, Shape: Gate, Width: 100})
	setup.Waypoints = true
	d := stuck(t, setup)
	secs := d.until(func() bool { return d.observe().Teams[0].GaveUp })
	team := d.observe().Teams[0]
	if secs != 10 || team.Mode != game.ModeWaypoint || team.Goal != game.Some(xy(2000, 0)) {
		t.Errorf("after %d s: %+v", secs, team)
	}
}

func TestAPushRollsThreeMetresOrCrashes(t *testing.T) {
	share(t, drillSetup(Car, Hazard{Cause: Obstacle}), 0.2, 0.4, func(d drill) bool {
		from := d.lead().pos
		d.do(game.DoReverse, game.Vec{})
		crashed := d.observe().Vehicles[0].Damage == 0.04
		if !crashed {
			d.wait(1)
		}
		want := map[bool]float64{true: 0.2, false: 3}[crashed]
		if math.Abs(from.Dist(d.lead().pos)-want) > 0.01 {
			t.Errorf("crashed %t, and went from %v to %v", crashed, from, d.lead().pos)
		}
		return crashed
	})
}

func TestPushesIntoAManKillTheDriverAndThenWreckTheVehicle(t *testing.T) {
	setup := drillSetup(Car, Hazard{Cause: Obstacle})
	setup.Players = []game.Vec{xy(206, 0)}
	d := stuck(t, setup)
	for range 40 {
		d.do(game.DoReverse, game.Vec{})
		d.wait(3)
	}
	v := d.observe().Vehicles[0]
	if !v.NoDriver || !v.Immobile || d.counts.Collisions != 25 || d.counts.DriversLost != 1 {
		t.Errorf("%+v, %+v", v, d.counts)
	}
}

func TestBackingOffOrBeingDroppedBeforeAWallIsNoCure(t *testing.T) {
	d := newDrill(t, Car, Obstacle)
	for range 5 {
		d.wait(60)
		d.do(game.DoBackOff, xy(190, 0))
		d.wait(60)
		d.do(game.DoPlace, xy(100, 0))
		d.wait(60)
		d.command(d.tow([2]float64{-60, 0}))
	}
	d.outcomes(outcomeStuck)
	if lost := d.faults[0].Lost(); lost != 1000-d.faults[0].Start {
		t.Errorf("it lost %v s", lost)
	}
}

func TestBeingToldToStandOrToGoFarAndComeBackIsNoCure(t *testing.T) {
	for _, c := range []game.Command{
		{Do: game.DoRelease},
		{Do: game.DoOrder, Town: "East", Pos: xy(209, 0)},
		{Do: game.DoDetour, Route: []game.Vec{xy(-900, 20)}},
	} {
		d := stuck(t, drillSetup(Car, Hazard{Cause: Obstacle}))
		d.tell(c)
		d.wait(600)
		d.outcomes(outcomeStuck)
	}
}

func TestTurningAwayAndBackIntoTheWallIsOneFault(t *testing.T) {
	d := stuck(t, drillSetup(Car, Hazard{Cause: Obstacle}))
	d.order(1)
	d.wait(30)
	d.outcomes(outcomeTurnedAway)
	d.order(0)
	d.wait(80)
	d.outcomes(outcomeStuck)
}

func TestGroundLostIsTimeLost(t *testing.T) {
	d := newDrill(t, Car, Water)
	d.wait(60)
	d.command(game.Command{Do: game.DoPlace, Pos: xy(-1100, 0), Dir: game.Some(90.0)})
	d.RemoveHazard(0)
	d.wait(300)
	d.outcomes(outcomeTeleported)
	if end := d.faults[0].End; end < 160 || end > 165 { // 1,300 m at 13 m/s
		t.Errorf("the fault ends at %v", end)
	}
}

func TestAFaultLastsUntilItsLastCauseIsGone(t *testing.T) {
	d := stuck(t, drillSetup(Car, Hazard{Cause: DeadDriver}))
	d.do(game.DoPlace, xy(300, 0))
	d.command(d.tow([2]float64{20, 0}))
	d.wait(60)
	d.outcomes(outcomeStuck)
	d.do(game.DoSwapDriver, game.Vec{})
	d.outcomes(outcomeNewDriver)
}

func TestCommandsToAHealthyTeamWithinAMinuteAreOneNeedlessIntervention(t *testing.T) {
	d := newDrill(t, Tanker, "")
	for _, pause := range []int{5, 40, 59, 60} {
		d.wait(pause)
		d.do(game.DoReverse, game.Vec{})
	}
	d.wait(100)
	d.tell(game.Command{Do: game.DoReplan})
	d.command(game.Command{Do: game.DoProbe})
	if d.counts.Needless != 2 || d.counts.Interventions != 2 {
		t.Errorf("%+v", d.counts)
	}
}

func TestADetourRoundAnotherTeamsFaultIsNotNeedless(t *testing.T) {
	for cause, needless := range map[Cause]int{Obstacle: 0, "": 1} {
		setup := drillSetup(Tanker, Hazard{Cause: cause})
		setup.Teams = append(setup.Teams, TeamSetup{Name: "B", Side: game.West, Machine: "hc1", Kit: Car})
		d := start(t, setup)
		d.wait(30)
		d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(212, 30)}})
		if d.counts.Needless != needless {
			t.Errorf("before %q: %+v", cause, d.counts)
		}
	}
}

func TestRefusalsComeBackInTheNextFrame(t *testing.T) {
	d := newDrill(t, Convoy, Obstacle)
	d.wait(8)
	id := d.lead().id
	for i, c := range []game.Command{
		{Vehicle: "nobody"}, {Vehicle: id, Machine: "hc2"}, {Vehicle: id, Machine: "hc1", Until: 7},
		{Vehicle: id, Machine: "hc1", Until: 8, Pos: xy(209, 5)}, {Vehicle: id, Machine: "hc1", Until: 8, Pos: d.teams[0].units[1].pos},
	} {
		c.ID, c.Do = i, game.DoPlace
		d.obey(c)
	}
	want := []game.Refusal{{ID: 0, Reason: "no such object"}, {ID: 1, Reason: "not local"}, {ID: 2, Reason: "too late"}, {ID: 3, Reason: "spot taken"}, {ID: 4, Reason: "spot taken"}}
	if got := d.observe().Refused; !slices.Equal(got, want) || d.counts.Teleports != 0 {
		t.Errorf("got %v", got)
	}
	d.refused()
}

func TestARecycledTeamIsReplacedAndItsFaultNeverFreed(t *testing.T) {
	d := stuck(t, drillSetup(Car, Hazard{Cause: Water}))
	d.tell(game.Command{Do: game.DoRecycle})
	d.wait(1)
	d.outcomes(outcomeDisbanded)
	if team := d.observe().Teams[0]; team.ID != "t2" || team.Name != "A" || team.Leader.Pos != xy(0, 0) || d.faults[0].End != 1000 {
		t.Errorf("%+v, %+v", team, d.faults[0])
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
