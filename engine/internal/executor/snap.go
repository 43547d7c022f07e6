package executor

import "github.com/winch/winch/game"

// snap is the last step of a recovery: it puts the hull, the leader or both on
// a road, if the tier or the water calls for it and no player would see.
func (x *Executor) snap(t *team, tier int) {
	chronic, wet := tier >= x.Settings.SnapTier, x.wet(t)
	if !chronic && !wet {
		return
	}
	noRoad := false
	if t.hullAlive() {
		switch {
		case x.mayTeleport(t.Hull.Pos):
			noRoad = !x.placeHull(t, tier)
		case chronic && x.MayPush(t.Hull):
			x.tellHull(t, game.Command{Do: game.DoHop, Speed: x.Settings.HopSpeed})
			x.log(t, game.Event{Kind: game.EventHop, Tier: tier})
		}
	}
	if !t.hullMobile() && x.mayTeleport(t.Leader.Pos) {
		placed := x.placeLeader(t, tier, wet)
		noRoad = noRoad || !placed
	}
	if noRoad {
		x.log(t, game.Event{Kind: game.EventNoRoad, Tier: tier})
	}
}

func (x *Executor) wet(t *team) bool {
	if t.Hull != nil {
		return x.Settings.RecoveryV2 && t.Hull.Water
	}
	return x.Settings.RecoveryV2 && t.Leader.Water
}

func (x *Executor) mayTeleport(from game.Vec) bool {
	return x.Settings.AllowTeleport && !x.PlayerNear(from, x.Settings.PlayerRadius)
}

// placeHull reports whether there was a road for it.
func (x *Executor) placeHull(t *team, tier int) bool {
	node, ok := x.Roads.NearestDry(t.Hull.Pos, x.Settings.RoadRadius)
	if ok {
		x.tellHull(t, game.Command{Do: game.DoPlace, Pos: x.Roads.Pos(node)})
		x.log(t, game.Event{Kind: game.EventHullPlaced, Tier: tier, Moved: t.Hull.Pos.Dist(x.Roads.Pos(node))})
	}
	return ok
}

// placeLeader reports whether there was a road for him.
func (x *Executor) placeLeader(t *team, tier int, wet bool) bool {
	radius := x.Settings.RoadRadius
	if wet || x.Settings.RecoveryV2 && t.Ground() < x.Settings.RecoverySlopeZ {
		radius = x.Settings.FootRoadRadius
	}
	node, ok := x.Roads.NearestDry(t.Leader.Pos, radius)
	if ok {
		x.SendTeam(t.Team, game.Command{Do: game.DoPlace, Pos: x.Roads.Pos(node)})
		x.SendTeam(t.Team, game.Command{Do: game.DoRegroup})
		x.log(t, game.Event{Kind: game.EventLeaderPlaced, Tier: tier, Moved: t.Leader.Pos.Dist(x.Roads.Pos(node))})
	}
	return ok
}
