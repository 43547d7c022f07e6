// Package logdir writes a session's events to a folder, as an RPT file for each machine.
package logdir

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

const maxMachines = 256

// Dir is a folder of logs.
type Dir struct {
	// Copy, if set before Start, gives a writer that gets the text of the file of this name too.
	Copy func(name string) io.Writer

	files   []*os.File
	path    string
	logs    map[string]*log // by machine
	taken   map[string]bool // file names, in lower case for Windows' sake
	world   string
	mission int
}

type log struct {
	out     *bufio.Writer
	mission int // the last mission whose start it has
}

// New returns the logs in a folder, which Start makes if need be. A log that
// is there already is replaced when its machine first writes. With an empty
// path, no file is written.
func New(path string) *Dir {
	return &Dir{path: path, logs: map[string]*log{}, taken: map[string]bool{}}
}

// Start begins a mission with the lines that the game's would have: its start,
// by which readers split a log, and on the server the places of the towns. The
// machines named get their logs now, and any others with their first event.
func (d *Dir) Start(world game.World, machines ...string) error {
	if d.path == "" && d.Copy == nil {
		return nil
	}
	d.world = rpt.Text(world.Name)
	d.mission++
	for _, machine := range append([]string{game.Server}, machines...) {
		_, err := d.open(machine)
		if err != nil {
			return err
		}
	}
	for _, town := range world.Towns {
		d.logs[game.Server].write(fmt.Sprintf("TOWNPOS|v1|%s|%s|%.0f|%.0f", d.world, rpt.Text(town.ID), town.Pos.X, town.Pos.Y))
	}
	return nil
}

// Write adds each event to its machine's log.
func (d *Dir) Write(events []game.Event) error {
	if d.mission == 0 {
		return nil
	}
	for _, e := range events {
		l, err := d.open(e.Machine)
		if err != nil {
			return err
		}
		l.write(rpt.Line(e))
	}
	return nil
}

func (d *Dir) open(machine string) (*log, error) {
	l := d.logs[machine]
	if l == nil {
		if len(d.logs) == maxMachines {
			return nil, fmt.Errorf("%s: more machines than the limit of %d logs", d.path, maxMachines)
		}
		w, err := d.create(d.fileName(machine))
		if err != nil {
			return nil, err
		}
		l = &log{out: bufio.NewWriter(w)}
		d.logs[machine] = l
	}
	if l.mission != d.mission {
		l.mission = d.mission
		l.write(fmt.Sprintf("MISSINIT: missionName=winch, worldName=%s, isMultiplayer=true, isServer=%t, isDedicated=%[2]t", d.world, machine == game.Server))
	}
	return l, nil
}

func (d *Dir) create(name string) (io.Writer, error) {
	var to []io.Writer
	if d.Copy != nil {
		to = append(to, d.Copy(name))
	}
	if d.path != "" {
		err := os.MkdirAll(d.path, 0o777)
		if err != nil {
			return nil, err
		}
		file, err := os.Create(filepath.Join(d.path, name))
		if err != nil {
			return nil, err
		}
		d.files = append(d.files, file)
		to = append(to, file)
	}
	return io.MultiWriter(to...), nil
}

var (
	unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// fileName names a log after its machine. The name is the host's text, so it
// must not be able to leave the folder, name a device or be another's.
func (d *Dir) fileName(machine string) string {
	name := unsafeInName.ReplaceAllString(fmt.Sprintf("%.60s", machine), "_")
	for d.taken[strings.ToLower(name)] || deviceName.MatchString(name) {
		name += fmt.Sprintf("-%d", len(d.logs))
	}
	d.taken[strings.ToLower(name)] = true
	return name + ".rpt"
}

// write quotes a line as the game does. A failure sticks to the buffer, and Close reports it.
func (l *log) write(line string) {
	_, _ = l.out.WriteString(`"` + strings.ReplaceAll(line, `"`, `""`) + "\"\n")
}

// Close finishes the logs.
func (d *Dir) Close() error {
	var err error
	for _, l := range d.logs {
		err = errors.Join(err, l.out.Flush())
	}
	for _, file := range d.files {
		err = errors.Join(err, file.Close())
	}
	return err
}
