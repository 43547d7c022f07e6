package main

import (
	"encoding/json"
	"flag"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/winch/winch/internal/testenv"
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

// The proving ground is a host whose physics and JSON are not ours.
func TestProvingGround(t *testing.T) {
	run := testenv.Shared(t, "proving-ground/run")
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("needs Node.js and npm")
	}
	winch, err := exec.LookPath("winch") // put there by TestMain
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ course, mode string }{{"roof", "towns"}, {"pond", "towns"}, {"dead-driver", "waypoint"}} {
		cmd := exec.CommandContext(t.Context(), "bash", run, winch, "--policies", "none,reference", "--seeds", "1", "--only", c.course, "--mode", c.mode, "--json")
		cmd.Stderr = t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		var report map[string]map[string]struct{ Arrived int }
		if err := json.Unmarshal(out, &report); err != nil {
			t.Fatal(err)
		}
		if report["none"][c.course].Arrived != 0 || report["reference"][c.course].Arrived != 1 {
			t.Errorf("%s in mode %s: %s", c.course, c.mode, out)
		}
	}
}
