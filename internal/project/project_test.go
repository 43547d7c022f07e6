// Package project_test holds the project as a whole to its architecture and its manual.
package project_test

import (
	"flag"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/config"
	"github.com/winch/winch/internal/testenv"
)

var update = flag.Bool("update", false, "write the table of settings afresh")

const module = "github.com/winch/winch/"

// mayImport has the project's packages that each may use, along with whatever those may.
var mayImport = map[string][]string{
	"game":                      {},
	"internal/spatial":          {"game"},
	"config":                    {"game"},
	"internal/roads":            {"internal/spatial"},
	"rpt":                       {"game"},
	"engine/internal/scene":     {"config", "internal/roads"},
	"engine/internal/commander": {"engine/internal/scene"},
	"engine/internal/executor":  {"engine/internal/commander"},
	"engine/internal/unflip":    {"engine/internal/scene"},
	"engine/internal/adaptive":  {"engine/internal/executor", "engine/internal/unflip"},
	"engine":                    {"engine/internal/adaptive"},
	"internal/textfile":         {},
	"internal/jsonread":         {},
	"internal/lexeme":           {},
	"internal/testenv":          {},
	"session":                   {"engine", "rpt", "internal/textfile", "internal/jsonread", "internal/lexeme"},
	"internal/configfile":       {"config", "internal/textfile"},
	"internal/logdir":           {"rpt"},
	"internal/terrain":          {"game", "internal/textfile", "internal/jsonread"},
	"internal/sim":              {"internal/terrain", "internal/roads", "rpt"}, // never the engine
	"internal/logscan":          {"rpt"},
	"internal/report":           {"internal/logscan"},
	"internal/page":             {"internal/report", "internal/terrain"},
	"internal/smoke":            {"internal/sim", "engine"},
	"internal/match":            {"internal/sim", "session", "internal/configfile", "internal/logdir", "internal/page"},
	"internal/compare":          {"internal/match"},
	"internal/sqf":              {"internal/lexeme"},
	"internal/sqf/interp":       {},
	"internal/safefile":         {},
	"internal/survey":           {"game"},
	"internal/sqfsession":       {"session", "internal/sqf", "internal/survey"},
	"internal/mapstore":         {"session", "internal/safefile"},
	"internal/recorder":         {"session", "internal/safefile"},
	"internal/server":           {"internal/sqfsession", "internal/mapstore", "internal/recorder"},
	"arma/adapter":              {},
	"internal/install":          {"arma/adapter", "internal/safefile", "internal/textfile"},
	"internal/armatest":         {"internal/sim", "internal/sqf/interp"},
	"cmd/winch":                 {"internal/compare", "internal/smoke", "internal/server", "internal/install"},
}

func reaches(from, to string) bool {
	return from == to || slices.ContainsFunc(mayImport[from], func(next string) bool { return reaches(next, to) })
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

func TestTheManualsTableOfSettingsIsTheCodes(t *testing.T) {
	const head = "| Setting | Default | Takes | Meaning |\n|---|---|---|---|\n"
	path := filepath.Join(testenv.Root(t), "docs", "settings.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(page), head)
	want := prose + head
	takistan := config.Describe(config.Resolve(config.Takistan))
	for i, d := range config.Describe(config.Resolve(config.Chernarus)) {
		value := fmt.Sprint(d.Value)
		if other := takistan[i].Value; other != d.Value {
			value += fmt.Sprint(", Takistan ", other)
		}
		want += fmt.Sprintf("| `%s` | %s | %s | %s |\n", d.Name, value, d.Takes, d.Meaning)
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o666)
	} else if diff := cmp.Diff(want, string(page)); diff != "" {
		t.Errorf("run go test ./internal/project -update:\n%s", diff)
	}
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
