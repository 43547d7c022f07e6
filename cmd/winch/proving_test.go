package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/winch/winch/internal/testkit/testenv"
)

// The proving ground is a host whose physics and JSON are not ours. This is one
// seed of the courses whose remedies differ most; docs/measurements.md has the whole.
func TestProvingGround(t *testing.T) {
	run := testenv.Shared(t, "proving-ground/run")
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("needs Node.js and npm")
	}
	winch, err := exec.LookPath("winch") // put there by TestMain
	if err != nil {
		t.Fatal(err)
	}
	own, err := filepath.Abs("testdata/courses.mjs")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		policy, courses, course, mode, driver string
		mostLost, mostTeleports               int
	}{
		{"reference", "", "roof", "towns", "willing", 30, 0},
		{"reference", "", "pond", "towns", "willing", 800, 1},
		{"reference", "", "dead-driver", "waypoint", "willing", 800, 0},
		{"adaptive", "", "wall-watched", "towns", "stubborn", 20, 0},
		{"adaptive", own, "deep-pocket", "waypoint", "stubborn", 60, 0},
		{"adaptive", own, "on-a-corner", "waypoint", "willing", 35, 0},
		{"adaptive", own, "long-wall", "towns", "willing", 30, 0},
		{"adaptive", own, "landing-watched", "towns", "willing", 20, 1},
	} {
		cmd := exec.CommandContext(t.Context(), "bash", run, winch, "--policies", c.policy, "--seeds", "1", "--json",
			"--courses", c.courses, "--only", c.course, "--mode", c.mode, "--driver", c.driver)
		cmd.Stderr = t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		var report map[string]map[string]struct {
			Arrived, Teleports int
			Lost               int `json:"median_lost_s"`
			Seen               int `json:"seen_teleports"`
		}
		if err := json.Unmarshal(out, &report); err != nil {
			t.Fatal(err)
		}
		if got := report[c.policy][c.course]; got.Arrived != 1 || got.Lost > c.mostLost || got.Teleports > c.mostTeleports || got.Seen > 0 {
			t.Errorf("%s: %+v", c.course, got)
		}
	}
}
