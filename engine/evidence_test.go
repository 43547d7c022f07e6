package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of how much the adaptive policy must know before it acts, and of what it calls a fault.

func TestAHostThatCanReplanGetsThatBeforeAnyForce(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.world.Can, f.scripts[0] = []game.Action{game.DoReplan}, driveTo(0, 30)
		f.play(90)
		f.firstSent(game.DoReplan, 45, 51)
		f.found(70, 80)
	})
}

func TestAHaltThatEndsAfterAReplanLeavesNoMark(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.scripts[0] = stopAt(func(t float64) game.Vec { return xy(min(30, 5*max(0, t-30)), 0) }) // and halts again
	f.play(55)
	f.equal("places", f.engine.Places(), []game.Place{})
	f.play(105)
	f.equal("actions", f.actions(), []game.Action{game.DoReplan})
	f.tiers(game.EventStrike, 1, 1)
	freed := f.events(game.EventFreed)[0]
	f.check(freed.Remedy == game.RemedyReplan && freed.Vehicle == "vT" && math.Abs(freed.T-freed.Elapsed-30) <= 1, "%+v", freed)
}

func TestAStopThatDoesDamageIsContact(t *testing.T) {
	for name, c := range map[string]struct {
		from, to float64 // when the damage comes, and when combat ends
		contact  bool
	}{"a crash": {30, 0, true}, "an old dent": {0, 0, false}, "a knock on the way": {20, 0, false}, "a hit": {30, 32, false}} {
		t.Run(name, func(t *testing.T) {
			f := plain(t, game.DoReplan)
			f.scripts[0] = driveTo(0, 30)
			f.each = func(t float64) {
				f.team.Leader.Combat = t < c.to
				if t >= c.from {
					f.hull.Damage = 0.1
				}
			}
			f.play(55)
			f.equal("pushed first", f.actions()[0] == game.DoReverse, c.contact)
		})
	}
}

func TestACreepIsNamedAndHelped(t *testing.T) {
	for _, speed := range []float64{0.15, 0.25, 0.4} {
		f := plain(t, game.DoReplan)
		f.scripts[0] = stopAt(drift(speed))
		f.play(200)
		f.firstSent(game.DoReplan, 46, 52)
		f.firstSent(game.DoReverse, 72, 78)
		f.equal("first cause", f.causes()[0], game.CauseCreeping)
		f.placed()
		f.equal("ends", f.ends(), []game.EventKind{})
	}
	f := plain(t) // with no replan to try, it waits as long before force
	f.scripts[0] = stopAt(drift(0.35))
	f.play(100)
	f.found(72, 78)
}

func TestEvenTheSlowestCreepIsToldFromAStopAndFromJitter(t *testing.T) {
	for _, can := range [][]game.Action{nil, {game.DoReplan}} {
		for _, speed := range []float64{0.03, 0.1, -0.1} {
			f := plain(t, can...)
			f.scripts[0], f.dir = stopAt(drift(speed)), east
			f.play(55)
			f.equal(fmt.Sprint("first cause at ", speed), f.causes()[0], game.CauseCreeping)
		}
	}
	for seed := range uint64(30) {
		f := newField(t, hosts[6], engine.Adaptive)
		f.noise, f.scripts[0] = rand.New(rand.NewPCG(seed, 1)), driveTo(0, 30)
		f.play(50)
		f.equal("first cause", f.causes()[0], game.CauseObstacle)
	}
}

func TestOneThatSlidesAlongAWallIsNotCreeping(t *testing.T) {
	for name, c := range map[string]struct {
		way    game.Vec
		damage float64
		cause  string
	}{
		"rolling":           {xy(0.15, 0), 0, game.CauseCreeping},
		"sideways":          {xy(0.03, 0.15), 0, game.CauseObstacle},
		"rolling, and hurt": {xy(0.15, 0), 0.1, game.CauseObstacle},
	} {
		f := plain(t, game.DoReplan)
		f.scripts[0], f.dir = stopAt(c.way.Scale), east
		f.play(31)
		f.hull.Damage = c.damage
		f.play(55)
		f.equal(name, f.causes()[0], c.cause)
	}
}

func TestACreepIsNamedInWholeMetresAtSlowFrames(t *testing.T) {
	f := newField(t, host{game.ModeWaypoint, 3, false}, engine.Adaptive)
	f.world.Can = []game.Action{game.DoReplan}
	f.scripts[0], f.dir = stopAt(func(t float64) game.Vec { return xy(math.Round(0.23*t), 0) }), east
	f.play(55)
	f.equal("causes", f.causes(), []string{game.CauseCreeping})
}

