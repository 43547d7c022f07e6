package game

import (
	"cmp"
	"fmt"
)

// Command is something for the host to do. Which fields it uses depends on Do.
type Command struct {
	// ID counts up from 1 within a mission.
	ID int
	Do Action
	// Machine is the one that must carry the command out.
	Machine string
	// Until is the game time after which the host must drop it. It is set only
	// if Do moves something.
	Until float64

	// Team, Vehicle and Player are the ID of whatever the command is for.
	Team, Vehicle, Player string

	Pos, Up, Vel Vec
	// Dir is in degrees clockwise from north.
	Dir Opt[float64]
	// Speed is in metres a second.
	Speed float64
	Gear  Gear
	Route []Vec
	// Seq counts a team's orders, and Tier is how many strikes it has for being stuck.
	Seq, Tier  int
	Mode, Town string
	Text       string
	Rays       []Ray
	// Dirs has the hull's heading at each point of Route.
	Dirs []float64
}

// String describes the command for a person, as in "#7 reverse v1 at 6 m/s". The wording may change.
func (c Command) String() string {
	head := fmt.Sprintf("#%d %s %s", c.ID, c.Do, cmp.Or(c.Vehicle, c.Team, c.Player))
	switch c.Do {
	case DoOrder:
		return fmt.Sprintf("%s to %s, tier %d", head, c.Town, c.Tier)
	case DoDetour:
		return fmt.Sprintf("%s, points: %d", head, len(c.Route))
	case DoTow:
		return fmt.Sprintf("%s at %g m/s, points: %d", head, c.Speed, len(c.Route))
	case DoReverse, DoHop:
		return fmt.Sprintf("%s at %g m/s", head, c.Speed)
	case DoBackOff, DoPlace, DoRight:
		return fmt.Sprintf("%s to [%.1f, %.1f]", head, c.Pos.X, c.Pos.Y)
	case DoGear:
		return fmt.Sprintf("%s to %s", head, c.Gear)
	case DoNotify:
		return fmt.Sprintf("%s: %q", head, c.Text)
	case DoProbe:
		return fmt.Sprintf("%s, rays: %d", head, len(c.Rays))
	default:
		return head
	}
}

// Action is the kind of a command.
type Action string

// The actions, each with the fields of Command that it uses.
const (
	// DoOrder sends Team along Route to Town at Pos. It also has Seq, Mode and Tier.
	DoOrder Action = "order"
	// DoDetour has Team drive through Route and then go on with its own task.
	DoDetour Action = "detour"
	// DoRelease takes Team off its present task.
	DoRelease Action = "release"
	// DoRecycle says that the host may disband and replace Team.
	DoRecycle Action = "recycle"
	// DoRemount orders the members of Team who are on foot back aboard.
	DoRemount Action = "remount"
	// DoSwapDriver moves an AI crewman to the driver's seat of Vehicle.
	DoSwapDriver Action = "swap_driver"
	// DoStop zeroes the velocity of Vehicle.
	DoStop Action = "stop"
	// DoReverse sets the velocity of Vehicle to Speed backwards.
	DoReverse Action = "reverse"
	// DoBackOff asks the driver of Vehicle to go to Pos and then on with his order.
	DoBackOff Action = "back_off"
	// DoHop sets the upward velocity of Vehicle to Speed.
	DoHop Action = "hop"
	// DoPlace teleports Vehicle, or else the leader of Team, to Pos, upright, at
	// rest and facing Dir if that is given.
	DoPlace Action = "place"
	// DoRegroup has the members of Team who are on foot follow the leader.
	DoRegroup Action = "regroup"
	// DoGear sets the speed mode of Team to Gear.
	DoGear Action = "gear"
	// DoRight sets Vehicle on its wheels, with Pos, Up and Vel.
	DoRight Action = "right"
	// DoNotify shows Text to Player alone.
	DoNotify Action = "notify"
)

// The actions that a host gets only if its [World] lists them in Can.
const (
	// DoReplan has the driver of Team drop his plan and take up his own task
	// afresh, with any waypoint that he gave up. Nothing is moved.
	DoReplan Action = "replan"
	// DoProbe casts Rays, which pass through Vehicle and its crew. The host
	// answers with a [Probe] in a later frame.
	DoProbe Action = "probe"
	// DoTow moves Vehicle by script along Route at Speed, facing Dirs, and then
	// lets its driver go on as after DoReplan. DoStop ends it.
	DoTow Action = "tow"
)

// Moves reports whether the action moves something, and so does harm if it comes late.
func (a Action) Moves() bool {
	switch a {
	case DoDetour, DoSwapDriver, DoStop, DoReverse, DoBackOff, DoHop, DoPlace, DoRight, DoTow:
		return true
	default:
		return false
	}
}

// Gear is a team's speed mode.
type Gear string

// The speed modes.
const (
	GearLimited Gear = "LIMITED"
	GearFull    Gear = "FULL"
)
