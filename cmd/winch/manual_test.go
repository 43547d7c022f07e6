//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/internal/testkit/testenv"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	command    = regexp.MustCompile(`(?m)^ *(?:go run \./cmd/)?(winch .*?) *(?: #.*)?$`)
	mention    = regexp.MustCompile("`winch ([a-z]+)([^`]*)`")
	// These commands would reach a real sidecar, or write beside the program.
	checkedOnly = regexp.MustCompile(`^winch (status|pause|resume|doctor|serve --managed)\b`)
	flagName    = regexp.MustCompile(`--([a-z-]+)`)
)

func manual(t *testing.T) string {
	root := testenv.Root(t)
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	var all strings.Builder
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(text)
	}
	return all.String()
}

// The files that the examples speak of.
const workplace = `
	mkdir -p maps/chernarus MyMission.Chernarus MPMissions/MyMission.Chernarus
	echo '{"type":"FeatureCollection","features":[{"type":"Feature","geometry":{"type":"LineString","coordinates":[[0,0],[5000,0]]}}]}' >maps/chernarus/roads.geojson
	echo '{"type":"FeatureCollection","features":[{"type":"Feature","properties":{"name":"A"},"geometry":{"type":"Point","coordinates":[0,0]}},
		{"type":"Feature","properties":{"name":"B"},"geometry":{"type":"Point","coordinates":[5000,0]}}]}' >maps/chernarus/towns.geojson
	mkdir -p arma3/@winch
	touch arma3/@winch/winch_x64.so
	winch config >winch.toml
	winch sim --duration 5m --out out
	cp -r out logs
	cp out/*.rpt .
	cp server.rpt arma2oaserver.RPT
	cp hc1.rpt headless.RPT`

func TestEveryExampleInTheManualAndTheHelpRuns(t *testing.T) {
	examples := strings.Join(shellBlock.FindAllString(manual(t), -1), "\n")
	for _, cmd := range rootCommand().Commands() {
		examples += "\n" + cmd.Example
	}
	var lines []string
	for _, match := range command.FindAllStringSubmatch(examples, -1) {
		lines = append(lines, match[1])
	}
	slices.Sort(lines)
	if len(lines) < 30 {
		t.Fatal(lines)
	}
	dir := t.TempDir()
	for _, line := range append([]string{workplace}, slices.Compact(lines)...) {
		out, err := runExample(dir, line)
		if err != nil {
			t.Errorf("%s: %v\n%s", line, err, out)
		}
	}
}

// runExample shortens matches and takes ports of its own, by flags that override the example's. It stops what would run for ever.
func runExample(dir, line string) (stderr []byte, err error) {
	listens := strings.HasPrefix(line, "winch serve") && !checkedOnly.MatchString(line) && !strings.Contains(line, "--stdio")
	live := strings.HasPrefix(line, "winch sim") && strings.Contains(line, "--live")
	switch {
	case checkedOnly.MatchString(line):
		line = checkedOnly.ReplaceAllString(line, "$0 --help") // only its flags are checked
	case live:
		line += " --metrics 127.0.0.1:0"
	case listens:
		line += " --listen 127.0.0.1:0 --metrics 127.0.0.1:0 --state state"
	case strings.HasPrefix(line, "winch compare"):
		line += " --seeds 2 --duration 5m"
	case strings.HasPrefix(line, "winch sim"):
		line += " --duration 5m"
	}
	endless := listens || live || strings.Contains(line, "--follow")
	if endless {
		line = "exec " + line
	}
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir = dir
	pipe, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	r := bufio.NewReader(pipe)
	_, err = r.Peek(1)
	if err == nil && endless {
		_ = cmd.Process.Signal(os.Interrupt) // it may have failed already
	}
	stderr, _ = io.ReadAll(r)
	return stderr, cmd.Wait()
}

func TestTheManualMentionsOnlyCommandsAndFlagsThatExist(t *testing.T) {
	root := rootCommand()
	root.InitDefaultCompletionCmd()
	for _, match := range mention.FindAllStringSubmatch(manual(t), -1) {
		cmd, _, err := root.Find(match[1:2])
		if err != nil {
			t.Error(err)
			continue
		}
		for _, flag := range flagName.FindAllStringSubmatch(match[2], -1) {
			if cmd.Flags().Lookup(flag[1]) == nil {
				t.Errorf("%s: no %s", match[0], flag[0])
			}
		}
	}
}
