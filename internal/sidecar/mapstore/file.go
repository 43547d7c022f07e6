package mapstore

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/jsonread"
	"github.com/winch/winch/internal/files/safefile"
	"github.com/winch/winch/internal/files/textfile"
	"github.com/winch/winch/session"
)

const (
	format   = 1
	maxFiles = 500
)

type header struct {
	// Format is a float because another program may have saved 1 as 1.0.
	Format float64 `json:"format"`
	// Version tells apart the maps of one name, as in two games.
	Version string `json:"edition,omitzero"`
}

// contents are those of one file.
type contents struct {
	header
	world game.World
}

var errLater = errors.New("is of a later release of winch; the file is left as it is")

// damagedError tells of a file whose text cannot be used.
type damagedError struct{ error }

// read returns nil for a file that is missing.
func read(path string) (*contents, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c, err := decode(bufio.NewReader(textfile.Decode(file)))
	if err == nil {
		return c, nil
	}
	err = fmt.Errorf("%s: %w", path, err)
	if errors.Is(err, errLater) {
		return nil, err
	}
	return nil, damagedError{err}
}

// readOrSetAside renames a damaged file, so that it is not written over.
func readOrSetAside(path string) (*contents, error) {
	c, err := read(path)
	if _, damaged := errors.AsType[damagedError](err); !damaged {
		return c, err
	}
	renameErr := os.Rename(path, path+".damaged")
	if renameErr != nil {
		return nil, errors.Join(err, renameErr)
	}
	return nil, fmt.Errorf("%w; the file is now named %s.damaged", err, filepath.Base(path))
}

// readToReplace fails if writing to the path would lose a file that could not be read.
func readToReplace(path string) (*contents, error) {
	c, err := readOrSetAside(path)
	if err != nil && !exists(path) {
		return nil, nil //nolint:nilerr // the damaged file has been set aside
	}
	return c, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func decode(r *bufio.Reader) (*contents, error) {
	var c contents
	line, err := r.ReadSlice('\n')
	if err == nil {
		err = json.Unmarshal(line, &c.header, jsonread.AnyCase)
	}
	switch {
	case err != nil || c.Format < 1:
		return nil, errors.New(`line 1: not a header such as {"format":1}`)
	case c.Format > format:
		return nil, fmt.Errorf("line 1: format %g %w", c.Format, errLater)
	}
	_ = r.UnreadByte() // the line end goes back, so that lines keep their numbers
	m, err := session.NewReader(r).Read()
	if _, bad := errors.AsType[*session.LineError](err); bad {
		return nil, err
	}
	if m.World == nil {
		return nil, errors.New("line 2: not a world")
	}
	c.world = *m.World
	_, err = session.New(engine.Options{}).Answer(m) // what the engine refuses would spoil every mission on the map
	return &c, err
}

func write(path, version string, world game.World) error {
	dir := filepath.Dir(path)
	entries, _ := os.ReadDir(dir) // if this fails, so does the write
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".jsonl" })
	if len(entries) >= maxFiles && !exists(path) {
		return fmt.Errorf("%s: holds the limit of %d files", dir, maxFiles)
	}
	var text bytes.Buffer
	if err := json.MarshalWrite(&text, header{format, version}); err != nil {
		return err
	}
	text.WriteByte('\n')
	if err := session.NewWriter(&text).WriteWorld(world); err != nil {
		return err
	}
	return safefile.Write(path, text.Bytes())
}
