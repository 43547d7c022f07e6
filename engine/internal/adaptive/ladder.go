package adaptive

import (
	"slices"

	"github.com/winch/winch/game"
)

// A rung is a remedy's place in a ladder.
type rung struct {
	name game.Remedy
	// start returns the remedy, or nil if it does not fit the agent.
	start func(*Policy, *agent) remedy
	// repeat marks a rung that only the first retry cycle tries.
	repeat bool
	// lastResort marks one for which the others make way if they take too long.
	lastResort bool
}

// The sides of a way round.
const firstSide, otherSide = 1, -1

func detour(start func(*Policy, *agent) remedy) []rung {
	return []rung{{name: game.RemedyDetour, start: start}}
}

func thrice(r rung) []rung {
	again := r
	again.repeat = true
	return []rung{r, again, again}
}

var (
	replanRung    = []rung{{name: game.RemedyReplan, start: replan}}
	rerouteRung   = []rung{{name: game.RemedyReroute, start: otherRoad, lastResort: true}}
	remountRungs  = thrice(rung{name: game.RemedyRemount, start: callMen(game.DoRemount)})
	teleportRungs = thrice(rung{name: game.RemedyTeleport, start: startTeleport, lastResort: true})

	// firstRound and otherRound are the first ways round on each side, and eitherSide has those that need no push.
	firstRound = detour(manoeuvre{back: 4, side: firstSide, width: 1}.start)
	otherRound = detour(manoeuvre{back: 14, side: otherSide, width: 1.8}.start)
	eitherSide = slices.Concat(detour(manoeuvre{side: firstSide, width: 1}.start), detour(manoeuvre{side: otherSide, width: 2}.start))

	// blockedLadder is all that is tried on a vehicle that cannot get on.
	blockedLadder = slices.Concat(
		replanRung,
		detour(giveWay),
		firstRound,
		detour(farther),
		detour(giveWay),
		detour(backUp),
		otherRound,
		detour(squeeze(firstSide)),
		detour(squeeze(otherSide)),
		detour(backUp),
		detour(manoeuvre{back: 20, side: firstSide, width: 2.5}.start),
		detour(manoeuvre{back: 20, side: otherSide, width: 3}.start),
		rerouteRung,
		teleportRungs,
		detour(manoeuvre{back: 28, side: firstSide, width: 4.5, hop: true}.start),
		detour(manoeuvre{back: 28, side: otherSide, width: 4.5, hop: true}.start),
	)
	// aimlessLadder is for a vehicle that has room enough, and a driver who makes nothing of it.
	aimlessLadder = slices.Concat(replanRung, firstRound, otherRound, teleportRungs)
	crewLadder    = slices.Concat(remountRungs, []rung{{name: game.RemedyRemount, start: callMen(game.DoRegroup)}})
	footLadder    = slices.Concat(replanRung, eitherSide, teleportRungs)
)

// ladders has the remedies for each cause, the least intrusive first.
var ladders = map[string][]rung{
	game.CauseObstacle: blockedLadder,
	game.CauseCreeping: aimlessLadder,
	game.CauseHalted:   aimlessLadder,
	game.CauseCircling: aimlessLadder,
	game.CauseNoPath:   slices.Concat(replanRung, detour(shortLegs), eitherSide, rerouteRung, teleportRungs),
	game.CauseBellied: slices.Concat(
		detour(manoeuvre{back: 8, side: otherSide, width: 1, hop: true}.start),
		detour(manoeuvre{back: 14, side: firstSide, width: 2, hop: true}.start),
		teleportRungs,
	),
	game.CauseOffRoute: thrice(rung{name: game.RemedyReroute, start: backOnRoute}),
	game.CauseWater:    slices.Concat(detour(backOut(8)), teleportRungs, detour(backOut(30))),
	game.CauseFlipped:  slices.Concat(thrice(rung{name: game.RemedyRight, start: startRighting}), teleportRungs),
	game.CauseNoDriver: slices.Concat(thrice(rung{name: game.RemedySwapDriver, start: swapDriver}), remountRungs[:1], replanRung),
}

// footLadders has those for men on foot, who get footLadder for any other cause.
var footLadders = map[string][]rung{
	game.CauseWater:    slices.Concat(teleportRungs, eitherSide[:1]),
	game.CauseOffRoute: ladders[game.CauseOffRoute],
	game.CauseCrew:     slices.Concat(crewLadder, footLadder),
}

func (p *Policy) ladderOf(a *agent) []rung {
	cause := a.incident.cause
	switch {
	case a.boat: // nothing may move a boat
		return replanRung
	case p.tows(a) && driving(cause) && cause != game.CauseOffRoute:
		return towLadder
	case a.hull != nil:
		return ladders[cause]
	case cause == game.CauseCrew && (!a.leads || !a.stalled): // only a leader who stands may be stuck himself
		return crewLadder
	case footLadders[cause] != nil:
		return footLadders[cause]
	default:
		return footLadder
	}
}

// allows reports whether the operator has left a remedy switched on. A push and a tow ask for themselves.
func (p *Policy) allows(name game.Remedy) bool {
	switch name {
	case game.RemedyTeleport:
		return p.Settings.AllowTeleport
	case game.RemedyRight:
		return p.Settings.AutoFlip
	case game.RemedySwapDriver:
		return p.Settings.AllowDriverSwap
	case game.RemedyRemount:
		return p.Settings.AllowRemount
	default:
		return true
	}
}
