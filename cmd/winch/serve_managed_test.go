package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/winch/winch/config"
)

// modFolder is a folder with the program in it, as the mod's is.
type modFolder struct {
	t            *testing.T
	dir, program string
}

func newModFolder(t *testing.T) modFolder {
	t.Helper()
	source, err := exec.LookPath("winch")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	m := modFolder{t, dir, filepath.Join(dir, filepath.Base(source))}
	// Both are in the temporary folder, so a hard link can join them.
	if err := os.Link(source, m.program); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m modFolder) write(name, text string) {
	m.t.Helper()
	if err := os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o666); err != nil {
		m.t.Fatal(err)
	}
}

func (m modFolder) start(args ...string) *exec.Cmd {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), 2*time.Minute) // which turns a hang into a failure
	cmd := exec.CommandContext(ctx, m.program, append([]string{"serve", "--managed"}, args...)...)
	if err := cmd.Start(); err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { cancel(); _ = cmd.Wait() })
	return cmd
}

func (m modFolder) log() string {
	text, _ := os.ReadFile(filepath.Join(m.dir, "winch.log"))
	return string(text)
}

// await returns the last group of a pattern once the log matches it.
func (m modFolder) await(pattern string) string {
	m.t.Helper()
	wanted := regexp.MustCompile("(?s)" + pattern)
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if match := wanted.FindStringSubmatch(m.log()); match != nil {
			return match[len(match)-1]
		}
	}
	m.t.Fatalf("no %s in\n%s", pattern, m.log())
	return ""
}

// dial connects as a game server to where the sidecar last listened.
func (m modFolder) dial() (*served, net.Conn) {
	m.t.Helper()
	conn, err := net.Dial("tcp", m.await(`.*listening on (\S+)\n`))
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { conn.Close() })
	return &served{t: m.t, in: conn, out: bufio.NewReader(conn), record: filepath.Join(m.dir, "recordings")}, conn
}

// ownPorts keeps a test off the default ports.
var ownPorts = []string{"--listen", "127.0.0.1:0", "--metrics", "off"}

const ownTable = "\n[sidecar]\nlisten = 0\nmetrics = \"off\"\n"

func TestAManagedSidecarObservesUntilItsFileSaysOtherwise(t *testing.T) {
	t.Parallel()
	m := newModFolder(t)
	m.start(append(ownPorts, "--record", filepath.Join(m.dir, "recordings"))...)
	s, _ := m.dial()
	answers := s.ask(strings.Replace(servedWorld, `"name"`, `"settings":{"OBSERVE":false},"name"`, 1)) + s.frames(0, 30)
	m.await(`To switch it on.*mission started.*To switch it on, set OBSERVE = false in .*winch\.toml`)
	if strings.Contains(answers, `"commands"`) || !strings.Contains(answers, "STUCK_CAUSE") {
		t.Errorf("with no file: %s", answers)
	}

	m.write("winch.toml", "OBSERVE = false\n")
	m.await("settings reloaded")
	m.write("winch.toml", "OBSERVE = true\nHALT_SECS = many\n")
	m.await(`last good settings stay.*winch\.toml: line 2`)
	acting := s.frames(30, 200)
	if !strings.Contains(acting, `"commands"`) {
		t.Errorf("switched on: %s", acting)
	}
	if got, _ := s.replays(); len(got) != 1 || got[0] != answers+acting {
		t.Errorf("answered %s\nreplayed %s", answers+acting, got)
	}
}

