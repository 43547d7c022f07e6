package spatial

import (
	"math/rand/v2"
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

func TestClosestAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	points := make([]game.Vec, 300)
	for i := range points {
		points[i] = game.Vec{X: float64(rng.IntN(40)), Y: float64(rng.IntN(40))}
	}
	index := New(len(points), func(i int) game.Vec { return points[i] })
	for _, p := range points[:50] {
		radius, k := float64(rng.IntN(12)), 1+rng.IntN(20)
		var got, want []float64
		for _, i := range index.Closest(nil, p, radius, k) {
			got = append(got, points[i].Dist(p))
		}
		for _, q := range points {
			if q.Dist(p) <= radius {
				want = append(want, q.Dist(p))
			}
		}
		slices.Sort(want)
		want = want[:min(k, len(want))]
		if !slices.Equal(got, want) {
			t.Fatalf("the %d nearest within %v of %v are at %v, want %v", k, radius, p, got, want)
		}
	}
}
