package armatest

import (
	"cmp"
	"slices"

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
	// WheelDamage is what only Arma 3 tells.
	Damage, WheelDamage float64

	// Wedged keeps a vehicle from moving until it has been put 5 m away, as if it were bellied.
	Wedged, Wet, Broken, Dry, Frozen, Towed, Piloted, Locked bool
	// Unwilling has its driver stand ready with a waypoint pending, until he is given that again.
	Unwilling bool
	// Planning is the mode in what expectedDestination says of it, if not the usual one. For "empty" it says [].
	Planning string
	// Precision is how near a destination its driver really stops, if not as its class says.
	Precision float64
	// SpeedLimit is what limitSpeed has set, in km/h.
	SpeedLimit float64

	// Stopped is a man after doStop, Halted after stop, Disabled after disableAI, and Leaving one who has been told to get out.
	Stopped, Halted, Disabled, Leaving, Unconscious, Suppressed bool
	// Virtual is a player's unit that is a game logic, as Zeus's may be.
	Virtual bool

	game    *Game
	deleted bool
	past    [2]Motion

	variables variables
	listeners []listener
	owner     *Machine // of a vehicle with no driver
	size      game.Vec // if not its class's
	driving

	// Of a man.
	group        *Group
	player       *Machine
	in, assigned *Object
	seat         string // that a script has assigned him, unless it is the driver's
	boards       bool
	// Of a vehicle.
	crew                   []*Object
	driver, assignedDriver *Object
	engineOn               bool
	// shifted is how far it has been put, in all, while it was wedged.
	shifted game.Vec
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
	o = o.Vehicle()
	if o.Machine() == m || o.Machine() == nil {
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
	o.in, o.assigned, o.boards, v.crew = v, v, false, append(v.crew, o)
	if asDriver {
		v.driver, v.assignedDriver = o, o
	}
	v.raise("GetIn")
}

// OrderIn has a man on foot walk to a passenger's seat.
func (o *Object) OrderIn(v *Object) { o.assigned, o.seat, o.boards = v, "Cargo", true }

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
	o.Leaving = false
	v.raise("GetOut")
}

func (o *Object) remove() {
	o.GetOut()
	for _, man := range o.crew {
		man.GetOut()
	}
	o.deleted, o.Dead = true, true
	o.game.objects = slices.DeleteFunc(slices.Clone(o.game.objects), (*Object).IsNull)
}
