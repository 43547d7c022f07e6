package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/winch/winch/internal/logs/logscan"
)

func writeJSON(w io.Writer, value any, options ...json.Options) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	options = append(options, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	err := json.MarshalWrite(buffered, value, options...)
	if err != nil {
		return err
	}
	_ = buffered.WriteByte('\n') // Flush reports a failure
	return buffered.Flush()
}

// withPage runs do with a writer for the --html file, or with nil if path is
// empty. The file is written only if do succeeds.
func withPage(path string, do func(page io.Writer) error) error {
	if path == "" {
		return do(nil)
	}
	// In "--html server.rpt hc1.rpt" the page's name has been forgotten.
	if logscan.IsLogName(path) {
		return fmt.Errorf("--html would write over %s, which is named like a log; give the page a name such as report.html", path)
	}
	var page bytes.Buffer
	err := do(&page)
	if err != nil {
		return err
	}
	err = os.MkdirAll(filepath.Dir(path), 0o777)
	if err != nil {
		return err
	}
	return os.WriteFile(path, page.Bytes(), 0o666)
}
