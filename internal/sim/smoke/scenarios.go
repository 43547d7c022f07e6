package smoke

import (
	"slices"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
	"github.com/winch/winch/internal/sim"
)

// A scenario is played for an hour on one straight road with two towns. Its
// teams start at the western end.
type scenario struct {
	name, expects string
	teams         []sim.TeamSetup
	hazards       []sim.Hazard
	players       []game.Vec
	holdout       string
	can           []game.Action
	// clearAfter picks the event after which the first hazard is cleared away.
	clearAfter func(game.Event) bool
	judge      func(*run)
}

const (
	alpha, bravo  = "B 1-1-A", "B 1-1-B"
	near, far     = "Nearby", "Farther"
	client        = "hc1"
	chronicTier   = 3
	scenarioHours = 1
)

func along(metres float64) game.Vec { return game.Vec{X: 1000 + metres, Y: 1000} }

func (s scenario) setup(seed uint64) sim.Setup {
	towns := []game.Town{{ID: near, Pos: along(3000)}, {ID: far, Pos: along(5000)}}
	return sim.Setup{
		Terrain: terrain.New("Smoke", towns, []game.Road{{Points: []game.Vec{along(0), along(5000)}}}),
		Seed:    seed, Length: scenarioHours * 3600, Holdouts: map[string]bool{s.holdout: true},
		Teams: s.teams, Hazards: s.hazards, Players: s.players, Can: s.can,
	}
}

func team(name string, kit *sim.Kit, machine string) sim.TeamSetup {
	return sim.TeamSetup{Name: name, Side: game.West, Machine: machine, Kit: kit, Pos: along(0)}
}

// hazard is certain to cause a fault, and as an obstacle is too wide to drive round.
func hazard(cause sim.Cause, metres float64) sim.Hazard {
	return sim.Hazard{Cause: cause, Pos: along(metres), Along: game.Vec{X: 1}, Width: 40, Chance: 1}
}

func is(kind game.EventKind) func(game.Event) bool {
	return func(e game.Event) bool { return e.Kind == kind }
}

func atTier(kind game.EventKind, tier int) func(game.Event) bool {
	return func(e game.Event) bool { return e.Kind == kind && e.Tier == tier }
}

func about(kind game.EventKind, name string) func(game.Event) bool {
	return func(e game.Event) bool { return e.Kind == kind && e.Team == name }
}

func scenarios() []scenario {
	wall := []sim.Hazard{hazard(sim.Obstacle, 110)}
	return []scenario{{
		name: "Far no-progress convoy", expects: "a strike, an order that carries it, and a recovery",
		teams: []sim.TeamSetup{team(alpha, sim.Convoy, game.Server)}, hazards: wall, judge: judgeConvoy,
	}, {
		name: "Chronic wedge with ladder decay on", expects: "progress takes off one strike, so a second wedge reaches tier 3",
		teams:   []sim.TeamSetup{team(alpha, sim.APC, game.Server)},
		hazards: []sim.Hazard{wall[0], hazard(sim.Obstacle, 510)}, clearAfter: atTier(game.EventFired, 2), judge: judgeChronic,
	}, {
		name: "Flipped AICOM vehicle", expects: "it is righted and logged where it runs",
		teams:   []sim.TeamSetup{team(alpha, sim.Car, game.Server), team(bravo, sim.Tank, client)},
		hazards: []sim.Hazard{hazard(sim.Rollover, 110)}, judge: judgeFlipped,
	}, {
		name: "Water-stuck hull or leader", expects: "both are put on a road below tier 3",
		teams:   []sim.TeamSetup{team(alpha, sim.Car, game.Server), team(bravo, sim.Foot, game.Server)},
		hazards: []sim.Hazard{hazard(sim.Water, 110)}, judge: judgeWater,
	}, {
		name: "Player near tier-3 vehicle", expects: "a hop, and no teleport in sight",
		teams: []sim.TeamSetup{team(alpha, sim.APC, game.Server)}, hazards: wall,
		players: []game.Vec{along(110).Add(game.Vec{Y: 40})}, judge: judgeWatched,
	}, {
		name: "Uncapturable depot/center", expects: "the parked team gives the town up and goes to another",
		teams: []sim.TeamSetup{team(alpha, sim.Car, game.Server)}, holdout: near, judge: judgeHoldout,
	}, {
		name: "HC-delegated team", expects: "the strike is in the server's log and the recovery in the client's",
		teams: []sim.TeamSetup{team(alpha, sim.APC, client)}, hazards: wall, judge: judgeDelegated,
	}}
}

