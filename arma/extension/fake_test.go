//go:build linux

package extension_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const (
	hello   = `["hello",1]`
	welcome = `["winch",1]`

	messageMax  = 16 << 20
	queueBytes  = 32 << 20
	queueLength = 4096
	answerMax   = 4 << 20
	stride      = 64 << 10
	depthMax    = 32
)

// A fake is a sidecar that does what the test says.
type fake struct {
	testing.TB
	port     int
	accepted chan net.Conn
	conn     net.Conn
	lines    chan string // from conn; closed when it ends
}

func startFake(tb testing.TB) *fake {
	tb.Helper()
	listener, err := net.Listen("tcp4", fmt.Sprint("127.0.0.1:", reservePort(tb)))
	must(tb, err)
	tb.Cleanup(func() { listener.Close() })
	f := &fake{TB: tb, port: listener.Addr().(*net.TCPAddr).Port, accepted: make(chan net.Conn, 100)}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			f.accepted <- conn
		}
	}()
	return f
}

// accept has the mission call until the extension has connected and said hello.
func (f *fake) accept(m *mission) {
	f.Helper()
	open := func() { m.expect('o', strconv.Itoa(f.port), noSidecar) }
	eventually(f, "a connection", func() bool { open(); return len(f.accepted) > 0 })
	conn, lines := <-f.accepted, make(chan string, 100)
	f.conn, f.lines = conn, lines
	f.Cleanup(func() { conn.Close() })
	go func() {
		defer close(lines)
		reader := bufio.NewReader(conn)
		for line, err := reader.ReadString('\n'); err == nil; line, err = reader.ReadString('\n') {
			lines <- strings.TrimSuffix(line, "\n")
		}
	}()
	eventually(f, "the greeting", func() bool { open(); return len(lines) > 0 })
	equal(f, "the greeting", <-lines, hello)
}

// link goes on to a world that has been answered.
func (f *fake) link(m *mission) {
	f.Helper()
	f.accept(m)
	f.say(welcome)
	m.open(f.port)
	m.expect('w', "world", idle)
	f.hear(m, "world")
	f.answer(m, "true")
}

func linked(t *testing.T, lib library) (*mission, *fake) {
	t.Helper()
	m, f := startMission(t, lib), startFake(t)
	f.link(m)
	return m, f
}

// say does not wait, for a long line goes only as fast as the mission polls.
func (f *fake) say(line string) {
	go func(conn net.Conn) { _, _ = io.WriteString(conn, line+"\n") }(f.conn)
}

func (f *fake) answer(m *mission, line string) {
	f.Helper()
	f.say(line)
	equal(f, "the answer", m.ask('p', ""), line)
}

func (f *fake) hear(m *mission, want string) {
	f.Helper()
	eventually(f, "a message", func() bool { m.expect('p', "", idle); return len(f.lines) > 0 })
	equal(f, "the message", <-f.lines, want)
}

// closed polls until the extension has hung up, having sent no more lines. With no mission it only waits.
func (f *fake) closed(m *mission) {
	f.Helper()
	eventually(f, "the connection's end", func() bool {
		select {
		case line, open := <-f.lines:
			if open {
				f.Fatalf("was sent %.300q", line)
			}
			return true
		default:
			if m != nil {
				m.expect('p', "", noSidecar)
			}
			return false
		}
	})
}

func quoted(length int) string { return `"` + strings.Repeat("x", length-2) + `"` }

func TestOnlyTheExactGreetingOpensTheLink(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m := startMission(t, lib)
		for _, wrong := range []string{hello, `["winch",2]`, welcome + "\r", welcome + "\ntrue", `["winch"`, "", "HTTP/1.1 400 Bad Request"} {
			f := startFake(t)
			f.accept(m)
			m.expect('w', "too early", noSidecar)
			f.say(wrong)
			f.closed(m)
		}
		startFake(t).link(m)
	})
}

