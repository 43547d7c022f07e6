//go:build linux

package extension_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/testkit/armatest"
)

// The adapter's own tests have a stand-in for the library. Here every part is the one that ships.
func TestTheAdapterRightsACarThroughTheLibraryAndARestartedSidecar(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, port, dir := startMission(t, lib), reservePort(t), t.TempDir()
		_, err := install.Into(dir)
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, "init.sqf"), fmt.Appendf(nil, "%s winch_port = %d;", install.Line, port), 0o666))
		g := armatest.New(armatest.Config{Mission: os.DirFS(dir), World: "Testland", Extension: func(input string) string {
			return m.request('c', 100, input)
		}})
		defer func() { must(t, g.Close()) }()
		car := g.NewGroup(g.Server).AddCrewed("UAZ", game.Vec{X: 500, Y: 500})
		for range 2 {
			s := startSidecar(t, port)
			car.Up = -1
			eventually(t, "the car to be righted", func() bool {
				g.Run(0.2)
				time.Sleep(5 * time.Millisecond) // or the game would leave the sidecar behind, and every command be late
				return car.Up == 1
			})
			s.kill()
		}
		if len(g.Server.Lines("linked to the sidecar")) != 2 || len(g.Server.Lines("refused"))+len(g.Server.Lines("the extension says")) > 0 {
			t.Error(g.Server.Log)
		}
	})
}
