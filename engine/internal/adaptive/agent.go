package adaptive

import (
	"github.com/winch/winch/engine/internal/adaptive/places"
	"github.com/winch/winch/engine/internal/adaptive/progress"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// agent is a vehicle, or a team's men on foot.
type agent struct {
	// What its neighbours look at comes first, so that a crowd touches little memory.

	// surveyed is the number of the last survey that found it.
	surveyed int
	queue
	// incident is the open one, and former the last that ended.
	incident, former *incident
	flags
	findings
	intent

	// id is the vehicle's, and empty for the men.
	id   string
	boat bool
	team *team
	// hull is good for one frame. The men have none.
	hull *scene.Vehicle
	// heading is the way that it faces, or its course if the host does not tell that.
	pos, heading game.Vec

	clock
	machine
	suppressions
	commands bucket
	*view
	passing places.Passage
	history
}

// flags are what the frame says of an agent. They are copied because they are asked for again and again, and lie far apart.
type flags struct {
	// leads is set if the team's leader goes with this agent. A boat is never wet.
	leads, wet                      bool
	frozen, combat, waiting, gaveUp bool
}

func flagsOf(t *scene.Team, hull *scene.Vehicle) flags {
	leads := hull == t.Hull
	wet := t.Leader.Water && leads
	if hull != nil {
		wet = hull.Water && hull.Kind != game.KindShip
	}
	return flags{leads, wet, t.Frozen, t.Leader.Combat, t.Waiting, t.GaveUp && leads}
}

// clock is an agent's own time, which runs by its samples and only while the
// game is known to be running it. An agent's other times are by this clock.
type clock struct {
	now float64
	// seen is the game time of the last sample, and sampled is set if this frame brought that.
	seen    game.Opt[float64]
	sampled bool
	// interval is the time between the last two samples, and habit the longest of late.
	interval, habit float64
}

// history is how an agent has moved.
type history struct {
	// extended is set if this sample has extended the trail.
	extended bool
	lastDry  game.Opt[game.Vec]
	// pivot is how it has turned on this spot, and orbit how it has gone round its goal.
	pivot, orbit progress.Turn
	// astray is set if it had left its route when it was at routeChecked.
	astray       bool
	routeChecked game.Vec
	// lostGround is the metres that it has gone backward and not yet made up, and reversing the seconds that it has spent on that.
	lostGround, reversing float64
	trail                 progress.Trail
	track                 progress.Track
}

func (a *agent) class() string {
	if a.hull == nil {
		return a.team.Leader.Class
	}
	return a.hull.Class
}

// crewless reports whether a vehicle has nobody aboard who could drive.
func (a *agent) crewless() bool { return a.hull.Crew.Or(1) == 0 }

// normal returns the terrain's under an agent, as a unit vector.
func (a *agent) normal() game.Vec {
	if a.hull == nil || a.hull.Normal.Z < 0.1 {
		return game.Vec{Z: 1}
	}
	n := a.hull.Normal.Scale(1 / a.hull.Normal.Len())
	n.Z = min(n.Z, 1)
	return n
}

// restart forgets how an agent has fared so far.
func (a *agent) restart() {
	a.track.Restart()
	a.trail.Restart()
	a.orbit, a.lostGround, a.reversing, a.restless = progress.Turn{}, 0, 0, 0
	a.stalled, a.stuckFor = false, 0
	*a.view = view{astern: a.astern, lookedFrom: a.lookedFrom, area: a.area} // what stood behind it may well still do so
}
