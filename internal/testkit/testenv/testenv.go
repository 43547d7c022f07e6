// Package testenv holds what the tests of several packages need.
package testenv

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"
)

// Root returns the folder that holds go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			tb.Fatal("not inside the module")
		}
		dir = filepath.Dir(dir)
	}
}

// Shared returns the path of something in the folder "shared" beside the
// checkout, which holds material that the project may not carry. The test is
// skipped if it is absent.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs ../shared/%s", name)
	}
	return path
}

// Check runs a property test from a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Seeds returns how many to play: fewer with -short, which is for the race detector.
func Seeds(all, few uint64) uint64 {
	if testing.Short() {
		return few
	}
	return all
}

// Fuzz keeps the fuzzer from spending a minute on shrinking each input that reaches
// new code, unless -fuzzminimizetime asks for that. Each fuzz target calls it first.
func Fuzz(f *testing.F) {
	f.Helper()
	limit := flag.Lookup("test.fuzzminimizetime")
	if limit.Value.String() != limit.DefValue {
		return
	}
	err := limit.Value.Set("1x")
	if err != nil {
		f.Fatal(err)
	}
}
