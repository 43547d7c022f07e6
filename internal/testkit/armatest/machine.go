package armatest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

// Machine is the server, a headless client or a player's computer.
type Machine struct {
	*interp.Machine
	Name string
	// Player is the null object on a dedicated server.
	Player *Object
	// Log is its RPT, and Chat what its player was shown.
	Log, Chat []string
	// Lag is the seconds that a message takes to or from it.
	Lag float64
	// Language is what Arma 3 reports.
	Language string
	// Admin is set while its player is logged in as the admin.
	Admin bool

	game     *Game
	id       int
	screen   bool
	clock    float64 // how far its time is ahead of the server's
	inbox    []message
	handlers map[string][]*interp.Code
	actions  []*action
	camera   *Object
	// frameHandlers has nil for those that were removed.
	frameHandlers []func()
	// published has the names of the variables that a late joiner gets.
	published []string
}

type message struct {
	due   float64
	name  string
	value interp.Value
}

type action struct {
	on               *Object
	title, condition string
	// script is code, or the name of a file.
	script interp.Value
}

func (g *Game) boot(name string, screen bool) *Machine {
	g.joined++
	m := &Machine{Name: name, Player: noObject, Language: "English", game: g, id: g.joined + 1, screen: screen, handlers: map[string][]*interp.Code{}}
	m.Machine = interp.NewMachine(g.table, g.filesOf(g.Server == nil), uint64(m.id))
	m.Host, m.Arma3 = m, g.Arma3
	g.Machines = append(g.Machines, m)
	m.Tick(g.T, 0)
	if g.Server == nil {
		m.startAddons()
	}
	m.runRemoteCode()
	m.Spawn(m.compile(`call compile preprocessFileLineNumbers "init.sqf"`), nil)
	return m
}

// Join connects a player, or a headless client, whose unit stands at a position.
func (g *Game) Join(name string, headless bool, pos game.Vec) *Machine {
	m := g.boot(name, !headless)
	m.Lag, m.clock = 0.1, 7.3*float64(m.id)
	m.Respawn(pos)
	for _, name := range g.Server.published {
		m.Set(name, interp.Copy(g.Server.Get(name)))
	}
	return m
}

// Respawn gives the machine's player a new unit, in a group of its own.
func (m *Machine) Respawn(pos game.Vec) {
	if m.Player != noObject {
		m.Player.player = nil
	}
	m.Player = m.game.NewGroup(m).AddMan(pos)
	m.Player.player = m
}

// Leave disconnects a client. What it ran passes to the server.
func (m *Machine) Leave() {
	m.shutDown()
	m.Player.remove()
	for _, group := range m.game.groups {
		if group.Machine == m {
			group.MoveTo(m.game.Server)
		}
	}
}

func (m *Machine) shutDown() {
	m.Close()
	if err := m.Err(); err != nil {
		m.game.errs = append(m.game.errs, fmt.Errorf("%s: %w", m.Name, err))
	}
	m.game.Machines = slices.DeleteFunc(m.game.Machines, func(other *Machine) bool { return other == m })
}

func (m *Machine) compile(source string) *interp.Code {
	code, err := m.game.table.Compile("test", source)
	if err != nil {
		panic(err) // in a test's own SQF
	}
	return code
}

// Do runs SQF at once, with the values as _this. An error comes out of Game.Close.
func (m *Machine) Do(source string, this ...interp.Value) interp.Value {
	value, _ := m.Call(m.compile(source), interp.NewArray(this...))
	return value
}

// Lines returns those of its log that contain a text.
func (m *Machine) Lines(text string) []string {
	return slices.DeleteFunc(slices.Clone(m.Log), func(line string) bool { return !strings.Contains(line, text) })
}

// Use has the player pick an action, and reports whether it was on offer.
func (m *Machine) Use(title string) bool {
	for _, a := range m.actions {
		if a != nil && a.title == title && a.on == m.Player && m.Do(`private "_target"; _target = vehicle player; player call {`+a.condition+`}`) == interp.Bool(true) {
			m.Do(`if (typeName (_this select 0) == "CODE") then {[] spawn (_this select 0)} else {[] execVM (_this select 0)}`, a.script)
			return true
		}
	}
	return false
}

