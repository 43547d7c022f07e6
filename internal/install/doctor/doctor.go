// Package doctor checks the files and logs of a game server's folder, and says what is wrong. It changes nothing.
package doctor

import (
	"bytes"
	"cmp"
	"debug/buildinfo"
	"debug/elf"
	"debug/pe"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winch/winch/internal/install"
)

// Level says how much a finding matters.
type Level string

// A note needs no action, or may not.
const (
	OK      Level = "ok"
	Note    Level = "note"
	Problem Level = "PROBLEM"
)

// A Finding is the result of one check.
type Finding struct {
	Level Level
	Text  string
}

// A Checkup collects the findings about one server.
type Checkup struct {
	// Server is the game server's folder. Mod is that of @winch, or "" if it has none.
	Server, Mod string
	Findings    []Finding
}

// Add notes a finding.
func (c *Checkup) Add(level Level, format string, args ...any) {
	c.Findings = append(c.Findings, Finding{level, fmt.Sprintf(format, args...)})
}

// New begins the checkup of a server's folder, or of its mod's.
func New(dir string) (*Checkup, error) {
	if err := install.CheckFolder(dir); err != nil {
		return nil, err
	}
	c := &Checkup{Server: dir, Mod: install.ModIn(dir)}
	if c.Mod == dir {
		c.Server = filepath.Join(dir, "..")
	}
	if !exists(c.Mod) {
		c.Mod = ""
	}
	return c, nil
}

// A game is a server's program, and the library and the sidecar that it needs.
type game struct{ program, library, sidecar string }

// games has the 64-bit programs first, since a folder has the 32-bit ones too.
var games = []game{
	{"arma3server_x64", "winch_x64.so", "winch"},
	{"arma3server_x64.exe", "winch_x64.dll", "winch.exe"},
	{"arma2oaserver.exe", "winch.dll", "winch.exe"},
	{"arma3server.exe", "winch.dll", "winch.exe"},
	{"arma3_x64.exe", "winch_x64.dll", "winch.exe"},
	{"ArmA2OA.exe", "winch.dll", "winch.exe"},
}

// CheckFiles checks that the folder has what its game needs, all of one release. The version is this program's.
func (c *Checkup) CheckFiles(version string) {
	g, found := c.findGame()
	if c.Mod == "" {
		c.checkWithoutMod(g, found)
		return
	}
	addon, err := install.AddonVersion(c.Mod)
	switch {
	case err != nil:
		c.Add(Problem, "%v; upload @winch again, as binary files", err)
	case addon != version:
		c.Add(Note, "the mod is %s, and this winch is %s", addon, version)
	default:
		c.Add(OK, "the mod is %s, in %s", addon, c.Mod)
	}
	if !found {
		if !slices.ContainsFunc(games, func(g game) bool { return exists(install.Find(c.Mod, g.library)) }) {
			c.Add(Problem, "%s has no extension; install it from a release archive", c.Mod)
		}
		return
	}
	c.checkLibrary(g)
	c.checkProgram(g, addon)
	if g.library == "winch_x64.so" {
		c.checkLowerCase()
	}
}

func (c *Checkup) findGame() (game, bool) {
	for _, g := range games {
		if exists(install.Find(c.Server, g.program)) {
			c.Add(OK, "the game is %s", g.program)
			return g, true
		}
	}
	if exists(install.Find(c.Server, "arma3server")) {
		c.Add(Problem, "the 32-bit arma3server cannot load the extension; use arma3server_x64")
	} else {
		c.Add(Problem, "%s has no Arma server's program; name the folder that has arma3server_x64 or arma2oaserver.exe", c.Server)
	}
	return game{}, false
}

func (c *Checkup) checkWithoutMod(g game, found bool) {
	switch {
	case !found:
	case exists(install.Find(c.Server, g.library)):
		c.Add(Note, `there is no @winch, so each mission needs its own adapter, and you start "winch serve"`)
	default:
		c.Add(Problem, `there is no @winch, and no %s beside the game; run "winch install --server" with this folder`, g.library)
	}
}

func (c *Checkup) checkLibrary(g game) {
	path := install.Find(c.Mod, g.library)
	library, err := os.ReadFile(path)
	switch {
	case err != nil:
		c.Add(Problem, "the game needs the extension: %v", err)
	case !loadable(library):
		c.Add(Problem, "%s is damaged; upload it again, as a binary file", path)
	default:
		c.Add(OK, "the extension is %s", path)
	}
	stray := install.Find(c.Server, g.library)
	if exists(stray) {
		c.Add(Problem, "the game may load %s in place of the mod's, and that one starts no sidecar; remove it", stray)
	}
}

func loadable(library []byte) bool {
	if bytes.HasPrefix(library, []byte("MZ")) {
		file, err := pe.NewFile(bytes.NewReader(library))
		if err != nil {
			return false
		}
		_, err = file.ImportedSymbols()
		return err == nil
	}
	_, err := elf.NewFile(bytes.NewReader(library))
	return err == nil
}

func (c *Checkup) checkProgram(g game, addon string) {
	path := filepath.Join(c.Mod, g.sidecar)
	info, err := buildinfo.ReadFile(path)
	switch {
	case !exists(path):
		c.Add(Problem, "%s is missing, so no sidecar can be started; use the archive for the server's own system", path)
	case err != nil:
		c.Add(Problem, "%s is damaged; upload it again, as a binary file", path)
	case addon != "" && cmp.Or(info.Main.Version, "(devel)") != addon:
		c.Add(Problem, "%s is %s, but the addon is %s; install the mod again", path, info.Main.Version, addon)
	default:
		c.Add(OK, "the sidecar's program is %s", path)
	}
}

// CheckRunning compares the mod with the sidecar that runs, which has this version and this settings file.
func (c *Checkup) CheckRunning(version, settings string) {
	addon, err := install.AddonVersion(c.Mod)
	own, _ := os.Stat(c.Mod) // neither is used after an error
	its, _ := os.Stat(filepath.Dir(settings))
	switch {
	case c.Mod == "" || err != nil:
		c.Add(OK, "the sidecar that runs is %s", printable(version))
	case settings == "" || !os.SameFile(own, its):
		c.Add(Problem, "the sidecar that runs is not this mod's, so winch.toml has no effect; stop it, or give this one another port as listen")
	case version != addon:
		c.Add(Problem, "the sidecar that runs is %s, but the mod is %s; stop the game server until that sidecar has exited", printable(version), addon)
	default:
		c.Add(OK, "the sidecar that runs is this mod's")
	}
}

func (c *Checkup) checkLowerCase() {
	for _, name := range []string{install.Addon, "winch_x64.so"} {
		path := install.Find(c.Mod, name)
		if !strings.HasSuffix(filepath.ToSlash(path), name) {
			c.Add(Problem, "on Linux %s must be named in lower case", path)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
