package terrain

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/testkit/testenv"
)

type folder map[string]string

// The ground rises by 0.1 a metre to the east from -10 at x = 950, and is level northward but for a missing cell.
var island = folder{
	"roads.geojson": `{"type":"FeatureCollection","features":[
{"type":"Feature","properties":{"kind":"main"},"geometry":{"type":"LineString","coordinates":[[1025,1000],[1125,1000]]}},
{"type":"Feature","properties":null,"geometry":{"type":"MultiLineString","coordinates":[[[1125,1000,7],[1125,1026,7]]]}}
]}`,
	"towns.geojson": `{"type":"FeatureCollection","features":[
{"type":"Feature","properties":{"name":"Bor"},"geometry":{"type":"Point","coordinates":[1100,1000]}}
]}`,
	"elevation.asc": "ncols 3\nnrows 3\nxllcorner 900\nyllcorner 900\ncellsize 100\nNODATA_value -9999\n-9999 0 10\n-10 0 10.0\n-10 0 10\n",
}

func (f folder) load(t *testing.T) (*Terrain, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "island")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Load(dir + string(filepath.Separator))
}

func (f folder) with(name string, pairs ...string) folder {
	f = maps.Clone(f)
	f[name] = strings.NewReplacer(pairs...).Replace(f[name])
	return f
}

func TestLoad(t *testing.T) {
	land, err := island.load(t)
	if err != nil {
		t.Fatal(err)
	}
	at := func(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }
	want := []game.Road{
		{Kind: game.RoadMain, Points: []game.Vec{at(1025, 1000), at(1050, 1000), at(1075, 1000), at(1100, 1000), at(1125, 1000)}},
		{Kind: game.RoadPlain, Points: []game.Vec{at(1125, 1000), at(1125, 1013), at(1125, 1026)}},
		{Kind: game.RoadMain, Points: []game.Vec{at(1025, 1000)}, Water: true},
	}
	if land.Name != "Island" || !reflect.DeepEqual(land.Roads, want) || !reflect.DeepEqual(land.Towns, []game.Town{{ID: "Bor", Pos: at(1100, 1000)}}) {
		t.Errorf("got %+v", land)
	}
	for p, want := range map[game.Vec]float64{at(1100, 1000): 5, at(950, 1150): 0, at(950, 1100): -5, at(1e6, -1e6): 10} {
		if got, _ := land.Ground(p); got != want {
			t.Errorf("height at %v is %v, want %v", p, got, want)
		}
	}
	if !land.Surveyed(at(950, 1150)) || land.Surveyed(at(949, 1000)) || land.Surveyed(at(1000, 1151)) {
		t.Error("the heights end elsewhere")
	}
	if _, normal := land.Ground(at(1100, 1000)); normal.Sub(game.Vec{X: -0.1, Z: 1}.Scale(1/math.Sqrt(1.01))).Len() > 1e-9 {
		t.Errorf("normal is %v", normal)
	}
}

func TestWithoutElevationTheGroundIsLevelAndDry(t *testing.T) {
	land, err := folder{"roads.geojson": island["roads.geojson"], "towns.geojson": island["towns.geojson"]}.load(t)
	if err != nil {
		t.Fatal(err)
	}
	if height, normal := land.Ground(game.Vec{X: 1025}); height != 0 || normal != (game.Vec{Z: 1}) || len(land.Roads) != 2 {
		t.Errorf("got %v, %v and %d roads", height, normal, len(land.Roads))
	}
}

