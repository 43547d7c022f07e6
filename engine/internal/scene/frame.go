package scene

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// Load makes f the present frame and empties the answer. If f cannot be used,
// the error names the field; the time and the towns are then as they were, and
// the rest of the scene must not be read until a Load succeeds.
func (s *Scene) Load(f *game.Frame) error {
	if err := first(
		s.checkTime(f.T),
		s.checkOwners(f.Owners),
		index(&s.teamIDs, "teams", f.Teams, maxTeams, func(t *game.Team) string { return t.ID }),
		index(&s.vehicleIDs, "vehicles", f.Vehicles, maxOthers, func(v *game.Vehicle) string { return v.ID }),
		index(&s.playerIDs, "players", f.Players, maxOthers, func(p *game.Player) string { return p.ID }),
		checkSize("flips", len(f.Flips), maxOthers),
		checkSize("leave_alone", len(f.LeaveAlone), maxOthers),
		checkSize("probes", len(f.Probes), maxOthers),
		each("probes", f.Probes, checkProbe),
		checkRoads(f.Roads),
	); err != nil {
		return err
	}
	if err := s.loadLists(f); err != nil {
		return err
	}
	s.nearPlayers = nil
	s.Commands, s.Withheld, s.Events = s.Commands[:0], s.Withheld[:0], s.Events[:0]
	s.T, s.Paused = f.T, f.Paused
	s.Refused, s.Probes = f.Refused, f.Probes
	for _, id := range f.LeaveAlone {
		if v := s.Vehicle(id); v != nil {
			v.LeftAlone = true
		}
	}
	s.forgetPushSites()
	if len(f.Roads) > 0 {
		s.Roads = roads.New(f.Roads)
	}
	for id, owner := range f.Owners {
		s.Towns[s.townIDs.at[id]].Owner = owner
	}
	return nil
}

// loadLists makes each list whole before the next points into it.
func (s *Scene) loadLists(f *game.Frame) error {
	s.Teams, s.Vehicles, s.Players, s.Flips, s.listed = s.Teams[:0], s.Vehicles[:0], s.Players[:0], s.Flips[:0], s.listed[:0]
	if err := each("vehicles", f.Vehicles, func(v *game.Vehicle) error { return s.loadVehicle(v, f.T) }); err != nil {
		return err
	}
	if err := each("teams", f.Teams, func(t *game.Team) error { return s.loadTeam(t, f.T) }); err != nil {
		return err
	}
	if err := each("players", f.Players, s.loadPlayer); err != nil {
		return err
	}
	return each("flips", f.Flips, s.loadFlip)
}

func (s *Scene) checkTime(t float64) error {
	if err := checkNumber("t", t); err != nil {
		return err
	}
	if t < 0 {
		return fmt.Errorf("t: %v is below zero", t)
	}
	if t < s.T {
		return fmt.Errorf("t: time goes back from %v to %v", s.T, t)
	}
	return nil
}

func (s *Scene) checkOwners(owners map[string]game.Side) error {
	for _, id := range slices.Sorted(maps.Keys(owners)) { // sorted, so that the error is always the same one
		if _, ok := s.townIDs.find(id); !ok {
			return unknown("owners", "town", id)
		}
		if err := checkWord("", owners[id], sides); err != nil {
			return fmt.Errorf("owners[%.80q]%w", id, err)
		}
	}
	return nil
}

func checkProbe(p *game.Probe) error {
	return first(checkSize("hits", len(p.Hits), 2*game.MaxRays), each("hits", p.Hits, checkHit))
}

func checkHit(h *game.Hit) error {
	return first(checkCount("ray", h.Ray), checkRange("at", h.At, maxNumber), checkWord("what", h.What, hitKinds))
}

// defaultSize is a truck's.
var defaultSize = game.Size{Length: 7, Width: 3}

