package engine_test

import (
	"fmt"
	"log"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// A car drives into a pond and stays there. After four minutes the engine
// finds it stuck, tries to reverse it out, and then has it put on the road.
func Example() {
	e, err := engine.New(game.World{
		Name:  "Chernarus",
		Towns: []game.Town{{ID: "Staroye", Pos: game.Vec{X: 10061, Y: 5439}, Owner: game.Guer}},
		Roads: []game.Road{{Points: []game.Vec{{X: 9000, Y: 5000}, {X: 9025, Y: 5000}}}},
	}, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}

	pond := game.Vec{X: 9010, Y: 5040}
	for t := 0.0; t <= 246; t++ {
		result, err := e.Step(game.Frame{
			T:        t,
			Teams:    []game.Team{{ID: "B 1-1-A", Side: game.West, Leader: game.Leader{Class: "Crewman", Pos: pond, Vehicle: "v1"}}},
			Vehicles: []game.Vehicle{{ID: "v1", Class: "LAV25", Kind: game.KindCar, Pos: pond, Water: true}},
		})
		if err != nil {
			log.Fatal(err)
		}
		for _, event := range result.Events {
			if event.Kind == game.EventStuck { // a real host logs them all
				fmt.Println(rpt.Line(event))
			}
		}
		for _, command := range result.Commands {
			fmt.Println(t, command.Do) // and carries these out
		}
	}
	// Output:
	// 0 order
	// STUCKSTAT|v1|WEST|4|stuck|leader=Crewman|distStart=0|distTgt=1124|reissue|strike=1
	// 240 order
	// 240 reverse
	// 242 reverse
	// 242 back_off
	// 246 place
}
