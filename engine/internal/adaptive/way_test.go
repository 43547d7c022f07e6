package adaptive

import (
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
