package sight

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// probe is some rays on their way to the host and back. They go in batches of what a host takes in a frame.
type probe struct {
	rays []game.Ray
	// hits are sorted by ray, and each lies on its ray.
	hits []game.Hit
	// cast counts the rays that have been answered.
	cast   int
	faults int

	stage   probeStage
	machine string
	// ids are those of the commands sent for the present batch. The answer to any will do.
	ids []int
	// size is the present batch's.
	size int
	// since and frame tell when the batch got its turn or was sent, and ticked when its job last asked after it.
	since, ticked float64
	frame         int
}

type probeStage int

const (
	unsent probeStage = iota
	// A queued batch waits for room on its machine, and an admitted one for its job to send it.
	queued
	admitted
	sent
	// The host has answered or refused a settled batch, whose room is given back in the same step.
	settled
)

// rayQueue keeps each machine from being asked for more rays than it can cast, first come, first served.
type rayQueue struct {
	// probes has those that are queued, admitted, sent or settled, in the order that they came.
	probes []*probe
	// pending counts the rays of all but the queued, by machine. A machine with a queue counts as full.
	pending map[string]int
	// answeredAt has when each machine last answered or refused a batch.
	answeredAt map[string]float64
}

func (q *rayQueue) admit(p *probe, now float64, frame int) {
	if q.pending[p.machine]+p.weight() > maxPendingRays {
		q.pending[p.machine] = maxPendingRays
		return
	}
	q.pending[p.machine] += p.weight()
	p.stage, p.since, p.frame = admitted, now, frame
}

func (p *probe) weight() int { return max(p.size, minProbeRays) }

func (p *probe) answered(hits []game.Hit) {
	if p.stage == settled {
		return
	}
	before := len(p.hits)
	for _, hit := range hits {
		if hit.Ray >= p.size {
			continue
		}
		hit.Ray += p.cast
		r := p.rays[hit.Ray]
		hit.At = min(hit.At, r[0].Dist(r[1]))
		p.hits = append(p.hits, hit)
	}
	slices.SortStableFunc(p.hits[before:], func(a, b game.Hit) int { return cmp.Compare(a.Ray, b.Ray) })
	p.cast += p.size
	p.stage, p.faults, p.size = settled, 0, 0
}

func (p *probe) refused(reason string) {
	if p.stage != sent {
		return
	}
	p.stage = settled
	if reason == reasonBusy {
		p.faults += busyFault
	} else {
		p.faults += refusedFault
	}
}

// stepRays takes the batches that are over out of the queue, and admits those that now have room.
func (s *Sight) stepRays() {
	q := &s.rays
	clear(q.pending)
	kept := q.probes[:0]
	for _, p := range q.probes {
		switch {
		case p.stage == settled:
			q.answeredAt[p.machine] = s.scene.T
			s.withdraw(p)
		case s.overdue(p):
			s.withdraw(p)
		case p.stage == queued:
			kept = append(kept, p)
		default:
			q.pending[p.machine] += p.weight()
			kept = append(kept, p)
		}
	}
	clear(q.probes[len(kept):])
	q.probes = kept
	for _, p := range q.probes {
		if p.stage == queued {
			q.admit(p, s.scene.T, s.frame)
		}
	}
	maps.DeleteFunc(q.answeredAt, func(_ string, at float64) bool { return s.scene.Since(at) > probeSecs })
}

// overdue reports whether a batch is lost, or its job is no longer ticked.
func (s *Sight) overdue(p *probe) bool {
	if p.stage == queued {
		return s.scene.Since(p.ticked) > abandonSecs
	}
	limit := probeSecs
	if _, busy := s.rays.answeredAt[p.machine]; busy && p.stage == sent {
		limit = busyProbeSecs
	}
	return s.scene.Since(p.since) > limit && s.frame-p.frame >= probeFrames
}

// withdraw stops listening for a batch. The IDs of one that is lost are kept, since its answer may only be late.
func (s *Sight) withdraw(p *probe) {
	for _, id := range p.ids {
		delete(s.listeners, id)
	}
	if p.stage == settled {
		p.ids = nil
	}
	if p.stage == sent {
		p.faults += lostFault
	}
	p.stage = unsent
}

// tickProbe sends a probe's next batch if it is its turn.
func (s *Sight) tickProbe(p *probe, v Subject) Status {
	p.ticked = s.scene.T
	if p.cast == len(p.rays) {
		return Done
	}
	if p.faults >= maxProbeFaults {
		return Failed
	}
	if p.stage == unsent {
		p.stage, p.machine, p.size = queued, v.Machine, min(len(p.rays)-p.cast, game.MaxRays)
		s.rays.probes = append(s.rays.probes, p)
		s.rays.admit(p, s.scene.T, s.frame)
	}
	if p.stage != admitted {
		return Running
	}
	id := v.Send(game.Command{Do: game.DoProbe, Rays: rounded(p.rays[p.cast : p.cast+p.size])})
	if id == 0 {
		p.stage = settled
		return Failed
	}
	p.stage, p.since, p.frame = sent, s.scene.T, s.frame
	p.ids = append(p.ids, id)
	for _, id := range p.ids {
		s.listeners[id] = p
	}
	return Running
}

// rounded returns a copy of some rays to the centimetre, which keeps a command short.
func rounded(rays []game.Ray) []game.Ray {
	copied := make([]game.Ray, len(rays))
	for i, r := range rays {
		copied[i] = game.Ray{roundVec(r[0]), roundVec(r[1])}
	}
	return copied
}

func roundVec(v game.Vec) game.Vec { return game.Vec{X: round(v.X), Y: round(v.Y), Z: round(v.Z)} }

func round(x float64) float64 { return math.Round(x*100) / 100 }
