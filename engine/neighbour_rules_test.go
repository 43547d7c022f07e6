package engine_test

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of what a vehicle makes of those round it.

// joinWestbound adds a team that comes from the east, and stops at a spot at 30 s.
func (f *field) joinWestbound(id string, x, y float64) (*game.Team, *game.Vehicle) {
	team, v := f.join(id, func(t float64) game.Vec { return xy(x+10*max(0, 30-t), y) })
	team.Goal = game.Some(xy(-1000, y))
	return team, v
}

func TestTwoThatStopNearEachOtherAreBothHelpedUnlessOneIsInTheOthersWay(t *testing.T) {
	beside := func(y float64) script { return func(t float64) game.Vec { return driveTo(-10, 30)(t).Add(xy(0, y)) } }
	for name, c := range map[string]struct {
		add    func(*field)
		struck []string
	}{
		"nose to nose":               {func(f *field) { f.joinWestbound("U", 10, 0) }, []string{"vT"}},
		"oncoming in another lane":   {func(f *field) { f.joinWestbound("U", 10, 6) }, []string{"vT", "vU"}},
		"oncoming and still far off": {func(f *field) { f.joinWestbound("U", 50, 0) }, []string{"vT", "vU"}},
		"tail to tail":               {func(f *field) { f.joinWestbound("U", -15, 0) }, []string{"vT", "vU"}},
		"a teammate in echelon":      {func(f *field) { f.enlist("vU", beside(16)) }, []string{"vT"}},
		"a stranger in echelon":      {func(f *field) { f.join("U", beside(16)) }, []string{"vT", "vU"}},
		"a teammate far to one side": {func(f *field) { f.enlist("vU", beside(30)) }, []string{"vT", "vU"}},
		"a teammate well behind":     {func(f *field) { f.enlist("vU", driveTo(-40, 30)) }, []string{"vT"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.scripts[0] = driveTo(0, 30)
			c.add(f)
			f.play(42)
			f.struckOnly(c.struck...)
		})
	}
}

func TestOnlyAFollowerWaitsForATeammateJustAheadToMakeRoom(t *testing.T) {
	rolls := func(from float64) script { return func(t float64) game.Vec { return xy(from+1.2*(t-30), 0) } }
	stops := driveTo(0, 30)
	for name, c := range map[string]struct {
		first, second script
		stranger      bool
		want          string
	}{
		"close behind its leader": {rolls(0), stops, false, game.CauseQueueing},
		"with room enough":        {rolls(12), stops, false, game.CauseObstacle},
		"the leader himself":      {stops, rolls(0), false, game.CauseObstacle},
		"behind a stranger":       {leaveAt(0, 0), stops, true, game.CauseObstacle},
	} {
		f := plain(t)
		f.scripts[0] = c.first
		f.enlist("second", c.second)
		if c.stranger {
			f.join("U", rolls(0))
		}
		f.play(42)
		f.equal(name, f.causes(), []string{c.want})
	}
}

func TestOneThatCreepsBehindACreeperIsQueueing(t *testing.T) {
	f := plain(t)
	f.scripts[0] = drift(0.35)
	f.join("F", func(t float64) game.Vec { return drift(0.35)(t).Add(xy(-15, 0)) })
	f.play(55)
	f.struckOnly("vT")
}

func TestAQueueShowsAfterAHaltEvenWhereItsHeadIsGivenLonger(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.scripts[0] = driveTo(0, 30)
	f.join("F", driveTo(-15, 30))
	f.play(38)
	f.equal("causes", f.causes(), []string{game.CauseQueueing})
}

func TestOneThatStillStandsWhenItsQueueIsOverIsHelped(t *testing.T) {
	for name, c := range map[string]struct {
		ahead  script
		goal   game.Vec
		helped bool
	}{
		"the one ahead still stands": {stand(60, 0), xy(5000, 0), false},
		"it drives off":              {leaveAt(60, 20), xy(5000, 0), true},
		"it crawls out of reach":     {func(t float64) game.Vec { return xy(60+0.7*t, 0) }, xy(5000, 0), true},
		"it is told to stay there":   {stand(60, 0), xy(60, 0), true},
	} {
		f := plain(t, game.DoReplan)
		ahead, _ := f.join("U", c.ahead)
		f.play(16)
		f.equal(name, f.causes(), []string{game.CauseQueueing})
		ahead.Goal = game.Some(c.goal)
		f.play(48)
		f.equal(name, f.struck()["vT"], c.helped)
	}
}

func TestOneThatHasParkedBehindAnotherMayCloseUp(t *testing.T) {
	f := plain(t)
	f.team.Goal = game.Some(xy(45, 0))
	f.scripts[0] = func(t float64) game.Vec { return follow(2, xy(0, 0), xy(12, 0))(max(0, t-20)) }
	first, _ := f.join("U", stand(30, 0))
	first.Goal = f.team.Goal
	for now := 17.0; now < 45; now++ {
		f.play(now)
		status, _ := f.engine.Status("vT")
		f.check(status.State == game.StateIdle, "it is %s at %v", status.State, now)
	}
}

