// Package scene is what every layer of the engine works on: the present frame,
// checked and with its defaults and references resolved, and the commands and
// events that answer it.
package scene

import (
	"math"
	"slices"

	"github.com/winch/winch/config"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
	"github.com/winch/winch/internal/geo/spatial"
)

// Scene is a mission at one frame. Its teams, vehicles and players are good
// until the next Load, so a layer remembers them by ID.
type Scene struct {
	Settings *config.Settings
	// Roads becomes another graph in a frame that brings roads.
	Roads *roads.Graph
	// Towns are in the world's order, with their present owners.
	Towns []game.Town

	T        float64
	Teams    []Team
	Vehicles []Vehicle
	Players  []Player
	Flips    []Flip
	Refused  []game.Refusal
	Probes   []game.Probe
	Paused   bool

	// Commands, Withheld and Events are the answer so far.
	Commands, Withheld []game.Command
	Events             []game.Event

	can                                     []game.Action
	pushSites                               map[string]pushSite // by vehicle
	townIDs, teamIDs, vehicleIDs, playerIDs directory
	listed                                  []*Vehicle // backs the teams' and players' lists
	nearPlayers                             *spatial.Index
	lastCommand                             int
}

// Can reports whether the host carries out one of the optional actions.
func (s *Scene) Can(do game.Action) bool { return slices.Contains(s.can, do) }

// Excluded reports whether the operator keeps all remedies from a team's vehicle, or from its men if v is nil.
func (s *Scene) Excluded(t *Team, v *Vehicle) bool {
	if v == nil { // men are not called aboard vehicles that are all excluded
		included := func(v *Vehicle) bool { return !s.Excluded(t, v) }
		return s.Settings.Excludes(t.Leader.Class, t.Side, t.Leader.Pos) || len(t.Vehicles) > 0 && !slices.ContainsFunc(t.Vehicles, included)
	}
	return v.LeftAlone || s.Settings.Excludes(v.Class, t.Side, v.Pos)
}

// Observing reports whether this frame's commands are withheld.
func (s *Scene) Observing() bool { return s.Settings.Observe || s.Paused }

// NoTown stands where an index into Scene.Towns is called for and there is none.
const NoTown = -1

// Team is a team of the frame. Its own fields hide those that may be left out.
type Team struct {
	*game.Team
	Name, Machine string
	Mode          game.Mode
	Seen          float64
	// Wish is the town that the host would like it to attack, or NoTown.
	Wish int
	// Hull is the leader's vehicle, nil on foot. Vehicles includes it.
	Hull     *Vehicle
	Vehicles []*Vehicle
}

// Flying reports whether the team is in an aircraft or otherwise in the air.
func (t *Team) Flying() bool { return t.Airborne || t.Hull != nil && t.Hull.Kind == game.KindAir }

// LeftAlone reports whether the leader's vehicle is to get no command, and so neither is the team.
func (t *Team) LeftAlone() bool { return t.Hull != nil && t.Hull.LeftAlone }

// Ground returns the z of the terrain's normal under the leader.
func (t *Team) Ground() float64 { return t.Leader.Ground.Or(1) }

// Vehicle is a vehicle of the frame. Its own fields hide those that may be left out.
type Vehicle struct {
	*game.Vehicle
	// Index is its place in Scene.Vehicles.
	Index   int
	Machine string
	Seen    float64
	Size    game.Size
	// LeftAlone is set if it is to get no command in this frame.
	LeftAlone bool
	// Pushed is the speed of the push that it has been sent in this frame, or 0.
	Pushed float64
	// Team is the first team that lists it, or nil.
	Team *game.Team
}

// Grounded reports whether it is a land vehicle.
func (v *Vehicle) Grounded() bool { return v.Kind != game.KindAir && v.Kind != game.KindShip }

// Player is a player of the frame.
type Player struct {
	*game.Player
	Machine  string
	Vehicles []*Vehicle
}

// Flip is a request for a manual flip.
type Flip struct {
	Player  *Player
	Vehicle *Vehicle
}

// HasTeam reports whether the frame has a team with this ID.
func (s *Scene) HasTeam(id string) bool {
	_, ok := s.teamIDs.find(id)
	return ok
}

// Vehicle returns the frame's vehicle with this ID, or nil.
func (s *Scene) Vehicle(id string) *Vehicle {
	i, ok := s.vehicleIDs.find(id)
	if !ok {
		return nil
	}
	return &s.Vehicles[i]
}

// PlayerNear reports whether a player, alive or dead, is less than radius from p.
func (s *Scene) PlayerNear(p game.Vec, radius float64) bool {
	if s.nearPlayers == nil { // most frames never ask
		s.nearPlayers = new(spatial.New(len(s.Players), func(i int) game.Vec { return s.Players[i].Pos }))
	}
	i, ok := s.nearPlayers.Nearest(p, radius)
	return ok && s.Players[i].Pos.Dist(p) < radius
}

// Between returns the seconds from one time to another, to the microsecond.
// Hosts write decimals, and in binary 8.2 - 0.2 falls short of 8.
func Between(from, to float64) float64 { return math.Round((to-from)*1e6) / 1e6 }

// Since returns the seconds from then to the present frame.
func (s *Scene) Since(then float64) float64 { return Between(then, s.T) }

// Pass times something that runs on the first frame, and then on the first
// frame at least a period after its last run.
type Pass struct{ last game.Opt[float64] }

// Due reports whether the pass runs in this frame, and if so notes that it has.
func (p *Pass) Due(s *Scene, period float64) bool {
	if last, ran := p.last.Get(); ran && s.Since(last) < period {
		return false
	}
	p.last = game.Some(s.T)
	return true
}
