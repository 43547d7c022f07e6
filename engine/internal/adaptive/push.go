package adaptive

import (
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// retreat pushes a vehicle back by about so many metres, and notes whether it
// budged. It pushes because a game's driver, asked to reverse, may turn round.
type retreat struct {
	metres float64
	// hop lifts the vehicle with each push.
	hop bool
	// wet ends the retreat as soon as the vehicle is out of the water.
	wet bool

	pushes     int
	from, last game.Vec
}

func (r *retreat) Tick(p *Policy, a *agent) status {
	if r.pushes == 0 {
		r.from, r.last = a.pos, a.pos
	}
	gone, gain := r.from.Dist(a.pos), r.last.Dist(a.pos)
	speed := p.Settings.ReverseSpeed
	stopped := r.pushes >= 3 && gain < budge/3 || r.pushes >= 2 && p.crosswise(a)
	if a.interval >= slowHost {
		speed *= min(a.interval/slowHost, maxPushGain)
		stopped = r.pushes > 0 && gain < budge
	}
	if r.wet && !a.wet {
		return done
	}
	if !p.mayPush(a, speed) { // and so the last push tells nothing of what is under it
		a.incident.bellied = a.incident.bellied && gone < budge
		return done
	}
	if r.pushes > 0 && a.interval < slowHost && !a.incident.attempt.refused {
		a.incident.bellied = gone < budge
	}
	if gone >= r.metres-1 || stopped || float64(r.pushes) > 1+r.metres/pushGain {
		return done
	}
	p.send(a, game.Command{Do: game.DoReverse, Speed: speed})
	if r.hop && gone < pushGain {
		p.send(a, game.Command{Do: game.DoHop, Speed: p.Settings.HopSpeed})
	}
	if r.pushes == 0 {
		p.report(a, game.Event{Kind: game.EventReversePulse})
	}
	r.pushes++
	r.last = a.pos
	return running
}

// crosswise reports whether a vehicle has swung so far from its way that a push takes it no farther back.
func (p *Policy) crosswise(a *agent) bool {
	in := a.incident
	return in.way != nil && in.cause != game.CauseWater && a.heading.Dot(in.way.direction(in.front)) < 0.3
}

// mayPush reports whether a vehicle can be pushed back at a speed with no harm
// to it or to anyone. It rolls for about a second.
func (p *Policy) mayPush(a *agent, speed float64) bool {
	size, back := a.hull.Size, a.heading.Scale(-1)
	tail, roll := a.pos.Add(back.Scale((size.Length-size.Width)/2)), back.Scale(speed)
	margin := size.Width/2 + pushMargin
	hitsMan := func(pos game.Vec) bool { return pos.Dist(pos.Onto(tail, tail.Add(roll))) < margin+manWidth/2.0 }
	hitsHull := func(v *scene.Vehicle) bool { // if that stops, or if it keeps going
		return v != a.hull && (sweeps(tail, roll, v, margin) || sweeps(tail, roll.Sub(p.velocity(v)), v, margin))
	}
	reach := speed + size.Length + maxRoom
	if p.crowded(a, a.pos) || p.anyPlayer(a.pos, reach, func(player scene.Player) bool { return hitsMan(player.Pos) }) {
		p.holdBack(a)
		return false
	}
	return p.MayPush(a.hull) && !p.tows(a) && !a.incident.attempt.unsafe &&
		!slices.ContainsFunc(p.traffic.walkers, hitsMan) && !slices.ContainsFunc(a.astern, hitsMan) &&
		!p.traffic.anyVehicle(tail.Add(roll), reach, hitsHull)
}

// sweeps reports whether a point that moves by so much comes within margin of a hull's outline.
func sweeps(from, by game.Vec, v *scene.Vehicle, margin float64) bool {
	hull, pose := planner.Hull{Size: v.Size}, planner.Pose{Pos: v.Pos, Facing: game.Heading(v.Dir)}
	for i := range sweepSteps + 1 {
		if hull.Gap(pose, from.Add(by.Scale(float64(i)/sweepSteps))) < margin {
			return true
		}
	}
	return false
}

// velocity returns that of a vehicle in the second to come.
func (p *Policy) velocity(v *scene.Vehicle) game.Vec {
	switch b := p.traffic.agentOf[v.Index]; {
	case v.Pushed > 0:
		return b.heading.Scale(-v.Pushed)
	case b != nil && v.Vel == game.Vec{}:
		return b.track.Velocity(samplePeriod)
	default:
		return v.Vel
	}
}

// backOut takes a vehicle out of the water the way that it came in.
func backOut(metres float64) func(*Policy, *agent) remedy {
	return func(_ *Policy, a *agent) remedy {
		ashore := &wait{secs: settleSecs, until: func() bool { return !a.wet }}
		out := sequence{&retreat{metres: metres, wet: true}, ashore, &retreat{metres: 2 * pushGain}} // it faces the water, and needs room to turn
		if shore, known := a.lastDry.Get(); known {
			out = slices.Insert(out, 0, remedy(command(game.Command{Do: game.DoBackOff, Pos: shore})))
		}
		return &out
	}
}
