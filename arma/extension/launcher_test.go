//go:build linux

package extension_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/winch/winch/internal/install"
)

// The first tests here play scripts over the pretended network, clock and folder of testdata/fuzz.c.

func TestInTheModsFolderThePortIsThatOfItsSettings(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]string{
		"":              "7416",
		"listen = 7500": "7500",
		"[sidecar]\r\nf  LISTEN\t=7_500 # not 1\r":     "7500",
		`"listen" = '127.0.0.1:7500'`:                  "7500",
		`listen = ":7500"`:                             "7500",
		"# listen = 7500":                              "7416",
		"listener = 7500":                              "7416",
		"listen = 65536":                               "7416",
		"listen = 18446744073709559116":                "7416",
		"list":                                         "7416",
		"\x00l\x00i\x00s\x00t\x00e\x00n\x00=\x009\x00": "9",
	} {
		equal(t, "what follows "+settings, play(t, "d2\nf"+settings+"\n>o 0 7416"), "dial "+want+"\nclose\nstart\nreply [0,\"\"]\n")
	}
}

func TestNoSidecarIsStartedUnlessItIsTheModsToStart(t *testing.T) {
	t.Parallel()
	for why, script := range map[string]string{
		"outside the mod's folder":     "d2\n>o 0 7416",
		"the mission has its own port": "flisten = 7500\nd2\n>o 0 7600",
		"one answers":                  "f\n>o 0 7416\n<" + welcome + "\n>o 1 7416",
		"the link was only just lost":  "f\n>o 0 7416\n<" + welcome + "\n>o 1 7416\nx\n>p 2",
	} {
		if got := play(t, script); strings.Contains(got, "start") || !strings.Contains(got, "dial") {
			t.Errorf("%s:\n%s", why, got)
		}
	}
}

func TestASidecarThatKeepsDyingIsStartedEverMoreRarely(t *testing.T) {
	t.Parallel()
	// Each call is a second, and the first of a new mission, which must not shorten a pause.
	seconds := func(n int) string { return strings.Repeat(">o 0 7416\n>o 1 7416\nt1000\n", n) }
	pauses := func(script string) string {
		var pauses []int
		for _, between := range strings.Split(play(t, "f\nd2\n"+script), "start\n")[1:] {
			pauses = append(pauses, strings.Count(between, "dial"))
		}
		return fmt.Sprint(pauses[:len(pauses)-1])
	}
	equal(t, "the pauses", pauses("p2\n"+seconds(1200)), "[2 4 8 16 32 64 128 256 300 300]")
	equal(t, "the pauses round one that ran for long", pauses("p2\n"+seconds(14)+"p0\n"+seconds(700)+"p3\n"+seconds(8)), "[2 4 8 702 4]")
}

func TestTheMissionHearsHowTheSidecarEnded(t *testing.T) {
	t.Parallel()
	complaint := regexp.MustCompile(`\[5,"[^:;"]*`)
	for fate, want := range []string{"", `[5,"the sidecar could not be started`, `[5,"the sidecar ended with status 1`, `[5,"the sidecar was killed by signal`, ""} {
		got := complaint.FindAllString(play(t, fmt.Sprintf("f\nd2\np%d\n>o 0 7416\n>o 1 7416\n>o 2 7416", fate)), -1)
		equal(t, "what it hears", strings.Join(got, "|"), want)
	}
}

// makeMod returns the library as loaded from a mod's folder that has the given program, and that folder.
func makeMod(t *testing.T, lib library, program string, port int) (library, string) {
	server := filepath.Join(t.TempDir(), "an Arma server")
	must(t, os.Mkdir(server, 0o777))
	o, err := install.Server(server, install.Parts{Program: program, Version: "test", Extensions: []string{filepath.Dir(lib.path(t))}})
	must(t, err)
	return useMod(t, lib, o.Folder, port), o.Folder
}

func useMod(t *testing.T, lib library, folder string, port int) library {
	path := filepath.Join(folder, install.ModSettings)
	own := fmt.Sprintf("listen = %d\nmetrics = \"off\"\nidle_exit = 2", port)
	settings := strings.Replace(readFile(t, path), "listen = 7416", own, 1)
	equal(t, "whether the settings name the port", strings.Contains(settings, own), true)
	must(t, os.WriteFile(path, []byte(settings), 0o666))
	lib.file = filepath.Join(folder, lib.name)
	return lib
}

// processesOf returns the ids of the processes that run a program.
func processesOf(program string) (ids []int) {
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range links {
		target, _ := os.Readlink(link) // one that has ended has none
		if target == program {
			id, _ := strconv.Atoi(filepath.Base(filepath.Dir(link)))
			ids = append(ids, id)
		}
	}
	return ids
}

// await calls until the link is up or the extension complains, and returns the complaint.
func (m *mission) await(port int) (complaint string) {
	m.Helper()
	eventually(m, "the link", func() bool {
		time.Sleep(10 * time.Millisecond)
		var s state
		s, complaint = m.call('o', strconv.Itoa(port))
		return s != noSidecar
	})
	return complaint
}

func (m *mission) awaitComplaint() (complaint string) {
	m.Helper()
	eventually(m, "a complaint", func() bool {
		time.Sleep(10 * time.Millisecond)
		_, complaint = m.call('p', "")
		return complaint != ""
	})
	return complaint
}

// standIn returns a program that does what testdata/standin.c says.
func standIn(t *testing.T, lib library) string {
	if lib.windows {
		return compile(t, windows64.compiler, "standin.exe", "testdata/standin.c") // Arma 2 is 32-bit, and its sidecar is not
	}
	path := filepath.Join(t.TempDir(), "standin")
	must(t, os.WriteFile(path, []byte(`#!/bin/sh
cd "${0%/*}"
{ true <&9; } 2>/dev/null && echo "has a file of the game's" >>started
echo winch "$@" >>started
for i in $(seq 600); do [ -e stop ] || sleep 0.1; done
exit 3
`), 0o666))
	return path
}

func TestALibraryStartsOnlyItsOwnProgramWithFixedArguments(t *testing.T) {
	forEachLibrary(t, func(t *testing.T, lib library) {
		port := reservePort(t)
		lib, folder := makeMod(t, lib, standIn(t, lib), port)
		m := startMission(t, lib)
		started := filepath.Join(folder, "started")
		eventually(t, "the start", func() bool {
			m.expect('o', strconv.Itoa(port), noSidecar)
			text, _ := os.ReadFile(started) // it is not there at first
			return len(text) > 0
		})
		m.serial = 0 // a new mission does not start a second
		m.expect('o', strconv.Itoa(port), noSidecar)
		must(t, os.WriteFile(filepath.Join(folder, "stop"), nil, 0o666))
		equal(t, "the complaint", m.await(port), "the sidecar ended with status 3; see winch.log in the mod's folder")
		equal(t, "what was started", readFile(t, started), "winch serve --managed\n")

		_ = os.Remove(filepath.Join(folder, "winch")) // it has one of the two
		_ = os.Remove(filepath.Join(folder, "winch.exe"))
		equal(t, "the complaint", m.await(port), "the sidecar could not be started: system error 2; run winch doctor")
	})
}
