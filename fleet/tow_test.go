package fleet

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/game"
)

// line is a world with one endless thing in it, along x = at.
func line(at float64, what game.HitKind) func(string, game.Vec, game.Vec) []game.Hit {
	return func(_ string, from, to game.Vec) []game.Hit {
		share := (at - from.X) / (to.X - from.X)
		if share >= 0 && share <= 1 {
			return []game.Hit{{At: share * from.Dist(to), What: what}}
		}
		return nil
	}
}

// straight is a tow of 20 m along the x axis at 4 m/s, with the hull facing east.
func straight(sign float64) game.Command {
	c := game.Command{ID: 9, Do: game.DoTow, Vehicle: "v", Speed: 4}
	for i := range 11 {
		c.Route = append(c.Route, game.Vec{X: sign * 2 * float64(i)})
		c.Dirs = append(c.Dirs, 90)
	}
	return c
}

// play runs a tow to its end in ticks of a given length, and returns its moves and any reason for a refusal.
func play(f *Fleet, v Vehicle, c game.Command, tick float64) (moves []Move, reason string) {
	f.tows = map[string]*tow{}
	f.obey(c, v)
	for f.tows[v.ID] != nil {
		f.now += tick
		moves = append(moves, f.pull(v))
	}
	for _, refusal := range f.next.Refused {
		reason = refusal.Reason
	}
	return moves, reason
}

func TestATowStopsShortOfWhatIsInItsWay(t *testing.T) {
	for name, c := range map[string]struct {
		at, sign float64
		what     game.HitKind
		inWater  bool
		want     string
	}{
		"a wall ahead":              {12, 1, game.HitSolid, false, "blocked"},
		"a man behind":              {-12, -1, game.HitMan, false, "blocked"},
		"water ahead":               {12, 1, game.HitWater, false, "blocked"},
		"water that it is in":       {12, 1, game.HitWater, true, ""},
		"rising ground":             {12, 1, game.HitGround, false, ""},
		"a wall that it backs from": {3.4, -1, game.HitSolid, false, ""},
	} {
		for _, tick := range []float64{0.02, 1, 10} {
			f := &Fleet{options: Options{Cast: line(c.at, c.what)}}
			moves, reason := play(f, Vehicle{ID: "v", Dir: 90, InWater: c.inWater}, straight(c.sign), tick)
			end := moves[len(moves)-1]
			far := math.Abs(end.Pos.X)
			if reason != c.want || end.Towing || reason == "" && far != 20 || reason != "" && far+3.5 > 12 {
				t.Errorf("%s, in ticks of %v: ended at %+v with %q", name, tick, end, reason)
			}
		}
	}
}

func TestATowIsSmoothAndTurnsTheShortWay(t *testing.T) {
	c := game.Command{Do: game.DoTow, Speed: 4, Route: []game.Vec{{}, {}, {Y: 2}, {Y: 4}}, Dirs: []float64{340, 20, 0, 0}}
	moves, _ := play(&Fleet{options: Options{Cast: line(99, game.HitSolid)}}, Vehicle{ID: "v", Pos: game.Vec{X: 1}, Dir: 330}, c, 0.1)
	last := Move{Pos: game.Vec{X: 1}, Dir: 330}
	for _, move := range moves {
		if move.Pos.Dist(last.Pos) > 0.401 || math.Abs(turn(last.Dir, move.Dir)) > 4.501 || math.Abs(turn(0, move.Dir)) > 30 {
			t.Fatalf("from %+v to %+v", last, move)
		}
		last = move
	}
	ended := slices.IndexFunc(moves, func(m Move) bool { return !m.Towing })
	if last.Pos != c.Route[3] || ended != len(moves)-1 {
		t.Errorf("ended at %+v, in move %d of %d", last, ended, len(moves))
	}
}

func TestATowIsRefusedIfTheVehicleHasMoved(t *testing.T) {
	for _, v := range []Vehicle{{ID: "v", Pos: game.Vec{Y: 3.1}, Dir: 90}, {ID: "v", Dir: 126}} {
		moves, reason := play(&Fleet{}, v, straight(1), 1)
		if len(moves) > 0 || reason != "moved" {
			t.Errorf("%+v: %v, %q", v, moves, reason)
		}
	}
}
