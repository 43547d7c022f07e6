package logscan

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// Stdin stands for standard input among the names of logs.
const Stdin = "-"

var logName = regexp.MustCompile(`(?i)\.(rpt|log|txt)(\.\d+)?(\.gz)?$`)

// IsLogName reports whether a file is named as logs are.
func IsLogName(path string) bool { return logName.MatchString(path) }

// Find returns the files that some arguments name, each once. A folder stands
// for the logs in and under it. Patterns are expanded, since Windows' shells do not.
// The rotations of one log come together, the oldest first.
func Find(args []string) ([]string, error) {
	var paths []string
	var seen []fs.FileInfo
	for _, arg := range args {
		found, err := expand(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			info, err := os.Stat(path)
			if slices.Contains(paths, path) || err == nil && slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
				continue
			}
			if paths = append(paths, path); err == nil {
				seen = append(seen, info)
			}
		}
	}
	first := map[string]int{}
	for i, path := range slices.Backward(paths) {
		first[Unrotated(path)] = i
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Or(first[Unrotated(a)]-first[Unrotated(b)], age(b)-age(a)) })
	return paths, nil
}

var rotation = regexp.MustCompile(`(?i)(\.(?:rpt|log|txt))\.(\d{1,4})(?:\.gz)?$`)

// Unrotated returns the name that a log had before it was rotated: server.rpt for server.rpt.2.gz.
func Unrotated(path string) string { return rotation.ReplaceAllString(path, "$1") }

func age(path string) (rotations int) {
	if parts := rotation.FindStringSubmatch(path); parts != nil {
		rotations, _ = strconv.Atoi(parts[2])
	}
	return rotations
}

func expand(arg string) (paths []string, err error) {
	info, err := os.Stat(arg)
	if arg == Stdin || err == nil && !info.IsDir() {
		return []string{arg}, nil
	}
	if err != nil {
		if matches, _ := filepath.Glob(arg); len(matches) > 0 {
			return matches, nil
		}
		return nil, err
	}
	err = fs.WalkDir(os.DirFS(arg), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && IsLogName(path) {
			paths = append(paths, filepath.Join(arg, path))
		}
		return err
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: no .rpt, .log or .txt file in this folder", arg)
	}
	return paths, err
}
