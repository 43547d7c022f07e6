// Package unflip sets flipped vehicles on their wheels: by one rule that two
// watchers share, or at a player's request.
package unflip

import (
	"cmp"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// Watchers are the AI watcher, the players' watcher and the manual flip.
type Watchers struct {
	*scene.Scene
	aiPass, playerPass scene.Pass
	// timers holds only the vehicles that have been found flipped.
	timers map[string]timer
	// righted holds those righted in this frame, whose samples are out of date.
	righted map[string]bool
}

type timer struct{ flipped, righted game.Opt[float64] }

// New returns the watchers for a scene.
func New(s *scene.Scene) *Watchers {
	return &Watchers{Scene: s, timers: map[string]timer{}, righted: map[string]bool{}}
}

// Step runs the passes that are due, and answers the frame's requests.
func (w *Watchers) Step() { w.step(w.Settings.AutoFlip) }

// StepPlayers is Step without the AI watcher.
func (w *Watchers) StepPlayers() { w.step(false) }

// Righted reports whether the last step righted a vehicle.
func (w *Watchers) Righted(v *scene.Vehicle) bool { return w.righted[v.ID] }

func (w *Watchers) step(watchAI bool) {
	clear(w.righted)
	for id := range w.timers {
		if w.Vehicle(id) == nil {
			delete(w.timers, id)
		}
	}
	if watchAI && w.aiPass.Due(w.Scene, w.Settings.FlipPeriod) {
		for i := range w.Teams {
			w.watchTeam(&w.Teams[i])
		}
	}
	if w.playerPass.Due(w.Scene, w.Settings.PlayerFlipPeriod) {
		for i := range w.Players {
			w.watchPlayer(&w.Players[i])
		}
	}
	for _, request := range w.Flips {
		if w.onOffer(request) && !w.righted[request.Vehicle.ID] {
			w.right(request.Vehicle)
		}
	}
}

func (w *Watchers) watchTeam(t *scene.Team) {
	if t.PlayerLed {
		return
	}
	for _, v := range t.Vehicles {
		if w.Excluded(t, v) {
			continue
		}
		_, righted := w.look(v)
		if righted {
			w.LogTeam(v.Machine, t, game.Event{Kind: game.EventAutoFlip, Class: v.Class})
		}
	}
}

func (w *Watchers) watchPlayer(p *scene.Player) {
	if p.Dead {
		return
	}
	for _, v := range p.Vehicles {
		started, righted := w.look(v)
		if started && w.Settings.FlipDebug {
			w.Log(p.Machine, game.Event{Kind: game.EventFlipTracking, Player: p.ID, Class: v.Class})
		}
		if righted {
			w.Send(p.Machine, game.Command{Do: game.DoNotify, Player: p.ID, Text: w.Settings.Notice(p.Language, cmp.Or(v.Name, v.Class))})
		}
		if righted && w.Settings.FlipDebug {
			w.Log(p.Machine, game.Event{Kind: game.EventFlipRighted, Player: p.ID, Class: v.Class})
		}
	}
}

// look applies the rule to a vehicle, and reports whether it started its timer
// and whether it righted it. A second look in the same frame does nothing: the
// timer has run no longer, and a righted vehicle is in its cooldown.
func (w *Watchers) look(v *scene.Vehicle) (started, righted bool) {
	t := w.timers[v.ID]
	since, running := t.flipped.Get()
	if !w.eligible(v, t) {
		if running {
			w.timers[v.ID] = timer{righted: t.righted}
		}
		return false, false
	}
	if !running {
		since = v.Seen
		w.timers[v.ID] = timer{game.Some(since), t.righted}
	}
	// The timer runs by the samples: an old one is no evidence that it still lies there.
	righted = scene.Between(since, v.Seen) >= w.Settings.FlipSecs
	if righted {
		w.timers[v.ID] = timer{righted: game.Some(w.T)}
		w.right(v)
	}
	return !running, righted
}

func (w *Watchers) eligible(v *scene.Vehicle, t timer) bool {
	set := w.Settings
	last, before := t.righted.Get()
	return w.flipped(v) && !v.LeftAlone && v.Grounded() && v.Kind != game.KindMotorcycle &&
		v.Vel.Len() < set.FlipSpeed && v.Pos.Z < set.FlipHeight && !v.Water &&
		(!before || w.Since(last) > set.FlipCooldown)
}

func (w *Watchers) flipped(v *scene.Vehicle) bool { return !v.Dead && v.Up.Or(1) < w.Settings.FlipTilt }

func (w *Watchers) onOffer(request scene.Flip) bool {
	p, v := request.Player, request.Vehicle
	return !p.Dead && w.flipped(v) && (v.Kind == game.KindCar || v.Kind == game.KindTank) &&
		p.Pos.Dist(v.Pos) <= w.Settings.FlipReach
}

func (w *Watchers) right(v *scene.Vehicle) {
	w.righted[v.ID] = true
	w.Send(v.Machine, w.Righting(v, game.Vec{Z: 1}))
}

// Righting returns the command that sets a vehicle on its wheels where it lies.
func (w *Watchers) Righting(v *scene.Vehicle, up game.Vec) game.Command {
	return game.Command{
		Do: game.DoRight, Vehicle: v.ID, Up: up,
		Pos: game.Vec{X: v.Pos.X, Y: v.Pos.Y, Z: w.Settings.FlipLift},
		Vel: game.Vec{Z: -w.Settings.FlipDrop},
	}
}
