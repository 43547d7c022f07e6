package engine_test

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of which fault is named, and how soon.

// runsUp goes back so many metres and forward again, over and over, each way in so many seconds.
func runsUp(metres, secs float64) script {
	return func(t float64) game.Vec { return xy(metres*(math.Abs(math.Mod(t/secs, 2)-1)-1), 0) }
}

func TestWhichCauseAnUnevenMotionIsGiven(t *testing.T) {
	jerks := func(metres, secs float64) script {
		return func(t float64) game.Vec { return xy(metres*math.Floor(t/secs), 0) }
	}
	for name, c := range map[string]struct {
		then script
		want string
	}{
		"a creep in jerks":                           {jerks(1.4, 5), game.CauseCreeping},
		"a slide in jerks":                           {jerks(-10, 5), game.CauseCreeping},
		"a stop, and then run after run at the spot": {func(t float64) game.Vec { return runsUp(30, 6)(max(0, t-10)) }, game.CauseObstacle},
	} {
		f := plain(t)
		f.world.Settings["ALLOW_PUSH"] = false // or it is bellied, since no push moves it
		f.scripts[0], f.dir = stopAt(c.then), east
		f.play(150)
		f.equal(name, f.causes(), []string{c.want})
	}
}

func TestWhichCauseAProbedStopIsGiven(t *testing.T) {
	ahead := []yard.Box{yard.Wall(-4, 15, 4, 15)}
	for name, c := range map[string]struct {
		// The boxes change once the first cause has been logged.
		first, then []yard.Box
		want        []string
	}{
		"nothing in the way":           {nil, nil, []string{game.CauseHalted}},
		"a wall a little way ahead":    {ahead, ahead, []string{game.CauseObstacle}},
		"a wall that is lost to sight": {ahead, nil, []string{game.CauseObstacle}},
		"contact after a halt":         {nil, []yard.Box{yard.Wall(-4, 2.6, 4, 2.6)}, []string{game.CauseHalted, game.CauseObstacle}},
	} {
		s, world := newSighted(t, c.first...), yard.World()
		world.Can, world.Settings = []game.Action{game.DoReplan, game.DoProbe}, set{"ALLOW_PUSH": false}
		s.engine = sightedEngine(t, world)
		s.Add(yard.CarSize, 0, 0).Parked = true
		log := &field{stage: &stage{T: t}}
		for s.T < 90 {
			s.step(s.Frame())
			log.answers = s.answers
			if len(log.causes()) > 0 {
				s.Boxes = c.then
			}
		}
		log.equal(name, log.causes(), c.want)
	}
}

func TestOneThatShufflesIsPushedThoughItIsOnTheMove(t *testing.T) {
	for _, secs := range []float64{5, 6, 7, 8} {
		f := plain(t)
		f.scripts[0], f.dir = stopAt(runsUp(7, secs)), east
		f.play(80)
		f.equal("first action", f.actions()[0], game.DoReverse)
	}
}

func TestWhenAnOverturnedHullIsRighted(t *testing.T) {
	for name, c := range map[string]struct {
		each func(f *field, t float64)
		want times
	}{
		"on the ground":           {func(*field, float64) {}, times{3}},
		"while its men climb out": {func(f *field, t float64) { f.team.Dismounted = int(t) }, times{3}},
		"high above the ground":   {func(f *field, _ float64) { f.hull.Pos.Z = 10 }, nil},
	} {
		f := plain(t)
		f.hull.Up, f.scripts[0] = game.Some(0.0), nil
		f.each = func(t float64) { c.each(f, t) }
		f.play(4)
		_, when := f.commands(game.DoRight)
		f.equal(name, when, c.want)
	}
}

func TestABoatThatStopsAfloatHasNotSunk(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.hull.Kind, f.hull.Water, f.team.Leader.Water = game.KindShip, true, true
	f.play(30)
	f.equal("causes", f.causes(), []string{game.CauseObstacle})
	f.equal("actions", f.actions(), []game.Action{game.DoReplan})
}

func TestMenLeftBehindAreCalledThoughTheirLeaderIsFording(t *testing.T) {
	f := plain(t)
	f.scripts[0], f.team.Dismounted = drift(3), 2
	f.hull.Water, f.team.Leader.Water = true, true
	f.play(10)
	f.equal("actions", f.actions(), []game.Action{game.DoRemount})
}

func TestOneThatLandsInAFordHasTimeToDriveOut(t *testing.T) {
	f := plain(t)
	f.hull.Water = true
	f.answer = func(c game.Command) {
		if c.Do == game.DoPlace {
			f.scripts[0] = leaveAt(c.Pos.X, f.frame.T+10)
		}
	}
	f.play(90)
	placed, _ := f.placed()
	f.equal("teleports", len(placed), 1)
	f.equal("ends", f.ends(), []game.EventKind{game.EventFreed})
}

