package mapstore

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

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
	for edition, want := range map[string][]game.Road{"ArmA2OA 7": {{Points: []game.Vec{{}, {X: 25}}, Kind: game.RoadTrack, Water: true}}, "Arma3 7": nil} {
		got, err := s.Roads("Sample", edition)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(edition, diff, err)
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
