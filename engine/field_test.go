package engine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

// Each test here is a fault that has been met in the field. The adaptive
// policy must get all of them right, and the reference some.

func TestField01ASteadyCrawlIsHealthy(t *testing.T) {
	for _, speed := range []float64{0.5, 0.8} {
		onEveryHost(t, func(f *field) {
			f.scripts[0] = follow(speed, xy(0, 0), xy(5000, 0))
			f.play(1500)
			f.leftAlone()
			f.logged(game.EventStranded)
		})
	}
}

func TestField02ShufflingIsFound(t *testing.T) {
	for _, metres := range []float64{4, 9, 20} {
		onEveryHost(t, func(f *field) {
			f.scripts[0] = func(t float64) game.Vec {
				return driveTo(0, 30)(t).Sub(xy(metres-math.Abs(math.Mod(2*max(0, t-30), 2*metres)-metres), 0))
			}
			f.play(130)
			f.found(30, 120)
		})
	}
}

func circle(radius, speed, from float64) script {
	return func(t float64) game.Vec {
		return driveTo(0, from)(t).Add(xy(0, radius)).Add(game.Heading(180 - max(0, t-from)*speed/radius*180/math.Pi).Scale(radius))
	}
}

func TestField03CirclingIsFound(t *testing.T) {
	for _, c := range [][2]float64{{25, 2}, {25, 5}, {25, 9}, {10, 3}, {45, 6}} {
		onEveryHost(t, func(f *field) {
			f.scripts[0] = circle(c[0], c[1], 30)
			f.play(330)
			f.found(30, 180)
			f.logged(game.EventFreed)
			f.placed()
		})
	}
}

func TestField04ARoadMayLeadAwayFromTheGoal(t *testing.T) {
	for _, speed := range []float64{0.6, 8} {
		onEveryHost(t, func(f *field) {
			f.scripts[0] = follow(speed, xy(0, 0), xy(100, 0), xy(100, 12), xy(-500, 12), xy(-500, 24), xy(-440, 24), xy(-440, 36), xy(-500, 36), xy(-500, 48), xy(4000, 48))
			f.play(1300 / speed)
			f.leftAlone()
		})
	}
}

func TestField05OnlyTheWedgedVehicleOfAConvoyIsRecovered(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0] = leaveAt(-275, 0)
		for i, id := range []string{"second", "third", "fourth"} {
			f.enlist(id, driveTo(-15*float64(i), 30+float64(i)))
		}
		f.play(400)
		f.found(30, 50)
		f.movedOnly("second")
		f.check(slices.Contains(f.causes(), game.CauseQueueing), "causes %v", f.causes())
		f.logged(game.EventAbandon)
	})
}

func TestField06WaitingSuppressesUpToACap(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0], f.each = leaveAt(0, 63), func(t float64) { f.team.Waiting = t < 60 }
		f.play(200)
		f.leftAlone()
		f.equal("causes", f.causes(), []string{game.CauseWaiting})
	})
	onEveryHost(t, func(f *field) {
		f.team.Waiting = true
		f.play(500)
		f.found(180, 220)
		f.placed()
	})
}

func TestField07NoStrikeOnWaking(t *testing.T) {
	for _, frames := range []bool{true, false} {
		onEveryHost(t, func(f *field) {
			f.scripts[0] = func(t float64) game.Vec { return driveTo(0, 30)(t).Add(leaveAt(0, 638)(t)) }
			f.play(30)
			f.team.Frozen = frames
			if frames {
				f.play(630)
			}
			f.frame.T, f.team.Frozen = 630, false
			f.play(800)
			f.leftAlone()
		})
	}
}

func TestField08AFirefightIsNotShoved(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0], f.each = leaveAt(0, 188), func(t float64) { f.team.Leader.Combat = t < 180 }
		f.play(300)
		f.leftAlone()
		f.equal("causes", f.causes(), []string{game.CauseFighting})
	})
}

