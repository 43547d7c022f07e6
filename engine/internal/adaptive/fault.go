package adaptive

import (
	"math"

	"github.com/winch/winch/engine/internal/adaptive/progress"
	"github.com/winch/winch/engine/internal/adaptive/sight"
	"github.com/winch/winch/game"
)

// fault returns what is wrong with an agent, or "" if nothing is. A suppression may yet explain it.
func (p *Policy) fault(a *agent) string {
	lasted := a.now - a.defectSince
	switch {
	case a.frozen:
		return ""
	case a.defect == game.CauseFlipped:
		return when(lasted >= settleSecs && p.atRest(a), game.CauseFlipped)
	case !a.enRoute && !a.stoppedShort():
		return ""
	case a.defect == game.CauseCrew:
		return when(lasted > p.Settings.HaltSecs, game.CauseCrew)
	case a.defect != "":
		return when(lasted >= settleSecs, a.defect)
	case a.hull == nil && !a.leads:
		return ""
	case a.wet && (a.stalled || p.stillSunk(a)):
		return game.CauseWater
	case !a.enRoute:
		return ""
	default:
		return p.drivingFault(a)
	}
}

// drivingFault returns why an agent that could drive is getting nowhere, or "" if it is getting on.
func (p *Policy) drivingFault(a *agent) string {
	var current string
	if a.incident != nil {
		current = a.incident.cause
	}
	switch {
	case a.gaveUp && (current != game.CauseNoPath || a.stalled):
		return game.CauseNoPath
	case a.stuckFor == 0 && a.circling() == 0:
		return when(a.astray && a.team.attacks, game.CauseOffRoute)
	case a.incident != nil && a.incident.bellied, a.shows(sight.Bellied):
		return game.CauseBellied
	case current == game.CauseCreeping, current == game.CauseCircling, current == game.CauseNoPath:
		return current // the remedies themselves make it stop and creep
	case current == "" && a.stuckFor == 0:
		return game.CauseCircling
	case a.blocked():
		return game.CauseObstacle
	case current == "" && a.creeps():
		return game.CauseCreeping
	case current == "" && a.shows(sight.Clear) && !a.looked.Obstacle, current == game.CauseHalted:
		return game.CauseHalted
	default:
		return game.CauseObstacle
	}
}

func when(sure bool, cause string) string {
	if sure {
		return cause
	}
	return ""
}

// creeps reports whether an agent that is stuck has kept rolling all the same: slowly, or
// backward. One that presses against a wall may move as much, but it slides along it sideways.
func (a *agent) creeps() bool {
	moved := a.track.Moved(creepShare * min(a.track.Slow(), a.track.Age()))
	rolled := math.Abs(moved.Dot(a.heading))
	return !a.contact && rolled > moved.Len()*rolling && (rolled >= budge || a.track.Steady())
}

// followRoute notes, every so far, whether a leader is far off the route of his
// order and not making straight for his town. With no route he stays as he was.
func (a *agent) followRoute() {
	last, t := a.routeChecked, a.team
	if a.pos.Dist(last) < lookGap {
		return
	}
	a.routeChecked = a.pos
	switch {
	case !a.leads || last.Toward(a.pos).Dot(last.Toward(a.goal)) > homing:
		a.astray = false
	case t.path != nil:
		a.astray = !t.path.near(a.pos, strayWidth)
	}
}

// stillSunk reports whether an agent that is being got out of the water lies still in it.
func (p *Policy) stillSunk(a *agent) bool {
	return a.incident != nil && a.incident.cause == game.CauseWater &&
		!a.settingOff && a.track.Speed(1) < p.Settings.CrawlSpeed/2
}

func (p *Policy) atRest(a *agent) bool {
	return max(a.hull.Vel.Len(), a.track.Speed(1)) < p.Settings.FlipSpeed && a.hull.Pos.Z < p.Settings.FlipHeight
}

// moving reports whether an agent is going at a healthy speed, or backward.
func (p *Policy) moving(a *agent) bool {
	return !a.stalled && a.track.Speed(progress.CrawlSpan) >= p.Settings.CrawlSpeed || a.reversing >= replanSecs
}

// shortOfTown reports whether an attacker has yet to get to where it would surely park.
func (a *agent) shortOfTown() bool {
	return a.team.attacks && a.hasGoal && a.pos.Dist(a.goal) > townCentre
}

// stoppedShort reports whether an attacker stands within its town's arrival
// radius, but not where or how it would choose to. It may yet have parked, so
// only a plain fault counts.
func (a *agent) stoppedShort() bool {
	return a.stalled && (a.shortOfTown() || a.team.attacks && (a.wet || a.defect == game.CauseNoDriver))
}

// stood returns the seconds for which an agent has made no progress.
func (a *agent) stood() float64 { return max(a.stuckFor, a.circling(), a.track.Stood(budge)) }

// defect returns the fault, if any, that shows without watching the agent's progress.
func (p *Policy) defect(a *agent) string {
	t, v := a.team, a.hull
	switch {
	case v != nil && v.Dead, p.Excluded(t.Team.Team, v):
		return ""
	case a.wet:
		return when(v != nil && v.Immobile, game.CauseImmobile)
	case v == nil:
		return when(t.Dismounted > 0 && !a.combat && !a.waiting, game.CauseCrew)
	case p.overturned(a):
		return game.CauseFlipped
	case v.Immobile:
		return game.CauseImmobile
	default:
		return when(v.NoDriver && (!a.crewless() || t.Dismounted == 0), game.CauseNoDriver)
	}
}

// overturned allows for the slope, on which a vehicle that lies on its side may be fairly upright.
func (p *Policy) overturned(a *agent) bool {
	up, limit := a.hull.Up.Or(1), p.Settings.FlipTilt
	if up >= max(0.9, limit) || a.boat || a.hull.Kind == game.KindMotorcycle {
		return false
	}
	slope := math.Acos(a.normal().Z)
	return up < limit || math.Acos(up) > max(math.Acos(limit)-slope, slope+leaning*math.Pi/180)
}
