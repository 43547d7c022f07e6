package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/session"
)

func serveCommand() *cobra.Command {
	var flags engineFlags
	var stdio bool
	cmd := &cobra.Command{
		Use:   "serve --stdio",
		Short: "Answer a live host, a line at a time",
		Long: `Read a world and then frames, as JSON objects one a line, and answer each at
once with a line of commands and log lines. A line that cannot be used is
answered with {"error": ...} and changes nothing. The session ends with its input.`,
		Example: `  winch serve --stdio --config winch.toml`,
		Args:    cobra.NoArgs,
		RunE: flags.run(func(cmd *cobra.Command, _ []string, options engine.Options) error {
			if !stdio {
				return errors.New("serve needs --stdio")
			}
			return session.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), options)
		}),
	}
	flags.addForHosts(cmd)
	cmd.Flags().BoolVar(&stdio, "stdio", false, "talk to the host over standard input and output")
	return cmd
}
