package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/winch/winch/internal/files/configfile"
)

const (
	defaultMetrics = "127.0.0.1:7417"
	tokenVariable  = "WINCH_TOKEN"
	minToken       = 16
)

// serveOptions are the sidecar's own options. Each is both a flag and a key of the settings file's [sidecar] table.
type serveOptions struct {
	listen, metrics, token, record, state string
	recordMiB                             float64
	idleExit                              time.Duration
	maxHosts                              int
	// metricsGiven is set if the operator chose the address.
	metricsGiven bool
}

func defaultServeOptions() serveOptions {
	return serveOptions{listen: "127.0.0.1:7416", metrics: defaultMetrics, state: defaultStateDir(), recordMiB: 2048, maxHosts: 64}
}

// defaultStateDir returns "" for a user who has no cache folder.
func defaultStateDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "winch")
}

// bind makes a flag of each option, with its present value as the default.
func (o *serveOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.listen, "listen", o.listen, "take game servers at `HOST:PORT`")
	flags.StringVar(&o.metrics, "metrics", o.metrics, "serve the live page, /metrics and /healthz at `HOST:PORT`, or \"off\"")
	flags.StringVar(&o.token, "token", o.token, "the `SECRET` that the live page asks for (default: $"+tokenVariable+"; off loopback, a random one)")
	flags.StringVar(&o.record, "record", o.record, "record each mission in `DIR`, for winch replay")
	flags.Float64Var(&o.recordMiB, "record-limit", o.recordMiB, "`MiB` of disk for recordings; the oldest make room")
	flags.StringVar(&o.state, "state", o.state, "keep each map's roads and trouble spots in `DIR`, or \"off\"")
	flags.IntVar(&o.maxHosts, "max-hosts", o.maxHosts, "let at most `N` game servers connect at once")
	flags.Var((*secondsOrDuration)(&o.idleExit), "idle-exit", "exit when no game server has been connected for this `TIME`, such as 90s or 5m (default: never, or 2m with --managed)")
}

// secondsOrDuration is a flag's time, which in a settings file is most simply a number of seconds.
type secondsOrDuration time.Duration

func (d *secondsOrDuration) Set(text string) error {
	if strings.Trim(text, "-.0123456789") == "" {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	*d = secondsOrDuration(value)
	return err
}

func (d *secondsOrDuration) String() string {
	if *d == 0 {
		return "0" // which the help does not show as a default
	}
	return time.Duration(*d).String()
}

func (*secondsOrDuration) Type() string { return "duration" }

func isOn(option string) bool { return option != "" && !strings.EqualFold(option, "off") }

// set changes the option of a flag. Its error is worded to follow the option's name.
func (o *serveOptions) set(name string, value any) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	o.bind(flags)
	flag := flags.Lookup(name)
	if flag == nil {
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, strings.ReplaceAll(f.Name, "-", "_")) })
		return fmt.Errorf("%w, which has %s; other settings go above [sidecar]", errNoOption, strings.Join(names, ", "))
	}
	switch value.(type) {
	case string, int64, float64:
	default:
		return errors.New(` must be a number, or text in quotes such as "off"`)
	}
	text := fmt.Sprint(value)
	if err := flag.Value.Set(text); err != nil {
		return fmt.Errorf(" must be %s, not %.40q", takes[flag.Value.Type()], text)
	}
	o.metricsGiven = o.metricsGiven || name == "metrics"
	return o.check()
}

var errNoOption = errors.New(" is not an option of the sidecar")

// check runs after each change, so a fault is that of the option last set.
func (o *serveOptions) check() error {
	_, err := hostPort(o.listen)
	if err == nil && isOn(o.metrics) {
		_, err = hostPort(o.metrics)
	}
	switch {
	case err != nil:
		return fmt.Errorf(": %w", err)
	case o.maxHosts < 1 || o.maxHosts > 1000:
		return errors.New(" must be from 1 to 1000")
	case !(o.recordMiB > 0 && o.recordMiB <= 1e9):
		return errors.New(" must be above 0 and at most 1000000000 MiB")
	case o.idleExit < 0:
		return errors.New(" must be a time, or 0 for never")
	case o.token != "" && (len(o.token) < minToken || strings.ContainsFunc(o.token, func(r rune) bool { return r <= ' ' || r > '~' })):
		return fmt.Errorf(" must be at least %d ASCII characters, with no spaces", minToken)
	default:
		return nil
	}
}

// setFromFile takes the [sidecar] table of a file, in which paths are relative to the file's folder.
func (o *serveOptions) setFromFile(path string, options []configfile.Option) error {
	for _, option := range options {
		name := strings.ReplaceAll(strings.ToLower(option.Name), "_", "-")
		folder, _ := option.Value.(string)
		if (name == "record" || name == "state") && isOn(folder) && !filepath.IsAbs(folder) {
			option.Value = filepath.Join(filepath.Dir(path), folder)
		}
		if err := o.set(name, option.Value); err != nil {
			return fmt.Errorf("%s: line %d: %.40q%w", path, option.Line, option.Name, err)
		}
	}
	return nil
}

// setFromCommand takes the environment's token, and then the command line's options.
func (o *serveOptions) setFromCommand(given *pflag.FlagSet) (err error) {
	take := func(source, name, value string) {
		if err != nil {
			return
		}
		fault := o.set(name, value)
		if fault != nil && !errors.Is(fault, errNoOption) {
			err = fmt.Errorf("%s%w", source, fault)
		}
	}
	if token := os.Getenv(tokenVariable); token != "" {
		take(tokenVariable, "token", token)
	}
	given.Visit(func(flag *pflag.Flag) { take("--"+flag.Name, flag.Name, flag.Value.String()) })
	return err
}
