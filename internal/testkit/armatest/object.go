package armatest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/winch/winch/game"
)

// Motion is what a remote machine sees late.
type Motion struct {
	Pos, Vel game.Vec
	Dir, Up  float64
}

// Object is a man, a vehicle or a road piece. A test may set its exported fields.
type Object struct {
	Motion
	Class string
	Dead  bool
	// Wedged keeps a vehicle from driving until it is teleported.
	Wedged, Wet, Broken, Dry, Frozen, Towed, Piloted bool
	// Stopped is a man after doStop, Halted after stop, and Disabled after disableAI.
	Stopped, Halted, Disabled bool
	// Planning is what expectedDestination says of a man who leads; "LEADER PLANNED" if empty.
	Planning string

	game    *Game
	deleted bool
	past    [2]Motion

	variables variables
	owner     *Machine // of a vehicle with no driver

	// Of a man.
	group        *Group
	player       *Machine
	in, assigned *Object
	seat         string // that a script has assigned him, unless it is the driver's
	boarding     bool
	errand       game.Opt[game.Vec]
	// Of a vehicle.
	crew                   []*Object
	driver, assignedDriver *Object
	started                bool // its engine, which then runs on
	// Of a road piece.
	links []*Object
	// simulated is set if the simulator moves it.
	simulated bool
}

var noObject = &Object{deleted: true, Dead: true}

// TypeName is part of interp.Value.
func (o *Object) TypeName() string { return "OBJECT" }
func (o *Object) String() string   { return "1234# 56: " + o.Class + ".p3d" }

// IsNull reports whether it has been deleted.
func (o *Object) IsNull() bool { return o.deleted }

func orNull(o *Object) *Object { return cmp.Or(o, noObject) }

// The model's classes are known by how their names begin.
var ancestors = map[string][]string{
	"Man": {"Man"}, "M1A1": {"Tank", "LandVehicle"}, "T72": {"Tank", "LandVehicle"}, "M2StaticMG": {"StaticWeapon", "LandVehicle"},
	"Mi17": {"Air"}, "Zodiac": {"Ship"},
}

func (o *Object) isKindOf(kind string) bool {
	for start, kinds := range ancestors {
		if strings.HasPrefix(o.Class, start) {
			return slices.Contains(kinds, kind)
		}
	}
	return !o.deleted && (kind == "Car" || kind == "LandVehicle")
}

func (o *Object) isMan() bool { return o.group != nil }
func (o *Object) alive() bool { return o != nil && !o.Dead }

// Vehicle returns the one that a man is in, or else the object itself.
func (o *Object) Vehicle() *Object { return cmp.Or(o.in, o) }

// Driver returns whoever has the driver's seat, alive or dead, or nil. A man is his own.
func (o *Object) Driver() *Object {
	if o.isMan() {
		return o
	}
	return o.driver
}

// Crew returns those aboard. A man is his own.
func (o *Object) Crew() []*Object {
	if o.isMan() {
		return []*Object{o}
	}
	return o.crew
}

// Machine returns where it is local: a vehicle follows its driver.
func (o *Object) Machine() *Machine {
	switch {
	case o.deleted:
		return nil
	case o.isMan():
		return cmp.Or(o.player, o.group.Machine)
	case o.driver != nil:
		o.owner = o.driver.Machine()
	}
	return o.owner
}

// seenFrom returns its motion as a machine has it.
func (o *Object) seenFrom(m *Machine) Motion {
	if o = o.Vehicle(); o.Machine() == m || o.Machine() == nil {
		return o.Motion
	}
	return o.past[1]
}

func (g *Game) add(class string, pos game.Vec) *Object {
	o := &Object{game: g, Class: class, Motion: Motion{Pos: pos, Up: 1}}
	o.past = [2]Motion{o.Motion, o.Motion}
	g.objects = append(g.objects, o)
	return o
}

// AddVehicle adds an empty one.
func (g *Game) AddVehicle(class string, pos game.Vec) *Object {
	o := g.add(class, pos)
	o.owner = g.Server
	return o
}

// Board seats a man, at the wheel or elsewhere.
func (o *Object) Board(v *Object, asDriver bool) {
	o.in, o.assigned, o.boarding, v.crew = v, v, false, append(v.crew, o)
	if asDriver {
		v.driver, v.assignedDriver = o, o
	}
}

// GetOut leaves a man beside his vehicle, and still assigned to it.
func (o *Object) GetOut() {
	v := o.in
	if v == nil {
		return
	}
	v.Machine() // which it stays on
	o.in, o.Pos, v.crew = nil, v.Pos.Add(game.Vec{X: 8}), slices.DeleteFunc(slices.Clone(v.crew), func(man *Object) bool { return man == o })
	if v.driver == o {
		v.driver = nil
	}
}

func (o *Object) remove() {
	o.GetOut()
	for _, man := range o.crew {
		man.GetOut()
	}
	o.deleted, o.Dead = true, true
	o.game.objects = slices.DeleteFunc(slices.Clone(o.game.objects), (*Object).IsNull)
}

// destination returns where a man means to go, and in what mode.
func (o *Object) destination() (game.Vec, string) {
	g := o.group
	to, errand := o.errand.Get()
	switch {
	case o.Stopped || o.Dead || o.player != nil:
		return game.Vec{}, "DoNotPlan"
	case errand:
		return to, "LEADER PLANNED"
	case g.Leader().Vehicle() != o.Vehicle():
		return g.Leader().Vehicle().Pos, "FORMATION PLANNED"
	default: // even when the waypoints are finished
		return g.waypoints[max(0, min(g.current, len(g.waypoints)-1))].pos, cmp.Or(o.Planning, "LEADER PLANNED")
	}
}

// aim returns where a vehicle's driver, or a man, is really trying to go.
func (o *Object) aim() (game.Vec, bool) {
	d := o.Driver()
	if !d.alive() || d.Stopped || d.Halted || d.Disabled || d.player != nil || o.Dry {
		return game.Vec{}, false
	}
	if to, errand := d.errand.Get(); errand {
		return to, true
	}
	return d.group.aim()
}