func TestMessagesWaitForAWorldAndThenForEachAnswer(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := startMission(t, lib), startFake(t)
		f.accept(m)
		f.say(welcome)
		m.open(f.port)
		m.expect('k', "too early", wantsWorld)
		m.expect('f', "too early", wantsWorld)
		m.expect('a', "one\r\n", wantsWorld)
		m.expect('a', " wor", wantsWorld)
		m.expect('w', "ld\n", idle)
		for _, message := range []string{"f1", "k1", "f2", "k2", "f3", "k3"} {
			m.expect(message[0], message, idle)
		}
		for i, want := range []string{"one   world ", "k1", "k2", "f3", "k3"} {
			f.hear(m, want)
			f.answer(m, strconv.Itoa(i))
		}
	})
}

func TestAnAnswerArrivesWholeThroughABufferOfAnySize(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		const answer = `["a""""é€🚙""",["Žluťoučký",""],-1.5e+06]`
		m, f := linked(t, lib)
		for m.size = 11; m.size < 24; m.size++ {
			m.expect('k', "ask", idle)
			f.hear(m, "ask")
			f.answer(m, answer)
		}

		m.size = 7
		m.expect('k', "ask", idle)
		f.hear(m, "ask")
		f.say(answer)
		eventually(t, "the answer", func() bool { s, _ := m.call('p', ""); return s == more })
		for size := -2; size < 7; size++ {
			equal(t, "the reply in a tiny buffer", m.request('c', size, m.numbered('p', "")), "")
		}
		m.size = 10240
		equal(t, "the answer", m.ask('p', ""), answer)
	})
}

func TestALargeBufferIsUsedUpToTheStride(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := linked(t, lib)
		m.expect('k', "ask", idle)
		f.hear(m, "ask")
		f.say(quoted(200_000))
		eventually(t, "the answer", func() bool { s, _ := m.call('p', ""); return s == more })
		for size, want := range map[int]int{10240: 10233, 20480: 20473, 1 << 20: stride} {
			m.size = size
			_, piece := m.call('p', "")
			equal(t, "the piece's length", len(piece), want)
		}
	})
}

func TestAnAnswerThatIsNotALiteralIsDroppedWhole(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := linked(t, lib)
		const notLiteral = "answer dropped: not a literal"
		for answer, why := range map[string]string{
			`[] call {endMission "END1"}`:          notLiteral,
			"[" + quoted(300_000) + ",player]":     notLiteral,
			"[1]\r":                                notLiteral,
			"":                                     notLiteral,
			"[\"a\x00\"]":                          notLiteral,
			quoted(answerMax + 1):                  "answer dropped: too long",
			"[" + quoted(answerMax+stride*2) + "]": "answer dropped: too long",
		} {
			m.expect('k', "ask", idle)
			f.hear(m, "ask")
			f.say(answer)
			s, pieces := m.outcome('p', "")
			equal(t, "the state", s, fault)
			equal(t, "all that was delivered", pieces, why)
		}
		m.size = stride
		m.expect('k', "ask", idle)
		f.hear(m, "ask")
		f.answer(m, quoted(answerMax))
	})
}

func TestAPeerThatSpeaksOutOfTurnIsDropped(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := linked(t, lib)
		f.say("true")
		m.awaitLoss()
		f.closed(nil)
	})
}

func TestAnOverlongMessageIsDroppedWhole(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := linked(t, lib)
		longest := quoted(messageMax)
		m.expect('a', longest, idle)
		m.expect('a', "x", idle)
		s, why := m.call('k', "the rest")
		equal(t, "the state", s, fault)
		equal(t, "the reason", why, "message too long")
		m.expect('k', longest, idle)
		f.hear(m, longest)
	})
}

func TestAFullQueueDropsTheConnection(t *testing.T) {
	t.Parallel()
	for count, message := range map[int]string{queueLength: "short", 4: quoted(queueBytes/4 - 1)} {
		m, f := linked(t, linux)
		m.expect('k', "never answered", idle)
		f.hear(m, "never answered")
		for range count {
			m.expect('k', message, idle)
		}
		m.expect('k', "1", noSidecar)
		f.closed(nil)
		f.link(m)
	}
}

