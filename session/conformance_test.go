package session_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
	"github.com/winch/winch/session"
)

var commanderKinds = []game.EventKind{
	game.EventStuck, game.EventParked, game.EventStrike, game.EventOrderPublished, game.EventDispatch, game.EventArrived,
	game.EventStranded, game.EventOrbiter, game.EventAbandon, game.EventSideBlacklist, game.EventRecycle, game.EventWedgeRelease,
}

// Each NAME.want holds what the mission's own scripts log for NAME.jsonl, but
// for those named described-*, where the scripts depart from their description.
func TestConformance(t *testing.T) {
	paths, _ := filepath.Glob("testdata/conformance/*.jsonl")
	if len(paths) == 0 {
		t.Fatal("no sessions")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			lines, s := session.NewReader(strings.NewReader(read(t, path))), session.New(engine.Options{})
			var got []string
			for {
				m, err := lines.Read()
				if errors.Is(err, io.EOF) {
					break
				}
				answer, refused := s.Answer(m)
				must(t, errors.Join(err, refused))
				for _, e := range answer.Events {
					if slices.Contains(commanderKinds, e.Kind) {
						got = append(got, rpt.Line(e))
					}
				}
			}
			want := strings.Split(strings.TrimSpace(read(t, strings.TrimSuffix(path, "jsonl")+"want")), "\n")
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}
