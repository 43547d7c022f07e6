package live

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/incident"
)

// picture is the little that is copied of each frame. It is joined up only when somebody looks.
type picture struct {
	Step
	t float64
	// heard is when the frame came, or before the first the world.
	heard time.Time
	// acted is set if commands could be sent.
	acted bool
	teams []team
	hulls []hull
}

type team struct {
	id, name string
	side     game.Side
	seen     float64
}

type hull struct {
	id, name  string
	x, y, dir float64
}

func takePicture(frame *game.Frame, step Step) picture {
	p := picture{
		Step: step, t: frame.T, heard: time.Now(), acted: !step.Observing && !frame.Paused,
		teams: make([]team, len(frame.Teams)), hulls: make([]hull, len(frame.Vehicles)),
	}
	for i := range frame.Teams {
		t := &frame.Teams[i]
		p.teams[i] = team{t.ID, t.Name, t.Side, t.Seen.Or(frame.T)}
	}
	for i := range frame.Vehicles {
		v := &frame.Vehicles[i]
		p.hulls[i] = hull{v.ID, cmp.Or(v.Name, v.Class), v.Pos.X, v.Pos.Y, v.Dir}
	}
	return p
}

// lag passes over the oldest tenth of the samples, since a host repeats the last one of a team that it cannot read.
func (p *picture) lag() float64 {
	if len(p.teams) == 0 {
		return 0
	}
	seen := make([]float64, len(p.teams))
	for i, t := range p.teams {
		seen[i] = t.seen
	}
	slices.Sort(seen)
	return max(0, p.t-seen[len(seen)/10])
}

// positions is the answer to GET /api/servers/N/positions.
type positions struct {
	Vehicles []mapVehicle `json:"vehicles"`
	Places   []game.Place `json:"places"`
}

type mapVehicle struct {
	ID    string     `json:"id"`
	Name  string     `json:"name"`
	Team  string     `json:"team"`
	Side  game.Side  `json:"side"`
	X     float64    `json:"x"`
	Y     float64    `json:"y"`
	Dir   int        `json:"dir"`
	State game.State `json:"state"`
	Cause string     `json:"cause,omitzero"`
}

// vehicles returns those that the engine watches. Players' vehicles and aircraft are not among them.
func (p *picture) vehicles() []mapVehicle {
	hulls, teams := make(map[string]*hull, len(p.hulls)), make(map[string]*team, len(p.teams))
	for i := range p.hulls {
		hulls[p.hulls[i].id] = &p.hulls[i]
	}
	for i := range p.teams {
		teams[p.teams[i].id] = &p.teams[i]
	}
	vehicles := make([]mapVehicle, 0, len(p.Statuses))
	for _, s := range p.Statuses {
		h, t := hulls[s.Vehicle], teams[s.Team]
		if h == nil || t == nil {
			continue
		}
		vehicles = append(vehicles, mapVehicle{
			ID: h.id, Name: incident.Label(h.name, h.id), Team: incident.Label(t.name, t.id), Side: t.side,
			X: math.Round(h.x*10) / 10, Y: math.Round(h.y*10) / 10, Dir: int(math.Mod(h.dir, 360)), State: s.State, Cause: s.Cause,
		})
	}
	return vehicles
}
