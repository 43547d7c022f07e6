package match

import (
	"fmt"
	"io"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/internal/logs/page"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/sim"
)

// sketch gathers what a match's page needs. It reads the logs as "winch report"
// would, so that the two pages tell the same story.
type sketch struct {
	logs    []*report.Log
	tracks  []page.Track
	trackOf map[string]int // by team ID
}

// trackStep is how far a team goes between two points of its track.
const trackStep = 80

func (s *sketch) readLog(name string) io.Writer {
	l := report.NewLog(name, report.Filter{})
	s.logs = append(s.logs, l)
	return logscan.NewWriter(l.Add)
}

func (s *sketch) trace(frame game.Frame) {
	if s.trackOf == nil {
		s.trackOf = map[string]int{}
	}
	for _, t := range frame.Teams {
		i, ok := s.trackOf[t.ID]
		if !ok {
			i, s.trackOf[t.ID] = len(s.tracks), len(s.tracks)
			s.tracks = append(s.tracks, page.Track{Side: t.Side, Team: t.Name, Points: []game.Vec{t.Leader.Pos}})
		}
		if track := &s.tracks[i]; track.Points[len(track.Points)-1].Dist(t.Leader.Pos) >= trackStep {
			track.Points = append(track.Points, t.Leader.Pos)
		}
	}
}

func (s *sketch) write(w io.Writer, land *terrain.Terrain, score sim.Score) error {
	r, err := report.Build(s.logs, report.Filter{})
	if err != nil {
		return err
	}
	scenery := page.Scenery{Terrain: land, Simulated: true, Tracks: s.tracks}
	for _, f := range score.Timeline {
		scenery.Marks = append(scenery.Marks, page.Mark{
			Pos: game.Vec{X: f.Pos[0], Y: f.Pos[1]}, Team: f.Team,
			Label: fmt.Sprintf("%s at minute %.0f, %.0f s lost: %s", f.Cause, f.Start/60, f.Lost(), f.Outcome),
		})
	}
	return page.Write(w, r, scenery)
}
