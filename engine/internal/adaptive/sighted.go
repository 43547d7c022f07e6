package adaptive

import (
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/sight"
	"github.com/winch/winch/game"
)

// This file joins package sight to the policy, for hosts that can probe.

// view is what probes have shown of the spot where a vehicle stands.
type view struct {
	// looking is the look under way, and looked the last that was answered. It was begun at lookedAt and lookedFrom.
	looking, looked *sight.Look
	lookedAt        game.Opt[float64]
	lookedFrom      game.Vec
	// follows is set while it stands before an obstacle that another has just been towed past.
	follows bool
	// heldUp is set once it has stood for longer than a halt just short of something that will not move.
	heldUp bool
	// sightless is set if the host refused or lost the last look.
	sightless bool
	// astern has where the last look met men and vehicles behind it.
	astern []game.Vec
	// looks counts those begun since it came near area.
	looks int
	area  game.Vec
	// restedAt is where it last stood because it meant to.
	restedAt game.Opt[game.Vec]
	// guessedWay is the way that its driver seems to be taking from this spot, or nil.
	guessedWay []game.Vec
}

func (v *view) shows(verdict sight.Verdict) bool {
	return v.looked != nil && v.looked.Verdict == verdict
}

// blocked reports whether a vehicle is known to be unable to drive on.
func (a *agent) blocked() bool {
	return a.backsFor != "" || a.follows || a.heldUp || a.shows(sight.Contact) || a.shows(sight.Bellied)
}

// trapped reports whether what blocks a vehicle is no other vehicle, for which it might be queueing.
func (a *agent) trapped() bool {
	return a.backsFor != "" || a.follows || a.blocked() && a.looked.Vehicle == ""
}

// met returns what is in a vehicle's way, if that is known.
func (v *view) met() game.HitKind {
	if v.looked == nil {
		return ""
	}
	return v.looked.Met
}

// moveView forgets what was seen from where a vehicle was. One that only shuffles is not looked at afresh at each turn.
func (a *agent) moveView() {
	old := *a.view
	*a.view = view{lookedFrom: a.pos, restedAt: game.Some(old.restedAt.Or(a.pos)), area: a.pos}
	if a.pos.Dist(old.area) < setOffMetres {
		a.area, a.looks = old.area, old.looks
		a.sightless, a.astern = old.sightless, old.astern
	}
	if a.looks >= freshLooks || a.sightless {
		a.lookedAt = old.lookedAt
	}
}

// look finds out why a vehicle stands, long before its halt would be too long.
func (p *Policy) look(a *agent) {
	if !p.Can(game.DoProbe) || a.hull == nil || a.boat {
		return
	}
	if a.pos.Dist(a.lookedFrom) > budge {
		a.moveView()
	}
	in := a.incident
	if in != nil && a.sightless { // the retry cycle remembers it, since a view is forgotten at each fresh start
		in.blind = true
	}
	measured, speed := a.track.Age() >= lookSecs, a.track.Speed(lookSecs)
	slow := measured && speed < p.Settings.CrawlSpeed
	meant := a.meansToStand()
	if meant {
		a.restedAt = game.Some(a.pos)
	}
	a.follows = a.enRoute && measured && speed < followSpeed && p.joinsTow(a, slow)
	// One that rocks to and fro there is edging round it.
	a.heldUp = !meant && a.looked != nil && a.looked.Close && a.track.Stood(budge/5) >= heldUpSecs
	if !slow || meant || in != nil && in.busy() && in.attempt.name != game.RemedyReplan {
		a.looking = nil
		return
	}
	last, before := a.lookedAt.Get()
	// One that was parked against a wall is given time to back off it.
	hasSetOff := in != nil || !a.settingOff || a.pos.Dist(a.restedAt.Or(a.pos)) > setOffMetres
	if a.looking == nil && hasSetOff && (!before || a.now-last >= a.lookInterval()) {
		a.looking, a.lookedAt = p.sight.Look(), game.Some(a.now)
		a.looks++
	}
	if a.looking == nil {
		return
	}
	switch a.looking.Tick(p.subject(a)) {
	case sight.Done:
		a.looked, a.looking = a.looking, nil
		a.sightless, a.astern = false, a.looked.Astern
		if a.blocked() || a.gaveUp && a.looked.Obstacle { // there is no more need to wait and see what a replan does
			p.cancel(a)
		}
	case sight.Failed:
		a.looked, a.looking = nil, nil
		a.sightless, a.heldUp = true, false
	}
}

func (v *view) lookInterval() float64 {
	if v.sightless {
		return sightlessSecs
	}
	return lookPeriod
}

// meansToStand reports whether a vehicle has a reason to stand that no look could disprove.
// One that has stopped short of its town may have parked, and gets only a few looks.
func (a *agent) meansToStand() bool {
	switch {
	case a.defect != "":
		return true
	case !a.enRoute:
		return !a.shortOfTown() || a.combat || a.looks >= freshLooks && a.looking == nil
	default:
		return a.suppressedBy != "" && a.suppressedBy != game.CauseQueueing && a.suppressedBy != game.CauseYielding
	}
}

// joinsTow reports whether a vehicle is about to be held up by what another has just been towed past.
func (p *Policy) joinsTow(a *agent, slow bool) bool {
	rolls := a.hull.Vel.Len() > sight.MovingSpeed
	return (slow || rolls) && p.tows(a) && p.sight.Near(a.pos) && p.sight.Follows(p.subject(a))
}

