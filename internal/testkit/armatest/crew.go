package armatest

import (
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

func addCrews(t *interp.Table) {
	unary(t, "moveOut", func(m *Machine, man *Object) any {
		if !man.Vehicle().Locked && (m.Arma3 || !man.Dead) {
			m.note("moveOut", man)
			man.GetOut()
		}
		return nil
	})
	binary(t, "lock", func(m *Machine, v *Object, state interp.Value) any {
		if v.Machine() == m {
			v.Locked = state == interp.Bool(true) || state == interp.Number(2)
		}
		return nil
	})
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
				man.boards = bool(on)
				m.note("orderGetIn", man.assigned)
				m.game.match.addForTeam(man.assigned, game.Command{Do: game.DoRemount})
			}
		}
		return err
	})
}
