// Winch finds AI vehicles that are stuck in an Arma match, frees them,
// and tells the operator what happened.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func main() {
	cobra.EnableCommandSorting = false
	root := rootCommand()
	err := checkFlags(root, os.Args[1:])
	if err == nil {
		err = root.Execute()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "winch:", err)
		if errors.Is(err, errAlarm) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "winch",
		Short: "Find stuck AI vehicles in an Arma match and free them",
		Long: `Winch finds AI vehicles that are stuck in an Arma match: against a wall, on their
roof, in water, or with a driver who has given up. It gets them going again, and
logs what it found and what it did.

To see it work with no game, run "winch sim --policy adaptive".
To put it on a server, run "winch install --help".
To see how often your AI gets stuck, run "winch report" on the server's logs.`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(usageError)
	addGroup(root, "Setting up", installCommand(), doctorCommand(), configCommand(), uninstallCommand())
	addGroup(root, "Running", serveCommand(), statusCommand(), pauseCommand(), resumeCommand())
	addGroup(root, "Looking back", reportCommand(), replayCommand())
	addGroup(root, "Trying it with no game", simCommand(), compareCommand(), smokeCommand())
	root.AddCommand(&cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Run:   func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "winch version", root.Version) },
	})
	return root
}

// addGroup adds commands under one heading of the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		addCompletions(cmd)
		root.AddCommand(cmd)
	}
}

// version is the tag or the commit that Go stamped on the build.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
