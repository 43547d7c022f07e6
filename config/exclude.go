package config

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// exclusions are the settings that keep remedies from some vehicles.
type exclusions struct {
	classes classList
	sides   sideList
	areas   areaList
}

// Excludes reports whether the operator has excluded a class, a side or a position from all remedies.
func (s *Settings) Excludes(class string, side game.Side, pos game.Vec) bool {
	for _, pattern := range s.excluded.classes.patterns {
		if matched, _ := path.Match(pattern, strings.ToLower(class)); matched {
			return true
		}
	}
	for _, area := range s.excluded.areas.circles {
		if area.centre.Dist(pos) <= area.radius {
			return true
		}
	}
	return slices.Contains(s.excluded.sides.sides, side)
}

// A list is a setting whose text holds several items.
type list interface {
	// parse takes in the text, and reports whether all of it is well formed.
	parse(text string) bool
	// takes says in words what parse accepts.
	takes() string
	String() string
}

// source is the text that a list was given as.
type source string

func (s source) String() string { return string(s) }

func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

type classList struct {
	source
	patterns []string
}

func (*classList) takes() string {
	return `class names with commas between, in which * is any text, such as "T72*, Ural_CDF"`
}

func (l *classList) parse(text string) bool {
	*l = classList{source(text), words(strings.ToLower(text))}
	return !strings.ContainsAny(text, `[]\";`)
}

type sideList struct {
	source
	sides []game.Side
}

func (*sideList) takes() string { return "any of WEST, EAST, GUER and CIV, with commas between" }

func (l *sideList) parse(text string) bool {
	*l = sideList{source: source(text)}
	for _, word := range words(text) {
		side, known := game.ParseSide(word)
		if !known {
			return false
		}
		l.sides = append(l.sides, side)
	}
	return true
}

type areaList struct {
	source
	circles []circle
}

type circle struct {
	centre game.Vec
	radius float64
}

func (*areaList) takes() string {
	return `an x, y and radius in metres for each circle, with semicolons between, such as "4500 10200 300; 12100 12600 150"`
}

func (l *areaList) parse(text string) bool {
	*l = areaList{source: source(text)}
	for area := range strings.SplitSeq(text, ";") {
		var numbers []float64
		for _, word := range words(area) {
			x, ok := number(word)
			if !ok || math.IsNaN(x) || math.IsInf(x, 0) {
				return false
			}
			numbers = append(numbers, x)
		}
		if len(numbers) == 0 {
			continue
		}
		if len(numbers) != 3 || numbers[2] <= 0 {
			return false
		}
		l.circles = append(l.circles, circle{game.Vec{X: numbers[0], Y: numbers[1]}, numbers[2]})
	}
	return true
}
