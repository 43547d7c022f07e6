package commander

import (
	"math"

	"github.com/winch/winch/engine/internal/scene"
	"github.com/winch/winch/game"
)

// CountClaims must come before the orders of a frame, so that teams spread over the towns.
func (c *Commander) CountClaims(teams []*Team) {
	for _, s := range c.sides {
		clear(s.claims)
	}
	for _, t := range teams {
		if t.target != scene.NoTown {
			c.side(t).claims[t.target]++
		}
	}
}

// wishChanged reports whether the host has turned to another allowed town since the last pass.
func (c *Commander) wishChanged(t *Team) bool {
	if t.Wish == t.wish || t.Wish == t.target {
		return false
	}
	allowed, _ := c.allowedTowns(t)
	return allowed(t.Wish)
}

func (c *Commander) chooseTarget(t *Team) int {
	allowed, ignored := c.allowedTowns(t)
	if ignored {
		t.blacklist = nil
	}
	for _, town := range []int{t.Wish, t.target} {
		if allowed(town) {
			return town
		}
	}
	if c.PrefersRoads && !t.Flying() && (t.Hull == nil || t.Hull.Grounded()) {
		allowed = c.byRoad(t, allowed)
	}
	reach := c.Settings.ReachFoot
	if t.Hull != nil && t.Hull.Grounded() {
		reach = c.Settings.ReachMounted
	}
	claims := c.side(t).claims
	if town, d := c.nearestTown(t, func(town int) bool { return claims[town] == 0 && allowed(town) }); d <= reach {
		return town
	}
	town, _ := c.nearestTown(t, allowed)
	return town
}

// byRoad narrows the allowed towns to those that the road nearest to a team leads to, if there are any.
func (c *Commander) byRoad(t *Team, allowed func(town int) bool) func(town int) bool {
	if c.networksOn != c.Roads {
		c.networks, c.networksOn = nil, c.Roads
		for _, town := range c.Towns {
			c.networks = append(c.networks, c.Roads.Network(town.Pos, c.Settings.RouteRadius))
		}
	}
	own := c.Roads.Network(t.Leader.Pos, math.Inf(1))
	joined := func(town int) bool { return c.networks[town] == own && allowed(town) }
	if town, _ := c.nearestTown(t, joined); town == scene.NoTown {
		return allowed
	}
	return joined
}

// nearestTown returns the nearest town that fits and its distance, which is infinite if none does.
func (c *Commander) nearestTown(t *Team, fits func(town int) bool) (nearest int, distance float64) {
	nearest, distance = scene.NoTown, math.Inf(1)
	for town := range c.Towns {
		if d := t.Leader.Pos.Dist(c.Towns[town].Pos); d < distance && fits(town) {
			nearest, distance = town, d
		}
	}
	return nearest, distance
}

func (c *Commander) retarget(t *Team, town int) {
	claims := c.side(t).claims
	if t.target != scene.NoTown {
		claims[t.target]--
	}
	claims[town]++
	t.target, t.stallSince, t.orbit = town, c.T, orbit{}
}

// Dispatch chooses a team's town and sends it there, along what route returns for the town's place.
func (c *Commander) Dispatch(t *Team, route func(to game.Vec) []game.Vec) {
	target := c.chooseTarget(t)
	reissue := t.dispatched && target == t.target
	if target != t.target {
		c.retarget(t, target)
	}
	// A reissue keeps the breadcrumb's time, so that the dispatch can still time out.
	t.crumb.pos = t.Leader.Pos
	if !reissue {
		t.crumb.t = c.T
	}
	t.dispatched = true

	town := c.Towns[target]
	c.Publish(t, route(town.Pos))
	c.log(t, game.Event{Kind: game.EventDispatch, Town: town.ID, Dist: t.Leader.Pos.Dist(town.Pos), Reissue: reissue})
}

// Publish orders a team to its present town along a route.
func (c *Commander) Publish(t *Team, route []game.Vec) {
	t.seq++
	town := c.Towns[t.target]
	d := t.Leader.Pos.Dist(town.Pos)
	t.Order = &Order{Seq: t.seq, Tier: t.Strikes, Pos: town.Pos}
	c.SendTeam(t.Team, game.Command{Do: game.DoOrder, Seq: t.seq, Mode: OrderMode, Town: town.ID, Pos: town.Pos, Tier: t.Strikes, Route: route})
	if t.Strikes > 0 {
		c.log(t, game.Event{Kind: game.EventStrike, Tier: t.Strikes})
	}
	c.log(t, game.Event{Kind: game.EventOrderPublished, Mode: OrderMode, Town: town.ID, Dist: d, Count: len(route), Tier: t.Strikes})
}
