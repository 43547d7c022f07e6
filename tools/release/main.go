// Release builds winch's archives for Windows and Linux, and their checksums, in
// a folder. Run it in the root of a checkout, on a machine that can build the extension.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/internal/install"
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/release DIR")
		os.Exit(2)
	}
	if err := release(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

type target struct {
	system, program, suffix string
	pack                    func(dir string) ([]byte, error)
}

var targets = []target{{"linux", "winch", ".tar.gz", packTar}, {"windows", "winch.exe", ".zip", packZip}}

func release(out string) error {
	if _, err := os.Stat("arma/extension/build"); err != nil {
		return fmt.Errorf("run it in the root of the checkout: %w", err)
	}
	work, err := os.MkdirTemp("", "winch-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	common := filepath.Join(work, "common")
	if err := errors.Join(gather(common), os.MkdirAll(out, 0o777)); err != nil {
		return err
	}
	var sums strings.Builder
	for _, t := range targets {
		name := "winch-" + t.system + "-amd64"
		archive, err := t.build(filepath.Join(work, t.system, name), common)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name+t.suffix), archive, 0o666)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name+t.suffix)
	}
	fmt.Print(sums.String())
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

// gather collects what every archive has. Each has all three libraries, since a Windows game may run under Wine.
func gather(dir string) error {
	_, err := run(nil, "sh", "arma/extension/build", filepath.Join(dir, "extension"))
	if err != nil {
		return err
	}
	for _, name := range []string{"README.md", "LICENSE"} {
		text, failed := os.ReadFile(name)
		err = errors.Join(err, failed, os.WriteFile(filepath.Join(dir, name), text, 0o666))
	}
	return errors.Join(err, os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")))
}

func (t target) build(dir, common string) ([]byte, error) {
	env := []string{"CGO_ENABLED=0", "GOARCH=amd64", "GOOS=" + t.system}
	if err := os.CopyFS(dir, os.DirFS(common)); err != nil {
		return nil, err
	}
	if _, err := run(env, "go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", filepath.Join(dir, t.program), "./cmd/winch"); err != nil {
		return nil, err
	}
	if err := addMod(dir, t.program); err != nil {
		return nil, err
	}
	text, err := notices(env)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "NOTICES.txt"), text, 0o666); err != nil {
		return nil, err
	}
	return t.pack(filepath.Dir(dir))
}

// addMod writes @winch beside the program, just as that program's "install --server" would.
func addMod(dir, program string) error {
	program = filepath.Join(dir, program)
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return err
	}
	_, err = install.Server(dir, install.Parts{Program: program, Version: info.Main.Version, Extensions: []string{filepath.Join(dir, "extension")}})
	return err
}

// notices returns the licences of Go and of the modules in the program, which ask to go with it.
func notices(env []string) (text []byte, err error) {
	modules, err := run(env, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/winch")
	root, failed := run(env, "go", "env", "GOROOT")
	err = errors.Join(err, failed)
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(modules + "Go " + root))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, _ := os.ReadDir(dir) // a blank line has none
		for _, entry := range entries {
			upper := strings.ToUpper(entry.Name())
			if strings.HasPrefix(upper, "LICEN") || strings.HasPrefix(upper, "NOTICE") {
				licence, failed := os.ReadFile(filepath.Join(dir, entry.Name()))
				text = fmt.Appendf(text, "==== %s: %s\n\n%s\n", name, entry.Name(), licence)
				err = errors.Join(err, failed)
			}
		}
	}
	return text, err
}

func run(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(out), nil
}
