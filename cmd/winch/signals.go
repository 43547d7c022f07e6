package main

import (
	"context"
	"io"
	"net"
	"os"
	"os/signal"
	"syscall"
)

// untilSignal returns a context that ends when the operator asks for a stop or
// closes the terminal. A second signal ends the process at once.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	signal.Ignore(syscall.SIGPIPE) // or the end of whatever reads the log would be the sidecar's too
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stops = append(stops, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(parent, stops...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// interruptible is a writer that closes, as a connection does, when the context
// ends. A write to standard output cannot be called off, so it is left behind.
type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	done := make(chan error, 1)
	go func() {
		_, err := w.w.Write(p)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return 0, err
		}
		return len(p), nil
	case <-w.ctx.Done():
		return 0, net.ErrClosed
	}
}
