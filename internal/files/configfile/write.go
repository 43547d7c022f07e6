package configfile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/winch/winch/config"
)

// Format writes the settings in force under some layers as a settings file. With
// no world the file holds for every map, and what differs on Takistan follows
// in a table of its own.
func Format(world string, layers ...config.Layer) string {
	var b strings.Builder
	b.WriteString("# Settings for winch. Edit, delete what you do not change, and pass with --config.\n")
	top := config.Resolve(config.ProfileOf(world), layers...)
	var differing []config.Description
	if world == "" {
		differing = changes(top, config.Resolve(config.Takistan, layers...))
	}
	group := ""
	for _, d := range config.Describe(top) {
		if d.Group != group {
			group = d.Group
			fmt.Fprintf(&b, "\n# ---- %s ----\n", group)
		}
		fmt.Fprintf(&b, "\n# %s.\n# Takes %s.\n", d.Meaning, d.Takes)
		if d.Policy != "" {
			fmt.Fprintf(&b, "# Only the %s policy uses it.\n", d.Policy)
		}
		if slices.ContainsFunc(differing, named(d.Name)) {
			b.WriteString("# Takistan has its own value, at the end of this file.\n")
		}
		b.WriteString(assignment(d.Name, d.Value))
	}
	if len(differing) > 0 {
		fmt.Fprintf(&b, "\n# On Takistan these replace the values above.\n[%s]\n", config.Takistan)
		for _, d := range differing {
			b.WriteString(assignment(d.Name, d.Value))
		}
	}
	return b.String()
}

// changes returns the settings to give that turn one set into another.
func changes(from, to *config.Settings) []config.Description {
	old, now := config.Describe(from), config.Describe(to)
	for _, d := range old {
		// Only the notice for a language can be absent, and an empty one is as good as none.
		if !slices.ContainsFunc(now, named(d.Name)) {
			d.Value = ""
			now = append(now, d)
		}
	}
	return slices.DeleteFunc(now, func(d config.Description) bool { return slices.Contains(old, d) })
}

func named(name string) func(config.Description) bool {
	return func(d config.Description) bool { return d.Name == name }
}

func assignment(name string, value any) string {
	x, ok := value.(float64)
	if ok && x == math.Trunc(x) {
		value = int64(x) // 210, not 210.0
	}
	line, _ := toml.Marshal(map[string]any{name: value}) // a string, number or boolean always has a form
	return string(line)
}
