// Package adaptive is the policy that frees a stuck vehicle in seconds, by the least intrusive remedy that fits.
//
// Whatever moves by itself is an agent: each vehicle, and a team's men on foot.
// About once a second an agent's goal is read (intent.go) and its progress is
// measured (sense.go). A stop is put down to a fault (fault.go) or a suppression
// (suppress.go), and those decide its state (state.go). A fault opens an incident
// (incident.go), which climbs that cause's ladder (ladder.go, climb.go) with one
// attempt (attempt.go) at a remedy (remedy.go) after another until the agent is
// free. Where the host can probe and tow, sighted.go takes the place of
// guesswork. Teams are routed round the places that have trapped others (route.go).
package adaptive

import (
	"github.com/winch/winch/engine/internal/adaptive/places"
	"github.com/winch/winch/engine/internal/adaptive/sight"
	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/executor"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/engine/internal/unflip"
	"github.com/winch/winch/game"
)

// Policy is the adaptive policy of one mission. The reference's layers keep
// count of journeys, take up orders, set the speed mode and serve the players.
type Policy struct {
	*scene.Scene
	commander *commander.Commander
	executor  *executor.Executor
	unflip    *unflip.Watchers

	roster  scene.Roster[team]
	traffic traffic
	atlas   atlas
	memory  *places.Memory
	sight   *sight.Sight
	// refused holds, by ID, the reason for each command that this frame reports as refused.
	refused map[int]string
	// queued has the vehicles that stand for another in this frame.
	queued []*agent
	// fatal has the landings that have killed a vehicle.
	fatal []game.Vec

	// These are how many more stalls may be noticed in this frame, and how many more remedies and journeys may start.
	stalls, climbs, dispatches int
	// nextAgent and nextTeam are the first to be served when there is not time for all.
	nextAgent, nextTeam int
}

// New returns the policy for a scene, remembering the given places.
func New(s *scene.Scene, seed uint64, given []game.Place) *Policy {
	p := &Policy{
		Scene: s, commander: commander.New(s, seed), executor: executor.New(s), unflip: unflip.New(s),
		traffic: traffic{Scene: s, byID: map[string]*agent{}}, memory: places.New(given), sight: sight.New(s), refused: map[int]string{},
	}
	p.commander.NamesTeams, p.commander.PrefersRoads = true, true
	return p
}

// Places returns the places that are remembered.
func (p *Policy) Places() []game.Place { return p.memory.Export() }

// Statuses returns that of each vehicle that the last Step watched.
func (p *Policy) Statuses() []game.Status {
	statuses := make([]game.Status, 0, len(p.traffic.agents))
	for _, a := range p.traffic.agents {
		if a.id != "" {
			statuses = append(statuses, a.status())
		}
	}
	return statuses
}

// Step answers the scene's frame.
func (p *Policy) Step() {
	p.commander.AbandonsAge = p.Settings.SideAbandonSecs
	mustered, briefs := p.commander.Muster()
	teams := p.roster.Sync(p.Scene, func(*scene.Team) *team { return &team{} })
	clear(p.refused)
	for _, r := range p.Refused {
		p.refused[r.ID] = r.Reason
	}
	p.stalls, p.climbs, p.dispatches = maxStalls, maxClimbs, maxDispatches
	p.atlas.refill(p.Roads)
	p.memory.Step(p.T, p.Settings)
	p.sight.Step()
	p.unflip.StepPlayers()
	p.commander.CountClaims(mustered)

	// A crowd does not fit the processor's cache, so all that needs no neighbour is done in one pass.
	p.traffic.begin(mustered)
	for i, t := range teams {
		t.Team = mustered[i]
		t.id, t.name, t.side = t.ID, t.Name, t.Side
		p.traffic.survey(t)
		p.command(t)
		for _, a := range t.agents {
			p.sense(a)
		}
	}
	for _, gone := range p.traffic.end() {
		p.drop(gone)
	}
	p.findQueues()
	p.decideAll()
	p.reviewRoutes(teams)
	p.executor.Step(briefs)
}

// decideAll begins with the agent after the last that started a remedy, so that each gets its turn.
func (p *Policy) decideAll() {
	agents, first := p.traffic.agents, p.nextAgent
	for n := range agents {
		i := (first + n) % len(agents)
		if !p.outOfTime() {
			p.nextAgent = i + 1
		}
		p.decide(agents[i])
	}
}

// outOfTime reports whether this frame has no time left to start a remedy.
func (p *Policy) outOfTime() bool { return p.climbs <= 0 || p.atlas.urgent <= 0 }

// Stop ends the open incidents, as another policy takes over.
func (p *Policy) Stop() {
	for _, a := range p.traffic.agents {
		p.drop(a)
	}
}

// log writes an event about an agent to a machine's log. The agent may have left the frames.
func (p *Policy) log(machine string, a *agent, e game.Event) {
	e.Side, e.Team, e.TeamID, e.Vehicle = a.team.side, a.team.name, a.team.id, a.id
	p.Log(machine, e)
}
