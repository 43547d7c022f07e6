package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/internal/files/safefile"
)

// An unpacked mission is the path of its folder.
type unpacked string

func openFolder(dir string) (unpacked, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() {
		return "", fmt.Errorf("%s: not a folder; a packed mission (.pbo) needs --out and a name for its copy", dir)
	}
	if !exists(Find(dir, "mission.sqm")) && isServer(dir) {
		return "", fmt.Errorf("%s is a server's folder, not a mission's; write --server %[1]s", dir)
	}
	return unpacked(dir), nil
}

func isServer(dir string) bool {
	entries, _ := os.ReadDir(dir) // one that cannot be read fails later
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		name := strings.ToLower(e.Name())
		return name == ModFolder || strings.HasPrefix(name, "arma3server") || name == "arma2oaserver.exe"
	})
}

func (u unpacked) path(name string) string { return Find(string(u), name) }

func (u unpacked) read(name string) ([]byte, error) {
	file, err := os.Open(u.path(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if len(content) > maxFile {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", file.Name(), maxFile>>20)
	}
	return content, err
}

func (u unpacked) list() (names []string, err error) {
	err = fs.WalkDir(os.DirFS(u.path(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, folder+"/"+name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return names, err
}

func (u unpacked) write(name string, content []byte) error {
	return safefile.Write(u.path(name), content)
}

// remove also takes away the folders that it leaves empty.
func (u unpacked) remove(name string) error {
	if err := os.Remove(u.path(name)); err != nil {
		return err
	}
	for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
		removeIfEmpty(u.path(filepath.ToSlash(dir)))
	}
	return nil
}

// removeIfEmpty leaves a link to a folder, which os.Remove would take whatever the folder held.
func removeIfEmpty(dir string) {
	info, err := os.Lstat(dir)
	if err == nil && info.IsDir() {
		_ = os.Remove(dir) // fails if it is not empty
	}
}

// Find returns the path of a name in a folder. As in the game, what is there in another letter case counts.
func Find(dir, name string) string {
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := os.ReadDir(dir) // a missing folder has none
		exact := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == part })
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
		if !exact && i >= 0 {
			part = entries[i].Name()
		}
		dir = filepath.Join(dir, part)
	}
	return dir
}

// CheckFolder returns an error unless dir is a folder that can be read.
func CheckFolder(dir string) error {
	_, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such folder", dir)
	}
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
