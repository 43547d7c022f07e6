package adapter_test

import (
	"context"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/mapstore"
	"github.com/winch/winch/internal/testkit/armatest"
	"github.com/winch/winch/internal/testkit/interp"
)

// sidecar is the real one, which a test can stop and start.
type testSidecar struct {
	armatest.Extension
	tb      testing.TB
	config  sidecar.Config
	address string
	stop    func()
}

func newSidecar(tb testing.TB) *testSidecar {
	s := &testSidecar{tb: tb, config: sidecar.Config{MaxHosts: 4, Patience: time.Minute, Maps: mapstore.Open(tb.TempDir())}}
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
	// troubled lets the log have complaints.
	troubled bool
}

func at(x, y float64) game.Vec { return game.Vec{X: x, Y: y} }

// The road runs east from start to finish.
var start, finish = at(1000, 1000), at(4000, 1000)

const referencePolicy = `winch_settings = [["POLICY", "reference"]];`

func open(tb testing.TB, s setup) *stage {
	tb.Helper()
	dir := tb.TempDir()
	if s.Mission != nil && os.CopyFS(dir, s.Mission) != nil {
		tb.Fatal("cannot copy the mission")
	}
	o, err := install.Into(dir)
	if err != nil {
		tb.Fatal(err)
	}
	settings, _ := os.ReadFile(o.Settings)
	if os.WriteFile(o.Settings, append(settings, s.settings...), 0o666) != nil || os.WriteFile(filepath.Join(dir, "init.sqf"), []byte(install.Line+s.init), 0o666) != nil {
		tb.Fatal("cannot write the mission")
	}
	if s.sidecar == nil {
		s.sidecar = newSidecar(tb)
	}
	if s.Extension == nil {
		s.Extension = s.sidecar.Call
	}
	if s.Roads == nil {
		s.Roads = terrain.New("", nil, []game.Road{{Points: []game.Vec{start, finish}}}).Roads
	}
	s.Mission, s.World = os.DirFS(dir), "Testland"
	g := armatest.New(s.Config)
	tb.Cleanup(func() {
		if err := g.Close(); err != nil {
			tb.Error(err)
		}
		if complaints := append(g.Server.Lines("winch: the sidecar refused"), g.Server.Lines("winch: the extension says")...); len(complaints) > 0 && !s.troubled {
			tb.Error(complaints)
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
	return s.text(`[["1", "`+do+`", 1e9, _this select 0, `+arguments+`, 0], 1e9] call winch_fnc_obey`, subject)
}
