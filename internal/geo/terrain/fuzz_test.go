package terrain

import (
	"math"
	"strings"
	"testing"

	"github.com/winch/winch/internal/testkit/testenv"
)

// Any files must give an error that names one of them, or ground and roads that can be driven on.
func FuzzLoad(f *testing.F) {
	testenv.Fuzz(f)
	f.Add(island["roads.geojson"], island["towns.geojson"], island["elevation.asc"])
	f.Fuzz(func(t *testing.T, roads, towns, grid string) {
		land, err := folder{"roads.geojson": roads, "towns.geojson": towns, "elevation.asc": grid}.load(t)
		if err != nil {
			if text := err.Error(); !strings.Contains(text, ".geojson: ") && !strings.Contains(text, ".asc: line ") || strings.ContainsAny(text, "\x1b\n") {
				t.Errorf("%q", text)
			}
			return
		}
		if len(land.Roads) == 0 || len(land.Towns) == 0 {
			t.Errorf("%d roads and %d towns", len(land.Roads), len(land.Towns))
		}
		for _, road := range land.Roads {
			for _, p := range road.Points {
				if height, normal := land.Ground(p); !(math.Abs(height) <= maxHeight+1 && normal.Z > 0) {
					t.Fatalf("at %v the height is %v and the normal %v", p, height, normal)
				}
			}
		}
	})
}
