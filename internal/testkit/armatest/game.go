// Package armatest is a model of Arma for tests, in which the shipped SQF runs.
//
// It has machines, each with its own variables, scripts and log. A command that
// needs a local object does nothing to a remote one, a remote object's motion is
// seen a second or two late, and messages take time. It knows only the commands of
// Arma 2 OA that the adapter uses, and behaves as their documentation says.
// Vehicles either belong to a match of the simulator, or drive on flat ground with the ways of the driver in driver.go.
package armatest

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

const framesPerSecond = 25

// Config is a game as it is set up.
type Config struct {
	// Mission is the mission's folder, with an init.sqf.
	Mission fs.FS
	// Addons has a folder for each that the server has loaded, named by its prefix. CBA says whether that is loaded too.
	Addons fs.FS
	CBA    bool
	// Classes has the paths of those in description.ext, such as "/Params/Weather".
	Classes []string
	World   string
	Roads   []game.Road
	// Hosted gives the server a player, at [0, 0]. Alone does too, in a single-player game.
	Hosted, Alone bool
	// Arma3 adds that game's commands and its way of printing.
	Arma3 bool
	// Extension answers callExtension on the server. It may be nil.
	Extension func(input string) string
	// Budget is the operations that a machine's scripts may run in a frame; 3,000 if 0.
	Budget int
	// Start is the game time at which it begins.
	Start float64
}

// Game is a mission being played.
type Game struct {
	Config
	T        float64
	Server   *Machine
	Machines []*Machine
	// Blocked tells where findEmptyPosition finds no room, Sea where there is water,
	// Bridge where a deck is over that, and Steep where there is a cliff. They may be nil.
	Blocked, Sea, Bridge, Steep func(game.Vec) bool
	// NoPath tells from where to where a driver finds no path. It may be nil.
	NoPath func(from, to game.Vec) bool
	// Moves has each command that has moved or ordered something.
	Moves []Move

	table   *interp.Table
	frame   int
	joined  int
	objects []*Object
	groups  []*Group
	roads   []*Object
	walls   []*Object
	match   *simulation
	remote  remoteCode
	errs    []error
}

// Move is a command that took effect.
type Move struct {
	T       float64
	Machine *Machine
	Command string
	// Object is the vehicle, or the man if he is on foot; for a group, its leader's.
	Object *Object
}

// New returns a game with only its server. Its machines run init.sqf in their first frame.
func New(config Config) *Game {
	g := &Game{Config: config, T: config.Start, table: Commands(config.Arma3)}
	g.Budget = cmp.Or(g.Budget, 3000)
	g.Server = g.boot(game.Server, g.Hosted || g.Alone)
	if g.Server.screen {
		g.Server.Respawn(game.Vec{})
	}
	g.layRoads()
	return g
}

// Commands returns all that the model knows.
func Commands(arma3 bool) *interp.Table {
	t := interp.NewTable()
	for _, add := range []func(*interp.Table){addSystem, addNetwork, addReads, addSearches, addMotion, addCrews, addGroups, addCreation, addSolids, addEvents} {
		add(t)
	}
	addMod(t, arma3)
	if arma3 {
		addArma3(t)
	}
	return t
}

// Run plays some seconds.
func (g *Game) Run(seconds float64) {
	for range int(seconds * framesPerSecond) {
		g.frame++
		g.T = g.Start + float64(g.frame)/framesPerSecond
		for _, o := range g.objects {
			o.advance(1.0 / framesPerSecond)
			if g.frame%framesPerSecond == 0 {
				o.past = [2]Motion{o.Motion, o.past[0]}
			}
		}
		for _, group := range g.groups {
			group.advance(1.0 / framesPerSecond)
		}
		for _, m := range g.Machines {
			m.tick()
		}
	}
}

// RunUntil plays until the condition holds, or for at most some seconds, and reports which.
func (g *Game) RunUntil(seconds float64, done func() bool) bool {
	for end := g.T + seconds; !done() && g.T < end; {
		g.Run(0.2)
	}
	return done()
}

// Close ends the mission, and returns the errors of all its scripts.
func (g *Game) Close() error {
	for _, m := range slices.Clone(g.Machines) {
		m.shutDown()
	}
	return errors.Join(g.errs...)
}

// MovesOf returns the names of the commands that moved an object, in order.
func (g *Game) MovesOf(o *Object) (commands []string) {
	for _, m := range g.Moves {
		if m.Object == o {
			commands = append(commands, m.Command)
		}
	}
	return commands
}

// layRoads makes an object of each node. A link is known at one of its ends only, as it may be in the game.
func (g *Game) layRoads() {
	pieces := map[game.Vec]*Object{}
	for _, road := range g.Roads {
		var before *Object
		for _, p := range road.Points {
			if pieces[p] == nil {
				pieces[p] = &Object{game: g, Class: string(road.Kind), Motion: Motion{Pos: p}}
				g.roads = append(g.roads, pieces[p])
			}
			if before != nil {
				before.links = append(before.links, pieces[p])
			}
			before = pieces[p]
		}
	}
}