func TestOneSlowLoopIsNotCircling(t *testing.T) {
	f := plain(t)
	lap := 2 * math.Pi * 30 / 0.8
	f.scripts[0] = func(t float64) game.Vec { return circle(30, 0.8, 30)(min(t, 30+lap)).Add(xy(0.8*max(0, t-30-lap), 0)) }
	f.play(lap + 120)
	f.silent()
}

func TestACrawlWithHaltsGetsNotEvenAReplan(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.scripts[0] = func(t float64) game.Vec { return xy(0.5*(25*math.Floor(t/30)+min(math.Mod(t, 30), 25)), 0) }
	f.play(300)
	f.silent()
}

func TestOneLoopOrTwoIsNotCircling(t *testing.T) {
	for _, c := range []struct{ radius, speed, laps float64 }{{25, 2, 1}, {25, 5, 1}, {25, 5, 2}, {12, 4, 2}, {45, 9, 2}} {
		f := plain(t)
		end := 30 + c.laps*2*math.Pi*c.radius/c.speed
		f.scripts[0] = func(t float64) game.Vec { return circle(c.radius, c.speed, 30)(min(t, end)).Add(leaveAt(0, end)(t)) }
		f.play(end + 60)
		f.leftAlone()
	}
}

func TestOneThatStopsCirclingIsFreed(t *testing.T) {
	f := plain(t)
	f.scripts[0] = func(t float64) game.Vec { return circle(25, 5, 30)(min(t, 125)).Add(leaveAt(0, 125)(t)) }
	f.play(160)
	f.equal("causes", f.causes(), []string{game.CauseCircling})
	f.equal("actions", f.actions(), []game.Action{game.DoStop, game.DoDetour})
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
	f.equal("places", f.engine.Places(), []game.Place{})
}

func TestOrbitingTheWaypointIsFound(t *testing.T) {
	for _, radius := range []float64{15, 28, 100} {
		f := plain(t)
		f.team.Goal, f.scripts[0] = game.Some(xy(0, radius)), circle(radius, 8, 30)
		f.play(230)
		f.found(40, 230)
		f.equal("cause", f.causes()[0], game.CauseCircling)
		f.equal("ends", f.ends(), []game.EventKind{})
	}
}

func TestDefendersMayDriveRoundTheirGoal(t *testing.T) {
	f := plain(t)
	f.task(game.ModeDefense, xy(0, 25))
	f.scripts[0] = circle(25, 5, 30)
	f.play(200)
	f.silent()
}

func TestSlidingBackwardIsFoundAndNotPushedFarther(t *testing.T) {
	for _, speed := range []float64{0.3, 0.6, 2.5} {
		f := plain(t)
		f.scripts[0], f.dir = stopAt(drift(-speed)), east
		f.play(200)
		f.found(70, 90)
		f.sent(game.DoReverse)
		f.equal("causes", f.causes(), []string{game.CauseCreeping})
		f.equal("ends", f.ends(), []game.EventKind{})
	}
}

func TestShortClimbsDoNotHideASlide(t *testing.T) {
	for climb, found := range map[float64]bool{5: true, 30: false} {
		f := plain(t)
		f.scripts[0], f.dir = stopAt(func(t float64) game.Vec { // 20 s back, and 5 s forward
			rounds, into := math.Floor(t/25), math.Mod(t, 25)
			return xy(rounds*(climb-16)-0.8*min(into, 20)+climb/5*max(0, into-20), 0)
		}), east
		f.play(130)
		f.equal(fmt.Sprint("found with climbs of ", climb), slices.Contains(f.causes(), game.CauseCreeping), found)
	}
}

func TestOneThatHasReversedAndThenStandsIsPushedLikeAnyOther(t *testing.T) {
	f := plain(t)
	f.scripts[0], f.dir = stopAt(func(t float64) game.Vec { return xy(-2*min(t, 20), 0) }), east
	f.play(60)
	f.equal("first action", f.actions()[0], game.DoReverse)
}

func TestASlideIsFoundAtAHeadingOfExactlyZero(t *testing.T) {
	f := plain(t)
	f.team.Goal, f.hull.Dir = game.Some(xy(0, 3000)), 0
	f.scripts[0] = func(t float64) game.Vec { return xy(0, 10*min(t, 20)-0.7*max(0, t-20)) }
	f.dir = func(float64) float64 { return 0 }
	f.play(90)
	f.found(65, 80)
}

