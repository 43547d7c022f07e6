//go:build linux

package extension_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	world       = `["world","Chernarus",[["Gorka",[9629,8866],"GUER"]],[]]`
	worldAnswer = `["world",true]`
)

// frame returns a frame of teams that drive east. Their names have a quote and letters beyond ASCII.
func frame(seconds, teams int) string {
	list := make([]string, teams)
	for i := range list {
		list[i] = fmt.Sprintf(`["t%d","B ""Černá"" %[1]d","WEST","server","towns",0,[],["Crewman",%[2]s,"v%[1]d",1],`+
			`[["v%[1]d","LAV25","car",%[2]s,[8.25,0.125,0],90,1]]]`, i, fmt.Sprintf("[%d.25,%d.75,0]", 1000+seconds*8%8000, 5040+20*i))
	}
	return fmt.Sprintf(`["frame",%d,[%s],[]]`, seconds, strings.Join(list, ","))
}

// A sidecar is a process of winch serve.
type sidecar struct {
	testing.TB
	cmd *exec.Cmd
}

func startSidecar(tb testing.TB, port int) sidecar {
	tb.Helper()
	s := sidecar{tb, exec.Command(sidecarProgram(tb), "serve", "--state", "off", "--metrics", "off", "--listen", fmt.Sprint("127.0.0.1:", port))}
	var stderr strings.Builder
	s.cmd.Dir, s.cmd.Stderr = tb.TempDir(), &stderr
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // or an interrupted test could leave it stalled for ever
	must(tb, s.cmd.Start())
	tb.Cleanup(func() {
		s.kill()
		if tb.Failed() {
			tb.Logf("the sidecar said:\n%s", &stderr)
		}
	})
	return s
}

func (s sidecar) kill() {
	_ = s.cmd.Process.Kill() // it may be dead already
	_ = s.cmd.Wait()
}

func (s sidecar) stall() {
	must(s, s.cmd.Process.Signal(syscall.SIGSTOP))
	_, err := syscall.Wait4(s.cmd.Process.Pid, nil, syscall.WUNTRACED, nil)
	must(s, err)
}

func (s sidecar) resume() { must(s, s.cmd.Process.Signal(syscall.SIGCONT)) }

func TestASessionWithTheRealSidecar(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, port := startMission(t, lib), reservePort(t)
		m.size = 24
		answers := func(answer string, seconds int) {
			t.Helper()
			head := fmt.Sprintf(`["frame",%d,`, seconds)
			equal(t, "the answer's start", answer[:min(len(head), len(answer))], head)
		}
		begin := func() string {
			t.Helper()
			m.open(port)
			m.expect('f', frame(1, 1), wantsWorld)
			equal(t, "the answer to a world", m.ask('w', world), worldAnswer)
			return m.ask('f', m.begin(frame(1, 3)))
		}

		t.Log("absent at first")
		m.expect('o', strconv.Itoa(port), noSidecar)
		m.expect('w', world, noSidecar)
		sidecar := startSidecar(t, port)
		first := begin()
		answers(first, 1)
		if !isLiteral(first) || !strings.Contains(first, `B ""Černá"" 2`) || !strings.Contains(first, "Gorka") {
			t.Fatalf("no team is sent to Gorka: %s", first)
		}
		answer := m.ask('k', `["frame"`)
		if !strings.HasPrefix(answer, `["error",`) {
			t.Fatalf("a bad line is answered %s", answer)
		}

		t.Log("stalled")
		sidecar.stall()
		for seconds := 2; seconds <= 50; seconds++ {
			m.expect('f', frame(seconds, 3), idle)
		}
		sidecar.resume()
		answers(m.ask('p', ""), 2) // it had gone before the stall could be known
		answers(m.ask('p', ""), 50)
		m.size = 10240
		answers(m.ask('f', m.begin(frame(51, 100))), 51)
		m.size = 24

		t.Log("killed with a frame unanswered, and restarted")
		sidecar.stall()
		m.expect('f', frame(52, 3), idle)
		sidecar.kill()
		m.awaitLoss()
		sidecar = startSidecar(t, port)
		equal(t, "the first answer of the new sidecar", begin(), first)

		t.Log("a new mission, with a frame unanswered")
		sidecar.stall()
		m.expect('f', frame(2, 3), idle)
		m.serial = 0
		m.expect('o', strconv.Itoa(port), noSidecar)
		sidecar.resume()
		equal(t, "the first answer of the new mission", begin(), first)
	})
}

// BenchmarkCall reports how long the game is kept inside one call, as timed in the host.
func BenchmarkCall(b *testing.B) {
	const teams = 100
	for _, kind := range []string{"poll", "frame", "answer"} {
		b.Run(kind, func(b *testing.B) {
			m, port := startMission(b, linux), reservePort(b)
			startSidecar(b, port)
			m.open(port)
			equal(b, "the answer to a world", m.ask('w', world), worldAnswer)
			var times []time.Duration
			for seconds := 1; b.Loop(); seconds++ {
				if kind == "poll" {
					m.expect('p', "", idle)
					times = append(times, m.took)
					continue
				}
				m.expect('f', frame(seconds, teams), idle)
				if kind == "frame" {
					times = append(times, m.took)
				}
				answer := m.ask('p', "")
				if !strings.HasPrefix(answer, `["frame",`) {
					b.Fatalf("a frame is answered %.300s", answer)
				}
				if kind == "answer" {
					times = append(times, m.took)
				}
			}
			reportTimes(b, times)
		})
	}
}

func reportTimes(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	var sum time.Duration
	for _, took := range times {
		sum += took
	}
	micros := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
	b.ReportMetric(0, "ns/op") // which would count the pipe to the host
	b.ReportMetric(micros(sum)/float64(len(times)), "mean-µs")
	b.ReportMetric(micros(times[len(times)*99/100]), "p99-µs")
	b.ReportMetric(micros(times[len(times)-1]), "max-µs")
}
