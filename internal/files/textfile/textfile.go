// Package textfile reads text as people's editors and shells save it.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of r as UTF-8 with no byte order mark. UTF-16, which
// PowerShell writes, is known by its mark. It waits for the first two bytes.
func Decode(r io.Reader) io.Reader {
	peeker := bufio.NewReader(r)
	switch start, _ := peeker.Peek(2); string(start) { // a failure comes again with the first Read
	case "\xef\xbb", "\xff\xfe", "\xfe\xff":
		return transform.NewReader(peeker, unicode.BOMOverride(transform.Nop))
	default:
		return peeker
	}
}

// Read returns the decoded text of a file, and refuses one of more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(Decode(f), limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", path, limit>>20)
	}
	return text, nil
}

// LineAt returns the number, from 1, of the line that holds the byte at offset.
func LineAt(text []byte, offset int64) int {
	return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
}
