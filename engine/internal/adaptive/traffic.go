package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/spatial"
)

// traffic knows which agents the frame has, and what stands where.
type traffic struct {
	*scene.Scene
	surveys int
	// agents are the frame's, and previous those of the frame before.
	agents, previous []*agent
	byID             map[string]*agent
	// keeper and agentOf have, for each of the scene's vehicles, the team that
	// answers for it and its agent. Either may be nil.
	keeper  []*commander.Team
	agentOf []*agent
	// walkers has the positions of the leaders who are on foot.
	walkers []game.Vec
	// sendsDir is set once the host has shown that it tells how vehicles stand.
	sendsDir bool
	// noView stays empty. On a host that cannot probe all agents share it, which keeps a crowd small.
	noView view

	// index has the vehicles' positions, and starts those of the starters, which have only just set off. Most frames need neither.
	index, starts *spatial.Index
	starters      []*agent
	found         []int
	bookings      []booking
}

// booking is a spot to which an agent has been sent. It holds until a sample of the agent is newer than the command.
type booking struct {
	pos   game.Vec
	agent *agent
	until float64
}

// begin starts a frame, and gives each vehicle to the first team in it that is going somewhere. One that a player has a hand in is nobody's.
func (f *traffic) begin(teams []*commander.Team) {
	f.surveys++
	f.previous, f.agents = f.agents, f.previous[:0]
	f.index, f.starts, f.walkers = nil, nil, f.walkers[:0]
	f.keeper, f.agentOf = blank(f.keeper, len(f.Vehicles)), blank(f.agentOf, len(f.Vehicles))
	for _, t := range teams {
		for _, v := range t.Vehicles {
			if first := f.keeper[v.Index]; first == nil || t.PlayerLed || goesSomewhere(t) && !goesSomewhere(first) && !first.PlayerLed {
				f.keeper[v.Index] = t
			}
		}
	}
	for _, player := range f.Players {
		for _, v := range player.Vehicles {
			if !player.Dead {
				f.keeper[v.Index] = nil
			}
		}
	}
}

func goesSomewhere(t *commander.Team) bool {
	_, given := t.Goal.Get()
	return given || t.Mode == game.ModeTowns
}

// end returns the agents that no survey of this frame has found.
func (f *traffic) end() (gone []*agent) {
	if slices.Equal(f.agents, f.previous) {
		f.previous = f.previous[:0]
	}
	for _, a := range f.previous {
		if !f.present(a) {
			gone = append(gone, a)
			if f.byID[a.id] == a {
				delete(f.byID, a.id)
			}
		}
	}
	f.bookings = slices.DeleteFunc(f.bookings, func(b booking) bool { return !f.present(b.agent) || b.agent.seen.Or(0) > b.until })
	return gone
}

// survey finds a team's agents.
func (f *traffic) survey(t *team) {
	men := t.men
	t.agents, t.men = t.agents[:0], nil
	if t.Hull == nil {
		f.walkers = append(f.walkers, t.Leader.Pos)
	}
	if t.PlayerLed || t.Airborne {
		return
	}
	if t.Hull == nil || t.Hull.Grounded() && (t.Dismounted > 0 || men != nil && men.incident != nil) {
		t.men = f.enrol(men, t, nil, t.Leader.Pos)
	}
	for _, v := range t.Vehicles {
		if f.keeper[v.Index] != t.Team || f.agentOf[v.Index] != nil || v.Kind == game.KindAir {
			continue
		}
		f.agentOf[v.Index] = f.enrol(f.known(v.ID), t, v, v.Pos)
		f.sendsDir = f.sendsDir || math.Mod(v.Dir, 360) != 0 || v.Normal != game.Vec{}
	}
}

// known returns the agent that a vehicle had, or nil. Most frames list the same as the last, which saves hashing.
func (f *traffic) known(id string) *agent {
	if i := len(f.agents); i < len(f.previous) && f.previous[i].id == id {
		return f.previous[i]
	}
	return f.byID[id]
}

// enrol adds an agent to the frame's, or a new one if it is nil or was another team's.
func (f *traffic) enrol(a *agent, t *team, hull *scene.Vehicle, pos game.Vec) *agent {
	boat := hull != nil && hull.Kind == game.KindShip
	if a == nil || a.team != t || a.boat != boat {
		a = &agent{team: t, boat: boat, view: &f.noView}
		if f.Can(game.DoProbe) {
			a.view = &view{}
		}
		a.track.Add(0, pos, f.Settings.CrawlSpeed) // so that no track is ever empty
		if hull != nil {
			a.id, f.byID[hull.ID] = hull.ID, a
		}
	}
	a.flags, a.followers, a.walk = flagsOf(t.Team.Team, hull), 0, nil
	a.hull, a.pos, a.surveyed = hull, pos.Flat(), f.surveys
	f.agents, t.agents = append(f.agents, a), append(t.agents, a)
	return a
}

func blank[Item any](list []Item, n int) []Item { return append(list[:0], make([]Item, n)...) }

// present reports whether the frame still has an agent.
func (f *traffic) present(a *agent) bool { return a != nil && a.surveyed == f.surveys }

// closest returns the indices of the few vehicles nearest to p within radius, the nearest first. They are good until the next call.
func (f *traffic) closest(p game.Vec, radius float64) []int {
	if f.index == nil {
		f.index = new(spatial.New(len(f.Vehicles), func(i int) game.Vec { return f.Vehicles[i].Pos }))
	}
	f.found = f.index.Closest(f.found[:0], p, radius, maxNeighbours)
	return f.found
}

// anyVehicle reports whether one of the vehicles nearest to p, within radius, passes a test.
func (f *traffic) anyVehicle(p game.Vec, radius float64, test func(*scene.Vehicle) bool) bool {
	return slices.ContainsFunc(f.closest(p, radius), func(i int) bool { return test(&f.Vehicles[i]) })
}

// anyStarter reports whether a vehicle other than a, and within radius of it, has only just set off.
func (f *traffic) anyStarter(a *agent, radius float64) bool {
	if f.starts == nil {
		f.starters = slices.DeleteFunc(append(f.starters[:0], f.previous...), func(b *agent) bool {
			return b.id == "" || b.incident != nil || !b.track.SetOffWithin(f.Settings.HaltSecs+1, budge)
		})
		f.starts = new(spatial.New(len(f.starters), func(i int) game.Vec { return f.starters[i].pos }))
	}
	f.found = f.starts.Closest(f.found[:0], a.pos, radius, 2)
	return slices.ContainsFunc(f.found, func(i int) bool { return f.starters[i] != a })
}

// booked reports whether an agent other than a has been sent nearer to p than their hulls allow.
func (f *traffic) booked(a *agent, p game.Vec, room func(a, b *scene.Vehicle) float64) bool {
	return slices.ContainsFunc(f.bookings, func(b booking) bool { return b.agent != a && b.pos.Dist(p) < room(a.hull, b.agent.hull) })
}

func (f *traffic) book(a *agent, p game.Vec) {
	f.bookings = append(f.bookings, booking{p, a, f.T + f.Settings.CommandValid})
}
