// Package mapstore keeps what the sidecar has learnt of each map in a folder,
// across restarts. Several sidecars may share the folder.
//
// A file has two lines: a header with the number of the format, and a world of
// the session protocol that holds only what is kept.
package mapstore

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/files/safefile"
)

// samePlace is how far apart, in metres, two missions may have seen one spot.
const samePlace = 25

// Store is the folder. It is safe for concurrent use.
type Store struct {
	dir string
	mu  sync.Mutex
}

// Open returns the store in a folder, which is made when there is something to
// keep. It clears away the temporary files of a sidecar that was killed.
func Open(dir string) *Store {
	s := &Store{dir: dir}
	s.clearTemporaries()
	return s
}

// Roads returns the roads that are kept for a version of a map, or none.
func (s *Store) Roads(world, version string) ([]game.Road, error) {
	defer s.lockToRead()()
	first, err := readOrSetAside(s.path(world, "roads"))
	if first != nil && first.Version == version {
		return first.world.Roads, nil
	}
	other, otherErr := readOrSetAside(s.versionPath(world, version))
	if other != nil && other.Version == version {
		return other.world.Roads, err
	}
	return nil, errors.Join(err, otherErr)
}

// KeepRoads replaces the roads of a version of a map. The first version to be
// surveyed gets the file MAP.roads.jsonl, and each other has a checksum in its name.
func (s *Store) KeepRoads(world, version string, roads []game.Road) error {
	unlock, err := s.lockToWrite()
	if err != nil {
		return err
	}
	defer unlock()
	path := s.path(world, "roads")
	old, err := readToReplace(path)
	if err == nil && old != nil && old.Version != version {
		path = s.versionPath(world, version)
		_, err = readToReplace(path)
	}
	if err != nil {
		return err
	}
	return write(path, version, game.World{Name: world, Roads: roads})
}

// LatestRoads returns the roads of whichever version of a map was surveyed
// last, or none. It changes nothing in the folder.
func LatestRoads(dir, world string) ([]game.Road, error) {
	ofWorld := regexp.MustCompile(`^` + safefile.Name(world) + `(\.[0-9a-f]{8})?\.roads\.jsonl$`)
	var latest string
	var written time.Time
	entries, _ := os.ReadDir(dir) // a folder that is not there has no roads
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && ofWorld.MatchString(entry.Name()) && info.ModTime().After(written) {
			latest, written = entry.Name(), info.ModTime()
		}
	}
	if latest == "" {
		return nil, nil
	}
	kept, err := read(filepath.Join(dir, latest))
	if kept == nil {
		return nil, err
	}
	return kept.world.Roads, nil
}

// Places returns a map's trouble spots.
func (s *Store) Places(world string) ([]game.Place, error) {
	defer s.lockToRead()()
	kept, err := readOrSetAside(s.path(world, "places"))
	if kept == nil {
		return nil, err
	}
	return kept.world.Places, nil
}

// KeepPlaces stores the change from the spots that a mission had to those that
// it has now. What other missions on the map have added meanwhile stays.
func (s *Store) KeepPlaces(world string, had, has []game.Place) error {
	unlock, err := s.lockToWrite()
	if err != nil {
		return err
	}
	defer unlock()
	path := s.path(world, "places")
	kept, err := readToReplace(path)
	if err != nil {
		return err
	}
	var stored []game.Place
	if kept != nil {
		stored = kept.world.Places
	}
	return write(path, "", game.World{Name: world, Places: merge(stored, had, has)})
}

// merge applies a mission's change to the stored spots, and keeps the newest that fit.
func merge(stored, had, has []game.Place) []game.Place {
	places := slices.Clone(has)
	for _, theirs := range stored {
		same := func(own game.Place) bool { return own.Pos.Dist(theirs.Pos) < samePlace }
		i := slices.IndexFunc(has, same)
		switch {
		case i >= 0 && theirs.Count > places[i].Count:
			places[i] = theirs // it has trapped more vehicles in another mission
		case i < 0 && !slices.ContainsFunc(had, same):
			places = append(places, theirs)
		}
	}
	slices.SortStableFunc(places, func(a, b game.Place) int { return cmp.Compare(a.Age, b.Age) })
	return places[:min(len(places), game.MaxPlaces)]
}

func (s *Store) path(world, what string) string {
	return filepath.Join(s.dir, safefile.Name(world)+"."+what+".jsonl")
}

func (s *Store) versionPath(world, version string) string {
	return s.path(world, fmt.Sprintf("%08x.roads", crc32.ChecksumIEEE([]byte(version))))
}
