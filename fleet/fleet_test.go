package fleet_test

import (
	"math"
	"strings"
	"testing"

	"github.com/winch/winch/fleet"
	"github.com/winch/winch/game"
)

func newFleet(t *testing.T, options fleet.Options) *fleet.Fleet {
	t.Helper()
	options.Cast = cast
	f, err := fleet.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// journey drives a car at the example's wall, calling Step once in so many ticks of 0.1 s. It returns the moves.
func journey(t *testing.T, f *fleet.Fleet, car *fleet.Vehicle, every int, players ...game.Vec) (all []fleet.Move) {
	t.Helper()
	goal, _ := car.Goal.Get()
	towing := false
	for tick := 0; tick < 1200 && car.Pos.Dist(goal) > 5; tick++ {
		if tick%every == 0 {
			moves, err := f.Step(float64(tick)/10, []fleet.Vehicle{*car}, players...)
			if err != nil {
				t.Fatal(err)
			}
			if towing && len(moves) == 0 {
				t.Fatal("a tow ended with no last move")
			}
			for _, move := range moves {
				if move.Towing && cast("", car.Pos, move.Pos) != nil {
					t.Fatalf("towed through the wall, from %v to %v", car.Pos, move.Pos)
				}
				car.Pos, car.Dir, car.Flipped, towing = move.Pos, move.Dir, false, move.Towing
			}
			all = append(all, moves...)
		}
		if !towing && !car.Flipped {
			drive(car, goal)
		}
	}
	if car.Pos.Dist(goal) > 5 {
		t.Errorf("ended at %v, with the status %+v", car.Pos, f.Status(car.ID))
	}
	return all
}

func TestAWatchedVehicleIsTowedPastAWall(t *testing.T) {
	for _, every := range []int{1, 10} {
		for _, tracked := range []bool{false, true} {
			causes := map[string]bool{}
			f := newFleet(t, fleet.Options{OnEvent: func(e game.Event) {
				if e.Kind == game.EventCause {
					causes[e.Reason] = true
				}
			}})
			car := fleet.Vehicle{ID: "car", Pos: game.Vec{Y: 3}, Dir: 90, Tracked: tracked, Goal: game.Some(game.Vec{X: 200, Y: 3})}
			moves := journey(t, f, &car, every, game.Vec{X: 80, Y: 60})
			for i := 1; i < len(moves); i++ {
				if moves[i-1].Towing && moves[i].Pos.Dist(moves[i-1].Pos) > 0.61*float64(every) {
					t.Errorf("jumped from %v to %v", moves[i-1].Pos, moves[i].Pos)
				}
			}
			if !causes[game.CauseObstacle] {
				t.Errorf("the causes were %v", causes)
			}
		}
	}
}

func TestAFlippedVehicleIsRighted(t *testing.T) {
	car := fleet.Vehicle{ID: "car", Dir: 90, Flipped: true, Goal: game.Some(game.Vec{X: 80})}
	moves := journey(t, newFleet(t, fleet.Options{}), &car, 1)
	if len(moves) != 1 || moves[0].Pos.Len() > 1 {
		t.Errorf("got %+v", moves)
	}
}

func TestAVehicleThatDrivesOrMeansToStandIsLeftAlone(t *testing.T) {
	car := fleet.Vehicle{ID: "car", Pos: game.Vec{Y: 50}, Dir: 90, Goal: game.Some(game.Vec{X: 900, Y: 50})}
	moves := journey(t, newFleet(t, fleet.Options{}), &car, 1)
	f := newFleet(t, fleet.Options{})
	for now := range 300 {
		more, err := f.Step(float64(now), []fleet.Vehicle{{ID: "parked"}})
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, more...)
	}
	if len(moves) > 0 || f.Status("parked").State != game.StateIdle || f.Status("nobody").State != "" {
		t.Errorf("got %+v and %+v", moves, f.Status("parked"))
	}
}

func TestMistakesAreNamed(t *testing.T) {
	step := func(now float64, vehicles ...fleet.Vehicle) error {
		f := newFleet(t, fleet.Options{})
		_, _ = f.Step(5, nil) // this cannot fail
		_, err := f.Step(now, vehicles)
		return err
	}
	_, noCast := fleet.New(fleet.Options{})
	_, badSetting := fleet.New(fleet.Options{Cast: cast, Settings: map[string]any{"ALLOW_TOWS": 0}})
	for want, err := range map[string]error{
		"Cast is required":                noCast,
		"did you mean ALLOW_TOW?":         badSetting,
		"4 follows 5":                     step(4),
		"NaN follows 5":                   step(math.NaN()),
		"vehicles[0] needs an ID":         step(5.1, fleet.Vehicle{}),
		"vehicles[1] needs an ID of its":  step(5.1, fleet.Vehicle{ID: "a"}, fleet.Vehicle{ID: "a"}),
		"vehicles[0].pos: NaN is not a f": step(6, fleet.Vehicle{ID: "a", Pos: game.Vec{X: math.NaN()}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
