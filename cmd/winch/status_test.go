package main

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/winch/winch/internal/sidecar/live"
)

// tell runs a command against the sidecar, and returns its output or its error.
func (s *served) tell(args ...string) string {
	var out strings.Builder
	root := rootCommand()
	root.SetArgs(append([]string{args[0], "--metrics", s.pageAddress()}, args[1:]...))
	root.SetOut(&out)
	if err := root.Execute(); err != nil {
		return "error: " + err.Error()
	}
	return out.String()
}

func expectMatch(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("no %s in\n%s", pattern, got)
	}
}

func TestStatusPauseAndResume(t *testing.T) {
	s := startHost(t, "--policy", "adaptive")
	expectMatch(t, s.tell("status"), `^No game server is connected\.\n$`)
	expectMatch(t, s.tell("status", "--json"), `"servers":\[\]`)
	expectMatch(t, s.tell("pause"), `starts out paused`)

	answers := s.ask(strings.Replace(servedWorld, `"W"`, `"W\n\u001b[2J"`, 1))
	expectMatch(t, s.tell("status"), `\nServer 1, W��\[2J: paused\n`)
	answers += s.frames(0, 90)
	if strings.Contains(answers, `"commands"`) {
		t.Error(answers)
	}
	expectMatch(t, s.tell("resume", "--server", "1"), `Server 1, .*: acting\n$`)
	answers += s.frames(90, 200)
	expectMatch(t, answers, `"commands"`)
	if got, _ := s.replays(); got[0] != answers {
		t.Errorf("answered %s\nreplayed %s", answers, got)
	}

	expectMatch(t, s.tell("status"), `  vehicles   1 stuck, 0 driving, 0 held up, 0 idle\n  today      \d+ stuck: 0 freed by winch, .* lost\n  stuck      T, UAZ at 0 0: [a-z-]+ for \d+m\d+s; remedy: `)
	var status live.Status
	err := json.Unmarshal([]byte(s.tell("status", "--json")), &status)
	if err != nil || status.Servers[0].Incidents[0].Vehicle != "v" {
		t.Error(status, err)
	}
	expectMatch(t, s.tell("pause", "--server", "2"), `^error: there is no server 2$`)
	expectMatch(t, s.tell("pause", "--server", "0"), `^error: --server must be a number from 1`)
	expectMatch(t, s.tell("pause", "1"), `write --server 1$`)
	_ = s.Process.Kill()
	_ = s.Wait()
	expectMatch(t, s.tell("status"), `^error: no sidecar answers at 127\.0\.0\.1:\d+ .*give its --metrics address$`)
}

func TestOffLoopbackOnlyMetricsAndHealthNeedNoToken(t *testing.T) {
	const token = "a-token-of-the-admin's"
	t.Setenv(tokenVariable, token)
	s := startHost(t, "--metrics", "0.0.0.0:0")
	expectMatch(t, s.page, `^http://127\.0\.0\.1:\d+/$`)
	for path, want := range map[string]int{"metrics": 200, "healthz": 200, "": 401, "api/status": 401} {
		response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get(s.page + path)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("/%s: %s", path, response.Status)
		}
	}
	expectMatch(t, s.tell("status"), `^No game server`)
	t.Setenv(tokenVariable, "")
	expectMatch(t, s.tell("pause"), `^error: .*the token is missing or wrong`)
	expectMatch(t, s.tell("status", "--metrics", s.page+"?token="+token), `^No game server`)
	expectMatch(t, s.tell("status", "--token", token), `^No game server is connected\.\n$`)
}

func TestStatusTellsOfABadEditToTheConfigFileUntilItIsFixed(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "my.toml")
	if err := os.WriteFile(path, []byte("OBSERVE = true"), 0o666); err != nil {
		t.Fatal(err)
	}
	s := startHost(t, "--config", path)
	s.ask(servedWorld)
	for _, edit := range [][2]string{
		{"OBSERVE = maybe", `^The settings file has a mistake.*my\.toml: line 1.*\n\nServer 1, W: observing only\n  switch on`},
		{"POLICY = 'adaptive'", `^Server 1, W: acting\n  policy     adaptive\n`},
	} {
		if err := os.WriteFile(path, []byte(edit[0]), 0o666); err != nil {
			t.Fatal(err)
		}
		wanted, end := regexp.MustCompile(edit[1]), time.Now().Add(time.Minute)
		for !wanted.MatchString(s.tell("status")) && time.Now().Before(end) {
			time.Sleep(50 * time.Millisecond)
			s.frames(0, 1)
		}
		expectMatch(t, s.tell("status"), edit[1])
	}
}
