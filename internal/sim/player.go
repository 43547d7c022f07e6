package sim

import (
	"fmt"
	"slices"

	"github.com/winch/winch/game"
)

const playerSpeed = 25

// player is someone who goes to look at a team for a while, and then at another.
type player struct {
	id       string
	pos      game.Vec
	watching *unit
	offset   game.Vec // from the unit
	stay     float64  // seconds still to spend beside it
}

func newPlayer(i int, pos game.Vec) *player { return &player{id: fmt.Sprintf("p%d", i+1), pos: pos} }

func (m *Match) roam(p *player) {
	if len(m.teams) == 0 {
		return
	}
	if p.stay <= 0 || p.watching.team.disbanded {
		// A stuck team draws the eye, so half of the visits go to one.
		teams := slices.DeleteFunc(slices.Clone(m.teams), func(t *team) bool { return !t.leader().faulty() })
		if len(teams) == 0 || m.rng.chance(0.5) {
			teams = m.teams
		}
		p.watching, p.stay = pick(m.rng, teams).leader(), m.rng.between(180, 600)
		p.offset = game.Heading(m.rng.between(0, 360)).Scale(m.rng.between(30, 130))
	}
	to := p.watching.pos.Add(p.offset)
	if d := p.pos.Dist(to); d > playerSpeed {
		to = p.pos.Lerp(to, playerSpeed/d)
	} else {
		p.stay--
	}
	p.pos = to
}
