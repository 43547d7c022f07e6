package adapter_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/mapstore"
	"github.com/winch/winch/internal/sidecar/sqfsession"
	"github.com/winch/winch/internal/testkit/armatest"
	"github.com/winch/winch/internal/testkit/interp"
	"github.com/winch/winch/session"
)

// testSidecar is the real one, which a test can stop and start.
type testSidecar struct {
	armatest.Extension
	tb      testing.TB
	config  sidecar.Config
	address string
	stop    func()
}

func newSidecar(tb testing.TB) *testSidecar {
	s := &testSidecar{tb: tb, config: sidecar.Config{Maps: mapstore.Open(tb.TempDir())}}
	s.config.Log = slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	s.Dial = func() (net.Conn, error) {
		if s.address == "" {
			return nil, net.ErrClosed
		}
		return net.Dial("tcp", s.address)
	}
	s.start()
	return s
}

func (s *testSidecar) start() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.tb.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { sidecar.New(s.config).Serve(ctx, listener) })
	s.address, s.stop = listener.Addr().String(), func() { cancel(); serving.Wait(); s.address = ""; s.Drop() }
	s.tb.Cleanup(s.stop)
}

// lastFrame returns the newest that was sent.
func (s *testSidecar) lastFrame() string {
	for _, message := range slices.Backward(s.Sent) {
		if strings.HasPrefix(message, `["frame"`) {
			return message
		}
	}
	return ""
}

// stage is a mission into which winch was installed as a user would.
type stage struct {
	*armatest.Game
	testing.TB
	sidecar *testSidecar
}

type setup struct {
	armatest.Config
	// settings is added to settings.sqf, and init to init.sqf.
	settings, init string
	sidecar        *testSidecar
	// troubled lets the log have complaints, and the scripts errors.
	troubled bool
	// released leaves the mission as it is, with the adapter that it has.
	released bool
}

func at(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }

// The road runs east from start to finish.
var start, finish = at(1000, 1000), at(4000, 1000)

const referencePolicy = `winch_settings = [["POLICY", "reference"]];`

