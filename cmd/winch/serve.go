package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strconv"
	"sync"

	"github.com/spf13/cobra"

	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/live"
	"github.com/winch/winch/internal/sidecar/mapstore"
	"github.com/winch/winch/internal/sidecar/recorder"
)

type serveFlags struct {
	engineFlags
	stdio, observe, managed bool
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the sidecar that answers live game servers",
		Long: `Listen on loopback for game servers, and give each an engine of its own. Arma
connects through the extension. Any other host sends a world and then frames, as
JSON objects one a line, and gets a line of commands and log lines for each.
A line that cannot be used is answered with its error and changes nothing.

The live page, at the --metrics address, shows what winch is doing and can pause
it. The --config file is read again when it changes.

With --stdio there is one host, on standard input and output; then there are no
metrics and nothing is kept, unless --metrics or --state asks for it.`,
		Example: `  winch serve --observe --record recordings
  winch serve --listen 127.0.0.1:7500 --metrics 0.0.0.0:9100
  winch serve --stdio --config winch.toml`,
		Args: onlyFlags("a file of settings", "config"),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.serve(cmd) },
	}
	f.addForHosts(cmd)
	flags := cmd.Flags()
	new(defaultServeOptions()).bind(flags)
	flags.BoolVar(&f.stdio, "stdio", false, "talk to one host over standard input and output")
	flags.BoolVar(&f.observe, "observe", false, "decide and log, but move nothing")
	flags.BoolVar(&f.managed, "managed", false, "run as the mod's sidecar, with winch.toml, winch.log and the state beside the program")
	cmd.MarkFlagsMutuallyExclusive("listen", "stdio")
	cmd.MarkFlagsMutuallyExclusive("managed", "stdio")
	cmd.MarkFlagsMutuallyExclusive("managed", "config")
	return cmd
}

// service is a run of "winch serve".
type service struct {
	*serveFlags
	cmd      *cobra.Command
	settings *settingsFile
	// out is the log as plain text, and log writes to it.
	out io.Writer
	log *slog.Logger
	// board keeps the pauses and totals across a restart.
	board *live.Board
}

// errRestart ends a managed sidecar's run when its own options have changed.
var errRestart = errors.New("the [sidecar] options have changed")

func (f *serveFlags) serve(cmd *cobra.Command) error {
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	s := &service{serveFlags: f, cmd: cmd}
	if f.managed {
		return s.runManaged(ctx)
	}
	s.settings = &settingsFile{path: f.file, flags: f, given: cmd.Flags()}
	if err := s.settings.load(); err != nil {
		return err
	}
	defer s.openOutputs(cmd.ErrOrStderr())()
	if f.stdio {
		return s.run(ctx, nil)
	}
	hosts, err := s.listenForHosts()
	if err != nil {
		return err
	}
	return s.run(ctx, hosts)
}

// openOutputs starts the log and the live page's board.
func (s *service) openOutputs(w io.Writer) (closeLog func()) {
	level := slog.LevelInfo
	if s.stdio {
		level = slog.LevelWarn
	}
	spool := sidecar.NewSpool(w)
	s.out, s.log = spool, slog.New(slog.NewTextHandler(spool, &slog.HandlerOptions{Level: level}))
	s.board = live.NewBoard(version(), s.log)
	s.showSettings(nil)
	return spool.Close
}

// showSettings tells the live page of the settings file, and of its mistake if it has one.
func (s *service) showSettings(mistake error) {
	shown := live.Settings{File: s.settings.path}
	if mistake != nil {
		shown.Error = mistake.Error()
	}
	switch {
	case s.observe:
		shown.SwitchOn = "start the sidecar without --observe"
	case s.managed && s.settings.observes():
		shown.SwitchOn = "set OBSERVE = false in " + s.settings.path
	default:
		shown.SwitchOn = "set OBSERVE to false where it was set: in the mission's settings, the settings file or a --set flag"
	}
	s.board.SetSettings(shown)
}

func (s *service) listenForHosts() (net.Listener, error) {
	hosts, err := listen(s.settings.serve.listen)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	return hosts, nil
}

// run serves the hosts of a listener, which it closes, or with none the host on standard input.
func (s *service) run(ctx context.Context, hosts net.Listener) error {
	if hosts != nil {
		defer hosts.Close()
	}
	options := s.settings.serve
	config, err := s.config(options)
	if err != nil {
		return err
	}
	server := sidecar.New(config)
	if hosts != nil {
		giveWay()
		fmt.Fprintf(s.out, "listening on %s\n", hosts.Addr())
		if !onLoopback(hosts) {
			s.log.Warn("that is not loopback, and game servers are not asked who they are")
		}
	}
	if isOn(options.metrics) {
		page, err := servePage(server, options.metrics, options.token)
		switch {
		case err == nil:
			defer page.Close()
			fmt.Fprintf(s.out, "live page at %s\nmetrics at http://%s/metrics\n", page.URL, page.address)
		case options.metricsGiven && !s.managed:
			return fmt.Errorf("--metrics: %w", err)
		default: // a sidecar is still of use without them
			s.log.Warn("no live page and no metrics; give them a free port", "error", err)
		}
	}

	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watching.Go(func() { s.reloadSettings(ctx, server, cancel) })
	if hosts == nil {
		return server.ServeStream(ctx, s.cmd.InOrStdin(), interruptible{ctx, s.cmd.OutOrStdout()})
	}
	server.Serve(ctx, hosts)
	if errors.Is(context.Cause(ctx), errRestart) {
		return errRestart
	}
	s.log.Info("stopped")
	return nil
}

func (s *service) config(o serveOptions) (sidecar.Config, error) {
	c := sidecar.Config{Options: s.settings.engine, MaxHosts: o.maxHosts, IdleExit: o.idleExit, Board: s.board, Log: s.log}
	if isOn(o.state) {
		c.Maps = mapstore.Open(o.state)
	}
	if !isOn(o.record) {
		return c, nil
	}
	folder, err := recorder.Open(o.record, int64(o.recordMiB*(1<<20)))
	switch {
	case err == nil:
		c.Recordings = folder
	case s.managed: // nobody is there to start it again
		s.log.Warn("not recording", "error", err)
	default:
		return c, fmt.Errorf("--record: %w", err)
	}
	return c, nil
}

// reloadSettings gives the server each good edit of the settings file, until the context ends.
func (s *service) reloadSettings(ctx context.Context, server *sidecar.Server, stop context.CancelCauseFunc) {
	for s.settings.waitForChange(ctx) {
		before := s.settings.serve
		err := s.settings.load()
		s.showSettings(err)
		if err != nil {
			s.log.Error("the settings file has a mistake; the last good settings stay", "error", err)
			continue
		}
		server.SetOptions(s.settings.engine)
		s.log.Info("settings reloaded", "file", s.settings.path)
		switch {
		case s.settings.serve == before:
		case s.managed:
			stop(errRestart)
		default:
			s.log.Warn("the [sidecar] options take effect when the sidecar is next started")
		}
	}
}

// hostPort completes an address. A port with no host is on loopback.
func hostPort(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		port = address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("%q is not PORT or HOST:PORT, with a port up to 65535", address)
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

func listen(address string) (net.Listener, error) {
	address, err := hostPort(address)
	if err != nil {
		return nil, err
	}
	return net.Listen("tcp", address)
}

func onLoopback(l net.Listener) bool { return l.Addr().(*net.TCPAddr).IP.IsLoopback() }
