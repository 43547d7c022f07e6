package survey

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/testkit/testenv"
)

func at(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }

// chain has each piece name only the next.
func chain(points ...game.Vec) (pieces []Piece) {
	for i, p := range points {
		pieces = append(pieces, Piece{Pos: p, Links: points[i+1 : min(i+2, len(points))]})
	}
	return pieces
}

func join(t rapid.TB, pieces ...[]Piece) ([]game.Road, *roads.Graph) {
	all, err := Join(slices.Concat(pieces...))
	if err != nil {
		t.Fatal(err)
	}
	return all, roads.New(all)
}

func hops(g *roads.Graph, from, to game.Vec) int {
	a, _ := g.Nearest(from, 0)
	b, _ := g.Nearest(to, 0)
	return len(roads.NewRouter(g).Path(a, b, math.Inf(1))) - 1
}

func TestLooseEndsAreJoinedAcrossSmallGapsOnly(t *testing.T) {
	_, g := join(t,
		chain(at(0, 0), at(10, 0), at(20, 0), at(30, 0)),
		[]Piece{{Pos: at(55, 0), Water: true}}, // a bridge
		chain(at(80, 0), at(105, 0), at(130, 0)),
		chain(at(105, 45), at(105, 20)), // a side road
		chain(at(170, 0), at(195, 0)),
	)
	for to, want := range map[game.Vec]int{at(30, 0): 3, at(130, 0): 7, at(105, 45): 8, at(170, 0): -1} {
		if got := hops(g, at(0, 0), to); got != want {
			t.Errorf("%d hops to %v, want %d", got, to, want)
		}
	}
	for p, dry := range map[game.Vec]bool{at(30, 0): true, at(55, 0): false, at(80, 0): true} {
		if _, got := g.NearestDry(p, 0); got != dry {
			t.Errorf("%v dry: %v", p, got)
		}
	}
}

func TestALinkToAFootpathIsAFootpath(t *testing.T) {
	pieces := chain(at(0, 0), at(25, 0), at(50, 0), at(75, 0))
	pieces[2].Kind, pieces[3].Kind = game.RoadTrail, game.RoadTrail
	all, _ := join(t, pieces)
	if len(all) != 2 || all[0].Kind != game.RoadPlain || len(all[0].Points) != 2 || all[1].Kind != game.RoadTrail || len(all[1].Points) != 3 {
		t.Error(all)
	}
}

func TestEveryPieceIsANodeAndEveryLinkGoesBothWaysOnce(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) game.Vec {
		return at(float64(rapid.IntRange(0, 3).Draw(t, "x"))*30, float64(rapid.IntRange(0, 3).Draw(t, "y"))*30)
	})
	piece := rapid.Custom(func(t *rapid.T) Piece {
		return Piece{Pos: point.Draw(t, "pos"), Links: rapid.SliceOfN(point, 0, 3).Draw(t, "links"), Kind: rapid.SampledFrom(byWidth).Draw(t, "kind")}
	})
	testenv.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(piece).Draw(t, "pieces")
		_, g := join(t, pieces)
		for _, p := range pieces {
			from, ok := g.Nearest(p.Pos, 0)
			if links := slices.Sorted(slices.Values(g.Links(from))); !ok || len(slices.Compact(links)) != len(g.Links(from)) {
				t.Fatalf("%v: found %v, links %v", p.Pos, ok, links)
			}
			for _, link := range p.Links {
				if to, known := g.Nearest(link, 0); known && to != from && !slices.Contains(g.Links(to), from) {
					t.Fatalf("no way back from %v to %v", link, p.Pos)
				}
			}
		}
	})
}

// BenchmarkJoin joins streets of 20 pieces, with a gap between each and the next.
func BenchmarkJoin(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			var points []game.Vec
			var pieces []Piece
			for i := range n {
				points = append(points, at(float64(i%500)*25, float64(i/500)*60))
				if len(points) == 20 {
					pieces, points = append(pieces, chain(points...)...), nil
				}
			}
			for b.Loop() {
				if _, err := Join(pieces); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
