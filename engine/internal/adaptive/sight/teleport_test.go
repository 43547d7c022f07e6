package sight

import (
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

func TestTeleport(t *testing.T) {
	spots := []Spot{{Pos: game.Vec{Y: 30}, Facing: game.Vec{Y: 1}}, {Pos: game.Vec{Y: 60}, Facing: game.Vec{Y: 1}}}
	ridge := func(from, to float64) yard.Box {
		return yard.Box{Pos: game.Vec{X: 100, Y: (from + to) / 2}, Length: to - from, Width: 5, Height: 12, What: game.HitSolid}
	}
	truck := yard.Box{Pos: game.Vec{X: 100}, Length: 200, Width: 3, Height: 4, What: game.HitVehicle}
	house := yard.Box{Pos: game.Vec{Y: 30}, Length: 30, Width: 30, Height: 6, What: game.HitSolid}
	for name, c := range map[string]struct {
		boxes   []yard.Box
		players []game.Vec
		// y is the landing's, if there is to be one.
		y       float64
		failure Failure
	}{
		"no player":                   {y: 30},
		"a player out of range":       {players: []game.Vec{{X: 520}}, y: 30},
		"a player with a clear line":  {players: []game.Vec{{X: 480}}, failure: Seen},
		"a player behind a ridge":     {boxes: []yard.Box{ridge(-200, 200)}, players: []game.Vec{{X: 200}}, y: 30},
		"one of two behind it":        {boxes: []yard.Box{ridge(-200, 200)}, players: []game.Vec{{X: 200}, {X: -200}}, failure: Seen},
		"a camera above the ridge":    {boxes: []yard.Box{ridge(-200, 200)}, players: []game.Vec{{X: 200, Z: 60}}, failure: Seen},
		"a player near, behind it":    {boxes: []yard.Box{{Pos: game.Vec{X: 30}, Length: 400, Width: 5, Height: 12, What: game.HitSolid}}, players: []game.Vec{{X: 60}}, failure: Seen},
		"a player right at the ridge": {boxes: []yard.Box{{Pos: game.Vec{X: 199}, Length: 40, Width: 1, Height: 3, What: game.HitSolid}}, players: []game.Vec{{X: 200}}, failure: Seen},
		"a vehicle for cover":         {boxes: []yard.Box{truck}, players: []game.Vec{{X: 200}}, failure: Seen},
		"only the start hidden":       {boxes: []yard.Box{ridge(-200, 5)}, players: []game.Vec{{X: 200}}, failure: Seen},
		"the first landing seen":      {boxes: []yard.Box{ridge(-200, 5), ridge(25, 200)}, players: []game.Vec{{X: 200}}, y: 60},
		"the first in a house":        {boxes: []yard.Box{house}, y: 60},
		"the first in a tower":        {boxes: []yard.Box{{Pos: game.Vec{Y: 30}, Length: 30, Width: 30, Height: 60, What: game.HitSolid}}, y: 60},
		"the first in a street":       {boxes: []yard.Box{yard.Wall(5, -20, 5, 80), yard.Wall(-5, -20, -5, 80)}, y: 30},
		"the first in a pond":         {boxes: []yard.Box{yard.Pond(0, 30, 30, 30)}, y: 60},
		"the first on a man":          {boxes: []yard.Box{yard.Man(0.6, 31)}, y: 60},
		"the first facing a wall":     {boxes: []yard.Box{yard.Wall(-9, 38, 9, 38)}, y: 60},
		"both in a pond":              {boxes: []yard.Box{yard.Pond(0, 45, 60, 70)}, y: 100},
		"all in a lake":               {boxes: []yard.Box{yard.Pond(0, 210, 400, 400)}, failure: NoPath},
	} {
		st := newStage(t, c.boxes...)
		v := st.parked(yard.CarSize, 0, 0)
		for i, pos := range c.players {
			st.Players = append(st.Players, game.Player{ID: string(rune('a' + i)), Pos: pos})
		}
		job := st.sight.Teleport(spots, anywhere, 100, 500)
		st.finish(job, v)
		if job.Failure != c.failure || job.Spot.Pos.Y != c.y {
			t.Errorf("%s: failure %d, landing %v", name, job.Failure, job.Spot.Pos)
		}
	}
}

func TestAPlayerWhoComesDuringTheProbeSeesTheTeleport(t *testing.T) {
	st := newStage(t)
	v, job := st.parked(yard.CarSize, 0, 0), st.sight.Teleport(nil, anywhere, 100, 500)
	st.step(func() { job.Tick(st.subject(v)) })
	st.Players = []game.Player{{ID: "p", Pos: game.Vec{X: 300}}}
	st.finish(job, v)
	if job.Failure != Seen {
		t.Errorf("failure %d, landing %v", job.Failure, job.Spot.Pos)
	}
}

func TestTwoTeleportsGetLandingsApart(t *testing.T) {
	st := newStage(t)
	first, second := st.parked(yard.TruckSize, 0, 0), st.parked(yard.TruckSize, 0, -10)
	spots := []Spot{{Pos: game.Vec{Y: 30}, Facing: game.Vec{Y: 1}}}
	jobs := []*Teleport{st.sight.Teleport(spots, anywhere, 100, 500), st.sight.Teleport(spots, anywhere, 100, 500)}
	for range 5 {
		st.step(func() {
			jobs[0].Tick(st.subject(first))
			jobs[1].Tick(st.subject(second))
		})
	}
	if jobs[0].status != Done || jobs[1].status != Done || jobs[0].Spot.Pos.Dist(jobs[1].Spot.Pos) < 8 {
		t.Errorf("the landings are %v and %v", jobs[0].Spot.Pos, jobs[1].Spot.Pos)
	}
}

func anywhere(game.Vec) bool { return true }
