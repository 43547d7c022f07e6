package sight

import (
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/game"
)

// site is what one vehicle's tow has learned of a place. Those who come after
// plan on its map, and so find the same way with no survey of their own.
type site struct {
	vehicle string
	// start is where the vehicle stood, facing along its way.
	start planner.Pose
	// points are what rays have met, the oldest of them at the time probed.
	points []planner.Point
	probed float64
	// end is where the tow left the vehicle, and relapses how many tows just before it did not get it going.
	end      game.Opt[game.Vec]
	relapses int
	// road, if there is one, is a guess at the driver's way that takes the place of what the policy tells.
	road []game.Vec
}

// recall learns from the vehicle's last site, if it has one and was towed from it in vain.
func (here *site) recall(last *site, hull planner.Pose) {
	if last == nil {
		return
	}
	end, towed := last.end.Get()
	isBack := last.start.Pos.Dist(hull.Pos) < relapseRange/2 && last.start.Pos.Dist(hull.Pos) < end.Dist(hull.Pos)
	switch {
	case !towed:
	case isBack && last.road == nil && hull.Facing.Dot(here.start.Facing) < minAlignment:
		// He has come back to press the same way, which is not toward his goal. So he is on a road that winch does not know of.
		here.road = []game.Vec{hull.At(siteRange, 0), hull.At(maxTowLength, 0)}
		here.start.Facing = hull.Facing
	case isBack || end.Dist(hull.Pos) < relapseRange:
		here.relapses = last.relapses + 1
	}
}

func (s *Sight) forgetSites() {
	s.sites = slices.DeleteFunc(s.sites, func(old *site) bool { return s.scene.Since(old.probed) > siteSecs })
}

// remember makes a site the newest, with a planner's map. Men are left off it.
func (s *Sight) remember(here *site, points []planner.Point) {
	here.points = slices.DeleteFunc(slices.Clone(points), func(p planner.Point) bool { return p.What == game.HitMan })
	s.sites = slices.DeleteFunc(s.sites, func(old *site) bool { return old == here })
	if len(s.sites) == maxSites {
		s.sites = slices.Delete(s.sites, 0, 1)
	}
	s.sites = append(s.sites, here)
}

// sitesNear returns the newest site near a vehicle, and the newest of its own. Either may be nil.
func (s *Sight) sitesNear(v Subject) (newest, own *site) {
	for _, known := range s.sites {
		near := known.start.Pos.Dist(v.Pos) < siteRange
		if near {
			newest = known
		}
		end, towed := known.end.Get()
		if known.vehicle == v.ID && (near || towed && end.Dist(v.Pos) < relapseRange) {
			own = known
		}
	}
	return newest, own
}

// Follows reports whether a vehicle is heading into the obstacle that another
// has just needed a tow for. If it stands, it can be towed with no look.
func (s *Sight) Follows(v Subject) bool {
	newest, own := s.sitesNear(v)
	if newest == nil || own != nil || len(v.Way) == 0 {
		return false
	}
	way := v.way()
	onward := way.Onward()
	isBeyond := onward.Facing.Dot(newest.start.Pos.Sub(onward.Pos)) < -v.Size.Length
	return !isBeyond && onward.Facing.Dot(newest.start.Facing) > 0.5 && planner.Obstructed(v.body().Hull, way, newest.points)
}
