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
	old := string(stampOf([]byte("old\n"))) + "old\n" // as the first release stamped it
	dropped := string(stamp("winch/server/dropped.sqf", []byte("old\n"))) + "old\n"
	for _, name := range []string{"winch/api.sqf.bak", "winch/machine_before_upgrade/api.sqf", "winch/Copy of api.sqf"} {
		want[name], want[name+".old"] = want["winch/api.sqf"], old
	}
	want["winch/settings.sqf"], want["winch/edited.sqf"] = "mine", old+"mine"
	want["winch/api.sqf"] = "\ufeff" + strings.ReplaceAll(want["winch/api.sqf"], "\n", "\r\n")
	write(t, write(t, dir, want), files{"winch/init.sqf": strings.ReplaceAll(old, "\n", "\r\n"), "winch/server/dropped.sqf": dropped})
	o := into(t, dir)
	if o.Changed != 2 || !maps.Equal(contents(t, dir), want) || want["init.sqf"] != "mine" || want["winch/mine.sqf"] != "mine" {
		t.Errorf("%d changed", o.Changed)
	}
	o = into(t, dir)
	if o.Changed != 0 {
		t.Errorf("%d changed again", o.Changed)
	}
}

func TestAMakersFileInTheWayStopsItAll(t *testing.T) {
	for name, text := range (files{"Init.sqf": "mine", "api.sqf": "", "selftest.sqf": string(stampOf([]byte("old"))) + "edited", "settings.sqf": "rope = 5;"}) {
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
		{files{"init.sqf": `x = "scripts/*.sqf"; ` + Line + ` /* y */`}, "init.sqf", true, true},
		{files{"init.sqf": `x = "http://example.org ""a"""; ` + Line}, "init.sqf", true, true},
		{files{"init.sqf": "// it's \"odd\n" + Line}, "init.sqf", true, true},
		{files{"init.sqf": "/* never closed\n" + Line}, "init.sqf", true, false},
		{files{"init.sqf": "", "initJIPCompatible.sqf": "WFBE_X = 1;"}, "initJIPCompatible.sqf", true, false},
		{files{"initJIPCompatible.sqf": ""}, "initJIPCompatible.sqf", true, false},
		{files{"initJIPCompatible.sqf": "", "init.sqf": "\ufeffx = 1;\r\n" + strings.ToUpper(Line)}, "init.sqf", true, true},
	} {
		o := into(t, write(t, t.TempDir(), c.mission))
		if filepath.Base(o.Init) != c.init || o.InitExists != c.exists || o.Started != c.started {
			t.Errorf("%q: %+v", c.mission, o)
		}
	}
}

func TestAMissionThatLogsItsStartIsNotAnnouncedTwice(t *testing.T) {
	for init, want := range map[string]string{`diag_log "MISSINIT: "`: "winch_announce = false", "": "winch_announce = true"} {
		dir := write(t, t.TempDir(), files{"init.sqf": init})
		into(t, dir)
		if !strings.Contains(contents(t, dir)["winch/settings.sqf"], want) {
			t.Error("no", want)
		}
	}
}

func TestRemovalTakesOnlyWhatWinchWrote(t *testing.T) {
	want := files{"init.sqf": Line, "winch/mine.sqf": "mine"}
	dir := write(t, t.TempDir(), want)
	into(t, dir)
	installed := contents(t, dir)
	want["winch/settings.sqf"] = installed["winch/settings.sqf"] + "winch_port = 1;"
	want["winch/init.sqf"] = installed["winch/init.sqf"] + "edited"
	want["winch/server/api.sqf"] = installed["winch/api.sqf"]
	o, err := From(write(t, dir, want))
	if err != nil || !maps.Equal(contents(t, dir), want) || len(o.Kept) != 4 || !o.Started || exists(filepath.Join(dir, "winch", "machine")) {
		t.Errorf("%+v, %v", o, err)
	}
}

func TestAMissionOfTheFirstReleaseIsKnownAsWinchs(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../cmd/winch/testdata/stored/96c4ee8/mission")); err != nil {
		t.Fatal(err)
	}
	o, err := From(dir)
	if err != nil || o.Changed < len(firstRelease) || len(o.Kept) > 1 { // its settings are the maker's
		t.Errorf("%+v, %v", o, err)
	}
}
