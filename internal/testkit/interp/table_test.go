package interp_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/winch/winch/internal/testkit/interp"
	"github.com/winch/winch/internal/testkit/testenv"
)

func TestEveryCommandIsInArma2(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/sqf-commands.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	forms := map[string][]string{}
	for line := range strings.Lines(string(data)) {
		if f := strings.Split(line, "\t"); len(f) > 2 && f[2] != "-" {
			forms[f[0]] = strings.Split(f[1], ",")
		}
	}
	commands := interp.NewTable().Commands()
	if !slices.Contains(commands, interp.Command{Name: "forEach", Form: "binary"}) {
		t.Errorf("forEach is not among %v", commands)
	}
	for _, c := range commands {
		// The list has no operators.
		if unicode.IsLetter(rune(c.Name[0])) && !slices.Contains(forms[c.Name], c.Form) {
			t.Errorf("Arma 2 has no %s %s", c.Form, c.Name)
		}
	}
}

type object struct {
	deleted bool
	held    interp.Value
}

func (*object) TypeName() string { return "OBJECT" }
func (*object) String() string   { return "car" }
func (o *object) IsNull() bool   { return o.deleted }

func TestAHostAddsTypesAndMeanings(t *testing.T) {
	b := newBench(t)
	interp.Binary(b.table, "setVariable", func(_ *interp.Script, o *object, args *interp.Array) (interp.Value, error) {
		var name interp.String
		var public interp.Bool
		return nil, args.Unpack(2, &name, &o.held, &public)
	})
	interp.Binary(b.table, "getVariable", func(_ *interp.Script, o *object, _ interp.String) (interp.Value, error) { return o.held, nil })
	for name, deleted := range map[string]bool{"a": false, "b": false, "gone": true, "lost": true} {
		b.Set(name, &object{deleted: deleted})
	}
	b.want(`a setVariable ["v", 1]; missionNamespace setVariable ["v", 2]; [a getVariable "v", v, typeName a, a]`, `[1,2,"OBJECT",car]`)
	b.want(`[a == a, a == b, a != b, gone == gone, [a, b] find b, [a, gone] - [lost]]`, `[true,false,true,false,1,[car]]`)
	for source, want := range map[string]string{
		`a setVariable ["v"]`:       "setVariable: got 1 elements, want 2 to 3",
		`a setVariable ["v", 1, 1]`: "element 2: got SCALAR, want Bool",
		`a getVariable ["v", 1]`:    "getVariable: got OBJECT and ARRAY",
		`a == "car"`:                "==: got OBJECT and STRING",
	} {
		if _, err := b.Call(b.compile(source), nil); err == nil {
			t.Errorf("%s gave no error", source)
		}
		b.wantError(want)
	}
}

func TestACommandCanFireAHandler(t *testing.T) {
	b := newBench(t)
	handler := b.compile(`seen = [_this, isNil "_mine"]; sleep 1`)
	interp.Unary(b.table, "setWind", func(s *interp.Script, v interp.Value) (interp.Value, error) {
		xs, err := interp.Slice[interp.Number](v)
		if err == nil {
			_, _ = s.Machine.Call(handler, interp.Numbers(float64(xs[0]), float64(s.Position().Line)))
		}
		return nil, err
	})
	b.run("0 spawn {private '_mine'; _mine = 1;\nsetWind [5]; after = _mine; setWind ['x']}")
	b.Tick(0, 100)
	b.want(`[seen, after]`, `[[[5,2],true],1]`)
	b.wantError("cannot suspend")
	b.wantError("setWind: element 0: got STRING, want Number")
}
