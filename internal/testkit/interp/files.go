package interp

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

func addFiles(t *Table) {
	Unary(t, "loadFile", func(s *Script, name String) (Value, error) {
		text, err := readFile(s.Machine.files, string(name))
		return String(text), err
	})
	for command, marks := range map[string]bool{"preprocessFile": false, "preprocessFileLineNumbers": true} {
		Unary(t, command, func(s *Script, name String) (Value, error) {
			text, err := preprocess(s.Machine.files, string(name), marks)
			return String(text), err
		})
	}
}

// Load preprocesses and compiles a file of the mission, named as a script would name it.
func (m *Machine) Load(name string) (*Code, error) {
	text, err := preprocess(m.files, name, true)
	if err != nil {
		return nil, err
	}
	return m.table.Compile(name, text)
}

// readFile follows a path of backslashes in any case. Like Arma 2, it knows no "..".
func readFile(files fs.FS, name string) (string, error) {
	missing := fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	if files == nil {
		return "", missing
	}
	if all, ok := files.(WithAddons); ok && strings.HasPrefix(name, `\`) {
		files, name = all.Addons, name[1:]
	}
	found := "."
	for part := range strings.SplitSeq(name, `\`) {
		entries, _ := fs.ReadDir(files, found) // what cannot be listed holds nothing
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
		if i < 0 {
			return "", missing
		}
		found = path.Join(found, entries[i].Name())
	}
	data, err := fs.ReadFile(files, found)
	return string(data), err
}
