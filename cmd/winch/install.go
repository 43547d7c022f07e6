package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winch/winch/internal/install"
)

// installFlags say what install and uninstall work on, besides their argument.
type installFlags struct{ server, out string }

func (f *installFlags) check(cmd *cobra.Command, args []string) error {
	switch {
	case f.server != "" && (len(args) > 0 || f.out != ""):
		return errors.New("--server takes no mission and no --out, since the mod serves every mission")
	case f.server == "" && len(args) != 1:
		return fmt.Errorf("%s needs the folder of one mission, a .pbo with --out, or --server DIR", cmd.Name())
	}
	return nil
}

func installCommand() *cobra.Command {
	var flags installFlags
	var extension string
	cmd := &cobra.Command{
		Use:   "install {--server DIR | MISSION_FOLDER | MISSION.pbo --out FILE}",
		Short: "Put winch on an Arma server, or into a mission",
		Long: `Put winch in place, in one of three ways:

  --server DIR            writes the mod @winch, which serves every mission
  MISSION.pbo --out FILE  copies a packed mission, and adds winch's scripts and their start line
  MISSION_FOLDER          writes the scripts there, and says which line to add where

Run it again after an upgrade: it never replaces your settings, or any file that
it did not write itself.`,
		Example: `  winch install --server arma3
  winch install MPMissions/MyMission.Chernarus`,
		Args: flags.check,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case flags.server != "":
				return installServer(cmd, flags.server, extension)
			case extension != "":
				return errors.New("--extension goes with --server")
			case flags.out != "":
				return installPacked(cmd, args[0], flags.out)
			default:
				return installFolder(cmd, args[0])
			}
		},
	}
	cmd.Flags().StringVar(&flags.server, "server", "", "write @winch into the game server's folder `DIR`")
	cmd.Flags().StringVar(&flags.out, "out", "", "write the packed mission's copy to this new `FILE`")
	cmd.Flags().StringVar(&extension, "extension", "", "take the extension, the library that Arma loads, from `DIR` (default: from beside this program)")
	return cmd
}

func installServer(cmd *cobra.Command, dir, extension string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	parts := install.Parts{Program: program, Version: version(), Extensions: []string{extension}}
	if extension == "" {
		beside := filepath.Dir(program)
		parts.Extensions = []string{filepath.Join(beside, "extension"), beside}
	}
	o, err := install.Server(dir, parts)
	if err != nil {
		return err
	}
	if len(o.Libraries) == 0 {
		return fmt.Errorf(`wrote %s, but it will not work: there is no extension in %s to put there.
Use the winch of a release archive, or run "arma/extension/build DIR" in a clone and add --extension DIR`, o.Folder, strings.Join(parts.Extensions, " or "))
	}
	done := "Installed the mod in %s"
	if o.Changed == 0 {
		done = "The mod in %s is up to date"
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), done+`, with %s.
Its settings are yours to edit, and at first it only observes: %s

Add -serverMod=@winch to the Arma 3 server's start line, and restart the server.
For Arma 2 OA, and for the rest, see docs/arma.md.
`, o.Folder, strings.Join(o.Libraries, ", "), install.Find(o.Folder, install.ModSettings))
	return err
}

const hasLine = "%s already has the line. It must run on every machine, so keep it above any exitWith.\n"

const needsSidecar = `The server needs the mod @winch, or else the extension beside its program and
"winch serve --observe" running. The guide is docs/arma.md.
`

func installPacked(cmd *cobra.Command, in, out string) error {
	o, err := install.IntoPacked(in, out)
	if err != nil {
		return err
	}
	warnOfMap(cmd, in, out)
	done := "Wrote %s, with the adapter in %s and its start line in %s.\n"
	if o.Started {
		done = "Wrote %s, with the adapter in %s.\n" + hasLine
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), done+"\n%s%s", out, o.Folder, o.Init, needsSidecar, presetAdvice(o))
	return err
}

// warnOfMap warns if the copy's name lacks the mission's map, which the game takes from NAME.MAP.pbo.
func warnOfMap(cmd *cobra.Command, in, out string) {
	ending := filepath.Ext(strings.TrimSuffix(in, filepath.Ext(in))) + ".pbo"
	if !strings.HasSuffix(strings.ToLower(out), strings.ToLower(ending)) {
		cmd.PrintErrf("winch: the game will not list %s as this mission until its name ends in %s\n", out, ending)
	}
}

func installFolder(cmd *cobra.Command, dir string) error {
	o, err := install.Into(dir)
	if err != nil {
		return err
	}
	if o.NoMission {
		cmd.PrintErrf("winch: %s has no mission.sqm; is it the mission's own folder?\n", dir)
	}
	var b strings.Builder
	if o.Changed == 0 {
		fmt.Fprintf(&b, "The adapter in %s is up to date.\n", o.Folder)
	} else {
		fmt.Fprintf(&b, "Installed the adapter in %s.\n", o.Folder)
	}
	fmt.Fprintf(&b, "Its settings are yours to edit: %s\n\n", o.Settings)
	switch {
	case o.Started:
		fmt.Fprintf(&b, hasLine, o.Init)
	case o.InitExists:
		fmt.Fprintf(&b, "Add this line at the top of %s:\n\n    %s\n", o.Init, install.Line)
	default:
		fmt.Fprintf(&b, "Create %s with this line:\n\n    %s\n", o.Init, install.Line)
	}
	b.WriteString("\nThen repack the mission.\n" + needsSidecar + presetAdvice(o))
	_, err = io.WriteString(cmd.OutOrStdout(), b.String())
	return err
}

func presetAdvice(o install.Outcome) string {
	if o.Known == nil {
		return ""
	}
	return fmt.Sprintf("\nThis looks like %s, which has a preset; docs/missions.md has the details.\n%s\n", o.Known.Name, o.Known.Advice)
}
