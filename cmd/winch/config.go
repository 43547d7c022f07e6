package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/files/configfile"
)

func configCommand() *cobra.Command {
	var flags engineFlags
	var world string
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Print the settings in force, as a file that --config reads",
		Long: `Print every setting with its value, meaning and range, as a TOML file that
--config reads. Names may be in any letter case, with or without the mission's
WFBE_C_AICOM_ in front.`,
		Example: `  winch config > winch.toml
  winch config --config winch.toml --set STUCK_SECS=120 --world Takistan`,
		Args: onlyFlags("a file of settings", "config"),
		RunE: flags.run(func(cmd *cobra.Command, _ []string, options engine.Options) error {
			if err := checkSidecarTable(flags.file); err != nil {
				return err
			}
			_, err := io.WriteString(cmd.OutOrStdout(), configfile.Format(world, options.Defaults, options.Overrides))
			return err
		}),
	}
	flags.addSettings(cmd)
	cmd.Flags().StringVar(&world, "world", "", "print the settings for the map of this `NAME` only")
	return cmd
}

// checkSidecarTable refuses the options in a file, if one is given, that the sidecar would.
func checkSidecarTable(path string) error {
	if path == "" {
		return nil
	}
	_, table, err := configfile.ReadOver(config.Layer{}, path)
	if err != nil {
		return err
	}
	options := defaultServeOptions()
	return options.setFromFile(path, table)
}
