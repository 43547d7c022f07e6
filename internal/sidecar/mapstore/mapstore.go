// Package mapstore keeps what the sidecar has learnt of each map in a folder,
// across restarts.
//
// A file has two lines: a header with the version of the format, and a world of
// the session protocol that holds only what is kept.
package mapstore

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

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
	// samePlace is how far apart, in metres, two missions may have seen one spot.
	samePlace = 25
)

// Store is the folder. It is safe for concurrent use.
type Store struct {
	dir string
	mu  sync.Mutex
}

// Open returns the store in a folder, which is made when there is something to keep.
func Open(dir string) *Store { return &Store{dir: dir} }

type header struct {
	Format float64 `json:"format"` // which another program may have saved as 1.0
	// Edition tells apart the maps of one name, as in two games.
	Edition string `json:"edition,omitzero"`
}

// Roads returns those kept for an edition of a map, or none.
func (s *Store) Roads(world, edition string) ([]game.Road, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h, kept, err := s.read(s.path(world, "roads"))
	if h.Edition != edition {
		return nil, err
	}
	return kept.Roads, err
}

// KeepRoads replaces a map's roads.
func (s *Store) KeepRoads(world, edition string, roads []game.Road) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := s.path(world, "roads")
	if _, _, err := s.read(path); errors.Is(err, errLater) {
		return err
	}
	return s.write(path, header{format, edition}, game.World{Name: world, Roads: roads})
}

// Places returns a map's trouble spots.
func (s *Store) Places(world string) ([]game.Place, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, kept, err := s.read(s.path(world, "places"))
	return kept.Places, err
}

// KeepPlaces stores the change from the spots that a mission had to those it
// has now. What other missions on the map have added meanwhile stays.
func (s *Store) KeepPlaces(world string, had, has []game.Place) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := s.path(world, "places")
	_, kept, err := s.read(path)
	if errors.Is(err, errLater) {
		return err
	}
	known := slices.Concat(had, has)
	places := slices.Concat(has, slices.DeleteFunc(kept.Places, func(p game.Place) bool {
		return slices.ContainsFunc(known, func(own game.Place) bool { return own.Pos.Dist(p.Pos) < samePlace })
	}))
	slices.SortStableFunc(places, func(a, b game.Place) int { return cmp.Compare(a.Age, b.Age) })
	return s.write(path, header{Format: format}, game.World{Name: world, Places: places[:min(len(places), game.MaxPlaces)]})
}

func (s *Store) path(world, what string) string {
	return filepath.Join(s.dir, safefile.Name(world)+"."+what+".jsonl")
}

var errLater = errors.New("is of a later release of winch; the file is left as it is")

// read takes a missing file for an empty one, and moves a damaged one aside so that it is not written over.
func (s *Store) read(path string) (header, game.World, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return header{}, game.World{}, nil
	} else if err != nil {
		return header{}, game.World{}, err
	}
	h, world, err := decode(bufio.NewReader(textfile.Decode(file)))
	_ = file.Close() // nothing was written
	if err == nil {
		return h, world, nil
	}
	if !errors.Is(err, errLater) && os.Rename(path, path+".damaged") == nil {
		err = fmt.Errorf("%w; the file is now named %s.damaged", err, filepath.Base(path))
	}
	return header{}, game.World{}, fmt.Errorf("%s: %w", path, err)
}

func decode(r *bufio.Reader) (h header, world game.World, err error) {
	line, err := r.ReadSlice('\n')
	switch {
	case err != nil || json.Unmarshal(line, &h, jsonread.AnyCase) != nil || h.Format < 1:
		return h, world, errors.New(`line 1: not a header such as {"format":1}`)
	case h.Format > format:
		return h, world, fmt.Errorf("line 1: format %g %w", h.Format, errLater)
	}
	_ = r.UnreadByte() // the line end, so that lines keep their numbers
	m, err := session.NewReader(r).Read()
	if _, bad := errors.AsType[*session.LineError](err); bad {
		return h, world, err
	} else if m.World == nil {
		return h, world, errors.New("line 2: not a world")
	}
	_, err = session.New(engine.Options{}).Answer(m) // what the engine refuses would spoil every mission on the map
	return h, *m.World, err
}

func (s *Store) write(path string, h header, world game.World) error {
	if files, _ := filepath.Glob(filepath.Join(s.dir, "*.jsonl")); len(files) >= maxFiles {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("%s: holds the limit of %d files", s.dir, maxFiles)
		}
	}
	var text bytes.Buffer
	if err := json.MarshalWrite(&text, h); err != nil {
		return err
	}
	text.WriteByte('\n')
	if err := session.NewWriter(&text).WriteWorld(world); err != nil {
		return err
	}
	return safefile.Write(path, text.Bytes())
}
