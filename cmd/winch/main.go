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
	root.AddCommand(reportCommand(), simCommand(), compareCommand(), smokeCommand(), replayCommand(), serveCommand(), statusCommand(), pauseCommand(), resumeCommand(), installCommand(), uninstallCommand(), doctorCommand(), configCommand())
	for _, cmd := range root.Commands() {
		addCompletions(cmd)
	}
	return root
}

// version is the tag or the commit that Go stamped on the build.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
