package planner

import (
	"math"

	"github.com/winch/winch/game"
)

// ray is a ray with the reason that it is cast.
type ray struct {
	game.Ray
	role role
}

type role uint8

const (
	// scout rays look for obstacles.
	scout role = iota
	// sweep rays are scouts that lie next to the ray before, so that a wall may join their hits.
	sweep
	// bank rays sweep along ground that is too steep, so where they meet the ground it is no mere crest.
	bank
	// lane rays check the ground that the hull or its driver will cross, and edge rays the outside of it.
	lane
	edge
	// belly rays look under the hull, and shore rays for the end of the water.
	belly
	shore
)

// Level returns the ray between two points of the map, at one height above the ground at both.
func Level(from, to game.Vec, height float64) game.Ray {
	return game.Ray{raised(from, height), raised(to, height)}
}

// Lanes returns the distances to the left of the hull's centre line at which rays cover its width.
func (h Hull) Lanes() []float64 {
	half := h.Width/2 + tightMargin
	gaps := math.Ceil(2 * half / laneGap)
	lanes := make([]float64, int(gaps)+1)
	for i := range lanes {
		lanes[i] = half * (2*float64(i)/gaps - 1)
	}
	return lanes
}

// BellyRays returns rays that slant down through the hull, and so meet whatever it rests on.
func (h Hull) BellyRays(at Pose) []game.Ray {
	x, y := h.Length*0.28, h.Width*0.2
	var rays []game.Ray
	for _, foot := range []game.Vec{at.At(0.2, 0), at.At(x, y), at.At(x, -y), at.At(-x, y), at.At(-x, -y)} {
		rays = append(rays, game.Ray{raised(at.Pos.Lerp(foot, 0.5), 1.4), raised(foot, 0.2)})
	}
	return rays
}

// surveyRays returns the first rays for a task. A fan shows what is round the hull, and a comb
// shows how wide the obstacle is, which a fan from against it cannot.
func surveyRays(t *Task) []ray {
	var rays []ray
	for _, r := range t.Hull.BellyRays(t.Start) {
		rays = append(rays, ray{r, belly})
	}
	for i := range fanRays {
		// The fan is densest along the hull, where an alley's walls are seen most obliquely.
		even := 2 * math.Pi * float64(i) / fanRays
		sin, cos := math.Sincos(even - 0.25*math.Sin(2*even))
		rays = append(rays, ray{Level(t.Start.Pos, t.Start.At(cos*surveyRange, sin*surveyRange), LowRay), sweep})
	}
	onward := t.Way.Onward()
	teeth := math.Floor(surveyRange / surveyGap)
	for i := -teeth; i <= teeth; i++ {
		rays = append(rays, ray{Level(onward.At(-surveyRange/5, i*surveyGap), onward.At(surveyRange*4/5, i*surveyGap), LowRay), sweep})
	}
	// Rays across the way find the sides of a pocket from inside, and those of a house from outside.
	for _, side := range []float64{sideRange, -sideRange} {
		for behind := sideRange + surveyGap; behind >= -surveyGap; behind -= surveyGap {
			rays = append(rays, ray{Level(onward.At(-behind, 0), onward.At(-behind, side), LowRay), sweep})
		}
		for ahead := 2 * surveyGap; ahead <= sideRange+surveyGap; ahead += surveyGap {
			rays = append(rays, ray{Level(onward.At(ahead, side), onward.At(ahead, 0), LowRay), sweep})
		}
	}
	// A ray that comes back along the way finds the obstacle's far side.
	for _, along := range []float64{surveyRange / 2, surveyRange} {
		rays = append(rays, ray{Level(t.Way.At(along).Pos, t.Way.At(along-surveyRange/2).Pos, LowRay), scout})
	}
	if t.Wet {
		for i := range shoreRays {
			// A ray tells only where water begins, so it comes in from outside, high over the bank.
			outside := t.Start.Pos.Add(game.Heading(360 * float64(i) / shoreRays).Scale(shoreRange))
			rays = append(rays, ray{Level(outside, t.Start.Pos, 15), shore})
		}
	}
	return rays
}

