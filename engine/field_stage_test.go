package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

// host is a way of reporting the same world.
type host struct {
	mode   game.Mode
	period float64
	// bare hosts leave out vel and dir, and add noise of up to half a metre.
	bare bool
}

var hosts = []host{
	{game.ModeTowns, 1, false}, {game.ModeWaypoint, 1, false},
	{game.ModeTowns, 0.2, true}, {game.ModeWaypoint, 0.2, false},
	{game.ModeTowns, 5, false}, {game.ModeWaypoint, 5, true}, {game.ModeWaypoint, 1, true},
}

// field is a stage with a road along the x axis to town A, on which vehicles
// follow scripts whatever they are told.
type field struct {
	*stage
	host
	noise *rand.Rand
	// scripts has, by the vehicle's index, where it is at each time.
	scripts map[int]script
	// each is called before every frame, and answer with each command.
	each   func(t float64)
	answer func(game.Command)
	// dir, unless nil, is where the first vehicle faces at each time, however it moves.
	dir func(t float64) float64
}

type script func(t float64) game.Vec

func road(from, to game.Vec) (r game.Road) {
	n := math.Ceil(from.Dist(to) / 25)
	for i := 0.0; i <= n; i++ {
		r.Points = append(r.Points, terrain.Rounded(from.Lerp(to, i/n)))
	}
	return r
}

func newField(t *testing.T, h host, policy engine.Policy) *field {
	f := &field{stage: newStage(t, set{"POLICY": string(policy)}), host: h, noise: rand.New(rand.NewPCG(1, 2)), scripts: map[int]script{}}
	f.world.Roads = []game.Road{road(xy(-1000, 0), xy(5000, 0))}
	f.send(f.team, stand(0, 0))
	if !h.bare {
		f.hull.Dir = 90
	}
	return f
}

// plain returns a field of the adaptive policy whose host steers, sends a frame a second, and can do the given things.
func plain(t *testing.T, can ...game.Action) *field {
	f := newField(t, hosts[1], engine.Adaptive)
	f.world.Can = can
	return f
}

// onEveryHost runs a test of the adaptive policy on each kind of host.
func onEveryHost(t *testing.T, test func(*field)) { onHosts(t, engine.Adaptive, hosts, test) }

func onHosts(t *testing.T, policy engine.Policy, hosts []host, test func(*field)) {
	for _, h := range hosts {
		t.Run(fmt.Sprint(policy, h), func(t *testing.T) { test(newField(t, h, policy)) })
	}
}

func underBothPolicies(t *testing.T, test func(*field)) {
	onEveryHost(t, test)
	onHosts(t, engine.Reference, hosts[:2], test)
}

func inMode(mode game.Mode) []host {
	return slices.DeleteFunc(slices.Clone(hosts), func(h host) bool { return h.mode != mode })
}

// send has a team make for town A, with its leader's vehicle on a script.
func (f *field) send(t *game.Team, s script) {
	f.aim(t, "A")
	f.scripts[slices.IndexFunc(f.frame.Vehicles, func(v game.Vehicle) bool { return v.ID == t.Leader.Vehicle })] = s
}

func (f *field) aim(t *game.Team, town string) {
	t.Target = town
	if f.mode != game.ModeTowns {
		i := slices.IndexFunc(f.world.Towns, func(t game.Town) bool { return t.ID == town })
		t.Target, t.Mode, t.Goal = "", f.mode, game.Some(f.world.Towns[i].Pos)
	}
}

func (f *field) join(id string, s script) (*game.Team, *game.Vehicle) {
	t, v := f.addTeam(id)
	v.Dir = f.hull.Dir
	f.send(t, s)
	return t, v
}

func stand(x, y float64) script { return func(float64) game.Vec { return xy(x, y) } }

// driveTo goes along the road at 10 m/s, and stops at x at a time.
func driveTo(x, when float64) script {
	return func(t float64) game.Vec { return xy(x-10*max(0, when-t), 0) }
}

// leaveAt stands at x until a time, and then drives on.
func leaveAt(x, when float64) script {
	return func(t float64) game.Vec { return xy(x+10*max(0, t-when), 0) }
}

// follow goes through some corners at a steady speed.
func follow(speed float64, corners ...game.Vec) script {
	return func(t float64) game.Vec {
		left := speed * t
		for i := 1; i < len(corners); i++ {
			leg := corners[i-1].Dist(corners[i])
			if left <= leg {
				return corners[i-1].Lerp(corners[i], left/leg)
			}
			left -= leg
		}
		return corners[len(corners)-1]
	}
}

// play sends frames up to and including a time.
func (f *field) play(end float64) {
	f.Helper()
	for t := f.next(); t <= end; t = f.next() {
		if f.each != nil {
			f.each(t)
		}
		for i := range f.frame.Vehicles {
			if s := f.scripts[i]; s != nil {
				f.report(&f.frame.Vehicles[i], s, t)
			}
		}
		if f.dir != nil {
			f.hull.Dir = f.dir(t)
		}
		f.at(t)
		f.frame.Refused, f.frame.Owners, f.frame.Roads, f.frame.Settings = nil, nil, nil, nil
		for _, c := range f.answers[len(f.answers)-1].Commands {
			if f.answer != nil {
				f.answer(c)
			}
		}
	}
}

func (f *field) next() float64 {
	if f.engine == nil {
		return 0
	}
	return math.Round((f.frame.T+f.period)*10) / 10
}

