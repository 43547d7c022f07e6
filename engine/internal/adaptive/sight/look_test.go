package sight

import (
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/yard"
)

func TestLook(t *testing.T) {
	// The car stands at the origin facing north, with its nose at y = 2.2.
	across := func(y, height float64) yard.Box {
		b := yard.Wall(-9, y+0.5, 9, y+0.5)
		b.Height = height
		return b
	}
	boxes := func(boxes ...yard.Box) func(*stage) { return func(st *stage) { st.Boxes = boxes } }
	for name, c := range map[string]struct {
		lay      func(*stage)
		verdict  Verdict
		met      game.HitKind
		vehicle  string
		obstacle bool
	}{
		"open ground":          {boxes(), Clear, "", "", false},
		"a wall at the nose":   {boxes(across(2.5, 2)), Contact, game.HitSolid, "", true},
		"a low wall":           {boxes(across(2.5, 0.6)), Contact, game.HitSolid, "", true},
		"a kerb":               {boxes(across(2.5, 0.15)), Clear, "", "", false},
		"a wall farther on":    {boxes(across(4, 2)), Clear, game.HitSolid, "", true},
		"a wall behind":        {boxes(across(-3.4, 2)), Clear, "", "", false},
		"a wall alongside":     {boxes(yard.Wall(1.8, -9, 1.8, 9)), Clear, "", "", false},
		"a gate ahead":         {boxes(yard.Wall(2.2, 18, 50, 18), yard.Wall(-2.2, 18, -50, 18)), Clear, game.HitSolid, "", true},
		"a post at the corner": {boxes(yard.Box{Pos: game.Vec{X: 0.9, Y: 2.6}, Length: 0.5, Width: 0.5, Height: 3, What: game.HitSolid}), Contact, game.HitSolid, "", true},
		"a man":                {boxes(yard.Man(0.3, 6)), Yield, game.HitMan, "", false},
		"a man behind a wall":  {boxes(across(2.5, 0.6), yard.Man(0, 6)), Contact, game.HitSolid, "", true},
		"a rock underneath":    {boxes(yard.Box{Length: 2, Width: 1, Height: 0.9, What: game.HitSolid}), Bellied, game.HitSolid, "", false},
		"in water":             {boxes(yard.Pond(0, 0, 20, 20)), Water, game.HitWater, "", false},
		"at the water's edge":  {boxes(yard.Pond(0, 12.5, 20, 20)), Clear, game.HitWater, "", true},
		"a crest":              {func(st *stage) { st.Elevation = func(p game.Vec) float64 { return -0.01 * (p.Y - 8) * (p.Y - 8) } }, Clear, "", "", false},
		"a player":             {func(st *stage) { st.Players = []game.Player{{ID: "p", Pos: game.Vec{Y: 7}}} }, Yield, game.HitMan, "", false},
		"a parked truck":       {func(st *stage) { st.parked(yard.TruckSize, 0, 6.2) }, Contact, game.HitVehicle, "v2", true},
		"a moving truck": {func(st *stage) {
			st.parked(yard.TruckSize, 0, 6.2)
			st.edit = func(f *game.Frame) { f.Vehicles[1].Vel.Y = 3 }
		}, Yield, game.HitVehicle, "v2", false},
		"reversing into a wall": {func(st *stage) {
			st.Boxes, st.Vehicles[0].Goal = []yard.Box{across(-3.4, 2)}, game.Vec{Y: -200}
		}, Contact, game.HitSolid, "", true},
	} {
		st := newStage(t)
		v := st.parked(yard.CarSize, 0, 0)
		c.lay(st)
		look := st.sight.Look()
		status, _ := st.finish(look, v)
		if status != Done || look.Verdict != c.verdict || look.Met != c.met || look.Vehicle != c.vehicle || look.Obstacle != c.obstacle {
			t.Errorf("%s: status %d, verdict %d, met %q %q, obstacle %t", name, status, look.Verdict, look.Met, look.Vehicle, look.Obstacle)
		}
		if st.Rays > 30 || len(st.Commands) != st.Count(game.DoProbe) {
			t.Errorf("%s: %d rays in %v", name, st.Rays, st.Commands)
		}
	}
}

func TestALookTellsOfAManAstern(t *testing.T) {
	st := newStage(t, yard.Man(0.4, -4))
	look := st.sight.Look()
	st.finish(look, st.parked(yard.CarSize, 0, 0))
	if look.Verdict != Clear || len(look.Astern) == 0 || look.Astern[0].Dist(st.Boxes[0].Pos) > 0.5 {
		t.Errorf("verdict %d, astern %v", look.Verdict, look.Astern)
	}
}
