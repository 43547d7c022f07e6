package armatest

import (
	"errors"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

func addSystem(t *interp.Table) {
	for name, read := range map[string]func(*Machine) any{
		"isServer":      func(m *Machine) any { return m.isServer() },
		"isDedicated":   func(m *Machine) any { return m.isServer() && !m.screen },
		"isMultiplayer": func(m *Machine) any { return !m.game.Alone },
		"hasInterface":  func(m *Machine) any { return m.screen },
		"player":        func(m *Machine) any { return m.Player },
		"worldName":     func(m *Machine) any { return m.game.World },
		"missionName":   func(*Machine) any { return "Test" },
		"configFile":    func(*Machine) any { return word{"CONFIG", ""} },
		"west":          func(*Machine) any { return word{"SIDE", "WEST"} },
		"east":          func(*Machine) any { return word{"SIDE", "EAST"} },
		"resistance":    func(*Machine) any { return word{"SIDE", "GUER"} },
		"productVersion": func(m *Machine) any {
			if m.Arma3 {
				return list[any]("Arma 3", "Arma3", 218, 152405)
			}
			return list[any]("ArmA 2 OA", "ArmA2OA", 164, 144629)
		},
	} {
		nular(t, name, read)
	}
	unary(t, "diag_log", func(m *Machine, line interp.String) any { m.Log = append(m.Log, string(line)); return nil })
	unary(t, "systemChat", func(m *Machine, line interp.String) any { m.Chat = append(m.Chat, string(line)); return nil })
	binary(t, "callExtension", func(m *Machine, name, input interp.String) any {
		if name != "winch" || !m.isServer() || m.game.Extension == nil {
			return ""
		}
		return m.game.Extension(string(input))
	})
	binary(t, "addAction", func(m *Machine, o *Object, a *interp.Array) any {
		var title, condition interp.String
		var script interp.Value
		if err := a.Unpack(8, &title, &script, new(interp.Value), new(interp.Number), new(interp.Bool), new(interp.Bool), new(interp.String), &condition); err != nil {
			return err
		}
		if script.TypeName() == "CODE" && !m.Arma3 {
			return errors.New("in Arma 2 an action is a file")
		}
		m.actions = append(m.actions, &action{o, string(title), string(condition), script})
		return len(m.actions) - 1
	})
	binary(t, "removeAction", func(m *Machine, _ *Object, id interp.Number) any { m.actions[int(id)] = nil; return nil })
	addConfig(t)
}

// addConfig has a vehicle's display name be its class with quotes and a bar, which must stay text.
func addConfig(t *interp.Table) {
	binary(t, ">>", func(_ *Machine, path word, name interp.String) any {
		return word{path.kind, path.text + "/" + string(name)}
	})
	unary(t, "isClass", func(m *Machine, path word) any {
		return pick(path.kind == "CONFIG", path.text == "/CfgVehicles/HMMWV_M2", slices.Contains(m.game.Classes, path.text))
	})
	unary(t, "getNumber", func(_ *Machine, path word) any {
		class, entry, _ := strings.Cut(strings.TrimPrefix(path.text, "/CfgVehicles/"), "/")
		switch entry {
		case "canFloat":
			return pick(classOf(class).floats, 1, 0)
		case "precision":
			return classOf(class).precision
		default:
			return 0
		}
	})
	unary(t, "getArray", func(*Machine, word) any { return game.Vec{X: 1000, Y: 1000} })
	unary(t, "getText", func(_ *Machine, path word) any { return `"` + strings.Split(path.text, "/")[2] + `" | Ж` })
}
