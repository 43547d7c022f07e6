package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// compress moves a file away and packs it with gzip, as logrotate does.
func compress(t *testing.T, path, packedPath string) {
	t.Helper()
	text, err := os.ReadFile(path)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(text) // to memory
	err = errors.Join(err, w.Close(), os.WriteFile(packedPath, packed.Bytes(), 0o666), os.Remove(path))
	if err != nil {
		t.Fatal(err)
	}
}

func TestFollowAFolderThroughRotationAndARestart(t *testing.T) {
	dir := t.TempDir()
	log := filepath.Join(dir, "server.rpt")
	add := func(path, team string) {
		f, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
		if err == nil {
			_, err = f.WriteString(`"AICOMSTAT|v2|EVENT|WEST|9|TARGET_ABANDON|team=` + team + `|town=Bor|cooldown=600"` + "\r\n")
		}
		if err := errors.Join(err, f.Close()); err != nil {
			t.Fatal(err)
		}
	}
	add(log, "A")

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // only so that a failure ends
	cmd := exec.CommandContext(ctx, "winch", "report", "--follow", "--json", dir)
	out, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { cancel(); _ = cmd.Wait() }()
	news := bufio.NewScanner(out)
	next := func(team string) {
		t.Helper()
		if !news.Scan() || !strings.Contains(news.Text(), `"team":"`+team+`"`) {
			t.Fatalf("got %q, want team %s", news.Text(), team)
		}
	}

	next("A")
	add(log, "B")
	next("B")
	add(log, "C")
	if err := os.Rename(log, log+".1"); err != nil {
		t.Fatal(err)
	}
	add(log, "D")
	next("C")
	next("D")
	add(log, "G")
	compress(t, log, log+".2.gz")
	add(log, "H")
	next("G")
	next("H")
	if err := os.Truncate(log, 0); err != nil {
		t.Fatal(err)
	}
	add(log, "E")
	next("E")
	add(filepath.Join(dir, "tomorrow.rpt"), "F")
	next("F")
}
