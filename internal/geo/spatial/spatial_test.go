package spatial

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

func TestSearchesAgreeWithAScan(t *testing.T) {
	// A coarse lattice makes ties and points at exactly the radius common.
	spot := rapid.Custom(func(t *rapid.T) game.Vec {
		return game.Vec{X: float64(rapid.IntRange(-20, 20).Draw(t, "x")), Y: float64(rapid.IntRange(-20, 20).Draw(t, "y"))}
	})
	testenv.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfN(spot, 40, 300).Draw(t, "points")
		index := New(len(points), func(i int) game.Vec { return points[i] })
		for _, p := range rapid.SliceOfN(spot, 20, 20).Draw(t, "queries") {
			radius := float64(rapid.IntRange(0, 10).Draw(t, "radius"))
			want, within := -1, []int(nil)
			for i, q := range points {
				if p.Dist(q) <= radius {
					within = append(within, i)
				}
				if p.Dist(q) <= radius && (want < 0 || p.Dist(q) < p.Dist(points[want])) {
					want = i
				}
			}
			if got, ok := index.Nearest(p, radius); ok != (want >= 0) || ok && got != want {
				t.Fatalf("Nearest(%v, %v) = %d, %t; want %d", p, radius, got, ok, want)
			}
			if got := slices.Sorted(slices.Values(index.Within(nil, p, radius))); !slices.Equal(got, within) {
				t.Fatalf("Within(%v, %v) = %v, want %v", p, radius, got, within)
			}
		}
	})
}

func TestEmptyIndexFindsNothing(t *testing.T) {
	if _, ok := (Index{}).Nearest(game.Vec{}, 1e9); ok {
		t.Error("found a point")
	}
}
