package armatest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/interp"
)

// Group is a group of men. A test may set its exported fields.
type Group struct {
	Name    string
	Side    game.Side
	Machine *Machine
	// Combat is its behaviour, and Enemy whether it knows of one.
	Combat, Enemy bool
	// Speed is the speed mode.
	Speed string
	// Behaviour is its behaviour unless Combat is set; AWARE if empty.
	Behaviour string
	// Completed counts the waypoints that the game has counted as done, and so run the statements of.
	Completed int

	game      *Game
	deleted   bool
	men       []*Object
	variables variables
	waypoints []waypoint
	current   int
	// arrived is set while it waits at its waypoint, and countdown is what is left of the timeout there.
	arrived   bool
	countdown float64
	// rerouted is set when the waypoints change.
	rerouted bool
}

type waypoint struct {
	pos       game.Vec
	kind      string
	radius    float64
	timeout   float64
	condition string
}

var noGroup = &Group{deleted: true}

// TypeName is part of interp.Value.
func (g *Group) TypeName() string { return "GROUP" }
func (g *Group) String() string   { return g.Name }

// IsNull reports whether it has been deleted.
func (g *Group) IsNull() bool { return g.deleted }

// NewGroup adds a group of WEST's with nobody in it. As in the game, it has one waypoint, which is behind it.
func (g *Game) NewGroup(m *Machine) *Group {
	group := &Group{Side: game.West, Machine: m, Speed: "NORMAL", game: g, waypoints: []waypoint{{kind: "MOVE"}}, current: 1}
	// The lowest name that is free, so that a dead group's is used again.
	for n := 1; group.Name == "" || slices.ContainsFunc(g.groups, func(other *Group) bool { return other.Name == group.Name }); n++ {
		group.Name = fmt.Sprintf("B 1-%d-A", n)
	}
	g.groups = append(g.groups, group)
	return group
}

// AddMan adds a man on foot.
func (g *Group) AddMan(pos game.Vec) *Object {
	man := g.game.add("Man", pos)
	man.group, g.men = g, append(g.men, man)
	return man
}

// AddCrewed adds a vehicle with three men, of whom the second drives.
func (g *Group) AddCrewed(class string, pos game.Vec) *Object {
	v := g.game.AddVehicle(class, pos)
	for seat := range 3 {
		g.AddMan(pos).Board(v, seat == 1)
	}
	return v
}

// AddWaypoint adds one after the others.
func (g *Group) AddWaypoint(kind string, pos game.Vec) {
	g.waypoints, g.rerouted = append(g.waypoints, waypoint{pos: pos, kind: kind}), true
}

// HoldLastWaypoint gives the last waypoint a timeout in seconds, and a condition that never comes true unless it is empty.
func (g *Group) HoldLastWaypoint(timeout float64, condition string) {
	w := &g.waypoints[len(g.waypoints)-1]
	w.timeout, w.condition = timeout, condition
}

// Waypoints words them all, and which is the present one.
func (g *Group) Waypoints() string {
	var text strings.Builder
	for _, w := range g.waypoints {
		fmt.Fprintf(&text, "%s [%v,%v] %v, ", w.kind, w.pos.X, w.pos.Y, w.radius)
	}
	return fmt.Sprint(text.String(), "at ", g.current)
}

// Current returns the index of the present waypoint.
func (g *Group) Current() int { return g.current }

// MoveTo hands it to another machine, where its men forget their doMove orders.
func (g *Group) MoveTo(m *Machine) {
	g.Machine = m
	for _, man := range g.men {
		man.Vehicle().order = game.Opt[game.Vec]{}
	}
}

// Delete removes it, its men and their vehicles.
func (g *Group) Delete() {
	for _, man := range g.men {
		man.Vehicle().remove()
		man.remove()
	}
	g.deleted = true
	g.game.groups = slices.DeleteFunc(slices.Clone(g.game.groups), (*Group).IsNull)
}

func (g *Group) units() []*Object {
	return slices.DeleteFunc(slices.Clone(g.men), func(man *Object) bool { return man.Dead })
}

// Leader returns the first man alive, or the null object.
func (g *Group) Leader() *Object {
	for _, man := range g.men {
		if !man.Dead {
			return man
		}
	}
	return noObject
}

func (g *Group) aim() (game.Vec, bool) {
	if g.current >= len(g.waypoints) || g.arrived {
		return game.Vec{}, false
	}
	return g.waypoints[g.current].pos, true
}

// advance sees whether the leader has reached his waypoint, and lets the time pass that he must wait there.
func (g *Group) advance(dt float64) {
	lead := g.Leader().Vehicle()
	if lead.simulated { // the simulator's drivers may skip some waypoints, and park short of the last
		for i := g.current; i < len(g.waypoints) && g.waypoints[i].kind == "MOVE"; i++ {
			if lead.Pos.Dist(g.waypoints[i].pos) < 45 {
				g.current = i + 1
			}
		}
	} else if g.current < len(g.waypoints) && !lead.deleted {
		w := g.waypoints[g.current]
		g.countdown -= dt
		if g.arrived || lead.Pos.Dist(w.pos) < max(lead.precision(), w.radius) {
			g.completeWaypoint()
		}
	}
}

