package fleet_test

import (
	"fmt"
	"log"
	"math"

	"github.com/winch/winch/fleet"
	"github.com/winch/winch/game"
)

// A car whose driver knows only straight lines runs into a wall, and is towed round it.
func Example() {
	f, err := fleet.New(fleet.Options{Cast: cast})
	if err != nil {
		log.Fatal(err)
	}
	goal := game.Vec{X: 200}
	car := fleet.Vehicle{ID: "car", Dir: 90, Goal: game.Some(goal)}
	var remedy game.Remedy
	for now := 0.0; now < 120 && car.Pos.Dist(goal) > 5; now += 0.1 {
		moves, err := f.Step(now, []fleet.Vehicle{car})
		if err != nil {
			log.Fatal(err)
		}
		for _, move := range moves {
			car.Pos, car.Dir = move.Pos, move.Dir
			remedy = f.Status("car").Remedy
		}
		if len(moves) == 0 {
			drive(&car, goal)
		}
	}
	fmt.Println("remedy:", remedy, "arrived:", car.Pos.Dist(goal) <= 5)
	// Output: remedy: tow arrived: true
}

// The rest stands in for the game.

// cast knows of one wall, from [100, -10] to [100, 10].
func cast(_ string, from, to game.Vec) []game.Hit {
	share := (100 - from.X) / (to.X - from.X)
	point := from.Lerp(to, share)
	if share >= 0 && share <= 1 && math.Abs(point.Y) <= 10 {
		return []game.Hit{{At: from.Dist(point), What: game.HitSolid}}
	}
	return nil
}

// drive moves a car straight toward its goal at 10 m/s, unless its bumper would touch something.
func drive(car *fleet.Vehicle, goal game.Vec) {
	ahead := car.Pos.Toward(goal)
	if cast(car.ID, car.Pos, car.Pos.Add(ahead.Scale(4.6))) == nil {
		car.Pos = car.Pos.Add(ahead)
		car.Dir = math.Atan2(ahead.X, ahead.Y) * 180 / math.Pi
	}
}
