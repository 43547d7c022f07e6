// Package install puts the adapter into a mission, packed or not, writes the
// server mod, and takes each away again. It replaces and removes only files
// that it wrote itself and that nobody has edited.
package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/winch/winch/arma/adapter"
)

const (
	folder   = "winch"
	settings = folder + "/settings.sqf"
	maxFile  = 16 << 20
)

// A mission is a folder or an archive. Names have slashes and, as in the game, any letter case.
type mission interface {
	// path says where a file is or would be, for a message.
	path(name string) string
	// read returns a file's bytes, or fs.ErrNotExist.
	read(name string) ([]byte, error)
	// list returns the names of all the files under the adapter's folder.
	list() ([]string, error)
	write(name string, content []byte) error
	remove(name string) error
}

// Outcome is what was done, and what the mission's maker must know.
type Outcome struct {
	// Folder holds the adapter, and Settings is the maker's file in it.
	Folder, Settings string
	// Changed counts the files written or removed.
	Changed int
	// Kept lists the files that a removal left, since they are not winch's or have been edited.
	Kept []string
	// Init is the script that Line belongs in. Before an install, it may not have existed, or had the line already.
	Init                string
	InitExists, Started bool
	// NoMission is set if there is no mission.sqm, and there should be.
	NoMission bool
	// Known is set for a mission that has a preset.
	Known *Known
}

// Into installs the adapter in a mission's folder, or brings it up to date. It
// writes nothing at all if someone else's file is in the way.
func Into(dir string) (Outcome, error) {
	m, err := openFolder(dir)
	if err != nil {
		return Outcome{}, err
	}
	if err := checkBuildKeeps(dir); err != nil {
		return Outcome{}, err
	}
	o, _, err := install(m)
	return o, err
}

// From removes the adapter from a mission's folder.
func From(dir string) (Outcome, error) {
	m, err := openFolder(dir)
	if err != nil {
		return Outcome{}, err
	}
	return uninstall(m)
}

func survey(m mission) (Outcome, startScript, error) {
	start, err := findStart(m)
	known := recognize(m)
	o := Outcome{
		Folder: m.path(folder), Settings: m.path(settings), Known: known,
		Init: m.path(start.name), InitExists: start.exists, Started: start.started,
		NoMission: !has(m, "mission.sqm") && (known == nil || !known.built),
	}
	return o, start, err
}

func install(m mission) (Outcome, startScript, error) {
	o, start, err := survey(m)
	if err != nil {
		return o, start, err
	}
	files := shipped(start.announces)
	writes, err := outdated(m, files)
	if err != nil {
		return o, start, err
	}
	for _, name := range writes {
		if err := m.write(name, files[name]); err != nil {
			return o, start, err
		}
		o.Changed++
	}
	_, err = o.removeOwn(m, files)
	return o, start, err
}

func uninstall(m mission) (Outcome, error) {
	o, start, err := survey(m)
	if err != nil {
		return o, err
	}
	if err := o.removeStart(m, start); err != nil {
		return o, err
	}
	text, _ := readText(m, settings) // one that cannot be read is kept
	if isUneditedSettings(text) {
		if err := m.remove(settings); err != nil {
			return o, err
		}
		o.Changed++
	}
	o.Kept, err = o.removeOwn(m, nil)
	return o, err
}

// shipped returns the text of each of the adapter's files, by its name.
func shipped(missionAnnounces bool) map[string][]byte {
	files := adapterFiles()
	for name, text := range files {
		if name != settings {
			files[name] = append(stamp(name, text), text...)
		} else if missionAnnounces {
			files[name] = bytes.Replace(text, []byte("winch_announce = true"), []byte("winch_announce = false"), 1)
		}
	}
	return files
}

var definition = regexp.MustCompile(`(?m)^(winch_fnc_\w+) = `)

// adapterFiles returns the adapter's scripts, and one more that lists their functions. Arma 2 cannot list variables itself.
func adapterFiles() map[string][]byte {
	files := embedded(adapter.Files, folder)
	names := map[string]bool{}
	for _, text := range files {
		for _, match := range definition.FindAllSubmatch(text, -1) {
			names[string(match[1])] = true
		}
	}
	list := strings.Join(slices.Sorted(maps.Keys(names)), "\",\n\t\"")
	files[folder+"/functions.sqf"] = []byte("[\n\t\"" + list + "\"\n]\n")
	return files
}

// embedded returns the files under root, by their names. Reading what is built into the program cannot fail.
func embedded(files fs.FS, root string) map[string][]byte {
	all := map[string][]byte{}
	_ = fs.WalkDir(files, root, func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			all[name], _ = fs.ReadFile(files, name)
		}
		return nil
	})
	return all
}

// outdated returns the names of the files to write, in order.
func outdated(m mission, files map[string][]byte) ([]string, error) {
	var names, foreign []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text, err := readText(m, name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			names = append(names, name)
		case err != nil:
			return nil, err
		case name == settings && (bytes.Contains(text, []byte("winch_")) || has(m, folder+"/api.sqf")):
			// It is the maker's. Settings that name none of winch's, beside no adapter, are of something else called winch.
		case !isOwn(name, text):
			foreign = append(foreign, m.path(name))
		case !bytes.Equal(text, files[name]):
			names = append(names, name)
		}
	}
	if len(foreign) > 0 {
		return nil, fmt.Errorf("nothing was installed, since these are not winch's or have been edited; move them away and run it again:\n  %s", strings.Join(foreign, "\n  "))
	}
	return names, nil
}

// removeOwn removes winch's own unedited files but those in keep, and returns the paths of the files that are not its own.
func (o *Outcome) removeOwn(m mission, keep map[string][]byte) (others []string, err error) {
	names, err := m.list()
	if err != nil {
		return nil, err
	}
	kept := map[string]bool{}
	for name := range keep {
		kept[strings.ToLower(name)] = true
	}
	for _, name := range names {
		if kept[strings.ToLower(name)] {
			continue
		}
		text, _ := readText(m, name) // one that cannot be read is not winch's
		if !isOwn(name, text) {
			others = append(others, m.path(name))
			continue
		}
		if err := m.remove(name); err != nil {
			return nil, err
		}
		o.Changed++
	}
	return others, nil
}

func has(m mission, name string) bool {
	_, err := m.read(name)
	return !errors.Is(err, fs.ErrNotExist)
}
