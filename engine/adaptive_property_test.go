package engine_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

// drawAdaptiveChaos adds joined roads, and drivers who creep about, to a random mission.
func drawAdaptiveChaos(t *rapid.T) chaos {
	c := drawChaos(t)
	c.world.Settings = set{"POLICY": "adaptive", "HOPELESS_SECS": rapid.IntRange(0, 300).Draw(t, "hopeless secs")}
	if c.rarely() {
		c.world.Roads = nil
	}
	for range c.IntN(6) {
		from := c.spot()
		c.world.Roads = append(c.world.Roads, road(from, c.spot()), road(from, c.spot().Scale(3)))
	}
	var crept game.Vec
	for i, f := range c.frames {
		if c.IntN(100) == 0 {
			c.frames[i].Roads = append([]game.Road{road(c.spot(), c.spot())}, c.world.Roads[:min(60, len(c.world.Roads))]...)
		}
		if c.rarely() {
			crept = c.spot().Scale(0.05)
		}
		f.Vehicles[0].Pos = f.Vehicles[0].Pos.Add(crept)
		f.Teams[0].Leader.Pos = f.Vehicles[0].Pos
	}
	return c
}

// adaptiveBreach returns the invariant that a command to a team or its vehicle breaks, if any.
func (c chaos) adaptiveBreach(f game.Frame, command game.Command) string {
	_, hull := subject(f, command)
	do := command.Do
	near := func(p game.Vec, radius float64) bool {
		return slices.ContainsFunc(f.Players, func(player game.Player) bool { return player.Pos.Dist(p) < radius })
	}
	wet := slices.ContainsFunc(c.world.Roads, func(r game.Road) bool { return r.Water && r.Points[0].Dist(command.Pos) < 0.01 })
	taken := slices.ContainsFunc(f.Vehicles, func(v game.Vehicle) bool { return v.Pos.Dist(command.Pos) < 10 })
	sum := command.Pos.Len() + command.Dir.Or(0) + command.Up.Len()
	for _, p := range command.Route {
		sum += p.Len()
	}
	return broken(f, command, map[string]bool{
		"no teleport with a player near either end": do == game.DoPlace && (near(hull.Pos, 100) || near(command.Pos, 100)),
		"no teleport into water or onto a vehicle":  do == game.DoPlace && (wet || taken),
		"no push beside a player":                   (do == game.DoReverse || do == game.DoHop) && near(hull.Pos, 6),
		"a player's vehicle is only ever righted":   command.Vehicle == "v0" && len(f.Players[1].Vehicles) > 0 && do != game.DoRight,
		"a detour has a route":                      do == game.DoDetour && len(command.Route) == 0,
		"every number is finite":                    math.IsNaN(sum) || math.IsInf(sum, 0),
	})
}

func TestAdaptiveInvariants(t *testing.T) {
	seen := map[game.Action]int{}
	testenv.Check(t, func(t *rapid.T) {
		c := drawAdaptiveChaos(t)
		step, twin, driven := c.start(t), c.start(t), c.rarely()
		var refused []game.Refusal
		for _, f := range c.frames {
			f.Refused, refused = refused, nil
			if !driven {
				f.Players[1].Vehicles = nil
			}
			result, err := step(f)
			if again, _ := twin(f); err != nil || !reflect.DeepEqual(result, again) {
				t.Fatalf("at %v: got %+v, %v, and from its twin %+v", f.T, result, err, again)
			}
			for _, command := range result.Commands {
				seen[command.Do]++
				if command.Do == game.DoNotify {
					continue
				}
				if invariant := c.adaptiveBreach(f, command); invariant != "" {
					t.Fatalf("at %v, %s: %+v", f.T, invariant, command)
				}
				if c.rarely() {
					refused = append(refused, game.Refusal{ID: command.ID})
				}
			}
		}
	})
	if len(seen) < 14 {
		t.Errorf("the random missions reach only %v", seen)
	}
}

// Whatever befalls a vehicle, and however it answers, half an hour brings at most 150 commands.
func TestAdaptiveCommandsAreBounded(t *testing.T) {
	testenv.Check(t, func(r *rapid.T) {
		f := newField(t, rapid.SampledFrom([]host{hosts[0], hosts[1], hosts[5], hosts[6]}).Draw(r, "host"), engine.Adaptive)
		c := drawChaos(r)
		if c.rarely() {
			f.addPlayer(xy(0, 30))
		}
		f.answer = func(command game.Command) {
			switch c.IntN(8) {
			case 0:
				f.frame.Refused = []game.Refusal{{ID: command.ID}}
			case 1:
				f.hull.Water, f.hull.NoDriver, f.hull.Up = c.rarely(), c.rarely(), game.Some(oneOf(c, 1, 1, 1, 0.0))
			case 2, 3:
				f.scripts[0] = stand(f.hull.Pos.X+oneOf(c, -4, 10, 60.0), oneOf(c, 0, 0, 18.0))
			}
		}
		f.play(1800)
		if moves, _ := f.moves(); len(moves) == 0 || len(moves) > 150 {
			r.Fatalf("%d commands", len(moves))
		}
	})
}
