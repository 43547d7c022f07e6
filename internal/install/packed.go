package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/winch/winch/internal/install/pbo"
)

// A packed mission is an archive, changed in memory until it is saved.
type packed struct {
	file    string
	archive *pbo.Archive
}

// IntoPacked writes to out a copy of the packed mission in, with the adapter and its start line.
func IntoPacked(in, out string) (Outcome, error) {
	return repack(in, out, func(m mission) (Outcome, error) {
		o, start, err := install(m)
		if err == nil {
			err = o.addStart(m, start)
		}
		return o, err
	})
}

// FromPacked writes to out a copy of the packed mission in, without what IntoPacked added.
func FromPacked(in, out string) (Outcome, error) { return repack(in, out, uninstall) }

func repack(in, out string, change func(mission) (Outcome, error)) (Outcome, error) {
	file, archive, err := openArchive(in)
	if err != nil {
		return Outcome{}, err
	}
	defer file.Close()
	if err := checkOutput(in, out); err != nil {
		return Outcome{}, err
	}
	if archive.Find("mission.sqm") == nil {
		return Outcome{}, fmt.Errorf("%s has no mission.sqm, so it is not a mission; a mission inside a mod needs the server mod: winch install --server DIR", in)
	}
	o, err := change(packed{in, archive})
	if err != nil {
		return o, err
	}
	return o, save(archive, out)
}

func openArchive(path string) (*os.File, *pbo.Archive, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s: not a file; --out is only for a .pbo", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	archive, err := pbo.Read(file, info.Size())
	if err != nil {
		file.Close()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, archive, nil
}

// checkOutput refuses any file that is there, which covers the input under every name that it may have.
func checkOutput(in, out string) error {
	if !exists(out) {
		return nil
	}
	input, _ := os.Stat(in)
	output, err := os.Stat(out)
	switch {
	case err == nil && os.SameFile(input, output):
		return fmt.Errorf("--out %s is the mission itself, which is never written over", out)
	case err == nil && output.IsDir():
		return fmt.Errorf("--out %s is a folder; name the file, such as %s", out, filepath.Join(out, filepath.Base(in)))
	default:
		return fmt.Errorf("--out %s exists already; remove it, or choose another name", out)
	}
}

// save gives the file its name only when it is whole, so that a server never loads half a mission.
func save(archive *pbo.Archive, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(fmt.Sprintf("%s.%d.tmp", path, os.Getpid()))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(archive.Write(file), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return os.Rename(file.Name(), path)
}

func (p packed) path(name string) string {
	entry := p.archive.Find(name)
	if entry != nil {
		return entry.Name
	}
	return strings.ReplaceAll(name, "/", `\`)
}

func (p packed) read(name string) ([]byte, error) {
	entry := p.archive.Find(name)
	if entry == nil {
		return nil, fs.ErrNotExist
	}
	content, err := entry.Content(maxFile)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.file, err)
	}
	return content, nil
}

func (p packed) list() (names []string, _ error) {
	for _, entry := range p.archive.Entries {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if strings.HasPrefix(strings.ToLower(name), folder+"/") {
			names = append(names, name)
		}
	}
	return names, nil
}

func (p packed) write(name string, content []byte) error {
	p.archive.Put(name, content)
	return nil
}

func (p packed) remove(name string) error {
	p.archive.Remove(name)
	return nil
}
