package smoke

import (
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
)

// adapt gives the scenarios a host that can probe and tow, as the Arma adapter can. Those
// that look for the reference's ladder are judged by their outcome instead.
func adapt(all []scenario) {
	for i := range all {
		all[i].can = sim.Abilities
	}
	wall := hazard(sim.Obstacle, 110)
	wall.Width = 1000 // wider than every way round

	convoy, chronic, water, watched, delegated := &all[0], &all[1], &all[3], &all[4], &all[6]
	convoy.expects, convoy.judge = "the cause is named, and the convoy is towed round", judgeTowed
	chronic.expects, chronic.judge = "with no way round, a teleport past the obstacle", judgeTeleported
	chronic.hazards, chronic.clearAfter = []sim.Hazard{wall}, nil
	water.expects, water.judge = "both are brought back to dry land", judgeAshore
	watched.expects, watched.judge = "the teleport is held back while he is near", judgeUnseen
	watched.hazards = []sim.Hazard{wall}
	delegated.judge = judgeFiredOnClient
}

func namesObstacle(e game.Event) bool {
	return e.Kind == game.EventCause && e.Reason == game.CauseObstacle
}

func judgeTowed(r *run) {
	r.next("STUCK_CAUSE obstacle", namesObstacle)
	r.next("STUCKSTAT stuck with strike=1", atTier(game.EventStuck, 1))
	r.next("UNSTUCK_FIRED at tier 1", atTier(game.EventFired, 1))
	r.next("STUCK_FREED", is(game.EventFreed))
	r.confirm(r.score.Tows > r.score.BlockedTows, "a tow went its whole way")
	r.freed(alpha, sim.Obstacle)
}

func judgeTeleported(r *run) {
	r.next("STUCK_CAUSE obstacle", namesObstacle)
	r.next("teleport", is(game.EventHullPlaced))
	r.freed(alpha, sim.Obstacle)
}

func judgeAshore(r *run) {
	for _, team := range []string{alpha, bravo} {
		r.rewind()
		r.next("UNSTUCK_FIRED for "+team, about(game.EventFired, team))
		r.freed(team, sim.Water)
	}
}

func judgeUnseen(r *run) {
	r.next("STUCK_CAUSE obstacle", namesObstacle)
	r.next("teleport held back for the player", is(game.EventHeldBack))
	r.confirm(r.score.SeenTeleports == 0, "the player saw no teleport")
}

func judgeFiredOnClient(r *run) {
	strike := r.next("UNSTUCK_STRIKE", is(game.EventStrike))
	r.require(strike.Machine == game.Server, "the strike is not in the server's log")
	r.firedOnClient(strike.Tier)
	r.freed(alpha, sim.Obstacle)
}
