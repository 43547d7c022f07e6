package logscan

import (
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is that of the logs that have no byte order mark. The zero value is UTF-8.
type Encoding struct{ charset encoding.Encoding }

// ParseEncoding takes the name of an encoding as a web page would give it. An empty name is UTF-8.
func ParseEncoding(name string) (Encoding, error) {
	charset, err := htmlindex.Get(name)
	switch {
	case name == "" || charset == unicode.UTF8:
		return Encoding{}, nil
	case err != nil || charset == encoding.Replacement:
		return Encoding{}, fmt.Errorf("%q is not a known encoding, such as windows-1251, windows-1252 or utf-16le", name)
	default:
		return Encoding{charset}, nil
	}
}

// decoder leaves bytes that are not UTF-8 as they are, so that the lines that have them can be told.
func (e Encoding) decoder() transform.Transformer {
	if e.charset == nil {
		return unicode.BOMOverride(transform.Nop)
	}
	return unicode.BOMOverride(e.charset.NewDecoder())
}

// NewWriter returns a writer for the bytes of a log. It calls found for each
// line of the mission's, and found must not keep the Line. Closing the writer
// takes a last line that has no end.
func (e Encoding) NewWriter(found func(*Line)) io.WriteCloser {
	p := &parser{found: found}
	return e.writerTo(&scanner{found: p.read})
}

// NewWriter is [Encoding.NewWriter] for UTF-8.
func NewWriter(found func(*Line)) io.WriteCloser { return Encoding{}.NewWriter(found) }

func (e Encoding) writerTo(s *scanner) io.WriteCloser {
	return &writer{transform.NewWriter(s, e.decoder()), s}
}

type writer struct {
	*transform.Writer
	scanner *scanner
}

func (w *writer) Close() error { return errors.Join(w.Writer.Close(), w.scanner.Close()) }
