package sidecar

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/bits"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/winch/winch/internal/sidecar/recorder"
	"github.com/winch/winch/session"
)

// host is one connected game, served by one goroutine.
type host struct {
	*Server
	conn    io.Closer
	number  int
	log     *slog.Logger
	session *session.Session
	// status is nil until its first mission. The metrics read it.
	status atomic.Pointer[status]

	settings   missionSettings
	recording  *recorder.Recording
	complaints uint
	places     keptPlaces
}

type status struct {
	world string
	teams int
	// heard is when the last frame came, or before that the world.
	heard time.Time
}

// serve answers each line before it reads the next. One that cannot be used
// gets its error, and does not end the session.
func (h *host) serve(d codec) (err error) {
	defer h.remove(h)
	defer func() {
		if cause := recover(); cause != nil { // a fault of winch's own must not cost the other hosts
			err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	defer h.endMission()
	defer h.keepPlaces()
	for err == nil {
		var m session.Message
		var answer session.Answer
		if m, err = d.Read(); err == nil {
			answer, err = h.answer(m)
		}
		if link, ok := d.(settingsListener); ok && err == nil && m.Frame != nil && len(m.Frame.Settings) > 0 {
			link.SettingsChanged(m.Frame.Settings)
		}
		if bad, ok := errors.AsType[*session.LineError](err); ok {
			h.metrics.badLines.Inc()
			h.complain("line refused", bad)
			err = d.WriteError(bad)
		} else if err == nil {
			err = d.WriteAnswer(answer)
			if time.Since(h.places.at) >= keepEvery { // after the answer, which must not wait for the disk
				h.keepPlaces()
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// complain logs the first complaint, the second, the fourth and so on, since a host repeats its faults every frame.
func (h *host) complain(what string, err error) {
	if h.complaints++; bits.OnesCount(h.complaints) == 1 {
		h.log.Warn(what, "error", err, "complaints", h.complaints)
	}
}

func (h *host) answer(m session.Message) (session.Answer, error) {
	if m.World != nil {
		return h.startMission(m)
	}
	start := time.Now()
	settings, err := h.settings.forFrame(m.Frame, h.options.Load())
	if err != nil {
		return session.Answer{}, &session.LineError{Line: m.Line, Err: err}
	}
	answer, err := h.session.Answer(m)
	if err != nil {
		return answer, err
	}
	h.settings = settings
	if len(m.Frame.Settings) > 0 {
		h.log.Info("settings changed", "t", answer.T, "settings", m.Frame.Settings)
		h.logHowToSwitchOn()
	}
	h.metrics.count(m.Frame, answer.Result, time.Since(start))
	h.status.Store(&status{h.status.Load().world, len(m.Frame.Teams), start})
	for _, c := range answer.Withheld {
		h.log.Info("observing: would send", "t", answer.T, "do", c.Do, "to", c.Team+c.Vehicle+c.Player)
	}
	if h.recording != nil {
		if err := h.recording.Add(*m.Frame); err != nil {
			h.endRecording(err)
		}
	}
	return answer, nil
}

// startMission gives the engine the very world that is recorded, so that a replay cannot differ.
func (h *host) startMission(m session.Message) (session.Answer, error) {
	settings, world, err := foldSettings(*m.World, h.options.Load())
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
	h.endMission()
	h.complaints, h.places, h.settings = 0, places, settings
	h.status.Store(&status{world: fmt.Sprintf("%.60s", world.Name), heard: time.Now()})
	h.log.Info("mission started", "world", h.status.Load().world, "towns", len(world.Towns), "roads", len(world.Roads), "places", len(world.Places), "settings", world.Settings)
	h.logHowToSwitchOn()
	if h.Recordings != nil {
		if h.recording, err = h.Recordings.Start(world, time.Now()); err != nil {
			h.log.Warn("not recording", "error", err)
		} else {
			h.log.Info("recording", "file", h.recording.Path())
		}
	}
	return answer, nil
}

func (h *host) logHowToSwitchOn() {
	if h.SwitchOn != "" && h.settings.observing() {
		h.log.Info("winch only observes, and moves nothing. To switch it on, " + h.SwitchOn)
	}
}

func (h *host) endMission() {
	if s := h.status.Load(); s != nil {
		h.log.Info("mission ended", "world", s.world)
	}
	if h.recording != nil {
		h.endRecording(nil)
	}
}

// endRecording lets the mission go on unrecorded.
func (h *host) endRecording(cause error) {
	if err := errors.Join(cause, h.recording.Close()); err != nil {
		h.log.Warn("the recording ends here", "file", h.recording.Path(), "error", err)
	}
	h.recording = nil
}

// Broken hears from an SQF link of what it left out of a frame.
func (h *host) Broken(err error) {
	h.metrics.broken.Inc()
	h.complain("left out of a frame", err)
}
