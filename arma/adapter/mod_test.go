package adapter_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/winch/winch/arma/adapter"
	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/testkit/armatest"
	"github.com/winch/winch/internal/testkit/interp"
)

// packedMod returns the files of winch.pbo.
func packedMod(tb testing.TB) fs.FS {
	tb.Helper()
	packed, _ := install.PackAddon("test")
	files, err := armatest.Unpack(packed)
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// underMod opens a mission that knows nothing of winch, unless one is given, on a server with the mod.
func underMod(tb testing.TB, config armatest.Config) *stage {
	tb.Helper()
	if config.Mission == nil {
		config.Mission = fstest.MapFS{"init.sqf": {}}
	}
	config.Addons = packedMod(tb)
	return open(tb, setup{Config: config, released: true})
}

// eachGameWithMod has CBA start the mod in Arma 2.
func eachGameWithMod(t *testing.T, mission fs.FS, test func(s *stage)) {
	t.Helper()
	for name, arma3 := range map[string]bool{"Arma2": false, "Arma3": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(underMod(t, armatest.Config{Mission: mission, Arma3: arma3, CBA: !arma3}))
		})
	}
}

func (s *stage) overturned(m *armatest.Machine, x float64) *armatest.Object {
	car := s.NewGroup(m).AddCrewed("UAZ", at(x, 2000))
	car.Up = -1
	return car
}

func TestTheModServesClientsThatHaveNoFiles(t *testing.T) {
	for name, config := range map[string]armatest.Config{
		"Arma3":          {Arma3: true},
		"Arma3 with CBA": {Arma3: true, CBA: true},
		"Arma2 with CBA": {CBA: true},
		"Arma2":          {Mission: fstest.MapFS{"init.sqf": {Data: []byte(`if (isServer) then {sleep 2; execVM "\winch_server\start.sqf"};`)}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := underMod(t, config)
			headless := s.Join("hc", true, start) // in the last case, before the mod starts
			s.within(10, "the link", s.logs(s.Server, "linked to the sidecar"))
			late := s.Join("late", false, at(3000, 3000))
			cars := []*armatest.Object{s.overturned(s.Server, 100), s.overturned(headless, 200), s.overturned(late, 300)}
			s.within(40, "each machine's car is righted", func() bool { return cars[0].Up+cars[1].Up+cars[2].Up == 3 })
			s.expect(len(s.Server.Lines("linked to the sidecar")) == 1 && headless.Scripts() == late.Scripts() && late.Scripts() <= 3, "it started once", late.Scripts())
			s.expect(!s.sent(s.text(`str toArray "adaptive"`)), "the policy is left to winch.toml")
			s.expect(late.Get("winch_fnc_serve") == nil, "a client has none of the server's scripts")

			empty := s.AddVehicle("UAZ", at(3003, 3000))
			empty.Up = -1
			s.Run(2)
			s.expect(late.Use("Flip Vehicle") == config.Arma3, "a player has the action, where it needs no file")
			if config.Arma3 {
				s.within(5, "his car is righted", func() bool { return empty.Up == 1 })
			}
		})
	}
}

func TestTheModReachesThoseWhoAreThereAsArma3Starts(t *testing.T) {
	sidecar := newSidecar(t)
	g := armatest.New(armatest.Config{Mission: fstest.MapFS{"init.sqf": {}}, Addons: packedMod(t), Arma3: true, World: "Testland", Extension: sidecar.Call})
	s := &stage{g, t, sidecar}
	car := s.overturned(s.Join("hc", true, start), 100)
	s.within(40, "the car is righted", func() bool { return car.Up == 1 })
	s.expect(g.Close() == nil, "no script has an error")
}

func TestAMissionWithItsOwnCopyIsNotServedTwice(t *testing.T) {
	for name, files := range map[string]fs.FS{
		"this release":  installed(t, setup{}),
		"first release": os.DirFS("../../cmd/winch/testdata/stored/96c4ee8/mission"),
	} {
		dir := t.TempDir()
		err := errors.Join(os.CopyFS(dir, files), os.WriteFile(filepath.Join(dir, "init.sqf"), []byte("sleep 3; "+install.Line), 0o666))
		if err != nil {
			t.Fatal(err)
		}
		mission := os.DirFS(dir)
		t.Run(name, func(t *testing.T) {
			eachGameWithMod(t, mission, func(s *stage) {
				headless := s.Join("hc", true, start)
				s.Run(1)
				s.expect(s.Server.Get("winch_fnc_run") == nil && headless.Get("winch_fnc_run") == nil, "the mod has started nothing")
				s.expect(len(s.Server.Lines("has its own copy")) == 1, "the log says why")
				car := s.overturned(headless, 100)
				s.within(40, "the mission's copy rights a car", func() bool { return car.Up == 1 })
				s.expect(len(s.Server.Lines("linked to the sidecar, with policy adaptive")) == 1, "there is one link, with the mission's settings")
			})
		})
	}
}

