// Package sqfsession speaks the session protocol as SQF values, which a mission
// writes with str and reads with compile. docs/sqf-protocol.md gives the messages.
package sqfsession

import (
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/textfile"
	"github.com/winch/winch/internal/sidecar/sqf"
	"github.com/winch/winch/internal/sidecar/survey"
	"github.com/winch/winch/session"
)

// Hello is how the first line of such a session starts.
const Hello = `["hello"`

const protocolVersion = 1

// Keeper is what a link needs of the sidecar.
type Keeper interface {
	// Roads returns those kept for a version of a map, if any.
	Roads(world, version string) []game.Road
	KeepRoads(world, version string, roads []game.Road)
	// Broken is told of each thing that was left out of a frame.
	Broken(error)
}

// Link is one end of a connection with a mission. Each message that Read
// returns, and each *session.LineError, must be answered before the next Read.
type Link struct {
	lines  *textfile.Lines
	out    io.Writer
	keeper Keeper
	reader sqf.Reader
	text   []byte

	// offered and frame are the mission and the frame that await their answers.
	// Until then they change nothing, since the engine may refuse them.
	mission, offered *mission
	frame            picture
}

// mission is what a link keeps between the messages of one world.
type mission struct {
	world, version string
	// asks names the settings whose values the mission wants to know.
	asks []string
	// values are theirs now, and valuesChanged is set until the mission has been told.
	values        sqf.Array
	valuesChanged bool
	hasRoads      bool
	// pieces are those of a survey under way, and roads a finished one's, which the next frame brings.
	pieces []survey.Piece
	roads  []game.Road
	last   picture
}

// New returns a link that reads from r and answers on w.
func New(r io.Reader, w io.Writer, keeper Keeper) *Link {
	return &Link{lines: textfile.NewLines(r), out: w, keeper: keeper}
}

// Read returns the next world or frame. It answers the other messages itself.
// A frame is good until the next Read.
func (l *Link) Read() (session.Message, error) {
	for {
		line, err := l.lines.Next()
		if err != nil && !errors.Is(err, textfile.ErrLongLine) {
			return session.Message{}, err
		}
		m := session.Message{Line: l.lines.Number()}
		var answer sqf.Array
		if err == nil {
			answer, err = l.decode(line, &m)
		}
		if err != nil {
			return session.Message{}, &session.LineError{Line: m.Line, Err: err}
		}
		if answer == nil {
			return m, nil
		}
		if err := l.write(answer); err != nil {
			return session.Message{}, err
		}
	}
}

// decode fills m, or returns the answer to a message that is not for the engine.
func (l *Link) decode(line []byte, m *session.Message) (answer sqf.Array, err error) {
	r := &l.reader
	r.Reset(line)
	r.Enter()
	kind := r.Need("type").Text()
	r.Whole()
	switch {
	case kind == "hello":
		if v := r.Need("version").Count(); v != protocolVersion {
			r.Fail("this sidecar speaks version %d, not %d", protocolVersion, v)
		}
		return sqf.Array{"winch", protocolVersion}, finish(r)
	case kind == "world":
		m.World, l.offered = readWorld(r)
		err = finish(r)
		if err == nil {
			m.World.Roads = l.keeper.Roads(l.offered.world, l.offered.version)
		}
		return nil, err
	case kind != "frame" && kind != "roads":
		r.Fail(`%.40q is not "hello", "world", "roads" or "frame"`, kind)
	case l.mission == nil:
		r.Fail("%q needs a world before it", kind)
	case kind == "roads":
		return sqf.Array{"roads"}, l.takeRoads(r)
	default:
		l.frame.read(r, &l.mission.last)
		l.frame.Roads = l.mission.roads
		m.Frame = new(l.frame.Frame)
	}
	return nil, finish(r)
}

func finish(r *sqf.Reader) error {
	r.Whole()
	r.Leave()
	return r.Close()
}

func (l *Link) takeRoads(r *sqf.Reader) error {
	m := l.mission
	pieces := readPieces(r.Need("pieces"), m.pieces)
	last := r.Need("last").Bool()
	if err := finish(r); err != nil {
		return err
	}
	m.pieces = pieces
	if !last {
		return nil
	}
	roads, err := survey.Join(pieces)
	m.pieces = nil
	if err != nil {
		return fmt.Errorf("pieces: %w", err)
	}
	m.roads, m.hasRoads = roads, true
	if len(roads) > 0 {
		l.keeper.KeepRoads(m.world, m.version, roads)
	}
	return nil
}

// WriteAnswer answers the message last read. The world in it must hold the settings in force.
func (l *Link) WriteAnswer(a session.Answer) error {
	if a.World != nil {
		l.mission = l.offered
		l.mission.values = l.mission.askedValues(a.World.Settings)
		l.mission.hasRoads = len(a.World.Roads) > 0
		return l.write(l.mission.worldAnswer())
	}
	l.mission.last, l.frame, l.mission.roads = l.frame, l.mission.last, nil
	for _, err := range l.mission.last.broken {
		l.keeper.Broken(&session.LineError{Line: l.lines.Number(), Err: err})
	}
	// Every release of the adapter takes a world's answer at any time, so that is how it hears
	// of new settings. It stands in for an empty answer, and restarts any survey.
	if l.mission.valuesChanged && len(a.Commands)+len(a.Events) == 0 {
		l.mission.valuesChanged, l.mission.pieces = false, nil
		return l.write(l.mission.worldAnswer())
	}
	return l.write(frameAnswer(a))
}

// SettingsChanged gives the settings that are in force from now on, as a world would hold them.
func (l *Link) SettingsChanged(settings map[string]any) {
	values := l.mission.askedValues(settings)
	if !reflect.DeepEqual(values, l.mission.values) {
		l.mission.values, l.mission.valuesChanged = values, true
	}
}

// WriteError answers a line that could not be used.
func (l *Link) WriteError(err error) error { return l.write(sqf.Array{"error", err.Error()}) }

func (l *Link) write(answer sqf.Array) error {
	l.text = append(sqf.Append(l.text[:0], answer), '\n')
	_, err := l.out.Write(l.text)
	return err
}
