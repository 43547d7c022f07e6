package install

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func release(t *testing.T, version string) Parts {
	dir := write(t, t.TempDir(), files{"program": "MZ" + version, "winch.dll": version})
	return Parts{Program: filepath.Join(dir, "program"), Version: version, Extensions: []string{t.TempDir(), dir}}
}

func TestTheModIsUpgradedAndRemovedRoundTheAdminsFiles(t *testing.T) {
	dir := t.TempDir()
	if _, err := Server(dir, release(t, "v1")); err != nil {
		t.Fatal(err)
	}
	admins := files{"@winch/winch.toml": "OBSERVE = false", "@winch/winch.log": "", "@winch/state/altis.roads.jsonl": ""}
	o, err := Server(filepath.Join(write(t, dir, admins), "@winch"), release(t, "v2"))
	version, _ := AddonVersion(o.Folder)
	got := contents(t, dir)
	if err != nil || o.Changed != 3 || version != "v2" || got["@winch/winch.exe"] != "MZv2" || !slices.Equal(o.Libraries, []string{"winch.dll"}) {
		t.Errorf("%+v, %q, %v", o, version, err)
	}
	o, err = FromServer(write(t, dir, files{"@winch/" + CrashFile: ""}))
	if err != nil || len(o.Kept) != 3 || !maps.Equal(contents(t, dir), admins) {
		t.Errorf("%+v, %v", o, err)
	}
}

func TestAnotherModCalledWinchIsLeftAlone(t *testing.T) {
	addon := bytesOf(t, pack(t, files{"config.cpp": ""}))
	for _, theirs := range []files{{"@Winch/Addons/winch.pbo": addon}, {"@winch/addons/rope.pbo": addon}, {"@winch/winch.dll": "theirs"}} {
		dir := write(t, t.TempDir(), theirs)
		_, installing := Server(dir, release(t, "v1"))
		_, removing := FromServer(dir)
		if installing == nil || !strings.Contains(installing.Error(), "move it away") || removing == nil || !maps.Equal(contents(t, dir), theirs) {
			t.Errorf("%v; %v", installing, removing)
		}
	}
}
