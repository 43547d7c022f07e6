package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

// chaos is a mission in which things change at random, but seldom enough for
// teams to climb the ladder.
type chaos struct {
	*rand.Rand
	world  game.World
	frames []game.Frame
}

func drawChaos(t *rapid.T) chaos {
	c := chaos{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
	c.world.Settings = set{
		"RECOVERY_V2": rapid.Bool().Draw(t, "v2"), "STUCK_SECS": rapid.IntRange(1, 60).Draw(t, "stuck secs"),
		"STUCK_ABANDON": rapid.IntRange(0, 6).Draw(t, "abandon"), "TOWN_PERIOD": 20, "WEDGE_PERIOD": 10,
	}
	for _, id := range []string{"A", "B", "C"} {
		c.world.Towns = append(c.world.Towns, game.Town{ID: id, Pos: c.spot().Scale(3)})
	}
	for range 60 {
		c.world.Roads = append(c.world.Roads, game.Road{Points: []game.Vec{c.spot()}, Water: c.IntN(3) == 0})
	}
	frame := game.Frame{Players: []game.Player{{ID: "p"}, {ID: "q", Vehicles: []string{"v0"}}}}
	for i := range rapid.IntRange(1, 6).Draw(t, "teams") {
		frame.Teams = append(frame.Teams, game.Team{ID: fmt.Sprint("t", i), Side: oneOf(c, game.West, game.East), Leader: game.Leader{Vehicle: fmt.Sprint("v", i)}})
		frame.Vehicles = append(frame.Vehicles, game.Vehicle{ID: fmt.Sprint("v", i), Kind: game.KindCar})
	}
	for range rapid.IntRange(100, 300).Draw(t, "frames") {
		frame = clone(frame)
		frame.T += oneOf(c, 0, 0.5, 1, 2, 5, 30)
		c.disturb(&frame)
		c.frames = append(c.frames, frame)
	}
	return c
}

func oneOf[T any](c chaos, options ...T) T { return options[c.IntN(len(options))] }

func (c chaos) spot() game.Vec { return xy(600*c.Float64(), 600*c.Float64()) }

func (c chaos) rarely() bool { return c.IntN(5) == 0 }

func (c chaos) disturb(f *game.Frame) {
	i := c.IntN(len(f.Teams))
	team, hull := &f.Teams[i], &f.Vehicles[i]
	f.Owners, f.Flips = nil, nil
	switch c.IntN(14) {
	case 0:
		hull.Pos = c.spot()
		team.Leader.Pos = hull.Pos
	case 1:
		team.Mode = oneOf(c, "", "", "", game.ModeDefense, game.ModeMove, game.ModeRally, game.ModeWaypoint, game.ModeWaypoint)
		team.Goal = game.Some(c.spot().Scale(3))
	case 2:
		team.Machine, team.Target = oneOf(c, "", "hc1", "hc2"), oneOf(c, "", "A", "B")
	case 3:
		team.PlayerLed, team.Pinned, team.Leader.Combat = c.rarely(), c.rarely(), c.rarely()
	case 4:
		team.Leader.Vehicle, team.Dismounted = oneOf(c, "", hull.ID, hull.ID), c.IntN(2)
	case 5:
		hull.Dead, hull.Immobile, hull.NoDriver = c.rarely(), c.rarely(), c.rarely()
	case 6:
		hull.Water, team.Leader.Water, team.Leader.Ground = c.rarely(), c.rarely(), game.Some(oneOf(c, 1, 0.7))
	case 7:
		hull.Kind, hull.Up = oneOf(c, game.KindCar, game.KindCar, game.KindTank, game.KindShip, game.KindAir), game.Some(oneOf(c, 1, 0.1))
	case 8:
		f.Players[c.IntN(2)].Pos = oneOf(c, c.spot(), c.spot(), hull.Pos)
		f.Flips = []game.Flip{{Player: "p", Vehicle: hull.ID}}
	case 9:
		f.Owners = map[string]game.Side{oneOf(c, "A", "B", "C"): oneOf(c, game.West, game.East, game.Guer)}
	}
}

func clone(f game.Frame) game.Frame {
	f.Teams, f.Vehicles, f.Players = slices.Clone(f.Teams), slices.Clone(f.Vehicles), slices.Clone(f.Players)
	return f
}

func (c chaos) start(t *rapid.T) (step func(game.Frame) (engine.Result, error)) {
	e, err := engine.New(c.world, engine.Options{Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	return e.Step
}

// subject returns the team and the hull that a command is for. In chaos they have the same index.
func subject(f game.Frame, c game.Command) (game.Team, game.Vehicle) {
	i := max(
		slices.IndexFunc(f.Teams, func(t game.Team) bool { return t.ID == c.Team }),
		slices.IndexFunc(f.Vehicles, func(v game.Vehicle) bool { return v.ID == c.Vehicle }),
	)
	return f.Teams[i], f.Vehicles[i]
}

// broken returns an invariant that a command breaks, if any, of a policy's own and those of every policy.
func broken(f game.Frame, command game.Command, invariants map[string]bool) string {
	team, hull := subject(f, command)
	do, mounted := command.Do, team.Leader.Vehicle != ""
	maps.Copy(invariants, map[string]bool{
		"boats and aircraft are never moved":          do.Moves() && (mounted || do == game.DoRight) && (hull.Kind == game.KindShip || hull.Kind == game.KindAir),
		"a wreck is never moved":                      command.Vehicle != "" && hull.Dead,
		"a player's team is only ever righted":        team.PlayerLed && do != game.DoRight,
		"no order or gear in waypoint mode":           team.Mode == game.ModeWaypoint && (do == game.DoOrder || do == game.DoGear),
		"a pinned team is never released":             team.Pinned && do == game.DoRelease,
		"a command that moves has time left, no else": do.Moves() != (command.Until > f.T),
		"a recovery runs on the team's machine":       do != game.DoRight && command.Machine != team.Machine && (team.Machine != "" || command.Machine != game.Server),
	})
	for invariant, broken := range invariants {
		if broken {
			return invariant
		}
	}
	return ""
}

// breach returns the invariant that a command to a team or its vehicle breaks, if any.
func (c chaos) breach(f game.Frame, command game.Command) string {
	_, hull := subject(f, command)
	do := command.Do
	near := slices.ContainsFunc(f.Players, func(p game.Player) bool { return p.Pos.Dist(hull.Pos) < 100 })
	dry := slices.ContainsFunc(c.world.Roads, func(r game.Road) bool { return !r.Water && r.Points[0] == command.Pos })
	return broken(f, command, map[string]bool{
		"no teleport near a player":              do == game.DoPlace && near,
		"a teleport goes to a dry node in range": do == game.DoPlace && (!dry || command.Pos.Dist(hull.Pos) > 200),
		"a hop is only for a watched hull":       do == game.DoHop && !near,
	})
}

func TestInvariants(t *testing.T) {
	seen := map[game.Action]int{}
	testenv.Check(t, func(t *rapid.T) {
		c := drawChaos(t)
		step, lastID := c.start(t), 0
		seqs, recycled, gear := map[string]int{}, map[string]bool{}, map[string]game.Gear{}
		for _, f := range c.frames {
			result, err := step(f)
			if err != nil {
				t.Fatal(err)
			}
			for _, command := range result.Commands {
				seen[command.Do]++
				lastID++
				ok := command.ID == lastID
				switch command.Do {
				case game.DoNotify:
					continue
				case game.DoOrder:
					seqs[command.Team]++
					ok = ok && command.Seq == seqs[command.Team]
				case game.DoRecycle:
					ok, recycled[command.Team] = ok && !recycled[command.Team], true
				case game.DoGear:
					ok, gear[command.Team] = ok && command.Gear != gear[command.Team], command.Gear
				}
				if !ok {
					t.Fatalf("at %v, out of turn or repeated: %+v", f.T, command)
				}
				if invariant := c.breach(f, command); invariant != "" {
					t.Fatalf("at %v, %s: %+v", f.T, invariant, command)
				}
			}
		}
	})
	if len(seen) != 14 { // all but detour, which this policy never sends
		t.Errorf("the random missions reach only %v", seen)
	}
}

// This also holds two engines to the same answers.
func TestARefusedFrameChangesNothing(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		c := drawChaos(t)
		clean, spoiled := c.start(t), c.start(t)
		for _, f := range c.frames {
			if c.rarely() {
				bad := clone(oneOf(c, c.frames...))
				bad.T = f.T + 1000
				oneOf(c, spoilers...).spoil(&bad)
				if _, err := spoiled(bad); err == nil {
					t.Fatal("a bad frame was taken")
				}
			}
			want, _ := clean(f)
			if got, err := spoiled(f); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("at %v: got %+v, %v; want %+v", f.T, got, err, want)
			}
		}
	})
}
