package logscan

import (
	"cmp"
	"errors"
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

var (
	logName       = regexp.MustCompile(`(?i)\.(rpt|log|txt)(\.\d+)?(\.gz)?$`)
	recordingName = regexp.MustCompile(`(?i)\.jsonl(\.gz)?$`)
	rotation      = regexp.MustCompile(`(?i)(\.(?:rpt|log|txt))\.(\d{1,4})(?:\.gz)?$`)
	worldMark     = regexp.MustCompile(`(?i)^\W*\{.*"type"\s*:\s*"world"`)
)

// IsLogName reports whether a file is named as logs and recordings are.
func IsLogName(path string) bool { return logName.MatchString(path) || recordingName.MatchString(path) }

// IsRecording reports whether a file starts as a session does. It reads nothing off the file.
func (f *File) IsRecording() bool {
	start, _ := f.Peek(f.Size()) // it may be shorter
	return worldMark.Match(start)
}

// Found is the files that some arguments name, each once.
type Found struct {
	// Logs has the rotations of one log together, the oldest first.
	Logs       []string
	Recordings []string
	// Archives are those in the folders, which cannot be read.
	Archives []string
}

// Find expands some arguments. A folder stands for the logs and recordings in
// and under it. Patterns are expanded too, since Windows' shells do not do that.
func Find(args []string) (Found, error) {
	var found Found
	seen := map[string]bool{}
	for _, arg := range args {
		paths, err := expand(arg)
		if err != nil {
			return Found{}, err
		}
		for _, path := range paths {
			file := resolve(path)
			switch {
			case seen[file]:
			case path != arg && archiveName.MatchString(path):
				found.Archives = append(found.Archives, path)
			case recordingName.MatchString(path):
				found.Recordings = append(found.Recordings, path)
			default:
				found.Logs = append(found.Logs, path)
			}
			seen[file] = true
		}
	}
	sortRotations(found.Logs)
	return found, nil
}

func sortRotations(paths []string) {
	firstOfLog := map[string]int{}
	place, ages := map[string]int{}, map[string]int{}
	for i, path := range paths {
		log := Unrotated(path)
		firstOfLog[log] = cmp.Or(firstOfLog[log], i+1)
		place[path] = firstOfLog[log]
		ages[path] = age(path)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Or(place[a]-place[b], ages[b]-ages[a]) })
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

// Unrotated returns the name that a log had before it was rotated: server.rpt for server.rpt.2.gz.
func Unrotated(path string) string { return rotation.ReplaceAllString(path, "$1") }

func age(path string) (rotations int) {
	if parts := rotation.FindStringSubmatch(path); parts != nil {
		rotations, _ = strconv.Atoi(parts[2]) // the pattern allows only digits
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
		return nil, fmt.Errorf("%s: %w", arg, errors.Unwrap(err))
	}
	err = fs.WalkDir(os.DirFS(arg), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(arg, name)
		if err == nil && !entry.IsDir() && belongsInReport(path) {
			paths = append(paths, path)
		}
		return err
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: no .rpt, .log or .txt file and no recording in this folder", arg)
	}
	return paths, err
}

// belongsInReport judges a file in a folder. Other .jsonl files than recordings, such as a replay's answers, do not.
func belongsInReport(path string) bool {
	if recordingName.MatchString(path) {
		return worldMark.Match(head(path, headSize))
	}
	return logName.MatchString(path) || archiveName.MatchString(path)
}
