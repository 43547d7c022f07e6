package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"time"

	"github.com/spf13/pflag"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/files/configfile"
	"github.com/winch/winch/internal/files/textfile"
)

// settingsPoll is how often the settings file is looked at. Polling works on a
// network drive and in a container's mount, where notices of changes do not.
const settingsPoll = 400 * time.Millisecond

// settingsFile holds the last good settings of the sidecar's file, with the flags on top of them.
type settingsFile struct {
	// path is empty if there is no file.
	path  string
	flags *serveFlags
	given *pflag.FlagSet

	engine engine.Options
	serve  serveOptions
	// seen is what look returned before the last load.
	seen string
}

// readSettings reads a file as "winch serve --managed" does.
func readSettings(path string) (engine.Options, serveOptions, error) {
	f := settingsFile{path: path, flags: &serveFlags{managed: true}, given: new(pflag.FlagSet)}
	err := f.load()
	return f.engine, f.serve, err
}

// load reads the file. After an error the settings are as they were.
func (f *settingsFile) load() error {
	if f.path == "" {
		return f.loadDefaults()
	}
	f.seen = f.look()
	layer, options, err := configfile.ReadOver(f.base(), f.path)
	if errors.Is(err, fs.ErrNotExist) && f.flags.managed {
		return f.loadDefaults()
	}
	if err != nil {
		return err
	}
	return f.apply(layer, options)
}

func (f *settingsFile) loadDefaults() error { return f.apply(f.base(), nil) }

var listenLine = regexp.MustCompile(`(?mi)^\s*listen\s*=\s*["']?([^"'\s#]+)`)

// loadPortOnly takes from a file with a mistake only the line that the extension
// reads too, so that the two still meet.
func (f *settingsFile) loadPortOnly() error {
	line := listenLine.FindStringSubmatch(f.seen)
	if line != nil && f.apply(f.base(), []configfile.Option{{Name: "listen", Value: line[1]}}) == nil {
		return nil
	}
	return f.loadDefaults()
}

// base returns what holds where the file is silent. A managed sidecar acts only
// if its file says so, so one that is missing or half uploaded does no harm.
func (f *settingsFile) base() (layer config.Layer) {
	if f.flags.managed {
		_ = layer.Set("POLICY", string(engine.Adaptive)) // both are valid
		_ = layer.Set("OBSERVE", true)
	}
	return layer
}

func (f *settingsFile) apply(layer config.Layer, table []configfile.Option) error {
	options, err := f.engineOptions(layer)
	if err != nil {
		return err
	}
	serve := defaultServeOptions()
	switch {
	case f.flags.stdio:
		serve.metrics, serve.state = "off", "off"
	case f.flags.managed:
		serve.state, serve.idleExit = managedStateDir(), managedIdleExit
	}
	if err := serve.setFromFile(f.path, table); err != nil {
		return err
	}
	if err := serve.setFromCommand(f.given); err != nil {
		return err
	}
	f.engine, f.serve = options, serve
	return nil
}

func (f *settingsFile) engineOptions(layer config.Layer) (engine.Options, error) {
	flags := f.flags.engineFlags
	flags.file = ""
	options, err := flags.options()
	if err != nil {
		return options, err
	}
	options.Defaults = layer
	// A managed sidecar's admin has no --observe, so his file's word beats a mission's as that flag does.
	for _, profile := range []config.Profile{config.Chernarus, config.Takistan} {
		if f.flags.observe || f.flags.managed && config.Resolve(profile, layer).Observe {
			err = errors.Join(err, options.Overrides.SetFor(profile, "OBSERVE", true))
		}
	}
	return options, err
}

// observes reports whether the file or a flag has winch only observe, whatever a mission says.
func (f *settingsFile) observes() bool {
	return config.Resolve(config.Chernarus, f.engine.Overrides).Observe
}

// look returns a text that changes when the file does. A pipe can be read only once, so it never changes.
func (f *settingsFile) look() string {
	info, err := os.Stat(f.path)
	if err == nil && !info.Mode().IsRegular() {
		return ""
	}
	text, err := textfile.Read(f.path, 1<<20)
	return fmt.Sprintf("%v\n%s", err, text)
}

// waitForChange returns true once the file has changed and then stayed the same
// for a poll, since an editor or an upload writes in steps. It returns false when the context ends.
func (f *settingsFile) waitForChange(ctx context.Context) bool {
	for last := f.seen; f.path != "" && f.seen != ""; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(settingsPoll):
		}
		now := f.look()
		if now != f.seen && now == last {
			return true
		}
		last = now
	}
	return false
}
