package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/mapstore"
	"github.com/winch/winch/internal/sidecar/recorder"
)

type serveFlags struct {
	engineFlags
	stdio, observe                 bool
	listen, metrics, record, state string
	recordMiB                      float64
	maxHosts                       int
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

With --stdio there is one host, on standard input and output; then there are no
metrics and nothing is kept, unless --metrics or --state asks for it.`,
		Example: `  winch serve --observe --record recordings
  winch serve --listen 127.0.0.1:7500 --metrics 0.0.0.0:9100
  winch serve --stdio --config winch.toml`,
		Args: onlyFlags("a file of settings", "config"),
		RunE: f.run(f.serve),
	}
	f.addForHosts(cmd)
	state := ""
	if dir, err := os.UserCacheDir(); err == nil {
		state = filepath.Join(dir, "winch")
	}
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:7416", "take hosts at `HOST:PORT`")
	flags.BoolVar(&f.stdio, "stdio", false, "talk to one host over standard input and output")
	flags.BoolVar(&f.observe, "observe", false, "decide and log, but move nothing")
	flags.StringVar(&f.record, "record", "", "record each mission in `DIR`, for winch replay")
	flags.Float64Var(&f.recordMiB, "record-limit", 2048, "`MiB` of disk for recordings; the oldest make room")
	flags.StringVar(&f.metrics, "metrics", "127.0.0.1:7417", "serve /metrics and /healthz at `HOST:PORT`, or \"off\"")
	flags.StringVar(&f.state, "state", state, "keep each map's roads and trouble spots in `DIR`, or \"off\"")
	flags.IntVar(&f.maxHosts, "max-hosts", 64, "let at most `N` hosts connect at once")
	cmd.MarkFlagsMutuallyExclusive("listen", "stdio")
	return cmd
}

// on reports whether the feature of a flag is in use.
func (f *serveFlags) on(cmd *cobra.Command, name string) bool {
	flag := cmd.Flags().Lookup(name)
	value := flag.Value.String()
	return value != "" && !strings.EqualFold(value, "off") && (flag.Changed || !f.stdio)
}

func (f *serveFlags) config(cmd *cobra.Command, options engine.Options, log io.Writer) (c sidecar.Config, err error) {
	level := slog.LevelInfo
	if f.stdio {
		level = slog.LevelWarn
	}
	c = sidecar.Config{Options: options, MaxHosts: f.maxHosts, Patience: 10 * time.Second, Log: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: level}))}
	if f.on(cmd, "state") {
		c.Maps = mapstore.Open(f.state)
	}
	switch {
	case f.maxHosts < 1 || f.maxHosts > 1000:
		return c, errors.New("--max-hosts must be from 1 to 1000")
	case !(f.recordMiB > 0 && f.recordMiB <= 1e9):
		return c, errors.New("--record-limit must be above 0 and at most 1000000000 MiB")
	case f.observe:
		err = c.Options.Overrides.Set("OBSERVE", true)
	}
	if err == nil && f.on(cmd, "record") {
		if c.Recordings, err = recorder.Open(f.record, int64(f.recordMiB*(1<<20))); err != nil {
			err = fmt.Errorf("--record: %w", err)
		}
	}
	return c, err
}

func (f *serveFlags) serve(cmd *cobra.Command, _ []string, options engine.Options) error {
	log := sidecar.NewSpool(cmd.ErrOrStderr())
	defer log.Close()
	config, err := f.config(cmd, options, log)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	s := sidecar.New(config)

	var hosts net.Listener
	if !f.stdio {
		if hosts, err = listen(f.listen); err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		defer hosts.Close()
		giveWay()
		fmt.Fprintf(log, "listening on %s\n", hosts.Addr())
		if !hosts.Addr().(*net.TCPAddr).IP.IsLoopback() {
			s.Log.Warn("that is not loopback, and hosts are not asked who they are")
		}
	}
	if f.on(cmd, "metrics") {
		switch monitors, err := listen(f.metrics); {
		case err == nil:
			web := &http.Server{Handler: s.Monitor(), ReadTimeout: config.Patience, WriteTimeout: config.Patience}
			defer web.Close()
			go func() { _ = web.Serve(monitors) }() // it ends only with Close
			fmt.Fprintf(log, "metrics at http://%s/metrics\n", monitors.Addr())
		case cmd.Flags().Changed("metrics"):
			return fmt.Errorf("--metrics: %w", err)
		default: // a second sidecar is still of use without them
			s.Log.Warn("no metrics; give --metrics a free port", "error", err)
		}
	}
	if f.stdio {
		return s.ServeStream(ctx, cmd.InOrStdin(), interruptible{ctx, cmd.OutOrStdout()})
	}
	s.Serve(ctx, hosts)
	s.Log.Info("stopped")
	return nil
}

// listen takes a port with no host to be on loopback.
func listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		port = address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("%q is not PORT or HOST:PORT, with a port up to 65535", address)
	}
	return net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}
