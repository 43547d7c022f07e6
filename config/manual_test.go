package config

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the tables of docs/settings.md afresh")

func TestTheManualsTablesAreTheCodes(t *testing.T) {
	const path = "../docs/settings.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	standard, onTakistan := Describe(Resolve(Chernarus)), Describe(Resolve(Takistan))
	want, _, _ := strings.Cut(string(page), "\n## "+standard[0].Group+"\n")
	for i, d := range standard {
		if i == 0 || d.Group != standard[i-1].Group {
			want += "\n## " + d.Group + "\n\n| Setting | Policy | Default | Takes | Meaning |\n|---|---|---|---|---|\n"
		}
		value := cmp.Or(fmt.Sprint(d.Value), "none")
		if other := onTakistan[i].Value; other != d.Value {
			value += fmt.Sprint(", Takistan ", other)
		}
		takes := strings.ReplaceAll(d.Takes, "*", `\*`)
		want += fmt.Sprintf("| `%s` | %s | %s | %s | %s |\n", d.Name, cmp.Or(d.Policy, "both"), value, takes, d.Meaning)
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o666)
	} else if want != string(page) {
		t.Error(path, "is out of date: run go test ./config -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
