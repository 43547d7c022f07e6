// Package fleet is the short way to use winch in a game. The game gives it
// vehicles with goals and a function that casts a ray. It finds the vehicles
// that are stuck, with the adaptive policy, and says where to move them.
//
// A game that has teams, towns or physics pushes to offer uses package engine instead.
package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"strconv"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// framePeriod is the least game time between two frames for the engine, in
// seconds. It is a little under 1, so that a game that calls once a second loses no call to jitter.
const framePeriod = 0.95

// Options describe the game. Only Cast is required.
type Options struct {
	// Cast returns the first thing that a ray meets, if it meets one. The ray
	// passes through the named vehicle. A hit needs only its At and What. Add a
	// hit of [game.HitWater] where the ray is first over deep water, which does not stop it.
	Cast func(vehicle string, from, to game.Vec) []game.Hit
	// Roads help in choosing where to put a vehicle.
	Roads []game.Road
	// Settings maps names of package config to their values.
	Settings map[string]any
	// OnEvent is called with each thing that the engine notices or does.
	OnEvent func(game.Event)
}

// Vehicle is one of the game's AI vehicles, as it is now.
type Vehicle struct {
	ID  string
	Pos game.Vec
	// Dir is where it faces, in degrees clockwise from north.
	Dir float64
	// Goal is where it is trying to go. Leave it out while the vehicle means to stand.
	Goal game.Opt[game.Vec]
	// Size is 7 by 3 metres if zero.
	Size game.Size
	// Tracked means that it can turn on the spot.
	Tracked bool
	Flipped bool
	InWater bool
	// GaveUp means that its driver finds no path to Goal.
	GaveUp bool
}

// Move asks the game to put a vehicle at Pos, on its wheels, at rest and facing Dir.
type Move struct {
	Vehicle string
	Pos     game.Vec
	Dir     float64
	// Towing is set while a tow goes on: keep the driver idle, and expect a Move
	// from the next Step too. When it is not set, have the driver plan his way afresh.
	Towing bool
}

// Fleet watches a game's vehicles. It is not safe for concurrent use.
type Fleet struct {
	options Options
	engine  *engine.Engine
	// next gathers the probes and refusals for the engine's next frame.
	next game.Frame
	// framed is the time of the last frame, and positions has each vehicle's in it.
	framed    game.Opt[float64]
	positions map[string]game.Vec
	now       float64
	tows      map[string]*tow
}

// New returns a Fleet for one match.
func New(options Options) (*Fleet, error) {
	if options.Cast == nil {
		return nil, errors.New("fleet: Options.Cast is required")
	}
	world := game.World{Roads: options.Roads, Settings: options.Settings, Can: []game.Action{game.DoReplan, game.DoProbe, game.DoTow}}
	// A Move cannot express these remedies.
	unable, err := config.FromMap(map[string]any{"ALLOW_PUSH": false, "ALLOW_DRIVER_SWAP": false, "ALLOW_REMOUNT": false})
	if err != nil {
		return nil, err
	}
	e, err := engine.New(world, engine.Options{Policy: engine.Adaptive, Overrides: unable})
	if err != nil {
		return nil, fmt.Errorf("fleet: %w", err)
	}
	return &Fleet{options: options, engine: e, tows: map[string]*tow{}}, nil
}

