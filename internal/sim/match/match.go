// Package match plays the simulator against the engine, and records the session, the logs and a page.
package match

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/logdir"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/session"
)

// Output says what to keep of a match.
type Output struct {
	// Dir gets session.jsonl and a log for each machine.
	Dir string
	// Page gets the report on those logs, with the teams' tracks.
	Page io.Writer
}

// Play plays a match.
func Play(setup sim.Setup, options engine.Options, out Output) (sim.Score, error) {
	m := sim.New(setup)
	world, err := options.Fold(m.World())
	if err != nil {
		return sim.Score{}, err
	}
	e, err := engine.New(world, engine.Options{})
	if err != nil {
		return sim.Score{}, fmt.Errorf("the terrain's %w", err)
	}
	r := &recording{logs: logdir.New(out.Dir)}
	if out.Page != nil {
		r.sketch = &sketch{}
		r.logs.Copy = r.sketch.readLog
	}
	if err = r.start(out.Dir, world); err == nil {
		err = m.Play(func(frame game.Frame) ([]game.Command, error) {
			result, err := e.Step(frame)
			if err != nil {
				return nil, err
			}
			return result.Commands, r.record(frame, result)
		})
	}
	score := m.Score()
	if err = errors.Join(err, r.close()); err == nil && out.Page != nil {
		err = r.sketch.write(out.Page, setup.Terrain, score)
	}
	return score, err
}

type recording struct {
	logs   *logdir.Dir
	sketch *sketch // nil without a page
	// These are nil without a folder.
	file   *os.File
	buffer *bufio.Writer
	lines  *session.Writer
}

func (r *recording) start(dir string, world game.World) (err error) {
	if dir != "" {
		if err := checkReplay(world); err != nil {
			return err
		}
	}
	if err := r.logs.Start(world, sim.Machines...); err != nil || dir == "" {
		return err
	}
	if r.file, err = os.Create(filepath.Join(dir, "session.jsonl")); err != nil {
		return err
	}
	r.buffer = bufio.NewWriterSize(r.file, 1<<20)
	r.lines = session.NewWriter(r.buffer)
	return r.lines.WriteWorld(world)
}

// checkReplay reads a world back, since a terrain may be larger than a session's line can be.
func checkReplay(world game.World) error {
	var line bytes.Buffer
	if err := session.NewWriter(&line).WriteWorld(world); err != nil {
		return err
	}
	if _, err := session.NewReader(&line).Read(); err != nil {
		return fmt.Errorf("this terrain can be played but not recorded, for a replay would refuse the session's %w", err)
	}
	return nil
}

func (r *recording) record(frame game.Frame, result engine.Result) error {
	if r.sketch != nil {
		r.sketch.trace(frame)
	}
	if err := r.logs.Write(result.Events); err != nil || r.file == nil {
		return err
	}
	return r.lines.WriteFrame(frame)
}

func (r *recording) close() error {
	if r.file == nil {
		return r.logs.Close()
	}
	return errors.Join(r.logs.Close(), r.buffer.Flush(), r.file.Close())
}
