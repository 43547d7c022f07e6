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

// MaxText is the limit in bytes on an id, a name or any other text that a host
// sends. An answer may repeat a text for every team, so a long one could fill the memory.
const MaxText = 1000

// ErrLongText is the error for a text over the limit.
var ErrLongText = fmt.Errorf("longer than the limit of %d bytes", MaxText)

// Decode returns the text of r as UTF-8 with no byte order mark. The text is
// taken to be UTF-8 unless its mark says UTF-16, as PowerShell's files do.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, readSize), unicode.BOMOverride(transform.Nop))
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
