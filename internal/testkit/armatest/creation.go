package armatest

import (
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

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
	binary(t, "emptyPositions", func(_ *Machine, v *Object, _ interp.String) any { return pick(v.isKindOf("Tank"), 1, 0) })
	unary(t, "doStop", func(_ *Machine, man *Object) any { man.Stopped = true; return nil })
	local(t, "disableAI", func(man *Object, _ interp.String) any { man.Disabled = true; return nil })
	local(t, "enableAI", func(man *Object, _ interp.String) any { man.Disabled = false; return nil })
	binary(t, "limitSpeed", func(_ *Machine, v *Object, limit interp.Number) any { v.SpeedLimit = float64(limit); return nil })
	local(t, "setUnconscious", func(man *Object, on interp.Bool) any { man.Unconscious = bool(on); return nil })
	binary(t, "setCaptive", func(*Machine, *Object, interp.Bool) any { return nil })
	binary(t, "setBehaviour", func(_ *Machine, g *Group, behaviour interp.String) any { g.Behaviour = string(behaviour); return nil })
}
