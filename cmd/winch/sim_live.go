package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/sidecar"
	"github.com/winch/winch/internal/sidecar/live"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/internal/sim/match"
	"github.com/winch/winch/session"
)

const minLiveSpeed, maxLiveSpeed = 0.1, 1000

// liveFlags are those of a match that is played on the live page.
type liveFlags struct {
	on      bool
	speed   float64
	metrics string
}

func (f *liveFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.on, "live", false, "play the match on the sidecar's live page, until it ends or Ctrl-C ends it")
	cmd.Flags().Float64Var(&f.speed, "speed", 10, "with --live, play `N` seconds of the match in each real one")
	cmd.Flags().StringVar(&f.metrics, "metrics", defaultMetrics, "with --live, serve the page and the metrics at `HOST:PORT`")
}

func (f *liveFlags) check(cmd *cobra.Command) error {
	switch {
	case !f.on && (cmd.Flags().Changed("speed") || cmd.Flags().Changed("metrics")):
		return errors.New("--speed and --metrics need --live")
	case !(f.speed >= minLiveSpeed && f.speed <= maxLiveSpeed):
		return fmt.Errorf("--speed must be from %v to %v", minLiveSpeed, maxLiveSpeed)
	default:
		return nil
	}
}

// play makes the match a host of a sidecar in this process, so that the page and its controls work as they do for a game.
func (f *liveFlags) play(cmd *cobra.Command, setup sim.Setup, options engine.Options, out match.Output) (sim.Score, error) {
	quiet := slog.New(slog.DiscardHandler)
	board := live.NewBoard(version(), quiet)
	board.SetSettings(live.Settings{SwitchOn: "run it without --observe"})
	server := sidecar.New(sidecar.Config{Board: board, Log: quiet})

	page, err := servePage(server, f.metrics, "")
	if err != nil && !cmd.Flags().Changed("metrics") { // a real sidecar may have the usual port
		page, err = servePage(server, "127.0.0.1:0", "")
	}
	if err != nil {
		return sim.Score{}, fmt.Errorf("--metrics: %w", err)
	}
	defer page.Close()
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	cmd.PrintErrf("watch the match at %s (Ctrl-C ends it)\n", page.URL)

	host := server.Connect()
	defer host.Close()
	clock := time.NewTicker(time.Duration(float64(time.Second) / f.speed))
	defer clock.Stop()
	return match.PlayOn(ctx, paced{ctx, clock.C, host}, setup, options, out)
}

// paced holds each message back until the next tick, or the end of the context.
type paced struct {
	ctx   context.Context
	ticks <-chan time.Time
	winch match.Answerer
}

func (p paced) Answer(m session.Message) (session.Answer, error) {
	if m.Frame != nil {
		select {
		case <-p.ticks:
		case <-p.ctx.Done():
		}
	}
	return p.winch.Answer(m)
}