// intruder returns code that logs that word. In Arma 3 it is final, which is the harder case.
func (s *stage) intruder() interp.Value {
	if s.Arma3 {
		return s.Server.Do(`compileFinal "diag_log ""intruder"""`)
	}
	return s.Server.Do(`{diag_log "intruder"}`)
}

func TestCodeThatAClientBroadcastsIsNeverRun(t *testing.T) {
	list, _ := fs.ReadFile(packedMod(t), "winch_server/winch/functions.sqf")
	names := append(regexp.MustCompile(`winch_fnc_\w+`).FindAllString(string(list), -1), "winch_onRelease", "winch_onRecycle", "winch_answers", "winch_piece")
	test := func(s *stage) {
		headless := s.Join("hc", true, start)
		s.Run(3)
		for _, name := range names {
			s.Broadcast(name, s.intruder())
		}
		s.Run(1)
		group := s.NewGroup(s.Server)
		group.AddCrewed("UAZ", start)
		if s.text(`str (parsingNamespace getVariable "winch_ownCopy")`) == "false" {
			s.expect(s.obey("recycle", group, "[]") == "no hook", "under the mod, a hook that was broadcast counts as none")
		}
		car := s.overturned(headless, 100)
		s.within(40, "winch goes on", func() bool { return car.Up == 1 })
		s.expect(len(names) > 100 && len(s.Server.Lines("intruder"))+len(headless.Lines("intruder")) == 0, "none of it ran")
	}
	t.Run("mod", func(t *testing.T) { eachGameWithMod(t, nil, test) })
	t.Run("installed", func(t *testing.T) { eachGame(t, test) })
}

func TestCodeThatWasBroadcastBeforeAMachineJoinedIsNeverRun(t *testing.T) {
	eachGameWithMod(t, nil, func(s *stage) {
		late := s.Join("late", true, start)
		late.Set("winch_fnc_report", s.intruder()) // as the mission's public variables come, before any script runs
		s.Run(5)
		s.expect(len(late.Lines("intruder")) == 0, "none of it ran")
		s.expect((late.Get("winch_fnc_run") == nil) == s.Arma3 && (len(late.Lines("not started")) == 1) == s.Arma3, "winch starts unless the code is final, and then says so")
	})
}

// With no braces, && and || run a right side that turns out to be code, and isNil does so too.
func TestNoScriptRunsAValueByAccident(t *testing.T) {
	accident := regexp.MustCompile(`(&&|\|\|) +[^{ ]|isNil +\(`)
	for _, files := range []fs.FS{adapter.Files, packedMod(t)} {
		_ = fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, _ error) error {
			text, _ := fs.ReadFile(files, path) // a folder has none
			for line := range strings.Lines(string(text)) {
				if code, _, _ := strings.Cut(line, "//"); accident.MatchString(code) {
					t.Errorf("%s: %s", path, line)
				}
			}
			return nil
		})
	}
}

func TestOnlyTheLoggedInAdminCanPause(t *testing.T) {
	s := underMod(t, armatest.Config{Arma3: true})
	admin, other := s.Join("admin", false, start), s.Join("other", false, finish)
	paused := func() bool { return s.text("str (winch_link select 5)") == "true" }
	ask := func(m *armatest.Machine, request string) {
		m.Do(`winch_adminRequest = ` + request + `; publicVariableServer "winch_adminRequest"`)
		s.Run(1)
	}
	s.Run(6)
	ask(other, `" pause"`)
	s.expect(!admin.Use("Pause winch") && !paused(), "nobody can pause before a login")

	admin.Admin = true
	s.Run(6)
	ask(other, `" pause"`)
	ask(other, `{}`)
	s.expect(!other.Use("Pause winch") && !paused(), "another player cannot pause")
	s.expect(!admin.Use("Resume winch") && admin.Use("Pause winch"), "the admin can only pause")
	s.within(2, "the pause", paused)
	car := s.overturned(s.Server, 100)
	admin.Respawn(start)
	s.Run(25)
	s.expect(car.Up == -1 && !admin.Use("Pause winch") && admin.Use("Resume winch"), "nothing moves, and after a respawn he can resume")
	s.within(60, "the car is righted", func() bool { return car.Up == 1 })

	admin.Do(`oldKey = winch_adminKey`)
	admin.Admin = false
	s.Run(6)
	ask(admin, `oldKey + " pause"`)
	s.expect(!admin.Use("Pause winch") && !paused(), "his key is void once he has logged out")
}
