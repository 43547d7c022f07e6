package adaptive

import (
	"iter"
	"math"
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

const (
	// stride is how far a teleport goes over open ground.
	stride = 30
	// shore is how near to known water a spot off the road may be.
	shore = 20
)

// landing is a spot to teleport to.
type landing struct {
	pos, facing game.Vec
	reason      string // game.ReasonStep off the road
}

// findLanding returns the best spot that is free and unseen. If there is none,
// watched tells whether there would be one but for the players.
func (p *Policy) findLanding(m *mover) (to landing, found, watched bool) {
	tr, fit := m.trouble, false
	for _, spots := range []func(*mover) iter.Seq[landing]{p.roadSpots, p.openSpots} {
		for to := range spots(m) {
			if to.pos.Dist(m.pos) <= elbowRoom || p.memory.traps(to.pos) {
				continue
			}
			switch fit = true; {
			case slices.ContainsFunc(tr.tried, func(spot game.Vec) bool { return spot.Dist(to.pos) <= elbowRoom }):
			case p.traffic.taken(to.pos):
			case p.watched(to.pos):
				watched = true
			default:
				return to, true, false
			}
		}
		if fit { // a road that is only busy is worth waiting for
			break
		}
	}
	if tr.lifts == 0 { // this lap has found nothing new, so the next may try the old spots again
		tr.tried = nil
	}
	return landing{}, false, watched
}

// roadSpots yields the dry road nodes within reach that are past the
// obstacle: first those on the mover's way, and then any, the nearest first.
func (p *Policy) roadSpots(m *mover) iter.Seq[landing] {
	tr, w, a := m.trouble, p.wayOf(m), &p.atlas
	usable := func(n roads.Node) bool { return !a.Wet(n) && (m.hull == nil || a.Drivable(n)) }
	around := slices.DeleteFunc(a.Within(m.pos, p.Settings.LandingRadius), func(n roads.Node) bool { return !usable(n) })
	if len(around) == 0 {
		return slices.Values([]landing{})
	}
	aim, onward := m.team.aim(m.pos), []game.Vec(w[1:])
	if !tr.byRoad {
		onward = a.points(a.onward(&a.urgent, around[0], around[0], aim))
	}
	a.urgent -= 2 * len(around) // for sorting and sifting them
	blocked := tr.cause == game.CauseObstacle || tr.cause == game.CauseBellied
	past := func(spot game.Vec) bool {
		along, aside := w.locate(spot)
		return !blocked || along >= tr.front+clearance || !tr.byRoad && math.Abs(aside) >= 2*clearance
	}
	return func(yield func(landing) bool) {
		for i, spot := range onward {
			if spot.Dist(m.pos) > p.Settings.LandingRadius {
				break
			}
			next := aim
			if i+1 < len(onward) {
				next = onward[i+1]
			}
			if n, ok := a.Nearest(spot, 1); ok && usable(n) && past(spot) && !yield(landing{pos: spot, facing: spot.Toward(next)}) {
				return
			}
		}
		// From off the road, even a road that lies behind beats open ground.
		behind := func(spot game.Vec) bool { return !tr.byRoad && !past(spot) && spot.Dist(tr.origin) >= clearance }
		for _, wanted := range []func(game.Vec) bool{past, behind} {
			for _, n := range around[:min(len(around), 2*mostTried)] {
				if wanted(a.Pos(n)) && !yield(landing{pos: a.Pos(n), facing: a.facing(n, aim)}) {
					return
				}
			}
		}
	}
}

// facing returns the direction of the road at n that leads most nearly toward a goal.
func (a *atlas) facing(n roads.Node, goal game.Vec) game.Vec {
	toward := a.Pos(n).Toward(goal)
	facing, best := toward, 0.0
	for _, next := range a.Links(n) {
		if along := a.Pos(n).Toward(a.Pos(next)); along.Dot(toward) > best {
			facing, best = along, along.Dot(toward)
		}
	}
	return facing
}

// openSpots yields steps along its road or toward the goal, for when no node will do. The ground
// there is not known, so they keep clear of known water and do not climb or
// descend a steep slope. One in the water goes back to where it was last dry.
func (p *Policy) openSpots(m *mover) iter.Seq[landing] {
	var spots []landing
	if dry, known := m.lastDry.Get(); known && m.wet() {
		for _, inland := range []float64{0, stride / 2, stride, 3 * stride / 2} {
			spots = append(spots, landing{dry.Add(m.pos.Toward(dry).Scale(inland)), m.pos.Toward(dry), game.ReasonStep})
		}
		return slices.Values(spots)
	}
	w := p.wayOf(m)
	if !m.trouble.byRoad && m.team.tasked {
		w = straight(m.pos, m.pos.Toward(m.team.goal), stride)
	}
	along, _ := w.locate(m.pos)
	normal := m.normal()
	for _, length := range []float64{stride, 2 * stride} {
		ahead := w.at(along+length, 0).Sub(m.pos)
		for _, turn := range []float64{0, 35, -35, 70, -70} {
			step := game.Heading(bearing(ahead) + turn)
			rise := math.Abs(step.Dot(normal)) / normal.Z
			to := m.pos.Add(step.Scale(ahead.Len()))
			if 1/math.Hypot(1, rise) >= p.Settings.RecoverySlopeZ && p.dry(to) {
				spots = append(spots, landing{to, w.direction(along + length), game.ReasonStep})
			}
		}
	}
	return slices.Values(spots)
}

// dry reports whether a spot is clear of all the water that is known of.
func (p *Policy) dry(spot game.Vec) bool {
	if slices.ContainsFunc(p.atlas.Within(spot, shore), p.atlas.Wet) || p.traffic.wetNear(spot, shore) {
		return false
	}
	known := p.memory.nearest(spot, shore)
	return known == nil || known.Cause != game.CauseWater
}

// dryRound reports whether a way round, so far along a way and so far to its left, keeps clear of that water.
func (p *Policy) dryRound(w way, along, left float64) bool {
	return p.dry(w.at(along, left)) && p.dry(w.at(along, 0)) && p.dry(w.at(along+roundDepth, 0))
}
