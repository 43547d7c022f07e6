// Package match plays the simulator against the engine or a baseline, and records the session, the logs and a page.
package match

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/sim"
	"github.com/winch/winch/session"
)

// Output says what to keep of a match.
type Output struct {
	// Dir gets session.jsonl and a log for each machine.
	Dir string
	// Page gets the report on those logs, with the teams' tracks and a picture of each incident.
	Page io.Writer
}

// Answerer is winch's end of a session: a [session.Session], or a host's link to a sidecar.
type Answerer interface {
	Answer(session.Message) (session.Answer, error)
}

// Play plays a match against the engine.
func Play(setup sim.Setup, options engine.Options, out Output) (sim.Score, error) {
	return PlayOn(context.Background(), session.New(engine.Options{}), setup, options, out)
}

// PlayOn plays a match as a host of winch, and ends it early if the context ends. The options reach
// winch in the world. If they have OBSERVE on, the mission steers its own teams, which would else get no orders.
func PlayOn(ctx context.Context, winch Answerer, setup sim.Setup, options engine.Options, out Output) (sim.Score, error) {
	folded, err := options.Fold(game.World{Name: setup.Terrain.Name})
	if err != nil {
		return sim.Score{}, err
	}
	setup.Waypoints = setup.Waypoints || folded.Settings["OBSERVE"] == true
	m := sim.New(setup)
	world := m.World()
	world.Seed, world.Settings = folded.Seed, folded.Settings
	_, err = winch.Answer(session.Message{World: &world})
	if refused, ok := errors.AsType[*session.LineError](err); ok {
		err = fmt.Errorf("the terrain's %w", refused.Err)
	}
	if err != nil {
		return sim.Score{}, err
	}

	r := newRecording(out)
	err = r.start(world)
	if err == nil {
		err = m.Play(func(frame game.Frame) ([]game.Command, error) {
			if ctx.Err() != nil {
				m.EndEarly()
			}
			answer, err := winch.Answer(session.Message{Frame: &frame})
			if err != nil {
				return nil, err
			}
			return answer.Commands, r.record(frame, answer.Result)
		})
	}
	score := m.Score()
	err = errors.Join(err, r.close())
	if err == nil && out.Page != nil {
		err = r.page.write(out.Page, setup.Terrain, score)
	}
	return score, err
}
