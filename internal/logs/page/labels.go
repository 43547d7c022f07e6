package page

import (
	"math"
	"slices"
	"unicode/utf8"
)

// The sizes of a map's labels, in its own units. page.css has the same.
const (
	wideFont   = 17
	narrowFont = 32
)

// label is a town's name on a map. Its point is the middle of its baseline.
type label struct {
	point
	Name string
	// Strong is set if the town has episodes.
	Strong bool
}

// box is the room that something takes on a map.
type box struct{ left, top, right, bottom float64 }

func (b box) overlaps(other box) bool {
	return b.left < other.right && other.left < b.right && b.top < other.bottom && other.top < b.bottom
}

// textWidth errs on the wide side, since the font is the reader's.
func textWidth(text string, font float64) float64 {
	return 0.66 * font * float64(utf8.RuneCountInString(text))
}

// placeLabels puts each name above its town, or else below, or higher up. It leaves out a
// name that would cover another name, a numbered spot or the scale, or run off the map.
func (m *mapView) placeLabels(font float64) (labels []label) {
	taken := []box{{0, 0, 140, 80}} // the scale
	for _, s := range m.Spots {
		if s.Numbered {
			taken = append(taken, s.room())
		}
	}
	for _, t := range m.Towns {
		half := textWidth(t.Name, font)/2 + 4
		x := math.Round(min(max(t.X, half), side-half))
		gap := max(t.Radius(), 4) + 6
		for _, baseline := range []float64{t.Y - gap, t.Y + gap + 0.8*font, t.Y - gap - 22} {
			room := box{x - half, baseline - font, x + half, baseline + font/4}
			inside := room.left >= -1 && room.top >= 0 && room.bottom <= side
			if inside && !slices.ContainsFunc(taken, room.overlaps) {
				taken = append(taken, room)
				labels = append(labels, label{point{x, math.Round(baseline)}, t.Name, t.Episodes > 0})
				break
			}
		}
	}
	return labels
}
