package logscan

import (
	"bufio"
	"bytes"
	"os"
	"strings"

	"golang.org/x/text/transform"
)

// Copies maps each of the files that is a copy of another to that other. A copy
// has the whole of its text at the start of the other's, so it may have been
// taken while the log still grew, compressed, or saved with other line ends.
func (e Encoding) Copies(paths []string) map[string]string {
	copies := map[string]string{}
	if len(paths) < 2 {
		return copies
	}
	starts := make([]string, len(paths))
	for i, path := range paths {
		starts[i] = e.firstLines(path)
		for j, earlier := range paths[:i] {
			// Only files that start alike need a closer look.
			n := min(len(starts[i]), len(starts[j]))
			if n == 0 || starts[i][:n] != starts[j][:n] || copies[path] != "" || copies[earlier] != "" {
				continue
			}
			pathEnded, earlierEnded := e.compare(path, earlier)
			switch {
			case pathEnded && (!earlierEnded || len(path) >= len(earlier)): // of two equal files, keep "a.rpt" and not "a - Copy.rpt"
				copies[path] = earlier
			case earlierEnded:
				copies[earlier] = path
			}
		}
	}
	for path, original := range copies {
		for copies[original] != "" {
			original = copies[original]
		}
		copies[path] = original
	}
	return copies
}

// lineReader reads a file's lines without their ends.
type lineReader struct {
	*bufio.Scanner
	file *File
}

// openLines returns nil for a file that cannot be read, or cannot be read twice, as a pipe cannot.
func (e Encoding) openLines(path string) *lineReader {
	info, err := os.Stat(path)
	if path == Stdin || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := Open(path)
	if err != nil {
		return nil
	}
	lines := bufio.NewScanner(transform.NewReader(f, e.decoder()))
	lines.Buffer(nil, 16<<20)
	return &lineReader{lines, f}
}

// firstLines returns the start of a file. It returns nothing for a single line,
// which is too little to call a copy, since every client's log may start with the same.
func (e Encoding) firstLines(path string) string {
	const enough = 32 << 10 // bytes; logs of one server start with the same header
	lines := e.openLines(path)
	if lines == nil {
		return ""
	}
	defer lines.file.Close()
	var start []string
	for size := 0; (size < enough || len(start) < 2) && lines.Scan(); size += len(lines.Bytes()) + 1 {
		start = append(start, lines.Text())
	}
	if len(start) < 2 {
		return ""
	}
	return strings.Join(start, "\n")
}

// compare reports, for each of two files, whether it ends before it differs from the other.
func (e Encoding) compare(pathA, pathB string) (endedA, endedB bool) {
	a := e.openLines(pathA)
	if a == nil {
		return false, false
	}
	defer a.file.Close()
	b := e.openLines(pathB)
	if b == nil {
		return false, false
	}
	defer b.file.Close()
	for {
		moreA, moreB := a.Scan(), b.Scan()
		switch {
		case !moreA || !moreB:
			return !moreA && a.Err() == nil, !moreB && b.Err() == nil
		case bytes.Equal(a.Bytes(), b.Bytes()):
		case bytes.HasPrefix(b.Bytes(), a.Bytes()): // a copy of a growing log may end in the middle of a line
			return !a.Scan() && a.Err() == nil, false
		default:
			return false, bytes.HasPrefix(a.Bytes(), b.Bytes()) && !b.Scan() && b.Err() == nil
		}
	}
}
