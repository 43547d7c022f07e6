package armatest

import (
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// class is what the game's config says of a kind of object.
type class struct {
	name      string
	ancestors []string
	// size is across, along and up.
	size      game.Vec
	precision float64
	floats    bool
}

var (
	carKinds  = []string{"Car", "LandVehicle", "AllVehicles"}
	tankKinds = []string{"Tank", "LandVehicle", "AllVehicles"}
)

// classes are known by how their names begin. The last stands for any other name.
var classes = []class{
	{name: "Man", ancestors: []string{"CAManBase", "Man", "AllVehicles"}, size: game.Vec{X: 0.6, Y: 0.6, Z: 1.8}, precision: 2},
	{name: "Wall"},
	{name: "M1A1", ancestors: tankKinds, size: game.Vec{X: 3.6, Y: 8, Z: 2.5}, precision: 5},
	{name: "T72", ancestors: tankKinds, size: game.Vec{X: 3.6, Y: 7, Z: 2.2}, precision: 10},
	{name: "Ural", ancestors: carKinds, size: game.Vec{X: 2.5, Y: 7.4, Z: 3}, precision: 20},
	{name: "LAV25", ancestors: carKinds, size: game.Vec{X: 2.5, Y: 6.4, Z: 2.7}, precision: 10, floats: true},
	{name: "M2StaticMG", ancestors: []string{"StaticWeapon", "LandVehicle", "AllVehicles"}},
	{name: "Mi17", ancestors: []string{"Air", "AllVehicles"}},
	{name: "Zodiac", ancestors: []string{"Ship", "AllVehicles"}},
	{ancestors: carKinds, size: game.Vec{X: 2, Y: 4.5, Z: 2}, precision: 10},
}

func classOf(name string) *class {
	return &classes[slices.IndexFunc(classes, func(c class) bool { return strings.HasPrefix(name, c.name) })]
}

func (o *Object) isKindOf(kind string) bool {
	return !o.deleted && slices.Contains(classOf(o.Class).ancestors, kind)
}
