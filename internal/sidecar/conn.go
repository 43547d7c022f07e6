package sidecar

import (
	"bufio"
	"errors"
	"io"
	"net"
	"slices"
	"time"

	"github.com/winch/winch/internal/sidecar/sqfsession"
	"github.com/winch/winch/session"
)

// dialect is a way of writing the protocol.
type dialect interface {
	Read() (session.Message, error)
	WriteAnswer(session.Answer) error
	WriteError(error) error
}

func jsonDialect(r io.Reader, w io.Writer) dialect {
	return struct {
		*session.Reader
		*session.Writer
	}{session.NewReader(r), session.NewWriter(w)}
}

// serveConn tells the dialect by how the host begins.
func (h *host) serveConn(conn net.Conn) error {
	r, w := bufio.NewReader(conn), impatient{conn, h.Patience}
	switch {
	case begins(r, sqfsession.Hello):
		return h.serve(sqfsession.New(r, w, h))
	case slices.ContainsFunc([]string{"GET /", "POST /"}, func(method string) bool { return begins(r, method) }):
		// Any web page can make a browser post lines to a loopback port.
		h.dismiss(h)
		_, err := io.WriteString(w, "HTTP/1.0 400 Bad Request\r\n\r\nThis is winch's port for games. Metrics have their own.\n")
		return errors.Join(errors.New("it speaks HTTP"), err)
	default:
		return h.serve(jsonDialect(r, w))
	}
}

// begins waits for no more input than it takes to tell.
func begins(r *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if start, _ := r.Peek(n); string(start) != prefix[:n] { // a failure comes again with the next Read
			return false
		}
	}
	return true
}

// impatient gives up on a peer that does not read. The socket's buffer is thus the only queue of answers.
type impatient struct {
	conn     net.Conn
	patience time.Duration
}

func (w impatient) Write(p []byte) (int, error) {
	if err := w.conn.SetWriteDeadline(time.Now().Add(w.patience)); err != nil {
		return 0, err
	}
	return w.conn.Write(p)
}
