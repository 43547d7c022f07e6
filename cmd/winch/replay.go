package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/logs/logdir"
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

A file from "winch serve --record" or "winch sim --out" holds its policy, seed
and settings, so the answers are that run's unless a flag says otherwise.`,
		Example: `  winch replay out/session.jsonl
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
			err := replay(session.NewReader(in), session.New(options), session.NewWriter(stdout), logs)
			if errors.Is(err, errKilled) {
				cmd.PrintErrf("winch: %s: %v\n", name, err)
				err = nil
			} else if _, bad := errors.AsType[*session.LineError](err); bad {
				err = fmt.Errorf("%s: %w", name, err)
			}
			return errors.Join(err, stdout.Flush(), logs.Close())
		}),
	}
	flags.addForHosts(cmd)
	cmd.Flags().StringVar(&out, "out", "", "also write each machine's log to `DIR`, as an RPT file")
	return cmd
}

var errKilled = errors.New("the last line is cut short, as by a kill of the sidecar, and was left out")

func replay(lines *session.Reader, s *session.Session, answers *session.Writer, logs *logdir.Dir) error {
	for recorded := false; ; {
		var answer session.Answer
		m, err := lines.Read()
		if err == nil {
			answer, err = s.Answer(m)
		}
		switch bad, isBad := errors.AsType[*session.LineError](err); {
		case isBad && bad.Cut && recorded:
			return errKilled
		case isBad:
			return errors.Join(bad, answers.WriteError(bad))
		case errors.Is(err, io.EOF) && s.Engine() == nil:
			return &session.LineError{Line: 1, Err: errors.New("empty; a session starts with a world")}
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case answer.World != nil:
			recorded, err = answer.World.Recorded != "", logs.Start(*answer.World)
		default:
			err = logs.Write(answer.Events)
		}
		if err := errors.Join(err, answers.WriteAnswer(answer)); err != nil {
			return err
		}
	}
}
