package sidecar

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"
)

// Spool is a writer for the log that never makes a host wait. A Windows console
// stops taking output while text in it is selected, as does a full pipe.
type Spool struct {
	lines   chan []byte
	dropped atomic.Int64
	done    chan struct{}
}

// NewSpool returns a spool that writes to w. Lines for which it has no room are dropped and counted.
func NewSpool(w io.Writer) *Spool {
	s := &Spool{lines: make(chan []byte, 1000), done: make(chan struct{})}
	go func() {
		defer close(s.done)
		for line := range s.lines {
			n := s.dropped.Swap(0)
			if n > 0 {
				line = fmt.Appendf(line, "%d lines of this log were dropped\n", n)
			}
			_, _ = w.Write(line) // there is nowhere else to tell of a failure
		}
	}()
	return s
}

func (s *Spool) Write(line []byte) (int, error) {
	select {
	case s.lines <- slices.Clone(line):
	default:
		s.dropped.Add(1)
	}
	return len(line), nil
}

// Close waits a moment for what is queued. Nothing may be written after it.
func (s *Spool) Close() {
	close(s.lines)
	select {
	case <-s.done:
	case <-time.After(time.Second):
	}
}
