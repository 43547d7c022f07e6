package logscan

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Writer is written the bytes of a log, and hands on the mission's lines.
type Writer struct {
	scanner scanner
	start   []byte         // until there is enough to tell the encoding
	text    io.WriteCloser // from then on
}

// NewWriter returns a Writer that calls found, which must not keep the Line, for each.
func NewWriter(found func(*Line)) *Writer {
	return &Writer{scanner: scanner{found: (&parser{found: found}).read}}
}

func (w *Writer) Write(p []byte) (int, error) {
	if w.text != nil {
		return w.text.Write(p)
	}
	if w.start = append(w.start, p...); len(w.start) < 4 {
		return len(p), nil
	}
	start := w.start
	w.start, w.text = nil, &w.scanner
	// PowerShell writes UTF-16, which even without its mark has a NUL in every other byte.
	little, big := start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0, start[0] == 0 && start[1] != 0 && start[2] == 0
	switch mark := string(start[:2]); {
	case little || mark == "\xff\xfe":
		w.text = transform.NewWriter(w.text, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder())
	case big || mark == "\xfe\xff":
		w.text = transform.NewWriter(w.text, unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder())
	}
	_, err := w.text.Write(bytes.TrimPrefix(start, []byte("\ufeff")))
	return len(p), err
}

// Close takes a last line that has no end.
func (w *Writer) Close() error {
	if w.text == nil {
		return nil
	}
	return errors.Join(w.text.Close(), w.scanner.Close())
}

var wideMark = regexp.MustCompile("S\x00T\x00A\x00T\x00\\|\x00|I\x00N\x00I\x00T\x00:\x00")

// narrow decodes a line of the mission's that was appended to a plain log in
// UTF-16, as PowerShell's >> does. Any other line it leaves as it is.
func narrow(line []byte) []byte {
	if !bytes.Contains(line, []byte("T\x00")) {
		return line
	}
	mark := wideMark.FindIndex(line)
	if mark == nil {
		return line
	}
	decoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(line[mark[0]%2:])
	return decoded
}

var word = regexp.MustCompile(`[A-Za-z\x{80}-\x{ff}]+`)

// decodeLine reads a line that is not UTF-8 in a code page of Windows, word by
// word: one with a Latin letter in it is Western, and one without is Cyrillic.
func decodeLine(raw []byte) string {
	if utf8.Valid(raw) {
		return string(raw)
	}
	bytewise, _ := charmap.ISO8859_1.NewDecoder().Bytes(raw) // each byte as the rune of its value
	return string(word.ReplaceAllFunc(bytewise, func(w []byte) (decoded []byte) {
		page := charmap.Windows1251
		if bytes.ContainsFunc(w, func(r rune) bool { return r < utf8.RuneSelf }) {
			page = charmap.Windows1252
		}
		for _, r := range string(w) {
			decoded = utf8.AppendRune(decoded, page.DecodeByte(byte(r)))
		}
		return decoded
	}))
}
