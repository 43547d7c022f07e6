package sidecar_test

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sidecar"
)

// testSidecar is a server on a port of its own.
type testSidecar struct {
	*sidecar.Server
	tb      testing.TB
	address string
	stop    func()
}

func start(tb testing.TB, config sidecar.Config) *testSidecar {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	config.Log = cmp.Or(config.Log, slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
	config.WriteTimeout = cmp.Or(config.WriteTimeout, time.Minute)
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	s := &testSidecar{sidecar.New(config), tb, listener.Addr().String(), func() { cancel(); serving.Wait() }}
	serving.Go(func() { s.Serve(ctx, listener) })
	tb.Cleanup(s.stop)
	return s
}

func (s *testSidecar) get(path string) string {
	response := httptest.NewRecorder()
	s.Monitor("").ServeHTTP(response, httptest.NewRequest("GET", "http://127.0.0.1"+path, nil))
	return response.Body.String()
}

type peer struct {
	net.Conn
	tb      testing.TB
	answers *bufio.Reader
}

// dial connects, and sends some lines.
func (s *testSidecar) dial(lines ...string) *peer {
	s.tb.Helper()
	conn, err := net.Dial("tcp", s.address)
	if err != nil || conn.SetDeadline(time.Now().Add(2*time.Minute)) != nil {
		s.tb.Fatal(err)
	}
	s.tb.Cleanup(func() { conn.Close() })
	p := &peer{conn, s.tb, bufio.NewReader(conn)}
	p.ask(lines...)
	return p
}

func (p *peer) send(text string) {
	p.tb.Helper()
	if _, err := io.WriteString(p, text); err != nil {
		p.tb.Fatal(err)
	}
}

// ask sends each line when the one before has been answered, and returns the answers.
func (p *peer) ask(lines ...string) string {
	p.tb.Helper()
	var answers strings.Builder
	for _, line := range lines {
		p.send(line + "\n")
		answer, err := p.answers.ReadString('\n')
		if err != nil {
			p.tb.Fatalf("%.60s: %v", line, err)
		}
		answers.WriteString(answer)
	}
	return answers.String()
}

// rest returns what comes until the sidecar hangs up.
func (p *peer) rest() string {
	text, _ := io.ReadAll(p.answers)
	return string(text)
}

func has(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("no %s in\n%.3000s", part, text)
		}
	}
}

const (
	hello     = `["hello",1]`
	jsonWorld = `{"type":"world","name":"W","towns":[{"id":"A","pos":[5000,0],"owner":"GUER"}],"roads":[{"points":[[10,0]]}]}`
	sqfWorld  = `["world","W",[["A",[5000,0],"GUER"]],[]]`
	sqfRoads  = `["roads",[[[10,0],false,[]]],true]`
)

// wedged returns frames of a car that never moves, until it has been put on a road.
func wedged(format string) (frames []string) {
	for t := 0; t <= 720; t += 4 {
		frames = append(frames, fmt.Sprintf(format, t))
	}
	return frames
}

const (
	jsonFrame = `{"type":"frame","t":%d,"teams":[{"id":"T","side":"WEST","leader":{"class":"C","pos":[0,0],"vehicle":"v"}}],"vehicles":[{"id":"v","class":"UAZ","kind":"car","pos":[0,0]}]}`
	sqfFrame  = `["frame",%d,[["T","","WEST","","towns",%[1]d,[],["C",[0,0],"v",1],[["v","UAZ","car",[0,0],[0,0],0,1]]]],[]]`
)

var policies = []engine.Policy{engine.Reference, engine.Adaptive}
