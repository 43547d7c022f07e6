package page

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/color"
	"image/jpeg"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

// backdrop is a world's roads, and its relief if it has a terrain.
type backdrop struct {
	ID string
	// Roads is path data in metres, so that each mission can show its own part of the world.
	Roads string
	// Relief fills the frame round the terrain's towns.
	Relief template.URL

	world string
	land  *terrain.Terrain
}

// backdropOf returns nil if nothing is known of a world. Land is nil unless the terrain is that world's.
func (p *page) backdropOf(world string, land *terrain.Terrain) *backdrop {
	for _, b := range p.Backdrops {
		if b.land == land && (land != nil || strings.EqualFold(b.world, world)) {
			return b
		}
	}
	b := &backdrop{ID: fmt.Sprint("backdrop", len(p.Backdrops)), world: world, land: land}
	switch {
	case land != nil:
		b.Roads, b.Relief = roadsPath(land.Roads), reliefURL(land)
	case p.Roads != nil:
		b.Roads = roadsPath(p.Roads(world))
	}
	if b.Roads == "" && land == nil {
		return nil
	}
	p.Backdrops = append(p.Backdrops, b)
	return b
}

func roadsPath(roads []game.Road) string {
	inMetres := func(p game.Vec) point { return point{float64(int(p.X)), float64(int(p.Y))} }
	var path strings.Builder
	for _, road := range roads {
		if len(road.Points) > 1 {
			path.WriteString(pathOf(road.Points, inMetres))
		}
	}
	return path.String()
}

func reliefURL(land *terrain.Terrain) template.URL {
	var picture bytes.Buffer
	_ = jpeg.Encode(&picture, relief(land, frameOf(land)), &jpeg.Options{Quality: 80}) // which fails only on a picture too large
	return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(picture.Bytes()))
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
