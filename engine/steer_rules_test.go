package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/game"
)

// These tests are of the time that a driver is given to do as he is told.

// backsOut has the first vehicle meet a wall at 510 with no room to turn. Once he is asked to
// back out to 480, the driver follows a script by the seconds since. It returns when he was asked.
func (f *field) backsOut(then script) (asked float64) {
	f.wall(510, 0)
	for f.frame.T < 100 && !slices.Contains(f.actions(), game.DoBackOff) {
		f.play(f.next())
	}
	asked = f.frame.T
	f.answer, f.answers = nil, nil
	f.scripts[0], f.dir = func(t float64) game.Vec { return then(t - asked) }, east
	return asked
}

func TestWhatEndsBackingOut(t *testing.T) {
	for name, c := range map[string]struct {
		driver script
		secs   float64
	}{
		"he passes close by the point":      {follow(5, xy(506, 5), xy(300, 5)), 6},
		"he stops a little short of it":     {follow(5, xy(506, 0), xy(491, 0)), 10},
		"he is nearly there after too long": {follow(1, xy(506, 0), xy(480, 0)), 19},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			asked := f.backsOut(c.driver)
			f.play(asked + c.secs)
			f.sent(game.DoDetour, asked+c.secs)
		})
	}
}

func TestADriverWhoStopsFarShortOfBackingOutGetsTheNextRemedy(t *testing.T) {
	f := plain(t)
	asked := f.backsOut(stand(506, 0))
	f.play(asked + 7)
	f.sent(game.DoDetour)
	f.logged(game.EventStrike, asked+7)
}

func TestALurchForwardWhileBackingOutIsNotSettingOut(t *testing.T) {
	f := plain(t)
	asked := f.backsOut(follow(5, xy(505, 0), xy(510, 0), xy(480, 0)))
	f.play(asked + 20)
	_, detours := f.commands(game.DoDetour)
	strikes := f.events(game.EventStrike)
	f.check(strikes[0].T >= detours[0]+7, "sent round at %v, and struck again at %v", detours[0], strikes[0].T)
}

func TestMenWhoHaveSetOutOnAWayRoundMayStillHalt(t *testing.T) {
	f := plain(t)
	f.dismount()
	f.each = func(t float64) { f.team.Leader.Pos = follow(2, xy(0, 0), xy(0, 4))(max(0, t-24)) }
	f.play(40)
	f.sent(game.DoDetour, 22)
}

func TestANewGoalGivesADriverWhoIsEdgingRoundAWholeHalt(t *testing.T) {
	f := plain(t)
	f.wall(0, 0)
	f.play(38)
	f.answer, f.answers = nil, nil
	f.scripts[0] = func(t float64) game.Vec { return follow(4, xy(-4, 0), xy(0, -8))(max(0, t-42)) }
	f.play(44)
	f.team.Goal = game.Some(xy(-1000, 0))
	f.play(55)
	f.found(51, 55)
}

func TestADriverWhoIsLedInShortLegsIsNotFreeBeforeTheLast(t *testing.T) {
	f := plain(t)
	f.team.GaveUp = true
	f.play(2)
	f.team.GaveUp, f.scripts[0] = false, follow(2, xy(-4, 0), xy(999, 0))
	f.play(35)
	f.logged(game.EventFreed, 30) // just after he has come within reach of the third point
}

func TestAWayRoundFollowsRoadsThatComeInMeanwhile(t *testing.T) {
	f := plain(t)
	f.world.Roads = nil
	f.wall(0, 12)
	f.play(40)
	f.frame.Roads, f.answers = []game.Road{road(xy(-300, -300), xy(300, 300)), road(xy(300, 300), xy(5000, 0))}, nil
	f.play(60)
	detours, _ := f.commands(game.DoDetour)
	route := detours[0].Route
	f.check(route[len(route)-1].Y > route[0].Y+10, "route %v", route)
}
