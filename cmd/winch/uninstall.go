package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winch/winch/internal/install"
)

func uninstallCommand() *cobra.Command {
	var flags installFlags
	cmd := &cobra.Command{
		Use:   "uninstall {--server DIR | MISSION_FOLDER | MISSION.pbo --out FILE}",
		Short: "Take winch off an Arma server, or out of a mission",
		Long: `Remove what "winch install" wrote. Files that you edited or added stay, as do
logs and recordings, and each is listed.`,
		Example: `  winch uninstall MPMissions/MyMission.Chernarus`,
		Args:    flags.check,
		RunE: func(cmd *cobra.Command, args []string) error {
			var text string
			var err error
			if flags.server != "" {
				text, err = uninstallServer(flags.server)
			} else {
				text, err = uninstallMission(args[0], flags.out)
			}
			if err != nil {
				return err
			}
			if flags.out != "" {
				warnOfMap(cmd, args[0], flags.out)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().StringVar(&flags.server, "server", "", "remove @winch from the game server's folder `DIR`")
	cmd.Flags().StringVar(&flags.out, "out", "", "write the packed mission's copy to this new `FILE`")
	return cmd
}

func uninstallServer(dir string) (string, error) {
	o, err := install.FromServer(dir)
	return fmt.Sprintf("Removed the mod from %s.\n%sTake @winch out of the server's start line.\n", o.Folder, listKept(o.Kept)), err
}

func uninstallMission(mission, out string) (text string, err error) {
	var o install.Outcome
	if out == "" {
		o, err = install.From(mission)
		text = fmt.Sprintf("Removed the adapter from %s.\n", mission)
	} else {
		o, err = install.FromPacked(mission, out)
		text = fmt.Sprintf("Wrote %s, without the adapter.\n", out)
	}
	if o.Changed == 0 {
		text = fmt.Sprintf("%s has nothing that winch install wrote.\n", mission)
	}
	text += listKept(o.Kept)
	if o.Started {
		text += fmt.Sprintf("Take this line out of %s, and any calls of winch's functions:\n\n    %s\n", o.Init, install.Line)
	}
	return text, err
}

func listKept(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	return "These stay, since winch install did not write them or they have been edited:\n  " + strings.Join(paths, "\n  ") + "\n"
}
