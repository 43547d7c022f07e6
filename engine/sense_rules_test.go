package engine_test

import (
	"math"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of what counts as evidence of a fault, or of its end.

func TestAReplanDoesNotUndoThatForceWasNeeded(t *testing.T) {
	f := plain(t, game.DoReplan)
	f.hull.NoDriver = true
	f.answer = func(c game.Command) { f.hull.NoDriver = f.hull.NoDriver && c.Do != game.DoReplan }
	f.play(75)
	replans, _ := f.commands(game.DoReplan)
	f.equal("replans", len(replans), 1)
	f.firstSent(game.DoReverse, 60, 75)
}

func TestOneThatNeededOnlyAReplanIsSoonFree(t *testing.T) {
	s := newSighted(t)
	v := s.Add(yard.CarSize, 0, 0)
	v.Parked = true
	for s.T < 60 && v.Pos.Y < 36 {
		s.step(s.Frame())
		v.Parked = s.T < 35
	}
	log := &stage{T: t, answers: s.answers}
	log.equal("replans, moves and ends", []int{s.Count(game.DoReplan), s.moves(), len(log.events(game.EventFreed))}, []int{1, 0, 1})
}

func TestAVehicleWithPassengersIsJudgedByTheTeamThatTakesTowns(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.frame.Teams = []game.Team{{ID: "cargo", Side: game.West, Mode: game.ModeWaypoint, Leader: f.team.Leader}, *f.team}
	f.play(20)
	f.found(15, 20)
}

func TestMenWhoseLeaderIsMountedGetNoRemedyButACall(t *testing.T) {
	f := plain(t)
	f.team.Dismounted = 2
	f.play(200)
	for _, e := range f.events(game.EventStrike) {
		f.check(e.Vehicle != "" || e.Remedy == game.RemedyRemount, "the men got %s at %v", e.Remedy, e.T)
	}
}

func TestALongFightIsLoggedOfTheVehicleAndNotOfTheMenBesideIt(t *testing.T) {
	f := newField(t, host{game.ModeWaypoint, 5, false}, engine.Adaptive)
	f.team.Dismounted, f.team.Leader.Combat = 2, true
	f.addPlayer(xy(0, 50))
	f.play(650)
	f.equal("vehicles", fieldOf(f.events(game.EventCause), func(e game.Event) string { return e.Vehicle }), []string{"vT", "vT"})
}

func TestAHullThatRollsBackOnToItsWheelsIsNotRighted(t *testing.T) {
	f := plain(t)
	f.world.Settings["START_SECS"], f.hull.Up = 0, game.Some(0.0)
	player := f.addPlayer(xy(0, 2))
	f.play(10)
	player.Pos, f.hull.Up = xy(0, 30), game.Some(1.0)
	f.play(15)
	f.sent(game.DoRight)
}

func TestAHullOnItsSideIsOverturnedHoweverSteepTheGround(t *testing.T) {
	f := plain(t)
	f.hull.Normal, f.hull.Up = game.Vec{X: math.Sqrt(3) / 2, Z: 0.5}, game.Some(0.2)
	f.play(5)
	f.equal("causes", f.causes(), []string{game.CauseFlipped})
}

func TestTimeFrozenIsNoEvidenceOfADefect(t *testing.T) {
	f := plain(t)
	f.hull.NoDriver = true
	f.each = func(t float64) { f.team.Frozen = t <= 20 }
	f.play(25)
	f.sent(game.DoSwapDriver, 23)
}

func TestANewTaskOnTheSameSpotMayWaitAfresh(t *testing.T) {
	f := plain(t)
	f.world.Settings["WAIT_SECS"], f.team.Waiting = 20, true
	goal := f.team.Goal
	f.play(30)
	f.team.Goal = game.Opt[game.Vec]{}
	f.play(32)
	f.team.Goal = goal
	f.play(90)
	f.found(80, 90)
}

func TestCirclesDrivenWhileLeftAloneAreNotHeldAgainstIt(t *testing.T) {
	f := plain(t)
	f.scripts[0], f.frame.LeaveAlone = circle(25, 5, 30), []string{"vT"}
	f.play(150)
	f.frame.LeaveAlone = nil
	f.play(300)
	f.found(175, 300)
}

func TestFastFramesDoNotHastenTheVerdictOnACreepNearATown(t *testing.T) {
	var found times
	for _, period := range []float64{1, 0.2} {
		f := newField(t, host{game.ModeTowns, period, false}, engine.Adaptive)
		f.scripts[0] = func(t float64) game.Vec { return stopAt(drift(0.2))(t).Add(xy(4800, 0)) }
		f.play(100)
		found = append(found, f.events(game.EventCause)[0].T)
	}
	if math.Abs(found[0]-found[1]) > 3 {
		t.Errorf("it is found at %v", found)
	}
}

func TestAnExcludedAttackerInTheWaterHasNoFault(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.world.Settings["EXCLUDE_SIDES"], f.hull.Water = "WEST", true
	f.play(40)
	f.equal("causes", f.causes(), []string{})
}

func TestAVehicleThatComesBackIntoTheFramesStartsAfresh(t *testing.T) {
	f := plain(t)
	f.scripts[0] = leaveAt(300, 0)
	f.enlist("second", stand(0, 0))
	f.play(10)
	f.team.Vehicles = nil
	f.play(11)
	f.team.Vehicles = []string{"second"}
	f.play(30)
	f.found(27, 30)
}
