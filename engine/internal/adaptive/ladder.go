package adaptive

import "github.com/winch/winch/game"

// A remedy returns nil if it does not fit the mover. Otherwise it returns what
// carries it out: that is called at each sample until it returns false.
type remedy func(*Policy, *mover) (act func() bool)

// A rung is a remedy, which may have to wait for its moment.
type rung struct {
	remedy remedy
	waits  func(*Policy, *mover) bool
}

func rungs(remedies ...remedy) (ladder []rung) {
	for _, r := range remedies {
		ladder = append(ladder, rung{remedy: r})
	}
	return ladder
}

// The sides of a way round.
const first, other = 1, -1

const rightings = 3

// ladders has the remedies for each cause, the least intrusive first.
var ladders = map[string][]rung{
	game.CauseObstacle: rungs(
		manoeuvre{back: 4, side: first, width: 1}.drive,
		manoeuvre{back: 14, side: other, width: 1.2}.drive,
		manoeuvre{back: 24, side: first, width: 2}.drive,
		manoeuvre{back: 24, side: other, width: 2}.drive,
		otherRoad, teleport, teleport, teleport,
		manoeuvre{back: 32, side: first, width: 3.5}.drive,
		manoeuvre{back: 32, side: other, width: 3.5}.drive,
	),
	game.CauseBellied: rungs(
		manoeuvre{back: 8, side: other, width: 1, hop: true}.drive,
		manoeuvre{back: 14, side: first, width: 2, hop: true}.drive,
		teleport, teleport, teleport,
	),
	game.CauseWater:    rungs(backOut(8), teleport, teleport, teleport, backOut(30)),
	game.CauseFlipped:  append([]rung{{right, crowded}, {right, crowded}, {right, crowded}}, rungs(teleport, teleport)...),
	game.CauseNoDriver: rungs(swapDriver, swapDriver, swapDriver),
	game.CauseCrew:     rungs(remount, remount, remount),
}

// footLadders has those that differ for men on foot.
var footLadders = map[string][]rung{
	game.CauseObstacle: rungs(manoeuvre{side: first, width: 1}.drive, manoeuvre{side: other, width: 2}.drive, teleport, teleport, teleport),
	game.CauseWater:    rungs(teleport, teleport, teleport, manoeuvre{side: first, width: 1}.drive),
}

func ladderOf(m *mover) []rung {
	cause := m.trouble.cause
	switch ladder, differs := footLadders[cause]; {
	case m.afloat(): // only giving up helps a boat
		return nil
	case m.hull == nil && differs:
		return ladder
	default:
		return ladders[cause]
	}
}
