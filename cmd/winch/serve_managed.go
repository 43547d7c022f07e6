package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"gopkg.in/natefinch/lumberjack.v2"

	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/sidecar"
)

const (
	managedLogMiB = 5
	// managedIdleExit outlasts the restart of a game server.
	managedIdleExit = 2 * time.Minute
)

// besideProgram returns the path of a file in the program's own folder.
func besideProgram(name string) string {
	program, _ := os.Executable() // failing that, the working folder serves
	return filepath.Join(filepath.Dir(program), name)
}

func managedStateDir() string { return besideProgram("state") }

// runManaged runs the sidecar that the extension starts. Nobody sees its
// standard error or can give it flags, so it logs to a file, starts in spite of
// a bad settings file, and restarts itself when its own options change.
func (s *service) runManaged(ctx context.Context) error {
	s.settings = &settingsFile{path: besideProgram("winch.toml"), flags: s.serveFlags, given: s.cmd.Flags()}
	mistake := s.settings.load()
	if mistake != nil {
		if err := s.settings.loadPortOnly(); err != nil {
			return err
		}
	}
	// The file is opened by the first line, so a sidecar that yields the port leaves the other's log alone.
	file := &lumberjack.Logger{Filename: besideProgram("winch.log"), MaxSize: managedLogMiB, MaxBackups: 1}
	defer file.Close()
	defer s.openOutputs(file)()
	for {
		hosts, err := s.listenForHosts()
		if err != nil && sidecarAnswers(s.settings.serve.listen) {
			return nil
		}
		createLog(file.Filename)
		if err == nil {
			s.logStart(mistake)
			err = s.run(ctx, hosts)
		}
		if errors.Is(err, errRestart) {
			s.log.Info("restarting", "reason", err)
			mistake = nil
			continue
		}
		if err != nil {
			s.log.Error("cannot start", "error", err)
		}
		return err
	}
}

// createLog gives the log the usual permissions, which lumberjack then keeps. Its own
// would shut out an admin who reads the folder as another user, as outside a container.
func createLog(path string) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o666)
	if err == nil {
		_ = file.Close() // nothing was written
	}
}

func (s *service) logStart(mistake error) {
	s.log.Info("started", "version", version(), "settings", s.settings.path)
	if s.settings.observes() {
		s.log.Info(sidecar.ObservingNotice + s.board.Settings().SwitchOn)
	}
	s.catchCrash()
	s.showSettings(mistake)
	if mistake != nil {
		s.log.Error("the settings file has a mistake; winch only observes until it is fixed", "error", mistake)
	}
}

// catchCrash logs what the Go runtime wrote if the last sidecar crashed, and has it
// write there again. It needs a file of its own, since Windows cannot rotate a log that is open twice.
func (s *service) catchCrash() {
	path := besideProgram(install.CrashFile)
	trace, _ := os.ReadFile(path) // there is none at the first start
	if len(trace) > 0 {
		s.log.Error("the last sidecar crashed; please report this", "trace", fmt.Sprintf("%.20000s", trace))
	}
	file, err := os.Create(path)
	if err != nil {
		return
	}
	defer file.Close()
	_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // it serves without
}

// sidecarAnswers reports whether what listens at an address is a sidecar, even one that is full.
func sidecarAnswers(address string) bool {
	const timeout = 5 * time.Second
	address, _ = hostPort(address) // a bad one fails the dial
	conn, err := net.DialTimeout("tcp", address, timeout)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(timeout)) // a failure here or in the write fails the read
	_, _ = io.WriteString(conn, `["hello",1]`+"\n")
	answer, _ := bufio.NewReader(io.LimitReader(conn, 200)).ReadString('\n')
	return strings.HasPrefix(answer, `["winch",`) || strings.HasPrefix(answer, `{"error":"the sidecar `)
}
