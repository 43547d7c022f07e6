package sim

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

// The tests of this package command the simulator themselves, so that its
// physics and its record are checked apart from any policy.

func xy(x, y float64) game.Vec     { return game.Vec{X: x, Y: y} }
func xyz(x, y, z float64) game.Vec { return game.Vec{X: x, Y: y, Z: z} }

// hazardX is where a drill's hazard lies.
const hazardX = 212

// drill is one team on a straight road, ordered from x = 0 to a town at 2000.
type drill struct {
	*testing.T
	*Match
}

// drillSetup puts a hazard on the road. Unless it says otherwise, the hazard is 16 m wide and certain.
func drillSetup(kit *Kit, h Hazard) Setup {
	h.Pos, h.Along = xy(hazardX, 0), xy(1, 0)
	if h.Width == 0 {
		h.Width = 16
	}
	if h.Chance == 0 {
		h.Chance = 1
	}
	towns := []game.Town{{ID: "East", Pos: xy(2000, 0)}, {ID: "West", Pos: xy(-2000, 0)}}
	return Setup{
		Terrain: terrain.New("Drill", towns, []game.Road{{Points: []game.Vec{xy(-2000, 0), xy(2000, 0)}}}),
		Length:  1000, Can: Abilities, Hazards: []Hazard{h},
		Teams: []TeamSetup{{Name: "A", Side: game.West, Machine: "hc1", Kit: kit}},
	}
}

func start(t *testing.T, setup Setup) drill {
	d := drill{t, New(setup)}
	for _, team := range d.teams {
		for _, u := range team.units {
			u.facing = xy(1, 0)
		}
		d.obey(game.Command{Do: game.DoOrder, Team: team.id, Machine: "hc1", Town: "East", Pos: xy(2000, 0)})
	}
	return d
}

func newDrill(t *testing.T, kit *Kit, cause Cause) drill {
	return start(t, drillSetup(kit, Hazard{Cause: cause}))
}

// stuck returns a drill whose team has just met its fault.
func stuck(t *testing.T, setup Setup) drill {
	t.Helper()
	d := start(t, setup)
	if d.until(d.lead().faulty) > 900 {
		t.Fatalf("seed %d: no fault at %+v", setup.Seed, setup.Hazards[0])
	}
	return d
}

func (d drill) lead() *unit { return d.teams[0].leader() }

func (d drill) order(town int) {
	d.tell(game.Command{Do: game.DoOrder, Town: d.towns[town].ID, Pos: d.towns[town].Pos})
}

// tell gives the team a command.
func (d drill) tell(c game.Command) {
	c.Team, c.Machine, c.Until = d.teams[0].id, "hc1", d.t
	d.obey(c)
}

// command gives the leader's vehicle one.
func (d drill) command(c game.Command) {
	c.Vehicle, c.Machine, c.Until = d.lead().id, "hc1", d.t
	d.obey(c)
}

// do gives it one that needs at most a position, or a push's speed.
func (d drill) do(do game.Action, pos game.Vec) {
	d.command(game.Command{Do: do, Pos: pos, Speed: 6})
}

func (d drill) tow(legs ...[2]float64) game.Command { return towFrom(d.lead().pose, legs...) }

// towFrom returns a tow. Each leg is metres, negative in reverse, and the degrees that the hull turns left over them.
func towFrom(at pose, legs ...[2]float64) game.Command {
	c := game.Command{Do: game.DoTow, Speed: 5}
	add := func() {
		c.Route = append(c.Route, terrain.Rounded(at.pos))
		c.Dirs = append(c.Dirs, terrain.Round(math.Atan2(at.facing.X, at.facing.Y)/radians(1)))
	}
	add()
	for _, leg := range legs {
		n := max(1, math.Ceil(math.Abs(leg[0])/1.5))
		for range int(n) {
			at = at.rolled(leg[0]/n, radians(leg[1])/n)
			add()
		}
	}
	return c
}

// roundTheWall are the legs of a tow round a drill's wall, from its near side.
var roundTheWall = [][2]float64{{-22, 0}, {8, 45}, {12, 0}, {8, -45}, {10, 0}}

func (d drill) wait(seconds int) {
	for range seconds {
		d.advance()
	}
}

// until returns the seconds that pass until something holds, or 1000.
func (d drill) until(holds func() bool) (seconds int) {
	for ; seconds < 1000 && !holds(); seconds++ {
		d.advance()
	}
	return seconds
}

func (d drill) outcomes(want ...string) {
	d.Helper()
	var got []string
	for _, f := range d.faults {
		got = append(got, f.Outcome)
	}
	if !slices.Equal(got, want) {
		d.Errorf("at %v s and %v, outcomes are %q, want %q", d.t, d.lead().pos, got, want)
	}
}

// refused checks the reasons in the next frame.
func (d drill) refused(want ...string) {
	d.Helper()
	var got []string
	for _, r := range d.observe().Refused {
		got = append(got, r.Reason)
	}
	if !slices.Equal(got, want) {
		d.Errorf("at %v s and %v, refusals are %q, want %q", d.t, d.lead().pos, got, want)
	}
}

// share plays a lively drill on many seeds, and checks how often a trial succeeds.
func share(t *testing.T, setup Setup, low, high float64, trial func(drill) bool) {
	t.Helper()
	const seeds = 120
	n := 0.0
	setup.Lively = true
	for setup.Seed = 0; setup.Seed < seeds; setup.Seed++ {
		d := start(t, setup)
		d.until(d.lead().faulty)
		if d.lead().faulty() && trial(d) {
			n++
		}
	}
	if n/seeds < low || n/seeds > high {
		t.Errorf("it succeeds in %.2f of the trials, want %v to %v", n/seeds, low, high)
	}
}
