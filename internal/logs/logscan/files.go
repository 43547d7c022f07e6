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
	seen := map[string]bool{}
	for _, arg := range args {
		found, err := expand(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			if file := resolve(path); !seen[file] {
				paths, seen[file] = append(paths, path), true
			}
		}
	}
	first, place, ages := map[string]int{}, map[string]int{}, map[string]int{}
	for i, path := range paths {
		log := Unrotated(path)
		first[log] = cmp.Or(first[log], i+1)
		place[path], ages[path] = first[log], age(path)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Or(place[a]-place[b], ages[b]-ages[a]) })
	return paths, nil
}

// resolve returns the one name of a file however it was spelt, or the path as it is for a pipe.
func resolve(path string) string {
	file, err := filepath.Abs(path)
	if err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	if err != nil {
		return path
	}
	return file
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