func (s *Scene) loadVehicle(v *game.Vehicle, now float64) error {
	size := game.Size{Length: cmp.Or(v.Size.Length, defaultSize.Length), Width: cmp.Or(v.Size.Width, defaultSize.Width)}
	s.Vehicles = append(s.Vehicles, Vehicle{Vehicle: v, Index: len(s.Vehicles), Machine: cmp.Or(v.Machine, game.Server), Seen: now, Size: size})
	return first(
		checkRange("size", size.Length, maxHullSize),
		checkRange("size", size.Width, maxHullSize),
		checkRange("damage", v.Damage, 1),
		checkWord("kind", cmp.Or(v.Kind, game.KindOther), kinds),
		checkVec("pos", v.Pos),
		checkVec("vel", v.Vel),
		checkVec("normal", v.Normal),
		checkNumber("dir", v.Dir),
		checkNumber("up", v.Up.Or(1)),
		checkCount("crew", v.Crew.Or(1)),
	)
}

func (s *Scene) loadTeam(t *game.Team, now float64) error {
	team := Team{
		Team: t, Name: cmp.Or(t.Name, t.ID), Machine: cmp.Or(t.Machine, game.Server), Mode: s.modeOf(t),
		// A client's clock may run a little ahead of the server's.
		Seen: min(t.Seen.Or(now), now),
	}
	if err := first(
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

// modeOf returns a team's mode. Where there are no towns to take, a goal with no mode can only be a waypoint.
func (s *Scene) modeOf(t *game.Team) game.Mode {
	if _, hasGoal := t.Goal.Get(); t.Mode == "" && hasGoal && len(s.Towns) == 0 {
		return game.ModeWaypoint
	}
	return cmp.Or(t.Mode, game.ModeTowns)
}

func (s *Scene) resolveWish(t *Team) error {
	t.Wish = NoTown
	if t.Target == "" {
		return nil
	}
	town, ok := s.townIDs.find(t.Target)
	if !ok {
		return unknown("target", "town", t.Target)
	}
	t.Wish = town
	return nil
}

func (s *Scene) resolveVehicles(t *Team) error {
	start := len(s.listed)
	if t.Leader.Vehicle != "" {
		if err := s.listVehicles("leader.vehicle", t.Leader.Vehicle); err != nil {
			return err
		}
		t.Hull = s.listed[start]
	}
	if err := s.listVehicles("vehicles", t.Team.Vehicles...); err != nil {
		return err
	}
	t.Vehicles = s.listed[start:]
	for _, v := range t.Vehicles {
		// A vehicle that carries a second team runs where the first one does.
		if v.Team == nil {
			v.Team, v.Seen = t.Team, t.Seen
			v.Machine = cmp.Or(v.Vehicle.Machine, t.Machine)
		}
	}
	return nil
}

// listVehicles appends the vehicles with these IDs to s.listed.
func (s *Scene) listVehicles(field string, ids ...string) error {
	for _, id := range ids {
		i, ok := s.vehicleIDs.find(id)
		if !ok {
			return unknown(field, "vehicle", id)
		}
		s.listed = append(s.listed, &s.Vehicles[i])
	}
	return nil
}

func (s *Scene) loadPlayer(p *game.Player) error {
	start := len(s.listed)
	err := first(checkVec("pos", p.Pos), s.listVehicles("vehicles", p.Vehicles...))
	s.Players = append(s.Players, Player{Player: p, Machine: cmp.Or(p.Machine, game.Server), Vehicles: s.listed[start:]})
	return err
}

func (s *Scene) loadFlip(f *game.Flip) error {
	p, ok := s.playerIDs.find(f.Player)
	if !ok {
		return unknown("player", "player", f.Player)
	}
	v, ok := s.vehicleIDs.find(f.Vehicle)
	if !ok {
		return unknown("vehicle", "vehicle", f.Vehicle)
	}
	s.Flips = append(s.Flips, Flip{&s.Players[p], &s.Vehicles[v]})
	return nil
}
