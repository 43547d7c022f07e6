package recorder

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/winch/winch/game"
)

const limit = 2000

func start(t *testing.T, f *Folder, name string) *Recording {
	t.Helper()
	r, err := f.Start(game.World{Name: name}, time.Unix(0, 0))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// fill adds frames until the recording has so many bytes.
func fill(r *Recording, size int64) (err error) {
	for err == nil && r.size < size {
		err = r.Add(game.Frame{T: 1})
	}
	return err
}

func contents(t *testing.T, dir string) (names []string, size int) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "1970*"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil || !strings.HasSuffix(string(text), "}\n") {
			t.Fatalf("%s does not end in a whole line: %v", path, err)
		}
		names, size = append(names, strings.TrimPrefix(filepath.Base(path), "19700101T000000Z-")), size+len(text)
	}
	return names, size
}

func TestTheOldestRecordingsMakeRoomEvenAfterARestart(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "0-my-session.jsonl")
	if err := os.WriteFile(mine, make([]byte, 2*limit), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"A", "B", "B"} {
		f, err := Open(dir, limit)
		if err != nil {
			t.Fatal(err)
		}
		r := start(t, f, name)
		if fill(r, limit*0.4) != nil || r.Close() != nil {
			t.Fatal("not recorded")
		}
	}
	if names, size := contents(t, dir); size > limit || !slices.Equal(names, []string{"0001-b.jsonl", "0002-b.jsonl"}) {
		t.Error(names, size)
	}
	if _, err := os.Stat(mine); err != nil {
		t.Error("a file that is no recording was deleted")
	}
}

func TestMissionsUnderWayAreCutOffAndNeverDeleted(t *testing.T) {
	dir := t.TempDir()
	f, _ := Open(dir, limit)
	a, b := start(t, f, "../A"), start(t, f, "B")
	defer a.Close()
	defer b.Close()
	if err := fill(a, limit*0.6); err != nil {
		t.Fatal(err)
	}
	if err := fill(b, limit*0.6); err == nil || !strings.Contains(err.Error(), "fill the limit") {
		t.Error(err)
	}
	if _, err := f.Start(game.World{Name: "C"}, time.Unix(0, 0)); err == nil {
		t.Error("a third was started")
	}
	if names, size := contents(t, dir); size > limit || len(names) != 2 {
		t.Error(names, size)
	}
}

func TestOneThatCannotBeDeletedIsPassedOver(t *testing.T) {
	dir := t.TempDir()
	folder, err := Open(dir, 150) // room for two worlds
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for i := range 3 {
		r, err := folder.Start(game.World{}, time.Time{})
		if err != nil || r.Close() != nil {
			t.Fatal(err)
		}
		// A folder with something in it cannot be removed, even by root.
		paths = append(paths, r.Path())
		if i == 0 && errors.Join(os.Remove(r.Path()), os.MkdirAll(filepath.Join(r.Path(), "x"), 0o777)) != nil {
			t.Fatal("cannot replace the first")
		}
	}
	if _, err := os.Stat(paths[1]); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the second did not make room: %v", err)
	}
}
