package roads

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

func TestRoadsMeetWhereTheyShareAPoint(t *testing.T) {
	g := New([]game.Road{
		{Points: []game.Vec{{X: 0}, {X: 25}, {X: 25}, {X: 50}}},
		{Points: []game.Vec{{X: 25, Z: 3}, {X: 25, Y: 25}}},
		{Points: []game.Vec{{X: 900}}},
	})
	if g.Len() != 5 {
		t.Fatalf("%d nodes, want 5", g.Len())
	}
	r := NewRouter(g)
	for _, c := range []struct {
		from, to Node
		limit    float64
		want     []Node
	}{
		{0, 3, 50, []Node{0, 1, 3}},
		{0, 3, 49.9, nil},
		{0, 4, math.Inf(1), nil},
		{2, 2, 0, []Node{2}},
	} {
		if got := r.Path(c.from, c.to, c.limit); !slices.Equal(got, c.want) {
			t.Errorf("Path(%d, %d, %v) = %v, want %v", c.from, c.to, c.limit, got, c.want)
		}
	}
}

func TestAWetNodeDoesNotHideADryOne(t *testing.T) {
	g := New([]game.Road{
		{Points: []game.Vec{{X: 10}, {X: 35}}},
		{Points: []game.Vec{{X: 10}}, Water: true},
	})
	if n, ok := g.Nearest(game.Vec{}, 35); !ok || n != 0 {
		t.Errorf("Nearest = %d, %t", n, ok)
	}
	if n, ok := g.NearestDry(game.Vec{}, 35); !ok || n != 1 {
		t.Errorf("NearestDry = %d, %t", n, ok)
	}
	if _, ok := g.NearestDry(game.Vec{}, 34.9); ok {
		t.Error("NearestDry went past its radius")
	}
}

func TestPathIsAsShortAsAnyOther(t *testing.T) {
	spot := rapid.Custom(func(t *rapid.T) game.Vec {
		return game.Vec{X: float64(rapid.IntRange(0, 5).Draw(t, "x")), Y: float64(rapid.IntRange(0, 5).Draw(t, "y"))}
	})
	road := rapid.Map(rapid.SliceOfN(spot, 1, 4), func(p []game.Vec) game.Road { return game.Road{Points: p} })
	testenv.Check(t, func(t *rapid.T) {
		g := New(rapid.SliceOfN(road, 5, 25).Draw(t, "roads"))
		want := slices.Repeat([]float64{math.Inf(1)}, g.Len())
		want[0] = 0
		for range g.Len() {
			for n := range Node(g.Len()) {
				for _, m := range g.Links(n) {
					want[m] = min(want[m], want[n]+g.Pos(n).Dist(g.Pos(m)))
				}
			}
		}
		r := NewRouter(g)
		for to := range Node(g.Len()) {
			path, got := r.Path(0, to, math.Inf(1)), 0.0
			if path == nil {
				got = math.Inf(1)
			}
			for i := 1; i < len(path); i++ {
				if !slices.Contains(g.Links(path[i-1]), path[i]) {
					t.Fatalf("path %v leaves the roads", path)
				}
				got += g.Pos(path[i-1]).Dist(g.Pos(path[i]))
			}
			if math.Abs(got-want[to]) > 1e-9 {
				t.Fatalf("path to %d is %v long, want %v", to, got, want[to])
			}
		}
	})
}

// square has the corners 0 to 3, anticlockwise. The side from 3 to 0 is a footpath, which goes on to node 4.
var square = New([]game.Road{
	{Points: []game.Vec{{}, {X: 400}, {X: 400, Y: 100}, {Y: 100}}},
	{Points: []game.Vec{{Y: 100}, {}, {Y: -50}}, Kind: game.RoadTrail},
})

func TestASearchPaysPenaltysAndStopsWhenItsEffortIsSpent(t *testing.T) {
	penalty := func(metres float64) func(from, to Node) float64 {
		return func(from, to Node) float64 { return map[[2]Node]float64{{0, 1}: metres}[[2]Node{from, to}] }
	}
	for _, c := range []struct {
		query Query
		want  []Node
	}{
		{Query{To: 1, Penalty: penalty(199), Limit: 1000, Effort: 9}, []Node{0, 1}},
		{Query{To: 1, Penalty: penalty(201), Limit: 1000, Effort: 9}, []Node{0, 3, 2, 1}},
		{Query{To: 1, Penalty: penalty(math.Inf(1)), Limit: math.Inf(1), Effort: 9}, []Node{0, 3, 2, 1}},
		{Query{From: 4, To: 2, Limit: 1000, Effort: 2}, []Node{4, 0}},
	} {
		if got, effort := NewRouter(square).Search(c.query); !slices.Equal(got, c.want) || effort > c.query.Effort {
			t.Errorf("got %v for %d, want %v", got, effort, c.want)
		}
	}
}

func TestWhatLiesNearAPoint(t *testing.T) {
	if a, b, ok := square.NearestLink(game.Vec{X: 190, Y: 90}, 12); !ok || a+b != 5 {
		t.Errorf("NearestLink = %d, %d, %t", a, b, ok)
	}
	if _, _, ok := square.NearestLink(game.Vec{X: 190, Y: 50}, 12); ok {
		t.Error("NearestLink went past its radius")
	}
	if got := square.Within(game.Vec{Y: -40}, 140); !slices.Equal(got, []Node{4, 0, 3}) {
		t.Errorf("Within = %v", got)
	}
	if !square.Drivable(0) || square.Drivable(4) {
		t.Error("only a node with nothing but footpaths is not drivable")
	}
}

func TestNetworkTellsWhichSpotsRoadsJoin(t *testing.T) {
	g := New([]game.Road{
		{Points: []game.Vec{{X: 0}, {X: 100}}}, {Points: []game.Vec{{Y: 500}, {X: 100, Y: 500}}}, {Points: []game.Vec{{X: 200}, {X: 100}}},
	})
	start, end, isle := g.Network(game.Vec{}, 10), g.Network(game.Vec{X: 205}, 10), g.Network(game.Vec{Y: 500}, 10)
	if start != end || start == isle || g.Network(game.Vec{Y: 250}, 10) != -1 {
		t.Errorf("the networks are %d, %d and %d", start, end, isle)
	}
}
