package doctor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/winch/winch/internal/install"
)

// The command's own test, in cmd/winch, has the other checks.
func TestASidecarOfAnotherFolderOrReleaseIsAProblem(t *testing.T) {
	server := t.TempDir()
	o, err := install.Server(server, install.Parts{Program: "doctor.go", Version: "v2"})
	if err != nil {
		t.Fatal(err)
	}
	own := filepath.Join(o.Folder, install.ModSettings)
	for _, c := range []struct {
		version, settings string
		level             Level
		text              string
	}{
		{"v2", own, OK, "this mod's"},
		{"v1", own, Problem, "is v1, but the mod is v2"},
		{"v2", "", Problem, "not this mod's"},
		{"v2", filepath.Join(os.TempDir(), "absent", "winch.toml"), Problem, "not this mod's"},
	} {
		checkup, _ := New(server)
		checkup.CheckRunning(c.version, c.settings)
		if got := checkup.Findings[0]; got.Level != c.level || !strings.Contains(got.Text, c.text) {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}
