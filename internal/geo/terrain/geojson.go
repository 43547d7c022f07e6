package terrain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/jsonread"
	"github.com/winch/winch/internal/files/textfile"
)

const (
	maxGeoJSON    = 64 << 20
	maxCoordinate = 1e7
	maxTowns      = 2000
)

type feature[Properties any] struct {
	Properties Properties `json:"properties"`
	Geometry   geometry   `json:"geometry"`
}

type geometry struct {
	Type        string         `json:"type"`
	Coordinates jsontext.Value `json:"coordinates"`
}

// readFeatures hands each feature of a file to use as it is read, so that an
// error from either has a line.
func readFeatures[Properties any](path string, use func(feature[Properties]) error) error {
	text, err := textfile.Read(path, maxGeoJSON)
	if err != nil {
		return err
	}
	type used struct{}
	var collection struct {
		Features []used `json:"features"`
	}
	read := json.UnmarshalFromFunc(func(dec *jsontext.Decoder, _ *used) error {
		start := len(text) - len(bytes.TrimLeft(text[dec.InputOffset():], ", \t\r\n"))
		var f feature[Properties]
		err := json.UnmarshalDecode(dec, &f)
		if err != nil {
			return err
		}
		err = use(f)
		if err != nil {
			located := jsonread.At(dec, err.Error())
			located.Offset = int64(start)
			return located
		}
		return nil
	})
	err = json.Unmarshal(text, &collection, jsonread.AnyCase, json.WithUnmarshalers(read))
	if err != nil {
		e := jsonread.Explain(err)
		return fmt.Errorf("%s: line %d: %w", path, textfile.LineAt(text, e.Offset), e)
	}
	if len(collection.Features) == 0 {
		return fmt.Errorf("%s: no features; it must be a GeoJSON FeatureCollection", path)
	}
	return nil
}

// lines returns the runs of points in a geometry of one of the given types.
func (g geometry) lines(types ...string) ([][]game.Vec, error) {
	i := slices.IndexFunc(types, func(t string) bool { return strings.EqualFold(t, g.Type) })
	if i < 0 {
		return nil, fmt.Errorf("the geometry is %.40q, not one of %v", g.Type, types)
	}
	// A number in memory can take twenty times the room of its text, so they are counted first.
	if bytes.Count(g.Coordinates, []byte(",")) > 4*maxNodes {
		return nil, fmt.Errorf("the coordinates are over the limit of %d nodes", maxNodes)
	}
	depth := map[string]int{"Point": 2, "LineString": 1, "MultiLineString": 0}[types[i]]
	var raw [][][]*float64 // pointers, or null would read as 0
	nested := strings.Repeat("[", depth) + string(g.Coordinates) + strings.Repeat("]", depth)
	err := json.Unmarshal([]byte(nested), &raw)
	if err != nil || len(raw) == 0 {
		return nil, fmt.Errorf("the coordinates are not those of a %s", types[i])
	}
	lines := make([][]game.Vec, len(raw))
	for i, line := range raw {
		if len(line) == 0 {
			return nil, errors.New("the coordinates are empty")
		}
		for _, p := range line {
			if len(p) < 2 || p[0] == nil || p[1] == nil || max(math.Abs(*p[0]), math.Abs(*p[1])) > maxCoordinate {
				return nil, fmt.Errorf("a position must be an x and a y within ±%g m", maxCoordinate)
			}
			lines[i] = append(lines[i], game.Vec{X: *p[0], Y: *p[1]})
		}
	}
	return lines, nil
}

type roadProperties struct {
	Kind  string `json:"kind"`
	Water bool   `json:"water"`
}

func readRoads(path string) (roads []game.Road, err error) {
	kinds := []game.RoadKind{game.RoadMain, game.RoadPlain, game.RoadTrack, game.RoadTrail}
	nodes, reach := 0, 0.0
	err = readFeatures(path, func(f feature[roadProperties]) error {
		kind := cmp.Or(game.RoadKind(strings.ToLower(strings.TrimSpace(f.Properties.Kind))), game.RoadPlain)
		if !slices.Contains(kinds, kind) {
			return fmt.Errorf("the kind is %.40q, not one of %v", kind, kinds)
		}
		lines, err := f.Geometry.lines("LineString", "MultiLineString")
		for _, line := range lines {
			for i, p := range line {
				nodes += max(1, pieces(line[max(i-1, 0)], p))
				reach = max(reach, math.Abs(p.X), math.Abs(p.Y))
				if nodes > maxNodes {
					return fmt.Errorf("with a node every %d m, the roads are over the limit of %d nodes", nodeSpacing, maxNodes)
				}
			}
			roads = append(roads, game.Road{Points: line, Kind: kind, Water: f.Properties.Water})
		}
		return err
	})
	if err == nil && reach <= 180 {
		err = fmt.Errorf("%s: no coordinate is over 180, so they look like degrees; they must be game metres", path)
	}
	return roads, err
}

type townProperties struct {
	Name string `json:"name"`
}

func readTowns(path string) (towns []game.Town, err error) {
	named := map[string]bool{}
	err = readFeatures(path, func(f feature[townProperties]) error {
		name := strings.TrimSpace(f.Properties.Name)
		if name == "" {
			return errors.New(`a town needs the property "name"`)
		}
		if named[name] {
			return fmt.Errorf("there is already a town named %.40q", name)
		}
		named[name] = true
		if len(named) > maxTowns {
			return fmt.Errorf("the towns are over the limit of %d", maxTowns)
		}
		points, err := f.Geometry.lines("Point")
		if err == nil {
			towns = append(towns, game.Town{ID: name, Pos: points[0][0]})
		}
		return err
	})
	return towns, err
}
