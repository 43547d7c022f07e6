//go:build linux

package extension_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"
)

// patience bounds every wait. It is reached only by a test that fails.
const patience = time.Minute

type state int

const (
	noSidecar state = iota
	wantsWorld
	idle
	more
	last
	fault
)

// A mission calls the extension, through testdata/host.c, as the SQF adapter does.
type mission struct {
	testing.TB
	pid      int
	stderr   string // the path of the host's
	requests io.Writer
	replies  *os.File
	reader   *bufio.Reader

	size   int // the outputSize
	serial int // the next
	took   time.Duration
}

func startMission(tb testing.TB, lib library, env ...string) *mission {
	tb.Helper()
	cmd := lib.hostCommand(tb)
	cmd.Env = append(cmd.Environ(), env...)
	stderr, err := os.Create(filepath.Join(tb.TempDir(), "stderr"))
	must(tb, err)
	defer stderr.Close()
	replies, stdout, err := os.Pipe()
	must(tb, err)
	defer stdout.Close()
	cmd.Stdout, cmd.Stderr = stdout, stderr
	cmd.ExtraFiles = []*os.File{9 - 3: stderr} // a game has open files that a child would inherit
	requests, err := cmd.StdinPipe()
	must(tb, err)
	must(tb, cmd.Start())
	m := &mission{
		TB: tb, pid: cmd.Process.Pid, stderr: stderr.Name(),
		requests: requests, replies: replies, reader: bufio.NewReader(replies), size: 10240,
	}
	tb.Cleanup(func() {
		requests.Close()
		hung := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
		defer hung.Stop()
		if err := cmd.Wait(); err != nil {
			tb.Errorf("the host: %v\n%s", err, readFile(tb, m.stderr))
		}
		replies.Close()
	})
	return m
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	must(tb, err)
	return string(text)
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Fatalf("%s is %.300s, want %.300s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for start := time.Now(); !done(); {
		if waited := time.Since(start); waited > patience {
			tb.Fatalf("gave up waiting for %s", what)
		} else if waited > 20*time.Millisecond {
			time.Sleep(time.Millisecond)
		}
	}
}

// request returns what the library left in a buffer of the given size.
func (m *mission) request(what byte, size int, input string) string {
	m.Helper()
	must(m, m.replies.SetReadDeadline(time.Now().Add(patience)))
	_, err := fmt.Fprintf(m.requests, "%c %d %d\n%s", what, size, len(input), input)
	must(m, err)
	var length int
	_, err = fmt.Fscanf(m.reader, "%d %d\n", &m.took, &length)
	must(m, err)
	output := make([]byte, length)
	_, err = io.ReadFull(m.reader, output)
	must(m, err)
	return string(output)
}

// numbered returns a call's input, with the next serial.
func (m *mission) numbered(verb byte, text string) string {
	input := fmt.Sprintf("%c %d", verb, m.serial)
	m.serial = m.serial%99999 + 1
	if text == "" {
		return input
	}
	return input + " " + text
}

var replyHead = regexp.MustCompile(`^\[[0-5],"`)

// call also holds every reply to the form that they all have.
func (m *mission) call(verb byte, text string) (state, string) {
	m.Helper()
	reply := m.request('c', m.size, m.numbered(verb, text))
	if !replyHead.MatchString(reply) || !strings.HasSuffix(reply[4:], `"]`) {
		m.Fatalf("the reply is %.300q", reply)
	}
	s, piece := state(reply[1]-'0'), reply[4:len(reply)-2]
	if !utf8.ValidString(piece) || strings.Contains(strings.ReplaceAll(piece, `""`, ""), `"`) || s <= idle && piece != "" {
		m.Fatalf("the reply has a bad piece: %.300q", reply)
	}
	return s, strings.ReplaceAll(piece, `""`, `"`)
}

func (m *mission) expect(verb byte, text string, want state) {
	m.Helper()
	got, piece := m.call(verb, text)
	if got != want {
		m.Fatalf("%c %.80s returned %d %.300q, want %d", verb, text, got, piece, want)
	}
}

// open calls for as long as there is no sidecar.
func (m *mission) open(port int) {
	m.Helper()
	var s state
	eventually(m, "the link", func() bool {
		s, _ = m.call('o', strconv.Itoa(port))
		return s != noSidecar
	})
	equal(m, "the state of a new link", s, wantsWorld)
}

// outcome makes a call, and polls until an answer ends or something else happens. It joins the pieces.
func (m *mission) outcome(verb byte, text string) (state, string) {
	m.Helper()
	var s state
	var pieces strings.Builder
	eventually(m, "an answer", func() bool {
		for {
			var piece string
			s, piece = m.call(verb, text)
			verb, text = 'p', ""
			pieces.WriteString(piece)
			if s != more || piece == "" {
				return s != idle && s != more
			}
		}
	})
	return s, pieces.String()
}

// ask makes a call, and returns the next answer.
func (m *mission) ask(verb byte, text string) string {
	m.Helper()
	s, answer := m.outcome(verb, text)
	if s != last {
		m.Fatalf("%c %.80s led to state %d %.300q, want an answer", verb, text, s, answer)
	}
	return answer
}

// begin adds a message in pieces that SQF's format could make, all but the last, which it returns.
func (m *mission) begin(message string) string {
	m.Helper()
	const piece = 8000
	for ; len(message) > piece; message = message[piece:] {
		s, _ := m.call('a', message[:piece])
		if s != wantsWorld && s != idle {
			m.Fatalf("adding returned %d", s)
		}
	}
	return message
}

func (m *mission) awaitLoss() {
	m.Helper()
	s, piece := m.outcome('p', "")
	if s != noSidecar || piece != "" {
		m.Fatalf("got state %d %.300q, want the link lost", s, piece)
	}
}

// reservePort returns a port that refuses connections until the test listens on it, and that no other program is given.
func reservePort(tb testing.TB) int {
	tb.Helper()
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	must(tb, err)
	tb.Cleanup(func() { syscall.Close(fd) })
	must(tb, syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1))
	must(tb, syscall.Bind(fd, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	address, err := syscall.Getsockname(fd)
	must(tb, err)
	return address.(*syscall.SockaddrInet4).Port
}