// completeWaypoint goes on to the next, once any timeout has passed. Only a MOVE is ever left.
func (g *Group) completeWaypoint() {
	if g.current >= len(g.waypoints) {
		return
	}
	w := g.waypoints[g.current]
	if !g.arrived {
		g.arrived, g.countdown = true, w.timeout
	}
	if w.kind == "MOVE" && w.condition == "" && g.countdown <= 0 {
		g.arrived = false
		g.current++
		g.Completed++
	}
}

// withWaypoint calls f with the waypoint that [group, index] names, or with an empty one if there is none.
func withWaypoint(a *interp.Array, f func(g *Group, i int, w *waypoint) any) any {
	var g *Group
	var index interp.Number
	if err := a.Unpack(2, &g, &index); err != nil {
		return err
	}
	if i := int(index); i >= 0 && i < len(g.waypoints) {
		return f(g, i, &g.waypoints[i])
	}
	return f(g, -1, &waypoint{})
}

func addGroups(t *interp.Table) {
	nular(t, "grpNull", func(*Machine) any { return noGroup })
	nular(t, "allGroups", func(m *Machine) any { return list(m.game.groups...) })
	unary(t, "isNull", func(_ *Machine, g *Group) any { return g.deleted })
	unary(t, "leader", func(_ *Machine, g *Group) any { return g.Leader() })
	unary(t, "units", func(_ *Machine, g *Group) any { return g.units() })
	unary(t, "side", func(_ *Machine, g *Group) any { return word{"SIDE", string(g.Side)} })
	unary(t, "speedMode", func(_ *Machine, g *Group) any { return g.Speed })
	binary(t, "setSpeedMode", func(m *Machine, g *Group, mode interp.String) any {
		if g.Machine == m {
			g.Speed = string(mode)
			m.note("setSpeedMode", g.Leader())
		}
		return nil
	})
	addWaypoints(t)
}

func addWaypoints(t *interp.Table) {
	unary(t, "currentWaypoint", func(_ *Machine, g *Group) any { return g.current })
	unary(t, "waypoints", func(_ *Machine, g *Group) any {
		all := list[any]()
		for i := range g.waypoints {
			all.Items = append(all.Items, list[any](g, i))
		}
		return all
	})
	for name, read := range map[string]func(*waypoint) any{
		"waypointType": func(w *waypoint) any { return w.kind }, "waypointPosition": func(w *waypoint) any { return w.pos },
		"waypointCompletionRadius": func(w *waypoint) any { return w.radius },
		"waypointTimeout":          func(w *waypoint) any { return list(w.timeout, w.timeout, w.timeout) },
		"waypointStatements":       func(w *waypoint) any { return list(cmp.Or(w.condition, "true"), "") },
	} {
		unary(t, name, func(_ *Machine, a *interp.Array) any {
			return withWaypoint(a, func(_ *Group, _ int, w *waypoint) any { return read(w) })
		})
	}
	binary(t, "addWaypoint", func(m *Machine, g *Group, a *interp.Array) any {
		var pos *interp.Array
		if err := a.Unpack(2, &pos, new(interp.Number)); err != nil {
			return err
		}
		return withVec(pos, func(p game.Vec) any {
			g.AddWaypoint("MOVE", p)
			m.note("addWaypoint", g.Leader())
			return list[any](g, len(g.waypoints)-1)
		})
	})
	unary(t, "deleteWaypoint", func(_ *Machine, a *interp.Array) any {
		return withWaypoint(a, func(g *Group, i int, _ *waypoint) any {
			if i >= 0 {
				g.waypoints = slices.Delete(g.waypoints, i, i+1)
			}
			return nil
		})
	})
	binary(t, "setWaypointType", func(_ *Machine, a *interp.Array, kind interp.String) any {
		return withWaypoint(a, func(_ *Group, _ int, w *waypoint) any { w.kind = string(kind); return nil })
	})
	binary(t, "setWaypointCompletionRadius", func(_ *Machine, a *interp.Array, radius interp.Number) any {
		return withWaypoint(a, func(_ *Group, _ int, w *waypoint) any { w.radius = float64(radius); return nil })
	})
	binary(t, "setWaypointTimeout", func(_ *Machine, a, seconds *interp.Array) any {
		return withWaypoint(a, func(_ *Group, _ int, w *waypoint) any {
			return withVec(seconds, func(spread game.Vec) any { w.timeout = spread.Y; return nil })
		})
	})
	binary(t, "setCurrentWaypoint", func(m *Machine, _ *Group, a *interp.Array) any {
		return withWaypoint(a, func(g *Group, i int, _ *waypoint) any {
			if g.Machine == m && i >= 0 {
				g.current, g.rerouted, g.arrived, g.countdown = i, true, false, 0
				g.Leader().Vehicle().Unwilling = false
				m.note("setCurrentWaypoint", g.Leader())
			}
			return nil
		})
	})
}
