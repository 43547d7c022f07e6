package armatest

import (
	"errors"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

// addArma3 adds the commands that Arma 2 lacks.
func addArma3(t *interp.Table) {
	nular(t, "language", func(m *Machine) any { return m.Language })
	nular(t, "curatorCamera", func(m *Machine) any { return orNull(m.camera) })
	for _, name := range []string{"attachedTo", "ropeAttachedTo", "getTowParent", "isVehicleCargo"} {
		unary(t, name, func(_ *Machine, o *Object) any { return pick(o.Towed, o, noObject) })
	}
	binary(t, "checkAIFeature", func(_ *Machine, man *Object, _ interp.String) any { return !man.Disabled })
	nular(t, "allPlayers", func(m *Machine) any {
		return slices.DeleteFunc(slices.Clone(m.game.objects), func(o *Object) bool { return o.player == nil })
	})
	unary(t, "getAllHitPointsDamage", func(_ *Machine, o *Object) any {
		return list(list("HitGlass1", "HitLFWheel"), list("glass1", "wheel_1_1"), list(1, o.WheelDamage))
	})
	unary(t, "getForcedSpeed", func(*Machine, *Object) any { return -1 })
	unary(t, "getCruiseControl", func(_ *Machine, o *Object) any { return list[any](o.SpeedLimit, false) })
	unary(t, "getSuppression", func(_ *Machine, o *Object) any { return pick(o.Suppressed, 1, 0) })
	unary(t, "waypointTimeoutCurrent", func(_ *Machine, g *Group) any {
		return pick(g.countdown > 0, g.countdown, -1)
	})
	unary(t, "UAVControl", func(_ *Machine, o *Object) any { return list[any](noObject, pick(o.Piloted, "DRIVER", "")) })
	unary(t, "getRoadInfo", func(_ *Machine, piece *Object) any {
		kinds := []game.RoadKind{game.RoadMain, game.RoadTrack, game.RoadTrail}
		kind := []string{"ROAD", "MAIN ROAD", "TRACK", "TRAIL"}[1+slices.Index(kinds, game.RoadKind(piece.Class))]
		return list[any](kind, 6, kind == "TRAIL")
	})
	binary(t, "boundingBoxReal", func(_ *Machine, _ interp.Number, o *Object) any { return o.boundingBox() })
	addRay(t, "lineIntersectsSurfaces", func(from, to game.Vec, hits []hit) any {
		surfaces := list[any]()
		for _, h := range hits {
			surfaces.Items = append(surfaces.Items, list[any](from.Lerp(to, h.share), game.Vec{Z: 1}, h.object, h.object))
		}
		return surfaces
	})
	addFrameHandlers(t)
}

// OpenZeus puts the player's camera at a position.
func (m *Machine) OpenZeus(pos game.Vec) {
	m.camera = &Object{Class: "Wall", Motion: Motion{Pos: pos}, owner: m}
}

func addFrameHandlers(t *interp.Table) {
	unary(t, "addMissionEventHandler", func(m *Machine, a *interp.Array) any {
		var event interp.String
		var code *interp.Code
		var arguments *interp.Array
		err := a.Unpack(3, &event, &code, &arguments)
		if err != nil {
			return err
		}
		if event != "EachFrame" {
			return errors.New("the model has only EachFrame")
		}
		id := len(m.frameHandlers)
		withVariables := m.compile(`private ["_thisArgs", "_thisEventHandler"];
			_thisArgs = _this select 1; _thisEventHandler = _this select 2; [] call (_this select 0)`)
		m.frameHandlers = append(m.frameHandlers, func() {
			_, _ = m.Call(withVariables, list[any](code, arguments, id)) // the machine keeps the error
		})
		return id
	})
	unary(t, "removeMissionEventHandler", func(m *Machine, a *interp.Array) any {
		var id interp.Number
		err := a.Unpack(2, new(interp.String), &id)
		if err == nil {
			m.frameHandlers[int(id)] = nil
		}
		return err
	})
}
