package sight

import (
	"testing"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

// stage joins a Sight to a yard, with no policy in between.
type stage struct {
	*yard.Host
	tb    testing.TB
	scene *scene.Scene
	sight *Sight
	// ways has the way of each vehicle that does not head straight for its goal.
	ways map[string][]game.Vec
	// edit, if set, changes each frame before the engine gets it.
	edit func(*game.Frame)
}

func newStage(tb testing.TB, boxes ...yard.Box) *stage {
	s, err := scene.New(yard.World(), config.Resolve(config.Chernarus))
	if err != nil {
		tb.Fatal(err)
	}
	st := &stage{Host: &yard.Host{Field: yard.Field{Boxes: boxes}}, tb: tb, scene: s, sight: New(s), ways: map[string][]game.Vec{}}
	tb.Cleanup(func() {
		for _, fault := range st.Faults {
			tb.Error(fault)
		}
	})
	return st
}

// stuck adds a vehicle, and lets it drive north until it has met what is at y = 0.
func (st *stage) stuck(size game.Size) *yard.Vehicle {
	v := st.Add(size, 0, -50)
	st.pass(8)
	return v
}

// parked adds a vehicle whose driver stands with nothing to stop him.
func (st *stage) parked(size game.Size, x, y float64) *yard.Vehicle {
	v := st.Add(size, x, y)
	v.Parked = true
	return v
}

// step plays one frame, in which tick may tick jobs.
func (st *stage) step(tick func()) {
	frame := st.Frame()
	if st.edit != nil {
		st.edit(&frame)
	}
	if err := st.scene.Load(&frame); err != nil {
		st.tb.Fatal(err)
	}
	st.sight.Step()
	tick()
	st.Obey(st.scene.Commands)
}

func (st *stage) pass(secs int) {
	for range secs {
		st.step(func() {})
	}
}

func (st *stage) subject(v *yard.Vehicle) Subject {
	way, ok := st.ways[v.ID]
	if !ok {
		way = []game.Vec{v.Goal}
	}
	return Subject{Vehicle: st.scene.Vehicle(v.ID), Way: way, Send: func(c game.Command) int {
		c.Vehicle = v.ID
		return st.scene.Send(game.Server, c)
	}}
}

type ticker interface{ Tick(Subject) Status }

// finish ticks a job until it ends, and returns how, and after how many seconds.
func (st *stage) finish(j ticker, v *yard.Vehicle) (status Status, secs float64) {
	st.tb.Helper()
	start := st.T
	for status == Running {
		if st.T-start > 300 {
			st.tb.Fatal("the job does not end")
		}
		st.step(func() { status = j.Tick(st.subject(v)) })
	}
	return status, st.T - start - 1
}

// tow runs a tow that must succeed, and returns it.
func (st *stage) tow(v *yard.Vehicle) *Tow {
	st.tb.Helper()
	tow := st.sight.Tow()
	if status, _ := st.finish(tow, v); status != Done {
		st.tb.Fatalf("the tow fails with %d", tow.Failure)
	}
	return tow
}

// untilTowing ticks a tow until the host has it.
func (st *stage) untilTowing(tow *Tow, v *yard.Vehicle) {
	st.tb.Helper()
	for !tow.Towing() {
		st.step(func() {
			if tow.Tick(st.subject(v)) != Running {
				st.tb.Fatalf("the tow ends with %d before it starts", tow.Failure)
			}
		})
	}
}

// arrives reports whether a vehicle's driver gets to his goal by himself.
func (st *stage) arrives(v *yard.Vehicle) bool {
	st.pass(30)
	return v.Arrived()
}

func wall() yard.Box { return yard.Wall(-6, 0, 10, 0) }
