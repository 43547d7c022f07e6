package pbo

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

// row spells a row of the table without the package's help.
func row(name, method string, original, size uint32) string {
	text := fmt.Appendf(nil, "%s\x00%s", name, (method + "\x00\x00\x00\x00")[:4])
	for _, n := range []uint32{original, 0, 0, size} {
		text = binary.LittleEndian.AppendUint32(text, n)
	}
	return string(text)
}

func summed(text string) string {
	sum := sha1.Sum([]byte(text))
	return text + "\x00" + string(sum[:])
}

var (
	end    = row("", "", 0, 0)
	header = row("", "sreV", 0, 0) + "prefix\x00co10.Altis\x00\x00"
	// Three spaces from before the start, "ab", and four bytes from two back.
	packed = "\x06\x05\x00ab\x02\x01" + "\xa9\x02\x00\x00"
	sample = summed(header + row("Mission.sqm", "", 3, 3) + row(`a\caf`+"\xe9", "srpC", 9, uint32(len(packed))) + row("empty", "", 0, 0) + end + "sqm" + packed)
)

func read(text string) (*Archive, error) { return Read(strings.NewReader(text), int64(len(text))) }

func written(t *testing.T, a *Archive) string {
	t.Helper()
	var out bytes.Buffer
	if err := a.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnArchiveIsReadAndWrittenBackByteForByte(t *testing.T) {
	a, err := read(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"MISSION.SQM": "sqm", "A/caf\xe9": "   ababab", "empty": ""} {
		got, err := a.Find(name).Content(100)
		if err != nil || string(got) != want {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
	if a.Property("Prefix") != "co10.Altis" || written(t, a) != sample {
		t.Errorf("written back as %q", written(t, a))
	}
}

func TestPutAndRemoveTouchOnlyTheirEntries(t *testing.T) {
	a, _ := read(sample)
	a.Put("mission.sqm", []byte("longer"))
	a.Put("new/file", []byte("x"))
	a.Remove("EMPTY")
	want := summed(header + row("Mission.sqm", "", 6, 6) + row(`a\caf`+"\xe9", "srpC", 9, uint32(len(packed))) + row(`new\file`, "", 0, 1) + end + "longer" + packed + "x")
	if got := written(t, a); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTheOldestFormHasNoHeaderOrChecksum(t *testing.T) {
	a, err := read(row("a", "", 0, 1) + row("", "srpC", 0, 0) + "x")
	if err != nil || a.Find("a") == nil {
		t.Fatal(err)
	}
}

func TestABadArchiveIsRefusedWithItsReason(t *testing.T) {
	var many strings.Builder
	for i := range maxEntries + 1 {
		many.WriteString(row(fmt.Sprint(i), "", 0, 0))
	}
	for _, c := range []struct{ text, want string }{
		{"", "has no end"},
		{"class Mission {};", "has no end"},
		{strings.Repeat("x", 5000), "longer than the limit"},
		{strings.Replace(sample, "sqm\x06", "sqM\x06", 1), "checksum does not match"},
		{sample + "x", "22 bytes follow"},
		{row("a", "", 0, 1<<32-1) + end, "ends before the end of a"},
		{row("a", "", 0, 0) + row("A", "", 0, 0) + end, "twice"},
		{row("*.*", "", 0, 0) + end, "no file can have"},
		{row(`..\a`, "", 0, 0) + end, "no file can have"},
		{row("a\x1b[2J", "", 0, 0) + end, `"a\x1b[2J"`},
		{row("a", "rcnE", 0, 0) + end, "encrypted"},
		{row("a", "", 0, 0) + row("", "srpC", 0, 5) + end, "has no name"},
		{row("", "sreV", 0, 0) + "obfuscated\x00true\x00\x00" + end, `property "obfuscated"`},
		{many.String(), "limit of 100000 files"},
	} {
		if _, err := read(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: %v, want %q", c.text, err, c.want)
		}
	}
	if _, err := Read(nil, 1<<31); err == nil || !strings.Contains(err.Error(), "2 GiB") {
		t.Error(err)
	}
	for cut := 1; cut < len(sample); cut++ {
		if _, err := read(sample[:cut]); err == nil && cut != len(sample)-checksumSize {
			t.Errorf("the first %d bytes were read", cut)
		}
	}
}

func TestABadEntryIsRefused(t *testing.T) {
	for _, c := range []struct {
		data string
		size uint32
		want string
	}{
		{packed[:4], 9, "unexpected EOF"},
		{packed[:len(packed)-1], 9, "unexpected EOF"},
		{strings.Replace(packed, "a", "c", 1), 9, "checksum"},
		{packed, 1 << 31, "limit of 1 MiB"},
	} {
		a, _ := read(row("a", "srpC", c.size, uint32(len(c.data))) + end + c.data)
		if _, err := a.Find("a").Content(1 << 20); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v, want %q", c.data, err, c.want)
		}
	}
}

// FuzzRead holds that whatever is read can be written, and then reads the same.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add(sample[:len(sample)-checksumSize]) // a change to this one is not stopped by the checksum
	f.Fuzz(func(t *testing.T, text string) {
		a, err := read(text)
		if err != nil {
			return
		}
		b, err := read(written(t, a))
		if err != nil || written(t, b) != written(t, a) {
			t.Fatal("it reads back differently:", err)
		}
		for i, entry := range a.Entries {
			before, _ := entry.Content(1 << 16)
			after, _ := b.Entries[i].Content(1 << 16)
			if !bytes.Equal(before, after) {
				t.Fatalf("%q has changed", entry.Name)
			}
		}
	})
}
