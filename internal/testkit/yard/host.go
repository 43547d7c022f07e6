package yard

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/winch/winch/game"
)

// The sizes of some hulls.
var (
	CarSize   = game.Size{Length: 4.4, Width: 2}
	TruckSize = game.Size{Length: 7.4, Width: 2.5}
	TankSize  = game.Size{Length: 7, Width: 3.4}
)

// Vehicle is a vehicle with its driver, in a team of its own with the same ID.
type Vehicle struct {
	game.Vehicle
	Goal game.Vec
	// Parked drivers do not drive. A tow cures that.
	Parked bool

	tow *tow
}

// Box returns the hull, less the skin by which a host lets it touch things.
func (v *Vehicle) Box() Box {
	const skin = 0.15
	return Box{v.Pos, v.Dir, v.Size.Length - 2*skin, v.Size.Width - 2*skin, 2, game.HitVehicle}
}

// Arrived reports whether the vehicle is at its goal.
func (v *Vehicle) Arrived() bool { return v.Pos.Dist(v.Goal) < 30 }

// Towed reports whether a tow is under way.
func (v *Vehicle) Towed() bool { return v.tow != nil }

type tow struct {
	game.Command
	// at counts the route's points that have been passed, with a fraction.
	at float64
	// under has what the hull started on, and wet is set until it has left the water that it started in.
	under []Box
	wet   bool
}

// Host plays a field, a second at a time.
type Host struct {
	Field
	Vehicles []*Vehicle
	Players  []game.Player
	T        float64
	// Unseen boxes stop a hull, but no ray.
	Unseen []Box
	// Lag is how many more frames than one an answer takes.
	Lag int
	// Refuse, if set, gives the reason for which a command is refused, if it is.
	Refuse func(game.Command) string

	// Commands are all that the host has been sent, and Faults those that broke the protocol's rules.
	Commands []game.Command
	Faults   []error
	// Rays counts those cast, and Blocked the tows that ran into something.
	Rays, Blocked int

	answers map[float64][]game.Probe
	refused []game.Refusal
}

// Refusing returns a Refuse that refuses every command of a kind.
func Refusing(do game.Action, reason string) func(game.Command) string {
	return func(c game.Command) string {
		if c.Do == do {
			return reason
		}
		return ""
	}
}

// Add adds a vehicle that faces north, with its goal 200 m that way. A tank's size makes it a tank.
func (h *Host) Add(size game.Size, x, y float64) *Vehicle {
	v := &Vehicle{Goal: game.Vec{X: x, Y: y + 200}}
	v.Vehicle = game.Vehicle{ID: fmt.Sprint("v", len(h.Vehicles)+1), Class: "Car", Kind: game.KindCar, Pos: game.Vec{X: x, Y: y}, Size: size}
	if size == TankSize {
		v.Kind = game.KindTank
	}
	h.Vehicles = append(h.Vehicles, v)
	return v
}

// World returns the world of a host that can probe, tow and replan.
func World() game.World {
	return game.World{Name: "Yard", Can: []game.Action{game.DoReplan, game.DoProbe, game.DoTow}}
}

// Frame returns the present frame.
func (h *Host) Frame() game.Frame {
	f := game.Frame{T: h.T, Players: h.Players, Probes: h.answers[h.T], Refused: h.refused}
	delete(h.answers, h.T)
	h.refused = nil
	for _, v := range h.Vehicles {
		v.Water = h.Wet(v.Pos)
		f.Vehicles = append(f.Vehicles, v.Vehicle)
		team := game.Team{ID: v.ID, Side: game.West, Mode: game.ModeWaypoint, Leader: game.Leader{Class: "Crewman", Pos: v.Pos, Vehicle: v.ID, Water: v.Water}}
		if !v.Arrived() {
			team.Goal = game.Some(v.Goal)
		}
		f.Teams = append(f.Teams, team)
	}
	return f
}

// Count returns how many commands of a kind the host has been sent.
func (h *Host) Count(do game.Action) (n int) {
	for _, c := range h.Commands {
		if c.Do == do {
			n++
		}
	}
	return n
}

// Obey carries out the answer to a frame, and plays on for a second.
func (h *Host) Obey(commands []game.Command) {
	const steps = 10
	rays := map[string]int{}
	for _, c := range commands {
		h.Commands = append(h.Commands, c)
		rays[c.Vehicle] += len(c.Rays)
		if rays[c.Vehicle] > game.MaxRays {
			h.Faults = append(h.Faults, fmt.Errorf("command %d: too many rays", c.ID))
		}
		h.obey(c)
	}
	for _, v := range h.Vehicles {
		v.Vel = game.Vec{}
	}
	for range steps {
		for _, v := range h.Vehicles {
			before := v.Pos
			h.move(v, 1.0/steps)
			v.Vel = v.Pos.Sub(before).Scale(steps)
		}
	}
	h.T++
}

