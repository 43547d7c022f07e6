package logscan

import (
	"errors"
	"fmt"
	"io"
)

// Read calls found for each line of the mission's in a whole log. Finding the
// lines takes as long as parsing them, so another goroutine does the finding.
func (e Encoding) Read(log io.Reader, found func(*Line)) error {
	const batches, batchSize = 4, 64 << 10
	full := make(chan *batch, batches)
	free := make(chan *batch, batches)
	for range batches {
		free <- &batch{}
	}
	filling := <-free
	s := &scanner{found: func(number int, prefix, raw []byte) {
		filling.add(number, prefix, raw)
		if len(filling.text) >= batchSize {
			full <- filling
			filling = <-free
		}
	}}
	var err error
	go func() {
		defer close(full)
		w := e.writerTo(s)
		_, err = io.CopyBuffer(w, struct{ io.Reader }{log}, make([]byte, batchSize)) // hiding WriteTo, whose reads are small
		err = errors.Join(err, w.Close())
		full <- filling
	}()
	p := parser{found: found}
	for b := range full {
		b.drain(p.read)
		free <- b
	}
	if err != nil {
		return fmt.Errorf("after line %d: %w", s.number, err)
	}
	return nil
}

// batch holds the lines that a scanner has found, end to end.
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
