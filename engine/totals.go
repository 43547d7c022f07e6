package engine

import (
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// totals keeps the counts of the WASPSCALE line. They are taken from the
// events, so they agree with the log under any policy.
type totals struct {
	world                            string
	dispatches, arrivals, recoveries int
	// teamSecs is the time watched, summed over the teams, up to the frame at last.
	teamSecs float64
	last     game.Opt[float64]
	pass     scene.Pass
}

func (t *totals) step(s *scene.Scene) {
	for i := range s.Events {
		switch e := &s.Events[i]; {
		case e.Kind == game.EventDispatch:
			t.dispatches++
		case e.Kind == game.EventArrived:
			t.arrivals++
		case e.Machine == game.Server && (e.Kind == game.EventFired || e.Kind == game.EventAutoFlip):
			t.recoveries++ // as in the mission, whose server never hears of a headless client's
		}
	}
	t.teamSecs += float64(len(s.Teams)) * s.Since(t.last.Or(s.T))
	t.last = game.Some(s.T)

	due := t.pass.Due(s, s.Settings.TotalsPeriod)
	if !due || s.Settings.TotalsPeriod == 0 {
		return
	}
	e := game.Event{Kind: game.EventTotals, World: t.world, Dispatches: t.dispatches, Arrivals: t.arrivals, Recoveries: t.recoveries}
	if Policy(s.Settings.Policy) != Reference { // whose line is the mission's
		e.Elapsed = t.teamSecs
	}
	s.Log(game.Server, e)
}