func (h *Host) obey(c game.Command) {
	if h.Refuse != nil && h.Refuse(c) != "" {
		h.refused = append(h.refused, game.Refusal{ID: c.ID, Reason: h.Refuse(c)})
		return
	}
	i := slices.IndexFunc(h.Vehicles, func(v *Vehicle) bool { return v.ID == c.Vehicle })
	if i < 0 {
		return
	}
	switch v := h.Vehicles[i]; c.Do {
	case game.DoProbe:
		if h.answers == nil {
			h.answers = map[float64][]game.Probe{}
		}
		due := h.T + 1 + float64(h.Lag)
		h.answers[due] = append(h.answers[due], game.Probe{ID: c.ID, Hits: h.Cast(c.Rays, h.hulls(v, 150)...)})
		h.Rays += len(c.Rays)
	case game.DoTow:
		if err := Drivable(c, v.Vehicle); err != nil {
			h.Faults = append(h.Faults, fmt.Errorf("command %d: %w", c.ID, err))
			return
		}
		v.tow = &tow{Command: c, wet: h.Wet(v.Pos)}
		for _, b := range h.Boxes {
			if b.Covers(v.Pos) {
				v.tow.under = append(v.tow.under, b)
			}
		}
	case game.DoStop:
		v.tow = nil
	case game.DoPlace:
		v.tow, v.Pos, v.Dir = nil, c.Pos, c.Dir.Or(v.Dir)
		if h.Wet(v.Pos) || h.touches(v, v.Box(), nil) {
			h.Faults = append(h.Faults, fmt.Errorf("command %d: the landing is not free", c.ID))
		}
	default:
	}
}

// hulls returns the boxes of the other vehicles within a distance.
func (h *Host) hulls(v *Vehicle, distance float64) (boxes []Box) {
	for _, other := range h.Vehicles {
		if other != v && !other.Arrived() && other.Pos.Dist(v.Pos) < distance {
			boxes = append(boxes, other.Box())
		}
	}
	return boxes
}

func (h *Host) touches(v *Vehicle, hull Box, but []Box) bool {
	hits := func(b Box) bool { return b.What != game.HitWater && hull.Overlaps(b) && !slices.Contains(but, b) }
	return slices.ContainsFunc(h.Boxes, hits) || slices.ContainsFunc(h.Unseen, hits) || slices.ContainsFunc(h.hulls(v, 15), hits)
}

func (h *Host) move(v *Vehicle, secs float64) {
	const speed = 8
	if v.tow != nil {
		h.moveTowed(v, secs)
		return
	}
	if v.Parked || v.Arrived() || h.Wet(v.Pos) {
		return
	}
	// He closes up to what is ahead in ever smaller steps.
	for _, step := range []float64{speed * secs, speed * secs / 8} {
		next := v.Box()
		lock := step / v.Size.Length * 180 / math.Pi
		next.Dir += min(max(math.Remainder(bearing(v.Goal.Sub(v.Pos))-v.Dir, 360), -lock), lock)
		next.Pos = next.Pos.Add(game.Heading(next.Dir).Scale(step))
		whole := Box{next.Pos, next.Dir, v.Size.Length, v.Size.Width, 2, game.HitVehicle}
		if !h.touches(v, whole, nil) {
			v.Pos, v.Dir = next.Pos, math.Mod(next.Dir+360, 360)
			return
		}
	}
}

func (h *Host) moveTowed(v *Vehicle, secs float64) {
	t, last := v.tow, len(v.tow.Route)-1
	for left := t.Speed * secs; left > 1e-9 && int(t.at) < last; {
		i := int(t.at)
		length := max(t.Route[i].Dist(t.Route[i+1]), 0.4)
		step := min(left, (float64(i+1)-t.at)*length)
		t.at, left = t.at+step/length+1e-12, left-step
	}
	i := min(int(t.at), last-1)
	next, share := v.Box(), t.at-float64(i)
	next.Pos = t.Route[i].Lerp(t.Route[i+1], share)
	next.Dir = t.Dirs[i] + share*math.Remainder(t.Dirs[i+1]-t.Dirs[i], 360)
	t.wet = t.wet && h.Wet(next.Pos)
	if h.touches(v, next, t.under) || h.Wet(next.Pos) && !t.wet {
		h.Blocked++
		h.refused = append(h.refused, game.Refusal{ID: t.ID, Reason: "blocked"})
		v.tow = nil
		return
	}
	v.Pos, v.Dir = next.Pos, math.Mod(next.Dir+360, 360)
	if int(t.at) == last {
		v.tow, v.Parked = nil, false
	}
}

// Drivable returns an error if a tow breaks the protocol's rules for a vehicle.
func Drivable(c game.Command, v game.Vehicle) error {
	switch {
	case len(c.Route) < 2 || len(c.Dirs) != len(c.Route):
		return errors.New("it needs two points, each with its heading")
	case c.Speed <= 0 || c.Speed > 6:
		return fmt.Errorf("its speed is %v", c.Speed)
	case c.Route[0].Dist(v.Pos) > 3 || math.Abs(math.Remainder(c.Dirs[0]-v.Dir, 360)) > 35:
		return errors.New("it does not start where the hull stands")
	}
	total := 0.0
	for i := 1; i < len(c.Route); i++ {
		step, turn := c.Route[i].Sub(c.Route[i-1]), math.Remainder(c.Dirs[i]-c.Dirs[i-1], 360)
		sideways := step.Dot(game.Heading(c.Dirs[i-1] + turn/2).Left())
		spins := v.Kind == game.KindTank && step.Len() == 0
		total += step.Len()
		switch {
		case step.Len() > 2 || total > 150:
			return fmt.Errorf("it is too long at point %d", i)
		case math.Abs(sideways) > 0.03:
			return fmt.Errorf("it slides sideways to point %d", i)
		case !spins && math.Abs(turn)*math.Pi/180 > step.Len()/v.Size.Length:
			return fmt.Errorf("it turns too tightly to point %d", i)
		}
	}
	return nil
}
