package executor

import (
	"math"

	"github.com/winch/winch/game"
)

// recovery is one run through the remedies: remount and driver swap, two
// reverse pulses, backing off, and then the road snap.
type recovery struct {
	tier int
	// pulsed is the ID of the hull that had the first pulse and awaits the
	// second. When it is empty, the road snap is next.
	pulsed string
	since  float64 // the time of the last step
}

func (t *team) hullAlive() bool  { return t.Hull != nil && !t.Hull.Dead }
func (t *team) hullMobile() bool { return t.hullAlive() && !t.Hull.Immobile }

// onLand reports whether the team is one that may be shoved or put on a road.
func (t *team) onLand() bool { return !t.Airborne && (t.Hull == nil || t.Hull.Grounded()) }

func (x *Executor) startRecovery(t *team, tier int) {
	if x.Excluded(t.Team, t.Hull) {
		return
	}
	x.log(t, game.Event{Kind: game.EventFired, Tier: tier})
	if !t.onLand() {
		return
	}
	if t.Dismounted > 0 && x.Settings.AllowRemount {
		x.SendTeam(t.Team, game.Command{Do: game.DoRemount})
	}
	if !t.hullMobile() {
		x.snap(t, tier)
		return
	}
	r := recovery{tier: tier, since: x.T}
	if x.Settings.RecoveryV2 {
		x.swapDriver(t)
		x.pulse(t)
		r.pulsed = t.Hull.ID
	} else {
		if x.Settings.AllowPush {
			x.tellHull(t, game.Command{Do: game.DoStop})
		}
		x.backOff(t)
	}
	t.recoveries = append(t.recoveries, r)
}

func (x *Executor) continueRecoveries(t *team) {
	running := t.recoveries[:0]
	for _, r := range t.recoveries {
		if x.advance(t, &r) {
			running = append(running, r)
		}
	}
	t.recoveries = running
}

// advance takes a recovery's next step if it is due, and reports whether one is left.
func (x *Executor) advance(t *team, r *recovery) bool {
	wait := x.Settings.SettleSecs
	if r.pulsed != "" {
		wait = x.Settings.PulseGap
	}
	switch {
	case x.Since(r.since) < wait:
		return true
	case !t.onLand() || x.Excluded(t.Team, t.Hull):
		return false
	case t.hullAlive() && t.Hull.ID == r.pulsed:
		x.pulse(t)
		x.flipLane(t)
		x.backOff(t)
		x.log(t, game.Event{Kind: game.EventReversePulse, Tier: r.tier})
		r.pulsed, r.since = "", x.T
		return true
	default:
		x.snap(t, r.tier)
		return false
	}
}

func (x *Executor) swapDriver(t *team) {
	if t.Hull.NoDriver && t.Hull.Crew.Or(1) > 0 && x.Settings.AllowDriverSwap {
		x.tellHull(t, game.Command{Do: game.DoSwapDriver})
		x.log(t, game.Event{Kind: game.EventDriverSwap})
	}
}

func (x *Executor) pulse(t *team) {
	if x.MayPush(t.Hull) {
		x.tellHull(t, game.Command{Do: game.DoReverse, Speed: x.Settings.ReverseSpeed})
	}
}

// flipLane sends the next route down the other side of the line. A lane near
// the middle has no other side to speak of, so it goes to the edge.
func (x *Executor) flipLane(t *team) {
	if math.Abs(t.Lane) < x.Settings.LaneMin {
		t.Lane = 1
	}
	t.Lane = -t.Lane
}

func (x *Executor) backOff(t *team) {
	behind := t.Hull.Pos.Flat().Sub(game.Heading(t.Hull.Dir).Scale(x.Settings.BackOff))
	x.tellHull(t, game.Command{Do: game.DoBackOff, Pos: behind})
}
