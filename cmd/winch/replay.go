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
			return replayFile(cmd, args[0], options, out)
		}),
	}
	flags.addForHosts(cmd)
	cmd.Flags().StringVar(&out, "out", "", "also write each machine's log to `DIR`, as an RPT file")
	return cmd
}

var errKilled = errors.New("the last line is cut short, as by a kill of the sidecar, and was left out")

func replayFile(cmd *cobra.Command, path string, options engine.Options, out string) error {
	name, in := "standard input", cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		name, in = path, file
	}
	logs := logdir.New(out)
	stdout := bufio.NewWriter(cmd.OutOrStdout())
	err := replay(session.NewReader(in), session.New(options), session.NewWriter(stdout), logs)
	_, badLine := errors.AsType[*session.LineError](err)
	switch {
	case errors.Is(err, errKilled):
		cmd.PrintErrf("winch: %s: %v\n", name, err)
		err = nil
	case badLine:
		err = fmt.Errorf("%s: %w", name, err)
	}
	return errors.Join(err, stdout.Flush(), logs.Close())
}

func replay(lines *session.Reader, s *session.Session, answers *session.Writer, logs *logdir.Dir) error {
	recorded := false
	for {
		var answer session.Answer
		m, err := lines.Read()
		if err == nil {
			answer, err = s.Answer(m)
		}
		bad, isBad := errors.AsType[*session.LineError](err)
		switch {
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
			recorded = answer.World.Recorded != ""
			err = logs.Start(*answer.World)
		default:
			err = logs.Write(answer.Events)
		}
		err = errors.Join(err, answers.WriteAnswer(answer))
		if err != nil {
			return err
		}
	}
}
