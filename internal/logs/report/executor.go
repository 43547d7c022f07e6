package report

import (
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// executor is what a machine's log says of the teams that ran on it.
type executor struct {
	fired   []*fired
	latest  map[teamKey]*fired
	tenures map[teamKey]*tenure
	flips   int
}

// fired is a recovery, with the lines that tell how it went.
type fired struct {
	run          *run
	team         teamKey
	minute, tier int
	lines        []Source
	placed       bool
	guarded      bool // from teleporting, by a player
}

// tenure is when the teams of one name took up orders here.
type tenure struct {
	minutes []int32
	// born is set if the first was that team's first order, taken up at firstDist from the town.
	born      bool
	firstDist float64
}

const mostLinesOfARecovery = 8

func (x *executor) add(r *run, line *rpt.Record, source Source) {
	team := teamKey{line.Side, line.Team}
	switch line.Kind {
	case game.EventAutoFlip:
		x.flips++
	case game.EventOrderAccept:
		x.accept(team, source.minute, line.Seq, line.Dist)
	case game.EventFired:
		if x.latest == nil {
			x.latest = map[teamKey]*fired{}
		}
		x.latest[team] = &fired{run: r, team: team, minute: source.minute, tier: line.Tier, lines: []Source{source}}
		x.fired = append(x.fired, x.latest[team])
	default:
		// A sentence has no time of its own, so the log's clock stands in for it.
		if f := x.latest[team]; f != nil && r.last-f.minute <= firingWindow && len(f.lines) < mostLinesOfARecovery {
			source.minute = f.minute
			f.lines = append(f.lines, source)
			f.placed = f.placed || line.Kind == game.EventHullPlaced || line.Kind == game.EventLeaderPlaced
			f.guarded = f.guarded || line.Kind == game.EventHop || line.Kind == game.EventHeldBack || line.Token == playerGuard
		}
	}
}

func (x *executor) accept(team teamKey, minute, seq int, dist float64) {
	if x.tenures == nil {
		x.tenures = map[teamKey]*tenure{}
	}
	if t := x.tenures[team]; t == nil {
		x.tenures[team] = &tenure{[]int32{int32(minute)}, seq == 1, dist}
	} else if int32(minute) > t.minutes[len(t.minutes)-1] {
		t.minutes = append(t.minutes, int32(minute))
	}
}

// lastHeld returns the last minute, up to a given one, at which the team took up an order here, or -1.
func (x *executor) lastHeld(team teamKey, upTo int) int {
	if t := x.tenures[team]; t != nil {
		if after, _ := slices.BinarySearch(t.minutes, int32(upTo+1)); after > 0 {
			return int(t.minutes[after-1])
		}
	}
	return -1
}
