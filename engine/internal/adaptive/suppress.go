package adaptive

import (
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/sight"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// suppressions is what an agent has stood for on this spot.
type suppressions struct {
	// suppressedBy is the present one, which began at the game time suppressedSince.
	suppressedBy    string
	suppressedSince float64
	// waited has the seconds that each has lasted in all, so that one that comes and goes still ends.
	waited bySuppression[float64]
	// reminded is set once its driver has been given his task again in a fight.
	reminded bool
}

// bySuppression has a value for each suppression. Thousands are looked up in a frame, for which maps are too slow.
type bySuppression[Value any] [len(suppressionCauses)]Value

var suppressionCauses = [...]string{game.CauseQueueing, game.CauseFighting, game.CauseWaiting, game.CauseBoarding, game.CauseYielding, game.CauseFrozen}

func (values *bySuppression[Value]) of(cause string) *Value {
	return &values[slices.Index(suppressionCauses[:], cause)]
}

// suppression returns an agent's good reason to stand, or "" if it has none or has used it up.
func (p *Policy) suppression(a *agent, fault string) string {
	set := p.Settings
	lasts := func(cause string, limit float64) bool { return *a.waited.of(cause) < limit }
	fightLimit := set.FightSecs
	if a.wet {
		fightLimit = min(fightLimit, set.WaitSecs)
	}
	switch {
	case a.frozen:
		return game.CauseFrozen
	case fault == "" && a.incident == nil && (!a.stalled || !a.enRoute || a.hull == nil && !a.leads):
		return ""
	case a.combat && p.livePlayerNear(a.pos, set.FightRadius):
		return game.CauseFighting
	case a.defect != "":
		return ""
	case a.combat && lasts(game.CauseFighting, fightLimit):
		return game.CauseFighting
	case a.waiting && lasts(game.CauseWaiting, set.WaitSecs):
		return game.CauseWaiting
	case a.hull == nil || a.wet:
		return ""
	case a.awaitsMen() && (a.crewless() || lasts(game.CauseBoarding, set.WaitSecs)):
		return game.CauseBoarding
	case a.incident != nil:
		return ""
	case (p.playerAhead(a) || a.shows(sight.Yield)) && !a.trapped() && lasts(game.CauseYielding, set.WaitSecs):
		return game.CauseYielding
	default:
		return when(!a.trapped() && p.queueing(a) && lasts(game.CauseQueueing, queuePatience*set.WaitSecs), game.CauseQueueing)
	}
}

// suppress leaves an agent alone for a sample, and says why unless that has been said lately.
func (p *Policy) suppress(a *agent, cause string) {
	if a.suppressedBy != cause {
		a.suppressedBy, a.suppressedSince = cause, a.team.Seen-a.stood()
	}
	// Only the first of a queue runs out of patience, however long the queue is.
	inLine := cause == game.CauseQueueing && a.ahead != nil && a.ahead.ahead != nil
	if !inLine {
		*a.waited.of(cause) += a.interval
	}
	last, said := a.team.logged.of(cause).Get()
	if a.enRoute && (!said || p.Since(last) >= suppressionLog) {
		*a.team.logged.of(cause) = game.Some(p.T)
		p.log(game.Server, a, game.Event{Kind: game.EventCause, Reason: cause, Pos: a.pos, Class: a.class()})
	}
	if cause == game.CauseFighting {
		p.remind(a)
	}
}

// remind gives a driver who has got nowhere in a fight his task again, once. He
// may be stuck as well, and a replan moves nothing and ends no fight.
func (p *Policy) remind(a *agent) {
	due := a.enRoute && a.leads && a.defect == "" && (a.track.Slow() >= p.halt(a)+forceSecs || a.circling() > 0)
	if !due || a.reminded || !p.Can(game.DoReplan) || p.livePlayerNear(a.pos, p.Settings.PlayerRadius) {
		return
	}
	a.reminded = true
	p.SendTeam(a.team.Team.Team, game.Command{Do: game.DoReplan})
	p.log(a.team.Machine, a, game.Event{Kind: game.EventFired, Tier: 1, Remedy: game.RemedyReplan})
}

// awaitsMen reports whether a vehicle cannot go without the men on foot, or is giving them time.
func (a *agent) awaitsMen() bool {
	men := a.team.men
	if men == nil {
		return false
	}
	return a.crewless() || men.defect == game.CauseCrew && men.now-men.defectSince < boardingSecs
}

// playerAhead reports whether a player stands in the road before a vehicle.
func (p *Policy) playerAhead(a *agent) bool {
	known := p.traffic.sendsDir || a.trail.Len() > 1
	return known && p.anyPlayer(a.pos, yieldReach+a.hull.Size.Length/2, func(player scene.Player) bool {
		gap := player.Pos.Sub(a.pos)
		return gap.Dot(a.heading) > a.hull.Size.Length/2 && math.Abs(gap.Dot(a.heading.Left())) < lane
	})
}

func (p *Policy) livePlayerNear(pos game.Vec, radius float64) bool {
	return p.anyPlayer(pos, radius, func(scene.Player) bool { return true })
}

// anyPlayer reports whether a living player within radius of pos passes a test.
func (p *Policy) anyPlayer(pos game.Vec, radius float64, test func(scene.Player) bool) bool {
	return p.PlayerNear(pos, radius) && slices.ContainsFunc(p.Players, func(player scene.Player) bool {
		return !player.Dead && player.Pos.Dist(pos) < radius && test(player)
	})
}
