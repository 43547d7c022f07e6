//go:build slow

// These take half a minute. CI runs them, by "go test -tags slow".

package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/winch/winch/internal/testkit/testenv"
)

// courseResult is a row of the proving ground's report.
type courseResult struct {
	Arrived, Teleports, Harm int
	Lost                     int `json:"median_lost_s"`
	Seen                     int `json:"seen_teleports"`
	Blocked                  int `json:"blocked_tows"`
}

// driveCourse runs one seed of a course. It is one of the proving ground's own if file is empty, and else one in that file of testdata.
func driveCourse(t *testing.T, policy, file, course string, flags ...string) courseResult {
	t.Helper()
	run := testenv.Shared(t, "proving-ground/run")
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("needs Node.js and npm")
	}
	winch, err := exec.LookPath("winch") // put there by TestMain
	if err != nil {
		t.Fatal(err)
	}
	args := append([]string{run, winch, "--policies", policy, "--seeds", "1", "--json", "--only", course}, flags...)
	if file != "" {
		args = append(args, "--courses", filepath.Join("testdata", file))
	}
	cmd := exec.CommandContext(t.Context(), "bash", args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var report map[string]map[string]courseResult
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	return report[policy][course]
}

// The proving ground is a host whose physics and JSON are not ours. These are
// the courses whose remedies differ most; docs/measurements.md has the whole.
func TestProvingGround(t *testing.T) {
	for _, c := range []struct {
		policy, file, course, mode, driver string
		maxLost, maxTeleports              int
	}{
		{"reference", "", "roof", "towns", "willing", 30, 0},
		{"reference", "", "pond", "towns", "willing", 800, 1},
		{"adaptive", "", "wall-watched", "towns", "stubborn", 20, 0},
		{"adaptive", "courses.mjs", "deep-pocket", "waypoint", "stubborn", 60, 0},
		{"adaptive", "courses.mjs", "landing-watched", "towns", "willing", 20, 1},
	} {
		got := driveCourse(t, c.policy, c.file, c.course, "--mode", c.mode, "--driver", c.driver)
		if got.Arrived != 1 || got.Lost > c.maxLost || got.Teleports > c.maxTeleports || got.Seen > 0 {
			t.Errorf("%s: %+v", c.course, got)
		}
	}
}

func TestSightedProvingGround(t *testing.T) {
	for _, c := range []struct {
		file, course, vehicle string
		maxLost, teleports    int
	}{
		{"", "alley", "truck", 35, 0},
		{"", "behind-a-hill", "car", 40, 1},
		{"sighted-courses.mjs", "narrow-bridge", "truck", 20, 0},
	} {
		got := driveCourse(t, "adaptive", c.file, c.course, "--sighted", "--mode", "waypoint", "--driver", "stubborn", "--vehicle", c.vehicle)
		if got.Arrived != 1 || got.Lost > c.maxLost || got.Teleports != c.teleports || got.Seen+got.Harm+got.Blocked > 0 {
			t.Errorf("%s: %+v", c.course, got)
		}
	}
}
