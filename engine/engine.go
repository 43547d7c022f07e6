// Package engine finds AI teams that are stuck and says how to free them.
//
// A host makes an [Engine] for each mission and calls [Engine.Step] with a
// picture of the game, about once a second. It carries out the commands that
// come back, and writes the events to its logs with package rpt.
//
// The engine has no clock, I/O, goroutine or global state. On one processor
// architecture, the same world, options and frames give the same results.
package engine

import (
	"slices"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// Engine runs the recovery of one mission. It is not safe for concurrent use.
type Engine struct {
	scene  *scene.Scene
	policy policy
	totals totals
	over   bool
}

// Result is the answer to a frame. Its slices belong to the caller.
type Result struct {
	// Commands are to be carried out in order.
	Commands []game.Command
	Events   []game.Event
	// Withheld has the commands instead while the setting OBSERVE is on.
	Withheld []game.Command
}

// New returns an engine for a mission. It keeps no reference to the world. An
// error names the field at fault.
func New(world game.World, options Options) (*Engine, error) {
	settings, err := options.settings(world)
	if err != nil {
		return nil, err
	}
	s, err := scene.New(world, settings)
	if err != nil {
		return nil, err
	}
	build := builders[Policy(settings.Policy)]
	return &Engine{scene: s, policy: build(s, options.seed(world), slices.Clone(world.Places)), totals: totals{world: world.Name}}, nil
}

// Step answers a frame. The caller may reuse the frame's memory afterwards. A
// frame that cannot be used gets an error that names the field at fault, and
// leaves the engine as it was.
func (e *Engine) Step(frame game.Frame) (Result, error) {
	if err := e.scene.Load(&frame); err != nil {
		return Result{}, err
	}
	if e.over = e.over || frame.Over; e.over {
		return Result{}, nil
	}
	e.policy.step()
	e.totals.step(e.scene)
	// The scene reuses its own. Unlike slices.Clone, this keeps nothing of them when they are empty.
	result := Result{Commands: append([]game.Command(nil), e.scene.Commands...), Events: append([]game.Event(nil), e.scene.Events...)}
	if e.scene.Settings.Observe {
		result.Commands, result.Withheld = nil, result.Commands
	}
	return result, nil
}

// Places returns the spots that the engine remembers as traps, with their ages
// at the last frame, for the World of a later mission. A policy that has no use
// for them returns those that it was given.
func (e *Engine) Places() []game.Place { return slices.Clone(e.policy.places()) }