func TestField09AStopJustShortOfTheArrivalRadiusIsFound(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0] = driveTo(5000-275, 30)
		f.play(100)
		f.found(30, 50)
	})
}

func TestField10AChangingGoalHidesNothing(t *testing.T) {
	for _, period := range []int{1, 10, 45} {
		onEveryHost(t, func(f *field) {
			f.each = func(t float64) { f.aim(f.team, []string{"A", "B", "C"}[int(t)/period%3]) }
			f.play(300)
			f.found(0, 20)
			f.placed()
		})
	}
}

func TestField11ATeamThatTookItsTownDrivesOnInPeace(t *testing.T) {
	for _, x := range []float64{4990, 4850} {
		onHosts(t, engine.Adaptive, inMode(game.ModeTowns), func(f *field) {
			f.scripts[0] = leaveAt(x, 310)
			f.play(300)
			f.tiers(game.EventParked, 1)
			f.frame.Owners = map[string]game.Side{"A": game.West}
			f.play(500)
			f.leftAlone()
			f.logged(game.EventFired)
			f.equal("dispatches", len(f.events(game.EventDispatch)), 2)
		})
	}
}

func TestField12ABoatIsNeverPutOnARoad(t *testing.T) {
	underBothPolicies(t, func(f *field) {
		f.hull.Kind, f.hull.Water, f.scripts[0] = game.KindShip, true, stand(0, 40)
		f.play(1500)
		moves, _ := f.moves()
		released, _ := f.commands(game.DoRelease)
		f.equal("moves", moves, []game.Command{})
		f.check(len(released)+len(f.events(game.EventAbandon)) > 0, "its journey never ended")
	})
}

func TestField13AWetNodeDoesNotHideADryOne(t *testing.T) {
	underBothPolicies(t, func(f *field) {
		f.world.Roads = []game.Road{{Points: []game.Vec{xy(20, 0)}, Water: true}, {Points: []game.Vec{xy(-45, 0)}}}
		f.hull.Water = true
		f.play(700)
		places, _ := f.placed()
		for _, c := range places {
			f.equal("spot", c.Pos, xy(-45, 0))
		}
	})
}

func TestField14WithNoRoadItStepsTowardTheGoal(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.world.Roads = []game.Road{{Points: []game.Vec{xy(30, 0)}, Water: true}}
		f.obeyTeleports()
		f.play(300)
		places, _ := f.placed()
		at := xy(0, 0)
		for _, c := range places {
			f.check(c.Pos.X > at.X+5 && c.Pos.Dist(at) < 65 && c.Pos.Dist(xy(30, 0)) > 15, "a step from %v to %v", at, c.Pos)
			at = c.Pos
		}
		f.check(len(places) > 1, "only one step")
	})
	onEveryHost(t, func(f *field) {
		f.world.Roads, f.hull.Normal = nil, game.Vec{X: -0.64, Z: 0.77} // the goal is up a slope of 40°
		f.play(300)
		places, _ := f.placed()
		f.check(places[0].Pos.X > 0 && math.Abs(places[0].Pos.Y) > places[0].Pos.X, "it went straight up, to %v", places[0].Pos)
	})
}

func TestField15AVehicleIsNotPutOnAFootpath(t *testing.T) {
	onEveryHost(t, func(f *field) {
		path := road(xy(-500, 20), xy(500, 20))
		path.Kind = game.RoadTrail
		f.world.Roads = []game.Road{path, road(xy(-500, -90), xy(500, -90))}
		f.play(600)
		places, _ := f.placed()
		for _, c := range places {
			f.equal("y", c.Pos.Y, -90.0)
		}
	})
}

