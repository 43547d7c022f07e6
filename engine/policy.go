package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/winch/winch/engine/internal/commander"
	"github.com/winch/winch/engine/internal/executor"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/engine/internal/unflip"
)

// Policy names a set of rules for finding and freeing stuck teams.
type Policy string

// Reference is the recovery system of the WASP Warfare mission, rule for rule.
const Reference Policy = "reference"

// A builder joins the layers of a policy, and returns what runs them on a frame.
type builder func(s *scene.Scene, seed uint64) (step func())

func (p Policy) builder() (builder, error) {
	builders := map[Policy]builder{Reference: reference}
	build, ok := builders[p]
	if !ok {
		return nil, fmt.Errorf("policy %.40q is not one of %v", p, slices.Sorted(maps.Keys(builders)))
	}
	return build, nil
}

func reference(s *scene.Scene, seed uint64) func() {
	c, x, w := commander.New(s, seed), executor.New(s), unflip.New(s)
	return func() {
		x.Step(c.Step())
		w.Step()
	}
}
