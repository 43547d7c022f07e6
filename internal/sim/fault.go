package sim

import (
	"cmp"
	"slices"

	"github.com/winch/winch/game"
)

// Cause is why a unit is not getting on.
type Cause string

// The causes.
const (
	Obstacle   Cause = "obstacle"
	Rollover   Cause = "roll-over"
	Water      Cause = "water"
	DeadDriver Cause = "dead driver"
	Dismounted Cause = "dismounted"
	Circling   Cause = "circling"
)

// How a fault ends. All but the first two free the unit.
const (
	outcomeStuck      = "still stuck"
	outcomeDisbanded  = "disbanded"
	outcomeDroveRound = "drove round"
	outcomeTurnedAway = "turned away"
	outcomeTeleported = "teleported"
	outcomeRighted    = "righted"
	outcomeNewDriver  = "new driver"
	outcomeRemounted  = "remounted"
	outcomeRedirected = "sent elsewhere"
	outcomeFightEnded = "fight ended"
)

// Fault is the truth of one time that a vehicle, or a team on foot, could not get on.
type Fault struct {
	Team   string `json:"team"`
	TeamID string `json:"team_id"`
	Class  string `json:"class"`
	// Leader tells whether it befell the leader, not a vehicle further down a convoy.
	Leader bool       `json:"leader"`
	Cause  Cause      `json:"cause"`
	Pos    [2]float64 `json:"pos"`
	// Near is the nearest town.
	Near  string  `json:"near"`
	Start float64 `json:"start"`
	// End is when it was freed, or else the end of the match.
	End      float64  `json:"end"`
	Freed    bool     `json:"freed"`
	Outcome  string   `json:"outcome"`
	Remedies []Remedy `json:"remedies"`

	hazard *Hazard
	// beyond is the side of an obstacle on which the unit was stopped, and
	// lifted tells whether a teleport then took it to the other.
	beyond, lifted bool
}

// Remedy is a command that reached a unit during a fault.
type Remedy struct {
	T  float64     `json:"t"`
	Do game.Action `json:"do"`
}

// Lost returns the seconds that the fault cost.
func (f *Fault) Lost() float64 { return f.End - f.Start }

func (u *unit) faulty() bool { return u.fault != nil && !u.fault.Freed }

// relapse is how soon a unit must be stopped again by the same obstacle for
// that to be the same fault. It keeps a policy from scoring a cure for each retry.
const relapse = 120

func (m *Match) beginFault(u *unit, cause Cause, h *Hazard) {
	if f := u.fault; f != nil && f.Cause == cause && f.hazard == h && (!f.Freed || cause == Obstacle && m.t-f.End < relapse) {
		f.End, f.Freed, f.Outcome = m.setup.Length, false, outcomeStuck
		return
	}
	if u.faulty() { // out of one and straight into another: the unit's trouble goes on under the new cause
		u.orbit = nil
		u.fault.Cause, u.fault.hazard, u.fault.beyond = cause, h, h != nil && h.beyond(u.pos)
		return
	}
	t := u.team
	near := slices.MinFunc(m.towns, func(a, b *town) int { return cmp.Compare(a.Pos.Dist(u.pos), b.Pos.Dist(u.pos)) })
	u.fault = &Fault{
		Team: t.Name, TeamID: t.id, Class: cmp.Or(t.class(t.Kit.classes), "infantry"), Leader: u == t.leader(),
		Cause: cause, Pos: [2]float64{float64(int(u.pos.X)), float64(int(u.pos.Y))}, Near: near.ID,
		Start: m.t, End: m.setup.Length, Outcome: outcomeStuck,
		hazard: h, beyond: h != nil && h.beyond(u.pos),
	}
	m.faults = append(m.faults, u.fault)
}

// endFault frees a unit, if it has a fault of this cause.
func (m *Match) endFault(u *unit, cause Cause, outcome string) {
	if u.faulty() && u.fault.Cause == cause {
		u.fault.End, u.fault.Freed, u.fault.Outcome = m.t, true, outcome
	}
}

// checkPassed frees a vehicle from an obstacle once it has driven clear of it,
// on a way that does not lead back into it, or has reached the end of its way.
// Backing off frees nothing, nor does a teleport to the same side, nor being told to stand.
func (m *Match) checkPassed(u *unit, before game.Vec, parked bool) {
	if !u.faulty() || u.fault.Cause != Obstacle {
		return
	}
	f, h := u.fault, u.fault.hazard
	// On the side where it was stopped it must go farther, since a way round may start with a retreat.
	clearance, outcome := 40.0, outcomeTurnedAway
	if h.beyond(u.pos) != f.beyond {
		clearance, outcome = hullLength, outcomeDroveRound
		if f.lifted {
			outcome = outcomeTeleported
		}
	}
	if parked || u.pos.Dist(h.Pos) > max(clearance, before.Dist(h.Pos)) && !h.blocksWay(u.pos, u.way) {
		m.endFault(u, Obstacle, outcome)
	}
}
