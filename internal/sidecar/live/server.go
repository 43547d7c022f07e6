package live

import (
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/incident"
)

const (
	// A link is silent after this long with no frame, and lagging when its samples are this old.
	silentAfter = 10 * time.Second
	laggingSecs = 5
	// maxIncidents and maxRecent bound a status, which is fetched twice a second.
	maxIncidents = 200
	maxRecent    = 20
)

// server is one place on the board. Its slices are replaced and never written
// to, so a copy of it can be read without the board's lock.
type server struct {
	number int
	// left is when its host disconnected, and zero while it has one.
	left      time.Time
	paused    bool
	leftAlone []LeftAlone
	today     Today
	recent    []incident.Incident

	// The rest belongs to the mission.
	atlas                     atlas
	picture                   picture
	frames, refused, badLines int
}

// atlas is the answer to GET /api/servers/N/map.
type atlas struct {
	ID    string      `json:"id"`
	World string      `json:"world"`
	Towns []game.Town `json:"towns"`
	Roads []game.Road `json:"roads"`
}

func (s *server) connected() bool { return s.left.IsZero() }

func (s *server) status(now time.Time) Server {
	p := &s.picture
	status := Server{
		Number: s.number, World: s.atlas.World, Policy: p.Policy, Mode: s.mode(), Paused: s.paused, Link: s.link(now),
		T: p.t, Frames: s.frames, Teams: len(p.teams), States: map[game.State]int{},
		Stuck: len(p.Incidents), Incidents: p.Incidents[:min(len(p.Incidents), maxIncidents)], Recent: s.recent,
		LeftAlone: s.leftAlone, Today: s.today.at(now), MapID: s.atlas.ID,
	}
	for _, vehicle := range p.Statuses {
		status.States[vehicle.State]++
	}
	return status
}

func (s *server) mode() Mode {
	switch p := &s.picture; {
	case p.Over:
		return ModeOver
	case s.paused:
		return ModePaused
	case p.Observing:
		return ModeObserving
	case p.PausedInGame:
		return ModePausedInGame
	default:
		return ModeActing
	}
}

func (s *server) link(now time.Time) Link {
	age := now.Sub(s.picture.heard)
	link := Link{Health: HealthGood, FrameAge: age.Seconds(), Lag: s.picture.lag(), Step: s.picture.Took.Seconds(), Refused: s.refused, BadLines: s.badLines}
	switch {
	case !s.connected():
		link.Health = HealthDisconnected
	case age > silentAfter:
		link.Health = HealthSilent
	case link.Lag > laggingSecs:
		link.Health = HealthLagging
	}
	return link
}
