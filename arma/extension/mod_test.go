//go:build slow && linux

// This waits for real processes to start and end. CI runs it, by "go test -tags slow".

package extension_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/testkit/armatest"
)

var modFolder = flag.String("mod-folder", "", "start the sidecar from this unpacked @winch, not from one built here")

func TestTheModStartsTheRealSidecarAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	port, lib, folder := reservePort(t), linux, *modFolder
	if folder == "" {
		lib, folder = makeMod(t, linux, sidecarProgram(t), port)
	} else {
		lib = useMod(t, linux, folder, port)
	}
	program, err := filepath.EvalSymlinks(filepath.Join(folder, "winch"))
	must(t, err)
	must(t, os.Chmod(program, 0o644)) // as FTP leaves it

	t.Run("two games", func(t *testing.T) {
		first, second := startMission(t, lib), startMission(t, lib)
		link := func(m *mission) int {
			t.Helper()
			equal(t, "the complaint", m.await(port), "")
			equal(t, "the answer to a world", m.ask('w', world), worldAnswer)
			ids := processesOf(program)
			equal(t, "the number of sidecars", len(ids), 1)
			return ids[0]
		}
		id := link(first)
		equal(t, "the second game's sidecar", link(second), id)
		equal(t, "its arguments", readFile(t, fmt.Sprint("/proc/", id, "/cmdline")), program+"\x00serve\x00--managed\x00")

		must(t, syscall.Kill(id, syscall.SIGKILL))
		equal(t, "the complaint", first.awaitComplaint(), "the sidecar was killed by signal 9")
		if link(first) == id {
			t.Error("it is the same process")
		}
	})
	t.Run("a mission", func(t *testing.T) { playUnderMod(t, startMission(t, lib), folder, port) })
	eventually(t, "the sidecar to exit", func() bool {
		time.Sleep(50 * time.Millisecond)
		return len(processesOf(program)) == 0
	})
	if log := readFile(t, filepath.Join(folder, "winch.log")); !strings.Contains(log, "OBSERVE = false") {
		t.Errorf("the log does not say how to switch on:\n%s", log)
	}
}

// playUnderMod is an admin's first match: the folder's own scripts observe, until he edits its settings.
func playUnderMod(t *testing.T, m *mission, folder string, port int) {
	addons, err := armatest.Unpack([]byte(readFile(t, filepath.Join(folder, install.Addon))))
	must(t, err)
	init := fmt.Appendf(nil, `waitUntil {!isNil "winch_fnc_run"}; winch_port = %d;`, port) // so that no fault can make it dial the default
	g := armatest.New(armatest.Config{
		Mission: fstest.MapFS{"init.sqf": {Data: init}}, Addons: addons, Arma3: true, World: "Testland",
		Extension: func(input string) string { return m.request('c', m.size, input) },
	})
	defer func() { must(t, g.Close()) }()
	car := g.NewGroup(g.Join("hc", true, game.Vec{})).AddCrewed("UAZ", game.Vec{X: 500, Y: 500})
	car.Up = -1
	playUntil := func(what string, done func() bool) {
		eventually(t, what, func() bool {
			g.Run(0.2)
			time.Sleep(5 * time.Millisecond) // or the game would leave the sidecar behind
			return done()
		})
	}
	playUntil("the link", func() bool { return len(g.Server.Lines("with policy adaptive; observing only")) > 0 })
	linkedAt := g.T
	playUntil("some time", func() bool { return g.T > linkedAt+20 })
	equal(t, "the car's up vector while winch observes", car.Up, -1)

	path := filepath.Join(folder, install.ModSettings)
	must(t, os.WriteFile(path, []byte(strings.Replace(readFile(t, path), "OBSERVE = true", "OBSERVE = false", 1)), 0o666))
	playUntil("the car to be righted", func() bool { return car.Up == 1 })
}
