package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sidecar/incident"
	"github.com/winch/winch/internal/sidecar/live"
)

// statusIncidents is how many of a server's incidents the text lists.
const statusIncidents = 10

// clientFlags are those of every command that calls a running sidecar.
type clientFlags struct{ metrics, token string }

func (f *clientFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.metrics, "metrics", defaultMetrics, "the `HOST:PORT` at which the sidecar serves its live page and metrics, or the page's URL")
	cmd.Flags().StringVar(&f.token, "token", "", "the sidecar's `SECRET`, if it has one (default: $"+tokenVariable+")")
}

// call asks the sidecar, and adds advice to an error.
func (f *clientFlags) call(ask func(live.Client) (live.Status, error)) (live.Status, error) {
	address, token := f.metrics, f.token
	page, err := url.Parse(address)
	if err == nil && page.Scheme == "http" { // as it is copied from the log or the browser
		address, token = page.Host, cmp.Or(token, page.Query().Get("token"))
	}
	address, err = hostPort(address)
	if err != nil {
		return live.Status{}, fmt.Errorf("--metrics: %w", err)
	}
	status, err := ask(live.Client{Address: dialable(address), Token: cmp.Or(token, os.Getenv(tokenVariable))})
	switch {
	case errors.Is(err, live.ErrNoAnswer):
		err = fmt.Errorf("%w; start it, or give its --metrics address", err)
	case errors.Is(err, live.ErrToken):
		err = fmt.Errorf("%w; give the one in the sidecar's settings or log with --token", err)
	}
	return status, err
}

func statusCommand() *cobra.Command {
	var f clientFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what a running sidecar is doing",
		Long: `Print, for each game server of a running sidecar, whether winch is acting, the
link's health, the vehicles that are stuck now, and today's totals. The live
page, at the same address, shows the same on a map.`,
		Example: `  winch status
  winch status --metrics 127.0.0.1:9100 --json`,
		Args: onlyFlags("the sidecar's address", "metrics"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			status, err := f.call(func(c live.Client) (live.Status, error) { return c.Status(cmd.Context()) })
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), status)
			}
			return writeLines(cmd.OutOrStdout(), statusLines(status))
		},
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print it as JSON")
	return cmd
}

func pauseCommand() *cobra.Command {
	return pausingCommand(true, &cobra.Command{
		Use:   "pause",
		Short: "Have a running sidecar stop sending commands",
		Long: `Have a running sidecar only observe, from its next frame until "winch resume" or
until it exits. A pause of all servers also holds for those that connect later.`,
		Example: `  winch pause
  winch pause --server 2`,
	})
}

func resumeCommand() *cobra.Command {
	return pausingCommand(false, &cobra.Command{
		Use:   "resume",
		Short: "End the pause of a running sidecar",
		Long: `End a pause that "winch pause" or the live page began. It does not change the
setting OBSERVE, nor end a pause that an admin began in the game.`,
		Example: `  winch resume
  winch resume --server 2`,
	})
}

func pausingCommand(paused bool, cmd *cobra.Command) *cobra.Command {
	var f clientFlags
	var server int
	cmd.Args = onlyFlags("one game server", "server")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("server") && server < 1 {
			return errors.New(`--server must be a number from 1, as "winch status" shows`)
		}
		status, err := f.call(func(c live.Client) (live.Status, error) { return c.Pause(cmd.Context(), server, paused) })
		if err != nil {
			return err
		}
		lines := sidecarLines(status)
		for _, s := range status.Servers {
			lines = append(lines, serverLine(s))
		}
		return writeLines(cmd.OutOrStdout(), lines)
	}
	f.add(cmd)
	cmd.Flags().IntVar(&server, "server", 0, "only the game server that \"winch status\" numbers `N` (default: all)")
	return cmd
}

// writeLines keeps a name from the game from starting a line or steering the terminal.
func writeLines(w io.Writer, lines []string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.Map(printable, line) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func printable(r rune) rune {
	if !unicode.IsGraphic(r) {
		return unicode.ReplacementChar
	}
	return r
}

func sidecarLines(status live.Status) (lines []string) {
	if status.Settings.Error != "" {
		lines = append(lines, "The settings file has a mistake, and is not in use: "+status.Settings.Error)
	}
	if len(status.Servers) == 0 {
		lines = append(lines, "No game server is connected.")
	}
	if status.Paused {
		lines = append(lines, "A game server that connects starts out paused.")
	}
	return lines
}

var modeWords = map[live.Mode]string{
	live.ModeActing: "acting", live.ModeObserving: "observing only", live.ModePaused: "paused",
	live.ModePausedInGame: "paused by an admin in the game", live.ModeOver: "the match is over",
}

func serverLine(s live.Server) string {
	state := cmp.Or(modeWords[s.Mode], string(s.Mode))
	switch {
	case s.Link.Health != live.HealthDisconnected:
	case s.Paused:
		state = "disconnected, and paused"
	default:
		state = "disconnected"
	}
	return fmt.Sprintf("Server %d, %s: %s", s.Number, s.World, state)
}

func statusLines(status live.Status) []string {
	lines := sidecarLines(status)
	for _, s := range status.Servers {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, serverLine(s))
		row := func(name, format string, values ...any) {
			lines = append(lines, fmt.Sprintf("  %-11s", name)+fmt.Sprintf(format, values...))
		}
		if s.Mode == live.ModeObserving && status.Settings.SwitchOn != "" {
			row("switch on", "%s", status.Settings.SwitchOn)
		}
		row("policy", "%s", s.Policy)
		row("link", "%s; last frame %s ago, lag %.1f s", s.Link.Health, roundSeconds(s.Link.FrameAge), s.Link.Lag)
		row("vehicles", "%d stuck, %d driving, %d held up, %d idle",
			s.Stuck, s.States[game.StateDriving]+s.States[game.StateStarting], s.States[game.StateSuppressed], s.States[game.StateIdle])
		today := s.Today.Total()
		row("today", "%d stuck: %d freed by winch, %d got free unaided, %d not freed; %s lost",
			today.Incidents, today.Freed, today.Unaided, today.NotFreed, roundSeconds(today.Lost))
		for _, in := range s.Incidents[:min(len(s.Incidents), statusIncidents)] {
			row("stuck", "%s, %s at %.0f %.0f: %s for %s%s", in.Team, in.Name, in.Pos.X, in.Pos.Y, in.Cause, roundSeconds(in.Lost), remedyWords(in))
		}
		if s.Stuck > statusIncidents {
			row("", "and %d more", s.Stuck-statusIncidents)
		}
		for _, l := range s.LeftAlone {
			row("left alone", "%s, %s", l.Team, l.Name)
		}
	}
	return lines
}

func remedyWords(in incident.Incident) string {
	switch {
	case in.Remedy == "":
		return ""
	case in.Helped:
		return "; remedy: " + string(in.Remedy)
	default:
		return "; would try: " + string(in.Remedy)
	}
}

func roundSeconds(s float64) time.Duration { return time.Duration(s+0.5) * time.Second }
