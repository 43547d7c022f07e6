package logscan

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type tailing struct {
	*testing.T
	path  string
	tail  *Tail
	found notes
}

func newTailing(t *testing.T) *tailing {
	s := &tailing{T: t, path: filepath.Join(t.TempDir(), "server.rpt")}
	s.tail = Encoding{}.NewTail(s.path, s.found.add)
	s.put("", "A", "B")
	s.expect("2 A", "3 B")
	return s
}

// put replaces the file beside the log that has the suffix, or the log itself.
func (s *tailing) put(suffix string, teams ...string) {
	text := "== header ==\n"
	for _, team := range teams {
		text += quoted(fired(team))
	}
	write(s.T, s.path+suffix, text)
}

func (s *tailing) expect(want ...string) {
	s.Helper()
	s.found = nil
	for range 2 {
		if err := s.tail.Poll(); err != nil {
			s.Fatal(err)
		}
	}
	if diff := cmp.Diff(notes(want), s.found); diff != "" {
		s.Error(diff)
	}
}

func TestTailWaitsForALineToEnd(t *testing.T) {
	s := newTailing(t)
	s.put("", "A", "B", "C")
	whole, _ := os.ReadFile(s.path)
	write(t, s.path, string(whole[:len(whole)-9]))
	s.expect()
	write(t, s.path, string(whole))
	s.expect("4 C")
}

func TestTailAfterTruncation(t *testing.T) {
	for name, teams := range map[string][]string{"shorter": {"X"}, "as long": {"X", "B"}, "longer": {"X", "Y", "Z"}} {
		t.Run(name, func(t *testing.T) {
			s := newTailing(t)
			s.put("", teams...)
			s.expect([]string{"2 X", "3 " + teams[min(1, len(teams)-1)], "4 Z"}[:len(teams)]...)
		})
	}
}

func TestTailReadsTheRestOfARotatedFileAndThenTheNewOne(t *testing.T) {
	s := newTailing(t)
	s.put("", "A", "B", "C")
	if err := os.Rename(s.path, s.path+".1"); err != nil { // which on Windows shows that it is not held
		t.Fatal(err)
	}
	s.expect("4 C")
	s.put(".1", "A", "B", "C", "D")
	s.put("", "X")
	s.expect("5 D", "2 X")
	s.put(".2", "Q")
	if !Known(s.path+".1", []*Tail{s.tail}) || Known(s.path+".2", []*Tail{s.tail}) {
		t.Error("it does not tell its own old file from another")
	}
}

// compress does what logrotate does with "compress" and without "delaycompress".
func (s *tailing) compress() []byte {
	text, err := os.ReadFile(s.path)
	if err := errors.Join(err, os.Remove(s.path)); err != nil {
		s.Fatal(err)
	}
	packed := zip(string(text))
	write(s.T, s.path+".1.gz", string(packed))
	return packed
}

func TestTailLosesNoLineWhenARotationCompressesAtOnce(t *testing.T) {
	s := newTailing(t)
	s.put("", "A", "B", "C")
	s.compress()
	s.put("", "X")
	s.expect("4 C", "2 X")

	s.put("", "X", "Y")
	packed := s.compress()
	write(t, s.path+".1.gz", string(packed[:20])) // gzip is still at work
	s.expect()
	write(t, s.path+".1.gz", string(packed))
	s.expect("3 Y")

	s.put("", "P") // a whole file comes and goes between two polls
	s.compress()
	s.put("", "Q")
	s.expect("2 P", "2 Q")
}

func TestTailOfAnEmptyLogTakesANewRotationButNotAnOldOne(t *testing.T) {
	s := &tailing{T: t, path: filepath.Join(t.TempDir(), "server.rpt")}
	s.put(".1", "Old")
	write(t, s.path, "")
	s.tail = Encoding{}.NewTail(s.path, s.found.add)
	s.expect()
	s.put(".1", "A")
	s.expect("2 A")
}

func TestTailRepeatsNothingWhenTheLogIsCopiedOverAgain(t *testing.T) {
	s := newTailing(t)
	write(t, s.path, "")
	s.expect()
	s.put("", "A")
	s.expect()
	s.put("", "A", "B", "C")
	s.expect("4 C")
}

func TestTailRepeatsNothingWhenTheLogIsTrimmedToItsLastLines(t *testing.T) {
	s := newTailing(t)
	write(t, s.path, quoted(fired("B"))+quoted(fired("C")))
	s.expect("2 C")
}

func TestTailOfALargeFileThatIsRewrittenPastItsHead(t *testing.T) {
	s := newTailing(t)
	padding := strings.Repeat("noise\n", headSize)
	write(t, s.path, padding+quoted(fired("X")))
	s.expect("65537 X")
	write(t, s.path, padding+quoted(fired("Y")))
	s.expect("65537 Y")
}
