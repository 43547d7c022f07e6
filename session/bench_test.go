package session_test

import (
	"bytes"
	"fmt"
	"io"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/session"
)

// BenchmarkFrame writes and reads a frame of 100 teams with two vehicles each.
func BenchmarkFrame(b *testing.B) {
	frame := game.Frame{T: 1234.5}
	for i := range 200 {
		id, pos := fmt.Sprint("v", i), game.Vec{X: 9010.25 + float64(i), Y: 5040.75, Z: 0.02}
		frame.Vehicles = append(frame.Vehicles, game.Vehicle{
			ID: id, Class: "LAV25", Kind: game.KindCar, Pos: pos, Vel: game.Vec{X: 3.5, Y: -8.25}, Dir: 157.5,
			Up: game.Some(0.99), Normal: game.Vec{X: 0.1, Z: 0.99}, Crew: game.Some(3), Size: game.Size{Length: 6.5, Width: 2.5},
		})
		if i%2 == 0 {
			frame.Teams = append(frame.Teams, game.Team{
				ID: fmt.Sprint(i), Name: "B 1-1-A", Side: game.West, Machine: "hc1", Mode: game.ModeWaypoint, Goal: game.Some(pos), Seen: game.Some(1234.0),
				Leader: game.Leader{Class: "Crewman", Pos: pos, Vehicle: id}, Vehicles: []string{fmt.Sprint("v", i+1)},
			})
		}
	}
	var line bytes.Buffer
	must(b, session.NewWriter(&line).WriteFrame(frame))
	b.Run("write", func(b *testing.B) {
		w := session.NewWriter(io.Discard)
		for b.Loop() {
			must(b, w.WriteFrame(frame))
		}
	})
	b.Run("read", func(b *testing.B) {
		var input bytes.Buffer
		r := session.NewReader(&input)
		for b.Loop() {
			input.Write(line.Bytes())
			_, err := r.Read()
			must(b, err)
		}
	})
}

func must(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}
