package adaptive

import "github.com/winch/winch/game"

// right sets a vehicle on its wheels, square to the ground.
func right(p *Policy, m *mover) act {
	if !p.Settings.AutoFlip || m.ailment != game.CauseFlipped {
		return nil
	}
	return p.once(m, 2*settleSecs, func() {
		if !p.unflip.Righted(m.hull) && !crowded(p, m) {
			p.send(m, p.unflip.Righting(m.hull, m.normal()))
			p.LogTeam(m.hull.Machine, m.team.Team.Team, game.Event{Kind: game.EventAutoFlip, Class: m.class(), Vehicle: m.id})
		}
	})
}

// crowded reports whether a player stands so near a vehicle that moving it could crush him.
func crowded(p *Policy, m *mover) bool {
	near := p.PlayerNear(m.pos, p.Settings.PlayerClearance)
	if near {
		p.holdBack(m)
	}
	return near
}

func swapDriver(p *Policy, m *mover) act {
	if m.crewless() {
		return nil
	}
	return p.once(m, 2*settleSecs, func() {
		p.send(m, game.Command{Do: game.DoSwapDriver})
		p.logLocal(m.team, game.Event{Kind: game.EventDriverSwap})
	})
}

func remount(p *Policy, m *mover) act {
	return p.once(m, boardingSecs+p.Settings.StartSecs, func() { p.send(m, game.Command{Do: game.DoRemount}) })
}
