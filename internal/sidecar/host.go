package sidecar

import (
	"errors"
	"io"
	"log/slog"
	"math/bits"
	"sync/atomic"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/incident"
	"github.com/winch/winch/internal/sidecar/live"
	"github.com/winch/winch/internal/sidecar/recorder"
	"github.com/winch/winch/session"
)

// Host is one connected game. It is for one goroutine.
type Host struct {
	server *Server
	// conn is nil for a host in this process.
	conn    io.Closer
	log     *slog.Logger
	session *session.Session
	// feed is nil until the first mission. The server reads playing to know that there has been one.
	feed    *live.Feed
	playing atomic.Bool

	// The rest belongs to the current mission.
	settings   missionSettings
	over       bool
	incidents  incident.Tracker
	places     keptPlaces
	recording  *recorder.Recording
	complaints uint
}

// Answer answers a world or a frame, as a session does. It first writes the
// operator's controls and any new settings into the frame.
func (h *Host) Answer(m session.Message) (session.Answer, error) {
	switch {
	case m.World != nil:
		return h.startMission(m)
	case m.Frame == nil || h.feed == nil:
		return h.session.Answer(m) // which words the error
	default:
		return h.step(m)
	}
}

// Close ends the host's mission, and stores what it has learnt.
func (h *Host) Close() {
	defer h.server.remove(h)
	if h.feed != nil {
		h.endMission()
		h.feed.Leave() // before the slow write, since the game's next mission may be connecting
		h.keepPlaces()
	}
}

// startMission gives the engine the very world that is recorded, so that a replay cannot differ.
func (h *Host) startMission(m session.Message) (session.Answer, error) {
	settings, world, err := foldSettings(*m.World, h.server.options.Load())
	if err != nil {
		return session.Answer{}, &session.LineError{Line: m.Line, Err: err}
	}
	h.keepPlaces()
	places := h.recallPlaces(&world)
	m.World = &world
	answer, err := h.session.Answer(m)
	if err != nil {
		return answer, err
	}
	if h.feed == nil {
		h.feed = h.server.Board.Join(world.Name)
		h.log = h.log.With("host", h.feed.Number())
		h.playing.Store(true)
	} else {
		h.endMission()
	}
	h.settings, h.over, h.incidents, h.places, h.complaints = settings, false, incident.Tracker{}, places, 0
	h.feed.StartMission(world, settings.policy(), settings.observing())
	h.log.Info("mission started", "world", incident.Label(world.Name), "towns", len(world.Towns), "roads", len(world.Roads), "places", len(world.Places), "settings", world.Settings)
	h.logHowToSwitchOn()
	h.startRecording(world)
	return answer, nil
}

func (h *Host) endMission() {
	h.endIncidents()
	h.log.Info("mission ended", "world", incident.Label(h.settings.world))
	if h.recording != nil {
		h.endRecording(nil)
	}
}

func (h *Host) step(m session.Message) (session.Answer, error) {
	frame, pausedInGame := m.Frame, m.Frame.Paused
	settings, err := h.settings.forFrame(frame, h.server.options.Load())
	if err != nil {
		return session.Answer{}, &session.LineError{Line: m.Line, Err: err}
	}
	h.feed.Control(frame)
	start := time.Now()
	answer, err := h.session.Answer(m)
	if err != nil {
		return answer, err
	}
	took := time.Since(start)
	h.record(frame)
	h.takeSettings(settings, frame)
	h.server.metrics.count(frame, answer.Result, settings.observing(), took)
	for _, c := range answer.Withheld {
		h.log.Info("observing: would send", "t", answer.T, "do", c.Do, "to", c.Team+c.Vehicle+c.Player)
	}

	h.over = h.over || frame.Over
	step := live.Step{Policy: settings.policy(), Observing: settings.observing(), PausedInGame: pausedInGame, Over: h.over, Places: h.session.Engine().Places(), Took: took}
	if !h.over {
		step.Statuses = h.session.Engine().Statuses()
	}
	change := h.incidents.Update(frame, answer.Result, step.Statuses)
	step.Incidents = h.incidents.Open()
	h.tell(change)
	h.feed.Show(frame, step, change)
	return answer, nil
}

func (h *Host) takeSettings(settings missionSettings, frame *game.Frame) {
	if settings.policy() != h.settings.policy() {
		h.endIncidents() // the new policy knows nothing of them
	}
	h.settings = settings
	if len(frame.Settings) > 0 {
		h.log.Info("settings changed", "t", frame.T, "settings", frame.Settings)
		h.logHowToSwitchOn()
	}
}

// ObservingNotice starts the line of the log that says how to switch winch on.
const ObservingNotice = "winch only observes, and moves nothing. To switch it on, "

func (h *Host) logHowToSwitchOn() {
	how := h.server.Board.Settings().SwitchOn
	if how != "" && h.settings.observing() {
		h.log.Info(ObservingNotice + how)
	}
}

func (h *Host) endIncidents() {
	change := h.incidents.EndAll()
	h.tell(change)
	h.feed.EndIncidents(change)
}

// tell puts the incidents that have begun or ended in the log and the metrics.
func (h *Host) tell(change incident.Change) {
	h.server.metrics.countIncidents(change)
	for _, in := range change.Ended {
		h.logIncident("incident ended", in, "outcome", in.Outcome, "remedy", sentRemedy(in), "lost", seconds(in.Lost))
	}
	for _, in := range change.Begun {
		h.logIncident("incident", in, "x", int(in.Pos.X), "y", int(in.Pos.Y), "since", int(in.Since))
	}
}

func (h *Host) logIncident(message string, in incident.Incident, more ...any) {
	about := []any{"team", in.Team, "vehicle", incident.Label(in.Vehicle), "name", in.Name, "cause", in.Cause}
	h.log.Info(message, append(about, more...)...)
}

func sentRemedy(in incident.Incident) game.Remedy {
	if !in.Helped {
		return "none"
	}
	return in.Remedy
}

func seconds(s float64) time.Duration { return time.Duration(s+0.5) * time.Second }

func (h *Host) startRecording(world game.World) {
	if h.server.Recordings == nil {
		return
	}
	recording, err := h.server.Recordings.Start(world, time.Now())
	if err != nil {
		h.log.Warn("not recording", "error", err)
		return
	}
	h.recording = recording
	h.log.Info("recording", "file", recording.Path())
}

func (h *Host) record(frame *game.Frame) {
	if h.recording == nil {
		return
	}
	if err := h.recording.Add(*frame); err != nil {
		h.endRecording(err)
	}
}

// endRecording lets the mission go on unrecorded.
func (h *Host) endRecording(cause error) {
	if err := errors.Join(cause, h.recording.Close()); err != nil {
		h.log.Warn("the recording ends here", "file", h.recording.Path(), "error", err)
	}
	h.recording = nil
}

// complain logs the first complaint, the second, the fourth and so on, since a host repeats its faults every frame.
func (h *Host) complain(what string, err error) {
	h.complaints++
	if bits.OnesCount(h.complaints) == 1 {
		h.log.Warn(what, "error", err, "complaints", h.complaints)
	}
}

// Broken is told by an SQF link of what it left out of a frame.
func (h *Host) Broken(err error) {
	h.server.metrics.broken.Inc()
	h.complain("left out of a frame", err)
}
