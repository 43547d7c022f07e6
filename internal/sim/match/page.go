package match

import (
	"fmt"
	"io"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/logs/logscan"
	"github.com/winch/winch/internal/logs/page"
	"github.com/winch/winch/internal/logs/report"
	"github.com/winch/winch/internal/logs/trace"
	"github.com/winch/winch/internal/sim"
)

// pageBuilder gathers what a match's page needs. It reads the logs as "winch report"
// would, so that the two pages tell the same story.
type pageBuilder struct {
	logs    []*report.Log
	traces  trace.Recorder
	tracks  []page.Track
	trackOf map[string]int // by team ID
}

// trackStep is how far a team goes between two points of its track.
const trackStep = 80

func (b *pageBuilder) readLog(name string) io.Writer {
	l := report.NewLog(name, report.Filter{})
	b.logs = append(b.logs, l)
	return logscan.NewWriter(l.Add)
}

func (b *pageBuilder) add(frame game.Frame, result engine.Result) {
	b.traces.Step(frame, result)
	for _, t := range frame.Teams {
		i, ok := b.trackOf[t.ID]
		if !ok {
			i = len(b.tracks)
			b.trackOf[t.ID] = i
			b.tracks = append(b.tracks, page.Track{Side: t.Side, Team: t.Name, Points: []game.Vec{t.Leader.Pos}})
		}
		track := &b.tracks[i]
		if track.Points[len(track.Points)-1].Dist(t.Leader.Pos) >= trackStep {
			track.Points = append(track.Points, t.Leader.Pos)
		}
	}
}

func (b *pageBuilder) write(w io.Writer, land *terrain.Terrain, score sim.Score) error {
	r, err := report.Build(b.logs, report.Filter{})
	if err != nil {
		return err
	}
	scenery := page.Scenery{Terrain: land, Simulated: true, Tracks: b.tracks, Traces: b.traces.Incidents()}
	for _, f := range score.Timeline {
		scenery.Marks = append(scenery.Marks, page.Mark{
			Pos: game.Vec{X: f.Pos[0], Y: f.Pos[1]}, Team: f.Team,
			Label: fmt.Sprintf("%s at minute %.0f, %.0f s lost: %s", f.Cause, f.Start/60, f.Lost(), f.Outcome),
		})
	}
	return page.Write(w, r, scenery)
}
