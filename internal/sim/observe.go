package sim

import (
	"math"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

// observe returns the present frame, in the memory of the one before.
func (m *Match) observe() game.Frame {
	f := game.Frame{
		T: m.t, Over: m.t >= m.setup.Length, Owners: m.captures, Refused: m.refusals,
		Teams: m.frame.Teams[:0], Vehicles: m.frame.Vehicles[:0], Players: m.frame.Players[:0],
	}
	for _, t := range m.teams {
		f.Teams = append(f.Teams, t.observe())
		for _, u := range t.units[:t.Kit.vehicles] {
			f.Vehicles = append(f.Vehicles, u.observe())
		}
	}
	for _, p := range m.players {
		f.Players = append(f.Players, game.Player{ID: p.id, Pos: terrain.Rounded(p.pos)})
	}
	m.frame, m.captures, m.refusals = f, nil, nil
	return f
}

func (t *team) observe() game.Team {
	u := t.leader()
	seen := game.Team{
		ID: t.id, Name: t.Name, Side: t.Side, Machine: t.Machine, Vehicles: t.others, CapPasses: int(t.besieging / 60),
		Leader: game.Leader{
			Class: t.class(crewClasses), Pos: terrain.Rounded(u.pos), Vehicle: u.id,
			Combat: t.fighting(), Water: u.wet, Ground: unlessOne(u.normal.Z),
		},
	}
	if t.onFoot() {
		seen.Leader.Class, seen.Leader.Vehicle = t.class(soldierClasses), ""
	}
	if u.ashore != nil {
		seen.Leader.Pos, seen.Leader.Vehicle = terrain.Rounded(u.ashore.pos), ""
		seen.Vehicles = append([]string{u.id}, t.others...)
	}
	for _, u := range t.units {
		if u.ashore != nil {
			seen.Dismounted += u.ashore.crew
		}
	}
	if t.defending() {
		seen.Mode, seen.Goal = game.ModeDefense, game.Some(t.town.Pos)
	}
	return seen
}

func (u *unit) observe() game.Vehicle {
	t := u.team
	return game.Vehicle{
		ID: u.id, Class: t.class(t.Kit.classes), Kind: t.Kit.kind,
		Pos: terrain.Rounded(u.pos), Vel: terrain.Rounded(u.vel), Normal: terrain.Rounded(u.normal),
		Dir: math.Mod(math.Round(math.Atan2(u.facing.X, u.facing.Y)*180/math.Pi)+360, 360),
		// On its wheels it leans as the ground does.
		Up:   unlessOne(min(u.up, u.normal.Z)),
		Crew: game.Some(u.crew), NoDriver: u.noDriver, Water: u.wet,
	}
}

// unlessOne leaves out a value that is the protocol's default.
func unlessOne(x float64) game.Opt[float64] {
	if x = terrain.Round(x); x != 1 {
		return game.Some(x)
	}
	return game.Opt[float64]{}
}
