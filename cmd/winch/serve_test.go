package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// served is a "winch serve" process with folders of its own.
type served struct {
	*exec.Cmd
	t                             *testing.T
	record, hosts, page, monitors string
	in                            io.Writer
	out                           *bufio.Reader
	log                           io.Closer
}

// startServe returns once it listens. Nothing reads its log after that.
func startServe(t *testing.T, args ...string) *served {
	t.Helper()
	s := &served{t: t, record: filepath.Join(t.TempDir(), "record")}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // which turns a hang into a failure
	s.Cmd = exec.CommandContext(ctx, "winch", append([]string{"serve", "--metrics", "127.0.0.1:0", "--state", t.TempDir(), "--record", s.record}, args...)...)
	s.in, _ = s.StdinPipe() // Start fails too if these do
	out, _ := s.StdoutPipe()
	log, _ := s.StderrPipe()
	t.Cleanup(func() { cancel(); _ = s.Wait() })
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	s.out, s.log = bufio.NewReader(out), log
	for lines := bufio.NewScanner(log); s.monitors == ""; {
		if !lines.Scan() {
			t.Fatal("it did not start")
		}
		for prefix, field := range map[string]*string{"listening on ": &s.hosts, "live page at ": &s.page, "metrics at ": &s.monitors} {
			if rest, ok := strings.CutPrefix(lines.Text(), prefix); ok {
				*field = rest
			}
		}
	}
	return s
}

// pageAddress returns the HOST:PORT of the live page.
func (s *served) pageAddress() string { return strings.Split(s.page, "/")[2] }

// startHost starts a sidecar and connects to it over TCP.
func startHost(t *testing.T, args ...string) *served {
	t.Helper()
	s := startServe(t, append(args, "--listen", "127.0.0.1:0")...)
	conn, err := net.Dial("tcp", s.hosts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	s.in, s.out = conn, bufio.NewReader(conn)
	return s
}

const servedWorld = `{"type":"world","name":"W","towns":[{"id":"A","pos":[5000,0]}]}` + "\n"

// servedFrame has a car that never moves.
func servedFrame(second int) string {
	return fmt.Sprintf(`{"type":"frame","t":%d,"teams":[{"id":"T","side":"WEST","leader":{"pos":[0,0],"vehicle":"v"}}],"vehicles":[{"id":"v","class":"UAZ","pos":[0,0]}]}`+"\n", second)
}

// ask sends each line when the one before has been answered, and returns the answers.
func (s *served) ask(lines ...string) (answers string) {
	s.t.Helper()
	for _, line := range lines {
		_, _ = io.WriteString(s.in, line) // the read fails too
		answer, err := s.out.ReadString('\n')
		if err != nil {
			s.t.Fatal(err)
		}
		answers += answer
	}
	return answers
}

// frames sends one for each second in a span, and returns the answers.
func (s *served) frames(from, to int) (answers string) {
	s.t.Helper()
	for second := from; second < to; second++ {
		answers += s.ask(servedFrame(second))
	}
	return answers
}

// play sends a mission with a frame a minute, and returns the answers.
func (s *served) play(minutes int) string {
	s.t.Helper()
	answers := s.ask(servedWorld)
	for minute := range minutes {
		answers += s.ask(servedFrame(60 * minute))
	}
	return answers
}

// replays returns the answers of each recording, and their size on disk.
func (s *served) replays() (answers []string, size int64) {
	s.t.Helper()
	files, _ := os.ReadDir(s.record)
	for _, file := range files {
		out, err := exec.CommandContext(s.t.Context(), "winch", "replay", filepath.Join(s.record, file.Name())).Output()
		info, statErr := os.Stat(filepath.Join(s.record, file.Name()))
		if err != nil || statErr != nil {
			s.t.Fatal(file.Name(), err, statErr)
		}
		answers, size = append(answers, string(out)), size+info.Size()
	}
	return answers, size
}

func TestServeStopsCleanlyThoughItsHostDoesNotRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a signal to another process")
	}
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		for _, s := range []*served{startHost(t), startServe(t, "--stdio")} {
			want := s.play(5)
			// The answer to these orders is far more than a pipe holds, and only its start is read.
			var teams []string
			for i := range 2000 {
				teams = append(teams, fmt.Sprintf(`{"id":"%d","side":"WEST","leader":{"pos":[0,0]}}`, i))
			}
			fmt.Fprintf(s.in, `{"type":"frame","t":900,"teams":[%s]}`+"\n", strings.Join(teams, ","))
			if _, err := s.out.Peek(1); err != nil || s.Process.Signal(stop) != nil {
				t.Fatal(err)
			}
			if stop == syscall.SIGHUP && signal.Ignored(stop) { // the tests run under nohup
				_ = s.Process.Signal(syscall.SIGTERM)
			}
			if err := s.Wait(); err != nil {
				t.Errorf("%v after %v: %v", s.Args, stop, err)
			}
			if got, _ := s.replays(); len(got) != 1 || !strings.HasPrefix(got[0], want) || len(got[0]) < 500_000 {
				t.Errorf("%v after %v: replayed %.300q", s.Args, stop, got)
			}
		}
	}
}

func TestAKilledSidecarHasRecordedAllThatItAnswered(t *testing.T) {
	s := startHost(t)
	want := s.play(0)
	go func() {
		for minute, err := 0, error(nil); err == nil; minute++ {
			_, err = io.WriteString(s.in, servedFrame(60*minute))
		}
	}()
	for answers := 0; ; answers++ {
		if answers == 300 {
			_ = s.Process.Kill()
		}
		answer, err := s.out.ReadString('\n')
		want += answer
		if err != nil {
			break
		}
	}
	_ = s.Wait()
	if got, _ := s.replays(); len(got) != 1 || !strings.HasPrefix(got[0], want) || strings.Count(want, "\n") < 300 {
		t.Errorf("answered %.300q\nreplayed %.300q", want, got)
	}
}

func TestServeKeepsToItsDiskAndOutlivesItsFolderAndItsLog(t *testing.T) {
	s := startHost(t, "--record-limit", "0.01")
	if err := errors.Join(s.log.Close(), os.Remove(s.record)); err != nil {
		t.Fatal(err)
	}
	var want string
	for range 8 {
		want = s.play(15)
	}
	if got, size := s.replays(); len(got) < 2 || len(got) >= 8 || size > 1<<20/100 || got[len(got)-1] != want {
		t.Errorf("%d recordings of %d bytes", len(got), size)
	}
}

func TestAnObserverMovesNothingAndCountsWhatItWould(t *testing.T) {
	s := startHost(t, "--observe")
	answers := s.play(10)
	if got, _ := s.replays(); strings.Contains(answers, `"commands"`) || !strings.Contains(answers, "STUCKSTAT") || got[0] != answers {
		t.Errorf("answered %s\nreplayed %s", answers, got)
	}
	response, err := (&http.Client{Transport: &http.Transport{}}).Get(s.monitors)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	metrics, _ := io.ReadAll(response.Body)
	for _, want := range []string{`winch_teams{host="1",world="W"} 1`, `winch_commands_withheld_total{do="reverse"}`, "winch_step_seconds_count 10"} {
		if !strings.Contains(string(metrics), want) {
			t.Errorf("no %s in\n%s", want, metrics)
		}
	}
}