func TestField16TwoHullsGetSeparateSpots(t *testing.T) {
	onEveryHost(t, func(f *field) {
		_, second := f.join("U", stand(6, 40))
		f.scripts[0], f.hull.Water, second.Water = stand(0, 40), true, true
		f.addVehicle("parked").Pos = xy(2, 1)
		f.play(60)
		places, _ := f.placed()
		other := places[slices.IndexFunc(places, func(c game.Command) bool { return c.Vehicle != places[0].Vehicle })]
		f.check(places[0].Pos.Dist(other.Pos) > 10, "both are at %v", other.Pos)
		for _, c := range places {
			f.check(c.Pos.Dist(xy(2, 1)) > 10 && c.Dir == game.Some(90.0), "%+v", c)
		}
	})
}

func TestField17ATeleportGoesPastTheObstacleAndIsNoProgress(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0], f.world.Towns = driveTo(-3, 30), f.world.Towns[:1]
		f.obeyTeleports()
		f.play(1830)
		places, when := f.placed()
		f.check(when[0] <= 330 && len(places) <= 10, "teleports at %v", when)
		x := -3.0
		for _, c := range places {
			f.check(c.Pos.X >= x+15, "from %v to %v", x, c.Pos)
			x = c.Pos.X
		}
		for i, e := range f.events(game.EventStrike) {
			f.equal("tier", e.Tier, i+1)
		}
		f.logged(game.EventFreed)
	})
}

func TestField18NoTeleportNearAPlayer(t *testing.T) {
	underBothPolicies(t, func(f *field) {
		f.hull.Water, f.scripts[0] = true, stand(0, 30)
		player := f.addPlayer(xy(-95, 30))
		f.play(500)
		f.sent(game.DoPlace)
		player.Pos = xy(-900, 0)
		f.play(800)
		f.placed()
	})
}

func TestField19AWatchedTeamIsWorkedFreeByDrivingButNotForEver(t *testing.T) {
	for name, players := range map[string][]game.Vec{
		"beside it": {xy(0, 20)}, "touching it": {xy(0, 3)}, "along the road": {xy(110, 0), xy(250, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			onHosts(t, engine.Adaptive, []host{hosts[0], hosts[1], hosts[5]}, func(f *field) {
				f.world.Towns = f.world.Towns[:1]
				for _, p := range players {
					f.addPlayer(p)
				}
				f.play(1800)
				f.found(0, 20)
				f.sent(game.DoPlace)
				moves, _ := f.moves()
				f.check(len(moves) > 10 && len(moves) <= 150, "%d commands", len(moves))
				f.equal("times that it says why", len(f.events(game.EventHeldBack)), 1)
			})
		})
	}
}

func TestField20ARightingIsSquareToTheSlopeAndChecked(t *testing.T) {
	slope := game.Vec{X: math.Sin(25 * math.Pi / 180), Z: math.Cos(25 * math.Pi / 180)}
	for _, up := range []float64{-0.9, 0.42} { // on its roof, and on its side with the wheels downhill
		onEveryHost(t, func(f *field) {
			f.hull.Up, f.hull.Normal = game.Some(up), slope
			f.play(50)
			rightings, when := f.commands(game.DoRight)
			_, placed := f.placed()
			f.equal("up", fieldOf(rightings, func(c game.Command) game.Vec { return c.Up }), []game.Vec{slope, slope, slope})
			f.check(when[0] <= 10 && placed[0] > when[2], "righted at %v, placed at %v", when, placed)
			f.equal("lines", len(f.events(game.EventAutoFlip)), 3)
		})
	}
}

func TestField21ARightingWaitsForAPlayerToStandClear(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.hull.Up = game.Some(0.0)
		player := f.addPlayer(xy(2, 0))
		f.play(300)
		f.leftAlone()
		f.equal("times that it says why", len(f.events(game.EventHeldBack)), 1)
		player.Pos = xy(15, 0)
		f.play(305)
		f.found(300, 305)
	})
}

