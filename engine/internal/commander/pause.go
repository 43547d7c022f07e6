package commander

import (
	"maps"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// checkpoint is what counted against a team when the engine began to only
// observe. No remedy is tried after that, so later failures prove nothing.
type checkpoint struct {
	strikes, failures, seq int
	recycled               bool
	released               *task
	blacklist              blacklist
}

// followPause takes a checkpoint as the engine begins to only observe, and returns to it when the engine acts again.
func (c *Commander) followPause(teams []*Team) {
	if c.observing == c.Observing() {
		return
	}
	c.observing = c.Observing()
	if !c.observing {
		c.sides, c.savedSides = c.savedSides, nil
		for _, t := range teams {
			c.resume(t)
		}
		return
	}
	c.savedSides = map[game.Side]*side{}
	for name, s := range c.sides {
		c.savedSides[name] = s.clone()
	}
	for _, t := range teams {
		t.saved = checkpoint{t.Strikes, t.failures, t.seq, t.recycled, t.released, maps.Clone(t.blacklist)}
	}
}

func (c *Commander) resume(t *Team) {
	saved := t.saved
	t.Strikes, t.failures = min(t.Strikes, saved.strikes), min(t.failures, saved.failures)
	t.recycled, t.released, t.blacklist = saved.recycled, saved.released, saved.blacklist
	t.Order = nil
	if t.seq != saved.seq { // the host never got the last order
		t.target, t.dispatched = scene.NoTown, false
	}
}
