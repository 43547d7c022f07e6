package logscan

import (
	"bufio"
	"bytes"
	"os"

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
	// Only files that start alike need a closer look.
	alike := map[string][]string{}
	for _, path := range paths {
		start := e.firstLines(path)
		if start != "" {
			alike[start] = append(alike[start], path)
		}
	}
	for _, group := range alike {
		e.markCopies(group, copies)
	}
	for path, original := range copies {
		for copies[original] != "" {
			original = copies[original]
		}
		copies[path] = original
	}
	return copies
}

func (e Encoding) markCopies(paths []string, copies map[string]string) {
	for i, path := range paths {
		for _, earlier := range paths[:i] {
			if copies[path] != "" || copies[earlier] != "" {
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

// firstLines returns a file's first two lines, or nothing. One line is too
// little to call a copy, since every client's log may start with the same.
func (e Encoding) firstLines(path string) (start string) {
	lines := e.openLines(path)
	if lines == nil {
		return ""
	}
	defer lines.file.Close()
	for range 2 {
		if !lines.Scan() {
			return ""
		}
		start += lines.Text() + "\n"
	}
	return start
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
