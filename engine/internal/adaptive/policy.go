// Package adaptive is the policy that frees a stuck team in seconds, mostly by driving.
//
// Whatever moves by itself is a mover: each vehicle, and a team's men on foot.
// About once a second a mover's progress is measured (progress.go) and a stop
// is given a cause (diagnose.go). A cause that is no excuse opens a trouble
// (trouble.go), which climbs that cause's ladder of remedies (ladder.go), an
// attempt at a time (attempt.go), until the mover is free. Places that trap are
// remembered (places.go), and teams are routed round them (route.go).
package adaptive

import (
	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/executor"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/engine/internal/unflip"
	"github.com/winch/winch/game"
)

// Policy is the adaptive policy of one mission. The reference's layers keep
// the books of journeys, take up orders, set the gear and serve the players.
type Policy struct {
	*scene.Scene
	commander *commander.Commander
	executor  *executor.Executor
	unflip    *unflip.Watchers

	roster  scene.Roster[team]
	traffic traffic
	atlas   atlas
	memory  memory
	// refused holds the IDs of the commands that this frame reports as refused.
	refused map[int]bool
	// turn is the next team to have its route looked over.
	turn int
	// starts and dispatches are how many more attempts and journeys may start in this frame.
	starts, dispatches int
}

// These spread the work over frames when hundreds stop or set out at once.
const mostStarts, mostDispatches = 32, 200

// New returns the policy for a scene, remembering the given places.
func New(s *scene.Scene, seed uint64, places []game.Place) *Policy {
	p := &Policy{
		Scene: s, commander: commander.New(s, seed), executor: executor.New(s), unflip: unflip.New(s),
		traffic: traffic{Scene: s}, memory: memory{Scene: s, given: places}, refused: map[int]bool{},
	}
	p.commander.AbandonsAge = s.Settings.SideAbandonSecs
	p.commander.NamesTeams = true
	return p
}

// Places returns the places that are remembered.
func (p *Policy) Places() []game.Place { return p.memory.export() }

// Statuses returns that of each vehicle that the last Step watched.
func (p *Policy) Statuses() (statuses []game.Status) {
	for _, m := range p.traffic.movers {
		s := game.Status{Vehicle: m.id, Team: m.team.id, State: game.StateDriving}
		switch tr := m.trouble; {
		case m.id == "":
			continue
		case tr != nil:
			s.State, s.Cause, s.Since, s.Remedy = game.StateRecovering, tr.cause, tr.stopped, tr.remedy
		case m.excused:
			s.State, s.Cause, s.Since = game.StateSuppressed, m.heldFor, p.T-(m.now-m.heldAt)
		case !m.bound:
			s.State = game.StateIdle
		}
		statuses = append(statuses, s)
	}
	return statuses
}

// Step answers the scene's frame.
func (p *Policy) Step() {
	books, briefs := p.commander.Muster()
	teams := p.roster.Sync(p.Scene, newTeam)
	for i, t := range teams {
		t.Team = books[i]
	}
	clear(p.refused)
	for _, r := range p.Refused {
		p.refused[r.ID] = true
	}
	p.starts, p.dispatches = mostStarts, mostDispatches
	p.atlas.open(p.Roads)
	p.memory.age()
	p.unflip.StepPlayers()

	p.commander.CountClaims(books)
	for _, t := range teams {
		p.command(t)
	}
	movers := p.traffic.survey(teams)
	for _, m := range movers {
		p.observe(m)
	}
	for _, m := range movers { // only now, since a diagnosis looks at the neighbours
		p.attend(m)
	}
	p.reviewRoutes(teams)
	p.executor.Step(briefs)
}

// attend does what a mover's newest sample calls for.
func (p *Policy) attend(m *mover) {
	if m.trouble != nil && len(p.refused) > 0 {
		m.trouble.hear(p.refused)
	}
	if !m.sampled || m.hull != nil && m.hull.LeftAlone {
		return
	}
	cause := p.diagnose(m)
	switch {
	case excuses(cause):
		p.excuse(m, cause)
	case m.excused:
		m.excused = false
		m.setOff(p.Settings.StartSecs)
	case m.trouble != nil:
		p.pursue(m, cause)
	case cause != "":
		p.open(m, cause)
		p.pursue(m, cause)
	default:
		p.memory.witness(m)
	}
}

// logServer writes an event about a team to the server's log.
func (p *Policy) logServer(t *team, e game.Event) { p.LogTeam(game.Server, t.Team.Team, e) }

// logLocal writes one to the log of the machine where the team runs.
func (p *Policy) logLocal(t *team, e game.Event) { p.LogTeam(t.Machine, t.Team.Team, e) }
