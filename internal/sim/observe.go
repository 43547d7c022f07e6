package sim

import (
	"math"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

// observe returns the current frame, in the memory of the one before.
func (m *Match) observe() game.Frame {
	f := game.Frame{
		T: m.t, Over: m.t >= m.setup.Length, Owners: m.captures, Refused: m.refusals, Probes: m.answers,
		Teams: m.frame.Teams[:0], Vehicles: m.frame.Vehicles[:0], Players: m.frame.Players[:0],
	}
	for _, t := range m.teams {
		f.Teams = append(f.Teams, m.observeTeam(t))
		for _, u := range t.units[:t.Kit.vehicles] {
			f.Vehicles = append(f.Vehicles, u.observe())
		}
	}
	for _, p := range m.players {
		f.Players = append(f.Players, game.Player{ID: p.id, Pos: terrain.Rounded(p.pos)})
	}
	m.frame = f
	m.captures, m.refusals, m.answers = nil, nil, nil
	return f
}

func (m *Match) observeTeam(t *team) game.Team {
	u := t.leader()
	seen := game.Team{
		ID: t.id, Name: t.Name, Side: t.Side, Machine: t.Machine, Vehicles: t.others, CapPasses: int(t.besieging / 60),
		GaveUp: u.gaveUp(m.t),
		Leader: game.Leader{
			Class: t.class(crewClasses), Pos: terrain.Rounded(u.pos), Vehicle: u.id,
			Combat: t.fighting(), Water: u.wet, Ground: unlessOne(u.normal.Z),
		},
	}
	if t.onFoot() {
		seen.Leader.Class, seen.Leader.Vehicle = t.class(soldierClasses), ""
	}
	if u.dismounted != nil {
		seen.Leader.Pos, seen.Leader.Vehicle = terrain.Rounded(u.dismounted.pos), ""
		seen.Vehicles = append([]string{u.id}, t.others...)
	}
	for _, u := range t.units {
		if u.dismounted != nil {
			seen.Dismounted += u.dismounted.crew
		}
	}
	switch {
	case m.setup.Waypoints:
		seen.Mode, seen.CapPasses = game.ModeWaypoint, 0
		if end, going := u.path.end(); going {
			seen.Goal = game.Some(end)
		}
	case t.defending():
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
		Size: t.Kit.size, Damage: terrain.Round(u.damage), Immobile: u.wrecked(),
	}
}

// unlessOne leaves out a value that is the protocol's default.
func unlessOne(x float64) game.Opt[float64] {
	x = terrain.Round(x)
	if x != 1 {
		return game.Some(x)
	}
	return game.Opt[float64]{}
}
