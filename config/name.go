package config

import (
	"fmt"
	"slices"
	"strings"
)

const (
	missionPrefix  = "WFBE_C_AICOM_"
	noticeName     = "FLIP_NOTICE"
	languagePrefix = noticeName + "_"
	// maxName bounds the work of finding the nearest name.
	maxName = 100
)

// Canonical returns a name as the manual spells it: in capitals, without WFBE_C_AICOM_.
func Canonical(name string) string {
	return strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(name)), missionPrefix)
}

// find returns the row for a name, with its field pointing into s. For the
// notice of one language it returns that language too, and a row of its own.
func (s *Settings) find(name string) (row setting, language string, err error) {
	if len(name) > maxName {
		return setting{}, "", fmt.Errorf("unknown setting %.40q...: a name has at most %d bytes", name, maxName)
	}
	key := Canonical(name)
	if language, ok := strings.CutPrefix(key, languagePrefix); ok && language != "" {
		return noticeRow(language, new(string)), language, nil
	}
	table := s.table()
	if i := slices.IndexFunc(table, func(row setting) bool { return row.name == key }); i >= 0 {
		return table[i], "", nil
	}
	nearest := slices.MinFunc(table, func(a, b setting) int { return remoteness(key, a.name) - remoteness(key, b.name) })
	// A name is near if a third of what was typed, at most, is wrong.
	if remoteness(key, nearest.name) > 100*max(2, len(key)/3) {
		return setting{}, "", fmt.Errorf("unknown setting %q", name)
	}
	return setting{}, "", fmt.Errorf("unknown setting %q; did you mean %s?", name, nearest.name)
}

func noticeRow(language string, field *string) setting {
	return setting{name: languagePrefix + language, field: field, standard: "", meaning: "What a player is told in that language"}
}

// remoteness ranks a name as the one meant by what was typed. It is the edit
// distance, except that a name of which a good part was typed exactly comes
// just behind a slip of one key: REVERSE_SPEED means RECOVERY_REVERSE_SPEED,
// though FLIP_SPEED is fewer edits away.
func remoteness(typed, name string) int {
	edits := editDistance(typed, name)
	if len(typed) >= 4 && strings.Contains(name, typed) {
		return min(100*edits, 100+edits)
	}
	return 100 * edits
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
