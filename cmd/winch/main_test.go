package main

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/winch/winch/internal/testkit/testenv"
)

var update = flag.Bool("update", false, "write the expected output in the scripts afresh")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"winch": main}) }

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true, UpdateScripts: *update})
}

func TestRealMaps(t *testing.T) {
	terrains := testenv.Shared(t, "data/terrain")
	testscript.Run(t, testscript.Params{Dir: "testdata/real", Setup: func(env *testscript.Env) error {
		env.Setenv("TERRAINS", terrains)
		return nil
	}})
}
