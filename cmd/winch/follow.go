package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/winch/winch/internal/logs/report"
)

const pollEvery = 250 * time.Millisecond

// followLogs runs until a signal, an alarm, or the end of standard input if that is one of the logs.
func (f *reportFlags) followLogs(cmd *cobra.Command, reader report.Reader, args []string) error {
	watch, err := reader.Watch(args)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var input <-chan []byte
	if watch.Stdin() != nil {
		input = chunks(cmd.InOrStdin())
	}
	ticks := time.NewTicker(pollEvery)
	defer ticks.Stop()
	follower := &report.Follower{Filter: f.filter}
	cmd.PrintErrln("Following; Ctrl-C stops.")
	err = f.printNews(cmd, watch, follower)
	for err == nil {
		select {
		case <-ctx.Done():
			return f.printNews(cmd, watch, follower)
		case <-ticks.C:
			err = f.printNews(cmd, watch, follower)
		case chunk, more := <-input:
			if !more {
				return errors.Join(watch.Stdin().Close(), f.printNews(cmd, watch, follower))
			}
			_, err = watch.Stdin().Write(chunk)
		}
	}
	return err
}

func (f *reportFlags) printNews(cmd *cobra.Command, watch *report.Watch, follower *report.Follower) error {
	logs, err := watch.Poll()
	if err != nil {
		return err
	}
	complaints := follower.Complaints(logs)
	if f.json {
		cmd.PrintErr(complaints)
	} else {
		_, _ = io.WriteString(cmd.OutOrStdout(), complaints) // a failure comes again with the next news
	}
	var alarm error
	for _, news := range follower.Update(logs) {
		if f.json {
			err = writeJSON(cmd.OutOrStdout(), news)
		} else {
			_, err = io.WriteString(cmd.OutOrStdout(), follower.Text(news, f.view.Lines))
		}
		if err != nil {
			return err
		}
		if alarm == nil {
			alarm = f.alarm(news.Mission, news.Episode)
		}
	}
	return alarm
}

// chunks reads in the background, so that a silent pipe does not hold up the files.
func chunks(r io.Reader) <-chan []byte {
	out := make(chan []byte)
	go func() {
		defer close(out)
		for {
			chunk := make([]byte, 32<<10)
			n, err := r.Read(chunk)
			out <- chunk[:n]
			if err != nil {
				return
			}
		}
	}()
	return out
}
