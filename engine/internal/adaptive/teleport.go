package adaptive

import (
	"math"

	"github.com/winch/winch/game"
)

// teleports is what an incident remembers of its teleports.
type teleports struct {
	// teleported is set once this retry cycle has made one, and spots has the landings that have been tried.
	teleported bool
	spots      []game.Vec
	// landing is the last of those, which was given at the time landed.
	landing game.Opt[game.Vec]
	landed  float64
	// owed is set while a teleport waits for the players to go. It was last tried at owedSince.
	owed      bool
	owedSince float64
}

// teleportDue reports whether it is time to try again a teleport that players have held back.
func (p *Policy) teleportDue(a *agent) bool {
	in := a.incident
	period := float64(owedPeriod)
	if p.probesFor(a) {
		period = lookPeriod
	}
	return in.owed && a.now-in.owedSince >= period && !p.Observing() && p.Settings.AllowTeleport && !p.watched(a, a.pos)
}

// startTeleport is the last resort. It is owed for as long as a player would see it.
func startTeleport(p *Policy, a *agent) remedy {
	in := a.incident
	in.owed = false
	if a.hull != nil && a.hull.Immobile || in.cause == game.CauseNoDriver {
		return nil
	}
	p.advance(a)
	switch {
	case p.watched(a, a.pos):
		p.noLanding(a, true)
		return nil
	case p.probesFor(a):
		return p.probeLandings(a)
	}
	found, watched := p.findLandings(a, 1)
	if len(found) == 0 {
		p.noLanding(a, watched)
		return nil
	}
	return p.teleport(a, found[0])
}

// noLanding notes why there can be no teleport now.
func (p *Policy) noLanding(a *agent, watched bool) {
	in := a.incident
	in.owed, in.owedSince = watched, a.now
	switch {
	case watched:
		p.holdBack(a)
	case !in.noRoad:
		in.noRoad = true
		p.report(a, game.Event{Kind: game.EventNoRoad})
	}
}

// teleport sends an agent to a landing, and waits to see it there.
func (p *Policy) teleport(a *agent, to landing) remedy {
	from := a.pos
	send := func(p *Policy, a *agent) { p.sendTeleport(a, to) }
	landed := func() bool { return a.pos.Dist(from) >= from.Dist(to.Pos)/2 }
	startAfresh := func(p *Policy, a *agent) {
		a.incident.site, a.incident.bellied = site{origin: to.Pos, course: to.Facing}, false
		a.trail.Clear()
		p.become(a, game.StateStarting)
	}
	return steps(act(send), &wait{secs: p.Settings.CommandValid, until: landed}, act(startAfresh))
}

func (p *Policy) sendTeleport(a *agent, to landing) {
	in, kind := a.incident, game.EventHullPlaced
	dir := math.Mod(math.Round(to.Dir()), 360)
	p.send(a, game.Command{Do: game.DoPlace, Pos: to.Pos, Dir: game.Some(dir)})
	if a.hull == nil {
		kind = game.EventLeaderPlaced
		p.SendTeam(a.team.Team.Team, game.Command{Do: game.DoRegroup})
	}
	_, onNode := p.atlas.Nearest(to.Pos, 0)
	p.report(a, game.Event{Kind: kind, Reason: when(!onNode, game.ReasonStep), Moved: a.pos.Dist(to.Pos)})
	if in.attempt.observed {
		return
	}
	p.traffic.book(a, to.Pos)
	in.teleported = true
	in.spots = appendBounded(in.spots, to.Pos, maxTried)
	in.landing, in.landed = game.Some(to.Pos), a.now
}

// checkFatal remembers a landing on which a vehicle has died. A host may drop the wreck from its frames at once.
func (p *Policy) checkFatal(a *agent) {
	landing, teleported := a.incident.landing.Get()
	v := p.Vehicle(a.id)
	if teleported && a.id != "" && (v == nil || v.Dead) && a.now-a.incident.landed <= fatalSecs {
		p.fatal = appendBounded(p.fatal, landing, maxFatal)
	}
}

// appendBounded appends a spot, and drops the oldest beyond a limit.
func appendBounded(spots []game.Vec, spot game.Vec, limit int) []game.Vec {
	return append(spots[max(0, len(spots)+1-limit):], spot)
}

// watched reports whether a player is so near a spot that he must be taken to
// see a teleport from or to it. On a host that can probe, that is any whose line
// of sight cannot be probed. The extra metre allows for rounded positions.
func (p *Policy) watched(a *agent, spot game.Vec) bool {
	radius := p.Settings.PlayerRadius
	if p.Can(game.DoProbe) && !p.probesFor(a) {
		radius = max(radius, p.Settings.SightRadius)
	}
	return p.PlayerNear(spot, radius+1)
}
