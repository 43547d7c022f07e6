package install

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/arma/mod"
	"github.com/winch/winch/internal/files/safefile"
	"github.com/winch/winch/internal/install/pbo"
)

// The mod's folder, and the files in it. The extension and the sidecar know these names too.
const (
	ModFolder   = "@winch"
	Addon       = "addons/winch.pbo"
	ModSettings = "winch.toml"
	CrashFile   = ".winch-crash"
)

// versionProperty marks the addon as winch's, and names the release that packed it.
const versionProperty = "winch"

var (
	libraries = []string{"winch.dll", "winch_x64.dll", "winch_x64.so"}
	programs  = []string{"winch", "winch.exe"}
)

// Parts says what the mod is made from.
type Parts struct {
	// Program is the path of the winch program, and Version is its version.
	Program, Version string
	// Extensions lists the folders in which to look for each library, in order.
	Extensions []string
}

// ModOutcome is what was done to the mod's folder.
type ModOutcome struct {
	Folder  string
	Changed int
	// Libraries lists those that an installed mod has, and Kept what a removal left.
	Libraries, Kept []string
}

// ModIn returns the mod's folder in a server's folder, or dir itself if that is the mod's.
func ModIn(dir string) string {
	full, _ := filepath.Abs(dir) // if that fails, dir is taken for the server's
	if strings.EqualFold(filepath.Base(full), ModFolder) || exists(Find(dir, Addon)) {
		return dir
	}
	return Find(dir, ModFolder)
}

// Server writes the mod into a server's folder, or brings it up to date. It keeps the settings that are there.
func Server(dir string, parts Parts) (ModOutcome, error) {
	o := ModOutcome{Folder: ModIn(dir)}
	if err := CheckFolder(dir); err != nil {
		return o, err
	}
	files, err := parts.files()
	if err != nil {
		return o, err
	}
	if err := checkModIsOwn(o.Folder, files); err != nil {
		return o, fmt.Errorf("nothing was installed: %w; move it away and run this again", err)
	}
	if !exists(Find(o.Folder, ModSettings)) {
		files[ModSettings] = mod.Settings
	}
	for _, name := range slices.Sorted(maps.Keys(files)) { // the addon first, since it marks the folder as winch's
		if err := o.update(name, files[name]); err != nil {
			return o, err
		}
	}
	for _, name := range libraries {
		if exists(Find(o.Folder, name)) {
			o.Libraries = append(o.Libraries, name)
		}
	}
	return o, nil
}

func (o *ModOutcome) update(name string, content []byte) error {
	path := Find(o.Folder, name)
	old, err := os.ReadFile(path)
	if err != nil || !bytes.Equal(old, content) {
		if err := safefile.Write(path, content); err != nil {
			return inUse(err)
		}
		o.Changed++
	}
	if name == "winch" {
		return os.Chmod(path, 0o755)
	}
	return nil
}

func inUse(err error) error {
	return fmt.Errorf("%w; if the game server or its sidecar is running, stop it and try again", err)
}

// files returns the addon, the program and the libraries that were found, by their names in the mod.
func (p Parts) files() (map[string][]byte, error) {
	program, err := os.ReadFile(p.Program)
	if err != nil {
		return nil, err
	}
	addon, err := PackAddon(p.Version)
	if err != nil {
		return nil, err
	}
	name := "winch"
	if bytes.HasPrefix(program, []byte("MZ")) {
		name = "winch.exe"
	}
	files := map[string][]byte{Addon: addon, name: program}
	for _, library := range libraries {
		i := slices.IndexFunc(p.Extensions, func(dir string) bool { return exists(filepath.Join(dir, library)) })
		if i < 0 {
			continue
		}
		files[library], err = os.ReadFile(filepath.Join(p.Extensions[i], library))
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// PackAddon returns winch.pbo: the mod's own scripts, and the adapter's.
func PackAddon(version string) ([]byte, error) {
	files := adapterFiles()
	delete(files, settings) // the mod's are in winch.toml
	delete(files, folder+"/init.sqf")
	for name, text := range embedded(mod.Files, "addon") {
		files[strings.TrimPrefix(name, "addon/")] = text
	}
	archive := pbo.Archive{Properties: []pbo.Property{{Name: "prefix", Value: mod.Prefix}, {Name: versionProperty, Value: version}}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		archive.Put(name, files[name])
	}
	var packed bytes.Buffer
	err := archive.Write(&packed)
	return packed.Bytes(), err
}

// AddonVersion returns the release that packed the addon in a mod's folder.
func AddonVersion(modFolder string) (string, error) {
	path := Find(modFolder, Addon)
	file, archive, err := openArchive(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	version := archive.Property(versionProperty)
	if version == "" {
		return "", fmt.Errorf("%s is of another mod called winch", path)
	}
	return version, nil
}

// checkModIsOwn refuses a folder that winch's addon does not mark, if it holds
// another addon or a file that would be replaced.
func checkModIsOwn(modFolder string, files map[string][]byte) error {
	if exists(Find(modFolder, Addon)) {
		_, err := AddonVersion(modFolder)
		return err
	}
	others, _ := os.ReadDir(Find(modFolder, "addons")) // a missing folder has none
	if len(others) > 0 {
		return fmt.Errorf("%s holds another mod", modFolder)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		old, err := os.ReadFile(Find(modFolder, name))
		if err == nil && !bytes.Equal(old, files[name]) {
			return fmt.Errorf("winch install did not write %s", Find(modFolder, name))
		}
	}
	return nil
}

// FromServer removes the mod from a server's folder. Edited settings, logs, recordings and state stay.
func FromServer(dir string) (ModOutcome, error) {
	o := ModOutcome{Folder: ModIn(dir)}
	if !exists(Find(o.Folder, Addon)) {
		return o, fmt.Errorf("nothing was removed, since %s has no @winch with its addon", dir)
	}
	if _, err := AddonVersion(o.Folder); err != nil {
		return o, fmt.Errorf("nothing was removed: %w", err)
	}
	names := slices.Concat(programs, libraries)
	text, _ := readText(unpacked(o.Folder), ModSettings) // one that cannot be read is kept
	if bytes.Equal(text, mod.Settings) {
		names = append(names, ModSettings)
	}
	trace, err := readText(unpacked(o.Folder), CrashFile)
	if err == nil && len(trace) == 0 {
		names = append(names, CrashFile)
	}
	for _, name := range append(names, Addon) { // the addon last, so that a removal that fails can be run again
		err := unpacked(o.Folder).remove(name)
		if err == nil {
			o.Changed++
		} else if !errors.Is(err, os.ErrNotExist) {
			return o, inUse(err)
		}
	}
	left, err := os.ReadDir(o.Folder)
	for _, entry := range left {
		o.Kept = append(o.Kept, filepath.Join(o.Folder, entry.Name()))
	}
	removeIfEmpty(o.Folder)
	return o, err
}
