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
	accepts map[teamKey]*accepts
	// flips counts the vehicles set upright, and missionFlips those that WASP itself is known to have.
	flips        byMinute
	missionFlips int
	// precautions counts the remedies at tier 0, which winch gives with no strike to a vehicle that is not stuck.
	precautions byMinute
}

// byMinute counts what winch logged as done. Only the server's log says when that was merely observed.
type byMinute map[int]int

func (b *byMinute) add(minute int) {
	if *b == nil {
		*b = byMinute{}
	}
	(*b)[minute]++
}

// done counts those outside the minutes in which winch only observed.
func (b byMinute) done(m *modes) (total int) {
	for minute, n := range b {
		if !m.observedAt(minute) {
			total += n
		}
	}
	return total
}

// fired is a recovery, with the lines that tell how it went.
type fired struct {
	run          *run
	team         teamKey
	minute, tier int
	lines        []Source
	remedy       game.Remedy
	teleported   bool
	heldBack     bool // from teleporting, by a player
}

// accepts is when the teams of one name accepted orders here.
type accepts struct {
	minutes []int32
	// founded is set if the first was that team's first order, accepted at firstDist from the town.
	founded   bool
	firstDist float64
}

const maxLinesOfARecovery = 8

func (x *executor) add(r *run, line *rpt.Record, source Source) {
	team := teamKey{line.Side, line.Team}
	switch line.Kind {
	case game.EventAutoFlip:
		x.flip(line, source.minute)
	case game.EventOrderAccept:
		x.accept(team, source.minute, line.Seq, line.Dist)
	case game.EventFired:
		if line.Tier == 0 && line.Remedy != "" {
			x.precautions.add(source.minute)
			return
		}
		if x.latest == nil {
			x.latest = map[teamKey]*fired{}
		}
		x.latest[team] = &fired{run: r, team: team, minute: source.minute, tier: line.Tier, remedy: line.Remedy, lines: []Source{source}}
		x.fired = append(x.fired, x.latest[team])
	default:
		// A sentence has no time of its own, so the log's clock stands in for it.
		f := x.latest[team]
		if f != nil && r.last-f.minute <= firingWindow && len(f.lines) < maxLinesOfARecovery {
			source.minute = f.minute
			f.lines = append(f.lines, source)
			f.teleported = f.teleported || line.Kind == game.EventHullPlaced || line.Kind == game.EventLeaderPlaced
			f.heldBack = f.heldBack || line.Kind == game.EventHop || line.Kind == game.EventHeldBack || line.Token == tokenPlayerGuard
		}
	}
}

func (x *executor) flip(line *rpt.Record, minute int) {
	if len(line.Unknown) > 0 { // only the mission adds fields that winch does not know
		x.missionFlips++
		return
	}
	x.flips.add(minute)
}

// flipsDone counts the vehicles that were really set upright.
func (x *executor) flipsDone(m *modes) int { return x.missionFlips + x.flips.done(m) }

func (x *executor) accept(team teamKey, minute, seq int, dist float64) {
	if x.accepts == nil {
		x.accepts = map[teamKey]*accepts{}
	}
	if t := x.accepts[team]; t == nil {
		x.accepts[team] = &accepts{[]int32{int32(minute)}, seq == 1, dist}
	} else if int32(minute) > t.minutes[len(t.minutes)-1] {
		t.minutes = append(t.minutes, int32(minute))
	}
}

// lastAccept returns the last minute, up to a given one, at which the team accepted an order here, or -1.
func (x *executor) lastAccept(team teamKey, upTo int) int {
	if t := x.accepts[team]; t != nil {
		if after, _ := slices.BinarySearch(t.minutes, int32(upTo+1)); after > 0 {
			return int(t.minutes[after-1])
		}
	}
	return -1
}
