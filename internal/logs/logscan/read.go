package logscan

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// ErrCut is the error of a compressed log that breaks off. All before that has been read.
var ErrCut = errors.New("the compressed data breaks off")

// Read hands on the lines of a whole log, which may be compressed with gzip.
// Finding the lines takes as long as reading them, so another goroutine does that.
func Read(r io.Reader, found func(*Line)) (err error) {
	const batches = 4
	full, free := make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		free <- &batch{}
	}
	go func() {
		defer close(full)
		b := <-free
		err = feed(r, &Writer{scanner: scanner{found: func(number int, prefix, raw []byte) {
			if b.add(number, prefix, raw); len(b.text) >= 64<<10 {
				full <- b
				b = <-free
			}
		}}})
		full <- b
	}()
	p := parser{found: found}
	for b := range full {
		b.drain(p.read)
		free <- b
	}
	return err
}

// batch holds what a scanner has found, end to end.
type batch struct {
	text  []byte
	lines []struct{ number, prefix, raw int }
}

func (b *batch) add(number int, prefix, raw []byte) {
	b.text = append(append(b.text, prefix...), raw...)
	b.lines = append(b.lines, struct{ number, prefix, raw int }{number, len(prefix), len(raw)})
}

func (b *batch) drain(read func(number int, prefix, raw []byte)) {
	text := b.text
	for _, l := range b.lines {
		read(l.number, text[:l.prefix], text[l.prefix:][:l.raw])
		text = text[l.prefix+l.raw:]
	}
	b.text, b.lines = b.text[:0], b.lines[:0]
}

func feed(r io.Reader, w *Writer) error {
	defer w.Close()
	buffered := bufio.NewReader(r)
	switch mark, _ := buffered.Peek(4); { // a failure comes again with the next read
	case string(mark) == "PK\x03\x04" || string(mark) == "7z\xbc\xaf":
		return errors.New("this is an archive; unpack it, and give the logs or their folder")
	case len(mark) < 2 || string(mark[:2]) != "\x1f\x8b":
		_, err := io.CopyBuffer(w, struct{ io.Reader }{buffered}, make([]byte, 64<<10)) // hiding WriteTo, whose reads are small
		return err
	}
	unzipped, err := gzip.NewReader(buffered)
	if err == nil {
		_, err = io.Copy(w, unzipped)
	}
	if err != nil {
		return fmt.Errorf("%w after line %d (%w)", ErrCut, w.scanner.number, err)
	}
	return nil
}

// ReadFile is Read for a file, which a running server can still rename meanwhile.
func ReadFile(path string, found func(*Line)) error {
	f, err := open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return Read(f, found)
}
