//go:build linux

package extension_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	seed      = flag.Uint64("seed", 1, "seed of the random scripts")
	libFuzzer = flag.Duration("libfuzzer", 0, "also fuzz for this long with clang's libFuzzer")
)

func compileFuzzer(t *testing.T, compiler string, flags ...string) string {
	sources, err := filepath.Glob("src/*.c")
	must(t, err)
	sources = slices.DeleteFunc(sources, func(path string) bool {
		return slices.Contains([]string{"src/net.c", "src/folder.c", "src/exports.c"}, path)
	})
	limits := fmt.Sprintf("-DMESSAGE_MAX=%du -DQUEUE_BYTES_MAX=%du -DQUEUE_MESSAGES_MAX=%du -DANSWER_MAX=%du -DSTRIDE=%du",
		smallMessage, smallBytes, smallLength, smallAnswer, smallStride)
	return compile(t, compiler, "fuzz-"+compiler, slices.Concat(flags, strings.Fields(limits), sources, []string{
		"testdata/fuzz.c", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-Wl,--wrap=malloc,--wrap=realloc",
	})...)
}

// play returns what the extension does with a script, under the sanitizers.
func play(t *testing.T, script string) string {
	t.Helper()
	var stderr strings.Builder
	// At a fixed address, because older sanitizers crash at random where the kernel spreads programs widely.
	cmd := exec.Command(compileFuzzer(t, "gcc", "-no-pie"))
	cmd.Stdin, cmd.Stderr = strings.NewReader(script), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(out)
}

// The model does not say which reason an answer is dropped for, since one answer can have both.
var dropReason = regexp.MustCompile(`(?m)^(reply \[5,"answer dropped).+"\]$`)

// agree holds the extension to the model on each script, and returns all that happened.
func agree(t *testing.T, scripts []string) string {
	t.Helper()
	all := dropReason.ReplaceAllString(play(t, strings.Join(scripts, "\n!\n")), `$1"]`)
	rest := all
	for _, script := range scripts {
		want := predict(script)
		if !strings.HasPrefix(rest, want) {
			t.Fatalf("seed %d, script:\n%s\n\nthe model:\n%s\nthe extension:\n%.*s", *seed, script, want, len(want), rest)
		}
		rest = strings.TrimPrefix(rest[len(want):], "afresh\n")
	}
	equal(t, "what is left over", rest, "")
	return all
}

func TestTheFilterPassesOnlyLiterals(t *testing.T) {
	t.Parallel()
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for verdict, texts := range map[string][]string{
		"literal 1\n": {
			`[]`, `[ ]`, `[ 1 , [true,false] ]`, `0`, `-0.5`, `007`, `1.13295e+006`, `1E-999`, `0e999`, `9.99e37`, `0.01e39`,
			`""`, `""""`, `"a""]; call x; [""b"`, `"\"`, `"é€🚙"`, "\"\U0010FFFF\"", nested(depthMax),
		},
		"literal 0\n": {
			``, ` []`, `[] `, `[`, `]`, `[]]`, `[][]`, `1,2`, `[1,]`, `[,1]`, `[1 2]`, `[1];x`, `[1]+[2]`, `[1-1]`, `[{}]`, `[(1)]`,
			`nil`, `any`, `tru`, `truex`, `TRUE`, `[true1]`, `-`, `+1`, `--1`, `.5`, `1.`, `1e`, `1e+`, `0x10`, `$FF`, `1e0001`,
			`1e38`, `-1e38`, `0.1e39`, `1` + strings.Repeat("0", 38), `-1.#IND`, `1.#INF`, `'a'`, `"`, `"""`, `"a" "b"`, `"a\"b"`,
			"\"\t\"", "\"\x00\"", "\"\x7f\"", "[1,\t2]", "[]\r", nested(depthMax + 1),
			"\"\xc3\"", "\"\x80\"", "\"\xc0\xa2\"", "\"\xe0\x80\xa2\"", "\"\xed\xa0\x80\"", "\"\xf0\x80\x80\xa2\"", "\"\xf4\x90\x80\x80\"",
		},
	} {
		verdicts := strings.SplitAfter(play(t, "?"+strings.Join(texts, "\n?")), "\n")
		for i, text := range texts {
			if oracle := predict("?" + text); verdicts[i] != verdict || oracle != verdict {
				t.Errorf("%q: the filter says %q and the oracle %q, want %q", text, verdicts[i], oracle, verdict)
			}
		}
	}
}

