// Package safefile names and writes files so that neither a host's text nor a crash can do harm.
package safefile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	unsafe = regexp.MustCompile(`[^a-z0-9_-]`)
	device = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d|)$`)
)

// Name makes a file's name of any text, in lower case. It cannot leave its
// folder or name a device, and ends in a checksum if it had to be changed.
func Name(text string) string {
	text = strings.ToLower(text)
	name := unsafe.ReplaceAllString(fmt.Sprintf("%.60s", text), "_")
	if name != text || device.MatchString(name) {
		return fmt.Sprintf("%s_%08x", name, crc32.ChecksumIEEE([]byte(text)))
	}
	return name
}

// Write replaces a file all at once, so that after a crash it has either its old content or the new.
func Write(path string, content []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err != nil {
		return err
	}
	temporary := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	file, err := os.Create(temporary)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
	}
	return err
}
