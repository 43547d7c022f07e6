// Package game holds what a host and the engine say to each other, as plain
// data: a [World] and [Frame]s go in, [Command]s and [Event]s come out.
//
// A field left at its zero value is harmless and stands for the default that
// its comment gives. Package encoding/json reads and writes these types as the
// session protocol spells them. Package session adds the field "type" of a line,
// the protocol's limits, and errors that name the field.
package game

import "strings"

// World is what stays the same for a whole mission.
type World struct {
	// Name picks the profile of settings: Takistan, or Chernarus for any other name.
	Name  string `json:"name"`
	Towns []Town `json:"towns,omitempty"`
	Roads []Road `json:"roads,omitempty"`
	// Settings maps names of package config to numbers, booleans or strings.
	Settings map[string]any `json:"settings,omitempty"`
	// Seed decides what is left to chance, unless the operator gives one.
	Seed uint64 `json:"seed,omitzero"`
	// Recorded is when the sidecar began to record the mission, if it did.
	Recorded string `json:"recorded,omitzero"`
	// Places are the trouble spots that earlier missions on this map have learned of.
	Places []Place `json:"places,omitempty"`
	// Can lists which of DoReplan, DoProbe and DoTow the host carries out. Other names are ignored.
	Can []Action `json:"can,omitempty"`
}

// Town is a place that teams are sent to take.
type Town struct {
	ID  string `json:"id"`
	Pos Vec    `json:"pos"`
	// Owner is the side that holds it at the start. Empty is nobody.
	Owner Side `json:"owner,omitzero"`
}

// Road is a run of road nodes, joined in order. Roads meet where they share a point.
type Road struct {
	Points []Vec `json:"points"`
	// Kind is RoadPlain if empty.
	Kind RoadKind `json:"kind,omitzero"`
	// Water marks every one of its nodes as over water.
	Water bool `json:"water,omitzero"`
}

// RoadKind is the class of a road.
type RoadKind string

// The kinds of road.
const (
	RoadMain  RoadKind = "main"
	RoadPlain RoadKind = "road"
	RoadTrack RoadKind = "track"
	RoadTrail RoadKind = "trail" // a footpath
)

// Side is a party to the war.
type Side string

// The sides.
const (
	West Side = "WEST"
	East Side = "EAST"
	Guer Side = "GUER"
	Civ  Side = "CIV"
)

// ParseSide reads a side in any letter case, and by the game's other names for
// it. For anything else it returns the name as it is, and false.
func ParseSide(name string) (Side, bool) {
	side := Side(strings.ToUpper(name))
	switch side {
	case West, East, Guer, Civ:
		return side, true
	case "RESISTANCE", "INDEPENDENT":
		return Guer, true
	case "CIVILIAN":
		return Civ, true
	default:
		return Side(name), false
	}
}

// Server is the machine of every team, vehicle and player that names no machine.
const Server = "server"
