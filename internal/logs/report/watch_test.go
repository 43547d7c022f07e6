package report

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

func TestAWatchLooksAtFoldersAndOldLogsOnlyNowAndThen(t *testing.T) {
	t.Chdir(t.TempDir())
	put := func(name, script string, age time.Duration) {
		when := time.Now().Add(-age)
		if err := errors.Join(os.WriteFile(name, []byte(spell(script)), 0o666), os.Chtimes(name, when, when)); err != nil {
			t.Fatal(err)
		}
	}
	put("live.rpt", "1 beat", 0)
	put("old.rpt", "2 beat", 48*time.Hour)
	w, err := Reader{}.Watch([]string{"."})
	if err != nil {
		t.Fatal(err)
	}
	linesAfter := func(polls int) (lines []int) {
		for range polls {
			if _, err := w.Poll(); err != nil {
				t.Fatal(err)
			}
		}
		for _, l := range w.logs {
			lines = append(lines, l.read)
		}
		return lines
	}
	same(t, linesAfter(1), []int{1, 1})
	put("live.rpt", "1 beat; 3 beat", 0)
	put("old.rpt", "2 beat; 3 beat", 0)
	put("new.rpt", "3 beat", 0)
	same(t, linesAfter(1), []int{2, 1})
	same(t, linesAfter(sweepEvery), []int{2, 2, 1})
}

func TestAWatchSkipsACopyUntilItTurnsOutToBeTheLiveLog(t *testing.T) {
	t.Chdir(t.TempDir())
	writeLogs(t, map[string]string{"a.rpt": struck, "live.rpt": struck})
	w, err := Reader{}.Watch([]string{"."})
	if err != nil {
		t.Fatal(err)
	}
	followed := func() (names []string) {
		for range 2 * sweepEvery {
			logs, _ := w.Poll()
			names = mapped(logs, func(l *Log) string { return l.name })
		}
		return names
	}
	same(t, followed(), []string{"a.rpt"})
	writeLogs(t, map[string]string{"live.rpt": struck + "; 9 arrive X 9"})
	same(t, followed(), []string{"a.rpt", "live.rpt"})
}

func TestAWatchForgetsEvenUnderAFilter(t *testing.T) {
	w, err := Reader{Filter: Filter{Team: "A"}}.Watch([]string{"-"})
	if err == nil {
		_, err = w.Stdin().Write([]byte(strings.Repeat(spell("0 server M;"+struck), 1000)))
	}
	news := (&Follower{Filter: w.reader.Filter}).Update(w.logs)
	if kept := len(w.logs[0].runs); err != nil || kept > 2*lookBack || len(news) != 1 || news[0].Mission != 1000 {
		t.Errorf("%v: %d missions kept, and told of %+v", err, kept, news)
	}
}
