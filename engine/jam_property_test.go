package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

// jam is a few vehicles that stand in one another's way, on a bridge near a town, while teams, goals and the host change at random.
type jam struct {
	chaos
	frame game.Frame
}

func drawJam(t *rapid.T) *jam {
	j := &jam{chaos: chaos{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}}
	deck := road(xy(-25, 0), xy(25, 0))
	deck.Water = rapid.Bool().Draw(t, "bridge")
	j.world = game.World{
		Settings: set{"POLICY": "adaptive", "WAIT_SECS": 20, "FIGHT_SECS": 20, "HOPELESS_SECS": 60},
		Can:      []game.Action{game.DoReplan, game.DoProbe, game.DoTow}[:rapid.IntRange(0, 3).Draw(t, "can")],
		Roads:    []game.Road{road(xy(-300, 0), xy(-25, 0)), deck, road(xy(25, 0), xy(300, 0))},
		Towns:    []game.Town{{ID: "near", Pos: xy(150, 0)}, {ID: "far", Pos: xy(-900, 0)}},
	}
	j.frame.Players = []game.Player{{ID: "p", Pos: xy(0, 900)}}
	for i := range 6 {
		j.frame.Vehicles = append(j.frame.Vehicles, game.Vehicle{ID: fmt.Sprint("v", i), Pos: xy(float64(9*i-27), 0), Dir: oneOf(j.chaos, 90, 90, 270.0)})
	}
	for i := range 4 {
		j.frame.Teams = append(j.frame.Teams, game.Team{ID: fmt.Sprint("t", i), Side: game.West, Leader: game.Leader{Vehicle: fmt.Sprint("v", i)}})
		j.retask(&j.frame.Teams[i])
	}
	return j
}

func (j *jam) retask(t *game.Team) {
	t.Mode = oneOf(j.chaos, game.ModeTowns, game.ModeWaypoint, game.ModeWaypoint, game.ModeMove)
	t.Goal = oneOf(j.chaos, game.Some(xy(900, 0)), game.Some(xy(-900, 0)), game.Some(xy(30, 0)), game.Opt[game.Vec]{})
}

func (j *jam) disturb() {
	f := &j.frame
	f.T += oneOf(j.chaos, 1, 1, 1, 2, 0.3)
	team, hull := &f.Teams[j.IntN(len(f.Teams))], &f.Vehicles[j.IntN(len(f.Vehicles))]
	switch j.IntN(40) {
	case 0:
		j.retask(team)
	case 1:
		team.Leader.Vehicle, team.Dismounted = oneOf(j.chaos, hull.ID, hull.ID, ""), j.IntN(2)
	case 2:
		team.Vehicles = oneOf(j.chaos, nil, []string{hull.ID}, []string{"v4", "v5"})
	case 3:
		team.Frozen, team.Waiting, team.Leader.Combat, team.GaveUp, team.PlayerLed = j.rarely(), j.rarely(), j.rarely(), j.rarely(), j.rarely()
	case 4:
		hull.Dead, hull.NoDriver, hull.Water, hull.Up, hull.Crew = j.rarely(), j.rarely(), j.rarely(), game.Some(oneOf(j.chaos, 1, 1, 0.0)), game.Some(j.IntN(3))
	case 5, 6:
		hull.Dir += oneOf(j.chaos, 1, -1, 180.0)
	case 7:
		hull.Pos = hull.Pos.Add(xy(oneOf(j.chaos, -10, 2, 10.0), oneOf(j.chaos, 0, 0, 4.0)))
	case 8:
		team.ID += "'"
	case 9:
		f.Paused, f.LeaveAlone = j.rarely(), oneOf(j.chaos, nil, nil, []string{hull.ID})
	case 10:
		f.Players[0].Pos = xy(hull.Pos.X, oneOf(j.chaos, 3, 60, 900.0))
	}
	for i := range f.Teams {
		if at := slices.IndexFunc(f.Vehicles, func(v game.Vehicle) bool { return v.ID == f.Teams[i].Leader.Vehicle }); at >= 0 {
			f.Teams[i].Leader.Pos = f.Vehicles[at].Pos
		}
	}
}

// answer refuses some commands, and gives each other probe a hit or none.
func (j *jam) answer(commands []game.Command) {
	f := &j.frame
	f.Refused, f.Probes = nil, nil
	for _, c := range commands {
		switch {
		case j.rarely():
			f.Refused = append(f.Refused, game.Refusal{ID: c.ID, Reason: oneOf(j.chaos, "", "no room", "no effect")})
		case c.Do == game.DoProbe:
			hit := game.Hit{Ray: j.IntN(len(c.Rays)), At: oneOf(j.chaos, 3.6, 5, 6), What: oneOf(j.chaos, game.HitSolid, game.HitVehicle, game.HitMan)}
			f.Probes = append(f.Probes, game.Probe{ID: c.ID, Hits: []game.Hit{hit}[:j.IntN(2)]})
		}
	}
}

// harm returns why a command that moves a vehicle should not have been sent, or "".
func (j *jam) harm(c game.Command, status game.Status) string {
	f := j.frame
	hull := f.Vehicles[slices.IndexFunc(f.Vehicles, func(v game.Vehicle) bool { return v.ID == c.Vehicle })]
	team := slices.IndexFunc(f.Teams, func(t game.Team) bool { return t.ID == status.Team })
	switch {
	case f.Paused, hull.Dead, slices.Contains(f.LeaveAlone, hull.ID):
		return "it is to be left alone"
	case team < 0 || status.State == game.StateSuppressed:
		return "it is not being recovered"
	case f.Teams[team].Frozen, f.Teams[team].PlayerLed:
		return "its team is to be left alone"
	case f.Teams[team].Leader.Combat && f.Players[0].Pos.Dist(hull.Pos) < 400:
		return "it is in a fight with a player"
	default:
		return ""
	}
}

func TestInAnyJamOnlyThoseBeingRecoveredAreMoved(t *testing.T) {
	seen := map[game.Action]int{}
	testenv.Check(t, func(t *rapid.T) {
		j := drawJam(t)
		e, err := engine.New(j.world, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for range 200 {
			j.disturb()
			result, err := e.Step(j.frame)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range result.Commands {
				seen[c.Do]++
				if !c.Do.Moves() || c.Vehicle == "" || c.Do == game.DoStop { // a stop also ends a tow
					continue
				}
				status, _ := e.Status(c.Vehicle)
				if why := j.harm(c, status); why != "" {
					t.Fatalf("at %v, %s: %+v", j.frame.T, why, c)
				}
			}
			j.answer(result.Commands)
		}
	})
	reached := seen[game.DoBackOff] > 0 && seen[game.DoPlace] > 0 && seen[game.DoTow] > 0
	if !reached && !testing.Short() { // a short run plays too few
		t.Errorf("the random jams reach only %v", seen)
	}
}
