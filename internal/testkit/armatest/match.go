package armatest

import (
	"cmp"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
)

// simulation makes objects of the simulator's teams, and the simulator's commands of
// what SQF does to them. Its methods do nothing on nil, or for other objects.
type simulation struct {
	*Game
	setup    sim.Setup
	clients  map[string]*Machine
	groups   map[string]*Group
	vehicles map[string]*Object
	// ids has the subject of a command for each vehicle, and each leader on foot.
	ids      map[*Object]game.Command
	speeds   map[*Group]string
	modes    map[*Group]game.Mode
	commands []game.Command
	// posed is the last command, while the SQF that makes it goes on.
	posed *Object
}

// Play plays a match of the simulator's in the game, which has only its server so far. The
// simulator's machines become headless clients, and its players join. After each
// second it tells what the simulator is about to be told.
func (g *Game) Play(setup sim.Setup, match *sim.Match, each func([]game.Command)) error {
	b := &simulation{
		Game: g, setup: setup, clients: map[string]*Machine{game.Server: g.Server}, groups: map[string]*Group{},
		vehicles: map[string]*Object{}, ids: map[*Object]game.Command{}, speeds: map[*Group]string{}, modes: map[*Group]game.Mode{},
	}
	g.match, g.Blocked, g.Sea = b, b.blocked, b.wet
	return match.Play(func(f game.Frame) ([]game.Command, error) {
		b.commands, b.posed = nil, nil
		b.mirror(f)
		g.Run(1)
		b.steer()
		each(b.commands)
		return b.commands, nil
	})
}

func (b *simulation) blocked(p game.Vec) bool {
	return slices.ContainsFunc(b.setup.Hazards, func(h sim.Hazard) bool {
		off := p.Sub(h.Pos)
		return h.Cause == sim.Obstacle && math.Abs(off.Dot(h.Along)) < 3 && math.Abs(off.Dot(h.Along.Left())) < h.Width/2+1.2
	})
}

func (b *simulation) wet(p game.Vec) bool {
	return slices.ContainsFunc(b.objects, func(o *Object) bool { return o.Wet && o.Pos.Dist(p) < 5 })
}

func (b *simulation) mirror(f game.Frame) {
	for _, t := range f.Teams {
		b.mirrorTeam(t, f.Vehicles)
	}
	for _, v := range f.Vehicles {
		b.mirrorVehicle(v)
	}
	for _, p := range f.Players {
		if b.clients[p.ID] == nil {
			b.clients[p.ID] = b.Join(p.ID, false, p.Pos)
		}
		b.clients[p.ID].Player.Pos = p.Pos
	}
	for town, side := range f.Owners {
		b.Server.Do("_this call winch_fnc_townTaken", Value(town), word{"SIDE", string(side)})
	}
}

func (b *simulation) mirrorTeam(t game.Team, vehicles []game.Vehicle) {
	if b.clients[t.Machine] == nil {
		b.clients[t.Machine] = b.Join(t.Machine, true, t.Leader.Pos) // where it would spoil teleports if it counted as a player
	}
	g := b.groups[t.ID]
	if g == nil {
		g = b.NewGroup(b.clients[t.Machine])
		g.Name, g.Side, b.groups[t.ID], b.speeds[g] = t.Name, t.Side, g, g.Speed
		for _, v := range vehicles {
			if v.ID == t.Leader.Vehicle || slices.Contains(t.Vehicles, v.ID) {
				o := g.AddCrewed(v.Class, v.Pos)
				o.simulated, b.vehicles[v.ID], b.ids[o] = true, o, game.Command{Team: t.ID, Vehicle: v.ID}
			}
		}
		if t.Leader.Vehicle == "" {
			man := g.AddMan(t.Leader.Pos)
			man.simulated, b.ids[man] = true, game.Command{Team: t.ID}
		}
	}
	g.Combat, g.Enemy = t.Leader.Combat, t.Leader.Combat
	if g.Machine != b.clients[t.Machine] {
		g.MoveTo(b.clients[t.Machine])
	}
	if t.Mode != b.modes[g] { // the simulator's own commander has called it off to defend, or let it go again
		b.modes[g] = t.Mode
		if goal, ok := t.Goal.Get(); ok {
			b.Server.Do("_this call winch_fnc_task", g, Value(string(t.Mode)), Value(goal))
		} else {
			b.Server.Do("_this call winch_fnc_task", g, Value(string(game.ModeTowns)))
		}
	}
	if man := g.Leader(); man.simulated {
		man.Pos, man.Wet = t.Leader.Pos, t.Leader.Water
	}
}

