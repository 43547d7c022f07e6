package executor

import "github.com/winch/winch/game"

// governor keeps a team in the limited speed mode while the ground is steep or it has strikes.
type governor struct {
	// limited is the speed mode last chosen, and sent the last that was not withheld.
	limited, sent bool
	steep         bool // what the ground counts as
	// changing is when the ground began to differ from what it counts as.
	changing game.Opt[float64]
}

func (x *Executor) govern(t *team) {
	g := &t.governor
	steep, since := t.Ground() < x.Settings.SlopeZ, g.changing.Or(x.T)
	if steep == g.steep || x.Since(since) >= x.Settings.GradeDwell {
		g.steep, g.changing = steep, game.Opt[float64]{}
	} else {
		g.changing = game.Some(since)
	}

	limited := g.steep || t.Strikes > 0
	if limited == g.limited {
		return
	}
	g.limited = limited
	if !x.Observing() {
		g.sent = limited
	}
	mode := game.GearFull
	if limited {
		mode = game.GearLimited
	}
	x.SendTeam(t.Team, game.Command{Do: game.DoGear, Gear: mode})
}
