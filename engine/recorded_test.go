package engine_test

import (
	"compress/gzip"
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

// These tests replay real driving through the adaptive policy, for a host that can replan.

// row is a line of a table, by the names of its columns.
type row map[string]string

func (r row) number(column string) float64 {
	x, _ := strconv.ParseFloat(r[column], 64)
	return x
}

// team returns the team that a row's vehicle leads, with the goal in the columns that start with a word.
func (r row) team(vehicle, goal string) game.Team {
	t := game.Team{ID: "t", Side: game.West, Mode: game.ModeWaypoint}
	t.Leader = game.Leader{Pos: xy(r.number("x"), r.number("y")), Vehicle: vehicle, Combat: r["combat"] == "1"}
	if r[goal+"_x"] != "" {
		t.Goal = game.Some(xy(r.number(goal+"_x"), r.number(goal+"_y")))
	}
	return t
}

func (r row) vehicle(id string) game.Vehicle {
	return game.Vehicle{ID: id, Kind: game.VehicleKind(r["kind"]), Pos: xy(r.number("x"), r.number("y")), Dir: r.number("dir")}
}

// recordings returns the rows of a shared table, by their first column.
func recordings(t *testing.T, name string) map[string][]row {
	file, err := os.Open(testenv.Shared(t, "data/tracks/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := csv.NewReader(text).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]row{}
	for _, line := range lines[1:] {
		r := row{}
		for i, column := range lines[0] {
			r[column] = line[i]
		}
		all[line[0]] = append(all[line[0]], r)
	}
	return all
}

// replayed returns the times of all the commands that answer some frames, and of those that use force.
func replayed(t *testing.T, frames []game.Frame) (helped, forced times) {
	e, err := engine.New(game.World{Can: []game.Action{game.DoReplan}}, engine.Options{Policy: engine.Adaptive})
	for i := 0; i < len(frames) && err == nil; i++ {
		var result engine.Result
		result, err = e.Step(frames[i])
		for _, c := range result.Commands {
			helped = append(helped, frames[i].T)
			if c.Do != game.DoReplan && c.Do != game.DoDetour && c.Do != game.DoBackOff {
				forced = append(forced, frames[i].T)
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return helped, forced
}

// alarms counts commands that come within a minute of each other as one, since a recording cannot react.
func alarms(when times) (n float64) {
	for i := range when {
		if i == 0 || when[i]-when[i-1] > 60 {
			n++
		}
	}
	return n
}

func TestArma3DrivingIsHelpedWhenItNeedsItAndSeldomElse(t *testing.T) {
	var hours, allAlarms, forcefulAlarms, faultsForced float64
	var delays []float64
	for name, rows := range recordings(t, "public.csv.gz") {
		frames := fieldOf(rows, func(r row) game.Frame {
			player := game.Player{ID: "p", Pos: xy(r.number("x")+r.number("player_m"), r.number("y"))}
			return game.Frame{T: r.number("t"), Teams: []game.Team{r.team("v", "patrol")}, Vehicles: []game.Vehicle{r.vehicle("v")}, Players: []game.Player{player}}
		})
		helped, forced := replayed(t, frames)
		if rows[len(rows)-1]["label"] == "healthy" {
			hours += (frames[len(frames)-1].T - frames[0].T) / 3600
			allAlarms, forcefulAlarms = allAlarms+alarms(helped), forcefulAlarms+alarms(forced)
			continue
		}
		onset := frames[slices.IndexFunc(rows, func(r row) bool { return r["label"] != "before" })].T
		i, _ := slices.BinarySearch(helped, onset)
		if i == len(helped) || helped[i] > onset+90 {
			t.Fatalf("%s began at %v, and was helped at %v", name, onset, helped)
		}
		delays, faultsForced = append(delays, helped[i]-onset), faultsForced+min(1, alarms(forced))
	}
	slices.Sort(delays)
	if median := delays[len(delays)/2]; median > 25 || faultsForced < 0.8*float64(len(delays)) {
		t.Errorf("the median delay is %v s, and %v of %d faults were forced", median, faultsForced, len(delays))
	}
	if allAlarms/hours > 7 || forcefulAlarms/hours > 2 {
		t.Errorf("%.2f alarms an hour, %.2f of them forceful", allAlarms/hours, forcefulAlarms/hours)
	}
}

func TestBohemiasHealthyDriversAreSeldomForced(t *testing.T) {
	var forcedRuns []string
	for name, rows := range recordings(t, "engine-healthy.csv.gz") {
		var frames []game.Frame
		for i, r := range rows {
			if i == 0 || r["t"] != rows[i-1]["t"] {
				frames = append(frames, game.Frame{T: r.number("t"), Teams: []game.Team{r.team(r["vehicle"], "goal")}})
			}
			f := &frames[len(frames)-1]
			f.Vehicles = append(f.Vehicles, r.vehicle(r["vehicle"]))
			if len(f.Vehicles) > 1 {
				f.Teams[0].Vehicles = append(f.Teams[0].Vehicles, r["vehicle"])
			}
		}
		if _, forced := replayed(t, frames); len(forced) > 0 {
			forcedRuns = append(forcedRuns, name)
		}
	}
	if len(forcedRuns) > 4 {
		t.Errorf("force was used in %v", forcedRuns)
	}
}
