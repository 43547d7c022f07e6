// Package match plays the simulator against the engine, and records the session and the logs.
package match

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/configfile"
	"github.com/winch/winch/internal/logdir"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/session"
)

// Play plays a match. Unless dir is empty, it writes session.jsonl there, and
// a log for each machine.
func Play(setup sim.Setup, options engine.Options, dir string) (score sim.Score, err error) {
	m := sim.New(setup)
	world := m.World()
	e, err := engine.New(world, options)
	if err != nil {
		return score, fmt.Errorf("the terrain's %w", err)
	}
	record := func(game.Frame, engine.Result) error { return nil }
	if dir != "" {
		world.Settings = changedSettings(world.Name, options)
		r, failed := startRecording(dir, world)
		defer func() { err = errors.Join(err, r.close()) }()
		if failed != nil {
			return score, failed
		}
		record = r.record
	}
	err = m.Play(func(frame game.Frame) ([]game.Command, error) {
		result, err := e.Step(frame)
		if err != nil {
			return nil, err
		}
		return result.Commands, record(frame, result)
	})
	return m.Score(), err
}

// changedSettings returns those that are not at their defaults. Put in the
// recorded world, they let a replay do without the flags and files of the run.
func changedSettings(world string, options engine.Options) map[string]any {
	profile, settings := config.ProfileOf(world), map[string]any{}
	for _, d := range configfile.Changes(config.Resolve(profile), config.Resolve(profile, options.Defaults, options.Overrides)) {
		settings[d.Name] = d.Value
	}
	return settings
}

type recording struct {
	logs   *logdir.Dir
	file   *os.File
	buffer *bufio.Writer
	lines  *session.Writer
}

// startRecording returns a recording that is to be closed even after an error.
func startRecording(dir string, world game.World) (r *recording, err error) {
	r = &recording{logs: logdir.New(dir)}
	if err := r.logs.Start(world, sim.Machines...); err != nil {
		return r, err
	}
	if r.file, err = os.Create(filepath.Join(dir, "session.jsonl")); err != nil {
		return r, err
	}
	r.buffer = bufio.NewWriterSize(r.file, 1<<20)
	r.lines = session.NewWriter(r.buffer)
	return r, r.lines.WriteWorld(world)
}

func (r *recording) record(frame game.Frame, result engine.Result) error {
	return errors.Join(r.lines.WriteFrame(frame), r.logs.Write(result.Events))
}

func (r *recording) close() error {
	if r.file == nil {
		return r.logs.Close()
	}
	return errors.Join(r.logs.Close(), r.buffer.Flush(), r.file.Close())
}