// pathRays returns rays over the ground that a hull sweeps along a path, in the order of its stretches.
func pathRays(h Hull, path Path) []ray {
	var rays []ray
	for from := 0; from < len(path)-1; {
		direction := path.Direction(from)
		to := from + 1
		for to < len(path)-1 && path.Direction(to) == direction {
			to++
		}
		rays = appendStretch(rays, h, path[from:to+1], direction)
		from = to
	}
	return rays
}

// appendStretch appends the rays for a part of a path that goes in one direction. They follow points of the hull.
func appendStretch(rays []ray, h Hull, stretch Path, direction float64) []ray {
	x, y := h.Length/2, h.Width/2+tightMargin
	if direction == 0 {
		for _, corner := range [][2]float64{{x, y}, {x, -y}, {-x, y}, {-x, -y}, {x, 0}, {-x, 0}} {
			rays = appendTrack(rays, track(stretch, corner[0], corner[1]), edge)
		}
		return rays
	}
	// Each lane starts inside the hull, where the ground is known to be free. All bend at the same poses, so no gap opens between them.
	lead := func(left float64) []game.Vec {
		points := track(stretch, direction*(x+tightMargin/2), left)
		points[0] = stretch[0].At(direction*max(x-bumperDepth, 0), left)
		return points
	}
	bends, lanes := bendsOf(lead(0), laneTolerance), h.Lanes()
	for i, left := range lanes {
		points := lead(left)
		if i == 0 || i == len(lanes)-1 {
			rays = appendChords(rays, points, bends, LowRay, edge)
			continue
		}
		rays = appendChords(rays, points, bends, LowRay, lane)
		if i == 1 || i == len(lanes)-2 {
			rays = appendChords(rays, points, bendsOf(points, 3*laneTolerance), HighRay, lane)
		}
	}
	// In a turn the hull's middle cuts inside the track of its leading end, and its trailing end swings outside.
	for from := 0; from < len(stretch)-1; {
		side := turnSide(stretch, from)
		to := from + 1
		for to < len(stretch)-1 && turnSide(stretch, to) == side {
			to++
		}
		if side != 0 {
			inside, turn := side*direction*y, stretch[from:min(to+3, len(stretch))]
			rays = appendTrack(rays, track(turn, 0, inside), edge)
			rays = appendTrack(rays, track(turn, direction*x*0.7, inside), edge)
			rays = appendTrack(rays, track(turn[:min(len(turn), 6)], -direction*x, -inside), edge)
		}
		from = to
	}
	return rays
}

// turnSide returns 1 if the hull turns anticlockwise from pose i to the next, -1 if clockwise, and 0 if hardly at all.
func turnSide(path Path, i int) float64 {
	sin := path[i].Facing.Left().Dot(path[i+1].Facing)
	if math.Abs(sin) < trimTurn {
		return 0
	}
	return math.Copysign(1, sin)
}

// track returns where a point of the hull is at each pose.
func track(path Path, ahead, left float64) []game.Vec {
	points := make([]game.Vec, len(path))
	for i, pose := range path {
		points[i] = pose.At(ahead, left)
	}
	return points
}

// bendsOf returns the indices at which a run of points must be cut for each piece to be straight within a tolerance, and short enough for a ray.
func bendsOf(points []game.Vec, tolerance float64) []int {
	fits := func(piece []game.Vec) bool {
		first, last := piece[0], piece[len(piece)-1]
		chord := Pose{first, first.Toward(last)}
		for _, p := range piece[1 : len(piece)-1] {
			_, left := chord.Locate(p)
			if math.Abs(left) > tolerance {
				return false
			}
		}
		return first.Dist(last) <= maxLane
	}
	bends := []int{0}
	for from := 0; from < len(points)-1; {
		to := from + 1
		for to < len(points)-1 && fits(points[from:to+2]) {
			to++
		}
		bends = append(bends, to)
		from = to
	}
	return bends
}

