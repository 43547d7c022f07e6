package smoke

import (
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
)

// adapt has the scenarios that look for the reference's ladder judged by their outcome instead.
func adapt(all []scenario) {
	wall := hazard(sim.Obstacle, 110)
	wall.Width = 1000 // wider than every way round

	convoy, chronic, watched, delegated := &all[0], &all[1], &all[4], &all[6]
	convoy.expects, convoy.judge = "the cause is named, and the convoy drives round", judgeDrivenRound
	chronic.expects, chronic.judge = "the tiers rise until a teleport past the obstacle", judgeTeleported
	chronic.hazards, chronic.clearAfter = []sim.Hazard{wall}, nil
	watched.expects, watched.judge = "the teleport is held back while he is near", judgeUnseen
	watched.hazards = []sim.Hazard{wall}
	delegated.judge = judgeFiredOnClient
}

func judgeDrivenRound(r *run) {
	r.next("STUCK_CAUSE obstacle", func(e game.Event) bool { return e.Kind == game.EventCause && e.Reason == game.CauseObstacle })
	r.next("STUCKSTAT stuck with strike=1", atTier(game.EventStuck, 1))
	r.next("UNSTUCK_FIRED at tier 1", atTier(game.EventFired, 1))
	r.next("STUCK_FREED", is(game.EventFreed))
	r.freed(alpha, sim.Obstacle)
}

func judgeTeleported(r *run) {
	r.next("UNSTUCK_FIRED at tier 3", atTier(game.EventFired, chronicTier))
	r.next("teleport", is(game.EventHullPlaced))
	r.freed(alpha, sim.Obstacle)
}

func judgeUnseen(r *run) {
	r.next("UNSTUCK_FIRED at tier 3", atTier(game.EventFired, chronicTier))
	r.next("teleport held back for the player", is(game.EventHeldBack))
	r.confirm(r.score.NearTeleports == 0, "there was no teleport near the player")
}

func judgeFiredOnClient(r *run) {
	strike := r.next("UNSTUCK_STRIKE", is(game.EventStrike))
	r.require(strike.Machine == game.Server, "the strike is not in the server's log")
	r.firedOnClient(strike.Tier)
	r.freed(alpha, sim.Obstacle)
}
