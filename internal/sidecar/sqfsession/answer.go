package sqfsession

import (
	"strconv"

	"github.com/winch/winch/config"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/sqf"
	"github.com/winch/winch/rpt"
	"github.com/winch/winch/session"
)

// askedValues returns the values of the settings that a mission asked for: [] for one that does not exist.
func (m *mission) askedValues(settings map[string]any) sqf.Array {
	layer, _ := config.FromMap(settings) // the engine has taken them
	values := map[string]any{}
	for _, d := range config.Describe(config.Resolve(config.ProfileOf(m.world), layer)) {
		values[d.Name] = d.Value
	}
	return listOf(m.asks, func(name string) any {
		if values[name] == nil {
			return sqf.Array{}
		}
		return values[name]
	})
}

// worldAnswer says whether roads are wanted, and gives the settings that were asked for.
func (m *mission) worldAnswer() sqf.Array {
	return append(sqf.Array{"world", !m.hasRoads}, m.values...)
}

func frameAnswer(a session.Answer) sqf.Array {
	var commands, log sqf.Array
	for _, c := range a.Commands {
		kind, id := subject(c)
		// The ID is a string because the game would print a large one with only six digits.
		commands = append(commands, sqf.Array{strconv.Itoa(c.ID), string(c.Do), c.Machine, c.Until, kind, id, arguments(c)})
	}
	for _, e := range a.Events {
		log = append(log, sqf.Array{e.Machine, rpt.Line(e)})
	}
	return sqf.Array{"frame", a.T, commands, log}
}

func subject(c game.Command) (kind, id string) {
	switch {
	case c.Vehicle != "":
		return "vehicle", c.Vehicle
	case c.Player != "":
		return "player", c.Player
	default:
		return "team", c.Team
	}
}

func arguments(c game.Command) sqf.Array {
	switch c.Do {
	case game.DoOrder:
		return sqf.Array{vec(c.Pos), route(c.Route), c.Town, c.Seq, c.Tier, c.Mode}
	case game.DoDetour:
		return sqf.Array{route(c.Route)}
	case game.DoReverse, game.DoHop:
		return sqf.Array{c.Speed}
	case game.DoGear:
		return sqf.Array{string(c.Gear)}
	case game.DoBackOff, game.DoPlace:
		if dir, ok := c.Dir.Get(); ok {
			return sqf.Array{vec(c.Pos), dir}
		}
		return sqf.Array{vec(c.Pos)}
	case game.DoRight:
		return sqf.Array{vec(c.Pos), vec(c.Up), vec(c.Vel)}
	case game.DoNotify:
		return sqf.Array{c.Text}
	case game.DoProbe:
		return sqf.Array{listOf(c.Rays, func(ray game.Ray) any { return route(ray[:]) })}
	case game.DoTow:
		return sqf.Array{route(c.Route), listOf(c.Dirs, func(dir float64) any { return dir }), c.Speed}
	default:
		return nil
	}
}

func vec(v game.Vec) sqf.Array { return sqf.Array{v.X, v.Y, v.Z} }

func route(points []game.Vec) sqf.Array {
	return listOf(points, func(p game.Vec) any { return vec(p) })
}

func listOf[Item any](items []Item, value func(Item) any) sqf.Array {
	list := make(sqf.Array, len(items))
	for i, item := range items {
		list[i] = value(item)
	}
	return list
}
