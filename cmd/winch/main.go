// Winch finds AI vehicle teams that are stuck in an Arma match, frees them,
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
		Short: "Find stuck AI teams in an Arma match and free them",
		Long: `Winch finds AI vehicle teams that are wedged, flipped, circling or parked at a
town that will not fall. It frees them by an escalating ladder, and logs what
it did in the words of the WASP Warfare mission.

Start with "winch sim", which needs no game, "winch report" on your logs, or
"winch install" on your mission.`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(reportCommand(), simCommand(), compareCommand(), smokeCommand(), replayCommand(), serveCommand(), installCommand(), configCommand())
	for _, cmd := range root.Commands() {
		addCompletions(cmd)
	}
	return root
}

// version is the tag or the commit that Go stamped on the build.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
