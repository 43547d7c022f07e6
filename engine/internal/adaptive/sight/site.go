package sight

import (
	"slices"

	"github.com/winch/winch/engine/internal/adaptive/planner"
	"github.com/winch/winch/game"
)

// site is what one vehicle's tow has learned of a place. Those who come after
// plan on its map, and so find the same way with no survey of their own.
type site struct {
	vehicle, team string
	began         float64
	// start is where the vehicle stood, facing along its way.
	start planner.Pose
	// points are what rays have met, the oldest of them at the time probed.
	points []planner.Point
	probed float64
	// towed is set once a tow has been sent, and boxedIn is since when men or vehicles have left it no path.
	towed   bool
	boxedIn game.Opt[float64]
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

// lastingPoints returns what cannot move of the newest map that another has made near a vehicle.
func (s *Sight) lastingPoints(v Subject) []planner.Point {
	for _, known := range slices.Backward(s.sites) {
		if known.vehicle != v.ID && known.start.Pos.Dist(v.Pos) < siteRange {
			return slices.DeleteFunc(slices.Clone(known.points), func(p planner.Point) bool { return p.What == game.HitVehicle })
		}
	}
	return nil
}

// Near reports whether a tow has been needed near a position lately. If not, no vehicle there [Sight.Follows].
func (s *Sight) Near(pos game.Vec) bool {
	return slices.ContainsFunc(s.sites, func(known *site) bool { return known.start.Pos.Dist(pos) < siteRange })
}

// Follows reports whether a vehicle is heading into the obstacle that another has just been
// towed past, or has boxed that one in there. It can then be towed with no look.
// Only a teammate counts while it still rolls, and only if it is pointing at the obstacle.
func (s *Sight) Follows(v Subject) bool {
	_, own := s.sitesNear(v)
	if own != nil || len(v.Way) == 0 {
		return false
	}
	for _, known := range slices.Backward(s.sites) {
		if known.start.Pos.Dist(v.Pos) < s.calls(known, v) {
			return known.holds(v) && (v.Vel.Flat().Len() < MovingSpeed || known.draws(v))
		}
	}
	return false
}

// calls returns how near to a site a vehicle must be to be towed on its account.
// While the site's own is boxed in, the nearest go first.
func (s *Sight) calls(known *site, v Subject) float64 {
	since, boxedIn := known.boxedIn.Get()
	switch {
	case known.towed, leads(v) && known.isOfTeam(v):
		return siteRange
	case boxedIn:
		return min(1.5*v.Size.Length+boxGrowth*s.scene.Since(since), siteRange)
	default:
		return 0
	}
}

func leads(v Subject) bool { return v.Team != nil && v.Team.Leader.Vehicle == v.ID }

// awaitsTeam reports whether a vehicle should let the tow go first that is being planned for
// its leader, or for a teammate ahead of it. A follower that gets ahead of his place turns back.
func (s *Sight) awaitsTeam(v Subject) bool {
	return v.Team != nil && !leads(v) && slices.ContainsFunc(s.sites, func(known *site) bool {
		_, boxedIn := known.boxedIn.Get()
		planning := !known.towed && !boxedIn && s.scene.Since(known.began) < teammateSecs
		ahead, _ := known.start.Locate(v.Pos)
		goesFirst := known.vehicle == v.Team.Leader.Vehicle || ahead < -v.Size.Length/2
		return known.team == v.Team.ID && known.vehicle != v.ID && planning && goesFirst && known.start.Pos.Dist(v.Pos) < siteRange
	})
}

func (here *site) isOfTeam(v Subject) bool { return v.Team != nil && v.Team.ID == here.team }

// draws reports whether a vehicle is of the site's team, and would meet the obstacle if it drove straight on.
func (here *site) draws(v Subject) bool {
	body := v.body()
	return here.isOfTeam(v) && planner.Obstructed(body.Hull, planner.NewWay(body.Pose, nil), here.points)
}

// holds reports whether a vehicle's way leads into a site's obstacle, or into its vehicle while that is boxed in.
func (here *site) holds(v Subject) bool {
	way := v.way()
	if here.isOfTeam(v) {
		way = way.InColumn()
	}
	onward := way.Onward()
	isBeyond := onward.Facing.Dot(here.start.Pos.Sub(onward.Pos)) < -v.Size.Length
	if isBeyond || onward.Facing.Dot(here.start.Facing) < 0.5 {
		return false
	}
	_, boxedIn := here.boxedIn.Get()
	_, aside := way.Locate(here.start.Pos)
	return boxedIn && !here.towed && aside < v.Size.Length || planner.Obstructed(v.body().Hull, way, here.points)
}
