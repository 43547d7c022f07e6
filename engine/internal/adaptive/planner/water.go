package planner

import (
	"slices"

	"github.com/winch/winch/game"
)

// water is what is known of the water that a hull starts in.
type water struct {
	// The hull may cross water within wade of centre. That is zero if no shore was found.
	centre game.Vec
	wade   float64
	// deep lines the part of that circle beyond which the water goes on.
	deep []Point
	// ashore is the direction of the nearest shore.
	ashore game.Vec
	// anyShore is set once the path need only get out of the water, and not on to the driver's way.
	anyShore bool
}

// findShore reads the hits of a survey's shore rays.
func findShore(t *Task, rays []ray, hits []game.Hit) water {
	first := slices.IndexFunc(rays, func(r ray) bool { return r.role == shore })
	// A ray with no hit is dry all the way in. One that something stopped before any water shows nothing.
	var distances [shoreRays]float64
	for _, hit := range hits {
		switch {
		case hit.Ray < first:
		case hit.What == game.HitWater:
			distances[hit.Ray-first] = shoreRange - hit.At
		case distances[hit.Ray-first] == 0:
			distances[hit.Ray-first] = shoreRange
		}
	}
	nearest := slices.Min(distances[:])
	if nearest >= shoreRange {
		return water{}
	}
	// The circle leaves room to turn, and to get the whole hull out.
	w := water{centre: t.Start.Pos, wade: nearest + 2*t.Hull.turnRadius()}
	outward := func(i int) game.Vec { return w.centre.Toward(rays[first+i%shoreRays].Ray[0]) }
	isDeep := func(i int) bool { return distances[i%shoreRays] >= min(w.wade, shoreRange) }
	w.ashore = outward(slices.Index(distances[:], nearest))
	for i := range shoreRays {
		if isDeep(i) && isDeep(i+1) {
			w.deep = appendLine(w.deep, w.centre.Add(outward(i).Scale(w.wade)), w.centre.Add(outward(i+1).Scale(w.wade)), game.HitWater)
		}
	}
	return w
}