func TestAManagedSidecarTakesNewOptionsAndLeavesAfterItsLastHost(t *testing.T) {
	t.Parallel()
	m := newModFolder(t)
	m.write("winch.toml", "HALT_SECS = many"+ownTable)
	m.write(".winch-crash", "panic: boom")
	cmd := m.start("--metrics", "off")
	m.await(`crashed.*panic: boom.*only observes until it is fixed.*line 1.*listening on`)

	m.write("winch.toml", ownTable+"idle_exit = 2\nrecord = \"recordings\"\n")
	m.await(`restarting.*listening on`)
	first, firstConn := m.dial()
	second, secondConn := m.dial()
	first.play(1)
	firstConn.Close()
	time.Sleep(2100 * time.Millisecond)
	second.ask(`["hello",1]`+"\n", `["world","W",[],[]]`+"\n", `["roads",[[[10,0],false,[]]],true]`+"\n")
	secondConn.Close()
	if err := cmd.Wait(); err != nil {
		t.Fatal(err, m.log())
	}
	m.await("no game server is connected")
	if got, _ := first.replays(); len(got) != 2 {
		t.Errorf("%d recordings", len(got))
	}
	if _, err := os.Stat(filepath.Join(m.dir, "state", "w.roads.jsonl")); err != nil {
		t.Error(err)
	}
}

func TestAManagedSidecarYieldsQuietlyOnlyToAnotherSidecar(t *testing.T) {
	t.Parallel()
	m := newModFolder(t)
	m.write("winch.toml", fmt.Sprintf("[sidecar]\nlisten = %q", startServe(t, "--listen", "127.0.0.1:0").hosts))
	if err := m.start().Wait(); err != nil || m.log() != "" {
		t.Error(err, m.log())
	}

	stranger, err := listen("0")
	if err != nil {
		t.Fatal(err)
	}
	defer stranger.Close()
	go func() {
		conn, err := stranger.Accept()
		if err == nil {
			conn.Close()
		}
	}()
	m.write("winch.toml", fmt.Sprintf("[sidecar]\nlisten = %q", stranger.Addr()))
	if _, failed := errors.AsType[*exec.ExitError](m.start().Wait()); !failed || !strings.Contains(m.log(), "cannot start") {
		t.Error(m.log())
	}
}

func TestTheSidecarsTable(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "winch.toml")
	read := func(text string) (bool, serveOptions, error) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		options, serve, err := readSettings(path)
		return config.Resolve(config.Takistan, options.Defaults).Observe, serve, err
	}
	observes, got, err := read("\ufeffobserve = False\r\n[Sidecar]\r\nListen = 7500\r\nmetrics = '0.0.0.0:80'\r\nrecord = 'r'\r\nRECORD_LIMIT = 1.5\r\nstate = 'Off'\r\nmax-hosts = 2.0\r\nidle_exit = '1h'\r\n")
	want := serveOptions{listen: "7500", metrics: "0.0.0.0:80", metricsGiven: true, record: filepath.Join(dir, "r"), recordMiB: 1.5, state: "Off", maxHosts: 2, idleExit: time.Hour}
	if observes || got != want || err != nil {
		t.Errorf("%v %+v %v", observes, got, err)
	}
	observes, got, err = read("")
	if !observes || got.idleExit != managedIdleExit || err != nil {
		t.Errorf("an empty file: %v %+v %v", observes, got, err)
	}
	for line, want := range map[string]string{
		"OBSERVE = false":  `"OBSERVE" is not an option of the sidecar, which has idle_exit, listen, max_hosts, metrics, record, record_limit, state, token; other settings go above [sidecar]`,
		"listen = 99999":   `"listen": "99999" is not PORT or HOST:PORT`,
		"metrics = 'web'":  `"metrics": "web" is not PORT or HOST:PORT`,
		"record = true":    `"record" must be a number, or text in quotes`,
		"max_hosts = 1.5":  `"max_hosts" must be a whole number, not "1.5"`,
		"max_hosts = 0":    `"max_hosts" must be from 1 to 1000`,
		"idle_exit = -1":   `"idle_exit" must be a time`,
		"token = 'secret'": `"token" must be at least 16 ASCII characters`,
	} {
		_, _, err := read("[sidecar]\n" + line)
		if err == nil || !strings.HasPrefix(err.Error(), path+": line 2: "+want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
