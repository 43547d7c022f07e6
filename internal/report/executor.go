package report

import (
	"github.com/winch/winch/game"
	"github.com/winch/winch/rpt"
)

// executor is what a machine's log says of the teams that ran on it.
type executor struct {
	fired  []*fired
	latest map[teamKey]*fired
	// tenures has, by team, the spells in which it took up its orders here.
	tenures map[teamKey][]tenure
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

type tenure struct{ first, last, seq int }

const mostLinesOfARecovery = 8

func (x *executor) add(r *run, line *rpt.Record, source Source) {
	team := teamKey{line.Side, line.Team}
	switch line.Kind {
	case game.EventAutoFlip:
		x.flips++
	case game.EventOrderAccept:
		x.accept(team, source.minute, line.Seq)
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
			f.guarded = f.guarded || line.Kind == game.EventHop || line.Token == playerGuard
		}
	}
}

// accept extends a tenure while the team's orders come here one after another.
func (x *executor) accept(team teamKey, minute, seq int) {
	if x.tenures == nil {
		x.tenures = map[teamKey][]tenure{}
	}
	if spells := x.tenures[team]; len(spells) > 0 && seq <= spells[len(spells)-1].seq+1 {
		spells[len(spells)-1].last, spells[len(spells)-1].seq = minute, seq
	} else {
		x.tenures[team] = append(spells, tenure{minute, minute, seq})
	}
}

// lastHeld returns the last minute, up to a given one, at which the team is known to have run here.
func (x *executor) lastHeld(team teamKey, upTo int) (minute int, ok bool) {
	for _, spell := range x.tenures[team] {
		if spell.first <= upTo {
			minute, ok = min(spell.last, upTo), true
		}
	}
	return minute, ok
}