func appendChords(rays []ray, points []game.Vec, bends []int, height float64, why role) []ray {
	for i := 1; i < len(bends); i++ {
		rays = append(rays, ray{Level(points[bends[i-1]], points[bends[i]], height), why})
	}
	return rays
}

// appendTrack appends low rays along a run of points.
func appendTrack(rays []ray, points []game.Vec, why role) []ray {
	return appendChords(rays, points, bendsOf(points, laneTolerance), LowRay, why)
}

// runRays returns rays over the ground that the driver will cross after a path.
func runRays(h Hull, runs []run) []ray {
	var rays []ray
	for _, r := range runs {
		for _, left := range []float64{0, -h.Width / 2, h.Width / 2} {
			rays = appendPieces(rays, ray{Level(r.At(0, left), r.At(r.length, left), LowRay), lane}, 1.5*maxLane)
		}
	}
	return rays
}

// appendPieces appends a ray cut into pieces of at most a length.
func appendPieces(rays []ray, whole ray, length float64) []ray {
	from, to := whole.Ray[0], whole.Ray[1]
	n := math.Ceil(from.Dist(to) / length)
	for i := 0.0; i < n; i++ {
		rays = append(rays, ray{game.Ray{from.Lerp(to, i/n), from.Lerp(to, (i+1)/n)}, whole.role})
	}
	return rays
}

// wallRays returns a comb of rays that feels along the wall that a ray has hit, to find its ends and its gates.
// The more of the wall is known, the farther the comb goes.
func wallRays(known []Point, start, hit, incoming game.Vec, why role) []ray {
	wall := Pose{hit, wallDirection(known, hit, incoming)}
	if wall.Facing.Left().Dot(incoming) < 0 {
		wall.Facing = wall.Facing.Scale(-1)
	}
	// covered has the metres of the line, counted from the hit, in which the wall is known.
	covered := map[int]bool{}
	for _, p := range known {
		along, left := wall.Locate(p.Pos)
		if math.Abs(left) < 0.4+0.03*math.Abs(along) {
			covered[int(math.Floor(along))] = true
		}
	}
	isKnown := func(along float64) bool {
		for metre := math.Floor(along - toothGap); metre <= along+toothGap; metre++ {
			if !covered[int(metre)] {
				return false
			}
		}
		return true
	}
	teeth := math.Ceil(min(max(3*float64(len(covered)), surveyRange/2), 2*reach) / toothGap)
	var rays []ray
	for i := -teeth; i <= teeth; i++ {
		along := i * toothGap
		if start.Dist(wall.At(along, 0)) > reach+2*toothGap || isKnown(along) {
			continue
		}
		depth := min(4+0.08*math.Abs(along), 9)
		rays = append(rays, ray{Level(wall.At(along, -depth), wall.At(along, depth), LowRay), why})
	}
	return rays
}

// wallDirection returns the direction of the line through a hit that has most
// points on it. With no other point near, the wall is taken to be square to the ray.
func wallDirection(points []Point, hit, incoming game.Vec) game.Vec {
	const radius, maxNear = 12, 80
	var near []game.Vec
	for i := len(points) - 1; i >= 0 && len(near) < maxNear; i-- {
		if distance := hit.Dist(points[i].Pos); distance > pointGap && distance < radius {
			near = append(near, points[i].Pos)
		}
	}
	best, bestScore := incoming.Left(), 0.0
	for _, through := range near {
		line := Pose{hit, hit.Toward(through)}
		score := hit.Dist(through) / radius // of two lines through the same points, the longer is the more exact
		for _, p := range near {
			_, left := line.Locate(p)
			if math.Abs(left) < 0.2 {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = line.Facing, score
		}
	}
	return best
}
