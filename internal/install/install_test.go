package install

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/winch/winch/internal/files/safefile"
)

type files = map[string]string

func write(t *testing.T, dir string, all files) string {
	t.Helper()
	for name, text := range all {
		if err := safefile.Write(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func contents(t *testing.T, dir string) files {
	t.Helper()
	all := files{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if text, failed := os.ReadFile(filepath.Join(dir, name)); failed == nil {
			all[name] = string(text)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

func into(t *testing.T, dir string) Outcome {
	t.Helper()
	o, err := Into(dir)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestAnUpgradeReplacesOnlyWhatWinchWrote(t *testing.T) {
	dir := write(t, t.TempDir(), files{"init.sqf": "mine", "winch/mine.sqf": "mine"})
	into(t, dir)
	want := contents(t, dir)
	old := string(stamp([]byte("old\n"))) + "old\n"
	want["winch/settings.sqf"], want["winch/edited.sqf"] = "mine", old+"mine"
	want["winch/api.sqf"] = "\ufeff" + strings.ReplaceAll(want["winch/api.sqf"], "\n", "\r\n")
	write(t, write(t, dir, want), files{"winch/init.sqf": strings.ReplaceAll(old, "\n", "\r\n"), "winch/server/dropped.sqf": old})
	if o := into(t, dir); o.Changed != 2 || !maps.Equal(contents(t, dir), want) || want["init.sqf"] != "mine" || want["winch/mine.sqf"] != "mine" {
		t.Errorf("%d changed", o.Changed)
	}
	if o := into(t, dir); o.Changed != 0 {
		t.Errorf("%d changed again", o.Changed)
	}
}

func TestAMakersFileInTheWayStopsItAll(t *testing.T) {
	for name, text := range (files{"Init.sqf": "mine", "api.sqf": "", "selftest.sqf": string(stamp([]byte("old"))) + "edited", "settings.sqf": "rope = 5;"}) {
		before := files{"Winch/" + name: text}
		dir := write(t, t.TempDir(), before)
		if _, err := Into(dir); err == nil || !strings.Contains(err.Error(), filepath.Join("Winch", name)) || !maps.Equal(contents(t, dir), before) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestItNamesTheScriptThatEveryMachineRuns(t *testing.T) {
	for _, c := range []struct {
		mission         files
		init            string
		exists, started bool
	}{
		{files{}, "init.sqf", false, false},
		{files{"Init.sqf": "// " + Line}, "Init.sqf", true, false},
		{files{"init.sqf": "/*\n" + Line + "\n*/"}, "init.sqf", true, false},
		{files{"init.sqf": "", "initJIPCompatible.sqf": "WFBE_X = 1;"}, "initJIPCompatible.sqf", true, false},
		{files{"initJIPCompatible.sqf": ""}, "initJIPCompatible.sqf", true, false},
		{files{"initJIPCompatible.sqf": "", "init.sqf": "\ufeffx = 1;\r\n" + strings.ToUpper(Line)}, "init.sqf", true, true},
	} {
		if o := into(t, write(t, t.TempDir(), c.mission)); filepath.Base(o.Init) != c.init || o.InitExists != c.exists || o.Started != c.started {
			t.Errorf("%q: %+v", c.mission, o)
		}
	}
}

func TestAMissionThatLogsItsStartIsNotAnnouncedTwice(t *testing.T) {
	for init, want := range map[string]string{`diag_log "MISSINIT: "`: "winch_announce = false", "": "winch_announce = true"} {
		dir := write(t, t.TempDir(), files{"init.sqf": init})
		if into(t, dir); !strings.Contains(contents(t, dir)["winch/settings.sqf"], want) {
			t.Error("no", want)
		}
	}
}
