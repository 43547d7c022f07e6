package engine_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

var update = flag.Bool("update", false, "write the transcripts in testdata afresh")

// A transcript shows a whole story: which lines and commands come, in which
// order and on which machine. It leaves out WASPSCALE.
func TestTranscripts(t *testing.T) {
	for name, play := range map[string]func(*stage){
		"ladder": func(s *stage) { s.until(850) },
		"dead-driver-in-water": func(s *stage) {
			s.hull.NoDriver, s.hull.Water, s.team.Dismounted = true, true, 2
			s.until(250)
		},
		"watched": func(s *stage) {
			s.world.Settings = set{"RECOVERY_SNAP_TIER": 1}
			s.addPlayer(xy(30, 0))
			s.until(250)
		},
		"on-foot-in-water": func(s *stage) {
			s.dismount()
			s.team.Leader.Water = true
			s.until(240)
			s.moveTo(-180, 0)
			s.until(360)
		},
		"uncapturable": func(s *stage) {
			s.world.Settings = set{"STUCK_ABANDON": 1, "SIDE_ABANDON": 1, "FAILED_JOURNEYS_RECYCLE": 1}
			s.moveTo(4900, 0)
			s.team.CapPasses = 2
			s.until(480)
		},
		"stall-advance": func(s *stage) { s.moveTo(4900, 0); s.until(480) },
		"orbiter":       func(s *stage) { s.team.Leader.Combat = true; s.until(480) },
		"wedge-release": func(s *stage) { s.task(game.ModeDefense, xy(900, 0)); s.until(240) },
		"waypoint":      func(s *stage) { s.task(game.ModeWaypoint, xy(900, 0)); s.until(250) },
		"unflip": func(s *stage) {
			s.world.Settings = set{"FLIP_DEBUG": true}
			s.hull.Up, s.addVehicle("own").Up = game.Some(0.0), game.Some(-1.0)
			s.addPlayer(xy(500, 0), "own")
			s.until(20)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, nil)
			s.addNodes(xy(40, 30))
			play(s)
			s.matchTranscript("reference/" + name)
		})
	}
}

func (s *stage) matchTranscript(name string) {
	s.Helper()
	path, got := filepath.Join("testdata", name+".txt"), s.transcript()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			s.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		s.Fatal(err)
	}
	s.equal(path, got, string(want))
}

func (s *stage) transcript() string {
	var b strings.Builder
	for _, a := range s.answers {
		for _, e := range a.Events {
			if e.Kind != game.EventTotals {
				fmt.Fprintf(&b, "%5v %-6s %s\n", a.t, e.Machine, rpt.Line(e))
			}
		}
		for _, c := range a.Commands {
			words := strings.Fields(fmt.Sprintln(c.Do, c.Team+c.Vehicle+c.Player, c.Town, c.Gear, c.Text))
			points := c.Route
			switch c.Do {
			case game.DoBackOff, game.DoPlace:
				points = []game.Vec{c.Pos}
			case game.DoOrder, game.DoTow: // too long to read
				points = nil
			}
			for _, p := range points {
				words = append(words, fmt.Sprintf("[%d,%d]", int(math.Round(p.X)), int(math.Round(p.Y))))
			}
			fmt.Fprintf(&b, "%5v %-6s > %s\n", a.t, c.Machine, strings.Join(words, " "))
		}
	}
	return b.String()
}
