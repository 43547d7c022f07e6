package logscan

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func fired(team string) string {
	return "AICOMSTAT|v2|EVENT|WEST|5|UNSTUCK_FIRED|team=" + team + "|tier=1"
}

func quoted(line string) string { return `"` + line + `"` + "\n" }

// notes sums up each line that it is given.
type notes []string

func (n *notes) add(l *Line) {
	what := l.Team + l.Mission
	if l.Damaged {
		what = "damaged"
	} else if l.Quoted {
		what += " by an addon"
	}
	*n = append(*n, fmt.Sprint(l.Number, " ", what))
}

func scan(t *testing.T, r io.Reader) (found notes) {
	t.Helper()
	if err := Read(r, found.add); err != nil {
		t.Fatal(err)
	}
	return found
}

func TestWhatRealLogsAdd(t *testing.T) {
	a, b := quoted(fired("A")), quoted(fired("B"))
	const start = "MISSINIT: missionName=M, worldName=W, isMultiplayer=true, isServer=true, isDedicated=true"
	for name, c := range map[string]struct {
		log  string
		want notes
	}{
		"bare, with no last line end": {fired("A") + "\n\n" + fired("B"), notes{"1 A", "3 B"}},
		"CRLF and a BOM":              {"\ufeff" + strings.ReplaceAll(a+b, "\n", "\r\n"), notes{"1 A", "2 B"}},
		"CR alone":                    {strings.Repeat("noise\r", 20_000) + strings.ReplaceAll(a+b, "\n", "\r"), notes{"20001 A", "20002 B"}},
		"mixed clocks":                {" 5:09:47 " + a + "23:59:59 " + b + "2021/01/04, 03:11:10 " + a + "0:00:01.250 " + fired("B"), notes{"1 A", "2 B", "3 A", "4 B"}},
		"doubled quotes":              {quoted(fired(`""Wolves""`)), notes{`1 "Wolves"`}},
		"kept quotes":                 {quoted(fired(`"Wolves" 2`)), notes{`1 "Wolves" 2`}},
		"Windows-1251":                {quoted(fired("\xc1 1-1-\xc0\xeb\xfc\xf4\xe0")), notes{"1 Б 1-1-Альфа"}},
		"Windows-1252":                {quoted(fired("J\xe4ger")), notes{"1 Jäger"}},
		"UTF-8":                       {quoted(fired("Jäger Б")), notes{"1 Jäger Б"}},
		"cut last line":               {a + `"` + fired("B"), notes{"1 A", "2 damaged"}},
		"cut in an added field":       {`"` + fired("A") + "|origin=xxx\n", notes{"1 A"}},
		"far too long":                {fired("A") + "|origin=" + strings.Repeat("x", 5000) + "\n" + b, notes{"1 damaged", "2 B"}},
		"NULs after a crash":          {a + b[:40] + strings.Repeat("\x00", 200_000) + b, notes{"1 A", "2 damaged", "2 B"}},
		"a line with no end":          {strings.Repeat("x", 300_000) + a + b, notes{"1 A", "2 B"}},
		"another program's output":    {"Setting breakpad minidump AppID = 33930" + a + "server.rpt:12:" + b, notes{"1 A", "2 B"}},
		"a script error": {
			"Error in expression <diag_log " + a + `diag_log format ["AICOMSTAT|v2|EVENT|%1|%2|UNSTUCK_FIRED|team=%3|tier=%4", _s]` + "\n" +
				`diag_log format ["MISSINIT: missionName=%1, worldName=%2, isServer=%3", x];` + "\n  Error position: <" + quoted(start), nil,
		},
		"UTF-16 appended":    {a + "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(b+a, "\n", "\r\n"), ""), "\x00") + "\x00", notes{"1 A", "2 B", "3 A"}},
		"cut before a start": {a[:40] + quoted(start), notes{"1 damaged", "1 M"}},
		"both starts":        {`[8007,118.123,0,"XEH: PreInit Started. ` + start + "\"]\n" + quoted(start), notes{"1 M by an addon", "2 M"}},
		"sentences": {
			quoted("[AICOM INFORMATION] X.sqf: [WEST] team [A] executing defense order.") + quoted("[AICOM INFORMATION] X.sqf: [WEST] team [B] TIER3 unstuck teleport-nudge"),
			notes{"2 B"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.log), iotest.OneByteReader(strings.NewReader(c.log))} {
				if diff := cmp.Diff(c.want, scan(t, r)); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func zip(text string) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.Bytes()
}

func TestUTF16AndGzip(t *testing.T) {
	log := "noise\r\n" + quoted(fired("Jäger")) + quoted(fired("Б"))
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			wide, _ := unicode.UTF16(order, mark).NewEncoder().String(log)
			for _, r := range []io.Reader{iotest.OneByteReader(strings.NewReader(wide)), bytes.NewReader(zip(wide))} {
				if diff := cmp.Diff(notes{"2 Jäger", "3 Б"}, scan(t, r)); diff != "" {
					t.Error(order, mark, diff)
				}
			}
		}
	}
}

func TestAGzipThatBreaksOffIsReadAsFarAsItGoes(t *testing.T) {
	whole := zip(strings.Repeat(quoted(fired("A")), 50_000))
	var found notes
	if err := Read(bytes.NewReader(whole[:len(whole)/2]), found.add); !errors.Is(err, ErrCut) || len(found) < 10_000 {
		t.Errorf("%d lines, %v", len(found), err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"logs/a.RPT", "logs/hc/b.rpt.1.gz", "logs/session.jsonl", "empty/x.cfg", "[55].rpt"} {
		write(t, name, "")
	}
	got, err := Find([]string{"logs", "logs/*.RPT", "./logs/a.RPT", "-", "[55].rpt"})
	if diff := cmp.Diff([]string{filepath.FromSlash("logs/a.RPT"), filepath.FromSlash("logs/hc/b.rpt.1.gz"), "-", "[55].rpt"}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	for _, name := range []string{"rot/a.rpt", "rot/a.rpt.1", "rot/a.rpt.10.gz", "rot/a.rpt.2.gz", "rot/b.rpt"} {
		write(t, name, "")
	}
	t.Chdir("rot")
	if got, _ := Find([]string{"."}); strings.Join(got, " ") != "a.rpt.10.gz a.rpt.2.gz a.rpt.1 a.rpt b.rpt" {
		t.Error(got)
	}
	t.Chdir("..")
	for _, arg := range []string{"empty", "absent.rpt"} {
		if _, err := Find([]string{arg}); err == nil || !strings.Contains(err.Error(), arg) {
			t.Errorf("%s: %v", arg, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(quoted(fired("A")) + "\x00TOWNPOS|v1|W|T|1|2\n\"MISSINIT: missionName=M\"\n\"[AICOM INFORMATION] [0] team [A] TIER3 hop\""))
	f.Fuzz(func(t *testing.T, log []byte) {
		_ = Read(bytes.NewReader(log), func(l *Line) {
			if l.Number < 1 || strings.ContainsAny(l.Text, "\n\x00") {
				t.Errorf("%+v", l)
			}
		})
	})
}
