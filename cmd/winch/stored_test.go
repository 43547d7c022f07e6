package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/mapstore"
)

const released = "testdata/stored/96c4ee8"

func TestWhatUsersStoredStillOpens(t *testing.T) {
	stored, err := filepath.Abs("testdata/stored")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  stored,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"cmpdir": compareFolders},
		Setup: func(env *testscript.Env) error {
			env.Setenv("STORED", stored)
			return os.CopyFS(filepath.Join(env.WorkDir, "released"), os.DirFS(released))
		},
	})
}

// compareFolders fails the script unless two folders hold the same files.
func compareFolders(ts *testscript.TestScript, _ bool, args []string) {
	contents := func(dir string) map[string]string {
		files := map[string]string{}
		ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(dir)), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[path] = ts.ReadFile(filepath.Join(dir, path))
			}
			return err
		}))
		return files
	}
	diff := cmp.Diff(contents(args[0]), contents(args[1]))
	if diff != "" {
		ts.Fatalf("%s", diff)
	}
}

func TestTheReleasedMapFilesOpenWhole(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS(released+"/state"))
	if err != nil {
		t.Fatal(err)
	}
	store := mapstore.Open(dir)

	road := game.Road{Kind: game.RoadPlain}
	for x := 0.0; x <= 500; x += 25 {
		road.Points = append(road.Points, game.Vec{X: x})
	}
	roads, err := store.Roads("Sample", "ArmA2OA 7")
	if err != nil || !cmp.Equal(roads, []game.Road{road}) {
		t.Errorf("roads: %v, %v", roads, err)
	}

	spot := game.Place{Pos: game.Vec{X: 100}, Cause: game.CauseObstacle, Count: 1, Age: 52}
	spots, err := store.Places("Sample")
	if err != nil || !cmp.Equal(spots, []game.Place{spot}) {
		t.Errorf("trouble spots: %v, %v", spots, err)
	}
}