func TestField22AnActionRunsOnceOnTheTeamsNewMachine(t *testing.T) {
	underBothPolicies(t, func(f *field) {
		moved := math.Inf(1)
		f.each = func(t float64) {
			if len(f.answers) > 0 && t < moved && slices.ContainsFunc(f.answers[len(f.answers)-1].Events, func(e game.Event) bool { return e.Kind == game.EventStrike }) {
				moved, f.team.Machine = t, "hc2"
			}
		}
		f.play(400)
		moves, when := f.moves()
		for i, c := range moves {
			f.check((c.Machine == "hc2") == (when[i] >= moved), "at %v, having moved at %v: %+v", when[i], moved, c)
		}
		f.check(when[len(when)-1] >= moved, "nothing ran on the new machine")
		tier := func(e game.Event) int { return e.Tier }
		f.equal("tiers", fieldOf(f.events(game.EventFired), tier), fieldOf(f.events(game.EventStrike), tier))
	})
}

func TestField23OldAbandonsDoNotBlacklistATown(t *testing.T) {
	for apart, listings := range map[float64]int{600: 1, 7200: 0} {
		f := newField(t, host{game.ModeTowns, 5, false}, engine.Adaptive)
		for i := range 3 {
			f.team.ID, f.team.Frozen = fmt.Sprint("T", i), false
			f.play(apart*float64(i) + 400)
			f.team.Frozen = true
			f.play(apart * float64(i+1))
		}
		f.equal("abandons", fieldOf(f.events(game.EventAbandon), func(e game.Event) string { return e.Town }), []string{"A", "A", "A"})
		f.equal("listings", len(f.events(game.EventSideBlacklist)), listings)
	}
}

func TestField24DefendersAtTheirGoalAreNotReleased(t *testing.T) {
	for goal, releases := range map[game.Vec]int{xy(120, 0): 0, xy(2000, 0): 1} {
		onEveryHost(t, func(f *field) {
			f.task(game.ModeDefense, goal)
			f.team.Dismounted = 3 * (1 - releases)
			f.play(600)
			released, _ := f.commands(game.DoRelease)
			f.equal("releases", len(released), releases)
			if releases == 0 {
				f.leftAlone()
			}
		})
	}
}

func TestField25LaterTeamsAreRoutedRoundATrap(t *testing.T) {
	trap := xy(510, 0)
	bypass := []game.Road{road(xy(200, 0), xy(200, 300)), road(xy(200, 300), xy(900, 300)), road(xy(900, 300), xy(900, 0))}
	// trapped has a first team wedge and be removed; sent returns how near the next team's route comes.
	trapped := func(f *field, roads []game.Road) (sent func() float64) {
		f.world.Roads, f.scripts[0] = append(f.world.Roads, roads...), driveTo(trap.X, 30)
		f.play(60)
		return func() float64 {
			from := f.frame.T
			f.team.ID, f.hull.ID = f.team.ID+"+", f.hull.ID+"+"
			f.team.Leader.Vehicle, f.scripts[0] = f.hull.ID, leaveAt(-200, from)
			f.play(from + 60)
			return f.nearestRoute(f.team.ID, trap)
		}
	}
	onEveryHost(t, func(f *field) {
		sent := trapped(f, bypass)
		f.check(sent() > 200, "it was not sent by the other road")
		f.play(f.frame.T + 30) // its driver pays no heed, and gets through
		f.check(sent() < 5 && len(f.engine.Places()) == 0, "a place that was passed cleanly is still avoided")
	})
	onEveryHost(t, func(f *field) {
		sent := trapped(f, nil)
		d := sent()
		f.check(d > 15 && d < 30, "with no other road, the route passes at %v m", d)
		f.frame.T += 3600
		f.check(sent() < 5 && len(f.engine.Places()) == 0, "an old place is still avoided")
	})
	onEveryHost(t, func(f *field) {
		f.join("U", leaveAt(-900, 0)) // already on its way
		trapped(f, bypass)
		f.check(f.nearestRoute("U", trap) > 200, "it was not sent by the other road")
	})
}

