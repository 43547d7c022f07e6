package safefile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNamesAreHarmlessAndDiffer(t *testing.T) {
	if got := Name("Chernarus_Summer"); got != "chernarus_summer" {
		t.Error(got)
	}
	taken := map[string]bool{}
	for _, text := range []string{"", ".", "..", "../x", `..\x`, "___x", "NUL", "com1", "Жук", "Жар", string(make([]byte, 999))} {
		name := Name(text)
		if taken[name] || unsafe.MatchString(name) || device.MatchString(name) || len(name) > 70 {
			t.Errorf("%q became %q", text, name)
		}
		taken[name] = true
	}
}

func TestAFailedWriteLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "folder", "file")
	if Write(path, []byte("old")) != nil || Write(path, []byte("new")) != nil || Write(filepath.Dir(path), nil) == nil {
		t.Fatal("only the write over a folder should fail")
	}
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(text) != "new" || len(entries) != 1 {
		t.Error(string(text), entries)
	}
}