// tick runs event handlers before scheduled scripts, which may thus be interrupted anywhere.
func (m *Machine) tick() {
	m.Tick(m.game.T+m.clock, 0)
	for len(m.inbox) > 0 && m.inbox[0].due <= m.game.T {
		next := m.inbox[0]
		m.inbox = m.inbox[1:]
		m.Set(next.name, next.value)
		for _, handler := range m.handlers[strings.ToLower(next.name)] {
			_, _ = m.Call(handler, interp.NewArray(interp.String(next.name), next.value)) // the machine keeps the error
		}
	}
	for _, handler := range m.frameHandlers {
		if handler != nil {
			handler()
		}
	}
	m.Tick(m.game.T+m.clock, m.game.Budget)
}

func (m *Machine) send(name interp.String, to func(*Machine) bool) (interp.Value, error) {
	value := m.Get(string(name))
	if value == nil {
		return nil, errors.New("the variable is undefined")
	}
	for _, other := range m.game.Machines {
		if other != m && to(other) {
			sent := message{m.game.T + m.Lag + other.Lag, string(name), interp.Copy(value)}
			i := slices.IndexFunc(other.inbox, func(waiting message) bool { return waiting.due > sent.due })
			if i < 0 {
				i = len(other.inbox)
			}
			other.inbox = slices.Insert(other.inbox, i, sent)
		}
	}
	return nil, nil
}

func addNetwork(t *interp.Table) {
	interp.Unary(t, "publicVariable", func(s *interp.Script, name interp.String) (interp.Value, error) {
		m := here(s)
		m.published = append(m.published, string(name))
		return m.send(name, func(*Machine) bool { return true })
	})
	interp.Unary(t, "publicVariableServer", func(s *interp.Script, name interp.String) (interp.Value, error) {
		return here(s).send(name, (*Machine).isServer)
	})
	interp.Binary(t, "publicVariableClient", func(s *interp.Script, id interp.Number, name interp.String) (interp.Value, error) {
		return here(s).send(name, func(m *Machine) bool { return m.id == int(id) })
	})
	binary(t, "addPublicVariableEventHandler", func(m *Machine, name interp.String, handler *interp.Code) any {
		key := strings.ToLower(string(name))
		m.handlers[key] = append(m.handlers[key], handler)
		return nil
	})
	unary(t, "local", func(m *Machine, o *Object) any { return o.Machine() == m })
	unary(t, "owner", func(m *Machine, o *Object) any {
		if !m.isServer() || o.IsNull() {
			return 0
		}
		return o.Machine().id
	})
	binary(t, "getVariable", getOrDefault)
	addVariables(t, func(o *Object) *variables { return &o.variables })
	addVariables(t, func(g *Group) *variables { return &g.variables })
}

func (m *Machine) isServer() bool { return m == m.game.Server }

// variables are an object's or a group's, by machine. Those under nil are public.
type variables map[*Machine]map[string]interp.Value

func (v variables) get(m *Machine, name interp.String) interp.Value {
	key := strings.ToLower(string(name))
	if value, own := v[m][key]; own {
		return value
	}
	return v[nil][key]
}

// getOrDefault is the form of getVariable that Arma 2 lacks for groups. For a null object it gives nil.
func getOrDefault(m *Machine, o *Object, args *interp.Array) any {
	var name interp.String
	var fallback interp.Value
	err := args.Unpack(2, &name, &fallback)
	if err != nil || o.deleted {
		return err
	}
	return cmp.Or(o.variables.get(m, name), fallback)
}

func addVariables[T interp.Nullable](t *interp.Table, of func(T) *variables) {
	binary(t, "getVariable", func(m *Machine, thing T, name interp.String) any {
		if thing.IsNull() {
			return nil
		}
		return of(thing).get(m, name)
	})
	interp.Binary(t, "setVariable", func(s *interp.Script, thing T, args *interp.Array) (interp.Value, error) {
		var name interp.String
		var value interp.Value
		var public interp.Bool
		if err := args.Unpack(2, &name, &value, &public); err != nil || thing.IsNull() {
			return nil, err
		}
		if public {
			of(thing).set(nil, string(name), interp.Copy(value))
		} else {
			of(thing).set(here(s), string(name), value)
		}
		return nil, nil
	})
}

func (v *variables) set(m *Machine, name string, value interp.Value) {
	if *v == nil {
		*v = variables{}
	}
	if (*v)[m] == nil {
		(*v)[m] = map[string]interp.Value{}
	}
	(*v)[m][strings.ToLower(name)] = value
}
