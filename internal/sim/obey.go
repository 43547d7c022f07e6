package sim

import (
	"errors"
	"slices"

	"github.com/winch/winch/game"
)

const (
	// intervention is how long after its first command further ones to the same
	// unit count as part of the same attempt.
	intervention = 15
	// deafness is the chance that a driver ignores an errand.
	deafness = 0.2
)

func (m *Match) obey(c game.Command) {
	if err := m.carryOut(c); err != nil {
		m.refusals = append(m.refusals, game.Refusal{ID: c.ID, Reason: err.Error()})
		m.incidents.Refused++
	}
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
	case u == nil:
		return errors.New("no such object")
	case c.Machine != u.team.Machine:
		return errors.New("not local")
	case c.Do == game.DoOrder && m.townNamed(c.Town) == nil:
		return errors.New("no such town")
	case c.Do.Moves() && m.t > c.Until:
		return errors.New("too late")
	}
	m.note(u, c)
	if c.Do == game.DoPlace {
		return m.place(u, c)
	}
	if c.Vehicle != "" {
		m.commandVehicle(u, c)
	} else {
		m.commandTeam(u.team, c)
	}
	return nil
}

// note books a command before it takes effect: as a remedy for the faults that
// it reaches, and as needless if it starts an intervention where there is none.
func (m *Match) note(u *unit, c game.Command) {
	shove := c.Do.Moves() || c.Do == game.DoRemount || c.Do == game.DoRelease || c.Do == game.DoRecycle
	if !shove && c.Do != game.DoOrder {
		return
	}
	reached := []*unit{u}
	if c.Vehicle == "" && c.Do != game.DoPlace {
		reached = u.team.units
	}
	for _, r := range reached {
		if r.faulty() {
			r.fault.Remedies = append(r.fault.Remedies, Remedy{m.t, c.Do})
		}
	}
	if i := slices.IndexFunc(reached, (*unit).faulty); i >= 0 {
		u = reached[i]
	}
	if shove && m.t >= u.helpedUntil {
		u.helpedUntil = m.t + intervention
		m.incidents.Interventions++
		if !u.faulty() {
			m.incidents.Needless++
		}
	}
}

func (m *Match) commandTeam(t *team, c game.Command) {
	switch c.Do {
	case game.DoOrder:
		m.assign(t, m.townNamed(c.Town))
		m.send(t, c.Route, c.Pos)
	case game.DoDetour:
		if t.town != nil && len(c.Route) > 0 {
			for _, u := range t.units {
				m.redirect(u, m.nav.detour(u.pos, c.Route, u.way, t.town.Pos))
			}
		}
	case game.DoRelease:
		m.assign(t, nil)
	case game.DoRecycle:
		t.disbanded = true
	case game.DoGear:
		t.limited = c.Gear == game.GearLimited
	case game.DoRemount:
		for _, u := range t.units {
			if u.ashore != nil {
				u.ashore.boardAt = min(u.ashore.boardAt, m.t+t.rng.between(3, 8)+u.ashore.pos.Dist(u.pos)/Foot.cruise)
			}
		}
	case game.DoRegroup: // a team on foot moves as one
	}
}

// send sets all of a team's units on their way.
func (m *Match) send(t *team, route []game.Vec, to game.Vec) {
	for _, u := range t.units {
		m.redirect(u, m.nav.plan(u.pos, route, to))
	}
}

// redirect gives a unit a new way, which takes it out of any fight.
func (m *Match) redirect(u *unit, w way) {
	u.way, u.orbit = w, nil
	m.relieve(u, outcomeRedirected)
}

func (m *Match) commandVehicle(u *unit, c game.Command) {
	switch c.Do {
	case game.DoSwapDriver:
		if u.crew > 0 {
			u.noDriver = false
			m.relieve(u, outcomeNewDriver)
		}
	case game.DoStop:
		u.speed, u.rollback = 0, 0
	case game.DoReverse:
		u.speed, u.rollback = 0, c.Speed
	case game.DoBackOff:
		if rng := u.team.rng; !u.noDriver && !rng.chance(deafness) {
			from := m.t + rng.between(0, 3)
			u.errand = &errand{c.Pos.Flat(), from, from + 15}
		}
	case game.DoRight:
		u.up, u.speed = 1, 0
		m.relieve(u, outcomeRighted)
	case game.DoHop: // it clears none of the model's faults
	}
}