func (f *field) report(v *game.Vehicle, s script, t float64) {
	v.Pos = s(t)
	if f.bare {
		v.Pos = v.Pos.Add(xy(f.noise.Float64()-0.5, f.noise.Float64()-0.5))
	} else {
		v.Vel = s(t + 0.1).Sub(v.Pos).Scale(10)
	}
	if v.Vel != (game.Vec{}) {
		v.Dir = math.Atan2(v.Vel.X, v.Vel.Y) * 180 / math.Pi
	}
	for i := range f.frame.Teams {
		if leader := &f.frame.Teams[i].Leader; leader.Vehicle == v.ID {
			leader.Pos = v.Pos
		}
	}
}

// obeyTeleports has the first vehicle stand wherever it is placed.
func (f *field) obeyTeleports() {
	f.answer = func(c game.Command) {
		if c.Do == game.DoPlace {
			f.scripts[0] = stand(c.Pos.X, c.Pos.Y)
		}
	}
}

// moves returns the commands that move something, and their times.
func (f *field) moves() (found []game.Command, when times) {
	for _, a := range f.answers {
		for _, c := range a.Commands {
			if c.Do.Moves() {
				found, when = append(found, c), append(when, a.t)
			}
		}
	}
	return found, when
}

// leftAlone checks that nothing was struck or moved.
func (f *field) leftAlone() {
	f.Helper()
	if moves, when := f.moves(); len(moves) > 0 {
		f.Errorf("at %v: %+v", when[0], moves[0])
	}
	f.logged(game.EventStrike)
}

// found checks that the first command to move something comes within a span of time.
func (f *field) found(from, to float64) {
	f.Helper()
	if moves, when := f.moves(); len(moves) == 0 {
		f.Error("it was never found")
	} else if when[0] < from || when[0] > to {
		f.Errorf("want a command from %v to %v, got at %v: %+v", from, to, when[0], moves[0])
	}
}

// placed returns the teleports, of which there must be one.
func (f *field) placed() ([]game.Command, times) {
	f.Helper()
	found, when := f.commands(game.DoPlace)
	if len(found) == 0 {
		f.Fatal("nothing was placed")
	}
	return found, when
}

// causes returns those that were logged, in order.
func (f *field) causes() []string {
	return fieldOf(f.events(game.EventCause), func(e game.Event) string { return e.Reason })
}

func (f *field) check(ok bool, format string, args ...any) {
	f.Helper()
	if !ok {
		f.Errorf(format, args...)
	}
}

// nearestRoute returns how near a team's last route, driven in straight lines, comes to p. It is 0 if it has none.
func (f *field) nearestRoute(team string, p game.Vec) (nearest float64) {
	for _, a := range f.answers {
		for _, c := range a.Commands {
			if c.Team != team || len(c.Route) == 0 {
				continue
			}
			nearest = math.Inf(1)
			for i := 1; i < len(c.Route); i++ {
				nearest = min(nearest, p.Dist(p.Onto(c.Route[i-1], c.Route[i])))
			}
		}
	}
	return nearest
}

// enlist gives the first team one more vehicle.
func (f *field) enlist(id string, s script) {
	f.scripts[len(f.frame.Vehicles)] = s
	f.addVehicle(id).Dir = f.hull.Dir
	f.team.Vehicles = append(f.team.Vehicles, id)
}

// movedOnly checks that commands went to one vehicle and no other.
func (f *field) movedOnly(id string) {
	f.Helper()
	moves, _ := f.moves()
	moves = slices.DeleteFunc(moves, func(c game.Command) bool { return c.Do == game.DoDetour && "v"+c.Team == id })
	f.equal("vehicles", slices.Compact(fieldOf(moves, func(c game.Command) string { return c.Vehicle })), []string{id})
}

// actions returns the kinds of command that were sent, in order, with each run of one kind given once.
func (f *field) actions() (all []game.Action) {
	for _, a := range f.answers {
		all = append(all, fieldOf(a.Commands, func(c game.Command) game.Action { return c.Do })...)
	}
	return slices.Compact(slices.DeleteFunc(all, func(do game.Action) bool { return do == game.DoOrder }))
}

// firstSent checks that a kind of command was first sent within a span of time.
func (f *field) firstSent(do game.Action, from, to float64) {
	f.Helper()
	_, when := f.commands(do)
	f.check(len(when) > 0 && when[0] >= from && when[0] <= to, "want the first %s from %v to %v, got them at %v", do, from, to, when)
}

// stopAt comes along the road and stops at 0 at 30 s, and then is where the script says, by the seconds since.
func stopAt(then script) script {
	return func(t float64) game.Vec { return driveTo(0, 30)(t).Add(then(max(0, t-30))) }
}

// drift moves along the road at a steady speed.
func drift(speed float64) script { return func(t float64) game.Vec { return xy(speed*t, 0) } }

func east(float64) float64 { return 90 }

// bridge lays a bridge over a part of the road, with nodes only so often.
func (f *field) bridge(from, to, nodeGap float64) {
	deck := game.Road{Water: true}
	for x := from; x <= to; x += nodeGap {
		deck.Points = append(deck.Points, xy(x, 0))
	}
	f.world.Roads = []game.Road{road(xy(-3000, 0), xy(from, 0)), deck, road(xy(to, 0), xy(5000, 0))}
}

// destinations returns every point that a vehicle or team was sent to.
func (f *field) destinations() (points []game.Vec) {
	moves, _ := f.moves()
	for _, c := range moves {
		points = append(points, c.Route...)
		if c.Do == game.DoBackOff || c.Do == game.DoPlace {
			points = append(points, c.Pos)
		}
	}
	return points
}

// ends returns the kinds of the events that ended incidents.
func (f *field) ends() (kinds []game.EventKind) {
	for _, a := range f.answers {
		for _, e := range a.Events {
			if e.Kind == game.EventFreed || e.Kind == game.EventEnded {
				kinds = append(kinds, e.Kind)
			}
		}
	}
	return kinds
}
