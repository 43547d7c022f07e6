package scene

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/winch/winch/game"
)

// Load makes f the present frame and empties the answer. If f cannot be used,
// the error names the field; the time and the towns are then as they were, and
// the rest of the scene must not be read until a Load succeeds.
func (s *Scene) Load(f *game.Frame) error {
	clear(s.teamAt)
	clear(s.vehicleAt)
	clear(s.playerAt)
	s.Teams, s.vehicles, s.Players, s.Flips, s.crews = s.Teams[:0], s.vehicles[:0], s.Players[:0], s.Flips[:0], s.crews[:0]
	s.nearPlayers, s.Commands, s.Events = nil, nil, nil

	// Each list is whole before the next points into it.
	if err := cmp.Or(
		s.checkTime(f.T),
		s.checkOwners(f.Owners),
		each("vehicles", f.Vehicles, maxOthers, func(i int, v *game.Vehicle) error { return s.loadVehicle(i, v, f.T) }),
		each("teams", f.Teams, maxTeams, func(i int, t *game.Team) error { return s.loadTeam(i, t, f.T) }),
		each("players", f.Players, maxOthers, s.loadPlayer),
		each("flips", f.Flips, maxOthers, s.loadFlip),
	); err != nil {
		return err
	}
	s.T = f.T
	for id, owner := range f.Owners {
		s.Towns[s.townAt[id]].Owner = owner
	}
	return nil
}

func (s *Scene) checkTime(t float64) error {
	if err := checkNumber("t", t); err != nil {
		return err
	}
	if t < s.T {
		return fmt.Errorf("t: time goes back from %v to %v", s.T, t)
	}
	return nil
}

func (s *Scene) checkOwners(owners map[string]game.Side) error {
	for _, id := range slices.Sorted(maps.Keys(owners)) { // sorted, so that the error is always the same one
		if _, ok := s.townAt[id]; !ok {
			return unknown("owners", "town", id)
		}
		if err := checkWord("", owners[id], sides); err != nil {
			return fmt.Errorf("owners[%.80q]%w", id, err)
		}
	}
	return nil
}

func (s *Scene) loadVehicle(i int, v *game.Vehicle, now float64) error {
	s.vehicles = append(s.vehicles, Vehicle{Vehicle: v, Machine: cmp.Or(v.Machine, game.Server), Seen: now})
	return cmp.Or(
		enrol(s.vehicleAt, "vehicles", v.ID, i),
		checkWord("kind", cmp.Or(v.Kind, game.KindOther), kinds),
		checkVec("pos", v.Pos),
		checkVec("vel", v.Vel),
		checkVec("normal", v.Normal),
		checkNumber("dir", v.Dir),
		checkNumber("up", v.Up.Or(1)),
		checkCount("crew", v.Crew.Or(1)),
	)
}

func (s *Scene) loadTeam(i int, t *game.Team, now float64) error {
	team := Team{
		Team: t, Name: cmp.Or(t.Name, t.ID), Machine: cmp.Or(t.Machine, game.Server), Mode: cmp.Or(t.Mode, game.ModeTowns),
		// A client's clock may run a little ahead of the server's.
		Seen: min(t.Seen.Or(now), now),
	}
	if err := cmp.Or(
		enrol(s.teamAt, "teams", t.ID, i),
		checkWord("side", t.Side, sides),
		checkWord("mode", team.Mode, modes),
		checkNumber("seen", t.Seen.Or(0)),
		checkVec("goal", t.Goal.Or(game.Vec{})),
		checkCount("dismounted", t.Dismounted),
		checkCount("cappasses", t.CapPasses),
		checkVec("leader.pos", t.Leader.Pos),
		checkNumber("leader.ground", team.Ground()),
		s.resolveWish(&team),
		s.resolveVehicles(&team),
	); err != nil {
		return err
	}
	s.Teams = append(s.Teams, team)
	return nil
}

func (s *Scene) resolveWish(t *Team) error {
	t.Wish = NoTown
	if t.Target == "" {
		return nil
	}
	var ok bool
	if t.Wish, ok = s.townAt[t.Target]; !ok {
		return unknown("target", "town", t.Target)
	}
	return nil
}

func (s *Scene) resolveVehicles(t *Team) error {
	start := len(s.crews)
	if t.Leader.Vehicle != "" {
		if err := s.listVehicles("leader.vehicle", t.Leader.Vehicle); err != nil {
			return err
		}
		t.Hull = s.crews[start]
	}
	if err := s.listVehicles("vehicles", t.Team.Vehicles...); err != nil {
		return err
	}
	t.Vehicles = s.crews[start:]
	for _, v := range t.Vehicles {
		// A vehicle that carries a second team runs where the first one does.
		if !v.teamed {
			v.teamed, v.Machine, v.Seen = true, cmp.Or(v.Vehicle.Machine, t.Machine), t.Seen
		}
	}
	return nil
}

// listVehicles appends the vehicles with these IDs to s.crews.
func (s *Scene) listVehicles(field string, ids ...string) error {
	for _, id := range ids {
		i, ok := s.vehicleAt[id]
		if !ok {
			return unknown(field, "vehicle", id)
		}
		s.crews = append(s.crews, &s.vehicles[i])
	}
	return nil
}

func (s *Scene) loadPlayer(i int, p *game.Player) error {
	start := len(s.crews)
	err := cmp.Or(checkVec("pos", p.Pos), s.listVehicles("vehicles", p.Vehicles...), enrol(s.playerAt, "players", p.ID, i))
	s.Players = append(s.Players, Player{Player: p, Machine: cmp.Or(p.Machine, game.Server), Vehicles: s.crews[start:]})
	return err
}

func (s *Scene) loadFlip(_ int, f *game.Flip) error {
	p, ok := s.playerAt[f.Player]
	if !ok {
		return unknown("player", "player", f.Player)
	}
	v, ok := s.vehicleAt[f.Vehicle]
	if !ok {
		return unknown("vehicle", "vehicle", f.Vehicle)
	}
	s.Flips = append(s.Flips, Flip{&s.Players[p], &s.vehicles[v]})
	return nil
}
