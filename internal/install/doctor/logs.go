package doctor

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// CheckSidecarLog tells of the last error since the mod's sidecar started or reloaded its settings.
func (c *Checkup) CheckSidecarLog() {
	if c.Mod == "" {
		return
	}
	path := filepath.Join(c.Mod, "winch.log")
	fault, since := "", "the sidecar's last start"
	err := eachLine(path, func(line string) {
		switch {
		case strings.Contains(line, "level=ERROR"):
			fault = line
		case strings.Contains(line, "msg=started"):
			fault, since = "", "the sidecar's last start"
		case strings.Contains(line, "settings reloaded"):
			fault, since = "", "the settings were last reloaded"
		}
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.Add(Note, "there is no %s, so no sidecar has run yet, or it cannot write there", path)
	case err != nil:
		c.Add(Problem, "%v", err)
	case fault != "":
		c.Add(Problem, "%s says: %s", path, printable(fault))
	default:
		c.Add(OK, "%s has no error since %s", path, since)
	}
}

// gameLines are the adapter's lines that tell how it fares, by how they begin.
var gameLines = []struct {
	start string
	level Level
}{
	{"linked to the sidecar", OK},
	{"the extension", Problem},
	{"no sidecar answers", Problem},
	{"the sidecar refused", Problem},
	{"not started", Problem},
	{"the adapter stopped", Problem},
	{"this mission has its own", Note},
	{"paused", Note},
	{"resumed", OK},
}

// CheckGameLog tells of the adapter's last word in the game's log. With no path it looks for the newest.
func (c *Checkup) CheckGameLog(path string) {
	if path == "" {
		path = newestLog(c.Server)
	}
	if path == "" {
		c.Add(Note, "found no RPT; name the game's log with --log. A Linux server prints it on its console, and with -noLogs there is none")
		return
	}
	last := Finding{Problem, "has no line of winch's, so no mission has started since, or the start line lacks -serverMod=@winch"}
	err := eachLine(path, func(line string) {
		_, said, _ := strings.Cut(line, `"winch: `)
		for _, known := range gameLines {
			if strings.HasPrefix(said, known.start) {
				last = Finding{known.level, "says: " + printable(strings.TrimSuffix(said, `"`))}
			}
		}
	})
	if err != nil {
		c.Add(Problem, "%v", err)
		return
	}
	c.Add(last.Level, "%s %s", path, last.Text)
}

// newestLog looks in the server's folder and two levels under it, where -profiles usually points, and where Windows keeps logs without that.
func newestLog(server string) (newest string) {
	var latest time.Time
	look := func(root string, patterns ...string) {
		for _, pattern := range patterns {
			names, _ := fs.Glob(os.DirFS(root), pattern+"*.[rR][pP][tT]") // the pattern is valid
			for _, name := range names {
				path := filepath.Join(root, name)
				info, err := os.Stat(path)
				if err == nil && info.Mode().IsRegular() && info.ModTime().After(latest) {
					newest, latest = path, info.ModTime()
				}
			}
		}
	}
	look(server, "", "*/", "*/*/")
	local := os.Getenv("LOCALAPPDATA")
	if newest == "" && local != "" {
		look(local, "Arma 3/arma3server", "ArmA 2 OA/arma2oaserver")
	}
	return newest
}

// eachLine reads a log of any size. It takes a very long line for several.
func eachLine(path string, take func(string)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	r := bufio.NewReaderSize(file, 64<<10)
	for {
		line, _, err := r.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		take(string(line))
	}
}

// printable keeps a log's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.400s", text))
}
