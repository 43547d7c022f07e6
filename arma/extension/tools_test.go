//go:build linux

package extension_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// A library is one of the three that the build makes.
type library struct {
	name     string
	compiler string
	windows  bool
	// file is a copy to load in place of the one that was built.
	file string
}

var (
	linux     = library{name: "winch_x64.so", compiler: "gcc"}
	windows32 = library{name: "winch.dll", compiler: "i686-w64-mingw32-gcc", windows: true}
	windows64 = library{name: "winch_x64.dll", compiler: "x86_64-w64-mingw32-gcc", windows: true}
	libraries = []library{linux}
)

var all = flag.Bool("all", false, "also test the DLLs, under Wine, and that a second build gives the same bytes")

var (
	workDir  string   // holds all that the tests build
	made     sync.Map // of func() error, by what they make
	wineLock *os.File // set once Wine is in use
)

func TestMain(m *testing.M) {
	flag.Parse()
	if *all {
		libraries = append(libraries, windows32, windows64)
	}
	var err error
	workDir, err = os.MkdirTemp("", "winch-extension")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(workDir)
	defer stopWine()
	m.Run()
}

func forEachLibrary(t *testing.T, test func(*testing.T, library)) {
	t.Parallel()
	for _, lib := range libraries {
		t.Run(lib.name, func(t *testing.T) {
			t.Parallel()
			test(t, lib)
		})
	}
}

func need(tb testing.TB, programs ...string) {
	tb.Helper()
	if runtime.GOARCH != "amd64" {
		tb.Skip("needs an x86-64 machine")
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			tb.Skipf("needs %s", program)
		}
	}
}

func run(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}

// once makes a file for all the tests, and returns its path.
func once(tb testing.TB, name string, create func(path string) error) string {
	tb.Helper()
	path := filepath.Join(workDir, name)
	f, _ := made.LoadOrStore(name, sync.OnceValue(func() error { return create(path) }))
	if err := f.(func() error)(); err != nil {
		tb.Fatal(err)
	}
	return path
}

// dependOn lists folders, for go test forgets a cached result only when something that the test itself opened has changed.
func dependOn(dirs ...string) (err error) {
	for _, dir := range dirs {
		_, failed := os.ReadDir(dir)
		err = errors.Join(err, failed)
	}
	return err
}

func compile(tb testing.TB, compiler, name string, args ...string) string {
	tb.Helper()
	need(tb, compiler)
	return once(tb, name, func(path string) error {
		cmd := exec.Command(compiler, append([]string{"-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", "-o", path}, args...)...)
		return errors.Join(dependOn("src", "testdata"), run(cmd))
	})
}

func (lib library) path(tb testing.TB) string {
	tb.Helper()
	if lib.file != "" {
		return lib.file
	}
	need(tb, lib.compiler)
	return once(tb, lib.name, func(string) error {
		return errors.Join(dependOn(".", "src"), run(exec.Command("./build", workDir, lib.name)))
	})
}

// hostCommand returns the command that loads the library and awaits calls.
func (lib library) hostCommand(tb testing.TB) *exec.Cmd {
	tb.Helper()
	if !lib.windows {
		return exec.Command(compile(tb, lib.compiler, "host", "testdata/host.c", "-ldl"), lib.path(tb))
	}
	need(tb, lib.compiler, "wine", "wineserver")
	host := compile(tb, lib.compiler, "host-"+lib.name+".exe", "testdata/host.c")
	once(tb, "wine", startWine)
	if lib.name == windows32.name {
		if _, err := os.Stat(filepath.Join(winePrefix(), "drive_c/windows/syswow64/ntdll.dll")); err != nil {
			tb.Skipf("needs 32-bit Wine (wine32:i386); after installing it, remove %s", winePrefix())
		}
	}
	return wineCommand("wine", host, lib.path(tb))
}

func sidecarProgram(tb testing.TB) string {
	tb.Helper()
	const pkg = "../../cmd/winch"
	return once(tb, "winch", func(path string) error {
		dirs, err := exec.Command("go", "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.Dir}}\n{{end}}", pkg).Output()
		if err != nil {
			return err
		}
		own := strings.FieldsFunc(string(dirs), func(r rune) bool { return r == '\n' })
		return errors.Join(dependOn(own...), run(exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, pkg)))
	})
}

// winePrefix is kept between runs, since Wine writes over a gigabyte to make one.
func winePrefix() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = workDir
	}
	return filepath.Join(cache, "winch-ci", "wine")
}

func wineCommand(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "WINEPREFIX="+winePrefix(), "WINEARCH=win64", "WINEDEBUG=-all", "DISPLAY=", "WAYLAND_DISPLAY=",
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")
	return cmd
}

// startWine takes the prefix for this process alone, so that no other run's end stops its server.
// The commands get no pipes, which Wine's services would inherit and hold open.
func startWine(string) error {
	prefix := winePrefix()
	if err := os.MkdirAll(prefix, 0o777); err != nil {
		return err
	}
	lock, err := os.Create(prefix + ".lock")
	if err != nil {
		return err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	wineLock = lock

	ready := filepath.Join(prefix, "ready")
	if _, err := os.Stat(ready); err != nil { // new, or left half made
		if err := errors.Join(os.RemoveAll(prefix), os.Mkdir(prefix, 0o777)); err != nil {
			return err
		}
	}
	// The server outlasts the gaps between tests, yet ends by itself if they are killed. This fails if one is running.
	_ = wineCommand("wineserver", "-p30").Run()
	if err := wineCommand("wine", "cmd", "/c", "exit").Run(); err != nil {
		return fmt.Errorf("starting Wine in %s: %w", prefix, err)
	}
	if file, err := os.OpenFile(ready, os.O_CREATE, 0o666); err != nil || file.Close() != nil {
		return fmt.Errorf("cannot write %s", ready)
	}
	return nil
}

func stopWine() {
	if wineLock != nil {
		_ = wineCommand("wineserver", "-k").Run() // fails if it has ended already
		_ = wineCommand("wineserver", "-w").Run()
		wineLock.Close()
	}
}