func TestOnlyALeaderWaitsForAStraggler(t *testing.T) {
	f := plain(t)
	f.scripts[0] = leaveAt(0, 0)
	f.enlist("second", driveTo(0, 30))
	f.enlist("third", driveTo(-120, 20))
	f.play(42)
	f.struckOnly("second", "third")
}

func TestWhereThereIsATowOneThatLeavesRoomGoesOnQueueing(t *testing.T) {
	s := newSighted(t)
	s.Add(yard.CarSize, 0, 0).Parked = true
	s.Add(yard.CarSize, 0, -30).Parked = true
	s.edit = func(f *game.Frame) { f.Vehicles[0].NoDriver = true }
	s.play(170)
	if status, _ := s.engine.Status("v2"); status.Cause != game.CauseQueueing || s.Count(game.DoTow) > 0 {
		t.Errorf("after %d tows the second is %+v", s.Count(game.DoTow), status)
	}
}

func TestOnlyAVehicleThatSetsOffByItselfBuysItsNeighbourTime(t *testing.T) {
	setsOff := func(t float64) game.Vec { return xy(2*max(0, t-12), 50) }
	for name, c := range map[string]struct {
		change func(*game.Team, *game.Vehicle)
		waits  bool
	}{
		"a vehicle":          {func(*game.Team, *game.Vehicle) {}, true},
		"men on foot":        {func(t *game.Team, _ *game.Vehicle) { t.Leader.Vehicle = "" }, false},
		"one in an incident": {func(_ *game.Team, v *game.Vehicle) { v.NoDriver = true }, false},
	} {
		f := plain(t)
		team, v := f.join("U", setsOff)
		c.change(team, v)
		f.each = func(t float64) { team.Leader.Pos = setsOff(t) }
		f.play(16)
		f.equal(name, !f.struck()["vT"], c.waits)
	}
}

func TestASharedVehicleBelongsToTheFirstTeamThatIsGoingSomewhere(t *testing.T) {
	going, staying := game.Some(xy(5000, 0)), game.Opt[game.Vec]{}
	for name, c := range map[string]struct {
		first, second game.Opt[game.Vec]
		playerLed     bool
		want          []string
	}{
		"both are":                {going, going, false, []string{"T"}},
		"neither is":              {staying, staying, false, []string{"T"}},
		"only the second is":      {staying, going, false, []string{"cargo"}},
		"the first is a player's": {staying, going, true, nil},
	} {
		f := plain(t)
		f.team.Goal, f.team.PlayerLed = c.first, c.playerLed
		f.frame.Teams = append(f.frame.Teams, game.Team{ID: "cargo", Side: game.West, Mode: game.ModeWaypoint, Goal: c.second, Leader: f.team.Leader})
		f.play(0)
		f.equal(name, fieldOf(f.engine.Statuses(), func(s game.Status) string { return s.Team }), c.want)
	}
}

func TestAVehicleThatItsTeamListsTwiceIsWatchedOnce(t *testing.T) {
	f := plain(t)
	f.team.Vehicles = []string{"vT"}
	f.play(0)
	f.equal("statuses", len(f.engine.Statuses()), 1)
}

func TestOnABridgeWayIsGivenOnlyToOneThatComesAgainstIt(t *testing.T) {
	for name, c := range map[string]struct {
		add   func(*field)
		gives bool
	}{
		"oncoming":         {func(f *field) { f.joinWestbound("U", 10, 0) }, true},
		"in another lane":  {func(f *field) { f.joinWestbound("U", 10, 6) }, false},
		"already past":     {func(f *field) { f.joinWestbound("U", -15, 0) }, false},
		"going nowhere":    {func(f *field) { team, _ := f.joinWestbound("U", 10, 0); team.Goal = game.Some(xy(10, 0)) }, false},
		"going its way":    {func(f *field) { _, v := f.join("U", driveTo(10, 30)); v.Immobile = true }, false},
		"2 km from a bank": {func(f *field) { f.joinWestbound("U", 10, 0); f.bridge(-2000, 50, 25) }, false},
	} {
		f := plain(t)
		f.bridge(-50, 50, 25)
		f.scripts[0] = driveTo(0, 30)
		c.add(f)
		f.obeyMoveOrders()
		f.play(58)
		_, gave := f.layBys()["vT"]
		f.equal(name, gave || f.hull.Pos.X < -70, c.gives)
	}
}

func TestThoseBehindOneThatGivesWayGoBackTooWhileTheOtherIsThere(t *testing.T) {
	for _, there := range []bool{true, false} {
		f := plain(t)
		f.bridge(-25, 25, 25)
		f.meet()
		f.joinWestbound("V", 20, 0)
		f.join("F", driveTo(-70, 30)) // which is on the bank, and far from the one that comes
		f.obeyMoveOrders()
		f.play(37)
		if !there {
			f.frame.Teams, f.frame.Vehicles = slices.Delete(f.frame.Teams, 1, 3), slices.Delete(f.frame.Vehicles, 1, 3)
			f.scripts = map[int]script{0: f.scripts[0]}
		}
		f.play(58)
		_, gave := f.layBys()["vF"]
		f.equal("it gave way", gave, there)
	}
}

