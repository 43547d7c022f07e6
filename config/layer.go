package config

import (
	"fmt"
	"maps"
	"slices"
)

// Layer is a set of checked changes to the defaults, such as those of one file
// or one command line. The zero Layer changes nothing.
type Layer struct{ changes []change }

type change struct {
	profile Profile // empty for all
	name    string
	value   any
}

// Set changes a setting in every profile. The name may be in any letter case,
// with or without WFBE_C_AICOM_ in front. The value is a number, a boolean or
// a string, which may spell either of those. An unknown name is refused with
// a known one that is near it, and an unfit value with what the setting takes.
func (l *Layer) Set(name string, value any) error { return l.SetFor("", name, value) }

// SetFor is Set for one profile only. There it beats what Set gave, whichever
// was called first.
func (l *Layer) SetFor(profile Profile, name string, value any) error {
	if profile != "" && profile != Chernarus && profile != Takistan {
		return fmt.Errorf("unknown profile %.40q; the profiles are %s and %s", profile, Chernarus, Takistan)
	}
	if err := new(Settings).set(name, value); err != nil {
		return err
	}
	// Clipping keeps a copy of the Layer from sharing what is appended.
	l.changes = append(slices.Clip(l.changes), change{profile, name, value})
	return nil
}

// maxSettings bounds a map of settings, which notices could make endless.
const maxSettings = 1000

// FromMap returns the Layer for a world's settings. A map has no order, so two
// spellings of one setting are an error.
func FromMap(settings map[string]any) (Layer, error) {
	if len(settings) > maxSettings {
		return Layer{}, fmt.Errorf("%d settings are over the limit of %d", len(settings), maxSettings)
	}
	var layer Layer
	spelt := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if err := layer.Set(name, settings[name]); err != nil {
			return Layer{}, err
		}
		if other, twice := spelt[Canonical(name)]; twice {
			return Layer{}, fmt.Errorf("%q and %q are the same setting", other, name)
		}
		spelt[Canonical(name)] = name
	}
	return layer, nil
}

// Resolve returns the settings of a profile under the given layers, of which
// each beats those before it.
func Resolve(profile Profile, layers ...Layer) *Settings {
	s := &Settings{}
	// No error is lost below: a test checks the defaults, and SetFor the changes.
	for _, row := range s.table() {
		_ = row.store(row.standard)
		if value, differs := takistan[row.name]; differs && profile == Takistan {
			_ = row.store(value)
		}
	}
	for _, layer := range layers {
		for _, scope := range []Profile{"", profile} {
			for _, c := range layer.changes {
				if c.profile == scope {
					_ = s.set(c.name, c.value)
				}
			}
		}
	}
	return s
}

func (s *Settings) set(name string, value any) error {
	row, language, err := s.find(name)
	if err == nil {
		err = row.store(value)
	}
	if err == nil && language != "" {
		if s.notices == nil {
			s.notices = map[string]string{}
		}
		s.notices[language] = *row.field.(*string)
	}
	return err
}

// Description tells of one setting.
type Description struct {
	Name string
	// Value is a float64, int, bool or string.
	Value any
	// Takes gives its range and unit in words.
	Takes   string
	Meaning string
	// Group is the heading that it comes under in the manual.
	Group string
	// Policy is the one policy that uses it, or empty if both do.
	Policy string
}

// Describe lists every setting with its value in s, in the manual's order.
func Describe(s *Settings) (all []Description) {
	for _, g := range s.groups() {
		if g.title == flipGroup {
			for _, language := range slices.Sorted(maps.Keys(s.notices)) {
				g.rows = append(g.rows, noticeRow(language, new(s.notices[language])))
			}
		}
		for _, row := range g.rows {
			all = append(all, Description{Name: row.name, Value: row.value(), Takes: row.takes(), Meaning: row.meaning, Group: g.title, Policy: row.policy})
		}
	}
	return all
}