// installInto returns the files of a mission, or of an empty folder, after winch install.
func installInto(tb testing.TB, mission fs.FS) fstest.MapFS {
	tb.Helper()
	dir := tb.TempDir()
	if mission != nil && os.CopyFS(dir, mission) != nil {
		tb.Fatal("cannot copy the mission")
	}
	_, err := install.Into(dir)
	if err != nil {
		tb.Fatal(err)
	}
	files, folder := fstest.MapFS{}, os.DirFS(dir)
	err = fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = &fstest.MapFile{}
			files[path].Data, err = fs.ReadFile(folder, path)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// plainInstall is done once, for the hundreds of stages that need no other.
var plainInstall struct {
	sync.Once
	files fstest.MapFS
}

// installed returns the mission of a setup.
func installed(tb testing.TB, s setup) fs.FS {
	tb.Helper()
	plainInstall.Do(func() { plainInstall.files = installInto(tb, nil) })
	files := maps.Clone(plainInstall.files)
	if s.Mission != nil {
		files = installInto(tb, s.Mission)
	}
	const settings = "winch/settings.sqf"
	files[settings] = &fstest.MapFile{Data: slices.Concat(files[settings].Data, []byte(s.settings))}
	files["init.sqf"] = &fstest.MapFile{Data: []byte(install.Line + s.init)}
	return files
}

func open(tb testing.TB, s setup) *stage {
	tb.Helper()
	if !s.released {
		s.Mission = installed(tb, s)
	}
	if s.sidecar == nil {
		s.sidecar = newSidecar(tb)
	}
	if s.Extension == nil {
		s.Extension = s.sidecar.Call
	}
	if s.Roads == nil {
		s.Roads = terrain.New("", nil, []game.Road{{Points: []game.Vec{start, finish}}}).Roads
		// The sidecar has these already, which saves a survey. 61 of their nodes are near the map's centre.
		err := s.sidecar.config.Maps.KeepRoads("Testland", map[bool]string{false: "ArmA2OA 61", true: "Arma3 61"}[s.Arma3], s.Roads)
		if err != nil {
			tb.Fatal(err)
		}
	}
	s.World = "Testland"
	g := armatest.New(s.Config)
	tb.Cleanup(func() {
		err := g.Close()
		complaints := append(g.Server.Lines("winch: the sidecar refused"), g.Server.Lines("winch: the extension says")...)
		if !s.troubled && (err != nil || len(complaints) > 0) {
			tb.Errorf("%.700v %q", fmt.Sprint(err), complaints)
		}
		if tb.Failed() {
			tb.Logf("at %.1f, the end of the server's log:\n%s\nthe last frame: %.1000s", g.T, strings.Join(g.Server.Log[max(0, len(g.Server.Log)-12):], "\n"), s.sidecar.lastFrame())
		}
	})
	g.Run(1)
	return &stage{g, tb, s.sidecar}
}

// wedged adds a car that is on its way to the finish, and cannot drive until it is teleported.
func (s *stage) wedged(m *armatest.Machine, pos game.Vec) (*armatest.Group, *armatest.Object) {
	group := s.NewGroup(m)
	car := group.AddCrewed("UAZ", pos)
	group.AddWaypoint("MOVE", finish)
	car.Wedged, car.Dir = true, 90
	return group, car
}

// driving adds a vehicle at the start that is on its way to the finish, and has another waypoint after that.
func (s *stage) driving(class string) (*armatest.Group, *armatest.Object) {
	group := s.NewGroup(s.Server)
	vehicle := group.AddCrewed(class, start)
	vehicle.Dir = 90
	group.AddWaypoint("MOVE", finish)
	group.AddWaypoint("MOVE", at(4000, 2000))
	return group, vehicle
}

// atWall adds a car that has driven into a wall 8 m wide, and presses on against it.
func (s *stage) atWall() (*armatest.Group, *armatest.Object) {
	group, car := s.driving("UAZ")
	s.AddWall(at(1010, 996), at(1010, 1004), 2)
	s.Run(6)
	return group, car
}

// team returns what the last frame says of the first team.
func (s *stage) team() game.Team {
	s.Helper()
	return s.frame().Teams[0]
}

// frame returns the last one as the sidecar reads it.
func (s *stage) frame() game.Frame {
	s.Helper()
	return s.read(s.sidecar.lastFrame())
}

type noRoads struct{}

func (noRoads) Roads(_, _ string) []game.Road        { return nil }
func (noRoads) KeepRoads(_, _ string, _ []game.Road) {}
func (noRoads) Broken(error)                         {}

func (s *stage) read(frame string) game.Frame {
	s.Helper()
	link := sqfsession.New(strings.NewReader(`["world","",[],[]]`+"\n"+frame), io.Discard, noRoads{})
	world, _ := link.Read()
	_ = link.WriteAnswer(session.Answer{World: world.World})
	m, err := link.Read()
	if err != nil {
		s.Fatal(err)
	}
	return *m.Frame
}

func (s *stage) within(seconds float64, what string, done func() bool) {
	s.Helper()
	if !s.RunUntil(seconds, done) {
		s.Fatalf("not within %v s: %s", seconds, what)
	}
}

func (s *stage) expect(ok bool, what string, got ...any) {
	s.Helper()
	if !ok {
		s.Errorf("not so: %s %v", what, got)
	}
}

func (s *stage) logs(m *armatest.Machine, text string) func() bool {
	return func() bool { return len(m.Lines(text)) > 0 }
}

func (s *stage) sent(text string) bool {
	return slices.ContainsFunc(s.sidecar.Sent, func(message string) bool { return strings.Contains(message, text) })
}

func (s *stage) text(source string, this ...interp.Value) string {
	text, _ := s.Server.Do(source, this...).(interp.String)
	return string(text)
}

// obey has the server carry out a command at once, and returns why it did not.
func (s *stage) obey(do string, subject interp.Value, arguments string) string {
	return s.text(`[["77", "`+do+`", 1e9, _this select 0, `+arguments+`, 0], 1e9] call winch_fnc_obey`, subject)
}

// route has the server send a command on its way, to be dropped after five seconds.
func (s *stage) route(do string, subject *armatest.Object, arguments string) {
	s.Server.Do(`["77", "`+do+`", time + 5, _this select 0, `+arguments+`, 0] call winch_fnc_route`, subject)
}

func (s *stage) refused(reason string) bool {
	return s.sent(`[[55,55],` + s.text("str toArray (_this select 0)", armatest.Value(reason)) + `]`)
}

// quiet is a mission whose policy does nothing for minutes.
func quiet(t *testing.T) *stage { return open(t, setup{settings: referencePolicy}) }

// eachGame runs a test on a quiet mission of Arma 2 and of Arma 3.
func eachGame(t *testing.T, test func(s *stage)) {
	t.Helper()
	for name, arma3 := range map[string]bool{"Arma2": false, "Arma3": true} {
		t.Run(name, func(t *testing.T) {
			test(open(t, setup{settings: referencePolicy, Config: armatest.Config{Arma3: arma3}}))
		})
	}
}
