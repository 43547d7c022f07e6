// Package install puts the adapter into a mission's folder.
package install

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/winch/winch/arma/adapter"
	"github.com/winch/winch/internal/files/safefile"
	"github.com/winch/winch/internal/files/textfile"
)

// Line starts the adapter.
const Line = `call compile preprocessFileLineNumbers "winch\init.sqf";`

const (
	folder   = "winch"
	settings = folder + "/settings.sqf"
	maxFile  = 16 << 20
)

// Outcome is what was done, and what the mission's maker must know.
type Outcome struct {
	// Folder holds the adapter, and Settings is the maker's file in it.
	Folder, Settings string
	// Changed counts the files written or removed.
	Changed int
	// Init is the script that Line belongs in. It may not exist, or have the line already.
	Init                string
	InitExists, Started bool
	// NoMission is set if the folder has no mission.sqm, and WASP if the mission has a recovery of its own.
	NoMission, WASP bool
}

// Into installs the adapter or brings it up to date. It writes only files that
// are missing or that it wrote itself, and nothing at all if another is in the way.
func Into(mission string) (Outcome, error) {
	if info, err := os.Stat(mission); err != nil {
		return Outcome{}, err
	} else if !info.IsDir() {
		return Outcome{}, fmt.Errorf("%s: not a folder; a packed mission (.pbo) must be unpacked first", mission)
	}
	o := Outcome{Folder: find(mission, folder), Settings: find(mission, settings), NoMission: !exists(find(mission, "mission.sqm"))}
	start, err := o.readInit(mission)
	if err != nil {
		return o, err
	}
	shipped, err := plan(mission, bytes.Contains(start, []byte("MISSINIT")))
	if err != nil {
		return o, err
	}
	// Settings that name none of winch's, beside no adapter, are of something else called winch.
	if text, _ := read(o.Settings); exists(o.Settings) && (bytes.Contains(text, []byte("winch_")) || exists(find(mission, folder+"/api.sqf"))) {
		delete(shipped, o.Settings)
	}
	writes, err := outdated(shipped)
	for _, path := range writes {
		if err == nil {
			err = safefile.Write(path, shipped[path])
			o.Changed++
		}
	}
	if err == nil {
		err = o.removeOld(shipped)
	}
	return o, err
}

var (
	comment = regexp.MustCompile(`(?s:/\*.*?\*/)|//.*`)
	starts  = regexp.MustCompile(`(?i)["']winch\\init\.sqf["']`)
)

// readInit picks the script that every machine runs first, and returns the text of all that it might be.
func (o *Outcome) readInit(mission string) (all []byte, err error) {
	o.Init = find(mission, "init.sqf")
	for _, path := range []string{o.Init, find(mission, "initJIPCompatible.sqf")} {
		if !exists(path) {
			continue
		}
		text, err := textfile.Read(path, maxFile)
		if err != nil {
			return nil, err
		}
		text = comment.ReplaceAll(text, nil)
		started, wasp := starts.Match(text), bytes.Contains(text, []byte("WFBE_"))
		if !o.InitExists || !o.Started && (started || wasp) {
			o.Init, o.InitExists, o.Started = path, true, started
		}
		o.WASP, all = o.WASP || wasp, append(all, text...)
	}
	return all, nil
}

// plan returns the text of each file, by its path.
func plan(mission string, logsItsStart bool) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(adapter.Files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := adapter.Files.ReadFile(name)
		if name != settings {
			text = append(stamp(text), text...)
		} else if logsItsStart {
			text = bytes.Replace(text, []byte("winch_announce = true"), []byte("winch_announce = false"), 1)
		}
		files[find(mission, name)] = text
		return err
	})
}

// outdated returns the paths to write, in order.
func outdated(shipped map[string][]byte) (paths []string, err error) {
	var foreign []string
	for path, want := range shipped {
		switch text, err := read(path); {
		case errors.Is(err, fs.ErrNotExist):
			paths = append(paths, path)
		case err != nil:
			return nil, err
		case !ours(text):
			foreign = append(foreign, path)
		case !bytes.Equal(text, want):
			paths = append(paths, path)
		}
	}
	if slices.Sort(foreign); len(foreign) > 0 {
		return nil, fmt.Errorf("nothing was installed, since these are not winch's or have been edited; move them away and run it again:\n  %s", strings.Join(foreign, "\n  "))
	}
	slices.Sort(paths)
	return paths, nil
}

// removeOld removes the unedited files that only an earlier release had.
func (o *Outcome) removeOld(shipped map[string][]byte) error {
	return filepath.WalkDir(o.Folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || shipped[path] != nil || !entry.Type().IsRegular() {
			return err
		}
		if text, _ := read(path); ours(text) { // one that cannot be read is not ours
			o.Changed++
			return os.Remove(path)
		}
		return nil
	})
}

// stamp returns the first line of a file of winch's own, by which it is known again.
func stamp(body []byte) []byte {
	return fmt.Appendf(nil, "// Written by winch install, which replaces it. Your part is settings.sqf. Checksum %08x\n", crc32.ChecksumIEEE(body))
}

func ours(text []byte) bool {
	_, body, _ := bytes.Cut(text, []byte("\n"))
	return bytes.HasPrefix(text, stamp(body))
}

// read undoes what version control and editors do to a file without changing it.
func read(path string) ([]byte, error) {
	text, err := textfile.Read(path, maxFile)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// find returns the path of a name in a folder. As in the game, what is there in another letter case counts.
func find(dir, name string) string {
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := os.ReadDir(dir) // a missing folder has none
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); i >= 0 {
			part = entries[i].Name()
		}
		dir = filepath.Join(dir, part)
	}
	return dir
}
