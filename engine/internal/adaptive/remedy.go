package adaptive

import (
	"cmp"
	"math"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// A remedy is one way of freeing an agent, or a step of one. Whether it has
// worked is not for it to say: that is judged by the agent's progress afterwards.
type remedy interface {
	// Tick does what is due at a sample.
	Tick(p *Policy, a *agent) status
}

// status is how a remedy stands.
type status int

const (
	running status = iota
	done           // it has been carried out
	failed         // it cannot be
)

// sequence is remedies one after another, until one fails.
type sequence []remedy

func steps(all ...remedy) remedy { return (*sequence)(&all) }

func (s *sequence) Tick(p *Policy, a *agent) status {
	for len(*s) > 0 {
		result := (*s)[0].Tick(p, a)
		if result != done {
			return result
		}
		*s = (*s)[1:]
	}
	return done
}

// act is a step that is done at once.
type act func(*Policy, *agent)

func (do act) Tick(p *Policy, a *agent) status {
	do(p, a)
	return done
}

// command sends one command.
func command(c game.Command) act { return func(p *Policy, a *agent) { p.send(a, c) } }

// wait gives what has just been sent secs to work, from the frame that carries it.
type wait struct {
	secs float64
	// until, if set, is what it waits for. It is then done as soon as that holds, and fails if time runs out.
	until func() bool
	end   game.Opt[float64]
}

func (w *wait) Tick(p *Policy, a *agent) status {
	end := w.end.Or(a.now + p.Since(a.team.Seen) + w.secs)
	w.end = game.Some(end)
	switch {
	case w.until != nil && w.until():
		return done
	case a.now < end:
		return running
	case w.until != nil:
		return failed
	default:
		return done
	}
}

// replan has the driver take up his task afresh, and gives him time before any force is used.
func replan(p *Policy, a *agent) remedy {
	secs := float64(forceSecs - replanSecs)
	switch cause := a.incident.cause; {
	case !p.Can(game.DoReplan):
		return nil
	case a.wet:
		return nil
	case cause == game.CauseNoPath:
		secs = noPathSecs
	case driving(cause) && !p.patient(a):
		return nil
	}
	return steps(command(game.Command{Do: game.DoReplan}), &wait{secs: secs})
}

func swapDriver(_ *Policy, a *agent) remedy {
	if a.crewless() {
		return nil
	}
	return steps(command(game.Command{Do: game.DoSwapDriver}), act(reportSwap), &wait{secs: 2 * settleSecs})
}

func reportSwap(p *Policy, a *agent) { p.report(a, game.Event{Kind: game.EventDriverSwap}) }

// callMen has the men on foot remount, or regroup: those who will not board can follow their leader on foot.
func callMen(do game.Action) func(*Policy, *agent) remedy {
	return func(*Policy, *agent) remedy { return steps(command(game.Command{Do: do}), &wait{secs: boardingSecs}) }
}

// backOnRoute gives a team that has strayed a fresh order from where it is.
func backOnRoute(*Policy, *agent) remedy { return steps(act(freshOrder), &wait{secs: forceSecs}) }

func freshOrder(p *Policy, a *agent) {
	p.strike(a, game.DoOrder)
	p.commander.Publish(a.team.Team, p.plan(a.team))
}

func startRighting(*Policy, *agent) remedy { return steps(righting{}, &wait{secs: 2 * settleSecs}) }

// righting sets a vehicle on its wheels, square to the ground and clear of other hulls. It waits for players to stand clear.
type righting struct{}

func (righting) Tick(p *Policy, a *agent) status {
	if a.defect != game.CauseFlipped || p.unflip.Righted(a.hull) {
		return done
	}
	pos, found := p.roomToRight(a)
	if !found {
		return failed
	}
	if p.crowded(a, a.pos) || p.crowded(a, pos) {
		p.holdBack(a)
		return running
	}
	c := p.unflip.Righting(a.hull, a.normal())
	c.Pos.X, c.Pos.Y = pos.X, pos.Y
	p.send(a, c)
	p.traffic.book(a, pos)
	p.log(a.hull.Machine, a, game.Event{Kind: game.EventAutoFlip, Class: a.class()})
	return done
}

// roomToRight returns the nearest spot, at most its own length away, where a vehicle can roll over without touching another.
func (p *Policy) roomToRight(a *agent) (pos game.Vec, found bool) {
	length := a.hull.Size.Length
	var away game.Vec
	for shift := 0.0; shift <= 1; shift += 0.25 {
		pos = a.pos.Add(away.Scale(shift * length))
		touches := func(v *scene.Vehicle) bool {
			if v == a.hull || v.Pos.Dist(pos) >= (length+v.Size.Length)/2 {
				return false
			}
			away = cmp.Or(away, v.Pos.Toward(a.pos), north)
			return true
		}
		if !p.traffic.anyVehicle(pos, 3*length, touches) && !p.traffic.booked(a, pos, func(_, _ *scene.Vehicle) float64 { return length }) {
			return pos, shift == 0 || p.dry(pos) || p.alongRoad(a, pos)
		}
	}
	return pos, false
}

// alongRoad reports whether a spot is no farther from the middle of an agent's road than it is, and so on a bridge if that is.
func (p *Policy) alongRoad(a *agent, spot game.Vec) bool {
	w := p.wayOf(a)
	_, was := w.locate(a.pos)
	_, aside := w.locate(spot)
	return a.incident.byRoad && math.Abs(aside) <= math.Abs(was)+pushMargin
}

// crowded reports whether a player stands so near a vehicle, if that were at a spot, that moving it could crush him.
func (p *Policy) crowded(a *agent, pos game.Vec) bool {
	end, margin := spine(a.hull), p.Settings.PlayerClearance
	return p.anyPlayer(pos, margin+end.Len(), func(player scene.Player) bool {
		return player.Pos.Dist(player.Pos.Onto(pos.Sub(end), pos.Add(end))) < margin
	})
}

// spine leads from the middle of a hull to the middle of its front end, which is taken to be round.
func spine(v *scene.Vehicle) game.Vec {
	return game.Heading(v.Dir).Scale((v.Size.Length - v.Size.Width) / 2)
}
