package sqf

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/winch/winch/internal/testkit/interp"
	"github.com/winch/winch/internal/testkit/testenv"
)

func reader(text string) *Reader {
	r := &Reader{}
	r.Reset([]byte(text))
	return r
}

func tree(r *Reader) any {
	if !r.AtArray() {
		return r.Any()
	}
	list := Array{}
	r.Each(func() { list = append(list, tree(r)) })
	return list
}

func TestNumbersAsTheGamePrintsThem(t *testing.T) {
	for text, want := range map[string]float64{"1.13295e+006": 1132950, "1.13295e+06": 1132950, "-0.5": -0.5, "  7  ": 7, "9.53674e-007": 9.53674e-7} {
		r := reader(text)
		if got := r.Number(); got != want || r.Broken() != nil || r.Close() != nil {
			t.Errorf("%s read as %v", text, got)
		}
	}
}

func TestABrokenValueIsToldOfAndReadingGoesOn(t *testing.T) {
	for _, word := range []string{"-1.#IND", "1.#INF", "-1.#INF", "1.#QNAN", "nan", "-nan", "inf", "3.40282e+038", "any", "scalar NaN", "<null>", "nil"} {
		for name, read := range map[string]func(*Reader){
			"number": func(r *Reader) { r.Number() }, "flag": func(r *Reader) { r.Bool() }, "text": func(r *Reader) { r.Text() },
			"array": func(r *Reader) {
				r.Enter()
				r.Need("x").Number()
				r.Need("y").Each(func() { r.Fail("an item") })
				r.Leave()
			},
		} {
			r := reader("[" + word + ",5]")
			r.Enter()
			read(r.Need("first"))
			broken := r.Broken()
			second := r.Need("second").Number()
			r.Leave()
			if broken == nil || !strings.HasPrefix(broken.Error(), "first: ") || second != 5 || r.Broken() != nil || r.Close() != nil {
				t.Errorf("%s as %s: %v, then %v, then %v", word, name, broken, second, r.Close())
			}
		}
	}
}

func TestTextComesQuotedOrAsCodePoints(t *testing.T) {
	for text, want := range map[string]string{
		`""`: "", `""""`: `"`, `"a ""b"", [c]|"`: `a "b", [c]|`, `[66,32,34,1046]`: `B "Ж`, `[]`: "", "\"\xc1\"": "\ufffd", `[55357]`: "\ufffd",
	} {
		r := reader(text)
		if got := r.Text(); got != want || r.Close() != nil {
			t.Errorf("%s read as %q, %v", text, got, r.Close())
		}
	}
}

func TestAFaultNamesItsField(t *testing.T) {
	for text, want := range map[string]string{
		`hello`:                  `not an SQF array: "hello"`,
		`[]`:                     `name: missing`,
		`[1,[]]`:                 `name: must be a string`,
		`["a`:                    `name: the string is cut short`,
		`["say "no"",[]]`:        `name: a comma or ] must follow, not "no\"\",[]]"; a quote in a string is doubled`,
		`["a",7]`:                `counts: must be an array`,
		`["a",[1,"2"]]`:          `counts[1]: must be a number`,
		`["a",[1,true]]`:         `counts[1]: must be a number`,
		`["a",[1,]]`:             `counts[1]: must be a number`,
		`["a",[0.5]]`:            `counts[0]: must be a whole number from 0 to 2147483647`,
		`["a",[1`:                `counts[0]: the value is cut short`,
		`["a",[]];deleteVehicle`: `text follows the value`,
		`["a",[` + strings.Repeat("1,", maxItems) + `1]]`: `counts[99999]: the array goes on past the limit of 100000 items`,
		`["a",[],` + strings.Repeat("[", 1e6):             `[2]` + strings.Repeat("[0]", maxDepth-1) + `: nested deeper than the limit of 32`,
	} {
		r := reader(text)
		r.Enter()
		r.Need("name").Text()
		r.Need("counts").Each(func() { r.Count() })
		r.Leave()
		if err := r.Close(); err == nil || err.Error() != want {
			t.Errorf("%.40s\n got %v\nwant %s", text, err, want)
		}
	}
}

func value(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{
		rapid.StringOf(rapid.RuneFrom([]rune(`"'[],;{}%/*\ aЖ|`))).AsAny(), rapid.Bool().AsAny(),
		rapid.Map(rapid.IntRange(-1e5, 1e5), func(n int) any { return float64(n) / 4 }),
	}
	if depth > 0 {
		kinds = append(kinds, array(depth-1))
	}
	return rapid.OneOf(kinds...)
}

func array(depth int) *rapid.Generator[any] {
	return rapid.Map(rapid.SliceOfN(value(depth), 0, 4), func(items []any) any { return append(Array{}, items...) })
}

func plain(v interp.Value) any {
	switch v := v.(type) {
	case interp.Number:
		return float64(v)
	case interp.String:
		return string(v)
	case interp.Bool:
		return bool(v)
	case *interp.Array:
		list := Array{}
		for _, item := range v.Items {
			list = append(list, plain(item))
		}
		return list
	}
	return v
}

func TestWhatIsWrittenReadsBackAndCompilesToTheSame(t *testing.T) {
	table := interp.NewTable()
	machine := interp.NewMachine(table, nil, 1)
	defer machine.Close()
	testenv.Check(t, func(t *rapid.T) {
		want := array(2).Draw(t, "value")
		text := string(Append(nil, want))
		if diff := cmp.Diff(want, tree(reader(text))); diff != "" {
			t.Fatal(text, diff)
		}
		code, err := table.Compile("answer", text)
		if err != nil {
			t.Fatal(err)
		}
		got, err := machine.Call(code, nil)
		if diff := cmp.Diff(want, plain(got)); diff != "" || err != nil {
			t.Fatal(text, diff, err)
		}
	})
}

func TestAStringStaysOnOneLine(t *testing.T) {
	if got := string(Append(nil, Array{"a\r\n\x00\x7f\"\xff", 100001.5, 7})); got != "[\"a    \"\"\ufffd\",100001.5,7]" {
		t.Error(got)
	}
}