func TestAMalformedCallIsReportedAndChangesNothing(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := linked(t, lib)
		m.expect('a', "half", idle)
		for _, input := range []string{"", "p", "p ", "p1", "poll 1", "p  1", "p -1", "p 1.5", "p 1e+006", "p 1\n"} {
			equal(t, "the reply to "+input, m.request('c', m.size, input), `[5,"a call is VERB SERIAL TEXT"]`)
		}
		equal(t, "a reason that is cut", m.request('c', 13, ""), `[5,"a call"]`)
		for _, port := range []string{"", "0", "65536", "4294967297", "80 ", "localhost:80"} {
			m.expect('o', port, fault)
		}
		m.expect('x', "", fault)
		m.expect('p', "text", fault)
		m.expect('o', strconv.Itoa(f.port), idle)
		m.expect('k', " and half", idle)
		m.expect('k', " \n", fault)
		f.hear(m, "half and half")
	})
}

func TestANewEpochDropsEverything(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := linked(t, lib)
		m.size = 12
		for _, jump := range []func(int) int{
			func(int) int { return 0 },
			func(next int) int { return next - 1 },
			func(next int) int { return next + 1 },
		} {
			m.expect('k', "ask", idle)
			m.expect('k', "on its way", idle)
			m.expect('k', "queued", idle)
			m.expect('a', "half-built", idle)
			f.hear(m, "ask")
			f.say(quoted(100))
			eventually(t, "a piece", func() bool { s, _ := m.call('p', ""); return s == more })
			equal(t, "the message", <-f.lines, "on its way")
			f.say(`"late"`)

			m.serial = jump(m.serial)
			m.expect('w', "does not count", noSidecar)
			f.closed(nil)
			f.link(m)
		}
	})
}

func TestUnloadingClosesTheConnection(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m, f := linked(t, lib)
		m.request('r', 0, "")
		f.closed(nil)
		f.link(m)
	})
}

func TestTheVersionFitsItsBuffer(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		m := startMission(t, lib)
		for size, want := range map[int]string{-1: "", 0: "", 1: "", 4: "win", 8: "winch 1", 32: "winch 1"} {
			equal(t, "the version", m.request('v', size, ""), want)
		}
	})
}

func TestSendingToAClosedPeerRaisesNoSignal(t *testing.T) {
	t.Parallel()
	m, f := linked(t, linux)
	m.expect('k', "ask", idle)
	m.expect('k', quoted(messageMax), idle)
	f.hear(m, "ask")
	_, err := io.WriteString(f.conn, "true\n")
	must(t, errors.Join(err, f.conn.Close()))

	// With no room for a piece the answer stays, so nothing is read, and only sending can find the loss.
	m.size = 7
	s, _ := m.outcome('p', "")
	equal(t, "the state", s, noSidecar)
}

func TestTheGameGainsNoThreadAndOneSocketThatIsNotInherited(t *testing.T) {
	t.Parallel()
	m, f := linked(t, linux)
	for range 3 {
		m.serial = 0
		f.link(m)
	}
	proc := fmt.Sprint("/proc/", m.pid)
	threads, err := os.ReadDir(proc + "/task")
	must(t, err)
	equal(t, "the number of threads", len(threads), 1)

	files, err := os.ReadDir(proc + "/fd")
	must(t, err)
	sockets := 0
	for _, file := range files {
		if target, _ := os.Readlink(proc + "/fd/" + file.Name()); !strings.HasPrefix(target, "socket:") {
			continue
		}
		sockets++
		var position, flags int
		_, err := fmt.Sscanf(readFile(t, proc+"/fdinfo/"+file.Name()), "pos: %d\nflags: %o", &position, &flags)
		must(t, err)
		const want = syscall.O_CLOEXEC | syscall.O_NONBLOCK
		equal(t, "the socket's flags", flags&want, want)
	}
	equal(t, "the number of sockets", sockets, 1)
}

func TestASocketThatReachesItselfLeavesThePortFree(t *testing.T) {
	t.Parallel()
	shim := compile(t, "gcc", "selfconnect.so", "-shared", "-fPIC", "testdata/selfconnect.c")
	m, port := startMission(t, linux, "LD_PRELOAD="+shim), reservePort(t)
	m.expect('o', strconv.Itoa(port), noSidecar)
	equal(t, "what the preloaded library says", readFile(t, m.stderr), "dialling itself\n")
	loop := fmt.Sprintf("0100007F:%04X 0100007F:%04[1]X", port)
	if strings.Contains(readFile(t, "/proc/net/tcp"), loop) {
		t.Error("the connection to itself still holds the port")
	}
}
