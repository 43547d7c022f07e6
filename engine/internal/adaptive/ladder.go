package adaptive

import (
	"slices"

	"github.com/winch/winch/game"
)

// A remedy returns the act that carries it out, or nil if it does not fit the mover.
type remedy func(*Policy, *mover) act

// A rung is a remedy's place in a ladder.
type rung struct {
	remedy remedy
	// again marks a repeat, which only the first lap makes.
	again bool
	// resort marks one of the last, for which the others make way if they take too long.
	resort bool
	// quiet marks one that is no strike, since it has a log line of its own.
	quiet bool
	// waits, unless nil, holds the whole ladder for as long as it is true.
	waits func(*Policy, *mover) bool
}

func single(r remedy) []rung { return []rung{{remedy: r}} }

func thrice(r rung) []rung {
	again := r
	again.again = true
	return []rung{r, again, again}
}

// The sides of a way round.
const first, other = 1, -1

var teleports = thrice(rung{remedy: teleport, resort: true})

// ladders has the remedies for each cause, the least intrusive first.
var ladders = map[string][]rung{
	game.CauseObstacle: slices.Concat(
		single(manoeuvre{back: 4, side: first, width: 1}.drive),
		single(farther),
		single(backUp),
		single(manoeuvre{back: 14, side: other, width: 1.8}.drive),
		single(squeeze(first)),
		single(squeeze(other)),
		single(backUp),
		single(manoeuvre{back: 20, side: first, width: 2.5}.drive),
		single(manoeuvre{back: 20, side: other, width: 3}.drive),
		[]rung{{remedy: otherRoad, resort: true}},
		teleports,
		single(manoeuvre{back: 28, side: first, width: 4.5, hop: true}.drive),
		single(manoeuvre{back: 28, side: other, width: 4.5, hop: true}.drive),
	),
	game.CauseBellied: slices.Concat(
		single(manoeuvre{back: 8, side: other, width: 1, hop: true}.drive),
		single(manoeuvre{back: 14, side: first, width: 2, hop: true}.drive),
		teleports,
	),
	game.CauseWater:    slices.Concat(single(backOut(8)), teleports, single(backOut(30))),
	game.CauseFlipped:  slices.Concat(thrice(rung{remedy: right, quiet: true, waits: crowded}), teleports),
	game.CauseNoDriver: thrice(rung{remedy: swapDriver}),
	game.CauseCrew:     thrice(rung{remedy: remount}),
}

// footLadders has those that differ for men on foot.
var footLadders = map[string][]rung{
	game.CauseObstacle: slices.Concat(single(manoeuvre{side: first, width: 1}.drive), single(manoeuvre{side: other, width: 2}.drive), teleports),
	game.CauseWater:    slices.Concat(teleports, single(manoeuvre{side: first, width: 1}.drive)),
}

func ladderOf(m *mover) []rung {
	cause := m.trouble.cause
	switch ladder, differs := footLadders[cause]; {
	case m.afloat: // only giving up helps a boat
		return nil
	case m.hull == nil && differs:
		return ladder
	default:
		return ladders[cause]
	}
}
