package match

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/logdir"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/session"
)

// recording keeps what an Output asks for.
type recording struct {
	dir  string
	logs *logdir.Dir
	page *pageBuilder // nil without a page
	// These are nil without a folder.
	file   *os.File
	buffer *bufio.Writer
	lines  *session.Writer
}

func newRecording(out Output) *recording {
	r := &recording{dir: out.Dir, logs: logdir.New(out.Dir)}
	if out.Page != nil {
		r.page = &pageBuilder{trackOf: map[string]int{}}
		r.logs.Copy = r.page.readLog
	}
	return r
}

func (r *recording) start(world game.World) error {
	if r.dir == "" {
		return r.logs.Start(world, sim.Machines...)
	}
	err := checkReplay(world)
	if err != nil {
		return err
	}
	err = r.logs.Start(world, sim.Machines...)
	if err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(r.dir, "session.jsonl"))
	if err != nil {
		return err
	}
	r.file, r.buffer = file, bufio.NewWriterSize(file, 1<<20)
	r.lines = session.NewWriter(r.buffer)
	return r.lines.WriteWorld(world)
}

// checkReplay reads a world back, since a terrain may be larger than a session's line can be.
func checkReplay(world game.World) error {
	var line bytes.Buffer
	err := session.NewWriter(&line).WriteWorld(world)
	if err != nil {
		return err
	}
	_, err = session.NewReader(&line).Read()
	if err != nil {
		return fmt.Errorf("this terrain can be played but not recorded, for a replay would refuse the session's %w", err)
	}
	return nil
}

func (r *recording) record(frame game.Frame, result engine.Result) error {
	if r.page != nil {
		r.page.add(frame, result)
	}
	err := r.logs.Write(result.Events)
	if err != nil || r.file == nil {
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
