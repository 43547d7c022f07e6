//go:build !windows

package logscan

import "os"

func open(path string) (*os.File, error) { return os.Open(path) }
