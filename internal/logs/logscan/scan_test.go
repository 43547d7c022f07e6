package logscan

import (
	"archive/tar"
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
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/winch/winch/internal/testkit/testenv"
)

func fired(team string) string {
	return "AICOMSTAT|v2|EVENT|WEST|5|UNSTUCK_FIRED|team=" + team + "|tier=1"
}

func quoted(line string) string { return `"` + line + `"` + "\n" }

// notes sums up each line that it is given.
type notes []string

func (n *notes) add(l *Line) {
	what := l.Team + l.Mission + l.Message + l.Build
	switch {
	case l.Damaged:
		what = "damaged"
	case l.Quoted:
		what += " by an addon"
	case l.NotUTF8:
		what += " not UTF-8"
	}
	*n = append(*n, fmt.Sprint(l.Number, " ", what))
}

func read(e Encoding, r io.Reader, found func(*Line)) error {
	f, err := Unpack(r)
	if err != nil {
		return err
	}
	return e.Read(f, found)
}

func scan(t *testing.T, e Encoding, r io.Reader) (found notes) {
	t.Helper()
	if err := read(e, r, found.add); err != nil {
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
		"not UTF-8":                   {quoted(fired("J\xe4ger")) + quoted(fired("J\xf6ger")), notes{`1 J\xe4ger not UTF-8`, `2 J\xf6ger not UTF-8`}},
		"cut in a letter":             {`"` + fired("A") + "|origin=\xd0\n", notes{"1 A"}},
		"the adapter":                 {" 5:09:47 " + quoted(`winch: until ""winch serve"" runs`) + `"winch: cut | short` + "\n" + quoted("my winch: no"), notes{`1 until "winch serve" runs`, "2 cut | short"}},
		"a release":                   {quoted("WASPRELEASE|v1|candidate=b89") + quoted("SML|v1|OTHER|x"), notes{"1 b89"}},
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
		"cut before a start": {a[:40] + quoted(start), notes{"1 damaged", "1 M"}},
		"both starts":        {`[8007,118.123,0,"XEH: PreInit Started. ` + start + "\"]\n" + quoted(start), notes{"1 M by an addon", "2 M"}},
		"sentences": {
			quoted("[AICOM INFORMATION] X.sqf: [WEST] team [A] executing defense order.") + quoted("[AICOM INFORMATION] X.sqf: [WEST] team [B] TIER3 unstuck teleport-nudge"),
			notes{"2 B"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.log), iotest.OneByteReader(strings.NewReader(c.log))} {
				if diff := cmp.Diff(c.want, scan(t, Encoding{}, r)); diff != "" {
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

func TestEncodingsAndGzip(t *testing.T) {
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(quoted(fired("Å Б")))
		return text
	}
	for _, c := range []struct{ encoding, log, want string }{
		{"", wide(unicode.LittleEndian, unicode.UseBOM), "1 Å Б"},
		{"windows-1251", wide(unicode.BigEndian, unicode.UseBOM), "1 Å Б"},
		{"windows-1251", "\ufeff" + quoted(fired("Å Б")), "1 Å Б"},
		{"UTF-16LE", wide(unicode.LittleEndian, unicode.IgnoreBOM), "1 Å Б"},
		{"windows-1252", quoted(fired("\xc5 1-1")), "1 Å 1-1"},
		{"cp1251", quoted(fired("\xc1 1-1-\xc0\xeb\xfc\xf4\xe0")), "1 Б 1-1-Альфа"},
		{"utf8", quoted(fired("\xc5 1-1")), `1 \xc5 1-1 not UTF-8`},
	} {
		e, err := ParseEncoding(c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range []io.Reader{iotest.OneByteReader(strings.NewReader(c.log)), bytes.NewReader(zip(c.log))} {
			if diff := cmp.Diff(notes{c.want}, scan(t, e, r)); diff != "" {
				t.Error(c.encoding, diff)
			}
		}
	}
	if _, err := ParseEncoding("klingon"); err == nil {
		t.Error("an unknown encoding is taken")
	}
}

func TestArchivesAreRefusedByNameAndByContent(t *testing.T) {
	t.Chdir(t.TempDir())
	log := quoted(fired("A"))
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	_ = w.WriteHeader(&tar.Header{Name: "server.rpt", Size: int64(len(log))})
	_, _ = io.WriteString(w, log)
	_ = w.Close()
	for _, c := range []struct{ name, content, format string }{
		{"logs.TAR.GZ", string(zip(archive.String())), ".TAR.GZ"},
		{"logs.gz", string(zip(archive.String())), ".tar"},
		{"tar.rpt", archive.String(), ".tar"},
		{"server.rpt.xz", log, ".xz"},
		{"xz.rpt", "\xfd7zXZ\x00" + log, ".xz"},
		{"zip.rpt", "PK\x03\x04" + log, ".zip"},
		{"bz2.rpt", "BZh91AY&SY" + log, ".bz2"},
	} {
		write(t, c.name, c.content)
		if _, err := Open(c.name); err == nil || !strings.Contains(err.Error(), "a "+c.format+" archive") {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestCopies(t *testing.T) {
	t.Chdir(t.TempDir())
	start := "header\n" + quoted(fired("A"))
	log := start + quoted(fired("B"))
	var paths []string
	for _, file := range [][2]string{
		{"a - Copy.rpt", log}, {"an hour ago.rpt", start}, {"a.rpt", log}, {"a.rpt.gz", string(zip(log))}, {"mid-line.rpt", log[:len(log)-9]},
		{"crlf.rpt", "\ufeff" + strings.ReplaceAll(log, "\n", "\r\n")},
		{"other.rpt", start + quoted(fired("C"))}, {"idle1.rpt", "header\n"}, {"idle2.rpt", "header\n"}, {"empty.rpt", ""},
	} {
		write(t, file[0], file[1])
		paths = append(paths, file[0])
	}
	want := map[string]string{"a - Copy.rpt": "a.rpt", "an hour ago.rpt": "a.rpt", "a.rpt.gz": "a.rpt", "mid-line.rpt": "a.rpt", "crlf.rpt": "a.rpt"}
	if diff := cmp.Diff(want, Encoding{}.Copies(append(paths, Stdin, "absent.rpt"))); diff != "" {
		t.Error(diff)
	}
}

func TestAGzipThatBreaksOffIsReadAsFarAsItGoes(t *testing.T) {
	whole := zip(strings.Repeat(quoted(fired("A")), 50_000))
	var found notes
	err := read(Encoding{}, bytes.NewReader(whole[:len(whole)/2]), found.add)
	if !errors.Is(err, ErrCut) || len(found) < 10_000 {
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
	for _, name := range []string{"logs/a.RPT", "logs/hc/b.rpt.1.gz", "logs/answers.jsonl", "logs/old.zip", "empty/x.cfg", "[55].rpt"} {
		write(t, name, "")
	}
	write(t, "logs/session.jsonl", `{"type":"world","name":"W"}`)
	got, err := Find([]string{"logs", "logs/*.RPT", "./logs/a.RPT", "-", "[55].rpt"})
	want := Found{
		Logs:       []string{filepath.FromSlash("logs/a.RPT"), filepath.FromSlash("logs/hc/b.rpt.1.gz"), "-", "[55].rpt"},
		Recordings: []string{filepath.FromSlash("logs/session.jsonl")},
		Archives:   []string{filepath.FromSlash("logs/old.zip")},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	for _, name := range []string{"rot/a.rpt", "rot/a.rpt.1", "rot/a.rpt.10.gz", "rot/a.rpt.2.gz", "rot/b.rpt"} {
		write(t, name, "")
	}
	t.Chdir("rot")
	if got, _ := Find([]string{"."}); strings.Join(got.Logs, " ") != "a.rpt.10.gz a.rpt.2.gz a.rpt.1 a.rpt b.rpt" {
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
	testenv.Fuzz(f)
	f.Add([]byte(quoted(fired("A")) + "\x00TOWNPOS|v1|W|T|1|2\n\"MISSINIT: missionName=M\"\n\"[AICOM INFORMATION] [0] team [A] TIER3 hop\""))
	f.Fuzz(func(t *testing.T, log []byte) {
		_ = read(Encoding{}, bytes.NewReader(log), func(l *Line) {
			if l.Number < 1 || strings.ContainsAny(l.Text, "\n\x00") || !utf8.ValidString(l.Text) {
				t.Errorf("%+v", l)
			}
		})
	})
}
