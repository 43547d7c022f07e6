package mapstore

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/game"
)

func spots(xs ...float64) (places []game.Place) {
	for _, x := range xs {
		places = append(places, game.Place{Pos: game.Vec{X: x}, Age: x})
	}
	return places
}

func expect(t *testing.T, s *Store, want []game.Place) {
	t.Helper()
	got, err := s.Places("SAMPLE")
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestFormat1StillOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	s := Open(dir)
	expect(t, s, []game.Place{{Pos: game.Vec{X: 10, Y: 20}, Cause: game.CauseObstacle, Count: 2, Age: 30.5, Round: game.Vec{X: 4, Y: -3}}})
	for version, want := range map[string][]game.Road{"ArmA2OA 7": {{Points: []game.Vec{{}, {X: 25}}, Kind: game.RoadTrack, Water: true}}, "Arma3 7": nil} {
		got, err := s.Roads("Sample", version)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(version, diff, err)
		}
	}
}

func TestTwoMissionsOnOneMapKeepEachOthersSpots(t *testing.T) {
	s := Open(filepath.Join(t.TempDir(), "new"))
	expect(t, s, nil)
	start := spots(100, 200)
	if s.KeepPlaces("Sample", nil, start) != nil || s.KeepPlaces("Sample", start, spots(100, 200, 300, 400)) != nil || s.KeepPlaces("Sample", start, spots(100, 410, 500)) != nil {
		t.Fatal("not kept")
	}
	expect(t, s, spots(100, 300, 410, 500))
}

func TestTheOldestSpotsGoWhenThereAreTooMany(t *testing.T) {
	var xs []float64
	for i := range game.MaxPlaces + 1 {
		xs = append(xs, float64(100*i))
	}
	s := Open(t.TempDir())
	if s.KeepPlaces("Sample", nil, spots(xs[1:]...)) != nil || s.KeepPlaces("Sample", nil, spots(0)) != nil {
		t.Fatal("not kept")
	}
	expect(t, s, spots(xs[:game.MaxPlaces]...))
}

func TestAFileThatCannotBeUsedIsNamedAndNotLost(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "line 1: not a header",
		"{\"format\":1}\n":                 "line 2: not a world",
		"{\"format\":1}\n{\"type\":\"wor":  "line 2: type: not valid JSON: it is cut short",
		"{\"format\":2}\nanything":         "line 1: format 2 is of a later release",
		"{\"format\":1}\n" + negativeCount: "line 2: places[0].count: ",
	} {
		s := Open(t.TempDir())
		path := s.path("Sample", "places")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := s.Places("Sample"); got != nil || err == nil || !strings.HasPrefix(err.Error(), path+": "+want) {
			t.Errorf("%q: %v", text, err)
		}
		later := s.KeepPlaces("Sample", nil, spots(1)) != nil
		if !later {
			path += ".damaged"
		}
		if kept, err := os.ReadFile(path); string(kept) != text || err != nil || later != strings.Contains(want, "later") {
			t.Errorf("%q became %q, %v", text, kept, err)
		}
	}
}

const negativeCount = `{"type":"world","places":[{"pos":[0,0],"count":-1}]}`

func TestAFileThatAnEditorSavedReadsTheSame(t *testing.T) {
	s := Open(t.TempDir())
	if err := os.WriteFile(s.path("Sample", "places"), []byte("\ufeff{\"Format\": 1.0}\r\n\r\n{\"type\":\"world\",\"places\":[{\"pos\":[5,0],\"age\":5}]}"), 0o666); err != nil {
		t.Fatal(err)
	}
	expect(t, s, spots(5))
}

// Each Store has a lock file of its own open, as each of two processes would.
func TestSidecarsThatShareAFolderLoseNoneOfEachOthersSpots(t *testing.T) {
	const sidecars, each = 4, 5
	dir := t.TempDir()
	var running sync.WaitGroup
	for i := range sidecars {
		s := Open(dir)
		running.Go(func() {
			var had []game.Place
			for k := range each {
				has := slices.Concat(had, spots(float64(100*(i*each+k))))
				if err := s.KeepPlaces("Sample", had, has); err != nil {
					t.Error(err)
				}
				had = has
			}
		})
	}
	running.Wait()
	var want []game.Place
	for i := range sidecars * each {
		want = append(want, spots(float64(100*i))...)
	}
	expect(t, Open(dir), want)
}

func TestAMissionDoesNotUndoAnothersCount(t *testing.T) {
	s := Open(t.TempDir())
	once, often := []game.Place{{Count: 1, Age: 900}}, []game.Place{{Count: 3, Age: 5}}
	if err := errors.Join(s.KeepPlaces("Sample", once, often), s.KeepPlaces("Sample", once, once)); err != nil {
		t.Fatal(err)
	}
	expect(t, s, often)
}

func road(x float64) []game.Road { return []game.Road{{Points: []game.Vec{{X: x}}}} }

func TestEachVersionOfAMapKeepsItsOwnRoads(t *testing.T) {
	dir := t.TempDir()
	versions := []string{"ArmA2OA 7", "Arma3 7", ""}
	for i, version := range slices.Concat(versions, versions) {
		if err := Open(dir).KeepRoads("Sample", version, road(float64(i))); err != nil {
			t.Fatal(err)
		}
	}
	s := Open(dir)
	for i, version := range versions {
		got, err := s.Roads("Sample", version)
		if diff := cmp.Diff(road(float64(len(versions)+i)), got); diff != "" || err != nil {
			t.Error(version, diff, err)
		}
	}

	tomorrow := time.Now().Add(24 * time.Hour)
	if err := os.Chtimes(s.versionPath("Sample", "Arma3 7"), tomorrow, tomorrow); err != nil {
		t.Fatal(err)
	}
	for world, want := range map[string][]game.Road{"SAMPLE": road(4), "Sam": nil} {
		got, err := LatestRoads(dir, world)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(world, diff, err)
		}
	}
}

func TestOnlyTheTemporaryFilesOfAKillAreCleared(t *testing.T) {
	dir := t.TempDir()
	stays := map[string]bool{"a.roads.jsonl.123.tmp": false, "a.0a1b2c3d.roads.jsonl.4.tmp": false, "a.places.jsonl.9.tmp": false, "notes.1.tmp": true, "a.places.jsonl.damaged": true}
	for name := range stays {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	Open(dir)
	for name, want := range stays {
		if exists(filepath.Join(dir, name)) != want {
			t.Errorf("%s: should stay: %v", name, want)
		}
	}
}
