package report

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/winch/winch/internal/testkit/testenv"
)

func realLog(tb testing.TB) []byte {
	tb.Helper()
	text, err := os.ReadFile(testenv.Shared(tb, "data/rpt/wasp-server-25min.rpt"))
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

func repeated(text []byte, times int) io.Reader {
	copies := make([]io.Reader, times)
	for i := range copies {
		copies[i] = bytes.NewReader(text)
	}
	return io.MultiReader(copies...)
}

// A real log repeated to 120 MB, from the file to the terminal's text, in turn with grep.
func BenchmarkReport(b *testing.B) {
	path := filepath.Join(b.TempDir(), "big.rpt")
	if err := os.WriteFile(path, bytes.Repeat(realLog(b), 385), 0o666); err != nil {
		b.Fatal(err)
	}
	if _, err := exec.LookPath("grep"); err != nil {
		b.Skip("needs grep")
	}
	var grep time.Duration
	for b.Loop() {
		read(b, Filter{Recent: true}, nil, path).Text(View{})
		b.StopTimer()
		start := time.Now()
		// Into a pipe, since with its output thrown away grep stops at the first match.
		if _, err := exec.CommandContext(b.Context(), "grep", "-acE", "AICOMSTAT|STUCKSTAT", path).Output(); err != nil {
			b.Fatal(err)
		}
		grep += time.Since(start)
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(grep), "x-grep")
}

func read(tb testing.TB, filter Filter, stdin io.Reader, args ...string) *Report {
	tb.Helper()
	reader := Reader{Filter: filter, Stdin: stdin, Warn: func(err error) { tb.Error(err) }}
	r, err := reader.Report(args)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// kept returns the bytes that stay in use once a log has been read.
func kept(tb testing.TB, filter Filter, log io.Reader) int64 {
	tb.Helper()
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := inUse()
	logs, err := (&Reader{Filter: filter, Stdin: log}).read([]string{"-"})
	if err != nil {
		tb.Fatal(err)
	}
	defer runtime.KeepAlive(logs)
	return inUse() - before
}
