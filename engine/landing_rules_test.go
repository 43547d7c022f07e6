package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of when a teleport comes and where it ends, and of how a tow ends.

// overturn leaves the first vehicle on its side with no remedy but a teleport.
func (f *field) overturn() { f.hull.Up, f.world.Settings["AUTOFLIP"] = game.Some(0.0), false }

func TestOnlyALastResortMayOverdrawTheCommands(t *testing.T) {
	f := plain(t)
	f.world.Settings["PLACE_MEMORY"], f.world.Settings["ALLOW_TELEPORT"] = false, false
	f.scripts[0] = func(t float64) game.Vec {
		stops := float64(int(t / 45))
		return xy(200*stops+10*min(20, t-45*stops), 0)
	}
	f.play(600)
	moves, _ := f.moves()
	f.check(len(moves) > 62 && len(moves) < 62+600/30+10, "%d moving commands", len(moves))
}

func TestOneThatHasUsedUpItsCommandsGetsOnlyTeleports(t *testing.T) {
	f := plain(t)
	f.world.Settings["PLACE_MEMORY"] = false
	f.scripts[0] = func(t float64) game.Vec { // it drives for 20 s and stands for 25, which is too short for a teleport's turn
		stops := float64(int(t / 45))
		return xy(200*stops+10*min(20, t-45*stops), 0)
	}
	f.answer = func(c game.Command) {
		if c.Do == game.DoPlace {
			f.frame.Refused = []game.Refusal{{ID: c.ID}}
		}
	}
	f.play(540)
	f.answers = nil
	f.play(585)
	places, _ := f.placed()
	f.equal("actions", f.actions(), []game.Action{game.DoPlace})
	f.equal("teleports, of which none is the repeat of a refused one", len(places), len(f.events(game.EventStrike)))
}

func TestATeleportThatWasHeldBackComesWithNoOtherRemedy(t *testing.T) {
	f := plain(t)
	f.wall(510, 12)
	player := f.addPlayer(xy(510, 60))
	f.each = func(float64) {
		if len(f.events(game.EventHeldBack)) > 0 {
			player.Pos = xy(510, 900)
		}
	}
	f.play(150)
	_, placed := f.placed()
	_, when := f.moves()
	f.equal("commands with the teleport", slices.DeleteFunc(when, func(t float64) bool { return t != placed[0] }), placed[:1])
}

func TestOneThatHasJustLandedIsGivenTimeThoughItsFaultStillShows(t *testing.T) {
	f := newField(t, host{game.ModeWaypoint, 10, false}, engine.Adaptive)
	f.world.Roads = []game.Road{{Points: []game.Vec{xy(12, 0), xy(40, 0)}}}
	f.overturn()
	f.obeyTeleports()
	f.play(20)
	f.sent(game.DoPlace, 10)
}

func TestTheOnlyLandingIsTriedAgainInALaterCycle(t *testing.T) {
	f := plain(t)
	f.world.Roads = []game.Road{{Points: []game.Vec{xy(50, 0)}}}
	f.overturn()
	f.play(100)
	f.equal("landings", f.destinations(), []game.Vec{xy(50, 0), xy(50, 0)})
}

func TestALandingThatIsNotOnItsWayFacesAlongTheRoadToo(t *testing.T) {
	f := plain(t)
	f.world.Roads = []game.Road{road(xy(0, 40), xy(-100, 140))}
	f.addVehicle("at the end of the road").Pos = xy(0, 40)
	f.overturn()
	f.play(3)
	f.equal("heading", f.sent(game.DoPlace, 3)[0].Dir, game.Some(135.0))
}

func TestOffTheRoadAStepLeadsToTheGoalWhateverTheCourse(t *testing.T) {
	f := plain(t)
	f.world.Roads, f.scripts[0] = nil, follow(10, xy(0, -100), xy(0, 0))
	f.overturn()
	f.play(15)
	f.equal("landing", f.destinations()[0], xy(30, 0))
}

