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
	alongside, leaving bool
}

func newCollider(hull Hull, start Pose, margin float64, points []Point) collider {
	c := collider{hull, start, margin, margin + scrape}
	for _, p := range points {
		ahead, left := start.Locate(p.Pos)
		end, side := math.Abs(ahead)-hull.Length/2, math.Abs(left)-hull.Width/2
		if end < 0 && side > end {
			c.startSide = min(c.startSide, max(side, -roomyMargin))
		}
	}
	return c
}

func (c *collider) obstacle(p Point) obstacle {
	ahead, left := c.start.Locate(p.Pos)
	end, side := math.Abs(ahead)-c.Length/2, math.Abs(left)-c.Width/2
	o := obstacle{pos: p.Pos, pad: p.pad(), startGap: max(end, side), leaving: p.Leaving}
	o.alongside = math.Abs(side) < roomyMargin && o.pad == 0
	if end > -bumperDepth && end < 0 && side < -roomyMargin {
		o.startGap, o.atBumper = end, true
	}
	return o
}

// sideMargin returns the margin to what is alongside, for a hull that has gone so far along its path.
func (c *collider) sideMargin(travelled float64) float64 {
	return min(c.margin, c.startSide-scrape+peelRate*max(travelled-c.Length, 0))
}

// touches reports whether the hull, at a pose and with that margin to what is alongside, touches any of the obstacles.
func (c *collider) touches(at Pose, sideMargin float64, obstacles []obstacle) bool {
	const rounding = 0.02
	halfLength, halfWidth := c.Length/2, c.Width/2
	for i := range obstacles {
		o := &obstacles[i]
		ahead, left := at.Locate(o.pos)
		end, side := math.Abs(ahead)-halfLength, math.Abs(left)-halfWidth
		if max(side, end) >= c.margin+o.pad || o.alongside && side >= sideMargin {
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
		if c.touches(path[i], c.sideMargin(travelled), obstacles) {
			return false
		}
	}
	return true
}
