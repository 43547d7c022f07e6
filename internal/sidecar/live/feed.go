package live

import (
	"crypto/rand"
	"slices"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/incident"
)

// Feed is a host's way to its place on the board. It is for one goroutine.
type Feed struct {
	board  *Board
	server *server
	// resumeAt is the last game time of the mission before, if that was on this map.
	// A first frame from after it is of that same mission, whose link has come back.
	resumeAt game.Opt[float64]
}

// Number returns the server's, from 1.
func (f *Feed) Number() int { return f.server.number }

func (f *Feed) lock() (unlock func()) {
	f.board.mu.Lock()
	return f.board.mu.Unlock
}

// StartMission shows a new world, whose towns and roads must not change afterwards.
func (f *Feed) StartMission(world game.World, policy string, observing bool) {
	defer f.lock()()
	s, name := f.server, incident.Label(world.Name)
	f.resumeAt = game.Some(s.picture.t)
	if s.atlas.World != name {
		s.leftAlone = nil
	}
	s.atlas = atlas{rand.Text(), name, world.Towns, world.Roads}
	s.picture = picture{Step: Step{Policy: policy, Observing: observing}, heard: time.Now()}
	s.frames, s.refused, s.badLines = 0, 0, 0
}

// Control writes the operator's pause and the vehicles that he leaves alone into
// a frame, beside the host's own. It is called before the frame is stepped and recorded.
func (f *Feed) Control(frame *game.Frame) {
	defer f.lock()()
	s := f.server
	if t, first := f.resumeAt.Get(); first && frame.T < t {
		s.leftAlone = nil // a new mission may give those IDs to other vehicles
	}
	f.resumeAt = game.Opt[float64]{}
	frame.Paused = frame.Paused || s.paused
	frame.LeaveAlone = slices.Clip(frame.LeaveAlone)
	for _, l := range s.leftAlone {
		frame.LeaveAlone = append(frame.LeaveAlone, l.Vehicle)
	}
}

// Step is what the sidecar made of a frame. Its slices must not change afterwards.
type Step struct {
	Policy                        string
	Observing, PausedInGame, Over bool
	Statuses                      []game.Status
	Places                        []game.Place
	Incidents                     []incident.Incident
	Took                          time.Duration
}

// Show puts a frame on the board. It keeps no reference to the frame.
func (f *Feed) Show(frame *game.Frame, step Step, change incident.Change) {
	p := takePicture(frame, step)
	roads := slices.Clone(frame.Roads)
	for i := range roads {
		roads[i].Points = slices.Clone(roads[i].Points)
	}
	defer f.lock()()
	s := f.server
	s.picture = p
	s.frames++
	s.refused += len(frame.Refused)
	if len(roads) > 0 {
		s.atlas.ID, s.atlas.Roads = rand.Text(), roads
	}
	f.count(change)
}

// EndIncidents shows the end of all that were under way.
func (f *Feed) EndIncidents(change incident.Change) {
	defer f.lock()()
	f.server.picture.Incidents = nil
	f.count(change)
}

func (f *Feed) count(change incident.Change) {
	s := f.server
	s.today = s.today.at(time.Now())
	if s.picture.acted {
		s.today.Acting.add(change)
	} else {
		s.today.Observing.add(change)
	}
	if len(change.Ended) > 0 {
		newest := slices.Clone(change.Ended[max(0, len(change.Ended)-maxRecent):])
		slices.Reverse(newest)
		s.recent = append(newest, s.recent[:min(len(s.recent), maxRecent-len(newest))]...)
	}
}

// BadLine counts a line that could not be used.
func (f *Feed) BadLine() {
	defer f.lock()()
	f.server.badLines++
}

// Leave shows the server as disconnected. The feed must not be used after it.
func (f *Feed) Leave() {
	defer f.lock()()
	s := f.server
	s.left = time.Now()
	s.picture.teams, s.picture.hulls, s.picture.Statuses = nil, nil, nil
}
