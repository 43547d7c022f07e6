package engine_test

import (
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// These tests are of which landing a teleport takes, and of one that players hold back.

func TestWhereATeleportLands(t *testing.T) {
	nodes := func(f *field, points ...game.Vec) {
		f.world.Roads = nil
		for _, p := range points {
			f.addNodes(p)
		}
	}
	for name, c := range map[string]struct {
		change func(*field)
		want   game.Vec
	}{
		"well past an obstacle":         {func(f *field) { f.scripts[0] = stand(10, 0) }, xy(50, 0)},
		"on the next node after a flip": {func(f *field) { f.scripts[0] = stand(10, 0); f.overturn() }, xy(25, 0)},
		"not on a road beside its own": {func(f *field) {
			f.world.Roads = []game.Road{road(xy(-100, 0), xy(5, 0)), road(xy(-100, 60), xy(0, 60))}
		}, xy(30, 0)},
		"from off the road, to the side rather than back": {func(f *field) { nodes(f, xy(-30, 0), xy(0, 60)) }, xy(0, 60)},
		"from off the road, well back":                    {func(f *field) { nodes(f, xy(-15, 0), xy(-30, 0)) }, xy(-30, 0)},
		"a step away if it lies on the only node":         {func(f *field) { nodes(f, xy(3, 0)); f.overturn() }, xy(30, 0)},
		"a step on if it has never been dry":              {func(f *field) { nodes(f); f.scripts[0], f.hull.Water = stand(500, 0), true }, xy(530, 0)},
		"a step along its course if it has no goal": {func(f *field) {
			nodes(f)
			f.team.Goal, f.scripts[0] = game.Opt[game.Vec]{}, follow(10, xy(50, 0), xy(0, 0))
			f.overturn()
		}, xy(-30, 0)},
		"a step to the dry side of one that is in the way": {func(f *field) {
			nodes(f)
			f.addVehicle("in the way").Pos = xy(30, 0)
			sunk := f.addVehicle("sunk")
			sunk.Pos, sunk.Water = xy(25, -32), true
			f.overturn()
		}, game.Heading(55).Scale(30)},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.world.Settings["PLACE_MEMORY"] = false // which would rule out the spots near an obstacle by itself
			c.change(f)
			f.play(60)
			places, _ := f.placed()
			f.check(places[0].Pos.Dist(c.want) < 0.1, "it lands at %v", places[0].Pos)
		})
	}
}

func TestAProbedTeleportTriesNoLandingAgainWhileThereAreOthers(t *testing.T) {
	s, world := newSighted(t), yard.World()
	world.Settings, world.Roads = set{"AUTOFLIP": false}, []game.Road{road(xy(0, 0), xy(0, 200))}
	s.engine = sightedEngine(t, world)
	v := s.Add(yard.CarSize, 0, 0)
	v.Parked = true
	s.edit = func(f *game.Frame) { f.Vehicles[0].Up, f.Vehicles[0].Pos = game.Some(0.0), xy(0, 0) }
	var landings []game.Vec
	for s.T < 300 && len(landings) < 5 {
		for _, c := range s.step(s.Frame()) {
			if c.Do == game.DoPlace {
				landings = append(landings, c.Pos)
			}
		}
	}
	if want := []game.Vec{xy(0, 25), xy(0, 50), xy(0, 75), xy(0, 100), xy(0, 125)}; !slices.Equal(landings, want) {
		t.Errorf("it lands at %v", landings)
	}
}

func TestALandingIsShunnedOnlyIfAVehicleHasDiedOnIt(t *testing.T) {
	for name, c := range map[string]struct {
		first   func(*field)
		shunned bool
	}{
		"a vehicle that landed": {func(f *field) { f.overturn() }, true},
		"one that never did":    {func(f *field) { f.hull.NoDriver = true }, false},
		"men who landed":        {func(f *field) { f.dismount(); f.team.Leader.Pos, f.team.Leader.Water = xy(-20, 0), true }, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.world.Settings["PLACE_MEMORY"], f.scripts[0] = false, stand(-20, 0)
			f.world.Settings["AUTOFLIP"] = false
			c.first(f)
			for len(f.events(game.EventStrike)) == 0 && f.frame.T < 60 {
				f.play(f.next())
			}
			f.frame.Teams, f.frame.Vehicles, f.answers = nil, nil, nil
			_, next := f.join("U", stand(-20, 0))
			next.Up = game.Some(0.0)
			f.play(f.frame.T + 5)
			places, _ := f.placed()
			f.equal("shunned", places[0].Pos != xy(0, 0), c.shunned)
		})
	}
}

func TestATeleportThatWasHeldBackComesAsSoonAsItMay(t *testing.T) {
	const resting = 30 // by then its ladder has failed twice, and its rest lasts beyond the test
	leave := func(f *field) { f.frame.Players = nil }
	for name, c := range map[string]struct {
		change func(*field)
		want   times
	}{
		"the player leaves":         {leave, times{resting + 1}},
		"he leaves a second later":  {func(f *field) { f.play(resting + 1); leave(f) }, times{resting + 2}},
		"he stays":                  {func(*field) {}, nil},
		"he goes just out of range": {func(f *field) { f.frame.Players[0].Pos = xy(0, 110) }, times{resting + 1}},
		"teleports are switched off": {func(f *field) {
			f.frame.Settings = set{"POLICY": "adaptive", "AUTOFLIP": false, "ALLOW_TELEPORT": false}
			leave(f)
		}, nil},
		"he leaves in a pause": {func(f *field) {
			f.frame.Paused = true
			leave(f)
			f.play(resting + 5)
			f.frame.Paused = false
		}, times{resting + 6}},
	} {
		t.Run(name, func(t *testing.T) {
			f := plain(t)
			f.overturn()
			f.addPlayer(xy(0, 50))
			f.play(resting)
			c.change(f)
			f.play(resting + 8)
			f.sent(game.DoPlace, c.want...)
			f.logged(game.EventStrike, c.want...)
		})
	}
}
