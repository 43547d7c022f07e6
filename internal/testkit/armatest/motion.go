package armatest

import (
	"errors"
	"math"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

// A hull that touches something at more metres a second than this has crashed.
const crashSpeed = 2

// advance moves what the simulator does not.
func (o *Object) advance(dt float64) {
	if o.in != nil {
		return
	}
	o.think()
	switch {
	case o.simulated || o.Frozen:
	case o.isMan():
		o.walkBack(dt)
	default:
		o.drive(dt)
	}
}

func (o *Object) walkBack(dt float64) {
	v := o.assigned
	if !o.boards || v.simulated {
		return
	}
	o.Vel = o.Pos.Toward(v.Pos).Scale(walk)
	o.Dir = math.Atan2(o.Vel.X, o.Vel.Y) * 180 / math.Pi
	o.Pos = o.Pos.Add(o.Vel.Scale(dt))
	if o.Pos.Dist(v.Pos) < 1 {
		o.Vel = game.Vec{}
		o.Board(v, v.assignedDriver == o && v.driver == nil)
	}
}

func (o *Object) crash() {
	o.Damage += 0.04
	for _, man := range o.crew {
		man.Damage += 0.05
		man.Dead = man.Dead || man.Damage >= 1
	}
	o.HitBy(o)
}

// setVelocity is a crash for a hull that touches a wall, whichever way it is sent, and then hardly moves it.
func (o *Object) setVelocity(vel game.Vec) {
	o.Vel = vel
	if vel.Len() > crashSpeed && o.game.touchesWall(o.boxAt(o.Pos, o.Dir), 0.2) {
		o.crash()
		o.Vel = vel.Scale(1.25 / vel.Len())
	}
}

func (o *Object) teleport(m *Machine, name string, to game.Vec) {
	o.GetOut()
	m.note(name, o)
	m.game.match.moved(o, to)
	o.shifted = pick(o.Wedged || o.Wet, o.shifted.Add(to.Sub(o.Pos).Flat()), game.Vec{})
	if o.shifted.Len() > 5 {
		o.Wedged, o.Wet = false, o.Wet && o.game.terrainHeight(to) < 0
	}
	o.Pos = to
}

// transform is setVelocityTransformation with an interval of 1.
func transform(m *Machine, o *Object, a *interp.Array) any {
	if len(a.Items) != 9 || a.Items[8] != interp.Number(1) {
		return errors.New("the model takes only nine items that end in 1")
	}
	var to [4]game.Vec // the position, velocity, direction and up vector
	for i := range to {
		item, err := interp.As[*interp.Array](a.Items[2*i+1])
		if err != nil {
			return err
		}
		failed := withVec(item, func(v game.Vec) any { to[i] = v; return nil })
		if failed != nil {
			return failed
		}
	}
	if o.Machine() == m {
		o.teleport(m, "setVelocityTransformation", to[0].Flat().Add(game.Vec{Z: max(0, to[0].Z-o.altitude())}))
		o.Dir, o.Up = math.Mod(math.Atan2(to[2].X, to[2].Y)*180/math.Pi+360, 360), to[3].Z
		o.setVelocity(to[1])
	}
	return nil
}

func addMotion(t *interp.Table) {
	binary(t, "setPos", func(m *Machine, o *Object, a *interp.Array) any {
		return withVec(a, func(p game.Vec) any { o.teleport(m, "setPos", p); return nil })
	})
	binary(t, "setPosASL", func(m *Machine, o *Object, a *interp.Array) any {
		return withVec(a, func(p game.Vec) any { o.teleport(m, "setPosASL", p.Sub(game.Vec{Z: o.altitude()})); return nil })
	})
	binary(t, "setVelocityTransformation", transform)
	local(t, "setDir", func(o *Object, dir interp.Number) any {
		o.Dir, o.Vel, o.Up = float64(dir), game.Vec{}, 1
		return nil
	})
	local(t, "setVectorUp", func(o *Object, a *interp.Array) any {
		return withVec(a, func(up game.Vec) any { o.Up = up.Z; o.game.match.turned(o); return nil })
	})
	local(t, "setVelocity", func(o *Object, a *interp.Array) any {
		return withVec(a, func(vel game.Vec) any { o.setVelocity(vel); o.game.match.pushed(o); return nil })
	})
	local(t, "doMove", func(man *Object, a *interp.Array) any {
		return withVec(a, func(to game.Vec) any {
			man.Vehicle().order, man.Vehicle().oldOrder, man.Stopped = game.Some(to), game.Opt[game.Vec]{}, false
			man.game.match.sent(man.Vehicle(), to)
			return nil
		})
	})
	local(t, "doFollow", func(man, _ *Object) any {
		man.Vehicle().endOrder()
		man.Stopped = false
		return nil
	})
}