func TestOneThatStandsAsideIsSentBackOnlyWhenItStraysAndNotAtEverySample(t *testing.T) {
	for short, want := range map[float64]times{0: nil, 5: {3, 3, 3}} {
		f := plain(t)
		f.bridge(-50, 50, 25)
		f.meet()
		f.obeyMoveOrders()
		f.play(65)
		layBy := f.layBys()["vT"]
		f.scripts[0], f.answer, f.answers = stand(layBy.X+short, layBy.Y), nil, nil
		f.play(77)
		_, when := f.commands(game.DoBackOff)
		var gaps times
		for i := 1; i < len(when); i++ {
			gaps = append(gaps, when[i]-when[i-1])
		}
		f.equal("seconds between orders", gaps, want)
	}
}

func TestADriverGetsHisNextPointAsSoonAsHeReachesOne(t *testing.T) {
	f := plain(t)
	f.bridge(-50, 50, 25)
	f.meet()
	f.obeyMoveOrders()
	for len(f.layBys()) == 0 && f.frame.T < 70 {
		before := len(f.destinations())
		f.play(f.next())
		if points := f.destinations(); before > 0 && len(points) == before {
			f.check(f.hull.Pos.Dist(points[before-1]) >= 7, "at %v he has reached %v, and has no other point", f.frame.T, points[before-1])
		}
	}
	f.equal("how far aside it ends", math.Abs(f.layBys()["vT"].Y), 10.0)
}

func TestAFollowerAtTheSpotThatTrappedItsLeaderIsHelpedWhileHeWaits(t *testing.T) {
	for name, c := range map[string]struct {
		// The leader is wedged at 0, and works free to 24 m. A little later he rolls on so much farther, and waits.
		follower, farther float64
		struck            string
	}{
		"it stands at the spot":          {-10, 0, "follower"},
		"it does not follow as he rolls": {-22, 16, "follower"},
		"it may be keeping its distance": {-22, 0, "vT"},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t, game.DoReplan)
			f.scripts[0] = func(t float64) game.Vec {
				return driveTo(0, 30)(t).Add(xy(min(24, 12*max(0, t-50))+min(c.farther, 4*max(0, t-55)), 0))
			}
			f.enlist("follower", driveTo(c.follower, 30))
			f.play(54)
			f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
			f.answers = nil
			f.play(85)
			f.equal("struck", f.struck(), map[string]bool{c.struck: true})
		})
	}
}

func TestOnABridgeItGivesWayToAnyDriverWhoIsNotItsToHelp(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*field, *game.Vehicle)
		gives  bool
	}{
		"a player":     {func(f *field, _ *game.Vehicle) { f.frame.Teams[1].PlayerLed = true }, true},
		"one excluded": {func(f *field, v *game.Vehicle) { v.Class, f.world.Settings["EXCLUDE_CLASSES"] = "Bus", "Bus" }, true},
		"a wreck":      {func(f *field, v *game.Vehicle) { f.frame.Teams, v.Dead = f.frame.Teams[:1], true }, false},
		"an empty one": {func(f *field, v *game.Vehicle) { f.frame.Teams, v.Crew = f.frame.Teams[:1], game.Some(0) }, false},
	} {
		f := plain(t)
		f.bridge(-50, 50, 25)
		c.change(f, f.meet())
		f.obeyMoveOrders()
		f.play(70)
		f.equal(name, len(f.layBys()) > 0, c.gives)
	}
}

func TestOneThatCouldNotGoBackWithItsQueueDoesNotDoSoLater(t *testing.T) {
	f := plain(t)
	f.bridge(-25, 25, 25)
	f.meet()
	f.joinWestbound("V", 20, 0)
	last, _ := f.join("F", driveTo(-70, 30))
	last.Waiting = true
	f.obeyMoveOrders()
	f.play(63)
	f.frame.Teams, f.answer = slices.Delete(f.frame.Teams, 0, 3), nil
	f.play(100)
	f.frame.Teams[0].Waiting, f.answers = false, nil
	f.play(110)
	f.leftAlone()
}

func TestOneThatDrawsUpAfterWayHasBeenGivenDoesNotGoBack(t *testing.T) {
	f := plain(t)
	f.bridge(-25, 25, 25)
	f.meet()
	f.join("F", follow(10, xy(-500, 900), xy(5000, 900)))
	f.obeyMoveOrders()
	for len(f.layBys()) == 0 && f.frame.T < 90 {
		f.play(f.next())
	}
	f.play(f.frame.T + 5)
	f.scripts[1] = leaveAt(-300, f.frame.T) // the other has come by
	f.play(f.next())
	f.scripts[2] = stand(f.layBys()["vT"].X+5, 0)
	f.play(f.frame.T + 12)
	f.struckOnly("vT")
}
