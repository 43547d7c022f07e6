package sim

import (
	"cmp"
	"math"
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

// Fault is the truth of one time that a vehicle, or a team on foot, could not
// get on. If more befalls it meanwhile, that is part of the same fault.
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
	// End is when it was free and had made up any ground lost on the way to the
	// same town, or else the end of the match.
	End      float64  `json:"end"`
	Freed    bool     `json:"freed"`
	Outcome  string   `json:"outcome"`
	Remedies []Remedy `json:"remedies"`

	// wall is the obstacle that it must drive clear of, if any. beyond is the
	// side on which it was stopped, and lifted tells whether a teleport took it to the other.
	wall           *Hazard
	beyond, lifted bool
	// bound is the town that it was going to, until it is again within left metres of it.
	bound *town
	left  float64
}

// Remedy is a command that reached a unit during a fault.
type Remedy struct {
	T  float64     `json:"t"`
	Do game.Action `json:"do"`
}

// Lost returns the seconds that the fault cost.
func (f *Fault) Lost() float64 { return f.End - f.Start }

func (u *unit) faulty() bool { return u.fault != nil && !u.fault.Freed }

// stricken reports whether something other than an obstacle keeps a unit from its way.
func (u *unit) stricken() bool { return u.up < 1 || u.wet || u.noDriver || u.orbit != nil }

// beginFault opens a fault, unless the unit has one.
func (m *Match) beginFault(u *unit, cause Cause) {
	if u.faulty() {
		return
	}
	t := u.team
	near := slices.MinFunc(m.towns, func(a, b *town) int { return cmp.Compare(a.Pos.Dist(u.pos), b.Pos.Dist(u.pos)) })
	u.fault = &Fault{
		Team: t.Name, TeamID: t.id, Class: cmp.Or(t.class(t.Kit.classes), "infantry"), Leader: u == t.leader(),
		Cause: cause, Pos: [2]float64{math.Round(u.pos.X), math.Round(u.pos.Y)}, Near: near.ID,
		Start: m.t, End: m.setup.Length, Outcome: outcomeStuck, bound: t.town, left: u.way.left(u.pos),
	}
	m.faults = append(m.faults, u.fault)
}

// relapse is how soon after the end of a fault the same obstacle reopens it. It
// keeps a policy from scoring a cure for each retry.
const relapse = 120

func (m *Match) hitWall(u *unit, wall *Hazard) {
	if f := u.fault; f != nil && f.wall == wall && m.t-f.End < relapse {
		f.End, f.Freed, f.Outcome = m.setup.Length, false, outcomeStuck
	}
	m.beginFault(u, Obstacle)
	if f := u.fault; f.wall != wall {
		f.wall, f.beyond, f.lifted = wall, wall.beyond(u.pos), false
	}
}

// relieve follows a remedy, and frees the unit if nothing else holds it.
func (m *Match) relieve(u *unit, outcome string) {
	if u.faulty() && u.fault.wall == nil && !u.stricken() {
		u.fault.End, u.fault.Freed, u.fault.Outcome = m.t, true, outcome
	}
}

// checkPassed frees a vehicle from an obstacle once it has driven clear of it,
// on a way that does not lead back into it, or has got to its town. Backing off
// frees nothing, nor does a teleport to the same side, nor being told to stand.
func (m *Match) checkPassed(u *unit, before game.Vec) {
	if !u.faulty() {
		return
	}
	f, wall := u.fault, u.fault.wall
	// On the side where it was stopped it must go farther, since a way round may start with a retreat.
	clearance, outcome := 40.0, outcomeTurnedAway
	if wall.beyond(u.pos) != f.beyond {
		clearance, outcome = hullLength, outcomeDroveRound
		if f.lifted {
			outcome = outcomeTeleported
		}
	}
	there := u.team.town != nil && u.pos.Dist(u.team.town.Pos) < parkRadius
	if there || u.pos.Dist(wall.Pos) > max(clearance, before.Dist(wall.Pos)) && !wall.blocksWay(u.pos, u.way) {
		f.End, f.Freed, f.Outcome = m.t, true, outcome
	}
}

// chargeLostGround keeps a freed unit's clock running while it has farther to
// go than it had, so that a long way round or a teleport backwards has its price.
func (m *Match) chargeLostGround(u *unit) {
	f := u.fault
	if f == nil || !f.Freed || f.bound == nil {
		return
	}
	if u.team.town == f.bound && u.way.left(u.pos) > f.left {
		f.End = m.t
	} else {
		f.bound = nil
	}
}
