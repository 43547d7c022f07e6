package armatest

import (
	"math"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

const (
	cruise, walk = 8, 3 // m/s
	acceleration = 4
	gravity      = 9.8
)

// advance moves what the simulator does not.
func (o *Object) advance(dt float64) {
	switch {
	case o.simulated || o.Frozen || o.in != nil:
	case o.isMan():
		o.walkBack(dt)
	default:
		o.drive(dt)
	}
	if to, errand := o.errand.Get(); errand && o.Vehicle().Pos.Dist(to) < 2 {
		o.errand = game.Opt[game.Vec]{}
	}
}

func (o *Object) walkBack(dt float64) {
	if v := o.assigned; o.boarding && !v.simulated {
		if o.Pos = o.Pos.Add(o.Pos.Toward(v.Pos).Scale(walk * dt)); o.Pos.Dist(v.Pos) < 1 {
			o.Board(v, v.assignedDriver == o && v.driver == nil)
		}
	}
}

func (o *Object) drive(dt float64) {
	speed, wanted := o.Vel.Dot(game.Heading(o.Dir)), 0.0
	to, going := o.aim()
	if o.started = o.started || going; going && !o.Wedged && !o.Wet && !o.Broken && !o.Towed && o.Up > 0.5 && o.Pos.Dist(to) > 1 {
		if wanted = cruise; speed >= 0 {
			o.Dir = math.Mod(math.Atan2(to.X-o.Pos.X, to.Y-o.Pos.Y)*180/math.Pi+360, 360)
		}
	}
	if speed += max(-acceleration*dt, min(acceleration*dt, wanted-speed)); o.Wedged {
		speed = 0
	}
	o.Vel = game.Heading(o.Dir).Scale(speed).Add(game.Vec{Z: o.Vel.Z - gravity*dt})
	if o.Pos = o.Pos.Add(o.Vel.Scale(dt)); o.Pos.Z <= 0 {
		o.Pos.Z, o.Vel.Z = 0, 0
	}
}

func (o *Object) teleport(m *Machine, name string, to game.Vec) {
	o.GetOut()
	m.note(name, o)
	far := o.Pos.Dist(to) > 5
	o.Pos, o.Wedged, o.Wet = to, o.Wedged && !far, o.Wet && !far
	m.game.match.moved(o, far)
}

func addMotion(t *interp.Table) {
	binary(t, "setPos", func(m *Machine, o *Object, a *interp.Array) any {
		return withVec(a, func(p game.Vec) any { o.teleport(m, "setPos", p); return nil })
	})
	binary(t, "setPosASL", func(m *Machine, o *Object, a *interp.Array) any {
		return withVec(a, func(p game.Vec) any { o.teleport(m, "setPosASL", p.Sub(game.Vec{Z: o.altitude()})); return nil })
	})
	local(t, "setDir", func(o *Object, dir interp.Number) any {
		o.Dir, o.Vel, o.Up = float64(dir), game.Vec{}, 1
		return nil
	})
	local(t, "setVectorUp", func(o *Object, a *interp.Array) any {
		return withVec(a, func(up game.Vec) any { o.Up = up.Z; o.game.match.turned(o); return nil })
	})
	local(t, "setVelocity", func(o *Object, a *interp.Array) any {
		return withVec(a, func(vel game.Vec) any { o.Vel = vel; o.game.match.pushed(o); return nil })
	})
	local(t, "doMove", func(man *Object, a *interp.Array) any {
		return withVec(a, func(to game.Vec) any {
			man.errand, man.Stopped = game.Some(to), false
			man.game.match.sent(man.Vehicle(), to)
			return nil
		})
	})
	local(t, "doFollow", func(man, _ *Object) any {
		man.errand, man.Stopped = game.Opt[game.Vec]{}, false
		return nil
	})
}

func addCrews(t *interp.Table) {
	unary(t, "moveOut", func(m *Machine, man *Object) any { m.note("moveOut", man); man.GetOut(); return nil })
	local(t, "moveInDriver", func(man, v *Object) any {
		if man.in == nil && v.driver == nil {
			man.Board(v, true)
			man.game.match.add(v, game.Command{Do: game.DoSwapDriver})
		}
		return nil
	})
	for _, seat := range []string{"Cargo", "Gunner", "Commander"} {
		local(t, "moveIn"+seat, func(man, v *Object) any {
			if man.in == nil {
				man.Board(v, false)
			}
			return nil
		})
		binary(t, "assignAs"+seat, func(_ *Machine, man, v *Object) any { man.assigned, man.seat = v, seat; return nil })
	}
	binary(t, "assignAsDriver", func(_ *Machine, man, v *Object) any {
		man.assigned, man.seat, v.assignedDriver = v, "", man
		return nil
	})
	binary(t, "orderGetIn", func(m *Machine, a *interp.Array, on interp.Bool) any {
		men, err := interp.Slice[*Object](a)
		for _, man := range men {
			if man.Machine() == m && man.in == nil && man.assigned != nil {
				man.boarding = bool(on)
				m.note("orderGetIn", man.assigned)
				m.game.match.addForTeam(man.assigned, game.Command{Do: game.DoRemount})
			}
		}
		return err
	})
}

// addCreation has what only the self-test uses.
func addCreation(t *interp.Table) {
	local(t, "allowDamage", func(*Object, interp.Bool) any { return nil })
	unary(t, "createCenter", func(_ *Machine, side word) any { return side })
	unary(t, "createGroup", func(m *Machine, _ word) any { return m.game.NewGroup(m) })
	create := func(a *interp.Array, add func(class string, pos game.Vec) *Object) any {
		var class interp.String
		var pos *interp.Array
		if err := a.Unpack(5, &class, &pos, new(*interp.Array), new(interp.Number), new(interp.String)); err != nil {
			return err
		}
		return withVec(pos, func(p game.Vec) any { return add(string(class), p) })
	}
	unary(t, "createVehicle", func(m *Machine, a *interp.Array) any { return create(a, m.game.AddVehicle) })
	binary(t, "createUnit", func(_ *Machine, g *Group, a *interp.Array) any {
		return create(a, func(_ string, p game.Vec) *Object { return g.AddMan(p) })
	})
	unary(t, "deleteVehicle", func(_ *Machine, o *Object) any { o.remove(); return nil })
	unary(t, "deleteGroup", func(_ *Machine, g *Group) any {
		if len(g.units()) == 0 {
			g.Delete()
		}
		return nil
	})
	binary(t, "setDamage", func(_ *Machine, o *Object, damage interp.Number) any { o.Dead = damage >= 1; return nil })
	binary(t, "emptyPositions", func(_ *Machine, v *Object, _ interp.String) any { return map[bool]int{true: 1}[v.isKindOf("Tank")] })
	unary(t, "doStop", func(_ *Machine, man *Object) any { man.Stopped = true; return nil })
	local(t, "disableAI", func(man *Object, _ interp.String) any { man.Disabled = true; return nil })
	local(t, "enableAI", func(man *Object, _ interp.String) any { man.Disabled = false; return nil })
	binary(t, "setCaptive", func(*Machine, *Object, interp.Bool) any { return nil })
	binary(t, "setBehaviour", func(*Machine, *Group, interp.String) any { return nil })
}
