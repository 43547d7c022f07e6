package install

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/internal/install/pbo"
)

func pack(t *testing.T, all files) string {
	t.Helper()
	archive := &pbo.Archive{Properties: []pbo.Property{{Name: "prefix", Value: "co10.Altis"}}}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		archive.Put(name, []byte(all[name]))
	}
	path := filepath.Join(t.TempDir(), "co10.Altis.pbo")
	if err := save(archive, path); err != nil {
		t.Fatal(err)
	}
	return path
}

func unpack(t *testing.T, path string) files {
	t.Helper()
	file, archive, err := openArchive(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	all := files{"prefix": archive.Property("prefix")}
	for _, entry := range archive.Entries {
		content, _ := entry.Content(maxFile)
		all[strings.ReplaceAll(entry.Name, `\`, "/")] = string(content)
	}
	return all
}

func bytesOf(t *testing.T, path string) string {
	return contents(t, filepath.Dir(path))[filepath.Base(path)]
}

func TestAPackedMissionGainsTheAdapterAndLosesItAgain(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"", "", addedLine},
		{"init.sqf", "", addedLine + "\n"},
		{"Init.sqf", "\ufeff#include \"a\"\r\ncaf\xe9", "\ufeff" + addedLine + "\r\n#include \"a\"\r\ncaf\xe9"},
		{"initJIPCompatible.sqf", "WFBE_X = 1;\n", addedLine + "\nWFBE_X = 1;\n"},
		{"init.sqf", "x = 1;" + Line, "x = 1;" + Line},
	} {
		want := files{"mission.sqm": "\x00raP", "Scripts/caf\xe9.sqf": "mine", "winch/rope.sqf": "mine"}
		if c.name == "" {
			c.name = "init.sqf"
		} else {
			want[c.name] = c.before
		}
		in := pack(t, want)
		original := bytesOf(t, in)
		for _, step := range []struct {
			do       func(in, out string) (Outcome, error)
			from, to string
		}{{IntoPacked, "", "1"}, {IntoPacked, "1", "2"}, {FromPacked, "2", "3"}} {
			o, err := step.do(in+step.from, in+step.to)
			if err != nil {
				t.Fatal(err)
			}
			if step.to == "1" && o.Started != (c.before == c.after) {
				t.Errorf("%q: had the line: %t", c.before, o.Started)
			}
		}
		for name, text := range shipped(false) {
			want[name] = string(text)
		}
		want[c.name], want["prefix"] = c.after, "co10.Altis"
		if got := unpack(t, in+"1"); !maps.Equal(got, want) {
			t.Errorf("%q became %q", c.before, got[c.name])
		}
		if bytesOf(t, in) != original || bytesOf(t, in+"2") != bytesOf(t, in+"1") || bytesOf(t, in+"3") != original {
			t.Errorf("%q: the input changed, a second install changed it, or removal did not restore it", c.before)
		}
	}
}

func TestARefusalWritesNothing(t *testing.T) {
	for want, all := range map[string]files{
		"not a mission":      {"config.cpp": ""},
		"not plain text":     {"mission.sqm": "", "init.sqf": "\xff\xfex\x00"},
		`winch\init.sqf`:     {"mission.sqm": "", "winch/init.sqf": "mine"},
		"limit of 16 MiB":    {"mission.sqm": "", "init.sqf": strings.Repeat(" ", maxFile+1)},
		"never written over": {"mission.sqm": ""},
	} {
		in := pack(t, all)
		out := in + ".new"
		if want == "never written over" {
			if err := os.Link(in, out); err != nil {
				t.Fatal(err)
			}
		}
		before := contents(t, filepath.Dir(in))
		_, err := IntoPacked(in, out)
		if err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(contents(t, filepath.Dir(in)), before) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
