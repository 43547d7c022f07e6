package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/winch/winch/internal/testenv"
)

// One seed of the courses whose remedies differ most. The whole takes minutes; see docs/adaptive-policy.md.
func TestAdaptiveOnTheProvingGround(t *testing.T) {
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
		courses, course, mode, driver string
		mostLost, mostTeleports       int
	}{
		{"", "wall-watched", "towns", "stubborn", 20, 0},
		{own, "deep-pocket", "waypoint", "stubborn", 60, 0},
		{own, "landing-watched", "towns", "willing", 20, 1},
	} {
		cmd := exec.CommandContext(t.Context(), "bash", run, winch, "--policies", "adaptive", "--seeds", "1", "--json",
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
		if got := report["adaptive"][c.course]; got.Arrived != 1 || got.Lost > c.mostLost || got.Teleports > c.mostTeleports || got.Seen > 0 {
			t.Errorf("%s: %+v", c.course, got)
		}
	}
}
