package engine_test

import (
	"fmt"
	"log"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// The game steers its own car, which runs into a wall after ten seconds. The
// engine names the cause and has it pushed back, after which it would be driven round.
// Package fleet is a shorter way in, for a game that can cast rays.
func Example() {
	options := engine.Options{Policy: engine.Adaptive}
	err := options.Overrides.Set("ROUND_WIDTH", 12)
	if err != nil {
		log.Fatal(err)
	}
	road := game.Road{Points: []game.Vec{{X: 0}, {X: 100}, {X: 200}, {X: 300}}} // roads are optional
	e, err := engine.New(game.World{Name: "MyMap", Roads: []game.Road{road}}, options)
	if err != nil {
		log.Fatal(err)
	}

	for t := 0.0; t <= 17; t++ { // about once a second
		pos := game.Vec{X: 10 * min(t, 10)}
		result, err := e.Step(game.Frame{
			T: t,
			Teams: []game.Team{{
				ID: "convoy-1", Side: game.West, Leader: game.Leader{Class: "Driver", Pos: pos, Vehicle: "car-1"},
				// Leave the goal out while the team means to stand. In the default mode the engine picks towns itself.
				Mode: game.ModeWaypoint, Goal: game.Some(game.Vec{X: 300}),
			}},
			Vehicles: []game.Vehicle{{ID: "car-1", Class: "Jeep", Kind: game.KindCar, Pos: pos, Dir: 90}},
		})
		if err != nil {
			log.Fatal(err)
		}
		for _, event := range result.Events {
			if event.Kind == game.EventCause { // a real game logs them all
				fmt.Println(rpt.Line(event))
			}
		}
		for _, command := range result.Commands {
			fmt.Println(t, command.Do) // a real game carries these out, or reports them in the next frame's Refused
		}
	}
	// Output:
	// AICOMSTAT|v2|EVENT|WEST|0|STUCK_CAUSE|team=convoy-1|cause=obstacle|pos=[100,0]|class=Jeep|vehicle=car-1|stood=8
	// 17 reverse
}