func TestField26BeingCalledOffIsNoFailure(t *testing.T) {
	for _, policy := range []engine.Policy{engine.Reference, engine.Adaptive} {
		f := newField(t, hosts[0], policy)
		f.world.Settings["FAILED_JOURNEYS_RECYCLE"], f.scripts[0] = 1, driveTo(1000, 100)
		f.play(90)
		f.task(game.ModeDefense, xy(1000, 0))
		f.team.Pinned = true
		f.play(1500)
		f.logged(game.EventDispatch, 0)
		f.logged(game.EventStranded)
		f.logged(game.EventRecycle)
	}
}

func TestField27ATeamThatMeansToStandGetsNoCommand(t *testing.T) {
	for name, change := range map[string]func(*field){
		"no goal":         func(f *field) { f.team.Goal, f.hull.NoDriver, f.team.Dismounted = game.Opt[game.Vec]{}, true, 2 },
		"at its goal":     func(f *field) { f.team.Goal = game.Some(xy(20, 0)) },
		"out of fuel":     func(f *field) { f.hull.Immobile = true },
		"a wreck":         func(f *field) { f.hull.Dead, f.hull.Up = true, game.Some(0.0) },
		"a player aboard": func(f *field) { f.addPlayer(xy(0, 0), f.hull.ID) },
		"led by a player": func(f *field) { f.team.PlayerLed = true },
		"an aircraft":     func(f *field) { f.hull.Kind = game.KindAir },
	} {
		t.Run(name, func(t *testing.T) {
			onHosts(t, engine.Adaptive, inMode(game.ModeWaypoint), func(f *field) {
				change(f)
				f.play(700)
				f.check(!slices.ContainsFunc(f.answers, func(a answer) bool { return len(a.Commands) > 0 }), "it got a command")
			})
		})
	}
}

func TestField28OnlyTheLeaderOfAConvoyOfTeamsIsRecovered(t *testing.T) {
	for _, gap := range []float64{12, 50} {
		onHosts(t, engine.Adaptive, inMode(game.ModeWaypoint), func(f *field) {
			f.scripts[0] = driveTo(0, 30)
			for i := 1.0; i < 4; i++ {
				f.join(fmt.Sprint("F", i), driveTo(-gap*i, 30+4*i))
			}
			f.each = func(t float64) {
				for i := range f.frame.Teams {
					f.frame.Teams[i].Goal = game.Some(f.scripts[i](t).Add(xy(80, 0)))
				}
			}
			f.play(600)
			f.found(30, 50)
			f.movedOnly("vT")
		})
	}
}

func TestField29ARefusalDoesNoHarm(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.hull.Water, f.scripts[0] = true, stand(0, 40)
		var spots []game.Vec
		f.answer = func(c game.Command) {
			if c.Do != game.DoPlace {
				return
			}
			f.check(!slices.Contains(spots, c.Pos), "%v again", c.Pos)
			spots = append(spots, c.Pos)
			if len(spots) < 3 {
				f.frame.Refused = []game.Refusal{{ID: c.ID, Reason: "spot taken"}}
			} else {
				f.hull.Water, f.scripts[0] = false, leaveAt(c.Pos.X, f.frame.T)
			}
		}
		f.play(120)
		f.equal("spots", len(spots), 3)
		f.tiers(game.EventStrike, 1, 2)
		f.equal("places", fieldOf(f.engine.Places(), func(p game.Place) int { return p.Count }), []int{1})
		f.equal("ends", len(f.events(game.EventFreed)), 1)
	})
}

func TestField29ObservingDoesNoHarm(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.world.Settings["OBSERVE"] = true
		f.play(1800)
		strikes := f.events(game.EventStrike)
		f.check(len(strikes) > 1 && len(strikes) < 10, "%d strikes", len(strikes))
		f.equal("tiers", slices.Compact(fieldOf(strikes, func(e game.Event) int { return e.Tier })), []int{1})
		f.equal("causes", f.causes(), []string{game.CauseObstacle})
		f.equal("places", f.engine.Places(), []game.Place{})
		f.logged(game.EventAbandon)
	})
}