// Step takes the game time in seconds and all the vehicles, and returns at most
// one move for each vehicle. Call it at least once a second, and on every tick
// for a smooth tow. No vehicle is teleported in sight of the players' positions.
// After an error the Fleet is as it was.
func (f *Fleet) Step(now float64, vehicles []Vehicle, players ...game.Vec) ([]Move, error) {
	byID, err := f.check(now, vehicles)
	if err != nil {
		return nil, err
	}
	commands, err := f.stepEngine(now, vehicles, players)
	if err != nil {
		return nil, fmt.Errorf("fleet: %w", err)
	}
	f.now = now
	maps.DeleteFunc(f.tows, func(id string, _ *tow) bool { return byID[id] == nil })
	moved := map[string]Move{}
	for _, c := range commands {
		v := byID[cmp.Or(c.Vehicle, c.Team)]
		if v == nil {
			f.refuse(c, "gone")
			continue
		}
		move, ok := f.obey(c, *v)
		if ok {
			delete(f.tows, move.Vehicle)
			moved[move.Vehicle] = move
		}
	}
	var moves []Move
	for _, v := range vehicles {
		move, ok := moved[v.ID]
		if f.tows[v.ID] != nil {
			move, ok = f.pull(v), true
		}
		if ok {
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// Status returns what the engine makes of a vehicle. It is the zero Status for a vehicle that the engine does not know.
func (f *Fleet) Status(vehicle string) game.Status {
	status, _ := f.engine.Status(vehicle)
	return status
}

// check refuses what the engine would, since not every Step reaches the engine. It returns the vehicles by ID.
func (f *Fleet) check(now float64, vehicles []Vehicle) (map[string]*Vehicle, error) {
	if !(now >= f.now) || math.IsInf(now, 0) {
		return nil, fmt.Errorf("fleet: the time must be finite and not go back, but %v follows %v", now, f.now)
	}
	byID := make(map[string]*Vehicle, len(vehicles))
	for i, v := range vehicles {
		if v.ID == "" || byID[v.ID] != nil {
			return nil, fmt.Errorf("fleet: vehicles[%d] needs an ID of its own, not %.80q", i, v.ID)
		}
		byID[v.ID] = &vehicles[i]
	}
	return byID, nil
}

// stepEngine gives the engine a frame if one is due. Each vehicle is a team of its own, with the same ID.
func (f *Fleet) stepEngine(now float64, vehicles []Vehicle, players []game.Vec) ([]game.Command, error) {
	elapsed := now - f.framed.Or(math.Inf(-1))
	if elapsed < framePeriod {
		return nil, nil
	}
	frame := f.next
	frame.T = now
	positions := make(map[string]game.Vec, len(vehicles))
	for _, v := range vehicles {
		hull := game.Vehicle{ID: v.ID, Class: "vehicle", Kind: game.KindCar, Pos: v.Pos, Dir: v.Dir, Size: v.Size, Water: v.InWater}
		if v.Tracked {
			hull.Kind = game.KindTank
		}
		if v.Flipped {
			hull.Up = game.Some(-1.0)
		}
		before, known := f.positions[v.ID]
		if known {
			hull.Vel = v.Pos.Sub(before).Scale(1 / elapsed)
		}
		positions[v.ID] = v.Pos
		frame.Vehicles = append(frame.Vehicles, hull)
		frame.Teams = append(frame.Teams, game.Team{
			ID: v.ID, Side: game.Civ, Mode: game.ModeWaypoint, Goal: v.Goal, GaveUp: v.GaveUp,
			Leader: game.Leader{Pos: v.Pos, Vehicle: v.ID, Water: v.InWater},
		})
	}
	for i, pos := range players {
		frame.Players = append(frame.Players, game.Player{ID: strconv.Itoa(i), Pos: pos})
	}
	result, err := f.engine.Step(frame)
	if err != nil {
		return nil, err
	}
	f.next, f.framed, f.positions = game.Frame{}, game.Some(now), positions
	if f.options.OnEvent != nil {
		for _, event := range result.Events {
			f.options.OnEvent(event)
		}
	}
	return result.Commands, nil
}

// obey carries out a command. It returns a move if the game has something to do at once.
func (f *Fleet) obey(c game.Command, v Vehicle) (Move, bool) {
	move := Move{Vehicle: v.ID, Pos: v.Pos, Dir: v.Dir}
	switch c.Do {
	case game.DoProbe:
		f.probe(c)
	case game.DoTow:
		f.startTow(c, v)
	case game.DoReplan, game.DoStop:
		return move, !v.Flipped // a move would right it
	case game.DoRight:
		return move, true
	case game.DoPlace:
		move.Pos, move.Dir = c.Pos, c.Dir.Or(v.Dir)
		return move, true
	default:
		f.refuse(c, "not supported")
	}
	return Move{}, false
}

func (f *Fleet) probe(c game.Command) {
	probe := game.Probe{ID: c.ID}
	for i, ray := range c.Rays {
		for _, hit := range f.options.Cast(c.Vehicle, ray[0], ray[1]) {
			hit.Ray = i
			probe.Hits = append(probe.Hits, hit)
		}
	}
	f.next.Probes = append(f.next.Probes, probe)
}

func (f *Fleet) refuse(c game.Command, reason string) {
	f.next.Refused = append(f.next.Refused, game.Refusal{ID: c.ID, Reason: reason})
}