// subject returns a vehicle as package sight wants it.
func (p *Policy) subject(a *agent) sight.Subject {
	return sight.Subject{Vehicle: a.hull, Way: p.wayAhead(a), Send: func(c game.Command) int {
		if c.Do == game.DoProbe {
			c.Vehicle = a.id
			return p.Send(a.hull.Machine, c)
		}
		p.send(a, c)
		at := &a.incident.attempt
		id := at.commands[len(at.commands)-1]
		at.commands = nil // the tow deals with its own refusals
		if at.observed {
			return 0
		}
		a.incident.path = c.Route
		return id
	}}
}

// wayAhead returns the points that a driver will go through: those of his road, or else his goal alone.
func (p *Policy) wayAhead(a *agent) []game.Vec {
	switch in := a.incident; {
	case in != nil:
		w := p.wayOf(a)
		if in.byRoad {
			return w.from(a.pos)[1:]
		}
	case a.guessedWay == nil && p.atlas.spare > 0:
		a.guessedWay = []game.Vec{a.aim(a.pos)}
		w, byRoad := p.atlas.way(&p.atlas.spare, a.pos, a.trail.Course(a.pos), a.guessedWay[0])
		if byRoad {
			a.guessedWay = w[1:]
		}
		return a.guessedWay
	case a.guessedWay != nil:
		return a.guessedWay
	}
	return []game.Vec{a.goal}
}

// tows reports whether a vehicle that cannot get on is towed, and so is neither pushed nor sent round by guesswork.
func (p *Policy) tows(a *agent) bool {
	blind := a.sightless || a.incident != nil && a.incident.blind
	return a.hull != nil && p.Can(game.DoProbe) && p.Can(game.DoTow) && p.Settings.AllowTow && !blind
}

var towLadder = slices.Concat(
	replanRung,
	thrice(rung{name: game.RemedyTow, start: startTow}),
	detour(giveWay),
	rerouteRung,
	teleportRungs,
)

// tow has the host move the hull along a planned path.
type tow struct{ *sight.Tow }

func startTow(p *Policy, a *agent) remedy {
	if a.incident.noTow || a.backsFor != "" {
		return nil
	}
	return tow{p.sight.Tow()}
}

func (t tow) Tick(p *Policy, a *agent) status {
	in := a.incident
	if a.defect != "" { // a hull that is overturned or broken needs something else
		t.Cancel(p.subject(a))
		return failed
	}
	switch t.Tow.Tick(p.subject(a)) {
	case sight.Running:
		return running
	case sight.Done:
		in.bellied = false
		p.become(a, game.StateStarting)
		return done
	}
	switch {
	case in.attempt.observed:
	case t.Failure == sight.NoPath, t.Failure == sight.NoTime:
		in.noTow = true
	case t.Failure == sight.Blind, in.attempt.repeat: // the host will not probe, or has refused two tows
		p.goBlind(a)
	}
	return failed
}

// goBlind has the rest of the retry cycle do without probes. It starts on the
// ladder of guesses if it was on that of tows, and else has its rung again.
func (p *Policy) goBlind(a *agent) {
	in, next := a.incident, a.incident.attempt.next
	if p.tows(a) && driving(in.cause) {
		next = slices.IndexFunc(ladders[in.cause], func(r rung) bool { return r.name != game.RemedyReplan }) // that has been tried
	}
	in.blind = true
	in.rungs[in.cause] = max(0, next)
}

// towing reports whether the host is moving the hull.
func (in *incident) towing() bool {
	t, isTow := in.attempt.remedy.(tow)
	return isTow && t.Towing()
}

// stopTow ends the tow, if any, that is under way. The vehicle may no longer be watched.
func (p *Policy) stopTow(a *agent) {
	t, isTow := a.incident.attempt.remedy.(tow)
	if !isTow {
		return
	}
	if v := p.Vehicle(a.id); v != nil {
		t.Cancel(sight.Subject{Vehicle: v})
	}
}

// probedTeleport is a teleport to ground that probes show to be free and out of every player's sight.
type probedTeleport struct {
	search *sight.Teleport
	found  remedy
}

func (p *Policy) probeLandings(a *agent) remedy {
	spots, _ := p.findLandings(a, landings)
	fit := func(pos game.Vec) bool { return p.fitLanding(a, pos) && !anyWithin(a.incident.spots, pos, elbowRoom) }
	return &probedTeleport{search: p.sight.Teleport(spots, fit, p.Settings.PlayerRadius, p.Settings.SightRadius)}
}

func (t *probedTeleport) Tick(p *Policy, a *agent) status {
	if t.found != nil {
		return t.found.Tick(p, a)
	}
	switch t.search.Tick(p.subject(a)) {
	case sight.Running:
		return running
	case sight.Failed:
		if t.search.Failure == sight.Blind {
			p.goBlind(a)
		} else {
			p.noLanding(a, t.search.Failure == sight.Seen)
		}
		return failed
	}
	t.found = p.teleport(a, t.search.Spot)
	return t.found.Tick(p, a)
}

// probesFor reports whether an agent's teleports are probed. Men have no hull to probe for.
func (p *Policy) probesFor(a *agent) bool {
	return p.Can(game.DoProbe) && a.hull != nil && !a.incident.blind
}
