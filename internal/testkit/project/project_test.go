// Package project_test holds the project as a whole to its architecture and its manual.
package project_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/internal/testkit/testenv"
)

const module = "github.com/winch/winch/"

// mayImport has the parts of the project that each part may use, along with
// whatever those may. A package belongs to the longest name here that its path
// starts with, and may use the other packages of its own part.
var mayImport = map[string][]string{
	"game":                      {},
	"config":                    {"game"},
	"rpt":                       {"game"},
	"internal/geo/spatial":      {"game"},
	"internal/geo/roads":        {"internal/geo/spatial"},
	"engine/internal/scene":     {"config", "internal/geo/roads"},
	"engine/internal/commander": {"engine/internal/scene"},
	"engine/internal/executor":  {"engine/internal/commander"},
	"engine/internal/unflip":    {"engine/internal/scene"},
	"engine/internal/adaptive":  {"engine/internal/executor", "engine/internal/unflip"},
	"engine":                    {"engine/internal/adaptive"},
	"fleet":                     {"engine"},
	"internal/files":            {"config"},
	"internal/geo/terrain":      {"internal/files"},
	"session":                   {"engine", "rpt", "internal/files"},
	"internal/logs":             {"session", "internal/geo/terrain"},
	"internal/sim":              {"internal/geo/terrain", "internal/geo/roads", "rpt"}, // never the engine
	"internal/sim/smoke":        {"internal/sim", "engine"},
	"internal/sim/match":        {"internal/sim", "internal/logs"},
	"internal/sim/compare":      {"internal/sim/match"},
	"internal/sidecar":          {"session"},
	"arma":                      {},
	"internal/install":          {"arma", "internal/logs"},
	"internal/testkit":          {"internal/sim", "internal/sidecar", "internal/install"},
	"tools":                     {"internal/install"},
	"cmd/winch":                 {"internal/sim/compare", "internal/sim/smoke", "internal/sidecar", "internal/install"},
}

func partOf(pkg string) string {
	for pkg != "." && mayImport[pkg] == nil {
		pkg = path.Dir(pkg)
	}
	return pkg
}

func reaches(from, to string) bool {
	return partOf(from) == partOf(to) || slices.ContainsFunc(mayImport[partOf(from)], func(next string) bool { return reaches(next, to) })
}

func TestImportsFlowOneWay(t *testing.T) {
	root := testenv.Root(t)
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		pkg, _ := build.ImportDir(filepath.Join(root, path), 0) // a folder with no Go has no imports
		for _, imported := range pkg.Imports {
			own, ours := strings.CutPrefix(imported, module)
			impure := strings.Contains(imported, ".") || slices.Contains([]string{"os", "io", "time", "sync", "net"}, imported)
			if ours && !reaches(path, own) || !ours && impure && reaches("engine", path) {
				t.Errorf("%s must not import %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

var (
	link       = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInTitle = regexp.MustCompile(`[^a-z0-9 _-]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	root := testenv.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, _ := os.ReadFile(page)
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			target, err := text, error(nil)
			if match[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(page), match[1]))
			}
			if err != nil || match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(target), -1), func(h []string) bool {
				return strings.ReplaceAll(notInTitle.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == match[2]
			}) {
				t.Errorf("%s: %s", filepath.Base(page), match[0])
			}
		}
	}
}
