package sidecar

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime/debug"
	"slices"
	"time"

	"github.com/winch/winch/internal/sidecar/sqfsession"
	"github.com/winch/winch/session"
)

// codec reads and writes the protocol in one of its two formats, JSON or SQF.
type codec interface {
	Read() (session.Message, error)
	WriteAnswer(session.Answer) error
	WriteError(error) error
}

func jsonCodec(r io.Reader, w io.Writer) codec {
	return struct {
		*session.Reader
		*session.Writer
	}{session.NewReader(r), session.NewWriter(w)}
}

// serveConn tells the format by how the host begins.
func (h *Host) serveConn(conn net.Conn) error {
	r, w := bufio.NewReader(conn), deadlineWriter{conn, h.server.WriteTimeout}
	switch {
	case begins(r, sqfsession.Hello):
		return h.serve(sqfsession.New(r, w, h))
	case slices.ContainsFunc([]string{"GET /", "POST /"}, func(method string) bool { return begins(r, method) }):
		// Any web page can make a browser post lines to a loopback port.
		h.Close()
		_, err := io.WriteString(w, "HTTP/1.0 400 Bad Request\r\n\r\nThis is winch's port for games. The live page and the metrics have their own.\n")
		return errors.Join(errors.New("it speaks HTTP"), err)
	default:
		return h.serve(jsonCodec(r, w))
	}
}

// serve answers each line before it reads the next, and closes the host at the end.
func (h *Host) serve(c codec) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // a fault of winch's own must not cost the other hosts
			err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	defer h.Close()
	for err == nil {
		err = h.serveLine(c)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// serveLine answers a line that cannot be used with its error, which does not end the session.
func (h *Host) serveLine(c codec) error {
	var answer session.Answer
	m, err := c.Read()
	if err == nil {
		answer, err = h.Answer(m)
	}
	if bad, ok := errors.AsType[*session.LineError](err); ok {
		h.server.metrics.badLines.Inc()
		if h.feed != nil {
			h.feed.BadLine()
		}
		h.complain("line refused", bad)
		return c.WriteError(bad)
	}
	if err != nil {
		return err
	}
	if link, ok := c.(*sqfsession.Link); ok && m.Frame != nil && len(m.Frame.Settings) > 0 {
		link.SettingsChanged(m.Frame.Settings) // the mission's scripts use some of them
	}
	err = c.WriteAnswer(answer)
	if time.Since(h.places.at) >= keepEvery { // after the answer, which must not wait for the disk
		h.keepPlaces()
	}
	return err
}

// begins reports whether the input starts with a prefix. It waits for no more input than it takes to tell.
func begins(r *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		start, _ := r.Peek(n) // a failure comes again with the next Read
		if string(start) != prefix[:n] {
			return false
		}
	}
	return true
}

// deadlineWriter gives up on a peer that does not read. The socket's buffer is thus the only queue of answers.
type deadlineWriter struct {
	conn    net.Conn
	timeout time.Duration
}

func (w deadlineWriter) Write(p []byte) (int, error) {
	if err := w.conn.SetWriteDeadline(time.Now().Add(w.timeout)); err != nil {
		return 0, err
	}
	return w.conn.Write(p)
}