func TestAShortHaltInAFordAfterAnotherFaultIsNoSinking(t *testing.T) {
	for halt, sunk := range map[float64]bool{4: false, 12: true} {
		f := plain(t)
		f.world.Settings["ALLOW_TELEPORT"] = false
		for status := (game.Status{}); status.State != game.StateResting && f.frame.T < 300; {
			f.play(f.next())
			status, _ = f.engine.Status("vT")
		}
		from := f.frame.T
		f.scripts[0] = func(t float64) game.Vec { return xy(3*min(4, t-from)+3*max(0, t-from-4-halt), 0) }
		f.each = func(t float64) { f.hull.Water = t > from+3 && f.hull.Pos.X < 20 }
		f.play(from + 20)
		f.equal("sunk", slices.Contains(f.causes(), game.CauseWater), sunk)
	}
}

func TestOnlyAnAttackerHasAPlainFaultOnceItIsThere(t *testing.T) {
	for cause, change := range map[string]func(*game.Vehicle){
		game.CauseWater:    func(v *game.Vehicle) { v.Water = true },
		game.CauseNoDriver: func(v *game.Vehicle) { v.NoDriver = true },
	} {
		for h, want := range map[host][]string{hosts[0]: {cause}, hosts[1]: nil} {
			f := newField(t, h, engine.Adaptive)
			f.scripts[0] = stand(4990, 0)
			change(f.hull)
			f.play(30)
			f.equal("causes in mode "+string(h.mode), f.causes(), want)
		}
	}
}

func TestAnAttackersWreckIsNotProbed(t *testing.T) {
	for _, dead := range []bool{false, true} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.world.Can, f.scripts[0] = []game.Action{game.DoProbe}, driveTo(0, 20)
		f.each = func(t float64) { f.hull.Dead = dead && t >= 20 }
		f.play(30)
		f.equal("probed", slices.Contains(f.actions(), game.DoProbe), !dead)
	}
}

func TestAStrayThatTheHostTakesOverHasNoRouteToLeave(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = follow(20, xy(0, 0), xy(300, 0), xy(-2700, 3000))
	f.each = func(t float64) {
		// A fight keeps the first fresh order from being given.
		f.team.Leader.Combat = t < 100
		if t == 100 {
			f.task(game.ModeWaypoint, f.world.Towns[0].Pos)
		}
	}
	f.play(160)
	f.equal("causes", f.causes(), []string{game.CauseFighting})
	f.leftAlone()
}

func TestDamageThatItCameWithIsNoContact(t *testing.T) {
	for since, want := range map[float64]game.Action{0: game.DoReplan, 5: game.DoDetour} {
		f := plain(t, game.DoReplan)
		f.each = func(t float64) {
			if t >= since {
				f.hull.Damage = 0.2
			}
		}
		f.play(30)
		f.check(slices.Contains(f.actions(), want), "damaged at %v, it gets %v", since, f.actions())
		f.equal("forced", len(f.actions()) > 1, since > 0)
	}
}

func TestTurningOnTheSpotDoesNotSpareALeadingCarOrATankThatHasNeededForce(t *testing.T) {
	for name, c := range map[string]struct {
		kind game.VehicleKind
		can  []game.Action
	}{
		"a car after a replan": {game.KindCar, []game.Action{game.DoReplan}},
		"a tank after a push":  {game.KindTank, nil},
	} {
		var strikes [2]times
		for i, rate := range []float64{0, 5} {
			f := plain(t, c.can...)
			f.scripts[0], f.hull.Kind = driveTo(0, 30), c.kind
			f.dir = func(t float64) float64 { return 90 + rate*max(0, t-50) }
			f.play(100)
			strikes[i] = fieldOf(f.events(game.EventStrike), func(e game.Event) float64 { return e.T })
		}
		if len(strikes[0]) < 2 || len(strikes[1]) < len(strikes[0]) {
			t.Errorf("%s is struck at %v if it stands, and at %v if it turns", name, strikes[0], strikes[1])
		}
	}
}

func TestLoopsFarApartDoNotAddUpToCircling(t *testing.T) {
	var corners []game.Vec
	for x := 0.0; x < 900; x += 300 {
		lap := []game.Vec{xy(x, 0), xy(x+50, 0), xy(x+50, 50), xy(x, 50)}
		corners = slices.Concat(corners, lap, lap, lap[:1])
	}
	f := plain(t)
	f.scripts[0] = follow(8, append(corners, xy(5000, 0))...)
	f.play(260)
	f.equal("causes", f.causes(), []string{})
}

func TestOnlyAHealthyVehicleShowsThatATrapIsGone(t *testing.T) {
	for name, c := range map[string]struct {
		speed          float64
		onFoot, stands bool
	}{
		"driving":  {speed: 2},
		"walking":  {speed: 2, onFoot: true, stands: true},
		"creeping": {speed: 0.4, stands: true},
	} {
		f := plain(t)
		f.world.Settings["ALLOW_TELEPORT"], f.world.Settings["ALLOW_PUSH"] = false, false
		f.world.Places = []game.Place{{Pos: xy(50, 0), Cause: game.CauseBellied, Count: 1}}
		f.scripts[0] = drift(c.speed)
		if c.onFoot {
			f.dismount()
			f.each = func(t float64) { f.team.Leader.Pos = drift(c.speed)(t) }
		}
		f.play(120 / c.speed)
		f.equal("remembered after "+name, slices.ContainsFunc(f.engine.Places(), func(p game.Place) bool { return p.Pos == xy(50, 0) }), c.stands)
	}
}
