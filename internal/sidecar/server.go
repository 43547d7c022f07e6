// Package sidecar gives each host that connects an engine of its own. It records
// sessions, keeps what is learnt of maps, and serves the live page and the metrics.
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
	"github.com/winch/winch/internal/sidecar/live"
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
	// IdleExit is how long Serve goes on with no host; for ever if zero.
	IdleExit time.Duration
	// Board may outlive the server, with the operator's pauses. If it is nil, the server makes its own.
	Board *live.Board
	Log   *slog.Logger
}

// Server serves hosts.
type Server struct {
	Config
	metrics *metrics
	// options start as the Config's, and are replaced by SetOptions.
	options atomic.Pointer[engine.Options]

	mu sync.Mutex
	// hosts are in the order in which they came.
	hosts []*Host
	// lastHost is when a host was last connected, or else when the server was made.
	lastHost time.Time
}

// New returns a server with no hosts.
func New(config Config) *Server {
	config.MaxHosts = cmp.Or(config.MaxHosts, 64)
	config.WriteTimeout = cmp.Or(config.WriteTimeout, 10*time.Second)
	if config.Board == nil {
		config.Board = live.NewBoard("", config.Log)
	}
	s := &Server{Config: config, lastHost: time.Now()}
	s.metrics = newMetrics(config.Board)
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
func (s *Server) admit(conn io.Closer) *Host {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.hosts) >= s.MaxHosts {
		i := slices.IndexFunc(s.hosts, func(h *Host) bool { return !h.playing.Load() })
		if i < 0 {
			return nil
		}
		_ = s.hosts[i].conn.Close()
		s.hosts = slices.Delete(s.hosts, i, i+1)
	}
	h := s.newHost(conn)
	s.hosts = append(s.hosts, h)
	return h
}

func (s *Server) newHost(conn io.Closer) *Host {
	return &Host{server: s, conn: conn, log: s.Log, session: session.New(engine.Options{})}
}

// Connect returns a host in this process, which does not count toward MaxHosts. The caller must close it.
func (s *Server) Connect() *Host { return s.newHost(nil) }

func (s *Server) remove(h *Host) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hosts = slices.DeleteFunc(s.hosts, func(other *Host) bool { return other == h })
	s.lastHost = time.Now()
}

func (s *Server) turnAway(conn net.Conn) {
	defer conn.Close()
	err := fmt.Errorf("the sidecar has its limit of %d hosts", s.MaxHosts)
	s.metrics.turnedAway.Inc()
	s.Log.Warn("host turned away", "error", err)
	_ = session.NewWriter(conn).WriteError(err) // one short line fits any new socket, so this cannot wait
}
