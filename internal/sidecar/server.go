// Package sidecar is the sidecar: it gives each host that connects an engine of
// its own, records sessions, keeps what is learnt of maps, and has metrics.
package sidecar

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sidecar/mapstore"
	"github.com/winch/winch/internal/sidecar/recorder"
	"github.com/winch/winch/session"
)

// Config is what the operator decides.
type Config struct {
	Options engine.Options
	// Recordings and Maps may be nil.
	Recordings *recorder.Folder
	Maps       *mapstore.Store
	// MaxHosts is how many may be connected at once.
	MaxHosts int
	// Patience is how long a host may leave an answer unread before it is dropped.
	Patience time.Duration
	Log      *slog.Logger
}

// Server serves hosts.
type Server struct {
	Config
	metrics *metrics

	mu sync.Mutex
	// hosts are in the order in which they came.
	hosts []*host
}

// New returns a server with no hosts.
func New(config Config) *Server {
	s := &Server{Config: config}
	s.metrics = newMetrics(s)
	return s
}

// Serve accepts hosts until the context ends. It returns when the listener and
// every connection are closed and what they leave is on disk.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	var running sync.WaitGroup
	defer running.Wait()
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // such as too many open files, which passes
			s.Log.Warn("cannot accept a host", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		h := s.admit(conn)
		if h == nil {
			s.turnAway(conn)
			continue
		}
		running.Go(func() {
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
			if err := h.serveConn(conn); err != nil && !errors.Is(err, net.ErrClosed) {
				h.log.Warn("host dropped", "error", err)
			}
		})
	}
}

// ServeStream serves one host that speaks JSON, until r ends or the context does.
func (s *Server) ServeStream(ctx context.Context, r io.Reader, w io.Writer) error {
	// A read of standard input cannot be interrupted, so it is left behind in a goroutine.
	in, feed := io.Pipe()
	defer in.Close()
	go func() {
		_, err := io.Copy(feed, r)
		feed.CloseWithError(err)
	}()
	defer context.AfterFunc(ctx, func() { feed.CloseWithError(net.ErrClosed) })()
	if err := s.admit(in).serve(jsonDialect(in, w)); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

// admit returns nil if there is no room. Peers that connect and start no
// mission cannot keep others out: the oldest of them makes way.
func (s *Server) admit(conn io.Closer) *host {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.hosts) >= s.MaxHosts {
		i := slices.IndexFunc(s.hosts, func(h *host) bool { return h.status.Load() == nil })
		if i < 0 {
			return nil
		}
		_ = s.hosts[i].conn.Close()
		s.hosts = slices.Delete(s.hosts, i, i+1)
	}
	// The lowest free number, so that a game server mostly keeps its own in the metrics.
	h := &host{Server: s, conn: conn, number: 1, session: session.New(engine.Options{})}
	for slices.ContainsFunc(s.hosts, func(other *host) bool { return other.number == h.number }) {
		h.number++
	}
	h.log = s.Log.With("host", h.number)
	s.hosts = append(s.hosts, h)
	return h
}

func (s *Server) dismiss(h *host) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hosts = slices.DeleteFunc(s.hosts, func(other *host) bool { return other == h })
}

func (s *Server) turnAway(conn net.Conn) {
	defer conn.Close()
	err := fmt.Errorf("the sidecar has its limit of %d hosts", s.MaxHosts)
	s.metrics.turnedAway.Inc()
	s.Log.Warn("host turned away", "error", err)
	_ = session.NewWriter(conn).WriteError(err) // one short line fits any new socket, so this cannot wait
}
