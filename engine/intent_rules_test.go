package engine_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// These tests are of whether a vehicle means to move, and of the time that it has to set off.

func TestWhichAttackersNearTheirTownHaveNotParked(t *testing.T) {
	for name, c := range map[string]struct {
		x    float64
		then script
		// by is when it must have been struck, or 0 if it is left alone.
		by float64
	}{
		"a slow creep":   {4830, drift(0.2), 90},
		"a brisk creep":  {4830, drift(0.35), 80},
		"a wide shuffle": {4830, runsUp(6, 7), 110},
		"a crawl that ends just inside the radius": {4736, func(t float64) game.Vec { return xy(0.38*min(t, 39), 0) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			f := newField(t, hosts[0], engine.Adaptive)
			f.scripts[0], f.dir = func(t float64) game.Vec { return stopAt(c.then)(t).Add(xy(c.x, 0)) }, east
			f.play(120)
			if c.by == 0 {
				f.leftAlone()
			} else {
				f.found(55, c.by)
			}
		})
	}
}

func TestAnAttackersFollowerMayParkAnywhereInTheArrivalRadius(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = stand(5000, 0)
	f.enlist("second", driveTo(4800, 30))
	f.play(70)
	f.leftAlone()
}

func TestOneThatHasGotUnderWayHasNoMoreTimeToStart(t *testing.T) {
	f := plain(t)
	f.world.Settings["START_SECS"], f.scripts[0] = 60, driveTo(0, 10)
	f.play(30)
	f.found(17, 20)
}

func TestAStuckFollowerIsNotFreedByItsLeadersArrival(t *testing.T) {
	f := plain(t)
	f.scripts[0] = driveTo(5000, 40)
	f.enlist("second", stand(4920, 10))
	f.play(60)
	f.movedOnly("second")
	f.equal("ends", f.ends(), []game.EventKind{})
}

func TestAFollowerThatHadArrivedNeedNotFollowALeaderWithNoTask(t *testing.T) {
	f := plain(t)
	f.scripts[0] = leaveAt(5000, 10)
	f.enlist("second", stand(4970, 0))
	f.play(5)
	f.team.Goal = game.Opt[game.Vec]{}
	f.play(80)
	f.leftAlone()
}

func TestThoseWhoParkBehindAreIdleInWhateverOrderTheyAreListed(t *testing.T) {
	f := plain(t)
	f.scripts[0] = driveTo(4940, 20)
	for i := 1.0; i <= 4; i++ {
		f.join(fmt.Sprint("F", i), driveTo(4940+15*i, 20))
	}
	f.play(70)
	for f.frame.T < 90 {
		f.play(f.next())
		status, _ := f.engine.Status("vT")
		f.equal("state of the last", status.State, game.StateIdle)
	}
	f.leftAlone()
}

func TestWhatEndsAnOrbitOfAWaypoint(t *testing.T) {
	const at = 70
	orbit := circle(10, 5, 30)
	for want, change := range map[game.EventKind]func(*field){
		game.EventFreed: func(f *field) { f.scripts[0] = stand(orbit(at).X, orbit(at).Y) },
		game.EventEnded: func(f *field) { f.team.Goal = game.Opt[game.Vec]{} },
	} {
		f := plain(t)
		f.team.Goal, f.scripts[0] = game.Some(xy(0, 10)), orbit
		f.play(at)
		change(f)
		f.play(at + 20)
		f.equal("causes", f.causes(), []string{game.CauseCircling})
		f.equal("ends", f.ends(), []game.EventKind{want})
	}
}

func TestOneThatWorksFreeIsFreedAsItReachesItsWaypoint(t *testing.T) {
	f := plain(t)
	f.team.Goal, f.scripts[0] = game.Some(xy(34, 0)), stopAt(func(t float64) game.Vec { return xy(2*min(8, max(0, t-10)), 0) })
	f.play(60)
	f.logged(game.EventFreed, 45)
}

func TestAPatrolOfCloseWaypointsIsNotCircling(t *testing.T) {
	const radius, speed, secs = 60, 5, 8
	patrol := circle(radius, speed, 0)
	f := plain(t)
	f.scripts[0] = patrol
	f.each = func(t float64) { f.team.Goal = game.Some(patrol(secs*math.Floor(t/secs) + secs + 6)) }
	f.play(200)
	f.equal("causes", f.causes(), []string{})
}

func TestNewGoalsHaveItStartAgainAtMostOnceInFortySeconds(t *testing.T) {
	f := plain(t)
	f.scripts[0] = drift(10)
	f.each = func(t float64) { f.team.Goal = game.Some(xy(5000, 100*math.Floor(t/10))) }
	var starts times
	var was game.State
	for f.frame.T < 100 {
		f.play(f.next())
		status, _ := f.engine.Status("vT")
		if status.State == game.StateStarting && was != status.State {
			starts = append(starts, f.frame.T)
		}
		was = status.State
	}
	f.equal("starts", starts, times{0, 40, 80})
}

func TestANewGoalBuysNoTimeForOneThatHasAlreadyStalled(t *testing.T) {
	for given, replan := range map[float64]float64{55: 70, 62: 67} {
		f := plain(t, game.DoReplan)
		f.scripts[0] = driveTo(0, 50)
		f.play(given - 1)
		f.team.Goal = game.Some(xy(5000, 500))
		f.play(80)
		f.firstSent(game.DoReplan, replan, replan+1)
	}
}

func TestAGapInTheFramesGivesOneThatIsStartingAllOfItsTimeAgain(t *testing.T) {
	f := plain(t)
	f.play(12)
	f.at(100)
	f.play(120)
	f.found(115, 117)
}

func TestATeamWhoseOrderAPauseKeptBackIsWatchedIfItHasAnotherTask(t *testing.T) {
	t.Run("its last order", func(t *testing.T) {
		f := newField(t, hosts[0], engine.Adaptive)
		f.team.Target, f.scripts[0] = "", driveTo(0, 30)
		f.play(10)
		f.frame.Paused, f.frame.Owners = true, map[string]game.Side{"A": game.West}
		f.play(60)
		f.equal("causes", f.causes(), []string{game.CauseObstacle})
	})
	t.Run("a waypoint", func(t *testing.T) {
		f := newField(t, hosts[0], engine.Adaptive)
		f.team.Target, f.frame.Paused = "", true
		f.play(10)
		f.task(game.ModeWaypoint, xy(3000, 0))
		f.frame.Paused = false
		f.play(30)
		f.found(25, 30)
	})
}

func TestAnOrbiterThatComesToRestAtItsWaypointIsLeftThere(t *testing.T) {
	f := plain(t)
	f.world.Settings["ALLOW_TELEPORT"] = false
	f.team.Goal, f.scripts[0] = game.Some(xy(0, 10)), func(t float64) game.Vec { return circle(10, 5, 30)(min(t, 120)) }
	f.play(125)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
	f.answers = nil
	f.play(160)
	f.leftAlone()
}
