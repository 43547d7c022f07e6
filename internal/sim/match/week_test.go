package match

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sim"
)

var week = flag.Bool("week", false, "play a week with 40 teams, and not 7 hours with 6")

// lifetime is how long a team keeps its ID, and so lives as far as the engine can tell.
const lifetime = 1200

// reborn returns the frame with the IDs of its teams' current lives, which start at different times.
func reborn(f game.Frame) game.Frame {
	f.Teams, f.Vehicles = slices.Clone(f.Teams), slices.Clone(f.Vehicles)
	renamed := map[string]string{"": ""}
	for i := range f.Teams {
		t := &f.Teams[i]
		life := fmt.Sprint("#", (int(f.T)+97*i)/lifetime)
		t.Vehicles = slices.Clone(t.Vehicles)
		for j, id := range t.Vehicles {
			renamed[id], t.Vehicles[j] = id+life, id+life
		}
		if id := t.Leader.Vehicle; id != "" {
			renamed[id] = id + life
		}
		t.ID, t.Leader.Vehicle = t.ID+life, renamed[t.Leader.Vehicle]
	}
	for i := range f.Vehicles {
		f.Vehicles[i].ID = renamed[f.Vehicles[i].ID]
	}
	return f
}

// bytesOf adds up what can be reached from a value. Unlike the heap, it leaves out the simulator's growing record.
func bytesOf(v reflect.Value, seen map[uintptr]bool) (n int) {
	if k := v.Kind(); k == reflect.Pointer || k == reflect.Map {
		if v.IsNil() || seen[v.Pointer()] {
			return 0
		}
		seen[v.Pointer()] = true
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.Elem().IsValid() {
			n = int(v.Elem().Type().Size()) + bytesOf(v.Elem(), seen)
		}
	case reflect.String:
		n = v.Len()
	case reflect.Struct:
		for i := range v.NumField() {
			n += bytesOf(v.Field(i), seen)
		}
	case reflect.Slice:
		n, v = v.Cap()*int(v.Type().Elem().Size()), v.Slice(0, v.Cap())
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			n += bytesOf(v.Index(i), seen)
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			n += int(key.Type().Size()+value.Type().Size()) + bytesOf(key, seen) + bytesOf(value, seen)
		}
	}
	return n
}

func TestMemoryStaysFlatWhileTeamsAreBornAndDie(t *testing.T) {
	teams, seventh := 6, 3600
	if *week {
		teams, seventh = 40, 24*3600
	}
	for _, policy := range []engine.Policy{engine.Reference, engine.Adaptive} {
		setup, err := sim.Draw(terrain.Generate(1), 1, teams, float64(7*seventh))
		if err != nil {
			t.Fatal(err)
		}
		m := sim.New(setup)
		e, err := engine.New(m.World(), engine.Options{Policy: policy})
		if err != nil {
			t.Fatal(err)
		}
		var kib []int
		err = m.Play(func(f game.Frame) ([]game.Command, error) {
			result, err := e.Step(reborn(f))
			for i := range result.Commands {
				c := &result.Commands[i]
				c.Team, _, _ = strings.Cut(c.Team, "#")
				c.Vehicle, _, _ = strings.Cut(c.Vehicle, "#")
			}
			if f.T > 0 && int(f.T)%seventh == 0 {
				kib = append(kib, bytesOf(reflect.ValueOf(e), map[uintptr]bool{})>>10)
			}
			return result.Commands, err
		})
		t.Logf("%s: %d faults; the engine's KiB after each seventh: %v", policy, m.Score().Faults, kib)
		if err != nil || slices.Min(kib[4:]) > slices.Max(kib[:3])+max(2, teams/4) { // a few bytes for each of the dead would be more
			t.Error("it grows", err)
		}
	}
}
