package sidecar

import (
	"cmp"
	"maps"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// missionSettings are the settings of a mission, and what they were made of. The
// engine gets them only through worlds and frames, so a recording has them all.
type missionSettings struct {
	world   string
	options *engine.Options
	// own are the host's settings, and folded are those in force that differ from the defaults.
	own, folded map[string]any
}

// foldSettings returns a host's world with the operator's options written into it.
func foldSettings(world game.World, options *engine.Options) (missionSettings, game.World, error) {
	folded, err := options.Fold(world)
	return missionSettings{world.Name, options, world.Settings, folded.Settings}, folded, err
}

func (s missionSettings) policy() string {
	policy, _ := s.folded["POLICY"].(string)
	return cmp.Or(policy, string(engine.Reference))
}

func (s missionSettings) observing() bool { return s.folded["OBSERVE"] == true }

// forFrame writes the settings into a frame if they have changed, by new options
// or by the host's own in that frame. It returns those that hold once the engine has taken the frame.
func (s missionSettings) forFrame(frame *game.Frame, options *engine.Options) (missionSettings, error) {
	own := frame.Settings
	if len(own) == 0 && options == s.options {
		return s, nil
	}
	if len(own) == 0 {
		own = s.own
	}
	next, _, err := foldSettings(game.World{Name: s.world, Settings: own}, options)
	if err != nil {
		return s, err
	}
	frame.Settings = nil
	if !maps.Equal(next.folded, s.folded) {
		frame.Settings = maps.Clone(next.folded)
		frame.Settings["OBSERVE"] = next.observing() // since an empty map would mean no change
	}
	return next, nil
}