type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(*seed, 0))} }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d dice) several(limit int, separator string, one func() string) string {
	parts := make([]string, d.IntN(limit+1))
	for i := range parts {
		parts[i] = one()
	}
	return strings.Join(parts, separator)
}

func (d dice) value(depth int) string {
	digits := func() string { return d.pick("0", "1", "9", "00", "10", "007", "99999") }
	switch kind := d.IntN(5); {
	case kind == 0:
		return d.pick("true", "false")
	case kind == 1:
		return d.pick("", "-") + digits() + d.pick("", "."+digits()) + d.pick("", fmt.Sprint(d.pick("e", "E+", "e-", "e0"), 32+d.IntN(10)))
	case kind == 2 || depth == 0:
		return `"` + d.several(6, "", func() string {
			return d.pick("a", `""`, " ", "]", "é", "€", "🚙", "\u0800", "\ud7ff", "\U0010FFFF")
		}) + `"`
	default:
		return "[" + d.several(4, d.pick(",", ",", " , "), func() string { return d.value(depth - 1) }) + "]"
	}
}

// nearLiteral returns a literal, or one with a few bytes put in or taken out.
func (d dice) nearLiteral() string {
	const marks = "[]\",.-+e01 ;{t\x00\t\r\x7f\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xe0\xed\xf0\xf4\xf5"
	text := d.value(3)
	for range d.IntN(3) {
		at, mark := d.IntN(len(text)+1), d.IntN(len(marks))
		text = text[:at] + marks[mark:mark+d.IntN(2)] + text[min(at+d.IntN(2), len(text)):]
	}
	return text
}

// script is mostly a mission and a sidecar that behave. It asks the model what they would do next.
func (d dice) script() string {
	var script strings.Builder
	m := newModel(&strings.Builder{})
	m.nextSerial = []int{0, 99980}[d.IntN(2)]
	for range 80 {
		step := d.step(m)
		m.play(step)
		script.WriteString(step + "\n")
	}
	return script.String()
}

func (d dice) step(m *model) string {
	call := func(verb, text string) string { return fmt.Sprint(">", verb, " ", m.nextSerial, text) }
	switch c := m.conn; {
	case d.IntN(8) == 0:
		return d.pick("x", "t499", "t1", "d1", "d2", "d3", "s0", "s5", "s99", "r0", "r3", "r99", "=99", "=99", fmt.Sprint("=", d.IntN(16)),
			"<true", "~[", ">", ">p", ">p 0", ">a 7 x", ">w 99999999999999999999 x", call("z", ""), call("p", " x"), call("k", ""),
			call("o", d.pick("", " 0", " 1", " 65535", " 65536", " 1x")), call("a", " half"))
	case !m.linked() && d.IntN(3) == 0:
		return d.pick("t500", "d0", "s99", "r99")
	case c != nil && c.owed && m.incoming == "" && !c.greeted:
		return "<" + welcome
	case c != nil && c.owed && m.incoming == "" && d.IntN(3) == 0:
		return "<" + d.pick(d.value(3), d.nearLiteral(), quoted(smallAnswer+d.IntN(2)))
	case !m.linked():
		return call("o", fmt.Sprint(" ", max(m.port, 1)))
	case d.IntN(2) == 0:
		return call("p", "")
	default:
		return call(d.pick("a", "w", "k", "f", "f"), " "+d.pick("a\rb", " ", fmt.Sprint(d.Int()), quoted(smallMessage+d.IntN(2))))
	}
}

