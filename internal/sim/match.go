// Package sim is a host with a small war in it. It sends frames and obeys
// commands like any other host, and keeps a true record of its teams' faults,
// so that a policy is scored on what happened and not on what it logged.
//
// It is a kinematic model and not Arma; docs/simulator.md gives its rules.
package sim

import (
	"math/rand/v2"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/spatial"
)

// Match is a war being played, in steps of one second.
type Match struct {
	setup   Setup
	t       float64
	nav     *navigator
	rng     random // for the host's own decisions
	towns   []*town
	teams   []*team
	players []*player

	sites         []site
	siteIndex     spatial.Index
	maxSiteRadius float64
	traffic       traffic
	found         []int // scratch space for searches of an index

	spawned  int
	teamByID map[string]*team
	unitByID map[string]*unit
	probes   []pendingProbe

	// These go into the next frame, which reuses the last one's memory.
	frame    game.Frame
	captures map[string]game.Side
	refusals []game.Refusal
	answers  []game.Probe

	faults []*Fault
	counts Counts
}

// New sets up a match.
func New(setup Setup) *Match {
	m := &Match{
		setup: setup, nav: newNavigator(setup.Terrain), rng: newRandom(setup.Seed, streamHost),
		teamByID: map[string]*team{}, unitByID: map[string]*unit{},
	}
	for _, h := range setup.Hazards {
		s := newSite(h)
		m.sites = append(m.sites, s)
		m.maxSiteRadius = max(m.maxSiteRadius, s.radius)
	}
	m.siteIndex = spatial.New(len(m.sites), func(i int) game.Vec { return m.sites[i].Pos })
	for _, t := range setup.Terrain.Towns {
		t.Owner = game.Guer
		if owner, ok := setup.Owners[t.ID]; ok {
			t.Owner = owner
		}
		m.towns = append(m.towns, &town{Town: t, holdout: setup.Holdouts[t.ID], garrison: m.rng.between(60, 240)})
	}
	for _, t := range setup.Teams {
		m.teams = append(m.teams, m.spawn(t))
	}
	for i, pos := range setup.Players {
		m.players = append(m.players, newPlayer(i, pos))
	}
	return m
}

// World returns the message that starts the match's session.
func (m *Match) World() game.World {
	w := game.World{Name: m.setup.Terrain.Name, Roads: m.setup.Terrain.Roads, Can: m.setup.Can}
	for _, t := range m.towns {
		w.Towns = append(w.Towns, t.Town)
	}
	return w
}

// Play runs the match to its end. It gives each frame to answer, which must
// not keep it, and obeys the commands that come back.
func (m *Match) Play(answer func(game.Frame) ([]game.Command, error)) error {
	for {
		frame := m.observe()
		commands, err := answer(frame)
		if err != nil || frame.Over {
			return err
		}
		for _, c := range commands {
			m.obey(c)
		}
		m.advance()
	}
}

// EndEarly makes the next frame the last.
func (m *Match) EndEarly() {
	m.setup.Length = min(m.setup.Length, m.t+1)
	for _, f := range m.faults {
		f.End = min(f.End, m.setup.Length)
	}
}

func (m *Match) advance() {
	m.t++
	m.findTraffic()
	for i, t := range m.teams {
		if t.disbanded {
			m.teams[i] = m.replace(t)
			continue
		}
		for _, u := range t.units {
			m.advanceUnit(u)
		}
		m.advanceTask(t)
	}
	if m.setup.Waypoints {
		m.giveWaypoints()
	}
	if m.setup.Lively {
		m.reassign()
		for _, p := range m.players {
			m.roam(p)
		}
	}
	m.answerProbes()
}

// Each user of chance has a stream of its own, so that what a policy does to
// one team does not reshuffle the map or the luck of the others.
const (
	streamSetup = iota
	streamHost
	streamFirstTeam
)

type random struct{ *rand.Rand }

func newRandom(seed uint64, stream int) random {
	return random{rand.New(rand.NewPCG(seed, uint64(stream)))}
}

func (r random) between(low, high float64) float64 { return low + (high-low)*r.Float64() }
func (r random) chance(p float64) bool             { return r.Float64() < p }
func (r random) sign() float64                     { return float64(2*r.IntN(2) - 1) }

func pick[T any](r random, from []T) T { return from[r.IntN(len(from))] }

// unlucky draws a piece of bad luck for a unit. Only a lively match has any.
func (m *Match) unlucky(u *unit, chance float64) bool {
	return m.setup.Lively && u.team.rng.chance(chance)
}
