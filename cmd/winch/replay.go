package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/logdir"
	"github.com/winch/winch/session"
)

func replayCommand() *cobra.Command {
	var flags engineFlags
	var out string
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Print the answers to a recorded session",
		Long: `Run the engine on a session file, or with - on standard input, and print the
answer to each line. It stops and fails at a line that cannot be used.

With the seed of the run that made the file, the answers are that run's.`,
		Example: `  winch replay --seed 7 out/session.jsonl
  winch replay --set STUCK_SECS=120 --out logs out/session.jsonl > answers.jsonl`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("replay needs one session file, or - for standard input")
			}
			return nil
		},
		RunE: flags.run(func(cmd *cobra.Command, args []string, options engine.Options) error {
			name, in := "standard input", cmd.InOrStdin()
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				name, in = args[0], file
			}
			logs, stdout := logdir.New(out), bufio.NewWriter(cmd.OutOrStdout())
			err := replay(session.New(in, options), name, session.NewWriter(stdout), logs)
			return errors.Join(err, stdout.Flush(), logs.Close())
		}),
	}
	flags.addForHosts(cmd)
	cmd.Flags().StringVar(&out, "out", "", "also write each machine's log to `DIR`, as an RPT file")
	return cmd
}

func replay(s *session.Session, name string, answers *session.Writer, logs *logdir.Dir) error {
	for empty := true; ; empty = false {
		answer, err := s.Next()
		switch bad, isBad := errors.AsType[*session.LineError](err); {
		case isBad:
			return errors.Join(fmt.Errorf("%s: %w", name, bad), answers.WriteError(bad))
		case errors.Is(err, io.EOF) && empty:
			return fmt.Errorf("%s: line 1: empty; a session starts with a world", name)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case answer.World != nil:
			err = logs.Start(*answer.World)
		default:
			err = logs.Write(answer.Events)
		}
		if err := errors.Join(err, answers.WriteAnswer(answer)); err != nil {
			return err
		}
	}
}