func judgeConvoy(r *run) {
	r.next("STUCKSTAT stuck with strike=1", atTier(game.EventStuck, 1))
	r.next("ORDER_PUBLISHED with strike=1", atTier(game.EventOrderPublished, 1))
	r.next("UNSTUCK_FIRED at tier 1", atTier(game.EventFired, 1))
}

func judgeChronic(r *run) {
	r.next("UNSTUCK_FIRED at tier 2", atTier(game.EventFired, 2))
	r.freed(alpha, sim.Obstacle)
	again := r.next("strike at the second obstacle", is(game.EventStuck))
	r.require(again.Tier == 2, "two strikes, progress and a new wedge did not make strike=2")
	r.next("UNSTUCK_FIRED at tier 3", atTier(game.EventFired, chronicTier))
}

func judgeFlipped(r *run) {
	for _, c := range []struct{ team, machine string }{{alpha, game.Server}, {bravo, client}} {
		r.rewind()
		e := r.next("AUTOFLIP for "+c.team, about(game.EventAutoFlip, c.team))
		r.require(e.Machine == c.machine, "AUTOFLIP is not in the log of "+c.machine)
		r.freed(c.team, sim.Rollover)
	}
}

func judgeWater(r *run) {
	for _, c := range []struct {
		team   string
		placed game.EventKind
	}{{alpha, game.EventHullPlaced}, {bravo, game.EventLeaderPlaced}} {
		r.rewind()
		r.next("UNSTUCK_FIRED for "+c.team, about(game.EventFired, c.team))
		e := r.next("road snap for "+c.team, about(c.placed, c.team))
		r.require(e.Tier < chronicTier, "the road snap did not come below tier 3")
		r.freed(c.team, sim.Water)
	}
}

func judgeWatched(r *run) {
	r.next("UNSTUCK_FIRED at tier 3", atTier(game.EventFired, chronicTier))
	r.next("hop", is(game.EventHop))
	r.confirm(r.commanded(game.DoHop) && r.score.SeenTeleports == 0, "the hull was told to hop, and the player saw no teleport")
}

func judgeHoldout(r *run) {
	r.next("STUCKSTAT uncap-parked", is(game.EventParked))
	r.next("TARGET_ABANDON with a reason", func(e game.Event) bool { return e.Kind == game.EventAbandon && e.Reason != "" })
	e := r.next("dispatch after the abandon", is(game.EventDispatch))
	r.require(e.Town == far, "the team was sent to the same town again")
	r.confirm(r.score.Captures == 1, "the team went on to take "+far)
}

func judgeDelegated(r *run) {
	strike := r.next("UNSTUCK_STRIKE", is(game.EventStrike))
	order := r.next("ORDER_PUBLISHED with the strike", atTier(game.EventOrderPublished, strike.Tier))
	r.require(strike.Machine == game.Server && order.Machine == game.Server, "the strike and its order are not in the server's log")
	r.firedOnClient(strike.Tier)
}

func (r *run) firedOnClient(tier int) {
	r.next("UNSTUCK_FIRED at the tier of the strike", atTier(game.EventFired, tier))
	astray := func(e game.Event) bool { return e.Kind == game.EventFired && e.Machine != client }
	r.require(!slices.ContainsFunc(r.events, astray), "UNSTUCK_FIRED is in another log than the client's")
}
