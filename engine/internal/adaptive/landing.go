package adaptive

import (
	"iter"
	"math"
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/progress"
	"github.com/winch/winch/engine/internal/adaptive/sight"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/roads"
)

// landing is a spot to teleport to.
type landing = sight.Spot

// findLandings returns the best spots, at most limit, that are free and have no
// player near. If there is none, watched tells whether players are the reason.
func (p *Policy) findLandings(a *agent, limit int) (found []landing, watched bool) {
	in, fit := a.incident, false
	for _, spots := range []func(*agent) iter.Seq[landing]{p.roadSpots, p.openSpots} {
		for to := range spots(a) {
			if !p.fitLanding(a, to.Pos) {
				continue
			}
			fit = true
			switch {
			case anyWithin(in.spots, to.Pos, elbowRoom), p.taken(a, to.Pos):
			case p.watched(a, to.Pos):
				watched = true
			default:
				found = append(found, to)
			}
			if len(found) == limit {
				return found, false
			}
		}
		if fit { // a road that is only busy is worth waiting for
			break
		}
	}
	if len(found) == 0 && !in.teleported { // this cycle has found nothing new, so the next may try the old spots again
		in.spots = nil
	}
	return found, watched
}

// fitLanding reports whether a spot is worth going to, and is not known to trap, to kill or to be excluded.
func (p *Policy) fitLanding(a *agent, spot game.Vec) bool {
	trap := p.memory.Nearest(spot, clearance)
	if trap != nil && (trap.Blocks() || trap.Pos.Dist(spot) < elbowRoom) {
		return false
	}
	return spot.Dist(a.pos) > elbowRoom && !anyWithin(p.fatal, spot, fatalRadius) && !p.Settings.Excludes(a.class(), a.team.side, spot)
}

// taken reports whether a vehicle stands at a spot, or another agent has been sent there.
func (p *Policy) taken(a *agent, spot game.Vec) bool {
	tooNear := func(v *scene.Vehicle) bool { return v.Pos.Dist(spot) <= room(a.hull, v) }
	return p.traffic.anyVehicle(spot, maxRoom, tooNear) || p.traffic.booked(a, spot, room)
}

// room returns the distance that a landing needs between two hulls. Men have none.
func room(a, b *scene.Vehicle) float64 {
	if a == nil || b == nil {
		return elbowRoom
	}
	return max(elbowRoom, (a.Size.Length+b.Size.Length)/2+manWidth)
}

func anyWithin(spots []game.Vec, p game.Vec, radius float64) bool {
	return slices.ContainsFunc(spots, func(spot game.Vec) bool { return spot.Dist(p) <= radius })
}

// roadSpots yields the dry road nodes within reach that are past the
// obstacle: first those on the agent's way, and then any, the nearest first.
func (p *Policy) roadSpots(a *agent) iter.Seq[landing] {
	in, w, at := a.incident, p.wayOf(a), &p.atlas
	usable := func(n roads.Node) bool { return !at.Wet(n) && (a.hull == nil || at.Drivable(n)) }
	around := slices.DeleteFunc(at.Within(a.pos, p.Settings.LandingRadius), func(n roads.Node) bool { return !usable(n) })
	if len(around) == 0 {
		return slices.Values([]landing{})
	}
	aim, onward := a.aim(a.pos), []game.Vec(w[1:])
	if !in.byRoad {
		onward = at.points(at.onward(&at.urgent, around[0], around[0], aim))
	}
	at.urgent -= 2 * len(around) // for sorting and sifting them
	blocked := in.cause != game.CauseWater && in.cause != game.CauseFlipped
	past := func(spot game.Vec) bool {
		along, aside := w.locate(spot)
		return !blocked || along >= in.front+clearance || !in.byRoad && math.Abs(aside) >= 2*clearance
	}
	return func(yield func(landing) bool) {
		for i, spot := range onward {
			if spot.Dist(a.pos) > p.Settings.LandingRadius {
				break
			}
			next := aim
			if i+1 < len(onward) {
				next = onward[i+1]
			}
			n, _ := at.Nearest(spot, 1)
			if usable(n) && past(spot) && !yield(landing{Pos: spot, Facing: spot.Toward(next)}) {
				return
			}
		}
		// From off the road, even a road that lies behind beats open ground.
		behind := func(spot game.Vec) bool { return !in.byRoad && !past(spot) && spot.Dist(in.origin) >= clearance }
		for _, wanted := range []func(game.Vec) bool{past, behind} {
			for _, n := range around[:min(len(around), 2*maxTried)] {
				if wanted(at.Pos(n)) && !yield(landing{Pos: at.Pos(n), Facing: at.facing(n, aim)}) {
					return
				}
			}
		}
	}
}

// facing returns the direction of the road at n that leads most nearly toward a goal.
func (at *atlas) facing(n roads.Node, goal game.Vec) game.Vec {
	toward := at.Pos(n).Toward(goal)
	facing, best := toward, 0.0
	for _, next := range at.Links(n) {
		if along := at.Pos(n).Toward(at.Pos(next)); along.Dot(toward) > best {
			facing, best = along, along.Dot(toward)
		}
	}
	return facing
}

// openSpots yields steps along its road or toward the goal, for when no node will do. The ground
// there is not known, so they keep clear of known water and do not climb or
// descend a steep slope. One in the water goes back to where it was last dry.
func (p *Policy) openSpots(a *agent) iter.Seq[landing] {
	var spots []landing
	if dry, known := a.lastDry.Get(); known && a.wet {
		for _, inland := range []float64{0, stride / 2, stride, 3 * stride / 2} {
			spots = append(spots, landing{Pos: dry.Add(a.pos.Toward(dry).Scale(inland)), Facing: a.pos.Toward(dry)})
		}
		return slices.Values(spots)
	}
	w := p.wayOf(a)
	if !a.incident.byRoad && a.hasGoal {
		w = straight(a.pos, a.pos.Toward(a.goal), stride)
	}
	along, _ := w.locate(a.pos)
	normal := a.normal()
	for _, length := range []float64{stride, 2 * stride} {
		ahead := w.at(along+length, 0).Sub(a.pos)
		if !p.dry(a.pos.Add(ahead)) { // beside a bridge there is only water
			continue
		}
		for _, turn := range []float64{0, 35, -35, 70, -70} {
			step := game.Heading(progress.Bearing(ahead) + turn)
			rise := math.Abs(step.Dot(normal)) / normal.Z
			to := a.pos.Add(step.Scale(ahead.Len()))
			if 1/math.Hypot(1, rise) >= p.Settings.RecoverySlopeZ && p.dry(to) {
				spots = append(spots, landing{Pos: to, Facing: w.direction(along + length)})
			}
		}
	}
	return slices.Values(spots)
}

// dry reports whether a spot is clear of all the water that is known of.
func (p *Policy) dry(spot game.Vec) bool {
	_, bridge, _ := p.atlas.nearestRoad(spot, shore)
	if bridge || slices.ContainsFunc(p.atlas.Within(spot, shore), p.atlas.Wet) {
		return false
	}
	if p.traffic.anyVehicle(spot, shore, func(v *scene.Vehicle) bool { return v.Water }) {
		return false
	}
	known := p.memory.Nearest(spot, shore)
	return known == nil || known.Cause != game.CauseWater
}

// dryRound reports whether a way round, so far along a way and so far to its left, keeps clear of that water.
func (p *Policy) dryRound(w way, along, left float64) bool {
	return p.dry(w.at(along, left)) && p.dry(w.at(along, 0)) && p.dry(w.at(along+roundDepth, 0))
}
