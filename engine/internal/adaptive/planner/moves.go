package planner

import (
	"math"

	"github.com/winch/winch/game"
)

// move is a motion primitive: an arc, a straight, or a turn on the spot.
type move struct {
	// poses are those halfway and at the end, for a hull that starts at the origin facing east.
	poses [2]Pose
	// length is negative backwards, and turn is negative to the right.
	length, turn float64
	cost         float64
}

func newMove(length, turn float64) move {
	m := move{length: length, turn: turn, cost: length}
	switch {
	case length == 0:
		m.cost = spinCost
	case length < 0:
		m.cost = -length * reverseCost
	}
	for i, share := range []float64{0.5, 1} {
		sin, cos := math.Sincos(turn * share)
		m.poses[i] = Pose{game.Vec{X: length * share}, game.Vec{X: cos, Y: sin}}
		if turn != 0 {
			m.poses[i].Pos = game.Vec{X: sin, Y: 1 - cos}.Scale(length / turn)
		}
	}
	return m
}

// turnRadius returns the radius of the hull's tightest turn while it moves.
func (h Hull) turnRadius() float64 { return max(h.Length*radiusSlack, minRadius) }

// moves returns the moves of a length: straight, with a slight turn and at full lock, forward and backward.
func (h Hull) moves(length, slight float64) []move {
	full := length / h.turnRadius()
	slight = min(slight, full/2)
	var moves []move
	for _, signed := range []float64{length, -length} {
		for _, turn := range []float64{0, slight, -slight, full, -full} {
			moves = append(moves, newMove(signed, turn))
		}
	}
	if h.Tracked {
		moves = append(moves, newMove(0, spinTurn), newMove(0, -spinTurn))
	}
	return moves
}

// costAfter returns what it costs to go from another move into this one.
func (m *move) costAfter(previous *move) float64 {
	switch {
	case previous == nil:
		return 0
	case m.length*previous.length < 0:
		return cuspCost
	case (m.length == 0) != (previous.length == 0):
		return cuspCost / 2
	case m.turn != previous.turn:
		return steerCost
	default:
		return 0
	}
}
