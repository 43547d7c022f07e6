package armatest

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

func (o *Object) altitude() float64 {
	if o.Vehicle().Wet {
		return -1
	}
	return landHeight
}

func addReads(t *interp.Table) {
	nular(t, "objNull", func(*Machine) any { return noObject })
	for name, read := range map[string]func(*Object, Motion) any{
		"getPos":    func(_ *Object, m Motion) any { return m.Pos },
		"getPosASL": func(o *Object, m Motion) any { return m.Pos.Add(game.Vec{Z: o.altitude()}) },
		"getPosATL": func(_ *Object, m Motion) any { return m.Pos },
		"vectorDir": func(_ *Object, m Motion) any { return game.Heading(m.Dir) },
		"velocity":  func(_ *Object, m Motion) any { return m.Vel },
		"speed":     func(_ *Object, m Motion) any { return 3.6 * m.Vel.Dot(game.Heading(m.Dir)) },
		"getDir":    func(_ *Object, m Motion) any { return m.Dir },
		"vectorUp":  func(_ *Object, m Motion) any { return game.Vec{X: math.Sqrt(1 - m.Up*m.Up), Z: m.Up} },
	} {
		unary(t, name, func(m *Machine, o *Object) any { return read(o, o.seenFrom(m)) })
	}
	for name, read := range map[string]func(*Object) any{
		"isNull":             func(o *Object) any { return o.deleted },
		"alive":              func(o *Object) any { return !o.Dead },
		"typeOf":             func(o *Object) any { return o.Class },
		"isPlayer":           func(o *Object) any { return o.player != nil && !o.deleted },
		"vehicle":            func(o *Object) any { return o.Vehicle() },
		"driver":             func(o *Object) any { return orNull(o.Driver()) },
		"assignedDriver":     func(o *Object) any { return orNull(o.assignedDriver) },
		"crew":               func(o *Object) any { return o.Crew() },
		"gunner":             func(o *Object) any { return append(slices.Clone(o.crew), noObject)[0] },
		"group":              func(o *Object) any { return o.Group() },
		"leader":             func(o *Object) any { return o.Group().Leader() },
		"canMove":            func(o *Object) any { return !o.Dead && !o.Broken && o.Up > 0.5 },
		"fuel":               func(o *Object) any { return pick(o.Dry, 0, 1) },
		"stopped":            func(o *Object) any { return o.Halted },
		"simulationEnabled":  func(o *Object) any { return !o.Frozen },
		"isEngineOn":         func(o *Object) any { return o.engineOn },
		"behaviour":          func(o *Object) any { return pick(o.Group().Combat, "COMBAT", cmp.Or(o.Group().Behaviour, "AWARE")) },
		"damage":             func(o *Object) any { return pick(o.Dead, 1, o.Damage) },
		"effectiveCommander": func(o *Object) any { return o.Vehicle().commander() },
		"unitReady":          func(o *Object) any { return o != o.Vehicle().commander() || !o.Vehicle().busy() },
		"assignedCargo":      (*Object).assignedCargo,
		"roadsConnectedTo":   func(o *Object) any { return o.links },
	} {
		unary(t, name, func(_ *Machine, o *Object) any { return read(o) })
	}
	unary(t, "currentCommand", func(m *Machine, o *Object) any { return o.command(m) })
	binary(t, "isKindOf", func(_ *Machine, o *Object, kind interp.String) any { return o.isKindOf(string(kind)) })
	binary(t, "findNearestEnemy", func(_ *Machine, o *Object, _ *interp.Array) any {
		return pick(o.Group().Enemy, o, noObject)
	})
	unary(t, "locked", func(m *Machine, o *Object) any { return pick[any](m.Arma3, pick(o.Locked, 2, 0), o.Locked) })
	unary(t, "lifeState", func(m *Machine, o *Object) any {
		words := pick(m.Arma3, [2]string{"HEALTHY", "INCAPACITATED"}, [2]string{"ALIVE", "UNCONSCIOUS"})
		return pick(o.Dead, "DEAD", words[pick(o.Unconscious, 1, 0)])
	})
	binary(t, "modelToWorld", func(m *Machine, o *Object, offset *interp.Array) any { // for the first release's adapter
		return withVec(offset, func(v game.Vec) any { return o.seenFrom(m).Pos.Add(v) })
	})
	unary(t, "assignedVehicle", func(m *Machine, o *Object) any {
		if o.Machine() != m {
			return noObject
		}
		return orNull(o.assigned)
	})
	unary(t, "assignedVehicleRole", func(_ *Machine, o *Object) any {
		if o.assigned == nil || o.seat == "" {
			return list[any]()
		}
		return list(o.seat)
	})
	unary(t, "expectedDestination", func(m *Machine, o *Object) any {
		if o.Machine() != m {
			return list[any](game.Vec{}, "DoNotPlan", false)
		}
		if o.Vehicle().Planning == "empty" {
			return list[any]()
		}
		to, mode := o.destination()
		return list[any](to, mode, false)
	})
}