func TestAHostThatLeavesOutTheHeadingSeesNobodyReverse(t *testing.T) {
	for _, corners := range [][]game.Vec{{xy(0, 0), xy(0, -1000)}, {xy(0, 0), xy(0, 100), xy(10, 100), xy(10, -1000)}} {
		f := plain(t)
		f.scripts[0], f.dir = follow(5, corners...), func(float64) float64 { return 0 }
		f.play(150)
		f.leftAlone()
	}
}

func TestTightHairpinsAreNoSlideWhereTheHeadingIsNotTold(t *testing.T) {
	var corners []game.Vec
	for y := 0.0; y < 100; y += 20 {
		corners = append(corners, xy(0, y), xy(40, y), xy(40, y+10), xy(0, y+10))
	}
	f := plain(t)
	f.scripts[0], f.dir = follow(0.7, corners...), func(float64) float64 { return 0 }
	f.play(350)
	f.leftAlone()
}

func TestOneFarOffItsRouteIsLeftAloneOnlyWhileItMakesForItsTown(t *testing.T) {
	for name, c := range map[string]struct {
		from, to game.Vec
		strays   bool
	}{"at a slant": {xy(15, 26), xy(1500, 2600), true}, "straight for it": {xy(700, 790), xy(4000, 900), false}} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0] = follow(10, xy(0, 0), c.from, c.to)
		f.play(250)
		f.equal(name, slices.Contains(f.causes(), game.CauseOffRoute), c.strays)
	}
}

func TestATeamThatLeavesItsRouteIsOrderedAgain(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = follow(10, xy(0, 0), xy(300, 0), xy(-900, 1200), xy(4000, 1200))
	f.play(260)
	f.equal("causes", f.causes(), []string{game.CauseOffRoute})
	orders, when := f.commands(game.DoOrder)
	f.check(len(orders) > 1 && when[1] > 100 && when[1] < 160, "orders at %v", when)
	f.equal("actions", f.actions(), []game.Action{})
	freed := f.events(game.EventFreed)
	f.check(len(freed) == 1 && freed[0].T > 200, "freed: %+v", freed)
}

func TestARouteMayLeadFarFromTheTown(t *testing.T) {
	corners := []game.Vec{xy(0, 0), xy(-1500, 0), xy(-1500, 100), xy(5000, 100)}
	for _, h := range hosts[:2] {
		f := newField(t, h, engine.Adaptive)
		f.world.Roads = []game.Road{road(corners[0], corners[1]), road(corners[1], corners[2]), road(corners[2], corners[3])}
		f.scripts[0] = follow(15, corners...)
		f.play(150)
		f.equal("causes", f.causes(), []string{})
	}
}

func TestADriverWhoGivesUpIsNamedAtOnceAndHelpedWithoutPushes(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.scripts[0], f.each = driveTo(0, 30), func(t float64) { f.team.GaveUp = t >= 30 }
	f.enlist("second", driveTo(-20, 30))
	f.play(130)
	f.equal("causes", f.causes(), []string{game.CauseNoPath, game.CauseQueueing})
	f.equal("named", f.events(game.EventCause)[0].T, 30.0)
	f.equal("actions", f.actions()[:3], []game.Action{game.DoReplan, game.DoBackOff, game.DoPlace})
	f.firstSent(game.DoBackOff, 45, 47)
	f.equal("first point", f.destinations()[0], xy(20, 0))
	f.movedOnly("vT")
}

func TestADriverWhoGivesUpAgainGoesOnUpTheLadder(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.scripts[0] = stopAt(func(t float64) game.Vec { return xy(min(30, 3*max(0, t-2)), 0) })
	f.each = func(t float64) { f.team.GaveUp = t == 30 || t >= 50 }
	f.play(55)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
	f.tiers(game.EventStrike, 1, 2)
}

func TestADriverWhoHasGivenUpIsNotFreeWhileHeFollowsOurOrders(t *testing.T) {
	f := plain(t)
	f.scripts[0] = stopAt(func(t float64) game.Vec { return xy(3*max(0, t-2), 0) })
	f.each = func(t float64) { f.team.GaveUp = t >= 30 }
	f.play(80)
	f.tiers(game.EventStrike, 1)
	f.equal("points", f.destinations(), []game.Vec{xy(20, 0), xy(40, 0), xy(60, 0)})
	f.equal("ends", f.ends(), []game.EventKind{})
}