func TestAVehicleDoesNotLandWhereMenHaveBeenSent(t *testing.T) {
	f := plain(t)
	f.world.Settings["AUTOFLIP"], f.team.Waiting = false, true
	men := game.Team{ID: "men", Side: game.West, Leader: game.Leader{Pos: xy(5, 0), Water: true}}
	f.aim(&men, "A")
	f.frame.Teams = append(f.frame.Teams, men)
	f.play(20)
	f.hull.Up = game.Some(0.0)
	f.play(24)
	f.equal("landings", f.destinations(), []game.Vec{xy(25, 0), xy(50, 0)})
}

func TestSearchesForLandingsAreSpreadOverFrames(t *testing.T) {
	f := plain(t)
	f.world.Roads = lattice(engine.Adaptive, 1e4).Roads
	f.world.Settings["AUTOFLIP"] = false
	f.swarm(30, func(i int) (game.Vec, float64) { return xy(100+250*float64(i%10), 500*float64(i/10)), 90 })
	for i := range f.frame.Vehicles {
		f.frame.Vehicles[i].Up = game.Some(0.0)
	}
	f.play(3)
	f.check(len(f.struck()) > 5 && len(f.struck()) < 30, "%d were struck at once", len(f.struck()))
	f.play(15)
	f.equal("vehicles struck", len(f.struck()), 30)
}

func TestATeleportThatAPlayerWouldSeeIsProbedOnlyNowAndThen(t *testing.T) {
	s := newSighted(t)
	s.Add(yard.CarSize, 0, 0).Parked = true
	s.Players = []game.Player{{ID: "p", Pos: xy(200, 0)}}
	s.edit = func(f *game.Frame) { f.Vehicles[0].Up, f.Settings = game.Some(0.0), set{"AUTOFLIP": false} }
	s.play(120)
	if probes := s.Count(game.DoProbe); s.moves() > 0 || probes == 0 || probes > 20 {
		t.Errorf("%d moves and %d probes", s.moves(), probes)
	}
}

func TestOnlySoManyLandingsAreProbed(t *testing.T) {
	var rays []int
	for _, nodeGap := range []float64{10, 5} {
		s, world := newSighted(t), yard.World()
		world.Settings, world.Roads = set{"AUTOFLIP": false}, []game.Road{{}}
		for y := 0.0; y <= 200; y += nodeGap {
			world.Roads[0].Points = append(world.Roads[0].Points, xy(0, y))
		}
		s.engine = sightedEngine(t, world)
		s.Add(yard.CarSize, 0, 0).Parked = true
		s.Boxes = []yard.Box{yard.Pond(0, 110, 400, 200)}
		s.edit = func(f *game.Frame) { f.Vehicles[0].Up = game.Some(0.0) }
		s.play(60)
		rays = append(rays, s.Rays)
	}
	if rays[0] == 0 || rays[1] != rays[0] {
		t.Errorf("%d rays for a road, and %d for one with twice as many nodes", rays[0], rays[1])
	}
}

func TestATowIsNotCutShortByComingNearTheGoal(t *testing.T) {
	s, _ := atAWall(t)
	s.edit = func(f *game.Frame) { f.Teams[0].Goal, f.Settings = game.Some(xy(0, 30)), set{"GOAL_R": 30} }
	s.play(40)
	if s.Count(game.DoTow) != 1 || s.Count(game.DoStop) > 0 {
		t.Errorf("%d tows and %d stops", s.Count(game.DoTow), s.Count(game.DoStop))
	}
}

func TestATowIsStoppedByAFrameThatBringsNoNewSample(t *testing.T) {
	s, v := atAWall(t)
	for s.T < 60 && !v.Towed() {
		s.step(s.Frame())
	}
	s.edit = func(f *game.Frame) { f.T, f.LeaveAlone = f.T-0.8, []string{"v1"} }
	s.step(s.Frame())
	if s.Count(game.DoStop) != 1 || v.Towed() {
		t.Errorf("%d stops, and towed is %t", s.Count(game.DoStop), v.Towed())
	}
}
