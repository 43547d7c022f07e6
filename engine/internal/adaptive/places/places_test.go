package places

import (
	"slices"
	"testing"

	"github.com/winch/winch/config"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

func xy(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }

func started(given ...game.Place) (*Memory, *config.Settings) {
	m, settings := New(given), config.Resolve(config.Chernarus)
	m.Step(0, settings)
	return m, settings
}

func wantPlaces(t *testing.T, m *Memory, want ...game.Place) {
	t.Helper()
	if got := m.Export(); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestGivenPlacesGetTheirDefaults(t *testing.T) {
	m, _ := started(game.Place{Pos: game.Vec{X: 1, Z: 9}, Round: xy(0, 5000)})
	wantPlaces(t, m, game.Place{Pos: xy(1, 0), Cause: game.CauseObstacle, Count: 1})
}

func TestFaultsCloseTogetherAreOnePlaceAndAnObstacleOutranksTheRest(t *testing.T) {
	m, settings := started()
	l := m.Learn(xy(0, 0), game.CauseFlipped)
	m.Solve(l, xy(0, 9))
	m.Learn(xy(10, 0), game.CauseObstacle)
	m.Learn(xy(0, 10), game.CauseWater)
	wantPlaces(t, m, game.Place{Cause: game.CauseObstacle, Count: 3})

	m.Solve(l, xy(0, 18))
	version := m.Version
	m.Solve(l, xy(0, 18))
	m.Solve(l, game.Vec{})
	if m.Round(xy(5, 0)) != xy(0, 18) || m.Round(xy(50, 0)) != (game.Vec{}) || m.Version != version {
		t.Errorf("the way round is %v, in version %d after %d", m.Round(xy(5, 0)), m.Version, version)
	}
	m.Step(3*3600-1, settings)
	wantPlaces(t, m, game.Place{Cause: game.CauseObstacle, Count: 3, Age: 3*3600 - 1, Round: xy(0, 18)})
	m.Step(3*3600, settings)
	wantPlaces(t, m)
}

func TestPlacesAreShelvedWhileTheMemoryIsOff(t *testing.T) {
	m, settings := started(game.Place{})
	settings.PlaceMemory = false
	m.Step(10, settings)
	m.Step(20, settings)
	wantPlaces(t, m, game.Place{Cause: game.CauseObstacle, Count: 1, Age: 10})
	if m.Nearest(xy(0, 0), 1) != nil {
		t.Error("a shelved place is in use")
	}
}

func TestAFullMemoryForgetsThePlaceWithTheLeastTimeLeft(t *testing.T) {
	m, _ := started(game.Place{Pos: xy(-100, 0)}, game.Place{Pos: xy(-200, 0), Age: 5})
	for i := range game.MaxPlaces - 1 {
		m.Learn(xy(100*float64(i), 0), game.CauseWater)
	}
	if m.Len() != game.MaxPlaces || len(m.Within(xy(-100, 0), 1)) != 1 || len(m.Within(xy(-200, 0), 1)) != 0 {
		t.Errorf("%d places, beginning %+v", m.Len(), m.Export()[:2])
	}
}

func TestOnlyDrivingStraightThroughClearsAPlace(t *testing.T) {
	for name, c := range map[string]struct {
		points []game.Vec
		left   int
	}{
		"through":       {[]game.Vec{xy(-8, 1), xy(2, 1), xy(12, 1), xy(25, 1)}, 0},
		"not yet clear": {[]game.Vec{xy(-8, 1), xy(2, 1), xy(12, 1)}, 1},
		"beside":        {[]game.Vec{xy(-30, 6), xy(30, 6)}, 1},
		"swerving":      {[]game.Vec{xy(-10, 0), xy(-2, 0), xy(0, 12), xy(15, 12), xy(30, 0)}, 1},
	} {
		m, _ := started(game.Place{})
		var through Passage
		for i := 1; i < len(c.points); i++ {
			m.Witness(&through, c.points[i-1], c.points[i])
		}
		if m.Len() != c.left {
			t.Errorf("%s: %d places are left", name, m.Len())
		}
	}
}

func TestPenalties(t *testing.T) {
	g := roads.New([]game.Road{{Points: []game.Vec{xy(0, 0), xy(100, 0)}}, {Points: []game.Vec{xy(100, 0), xy(100, 500)}, Kind: game.RoadTrail}})
	for _, c := range []struct {
		place  game.Place
		severe bool
		want   float64
	}{
		{game.Place{Pos: xy(50, 2)}, false, 1500},
		{game.Place{Pos: xy(50, 2), Cause: game.CauseBellied}, false, 1500},
		{game.Place{Pos: xy(50, 2)}, true, 15_000},
		{game.Place{Pos: xy(50, 20)}, false, 0},
		{game.Place{Pos: xy(50, 20), Cause: game.CauseWater, Count: 2}, false, 750},
	} {
		m, _ := started(c.place)
		m.Penalty(roads.New(nil))
		m.Hold(m.Nearest(c.place.Pos, 1), c.severe)
		if road, path := m.Penalty(g)(1, 0), m.Penalty(g)(1, 2); road != c.want || path != 1000 {
			t.Errorf("%+v: the road costs %v and the footpath %v", c, road, path)
		}
	}
}

func TestAPlaceThatWillNotLetGoIsNewsOnlyOnce(t *testing.T) {
	m, _ := started()
	l := m.Learn(xy(0, 0), game.CauseObstacle)
	var news []bool
	for _, severe := range []bool{false, true, true} {
		before := m.Version
		m.Hold(l, severe)
		news = append(news, m.Version != before)
	}
	if !slices.Equal(news, []bool{false, true, false}) {
		t.Errorf("got %v", news)
	}
}
