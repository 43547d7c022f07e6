package sim

import (
	"flag"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/testkit/testenv"
)

var seeds = flag.Uint64("seeds", 1, "how many matches each policy plays to check the record")

// checkRecord holds the record of faults to the state of a match.
func checkRecord(t *testing.T, m *Match) {
	for _, team := range m.teams {
		for _, u := range team.units {
			if u.disabled() && !u.faulty() || u.fault != nil && u.fault.Lost() < 0 {
				t.Fatalf("at %v, the record of %s is wrong: %+v, %+v", m.t, u.id, u, u.fault)
			}
			for _, solid := range solidsOf(u.nearby) {
				if !team.onFoot() && solid.height > groundClearance && u.hull(u.pose).overlap(solid) > skin+1e-6 {
					t.Fatalf("at %v, %s is in %+v: %+v", m.t, u.id, solid, u)
				}
			}
		}
	}
}

// checkTruth plays a match, in which a leader with somewhere to go gets on unless he has a fault, halts or queues.
func checkTruth(t *testing.T, land *terrain.Terrain, seed uint64, policy engine.Policy) {
	setup, err := Draw(land, seed, 20, 2400)
	if err != nil {
		t.Fatal(err)
	}
	m := New(setup)
	e, err := engine.New(m.World(), engine.Options{Seed: seed, Policy: policy})
	if err != nil {
		t.Fatal(err)
	}
	type mark struct {
		pos game.Vec
		t   float64
	}
	marks := map[*unit]mark{}
	err = m.Play(func(f game.Frame) ([]game.Command, error) {
		checkRecord(t, m)
		for _, team := range m.teams {
			u := team.leader()
			_, going := u.path.aim()
			longHalt := u.haltUntil > m.t+2
			if !going || u.faulty() || longHalt || u.waitsFor != nil || u.helpedUntil > m.t || u.pos.Dist(marks[u].pos) > 25 {
				marks[u] = mark{u.pos, m.t}
			} else if m.t > marks[u].t+90 {
				t.Fatalf("seed %d at %v: %s gets nowhere with no fault: %+v", seed, m.t, u.id, u)
			}
		}
		result, err := e.Step(f)
		return result.Commands, err
	})
	if score := m.Score(); err != nil || score.Freed == 0 || score.Arrivals == 0 || score.Captures == 0 {
		t.Errorf("%v, %+v", err, score.Counts)
	}
}

func TestTruthOnGeneratedMaps(t *testing.T) {
	for seed := range *seeds {
		land := terrain.Generate(seed)
		checkTruth(t, land, seed, engine.Reference)
		checkTruth(t, land, seed, engine.Adaptive)
	}
}

