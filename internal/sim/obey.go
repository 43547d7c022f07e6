package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

const (
	// Commands to a unit that are under interventionSecs apart are one intervention, unless a fault begins or ends between them.
	interventionSecs = 60
	// A policy cannot know at once that a unit is free, so what it does within graceSecs is not needless.
	graceSecs = 15
	// Helping a vehicle that has queued for patienceSecs is not needless.
	patienceSecs = 120
	// A driver starts a move order or a detour up to maxLateSecs late, and drops a move order after moveOrderSecs.
	maxLateSecs   = 4
	moveOrderSecs = 20
)

// The chances that a remedy fails in a lively match. They are guesses.
const (
	ignoresMove   = 0.25 // a detour or a move order
	turnsRound    = 0.25 // where he was meant to reverse
	ignoresBoard  = 0.25
	staysInFight  = 0.3
	swapFails     = 0.15
	rightingFails = 0.2
)

var (
	errNotLocal = errors.New("not local")
	errNoEffect = errors.New("no effect")
)

func (m *Match) obey(c game.Command) {
	err := m.carryOut(c)
	if err != nil {
		m.refuse(c.ID, err)
	}
}

func (m *Match) refuse(id int, reason error) {
	m.refusals = append(m.refusals, game.Refusal{ID: id, Reason: reason.Error()})
	m.counts.Refused++
}

func (m *Match) carryOut(c game.Command) error {
	if c.Do == game.DoNotify {
		return nil
	}
	u := m.unitByID[c.Vehicle]
	if t := m.teamByID[c.Team]; u == nil && t != nil {
		u = t.leader()
	}
	switch {
	case slices.Contains(Abilities, c.Do) && !slices.Contains(m.setup.Can, c.Do):
		return errors.New("unknown command")
	case u == nil:
		return errors.New("no such object")
	case c.Machine != u.team.Machine:
		return errNotLocal
	case c.Do == game.DoOrder && m.townNamed(c.Town) == nil:
		return errors.New("no such town")
	case c.Do.Moves() && m.t > c.Until:
		return errors.New("too late")
	}
	m.note(u, c)
	switch {
	case c.Do == game.DoPlace:
		return m.teleport(u, c)
	case c.Vehicle != "" && c.Do != game.DoReplan:
		return m.commandVehicle(u, c)
	default:
		m.commandTeam(u.team, c)
		return nil
	}
}

// note books a command before it takes effect: as a remedy for the faults that
// it reaches, and as needless if it starts an intervention where there is none.
func (m *Match) note(u *unit, c game.Command) {
	intervenes := c.Do.Moves() || c.Do == game.DoRemount || c.Do == game.DoRelease || c.Do == game.DoRecycle
	if !intervenes && c.Do != game.DoOrder && c.Do != game.DoReplan && c.Do != game.DoProbe {
		return
	}
	reached := []*unit{u}
	if c.Vehicle == "" && c.Do != game.DoPlace {
		reached = u.team.units
	}
	remedy := Remedy{T: m.t, Do: c.Do}
	if c.Do == game.DoTow {
		remedy.Metres = math.Round(length(c.Route))
	}
	for _, r := range reached {
		if r.faulty() {
			r.fault.Remedies = append(r.fault.Remedies, remedy)
		}
	}
	if i := slices.IndexFunc(reached, (*unit).faulty); i >= 0 {
		u = reached[i]
	}
	if intervenes {
		m.countIntervention(u, c.Do == game.DoDetour && u.speed > 0 && m.faultAhead(u))
	}
}

// faultAhead reports whether a unit's path leads by a spot where a fault has happened, which gives a detour a purpose.
func (m *Match) faultAhead(u *unit) bool {
	const reach = 30
	return slices.ContainsFunc(m.faults, func(f *Fault) bool {
		spot := game.Vec{X: f.Pos[0], Y: f.Pos[1]}
		return slices.ContainsFunc(u.path.points[u.path.next:], func(p game.Vec) bool { return p.Dist(spot) < reach })
	})
}

func (m *Match) countIntervention(u *unit, preventive bool) {
	needed := preventive || u.faulty() || u.fault != nil && m.t < u.fault.End+graceSecs
	needless := !needed && u.waitedSecs < patienceSecs
	if m.t >= u.helpedUntil || needless != u.helpedNeedlessly {
		m.counts.Interventions++
		if needless {
			m.counts.Needless++
		}
	}
	u.helpedUntil, u.helpedNeedlessly = m.t+interventionSecs, needless
}

func (m *Match) commandTeam(t *team, c game.Command) {
	switch c.Do {
	case game.DoOrder:
		m.assign(t, m.townNamed(c.Town))
		m.send(t, c.Route, c.Pos)
	case game.DoDetour:
		m.detour(t, c.Route)
	case game.DoReplan:
		m.counts.Replans++
		for _, u := range t.units {
			m.replan(u)
		}
	case game.DoRelease:
		m.assign(t, nil)
	case game.DoRecycle:
		t.disbanded = true
	case game.DoGear:
		t.limited = c.Gear == game.GearLimited
	case game.DoRemount:
		for _, u := range t.units {
			m.remount(u)
		}
	case game.DoRegroup: // a team on foot moves as one
	}
}