func (b *simulation) mirrorVehicle(v game.Vehicle) {
	o := b.vehicles[v.ID]
	o.Motion, o.Wet = Motion{v.Pos, v.Vel, v.Dir, v.Up.Or(1)}, v.Water
	switch aboard := v.Crew.Or(1) > 0; {
	case !aboard:
		for _, man := range o.crew {
			man.GetOut()
		}
	case len(o.crew) == 0:
		for _, man := range o.assignedDriver.group.units() {
			if man.assigned == o {
				man.Board(o, man == o.assignedDriver)
			}
		}
	case v.NoDriver && o.driver != nil:
		o.driver.Dead = true
	}
}

// steer passes on the waypoints and speed modes that have changed.
func (b *simulation) steer() {
	for _, g := range b.Game.groups {
		lead := cmp.Or(g.Leader().assigned, g.Leader())
		if speed, simulated := b.speeds[g]; simulated && speed != g.Speed {
			b.speeds[g] = g.Speed
			b.addForTeam(lead, game.Command{Do: game.DoGear, Gear: game.Gear(g.Speed)})
		}
		if g.rerouted && g.current < len(g.waypoints) {
			c := game.Command{Do: game.DoOrder}
			for _, w := range g.waypoints[g.current:] {
				c.Route = append(c.Route, w.pos)
			}
			c.Pos, c.Route = c.Route[len(c.Route)-1], c.Route[:len(c.Route)-1]
			c.Town = slices.MinFunc(b.setup.Terrain.Towns, func(p, q game.Town) int { return cmp.Compare(p.Pos.Dist(c.Pos), q.Pos.Dist(c.Pos)) }).ID
			b.addForTeam(lead, c)
		}
		g.rerouted = false
	}
}

func (b *simulation) add(o *Object, c game.Command) {
	if b != nil && o.simulated {
		id := b.ids[o]
		c.Team, c.Vehicle, c.Machine, c.Until = id.Team, id.Vehicle, b.groups[id.Team].Machine.Name, math.Inf(1)
		b.commands, b.posed = append(b.commands, c), nil
	}
}

func (b *simulation) addForTeam(o *Object, c game.Command) {
	b.add(o, c)
	if b != nil && o.simulated {
		b.commands[len(b.commands)-1].Vehicle = ""
	}
}

func (b *simulation) moved(o *Object, to game.Vec) {
	if o.simulated && o.Pos.Dist(to) > 5 {
		b.add(o, game.Command{Do: game.DoPlace, Pos: to, Dir: game.Some(o.Dir)})
		b.posed = o
	}
}

func (b *simulation) turned(o *Object) {
	if o.simulated && b.posed != o && o.Up > 0.5 {
		b.add(o, game.Command{Do: game.DoRight})
		b.posed = o
	}
}

func (b *simulation) pushed(o *Object) {
	switch forwards := o.Vel.Dot(game.Heading(o.Dir)); {
	case !o.simulated || b.posed == o:
	case o.Vel.Z > 0:
		b.add(o, game.Command{Do: game.DoHop, Speed: o.Vel.Z})
	case forwards < 0:
		b.add(o, game.Command{Do: game.DoReverse, Speed: -forwards})
	default:
		b.add(o, game.Command{Do: game.DoStop})
	}
}

// sent makes a back_off of a doMove to somewhere behind, and a detour of any other.
func (b *simulation) sent(o *Object, to game.Vec) {
	if !o.isMan() && to.Sub(o.Pos).Dot(game.Heading(o.Dir)) < 0 {
		b.add(o, game.Command{Do: game.DoBackOff, Pos: to})
	} else {
		b.addForTeam(o, game.Command{Do: game.DoDetour, Route: []game.Vec{to}})
	}
}