func (d dice) scripts(count int) []string {
	scripts := make([]string, count)
	for i := range scripts {
		scripts[i] = d.script()
	}
	return scripts
}

// reached fails if random input has stopped reaching something.
func reached(t *testing.T, happened string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if count := strings.Count(happened, want); count < 10 {
			t.Errorf("%q happened only %d times", want, count)
		}
	}
}

func TestTheFilterAgreesWithItsOracle(t *testing.T) {
	t.Parallel()
	d := newDice()
	scripts := make([]string, 50_000)
	for i := range scripts {
		scripts[i] = "?" + d.nearLiteral()
	}
	reached(t, agree(t, scripts), "literal 0", "literal 1")
}

func TestCallsAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	reached(t, agree(t, newDice().scripts(1000)), "reply \n", "[0,", "[1,", "[2,", "[3,", "[4,", "too long", "empty", "answer dropped")
}

func TestRunningOutOfMemoryCostsAMessageAnAnswerOrTheLink(t *testing.T) {
	t.Parallel()
	const link = ">o 0 1\n<" + welcome + "\n>p 1\n"
	for steps, want := range map[string]string{
		">a 2 half\nm1\n>w 3 a world\n>p 4":   `[1,""] [5,"no memory for the message"] [1,""]`,
		"m2\n>w 2 world\n>p 3":                `[0,""] [0,""]`,
		">w 2 world\n<true\nm1\n>p 3\n>p 4":   `[2,""] [5,"answer dropped: no memory"] [2,""]`,
		">a 2 wor\nm2\n>w 3 ld\n<true\n>p 4 ": `[1,""] [2,""] [4,"true"]`, // only the trimming fails
	} {
		var replies []string
		for line := range strings.Lines(play(t, link+steps)) {
			if reply, ok := strings.CutPrefix(strings.TrimSpace(line), "reply "); ok {
				replies = append(replies, reply)
			}
		}
		equal(t, "what follows "+steps, strings.Join(replies[2:], " "), want)
	}
}

// Without -libfuzzer only the first part runs: wherever an allocation fails, the sanitizers find nothing.
func TestNoScriptUpsetsTheSanitizers(t *testing.T) {
	t.Parallel()
	d := newDice()
	scripts := d.scripts(300)
	for i := range scripts {
		scripts[i] = fmt.Sprintf("%s\np%d\nm%d\n%s?%s\n", d.pick("", "f", "flisten = 1"), d.IntN(5), 1+d.IntN(20), scripts[i], d.nearLiteral())
	}
	reached(t, play(t, strings.Join(scripts, "!\n")), "no memory")
	if *libFuzzer > 0 {
		fuzzByCoverage(t, scripts)
	}
}

// fuzzByCoverage also holds the extension to the model on every script that libFuzzer keeps.
func fuzzByCoverage(t *testing.T, scripts []string) {
	corpus := t.TempDir()
	for i, script := range scripts {
		must(t, os.WriteFile(filepath.Join(corpus, fmt.Sprint(i)), []byte(script), 0o666))
	}
	fuzzer := compileFuzzer(t, "clang", "-DLIBFUZZER", "-fsanitize=fuzzer", "-no-pie")
	out, err := exec.Command(fuzzer, corpus, "-use_value_profile=1", "-artifact_prefix="+os.TempDir()+"/",
		fmt.Sprint("-seed=", *seed), fmt.Sprint("-max_total_time=", int(libFuzzer.Seconds()))).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out[max(0, len(out)-8000):])
	}
	t.Logf("%s", regexp.MustCompile(`#\d+\s+DONE.*`).Find(out))

	kept, err := filepath.Glob(filepath.Join(corpus, "*"))
	must(t, err)
	unmodelled := regexp.MustCompile(`(?m)^[mf].*`) // failed allocations and the mod's folder
	for i, path := range kept {
		kept[i] = unmodelled.ReplaceAllString(readFile(t, path), "")
	}
	agree(t, kept)
}