// send sets all of a team's units on their way.
func (m *Match) send(t *team, route []game.Vec, to game.Vec) {
	for _, u := range t.units {
		u.path = m.nav.plan(u.pos, route, to)
		m.delayStart(u)
		m.redirect(u, outcomeReplanned)
	}
}

func (m *Match) detour(t *team, route []game.Vec) {
	if t.town == nil || len(route) == 0 {
		return
	}
	for _, u := range t.units {
		ignored := m.unlucky(u, ignoresMove)
		if ignored {
			continue
		}
		u.path = m.nav.detour(u.pos, route, u.path, t.town.Pos)
		if u.speed == 0 {
			u.haltUntil = max(u.haltUntil, m.t+t.rng.between(1, maxLateSecs))
		}
		m.redirect(u, outcomeDroveRound)
	}
}

// redirect follows a new path, which may take a unit out of its fight. The outcome is for one that then gets past a site.
func (m *Match) redirect(u *unit, outcome string) {
	if u.orbit != nil {
		stays := m.unlucky(u, staysInFight)
		if !stays {
			u.orbit = nil
			m.relieve(u, outcomeRedirected)
		}
	}
	m.rethink(u)
	if u.faulty() {
		u.fault.cure = outcome
	}
}

// replan has a driver drop any move order or detour, and take up his own task afresh.
func (m *Match) replan(u *unit) {
	u.moveOrder = nil
	m.rejoin(u)
	m.delayStart(u)
	if u.faulty() && u.noPath != nil && u.noPath.stopped {
		u.fault.cure = outcomeReplanned
	}
	m.rethink(u)
}

// rethink is what any new plan does to a driver: he looks for a path again, and may come out of a stall.
func (m *Match) rethink(u *unit) {
	u.seekPath()
	if u.stall == nil || u.stall.stubborn {
		return
	}
	outlasts := m.unlucky(u, stallOutlasts)
	if !outlasts {
		u.stall = nil
		m.relieve(u, outcomeReplanned)
	}
}

// restart follows a tow or a teleport from a position. The driver goes on as after a replan, and a move of some metres may cure more.
func (m *Match) restart(u *unit, from game.Vec, outcome string) {
	const farEnough = 2.5
	if u.pos.Dist(from) >= farEnough {
		u.bellied, u.haltUntil = false, 0
		outlasts := u.stall != nil && m.unlucky(u, stallOutlasts)
		if !outlasts {
			u.stall = nil
		}
	}
	u.speed, u.rollback, u.turnLeft, u.moveOrder = 0, 0, 0, nil
	u.seekPath()
	m.settle(u)
	m.rejoin(u)
	m.credit(u, outcome)
}

func (m *Match) remount(u *unit) {
	if u.dismounted == nil {
		return
	}
	ignored := m.unlucky(u, ignoresBoard)
	if !ignored {
		secs := u.team.rng.between(3, 8) + u.dismounted.pos.Dist(u.pos)/Foot.cruise
		u.dismounted.boardAt = min(u.dismounted.boardAt, m.t+secs)
	}
}

func (m *Match) commandVehicle(u *unit, c game.Command) error {
	switch c.Do {
	case game.DoProbe:
		return m.probe(u, c)
	case game.DoTow:
		return m.startTow(u, c)
	case game.DoSwapDriver:
		return m.swapDriver(u)
	case game.DoRight:
		return m.right(u)
	case game.DoStop:
		u.speed, u.rollback = 0, 0
		if u.tow != nil {
			m.endTow(u)
		}
	case game.DoReverse:
		m.push(u, c.Speed, reverseFreesBellied)
	case game.DoHop:
		m.push(u, 0, hopFreesBellied)
	case game.DoBackOff:
		m.backOff(u, c.Pos.Flat())
	}
	return nil
}

func (m *Match) swapDriver(u *unit) error {
	fails := m.unlucky(u, swapFails)
	if fails || u.crew == 0 {
		return errNoEffect
	}
	u.noDriver = false
	m.delayStart(u)
	m.relieve(u, outcomeNewDriver)
	return nil
}

func (m *Match) right(u *unit) error {
	fails := m.unlucky(u, rightingFails)
	if fails {
		return errNoEffect
	}
	u.up, u.speed = 1, 0
	m.delayStart(u)
	m.relieve(u, outcomeRighted)
	return nil
}

func (m *Match) backOff(u *unit, to game.Vec) {
	ignored := m.unlucky(u, ignoresMove)
	if ignored || u.noDriver {
		return
	}
	m.rethink(u)
	from := m.t + u.team.rng.between(1, maxLateSecs)
	u.moveOrder = &moveOrder{to: to, from: from, until: from + moveOrderSecs, turnsRound: m.unlucky(u, turnsRound)}
}
