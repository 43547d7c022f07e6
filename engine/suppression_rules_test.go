package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of when a good reason to stand begins, and when it ends.

func TestAWaitIsLoggedAsSoonAsItIsLongerThanAHalt(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*field)
		want   float64
	}{
		"a leader": {func(*field) {}, 37},
		"a follower": {func(f *field) {
			f.enlist("leader", leaveAt(300, 0))
			f.team.Leader.Vehicle, f.team.Vehicles = "leader", []string{"vT"}
		}, 40},
		"a leader on foot": {func(f *field) {
			f.dismount()
			f.each = func(t float64) { f.team.Leader.Pos = driveTo(0, 30)(t) }
		}, 52},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t, game.DoReplan)
			f.scripts[0], f.team.Waiting = driveTo(0, 30), true
			c.change(f)
			f.play(70)
			f.equal("causes", f.causes(), []string{game.CauseWaiting})
			f.logged(game.EventCause, c.want)
		})
	}
}

func TestAFrozenTeamIsLoggedOnlyIfItHasSomewhereToGo(t *testing.T) {
	for x, want := range map[float64][]string{0: {game.CauseFrozen}, 5000: nil} {
		f := plain(t)
		f.scripts[0], f.team.Frozen = stand(x, 0), true
		f.play(10)
		f.equal("causes", f.causes(), want)
	}
}

func TestAShuffleDoesNotProlongAWait(t *testing.T) {
	f := plain(t)
	f.world.Settings["WAIT_SECS"], f.team.Waiting = 20, true
	f.scripts[0] = stopAt(runsUp(6, 7))
	f.play(130)
	f.found(50, 130)
}

func TestARetreatDoesNotRenewAWaitThatHasRunOut(t *testing.T) {
	f := plain(t)
	f.world.Settings["WAIT_SECS"], f.team.Waiting = 20, true
	f.play(55)
	f.found(35, 55)
	f.scripts[0], f.dir = func(t float64) game.Vec { return xy(-2*min(12, t-55), 0) }, east
	for f.frame.T < 80 {
		f.play(f.next())
		status, _ := f.engine.Status("vT")
		f.equal("state", status.State, game.StateRecovering)
	}
}

func TestAWaitRunsOutEvenFarBackInAQueue(t *testing.T) {
	f := plain(t)
	f.world.Settings["WAIT_SECS"] = 20
	f.join("second", stand(-20, 0))
	third, _ := f.join("third", stand(-40, 0))
	third.Waiting = true
	for _, want := range []string{game.CauseWaiting, game.CauseQueueing} {
		f.play(f.frame.T + 25)
		status, _ := f.engine.Status("vthird")
		f.equal("cause", status.Cause, want)
	}
}

func TestOnlyADriverWhoCouldAndShouldDriveOnIsGivenHisTaskAgainInAFight(t *testing.T) {
	for name, c := range map[string]struct {
		x       float64
		change  func(*game.Vehicle)
		replans int
	}{
		"standing":                  {0, func(*game.Vehicle) {}, 1},
		"overturned":                {0, func(v *game.Vehicle) { v.Up = game.Some(0.0) }, 0},
		"in the water, at its town": {4990, func(v *game.Vehicle) { v.Water = true }, 0},
	} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.world.Can, f.scripts[0], f.team.Leader.Combat = []game.Action{game.DoReplan}, stand(c.x, 0), true
		f.addPlayer(xy(c.x, 300))
		c.change(f.hull)
		f.play(70)
		replans, _ := f.commands(game.DoReplan)
		f.equal(name, len(replans), c.replans)
	}
}

func TestADeadPlayerNearAndALivingOneFarOffDoNotHoldAFight(t *testing.T) {
	for y, righted := range map[float64]bool{400: false, 600: true} {
		f := plain(t)
		f.hull.Up, f.team.Leader.Combat = game.Some(0.0), true
		f.addPlayer(xy(0, 200)).Dead = true
		f.addPlayer(xy(0, y))
		f.play(10)
		f.equal("righted", slices.Contains(f.actions(), game.DoRight), righted)
	}
}

func TestOneThatIsAgainstAWallIsNotYieldingToAPlayerBeyondIt(t *testing.T) {
	s := newSighted(t, yard.Wall(-4, 0, 4, 0))
	s.Players = []game.Player{{ID: "p", Pos: xy(0, 15)}}
	s.Add(yard.CarSize, 0, -50)
	for s.T < 15 {
		s.step(s.Frame())
	}
	log := &field{stage: &stage{T: t, answers: s.answers}}
	log.equal("causes", log.causes(), []string{game.CauseObstacle})
}

func TestAFightInTheWaterEndsAsSoonNearATownAsFarFromIt(t *testing.T) {
	for _, x := range []float64{0, 4850} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.scripts[0], f.hull.Water, f.team.Leader.Combat = stand(x, 0), true, true
		f.play(230)
		f.found(180, 230)
	}
}

func TestADriverWhoOrbitsHisGoalInAFightIsGivenHisTaskAgainOnlyOnce(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.team.Goal, f.scripts[0], f.team.Leader.Combat = game.Some(xy(0, 100)), circle(100, 8, 30), true
	f.play(300)
	replans, _ := f.commands(game.DoReplan)
	f.equal("replans", len(replans), 1)
}

func TestAVehicleDoesNotWaitForALeaderWhoIsOnlyWalking(t *testing.T) {
	f := plain(t)
	f.dismount()
	f.team.Vehicles = []string{"vT"}
	f.each = func(t float64) { f.team.Leader.Pos = xy(2*t, 30) }
	f.play(20)
	f.found(15, 20)
}