// Group returns a living man's, or else the null group.
func (o *Object) Group() *Group {
	if o.Dead {
		return noGroup
	}
	return cmp.Or(o.group, noGroup)
}

func (o *Object) assignedCargo() any {
	if o.deleted {
		return list[any]()
	}
	return slices.DeleteFunc(slices.Clone(o.game.objects), func(man *Object) bool { return man.assigned != o || man.seat != "Cargo" })
}

// command is a man's own order to get in or out, or else his vehicle's.
func (o *Object) command(m *Machine) string {
	_, going := o.Vehicle().aim()
	switch driver := o.Vehicle().Driver(); {
	case o.Machine() != m:
		return ""
	case o.boards:
		return "GET IN"
	case o.Leaving:
		return "GET OUT"
	case going:
		return "MOVE"
	case driver.alive() && driver.Stopped:
		return "STOP"
	default:
		return ""
	}
}

// withPlace calls f with the position of an object or in an array.
func (m *Machine) withPlace(v interp.Value, f func(game.Vec) any) any {
	if o, ok := v.(*Object); ok {
		return f(o.seenFrom(m).Pos)
	}
	a, err := interp.As[*interp.Array](v)
	if err != nil {
		return err
	}
	return withVec(a, f)
}

// near returns the objects on foot or wheels of some kinds, the nearest first.
func (m *Machine) near(centre interp.Value, kinds *interp.Array, radius interp.Number, wrecks bool) any {
	names, err := interp.Slice[interp.String](kinds)
	if err != nil {
		return err
	}
	return m.withPlace(centre, func(p game.Vec) any {
		far := func(o *Object) float64 { return o.seenFrom(m).Pos.Dist(p) }
		found := slices.DeleteFunc(slices.Clone(m.game.objects), func(o *Object) bool {
			return o.in != nil || o.Dead && !wrecks || far(o) > float64(radius) || !slices.ContainsFunc(names, func(kind interp.String) bool { return o.isKindOf(string(kind)) })
		})
		slices.SortStableFunc(found, func(a, b *Object) int { return cmp.Compare(far(a), far(b)) })
		return found
	})
}

func addSearches(t *interp.Table) {
	binary(t, "distance", func(m *Machine, a, b interp.Value) any {
		return m.withPlace(a, func(p game.Vec) any { return m.withPlace(b, func(q game.Vec) any { return p.Sub(q).Len() }) })
	})
	unary(t, "nearestObjects", func(m *Machine, a *interp.Array) any {
		var centre interp.Value
		var kinds *interp.Array
		var radius interp.Number
		if err := a.Unpack(3, &centre, &kinds, &radius); err != nil {
			return err
		}
		return m.near(centre, kinds, radius, true)
	})
	binary(t, "nearEntities", func(m *Machine, centre interp.Value, a *interp.Array) any {
		var kinds *interp.Array
		var radius interp.Number
		if err := a.Unpack(2, &kinds, &radius); err != nil {
			return err
		}
		return m.near(centre, kinds, radius, false)
	})
	binary(t, "nearRoads", func(m *Machine, centre *interp.Array, radius interp.Number) any {
		return withVec(centre, func(p game.Vec) any {
			var found []*Object
			for _, piece := range m.game.roads {
				if piece.Pos.Dist(p) <= float64(radius) {
					found = append(found, piece)
				}
			}
			return found
		})
	})
	binary(t, "findEmptyPosition", func(m *Machine, centre, _ *interp.Array) any {
		return withVec(centre, func(p game.Vec) any {
			if m.game.Blocked != nil && m.game.Blocked(p) {
				return list[any]()
			}
			return p
		})
	})
	unary(t, "surfaceIsWater", func(m *Machine, a *interp.Array) any {
		return withVec(a, func(p game.Vec) any { return m.game.Sea != nil && m.game.Sea(p) })
	})
	unary(t, "surfaceNormal", func(m *Machine, a *interp.Array) any {
		return withVec(a, func(p game.Vec) any {
			if m.game.Steep != nil && m.game.Steep(p) {
				return game.Vec{X: 0.8, Z: 0.6}
			}
			if m.game.match == nil {
				return game.Vec{Z: 1}
			}
			_, normal := m.game.match.setup.Terrain.Ground(p)
			return normal
		})
	})
	everyone := func(fits func(*Game, *Object) bool) func(*Machine) any {
		return func(m *Machine) any {
			return slices.DeleteFunc(slices.Clone(m.game.objects), func(o *Object) bool { return !fits(m.game, o) })
		}
	}
	nular(t, "playableUnits", everyone(func(g *Game, o *Object) bool { return o.player != nil && !o.Dead && !g.Alone && !o.Virtual }))
	nular(t, "switchableUnits", everyone(func(g *Game, o *Object) bool { return o.player != nil && !o.Dead && g.Alone }))
	nular(t, "allDead", everyone(func(_ *Game, o *Object) bool { return o.Dead }))
}
