package planner

import (
	"math"

	"github.com/winch/winch/game"
)

// collider decides whether a hull that set out from start touches a point.
//
// A stuck hull is usually within its margin of something already. It may then
// move in any way that takes it no deeper.
type collider struct {
	Hull
	start  Pose
	margin float64
	// startSide is the room beside the hull at the start, if that is less than the margin.
	startSide float64
	// wedge is how deep the hull is in something at the start. While it works
	// free with the tight margin, it may go as deep into all that is round it.
	wedge float64
}

// obstacle is a point as a collider sees it.
type obstacle struct {
	pos game.Vec
	pad float64
	// startGap is the point's gap to the hull at the start. If atBumper is set,
	// it is measured along the hull only.
	startGap float64
	atBumper bool
	// alongside marks a point that is in line with a side of the hull at the start, as a wall that it touches is.
	alongside bool
	// wedging marks one that is close round the hull at the start.
	wedging, leaving bool
}

func newCollider(hull Hull, start Pose, margin float64, points []Point) collider {
	c := collider{hull, start, margin, margin + scrape, 0}
	for _, p := range points {
		ahead, left := start.Locate(p.Pos)
		end, side := math.Abs(ahead)-hull.Length/2, math.Abs(left)-hull.Width/2
		if margin == tightMargin && p.What == game.HitSolid && max(end, side) < -tightMargin {
			c.wedge = max(c.wedge, min(-max(end, side), maxWedge*hull.Width))
		}
		if end < 0 && side > end {
			c.startSide = min(c.startSide, max(side, -roomyMargin))
		}
	}
	if c.wedge > 0 && hull.Tracked {
		c.wedge = maxWedge * hull.Width // it must turn back out the way that it ground its way in
	}
	return c
}

func (c *collider) obstacle(p Point) obstacle {
	ahead, left := c.start.Locate(p.Pos)
	end, side := math.Abs(ahead)-c.Length/2, math.Abs(left)-c.Width/2
	o := obstacle{pos: p.Pos, pad: p.pad(), startGap: max(end, side), leaving: p.Leaving}
	o.alongside = math.Abs(side) < roomyMargin && o.pad == 0
	o.wedging = c.wedge > 0 && o.startGap < c.Length/2 && p.What == game.HitSolid
	if end > -bumperDepth && end < 0 && side < -roomyMargin {
		o.startGap, o.atBumper = end, true
	}
	return o
}

// sideMargin returns the margin to what is alongside, for a hull that has gone so far along its path.
func (c *collider) sideMargin(travelled float64) float64 {
	return min(c.margin, c.startSide-scrape+peelRate*max(travelled-c.Length, 0))
}

// touches reports whether the hull, at a pose so far along its path, touches any of the obstacles.
func (c *collider) touches(at Pose, travelled float64, obstacles []obstacle) bool {
	const rounding = 0.02
	halfLength, halfWidth, sideMargin := c.Length/2, c.Width/2, c.sideMargin(travelled)
	for i := range obstacles {
		o := &obstacles[i]
		ahead, left := at.Locate(o.pos)
		end, side := math.Abs(ahead)-halfLength, math.Abs(left)-halfWidth
		if max(side, end) >= c.margin+o.pad || o.alongside && side >= sideMargin {
			continue
		}
		if o.wedging && travelled < c.Length && max(side, end) >= -c.wedge-rounding {
			continue
		}
		if end < o.startGap-rounding && (o.atBumper || side < o.startGap-rounding) {
			return true
		}
	}
	return false
}

// clears reports whether the hull gets along a path without touching any of the points.
func (c *collider) clears(path Path, points []Point) bool {
	obstacles := make([]obstacle, len(points))
	for i, p := range points {
		obstacles[i] = c.obstacle(p)
	}
	travelled := 0.0
	for i := 1; i < len(path); i++ {
		travelled += path[i-1].Pos.Dist(path[i].Pos)
		if c.touches(path[i], travelled, obstacles) {
			return false
		}
	}
	return true
}
