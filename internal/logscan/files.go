package logscan

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// Stdin stands for standard input among the names of logs.
const Stdin = "-"

var logName = regexp.MustCompile(`(?i)\.(rpt|log|txt)(\.\d+)?(\.gz)?$`)

// IsLogName reports whether a file is named as logs are.
func IsLogName(path string) bool { return logName.MatchString(path) }

// Find returns the files that some arguments name, each once. A folder stands
// for the logs in and under it. Patterns are expanded, since Windows' shells do not.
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
	return paths, nil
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

// ErrCut is the error of a compressed log that breaks off. All before that has been read.
var ErrCut = errors.New("the compressed data breaks off")

// Read hands on the lines of a whole log, which may be compressed with gzip.
func Read(r io.Reader, found func(*Line)) error {
	buffered, w := bufio.NewReaderSize(r, 256<<10), NewWriter(found)
	defer w.Close()
	switch mark, _ := buffered.Peek(4); { // a failure comes again with the next read
	case string(mark) == "PK\x03\x04" || string(mark) == "7z\xbc\xaf":
		return errors.New("this is an archive; unpack it, and give the logs or their folder")
	case len(mark) < 2 || string(mark[:2]) != "\x1f\x8b":
		_, err := io.Copy(w, struct{ io.Reader }{buffered}) // hiding WriteTo, which would fall back to small reads
		return err
	}
	unzipped, err := gzip.NewReader(buffered)
	if err == nil {
		_, err = io.Copy(w, unzipped)
	}
	if err != nil {
		return fmt.Errorf("%w after line %d (%w)", ErrCut, w.scanner.number, err)
	}
	return nil
}

// ReadFile is Read for a file, which a running server can still rename meanwhile.
func ReadFile(path string, found func(*Line)) error {
	f, err := open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return Read(f, found)
}
