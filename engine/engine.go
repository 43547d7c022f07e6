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

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// Engine runs the recovery of one mission. It is not safe for concurrent use.
type Engine struct {
	// world has only the name and the seed, by which a frame's settings are resolved.
	world   game.World
	options Options
	scene   *scene.Scene
	policy  policy
	totals  totals
	over    bool
	// mode is the Reason of the last EventMode. An engine starts out acting, and does not say so.
	mode string
	// statuses has those of the last frame by vehicle, once Status has been called.
	statuses map[string]game.Status
}

// Result is the answer to a frame. Its slices belong to the caller.
type Result struct {
	// Commands are to be carried out in order.
	Commands []game.Command
	Events   []game.Event
	// Withheld has the commands that are not to be carried out: all but probes
	// under the setting OBSERVE or in a paused frame, and all for a vehicle that is left alone.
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
	e := &Engine{world: game.World{Name: world.Name, Seed: world.Seed}, options: options, scene: s, mode: game.ReasonActing}
	e.totals.world = world.Name
	e.startPolicy(slices.Clone(world.Places))
	return e, nil
}

func (e *Engine) startPolicy(places []game.Place) {
	build := builders[Policy(e.scene.Settings.Policy)]
	e.policy = build(e.scene, e.options.seed(e.world), places)
}

// Step answers a frame. The caller may reuse the frame's memory afterwards. A
// frame that cannot be used gets an error that names the field at fault, and
// leaves the engine as it was.
func (e *Engine) Step(frame game.Frame) (Result, error) {
	settings, err := e.settingsFor(frame)
	if err != nil {
		return Result{}, err
	}
	if err := e.scene.Load(&frame); err != nil {
		return Result{}, err
	}
	e.over = e.over || frame.Over
	if e.over {
		return Result{}, nil
	}
	e.statuses = nil
	e.apply(settings)
	e.logMode()
	e.policy.step()
	e.totals.step(e.scene)
	return Result{Commands: copyOf(e.scene.Commands), Events: copyOf(e.scene.Events), Withheld: copyOf(e.scene.Withheld)}, nil
}

func (e *Engine) settingsFor(frame game.Frame) (*config.Settings, error) {
	if len(frame.Settings) == 0 {
		return e.scene.Settings, nil
	}
	return e.options.settings(game.World{Name: e.world.Name, Settings: frame.Settings})
}

// apply puts settings in force. Another policy starts afresh, but for the places.
func (e *Engine) apply(settings *config.Settings) {
	switched := settings.Policy != e.scene.Settings.Policy
	e.scene.Settings = settings
	if switched {
		e.policy.stop()
		e.startPolicy(e.Places())
	}
}

// copyOf is slices.Clone, but keeps no reference to an empty slice's memory, which the scene reuses.
func copyOf[Item any](items []Item) []Item { return append([]Item(nil), items...) }

// logMode tells when the engine begins to only observe, or to act again.
func (e *Engine) logMode() {
	mode := game.ReasonActing
	switch {
	case e.scene.Settings.Observe:
		mode = game.ReasonObserving
	case e.scene.Paused:
		mode = game.ReasonPaused
	}
	if mode != e.mode {
		e.mode = mode
		e.scene.Log(game.Server, game.Event{Kind: game.EventMode, Reason: mode})
	}
}

// Statuses returns what the engine made of each vehicle of an AI team in the
// last frame, aircraft apart. The slice belongs to the caller. The reference
// policy tells only whether a vehicle is idle, driving or recovering.
func (e *Engine) Statuses() []game.Status { return copyOf(e.policy.statuses()) }

// Status returns that one of [Engine.Statuses] which is for a vehicle, and whether there is one.
func (e *Engine) Status(vehicleID string) (game.Status, bool) {
	if e.statuses == nil {
		e.statuses = map[string]game.Status{}
		for _, status := range e.policy.statuses() {
			e.statuses[status.Vehicle] = status
		}
	}
	status, ok := e.statuses[vehicleID]
	return status, ok
}

// Places returns the spots that the engine remembers as traps, with their ages
// at the last frame, for the World of a later mission. A policy that has no use
// for them returns those that it was given.
func (e *Engine) Places() []game.Place { return slices.Clone(e.policy.places()) }
