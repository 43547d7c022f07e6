package adapter_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/arma/adapter"
	"github.com/winch/winch/internal/testkit/armatest"
	"github.com/winch/winch/internal/testkit/interp"
	"github.com/winch/winch/internal/testkit/testenv"
)

// The scripts at the top include all others but the action's.
func TestEveryScriptCompilesWithArma2sCommandsButTheOneForArma3(t *testing.T) {
	m := interp.NewMachine(armatest.Commands(false), installed(t, setup{}), 1)
	defer m.Close()
	scripts, _ := fs.Glob(adapter.Files, "winch/*.sqf")
	for _, script := range append(scripts, "winch/machine/flip.sqf") {
		_, err := m.Load(strings.ReplaceAll(script, "/", `\`))
		if (err != nil) != (script == "winch/arma3.sqf") {
			t.Error(script, err)
		}
	}
}

// A number may only unpack a function's arguments into names.
func TestEveryIndexHasAName(t *testing.T) {
	index, unpacking := regexp.MustCompile(`(select |set \[)\d`), regexp.MustCompile(`^\s*_\w+ = .*_this select \d`)
	err := fs.WalkDir(adapter.Files, ".", func(path string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(adapter.Files, path) // a folder has none
		for line := range strings.Lines(string(text)) {
			if n := len(index.FindAllString(line, -1)); n > 1 || n == 1 && !unpacking.MatchString(line) {
				t.Errorf("%s: %s", path, line)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Later forms of old commands, which the wiki's table does not mark.
var laterForms = []string{"binary checkaifeature", "binary getpos", "binary getdir", "binary moveout"}

func TestTheModelKnowsOnlyWhatEachGameHas(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "data/sqf-commands.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		row := strings.Split(line, "\t")
		rows[strings.ToLower(row[0])] = row
	}
	language := interp.NewTable().Commands()
	for _, arma3 := range []bool{false, true} {
		for _, c := range armatest.Commands(arma3).Commands() {
			if slices.Contains(language, c) || c.Name == ">>" {
				continue
			}
			name := strings.ToLower(c.Name)
			row := rows[name]
			if row == nil || !strings.Contains(row[1], c.Form) || arma3 && (row[3] == "-" || row[3] > "2.12") || !arma3 && (row[2] == "-" || slices.Contains(laterForms, c.Form+" "+name)) {
				t.Errorf("Arma 3 %v: %s %s: %q", arma3, c.Form, c.Name, row)
			}
		}
	}
}

func TestTheModelIgnoresLocalCommandsOnRemoteObjectsAndSeesThemLate(t *testing.T) {
	s := quiet(t)
	hc := s.Join("hc", true, start)
	group, car := s.wedged(hc, start)
	car.Wedged = false
	s.Run(10)
	s.Server.Do(`private "_car"; _car = _this select 0; _car setVelocity [0, 0, 9]; _car setDir 7; _car setVectorUp [1, 0, 0];
		driver _car doMove [0, 0, 0]; (_this select 1) setSpeedMode "FULL"`, car, group)
	s.expect(len(s.Moves) == 0 && car.Vel.Z == 0 && car.Up == 1, "nothing happens")
	const reads = `private "_car"; _car = _this select 0; str [_car distance (_this select 1) < 1, isNull assignedVehicle driver _car, expectedDestination driver _car select 1]`
	s.expect(s.text(reads, car, armatest.Value(car.Pos)) == `[false,true,"DoNotPlan"]`, "the server's view is stale and blind")
	s.expect(hc.Do(reads, car, armatest.Value(car.Pos)) == armatest.Value(`[true,false,"LEADER PLANNED"]`), "the owner's is not")
}
