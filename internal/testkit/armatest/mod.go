package armatest

import (
	"bytes"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/winch/winch/internal/install/pbo"
	"github.com/winch/winch/internal/testkit/interp"
)

// remoteCode is what the server has sent its clients to run.
type remoteCode struct {
	// waiting has the statements of setVehicleInit that have not been processed, and forJoiners what a late joiner gets.
	waiting, forJoiners []*interp.Code
}

var (
	postInit = regexp.MustCompile(`(?s)class CfgFunctions\b.*file = "([^"]+)";\s*postInit = 1;`)
	cbaInit  = regexp.MustCompile(`(?s)class Extended_PostInit_EventHandlers\b.*serverInit = "([^"]+)";`)
)

// Unpack returns an addon's files as the game sees them, under its prefix.
func Unpack(addon []byte) (fs.FS, error) {
	archive, err := pbo.Read(bytes.NewReader(addon), int64(len(addon)))
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for _, entry := range archive.Entries {
		content, err := entry.Content(int64(len(addon)))
		if err != nil {
			return nil, err
		}
		files[archive.Property("prefix")+"/"+strings.ReplaceAll(entry.Name, `\`, "/")] = &fstest.MapFile{Data: content}
	}
	return files, nil
}

// filesOf returns what a machine can open. Only the server has the addons.
func (g *Game) filesOf(server bool) fs.FS {
	if !server || g.Addons == nil {
		return g.Mission
	}
	return interp.WithAddons{FS: g.Mission, Addons: g.Addons}
}

// startAddons runs what their configs name, as Arma 3 does, and as CBA does in either game.
func (m *Machine) startAddons() {
	if m.game.Addons == nil {
		return
	}
	paths, _ := fs.Glob(m.game.Addons, "*/config.cpp") // the pattern is valid
	for _, path := range paths {
		config, _ := fs.ReadFile(m.game.Addons, path)
		if file := postInit.FindSubmatch(config); file != nil && m.Arma3 {
			m.Spawn(m.compile(`["postInit", false] call compile preprocessFileLineNumbers "`+string(file[1])+`"`), nil)
		}
		if statement := cbaInit.FindSubmatch(config); statement != nil && m.game.CBA {
			m.Spawn(m.compile(string(statement[1])), nil)
		}
	}
}

// runRemoteCode has a late joiner run what was sent before it came.
func (m *Machine) runRemoteCode() {
	for _, code := range m.game.remote.forJoiners {
		m.Spawn(code, interp.NewArray())
	}
}

// Broadcast sends every machine a public variable, as a cheating client can under any name.
func (g *Game) Broadcast(name string, value interp.Value) {
	for _, m := range g.Machines {
		m.inbox = slices.Insert(m.inbox, 0, message{g.T, name, value})
	}
}

func addMod(t *interp.Table, arma3 bool) {
	nular(t, "missionConfigFile", func(*Machine) any { return word{"MISSION CONFIG", ""} })
	interp.Unary(t, "loadFile", func(s *interp.Script, name interp.String) (interp.Value, error) {
		text, _ := here(s).game.missionFile(name) // the game only warns of a missing one
		return interp.String(text), nil
	})
	if arma3 {
		addRemoteExec(t)
	} else {
		addVehicleInit(t)
	}
}

func (g *Game) missionFile(name interp.String) ([]byte, error) {
	return fs.ReadFile(g.Mission, strings.ReplaceAll(string(name), `\`, "/"))
}

func addVehicleInit(t *interp.Table) {
	binary(t, "setVehicleInit", func(m *Machine, _ *Object, statement interp.String) any {
		if strings.Contains(string(statement), "#line") {
			return errors.New("a statement is not preprocessed")
		}
		code, err := m.game.table.Compile("init", string(statement))
		m.game.remote.waiting = append(m.game.remote.waiting, code)
		return err
	})
	nular(t, "processInitCommands", func(m *Machine) any {
		remote := &m.game.remote
		for _, code := range remote.waiting {
			for _, each := range m.game.Machines {
				each.Spawn(code, nil)
			}
		}
		remote.forJoiners, remote.waiting = append(remote.forJoiners, remote.waiting...), nil
		return nil
	})
}

// addRemoteExec has the strictest CfgRemoteExec, which allows clients nothing.
func addRemoteExec(t *interp.Table) {
	binary(t, "remoteExec", func(m *Machine, operands, order *interp.Array) any {
		var code *interp.Code
		var command interp.String
		var target interp.Number
		var persistent interp.Bool
		err := errors.Join(operands.Unpack(2, new(*interp.Array), &code), order.Unpack(2, &command, &target, &persistent))
		if err != nil || !m.isServer() || command != "spawn" || target != -2 {
			return errors.Join(err, errors.New("only the server's spawn on its clients is modelled"))
		}
		for _, client := range m.game.Machines[1:] {
			client.Spawn(code, interp.NewArray())
		}
		if persistent {
			m.game.remote.forJoiners = append(m.game.remote.forJoiners, code)
		}
		return nil
	})
	unary(t, "fileExists", func(m *Machine, name interp.String) any {
		_, err := m.game.missionFile(name)
		return err == nil
	})
	unary(t, "toString", func(_ *Machine, code *interp.Code) any { return code.Source() })
	unary(t, "compileFinal", func(m *Machine, source interp.String) any {
		code, err := m.game.table.Compile("final", string(source))
		if err != nil {
			return err
		}
		return code.Final()
	})
	nular(t, "allPlayers", func(m *Machine) any {
		var players []*Object
		for _, each := range m.game.Machines {
			if each.Player != noObject {
				players = append(players, each.Player)
			}
		}
		return players
	})
	unary(t, "admin", func(m *Machine, id interp.Number) any {
		loggedIn := slices.ContainsFunc(m.game.Machines, func(each *Machine) bool { return each.id == int(id) && each.Admin })
		return pick(loggedIn && m.isServer(), 2, 0)
	})
}