func load(t *testing.T, name string) *terrain.Terrain {
	t.Helper()
	land, err := terrain.Load(testenv.Shared(t, "data/terrain/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return land
}

func TestTruthOnRealMaps(t *testing.T) {
	checkTruth(t, load(t, "chernarus"), 1, engine.Adaptive)
	checkTruth(t, load(t, "takistan"), 1, engine.Reference)
}

func TestNoTeamStartsInTheSea(t *testing.T) {
	land := load(t, "chernarus")
	// Only the coastal towns, so that every base is by the sea.
	land.Towns = slices.DeleteFunc(land.Towns, func(town game.Town) bool {
		height, _ := land.Ground(town.Pos)
		return height > 15
	})
	for seed := range uint64(3) {
		setup, err := Draw(land, seed, 200, 1)
		if err != nil {
			t.Fatal(err)
		}
		if faults := New(setup).faults; len(faults) > 0 {
			t.Errorf("seed %d: %+v", seed, faults[0])
		}
	}
}

// Every fault is ended at once, so that no policy's choice of roads has a say.
func TestFaultsComeInAboutTheRecordedShares(t *testing.T) {
	count, hours := map[Cause]float64{}, 0.0
	for seed := range uint64(4) {
		setup, _ := Draw(terrain.Generate(seed), seed, 20, 7200)
		setup.Waypoints = true
		m := New(setup)
		for m.t < setup.Length {
			m.advance()
			for _, team := range m.teams {
				for _, u := range team.units[:team.Kit.vehicles] {
					if u.vel.Len() > 0 || m.t < u.haltUntil {
						hours += 1.0 / 3600
					}
					if u.faulty() {
						count[u.fault.Cause]++
						m.rescue(u)
					}
				}
			}
		}
	}
	wedges := count[Obstacle] + count[Bellied]
	all := count[Creep] + count[Shuffle] + wedges
	t.Logf("%v in %.0f hours of driving", count, hours)
	for name, got := range map[string]float64{
		"faults an hour": all / hours / 2.5, "creeps": count[Creep] / all / (30.0 / 46),
		"wedges": wedges / all / (9.0 / 46), "shuffles": count[Shuffle] / all / (7.0 / 46),
	} {
		if got < 0.6 || got > 1.5 {
			t.Errorf("%s are %.2f times the recorded figure", name, got)
		}
	}
}

// rescue ends a unit's fault, and puts the unit four points further along its path.
func (m *Match) rescue(u *unit) {
	route := u.path
	u.driver = driver{path: route, passing: u.passing}
	u.up, u.bellied, u.crew, u.dismounted = 1, false, fullCrew, nil
	if route.next+5 < len(route.points) {
		at := route.points[route.next+4]
		u.pose = pose{at, at.Toward(route.points[route.next+5])}
		u.path.next, u.path.swerve = route.next+5, nil
	} else {
		u.path = path{}
	}
	m.free(u.fault, outcomeTeleported)
	u.fault.site = nil
}

// Commands that no sensible policy would send must neither panic the simulator nor fool its record.
func TestTruthUnderRandomCommands(t *testing.T) {
	land := terrain.Generate(1)
	forTeams := []game.Action{game.DoOrder, game.DoDetour, game.DoRelease, game.DoRecycle, game.DoRemount, game.DoRegroup, game.DoGear, game.DoPlace, game.DoReplan}
	forVehicles := []game.Action{game.DoPlace, game.DoSwapDriver, game.DoStop, game.DoReverse, game.DoBackOff, game.DoHop, game.DoRight, game.DoProbe, game.DoTow}
	outcomes := map[string]bool{}
	for seed := range uint64(4) {
		setup, _ := Draw(land, seed, 10, 3600)
		m, rng := New(setup), newRandom(seed, 0)
		err := m.Play(func(game.Frame) ([]game.Command, error) {
			checkRecord(t, m)
			u := pick(rng, pick(rng, m.teams).units)
			near := func() game.Vec {
				around := pick(rng, []game.Vec{u.pos, u.pos, pick(rng, setup.Hazards[:100]).Pos})
				return around.Add(xy(rng.between(-25, 25), rng.between(-25, 25)))
			}
			c := game.Command{
				Do: pick(rng, forTeams), Team: u.team.id, Town: pick(rng, m.towns).ID, Pos: near(), Speed: 6,
				Route: []game.Vec{near(), near()}[:rng.IntN(3)], Rays: []game.Ray{{near(), near()}},
			}
			if rng.chance(0.6) {
				c.Do, c.Team = pick(rng, forVehicles), ""
				if c.Do == game.DoTow {
					c = towFrom(u.pose, [2]float64{rng.between(-40, 40), rng.between(-60, 60)})
				}
				c.Vehicle = u.id
			}
			c.Machine, c.Until = u.team.Machine, m.t
			return []game.Command{c}[:rng.IntN(2)], nil
		})
		if err != nil {
			t.Fatal(err)
		}
		for outcome := range m.Score().Outcomes {
			outcomes[outcome] = true
		}
	}
	if len(outcomes) < 7 {
		t.Errorf("the commands lead only to %v", outcomes)
	}
}
