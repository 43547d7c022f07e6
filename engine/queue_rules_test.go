package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of who waits for whom.

func TestOneThatMeetsAVehicleBeingFreedWaitsForIt(t *testing.T) {
	f := plain(t)
	f.scripts[0] = driveTo(0, 20)
	team, v := f.join("U", stand(8, 0))
	team.Goal, v.Dir = game.Some(xy(-1000, 0)), 270
	f.play(38)
	f.struckOnly("vU")
}

func TestOneThatHasParkedBehindAnotherStaysIdle(t *testing.T) {
	for length, apart := range map[float64]float64{7: 30, 22: 45} {
		f := plain(t)
		f.team.Goal, f.scripts[0] = game.Some(xy(apart+10, 0)), driveTo(0, 20)
		first, hull := f.join("U", stand(apart, 0))
		first.Goal, hull.Size.Length, f.hull.Size.Length = f.team.Goal, length, length
		for now := 27.0; now < 90; now++ {
			f.play(now)
			status, _ := f.engine.Status("vT")
			f.check(status.State == game.StateIdle, "a hull of %v m is %s at %v", length, status.State, now)
		}
		f.logged(game.EventCause)
	}
}

func TestOneThatHasArrivedBehindAnotherDoesNotGiveItRightOfWay(t *testing.T) {
	f := plain(t)
	f.meet()
	parked, _ := f.join("F", driveTo(-15, 25))
	parked.Goal = game.Some(xy(-15, 0))
	f.play(50)
	f.struckOnly("vT")
}

func TestOneThatIsBeingFreedHoldsAnotherUpEvenWhileItMoves(t *testing.T) {
	f := plain(t)
	f.scripts[0] = func(t float64) game.Vec { return xy(2*max(0, t-15), 0) }
	f.join("F", driveTo(-15, 16))
	f.play(27)
	f.struckOnly("vT")
}

func TestAFollowerThatIsOnlyALittleBehindHasNotBeenLeft(t *testing.T) {
	f := plain(t)
	f.scripts[0] = driveTo(25, 32)
	f.enlist("second", driveTo(0, 30))
	f.play(50)
	f.struckOnly("vT")
}

func TestAFollowerThatWasQueueingHasNotBeenLeftWhenItsLeaderCrawlsOn(t *testing.T) {
	f := plain(t)
	f.scripts[0] = follow(0.7, xy(12, 0), xy(999, 0))
	f.enlist("second", stand(0, 0))
	f.play(45)
	f.struckOnly()
}

func TestWhereThereIsATowNobodyWaitsCloseBehindOneThatCannotBeFreed(t *testing.T) {
	s := newSighted(t)
	s.Add(yard.CarSize, 0, 0).Parked = true
	s.Add(yard.CarSize, 0, -10).Parked = true
	s.edit = func(f *game.Frame) { f.Vehicles[0].NoDriver = true }
	s.play(170)
	if towed := s.first(game.DoTow, "v2"); towed < 60 {
		t.Errorf("the second is towed at %v s", towed)
	}
}

// bustle adds two vehicles beside the road, of which one has always just set off.
func (f *field) bustle(from float64) {
	for i, id := range []string{"U", "V"} {
		team, _ := f.join(id, func(t float64) game.Vec {
			hops := int(max(0, t-from)+5*float64(i)) / 10
			return xy(4*float64(hops), 50+20*float64(i))
		})
		team.Goal = game.Opt[game.Vec]{}
	}
}

func TestOneThatHasMovedAwaitsNoTurnToSetOff(t *testing.T) {
	f := plain(t)
	f.scripts[0] = follow(5, xy(0, 0), xy(10, 0))
	f.bustle(0)
	f.play(30)
	f.found(15, 20)
}

func TestOneThatHasLandedAwaitsNoTurnToSetOff(t *testing.T) {
	alone, among := plain(t), plain(t)
	among.bustle(20)
	for _, f := range []*field{alone, among} {
		f.obeyTeleports()
		f.play(80)
	}
	_, want := alone.moves()
	_, got := among.moves()
	_, placed := alone.placed()
	alone.check(slices.Max(want) > placed[0], "nothing followed the teleport")
	among.equal("times of the commands", got, want)
}

func TestANeighbourWhoSetsOffTooLateBuysNoMoreTime(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.join("U", func(t float64) game.Vec { return leaveAt(0, 16)(t).Add(xy(0, 50)) })
	f.play(20)
	f.firstSent(game.DoReplan, 18, 20)
}
