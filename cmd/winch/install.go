package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winch/winch/internal/install"
)

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install MISSION_FOLDER",
		Short: "Put the adapter into an Arma mission",
		Long: `Write the adapter's scripts to the folder "winch" in an unpacked mission, and say
which line to add where. Run it again after an upgrade: it never writes over your
settings, or any file that it did not write itself.`,
		Example:           `  winch install MPMissions/MyMission.Chernarus`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("install needs the folder of one mission")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			o, err := install.Into(args[0])
			if err != nil {
				return err
			}
			if o.NoMission {
				cmd.PrintErrf("winch: %s has no mission.sqm; is it the mission's own folder?\n", args[0])
			}
			_, err = io.WriteString(cmd.OutOrStdout(), advice(o))
			return err
		},
	}
}

func advice(o install.Outcome) string {
	var b strings.Builder
	if o.Changed == 0 {
		fmt.Fprintf(&b, "The adapter in %s is up to date.\n", o.Folder)
	} else {
		fmt.Fprintf(&b, "Installed the adapter in %s.\n", o.Folder)
	}
	fmt.Fprintf(&b, "Its settings are yours to edit: %s\n\n", o.Settings)
	switch {
	case o.Started:
		fmt.Fprintf(&b, "%s already has the line. It must run on every machine.\n", o.Init)
	case o.InitExists:
		fmt.Fprintf(&b, "Add this line at the top of %s:\n\n    %s\n", o.Init, install.Line)
	default:
		fmt.Fprintf(&b, "Create %s with this line:\n\n    %s\n", o.Init, install.Line)
	}
	b.WriteString("\nThen repack the mission, copy the extension beside the game server's program,\nand run \"winch serve --observe\" there. The guide is docs/arma.md.\n")
	if o.WASP {
		b.WriteString("\nThis looks like WASP Warfare, whose own ladder runs even with\nWFBE_C_AICOM_RECOVERY_V2 = 0. Keep to --observe until only one of the two\nshoves each team: the guide says how.\n")
	}
	return b.String()
}
