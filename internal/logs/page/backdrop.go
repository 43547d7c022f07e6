package page

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/color"
	"image/jpeg"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

// backdrop is a terrain's relief and roads, which all the maps of a page share.
type backdrop struct {
	Relief template.URL
	Roads  string
}

func drawBackdrop(land *terrain.Terrain) *backdrop {
	f := frameOf(land)
	var roads strings.Builder
	for _, road := range land.Roads {
		if len(road.Points) > 1 {
			roads.WriteString(f.path(road.Points))
		}
	}
	var picture bytes.Buffer
	_ = jpeg.Encode(&picture, relief(land, f), &jpeg.Options{Quality: 80}) // which fails only on a picture too large
	return &backdrop{template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(picture.Bytes())), roads.String()}
}

// relief shades the ground as if lit from the north-west.
func relief(land *terrain.Terrain, f frame) image.Image {
	const pixels = 720
	img := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	for y := range pixels {
		for x := range pixels {
			p := f.corner.Add(game.Vec{X: float64(x) + 0.5, Y: float64(pixels-y) - 0.5}.Scale(f.size / pixels))
			height, normal := land.Ground(p)
			light := 0.8
			if land.Surveyed(p) {
				light = min(max(1+0.9*(normal.Y-normal.X), 0.55), 1.6)
			}
			shade := color.RGBA{uint8(34 * light), uint8(46 * light), uint8(48 * light), 255}
			if height < 0 {
				shade = color.RGBA{13, 26, 43, 255}
			}
			img.SetRGBA(x, y, shade)
		}
	}
	return img
}
