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
	Creep      Cause = "creep"
	Shuffle    Cause = "shuffle"
	Bellied    Cause = "bellied"
	NoPath     Cause = "no path"
)

// causes are in the order of a score's rows.
var causes = []Cause{Obstacle, Rollover, Water, DeadDriver, Dismounted, Circling, Creep, Shuffle, Bellied, NoPath}

// How a fault ends. All but the first two free the unit.
const (
	outcomeStuck      = "still stuck"
	outcomeDisbanded  = "disbanded"
	outcomeDroveRound = "drove round"
	outcomeTurnedAway = "turned away"
	outcomeTowed      = "towed out"
	outcomeTeleported = "teleported"
	outcomePushed     = "pushed free"
	outcomeReplanned  = "replanned"
	outcomeRighted    = "righted"
	outcomeNewDriver  = "new driver"
	outcomeRemounted  = "remounted"
	outcomeRedirected = "sent elsewhere"
	outcomeFightEnded = "fight ended"
	outcomeUnaided    = "ended by itself"
)

// Fault is the true record of one time that a vehicle, or a team on foot, could
// not get on. Whatever else goes wrong meanwhile is part of the same fault.
type Fault struct {
	Team   string `json:"team"`
	TeamID string `json:"team_id"`
	Class  string `json:"class"`
	// Leader is false for a vehicle further down a convoy.
	Leader bool  `json:"leader"`
	Cause  Cause `json:"cause"`
	// Shape is that of the obstacle or gate at which the fault began, if any.
	Shape Shape      `json:"shape"`
	Pos   [2]float64 `json:"pos"`
	// Near is the nearest town.
	Near  string  `json:"near"`
	Start float64 `json:"start"`
	// End is when the unit was free and had made up any ground lost on the way to the
	// same town, or else the end of the match.
	End float64 `json:"end"`
	// Queued is the seconds that other vehicles waited behind the unit, added up.
	Queued   float64  `json:"queued_s"`
	Freed    bool     `json:"freed"`
	Outcome  string   `json:"outcome"`
	Remedies []Remedy `json:"remedies"`

	// site is what the unit must get past, if anything, and beyond is the side on which it was stopped.
	site   *site
	beyond bool
	// cure is the outcome if the unit gets past without being stopped again.
	cure string
	// bound is the town that the unit was going to, until it is again within left metres of the town.
	bound *town
	left  float64
}

// Remedy is a command that reached a unit during a fault.
type Remedy struct {
	T  float64     `json:"t"`
	Do game.Action `json:"do"`
	// Metres is the length of a tow's route.
	Metres float64 `json:"metres,omitzero"`
}

// Lost returns the seconds that the fault cost the unit itself.
func (f *Fault) Lost() float64 { return f.End - f.Start }

func (u *unit) faulty() bool { return u.fault != nil && !u.fault.Freed }

// disabled reports whether a unit could not drive on even if nothing were in its way.
func (u *unit) disabled() bool { return u.immobile() || u.noDriver || u.orbit != nil || u.stall != nil }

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
		Start: m.t, End: m.setup.Length, Outcome: outcomeStuck, bound: t.town, left: u.path.left(u.pos),
	}
	m.faults = append(m.faults, u.fault)
}

// relapseSecs is how soon after the end of a fault the same site reopens it. It
// keeps a policy from scoring a cure for each retry.
const relapseSecs = 120

// stopAt records that a site has stopped a unit.
func (m *Match) stopAt(u *unit, s *site, cause Cause) {
	if f := u.fault; f != nil && f.site == s && m.t-f.End < relapseSecs {
		f.End, f.Freed, f.Outcome = m.setup.Length, false, outcomeStuck
	}
	if !u.faulty() {
		m.beginFault(u, cause)
		u.fault.Shape = s.Shape
		if cause == Obstacle && s.Cause != Obstacle {
			u.fault.Shape = Wall // of a gate or a street
		}
	}
	f := u.fault
	f.cure = outcomeDroveRound
	if f.site != s {
		f.site, f.beyond = s, s.beyond(u.pos)
	}
}

// relieve follows a remedy, and frees the unit if nothing else holds it.
func (m *Match) relieve(u *unit, outcome string) {
	if u.faulty() && u.fault.site == nil && !u.disabled() && u.tow == nil {
		m.free(u.fault, outcome)
	}
}

// credit is relieve for a remedy that also gets the credit if the unit now gets past its site.
func (m *Match) credit(u *unit, outcome string) {
	if u.faulty() {
		u.fault.cure = outcome
	}
	m.relieve(u, outcome)
}

func (m *Match) free(f *Fault, outcome string) { f.End, f.Freed, f.Outcome = m.t, true, outcome }

// checkPassed frees a vehicle from a site once it has driven clear of it, on a
// path that does not lead back into it, or has got to its town. Backing off
// frees nothing, nor does a teleport to the same side, nor being told to stand.
func (m *Match) checkPassed(u *unit, before game.Vec) {
	if !u.faulty() {
		return
	}
	f, s := u.fault, u.fault.site
	// On the side where it was stopped it must go farther, since a way round may start with a retreat.
	clearance, outcome := 40.0, outcomeTurnedAway
	if s.beyond(u.pos) != f.beyond {
		clearance, outcome = u.team.Kit.size.Length, f.cure
	}
	there := u.team.town != nil && u.pos.Dist(u.team.town.Pos) < parkRadius
	leaving := u.pos.Dist(s.Pos) > max(clearance, before.Dist(s.Pos))
	if there || leaving && !s.blocks(u) && !u.cutOff() {
		m.free(f, outcome)
	}
}

// chargeLostGround keeps a freed unit's clock running while it has farther to
// go than it had, so that a long way round or a teleport backwards has its price.
func (m *Match) chargeLostGround(u *unit) {
	f := u.fault
	if f == nil || !f.Freed || f.bound == nil {
		return
	}
	if u.team.town == f.bound && u.path.left(u.pos) > f.left {
		f.End = m.t
	} else {
		f.bound = nil
	}
}