func TestGivingUpIsToldEvenInAFight(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.team.GaveUp, f.team.Leader.Combat = true, true
	f.addPlayer(xy(0, 50))
	f.play(100)
	f.equal("causes", f.causes(), []string{game.CauseNoPath, game.CauseFighting})
	f.silent()
}

func TestEveryFaultEnds(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*field)
		want   game.EventKind
	}{
		"it drives on":         {func(f *field) { f.scripts[0] = leaveAt(0, 60) }, game.EventFreed},
		"its goal comes to it": {func(f *field) { f.team.Goal = game.Some(xy(10, 0)) }, game.EventFreed},
		"it dies":              {func(f *field) { f.hull.Dead = true }, game.EventEnded},
		"it loses its goal":    {func(f *field) { f.team.Goal = game.Opt[game.Vec]{} }, game.EventEnded},
		"it leaves the frames": {func(f *field) { f.frame.Teams, f.frame.Vehicles = nil, nil }, game.EventEnded},
		"a player gets in":     {func(f *field) { f.addPlayer(xy(0, 0), "vT") }, game.EventEnded},
		"it is left alone":     {func(f *field) { f.frame.LeaveAlone = []string{"vT"} }, game.EventEnded},
		"the policy changes":   {func(f *field) { f.frame.Settings = set{"POLICY": "reference"} }, game.EventEnded},
	} {
		for _, observe := range []bool{false, true} {
			t.Run(fmt.Sprint(name, observe), func(t *testing.T) {
				f := plain(t)
				f.world.Settings["OBSERVE"], f.scripts[0] = observe, driveTo(0, 30)
				f.play(60)
				c.change(f)
				f.play(80)
				f.equal("ends", f.ends(), []game.EventKind{c.want})
				cause, end := f.events(game.EventCause)[0], f.events(c.want)[0]
				f.check(end.Vehicle == "vT" && end.Team == "T" && end.Reason != "" && (end.Remedy == "") == observe, "%+v", end)
				f.check(cause.T-cause.Elapsed == end.T-end.Elapsed && math.Abs(end.T-end.Elapsed-30) <= 1, "%+v, then %+v", cause, end)
			})
		}
	}
}

func TestTheStatesOfOneThatNothingFrees(t *testing.T) {
	f := plain(t)
	f.world.Settings["ALLOW_TELEPORT"], f.scripts[0] = false, driveTo(0, 30)
	var states []game.State
	var paths int
	for f.frame.T < 150 {
		f.team.Waiting = f.frame.T < 50
		f.play(f.next())
		status, _ := f.engine.Status("vT")
		states, paths = append(states, status.State), paths+len(status.Path)
		if status.State == game.StateSuppressed {
			f.check(status.Cause == game.CauseWaiting && math.Abs(status.Since-30) <= 1, "%+v", status)
		}
	}
	f.equal("states", slices.Compact(states)[:7], []game.State{
		game.StateStarting, game.StateDriving, game.StateSuppressed, game.StateStarting, game.StateRecovering, game.StateResting, game.StateRecovering,
	})
	f.check(paths > 0, "no status had a path")
}

func TestOneThatCreepsOrShufflesShortOfItsTownHasNotParked(t *testing.T) {
	for name, c := range map[string]struct {
		then  script
		found bool
	}{
		"creeping":           {drift(0.2), true},
		"shuffling":          {func(t float64) game.Vec { return xy(math.Abs(math.Mod(2*t, 8)-4)-4, 0) }, true},
		"moving up a little": {func(t float64) game.Vec { return xy(min(3, max(0, t-60)), 0) }, false},
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0], f.dir = func(t float64) game.Vec { return stopAt(c.then)(t).Add(xy(4830, 0)) }, east
		f.play(110)
		f.equal(name, len(f.events(game.EventStrike)) > 0, c.found)
	}
}

func TestAFollowerThatIsComingRoundIsSparedForce(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.scripts[0] = stopAt(leaveAt(0, 70))
	f.dir = func(t float64) float64 { return 90 + min(180, 5*max(0, t-60)) }
	f.enlist("leader", leaveAt(300, 0))
	f.team.Leader.Vehicle, f.team.Vehicles = "leader", []string{"vT"}
	f.play(110)
	f.equal("actions", f.actions(), []game.Action{game.DoReplan})
}
