package engine

import (
	"github.com/winch/winch/engine/internal/adaptive"
	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/executor"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/engine/internal/unflip"
	"github.com/winch/winch/game"
)

// Policy names a set of rules for finding and freeing stuck teams.
type Policy string

// The policies.
const (
	// Reference is the recovery system of the WASP Warfare mission, rule for rule.
	Reference Policy = "reference"
	// Adaptive notices a fault in seconds, names its cause, tries the least
	// intrusive remedy that fits, and remembers the place.
	Adaptive Policy = "adaptive"
)

// policy is the layers of a Policy, joined.
type policy struct {
	step func()
	// stop ends whatever is under way, as another policy takes over.
	stop     func()
	places   func() []game.Place
	statuses func() []game.Status
}

// builders has one for each word that the setting POLICY takes.
var builders = map[Policy]func(s *scene.Scene, seed uint64, places []game.Place) policy{Reference: reference, Adaptive: adapting}

func reference(s *scene.Scene, seed uint64, places []game.Place) policy {
	c, x, w := commander.New(s, seed), executor.New(s), unflip.New(s)
	return policy{
		step: func() {
			x.Step(c.Step())
			w.Step()
		},
		stop:     func() {},
		places:   func() []game.Place { return places },
		statuses: c.Statuses,
	}
}

func adapting(s *scene.Scene, seed uint64, places []game.Place) policy {
	p := adaptive.New(s, seed, places)
	return policy{step: p.Step, stop: p.Stop, places: p.Places, statuses: p.Statuses}
}
