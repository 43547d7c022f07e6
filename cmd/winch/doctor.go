package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/winch/winch/config"
	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/install/doctor"
	"github.com/winch/winch/internal/sidecar/live"
)

func doctorCommand() *cobra.Command {
	var log, address string
	cmd := &cobra.Command{
		Use:   "doctor [SERVER_FOLDER]",
		Short: "Check winch on an Arma server, and say what is wrong",
		Long: `Check a game server's folder (default: the current one): the mod's files and their
versions, its settings, the sidecar's port, and the latest logs of the sidecar and
the game. It changes nothing, and exits with status 1 if it finds a problem.`,
		Example:           `  winch doctor arma3 --log server.rpt`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("doctor checks one server's folder; name the game's log with --log")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := doctor.New(append(args, ".")[0])
			if err != nil {
				return err
			}
			c.CheckFiles(version())
			options := checkSettings(c)
			if address != "" { // the settings then say nothing of that sidecar's other addresses
				options.listen, options.metrics = address, "off"
			}
			if checkPort(c, options) && isOn(options.metrics) {
				checkRunning(cmd.Context(), c, options)
			}
			c.CheckSidecarLog()
			c.CheckGameLog(log)
			return printFindings(cmd, c.Findings)
		},
	}
	cmd.Flags().StringVar(&log, "log", "", "read the game's log from `FILE` (default: the newest RPT)")
	cmd.Flags().StringVar(&address, "listen", "", "look for the sidecar at `HOST:PORT` (default: where the mod's settings say)")
	return cmd
}

// checkSettings returns the options that the sidecar runs with.
func checkSettings(c *doctor.Checkup) serveOptions {
	if c.Mod == "" {
		return defaultServeOptions()
	}
	path := install.Find(c.Mod, install.ModSettings)
	settings, options, err := readSettings(path)
	_, missing := os.Stat(path)
	switch {
	case err != nil:
		c.Add(doctor.Problem, "%v", err)
	case missing != nil:
		c.Add(doctor.Note, "there is no %s, so winch only observes", path)
	case config.Resolve(config.Chernarus, settings.Defaults).Observe:
		c.Add(doctor.Note, "winch only observes; to switch it on, set OBSERVE = false in %s", path)
	default:
		c.Add(doctor.OK, "winch is switched on in %s", path)
	}
	return options
}

// checkPort reports whether a sidecar answers.
func checkPort(c *doctor.Checkup, options serveOptions) bool {
	if options.listen == "" { // the settings have a mistake, which has been told
		return false
	}
	address, err := hostPort(options.listen)
	if err != nil {
		c.Add(doctor.Problem, "%v", err)
		return false
	}
	conn, err := net.DialTimeout("tcp", dialable(address), 5*time.Second)
	if err != nil {
		c.Add(doctor.Note, "no sidecar is at %s; with @winch, one starts with the next mission", address)
		return false
	}
	conn.Close()
	if !sidecarAnswers(dialable(address)) {
		c.Add(doctor.Problem, "another program has the port %s; give the sidecar another, as listen in winch.toml", address)
		return false
	}
	c.Add(doctor.OK, "a sidecar answers at %s", address)
	return true
}

// checkRunning checks that the sidecar that answers is this mod's, and not one left from before an upgrade.
func checkRunning(ctx context.Context, c *doctor.Checkup, options serveOptions) {
	client := clientFlags{metrics: options.metrics, token: options.token}
	status, err := client.call(func(c live.Client) (live.Status, error) { return c.Status(ctx) })
	if err != nil {
		c.Add(doctor.Note, "its version is unknown, since its live page at %s cannot be read", options.metrics)
		return
	}
	c.CheckRunning(status.Version, status.Settings.File)
}

func printFindings(cmd *cobra.Command, findings []doctor.Finding) error {
	problems := 0
	for _, f := range findings {
		if _, err := fmt.Fprintf(cmd.OutOrStdout(), "%-8s %s\n", f.Level, f.Text); err != nil {
			return err
		}
		if f.Level == doctor.Problem {
			problems++
		}
	}
	switch problems {
	case 0:
		return nil
	case 1:
		return errors.New("found 1 problem")
	default:
		return fmt.Errorf("found %d problems", problems)
	}
}
