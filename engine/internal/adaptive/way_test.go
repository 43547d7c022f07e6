package adaptive

import (
	"math"
	"testing"

	"github.com/winch/winch/game"
)

func TestAWayRunsOnBeyondItsEndsButNotBeyondItsCorners(t *testing.T) {
	w := way{{}, {X: 100}, {X: 100, Y: 100}}
	for _, c := range []struct {
		pos         game.Vec
		along, left float64
	}{
		{game.Vec{X: 40, Y: 3}, 40, 3},
		{game.Vec{X: -20, Y: -3}, -20, -3},
		{game.Vec{X: 98, Y: 130}, 230, 2},
		{game.Vec{X: 150, Y: 10}, 110, -50},
		{game.Vec{X: 90, Y: -50}, 90, -50},
	} {
		if along, left := w.locate(c.pos); along != c.along || left != c.left || w.at(along, left) != c.pos {
			t.Errorf("%v is %v along and %v to the left", c.pos, along, left)
		}
	}
}

func TestAStraightWayWithNoDirectionLeadsNorth(t *testing.T) {
	if got := straight(game.Vec{}, game.Vec{}, 0).direction(0); got != (game.Vec{Y: 1}) {
		t.Errorf("got %v", got)
	}
}

func TestAllThatLiesOffTheOutsideOfACornerIsAtTheCorner(t *testing.T) {
	w := way{{}, {X: 90, Y: 10}, {X: 70, Y: 110}}
	for bearing := 100.0; bearing < 170; bearing++ {
		pos := w[1].Add(game.Heading(bearing).Scale(30))
		if along, _ := w.locate(pos); math.Abs(along-w[1].Len()) > 1e-6 {
			t.Errorf("%v is %v along", pos, along)
		}
	}
}

func TestAWayRoundHasAPointOfItsOwnOnlyForTheOutsideOfASharpBend(t *testing.T) {
	for _, c := range []struct {
		turn, left float64 // the way turns so many degrees to the left
		points     int
	}{{90, -18, 3}, {90, 18, 2}, {10, -18, 2}} {
		corner := game.Vec{X: 100}
		w := way{{}, corner, corner.Add(game.Heading(90 - c.turn).Scale(100))}
		if route := w.round(80, 120, c.left); len(route) != c.points {
			t.Errorf("%+v: got %v", c, route)
		}
	}
}