func TestOrdinaryVariationsReadTheSame(t *testing.T) {
	want, _ := island.load(t)
	windows := folder{}
	for name, text := range island {
		windows[strings.ToUpper(name)] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n")
	}
	for name, f := range map[string]folder{
		"from Windows":   windows,
		"letter case":    island.with("roads.geojson", `"main"`, `"Main"`, `"kind"`, `"KIND"`).with("towns.geojson", `"name"`, `"Name"`).with("elevation.asc", "ncols", " NCOLS\t"),
		"cell centres":   island.with("elevation.asc", "llcorner 900", "llcenter 950"),
		"decimal commas": island.with("elevation.asc", "10.0", "10,0", "cellsize 100", "cellsize 100,0"),
		"wrapped rows":   island.with("elevation.asc", " 0 ", "\n0\t"),
		"CR alone":       island.with("elevation.asc", "\n", "\r"),
		"NaN for none":   island.with("elevation.asc", "-9999", "nan"),
	} {
		if got, err := f.load(t); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestErrorsNameTheFileTheLineAndTheCause(t *testing.T) {
	const roads, towns, grid = "roads.geojson", "towns.geojson", "elevation.asc"
	second := `,` + "\n" + `{"properties":{"name":"Bor"},"geometry":{"type":"Point","coordinates":[1,1]}}` + "\n]}"
	var crowd strings.Builder
	for i := range maxTowns {
		crowd.WriteString(strings.TrimSuffix(strings.Replace(second, "Bor", fmt.Sprint(i), 1), "\n]}"))
	}
	for want, f := range map[string]folder{
		roads + ": line 2: features[0]: the coordinates are over the limit": island.with(roads, "[1025,1000]", strings.Repeat("[],", 4*maxNodes)+"[]"),
		towns + ": line 2002: features[2000]: the towns are over the limit": island.with(towns, "\n]}", crowd.String()+"]}"),
		grid + ": line 8: the numbers must have spaces between them":        island.with(grid, "10.0", strings.Repeat("1;", 40_000)),
		roads: {towns: island[towns]},
		roads + ": line 3: features[1]: not valid JSON":                   island.with(roads, "null,", "null"),
		roads + `: line 2: features[0]: the kind is "rail"`:               island.with(roads, "main", "rail"),
		roads + ": line 2: features[0].properties.kind: must be a string": island.with(roads, `"main"`, "4"),
		roads + `: line 3: features[1]: the geometry is "Polygon"`:        island.with(roads, "MultiLineString", "Polygon"),
		roads + ": line 2: features[0]: the coordinates are not those of": island.with(roads, "[1025,1000]", `["a",1]`),
		roads + ": line 2: features[0]: a position must be an x and a y":  island.with(roads, "[1025,1000]", "[null,1]"),
		roads + ": line 2: features[0]: with a node every 25 m":           island.with(roads, "[1025,1000]", "[1e7,1e7]"),
		roads + ": no coordinate is over 180, so they look like degrees":  island.with(roads, "1025", "10.25", "1125", "11.25", "1000", "50", "1026", "51"),
		roads + ": no features": island.with(roads, `"features"`, `"things"`),
		towns + `: line 2: features[0]: a town needs the property "name"`:    island.with(towns, `"name"`, `"title"`),
		towns + `: line 3: features[1]: there is already a town named "Bor"`: island.with(towns, "\n]}", second),
		grid + `: line 5: "dx" is not one of`:                                island.with(grid, "cellsize", "dx"),
		grid + ": line 1: ncols must be a number":                            island.with(grid, "ncols 3", "ncols three"),
		grid + ": line 7: the header needs nrows, a whole number from 2 to":  island.with(grid, "nrows 3", "nrows 100000"),
		grid + ": line 6: the header needs yllcorner or yllcenter":           island.with(grid, "yllcorner 900\n", ""),
		grid + `: line 8: a height must be a number within ±100000, not "x"`: island.with(grid, "10.0", "x"),
		grid + ": line 9: the file ends after 8 of its 9 heights":            island.with(grid, "10.0", ""),
		grid + ": line 9: there are more than the 3 by 3 heights":            island.with(grid, "10.0", "1 2"),
	} {
		if _, err := f.load(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// checkPlayable checks that nodes are as close as the game's, and that roads join all the towns.
func checkPlayable(t *testing.T, land *Terrain) {
	t.Helper()
	g := roads.New(land.Roads)
	for n := range roads.Node(g.Len()) {
		for _, next := range g.Links(n) {
			if d := g.Pos(n).Dist(g.Pos(next)); d > 25.02 {
				t.Fatalf("an edge of %v m", d)
			}
		}
	}
	router := roads.NewRouter(g)
	for _, town := range land.Towns {
		if n, ok := g.Nearest(town.Pos, 250); !ok || router.Path(0, n, math.Inf(1)) == nil {
			t.Errorf("no road leads to %s", town.ID)
		}
	}
}

func TestGeneratedMapsArePlayableAndFollowTheSeed(t *testing.T) {
	for seed := range uint64(4) {
		checkPlayable(t, Generate(seed))
	}
	if !reflect.DeepEqual(Generate(1), Generate(1)) || reflect.DeepEqual(Generate(1).Towns, Generate(2).Towns) {
		t.Error("the map does not follow the seed")
	}
}

func TestRealMaps(t *testing.T) {
	for name, towns := range map[string]int{"chernarus": 43, "takistan": 33} {
		land, err := Load(testenv.Shared(t, "data/terrain/"+name))
		if err != nil {
			t.Fatal(err)
		}
		if len(land.Towns) != towns {
			t.Errorf("%s has %d towns, want %d", name, len(land.Towns), towns)
		}
		checkPlayable(t, land)
	}
}
