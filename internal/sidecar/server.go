// Package sidecar is the sidecar: it gives each host that connects an engine of
// its own, records sessions, keeps what is learnt of maps, and has metrics.
package sidecar

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"sync"
	"sync/atomic"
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
	// MaxHosts is how many may be connected at once; 64 if zero.
	MaxHosts int
	// WriteTimeout is how long a host may leave an answer unread before it is dropped; 10 s if zero.
	WriteTimeout time.Duration
	// Patience is the former name of WriteTimeout.
	Patience time.Duration
	// IdleExit is how long Serve goes on with no host; for ever if zero.
	IdleExit time.Duration
	// SwitchOn tells the operator how to make winch act, while it only observes. It may be empty.
	SwitchOn string
	Log      *slog.Logger
}

// Server serves hosts.
type Server struct {
	Config
	metrics *metrics
	// options start as the Config's, and are replaced by SetOptions.
	options atomic.Pointer[engine.Options]

	mu sync.Mutex
	// hosts are in the order in which they came.
	hosts []*host
	// lastHost is when a host was last connected, or else when the server was made.
	lastHost time.Time
}

// New returns a server with no hosts.
func New(config Config) *Server {
	config.MaxHosts = cmp.Or(config.MaxHosts, 64)
	config.WriteTimeout = cmp.Or(config.WriteTimeout, config.Patience, 10*time.Second)
	s := &Server{Config: config, lastHost: time.Now()}
	s.metrics = newMetrics(s)
	s.SetOptions(config.Options)
	return s
}

// SetOptions replaces the engine's options. Each mission under way takes the new settings with its next frame.
func (s *Server) SetOptions(options engine.Options) { s.options.Store(&options) }

// Serve accepts hosts until the context ends or IdleExit has passed. It returns
// when the listener and every connection are closed and what they leave is on disk.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	running.Go(func() {
		s.waitUntilIdle(ctx)
		_ = listener.Close()
	})
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // such as too many open files, which passes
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
			err := h.serveConn(conn)
			if err != nil && !errors.Is(err, net.ErrClosed) {
				h.log.Warn("host dropped", "error", err)
			}
		})
	}
}

// waitUntilIdle returns when there has been no host for IdleExit, or when the context ends.
func (s *Server) waitUntilIdle(ctx context.Context) {
	if s.IdleExit == 0 {
		<-ctx.Done()
		return
	}
	for left := s.IdleExit; left > 0; left = s.IdleExit - s.idleFor() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(left):
		}
	}
	s.Log.Info("no game server is connected, so the sidecar stops", "waited", s.IdleExit)
}

func (s *Server) idleFor() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.hosts) > 0 {
		return 0
	}
	return time.Since(s.lastHost)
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
	err := s.admit(in).serve(jsonCodec(in, w))
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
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

func (s *Server) remove(h *host) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hosts = slices.DeleteFunc(s.hosts, func(other *host) bool { return other == h })
	s.lastHost = time.Now()
}

func (s *Server) turnAway(conn net.Conn) {
	defer conn.Close()
	err := fmt.Errorf("the sidecar has its limit of %d hosts", s.MaxHosts)
	s.metrics.turnedAway.Inc()
	s.Log.Warn("host turned away", "error", err)
	_ = session.NewWriter(conn).WriteError(err) // one short line fits any new socket, so this cannot wait
}
