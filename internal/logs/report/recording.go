package report

import (
	"cmp"
	"errors"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/internal/logs/trace"
	"github.com/winch/winch/rpt"
	"github.com/winch/winch/session"
)

// replay turns a recording into the lines that each machine would have logged.
// Their numbers are those of the frames that gave them.
type replay struct {
	*Reader
	server  *Log
	clients map[string]*Log // of the current mission, by machine
	world   string
	traces  trace.Recorder
	// teams is how many the last frame had, at the game time lastT.
	teams int
	lastT float64
}

// replay runs the engine on a recording. After its first world, a line that cannot be used counts as damaged.
func (r *Reader) replay(recording io.Reader, server *Log) error {
	p := &replay{Reader: r, server: server}
	defer p.keepTraces()
	lines := session.NewReader(recording)
	s := session.New(engine.Options{})
	for {
		var answer session.Answer
		message, err := lines.Read()
		if err == nil {
			answer, err = s.Answer(message)
		}
		bad, isBad := errors.AsType[*session.LineError](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case isBad && s.Engine() != nil:
			server.Add(&logscan.Line{Number: bad.Line, Text: bad.Err.Error(), Damaged: true})
		case err != nil:
			return err
		case message.World != nil:
			p.startMission(message)
		default:
			p.addFrame(message, answer.Result)
		}
	}
}

func (p *replay) startMission(message session.Message) {
	p.keepTraces()
	p.world, p.clients = message.World.Name, map[string]*Log{}
	p.teams = 0
	p.announce(p.server, game.Server, message.Line)
	towns := message.World.Towns
	p.server.current().towns = towns[:min(len(towns), maxTowns)]
	p.keepRoads(message.World.Roads)
}

func (p *replay) announce(l *Log, machine string, number int) {
	line := logscan.Line{Number: number}
	line.Token, line.Mission = rpt.TokenMission, filepath.Base(p.server.name)
	line.World, line.Machine, line.Placed = p.world, machine, true
	l.Add(&line)
}

// logOf returns a machine's log for the current mission.
func (p *replay) logOf(machine string, number int) *Log {
	if machine == game.Server {
		return p.server
	}
	if p.clients[machine] == nil {
		l := NewLog(p.server.name, p.Filter)
		l.machine = machine
		p.announce(l, machine, number)
		p.clients[machine] = l
		server := p.server.current()
		server.clients = append(server.clients, l.current())
	}
	return p.clients[machine]
}

func (p *replay) addFrame(message session.Message, result engine.Result) {
	frame := message.Frame
	server := p.server.current()
	// The frames give the team-hours under either policy, and more exactly than WASPSCALE does.
	watched := server.watched.total + float64(p.teams)*(frame.T-p.lastT)
	for _, event := range result.Events {
		line := logscan.Line{Number: message.Line, Text: rpt.Line(event)}
		err := line.Parse(line.Text)
		if err == nil { // or else it is a debug line
			p.logOf(event.Machine, message.Line).Add(&line)
		}
	}
	for _, refusal := range frame.Refused {
		complaint := "the game refused a command: " + cmp.Or(refusal.Reason, "no reason given")
		server.complaints.add(complaint, Source{File: p.server.name, Line: message.Line, Text: complaint})
	}
	server.last = int(math.Round(frame.T / 60))
	server.watched = watchedTime{total: watched}
	p.teams, p.lastT = len(frame.Teams), frame.T
	p.keepRoads(frame.Roads)
	if p.ForPage {
		p.traces.Step(*frame, result)
	}
}

func (p *replay) keepTraces() {
	const maxTraces = 2000 // the latest are kept
	p.Traces = append(p.Traces, p.traces.Incidents()...)
	p.Traces = slices.Delete(p.Traces, 0, max(0, len(p.Traces)-maxTraces))
	p.traces = trace.Recorder{}
}

func (p *replay) keepRoads(roads []game.Road) {
	if !p.ForPage || len(roads) == 0 {
		return
	}
	if p.Roads == nil {
		p.Roads = map[string][]game.Road{}
	}
	p.Roads[strings.ToLower(p.world)] = mapped(roads, func(road game.Road) game.Road {
		road.Points = slices.Clone(road.Points) // a frame's memory is used again
		return road
	})
}
