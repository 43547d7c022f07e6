package engine_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/winch/winch/engine"
	"github.com/winch/winch/game"
)

func TestAdaptiveLetsAShortHaltPassAndFindsAStop(t *testing.T) {
	for _, speed := range []float64{0.5, 10} {
		onEveryHost(t, func(f *field) {
			f.scripts[0] = func(t float64) game.Vec { // it halts for 5 s in every 30, and for good at 320
				t = min(t, 320)
				return xy(speed*(25*math.Floor(t/30)+min(math.Mod(t, 30), 25)), 0)
			}
			f.play(340)
			f.found(325, 340)
		})
	}
}

func TestAdaptiveTakesAnOldSampleForNoEvidence(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.scripts[0] = func(t float64) game.Vec { return leaveAt(0, 0)(f.team.Seen.Or(t)) }
		f.each = func(t float64) { f.team.Seen = game.Some(t - math.Mod(t, 40)) }
		f.play(400)
		f.leftAlone()
	})
}

func TestAdaptiveSwapsInADriver(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.hull.NoDriver = true
		f.answer = func(c game.Command) {
			if c.Do == game.DoSwapDriver {
				f.hull.NoDriver, f.scripts[0] = false, leaveAt(0, f.frame.T+8)
			}
		}
		f.play(100)
		moves, _ := f.moves()
		f.found(3, 5)
		f.equal("commands", len(moves), 1)
		f.equal("causes", f.causes(), []string{game.CauseNoDriver})
		f.equal("ends", len(f.events(game.EventFreed)), 1)
	})
}

func TestAdaptiveCallsTheCrewAboardOnceTheFightIsOver(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.dismount()
		f.team.Vehicles, f.team.Dismounted, f.team.Leader.Combat = []string{f.hull.ID}, 3, true
		f.hull.Crew, f.hull.NoDriver = game.Some(0), true
		f.play(100)
		f.sent(game.DoRemount)
		f.team.Leader.Combat = false
		f.play(125)
		f.team.Leader.Vehicle, f.team.Dismounted = f.hull.ID, 0
		f.hull.Crew, f.hull.NoDriver, f.scripts[0] = game.Some(3), false, leaveAt(0, 130)
		f.play(200)
		remounts, _ := f.commands(game.DoRemount)
		moves, _ := f.moves()
		f.equal("remounts, moves and ends", []int{len(remounts), len(moves), len(f.events(game.EventFreed))}, []int{1, 0, 1})
		f.equal("causes", f.causes(), []string{game.CauseFighting, game.CauseBoarding, game.CauseCrew})
	})
}

func TestAdaptiveWalksMenRoundAndThenPlacesThem(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.dismount()
		f.play(120)
		places, _ := f.placed()
		moves, _ := f.moves()
		regroups, _ := f.commands(game.DoRegroup)
		f.equal("actions", fieldOf(moves[:3], func(c game.Command) game.Action { return c.Do }), []game.Action{game.DoDetour, game.DoDetour, game.DoPlace})
		f.check(places[0].Team == "T" && places[0].Vehicle == "" && len(regroups) == len(places), "%+v", places[0])
	})
}

// wall has the first vehicle go back when pushed, and then up against the wall
// again, at most slack metres to the side that it was sent to.
func (f *field) wall(x, slack float64) {
	f.scripts[0] = driveTo(x, 30)
	f.answer = func(c game.Command) {
		switch c.Do {
		case game.DoReverse:
			f.scripts[0] = stand(f.hull.Pos.X-4, f.hull.Pos.Y)
		case game.DoDetour:
			f.scripts[0] = stand(x, min(max(c.Route[0].Y, -slack), slack))
		case game.DoBackOff:
			f.scripts[0] = stand(x, f.hull.Pos.Y)
		}
	}
}

func TestAdaptiveTriesEachSideThenWiderThenAnotherRoadAndOnlyThenTeleports(t *testing.T) {
	for slack, want := range map[float64][]float64{
		12: {-18, -36, 32, -45, 54, 300},   // having got some way along the wall, it first goes on along it
		4:  {-18, 22, -5, 5, -30, 36, 300}, // in a street it tries the kerbs too
	} {
		onHosts(t, engine.Adaptive, hosts[:2], func(f *field) {
			f.world.Roads = append(f.world.Roads, road(xy(200, 0), xy(200, 300)), road(xy(200, 300), xy(900, 300)), road(xy(900, 300), xy(900, 0)))
			f.wall(510, slack)
			f.play(250)
			detours, when := f.commands(game.DoDetour)
			places, placed := f.placed()
			farthest := func(c game.Command) float64 {
				return math.Round(slices.MaxFunc(c.Route, func(a, b game.Vec) int { return int(math.Abs(a.Y) - math.Abs(b.Y)) }).Y)
			}
			before, _ := slices.BinarySearch(when, placed[0])
			f.equal("sides", fieldOf(detours[:before], farthest), want)
			f.equal("spot", places[0].Pos, xy(550, 0))
			f.equal("causes", f.causes(), []string{game.CauseObstacle})
		})
	}
}

func TestAdaptiveGoesRoundACornerOnEitherSideWithoutCuttingIt(t *testing.T) {
	corner := xy(300, 0)
	for _, veer := range []float64{-3, 3} {
		onHosts(t, engine.Adaptive, hosts[:2], func(f *field) {
			f.world.Towns[0].Pos = xy(300, 3000)
			f.world.Roads = []game.Road{road(xy(0, 0), corner), road(corner, xy(300, 3000))}
			f.send(f.team, follow(10, xy(0, 0), xy(280, 0), xy(293, veer)))
			f.play(60)
			detours, _ := f.commands(game.DoDetour)
			route := detours[0].Route
			f.check(route[0].Y*veer > 0 && route[len(route)-1].Y > 15, "route %v", route)
			for i := 1; i < len(route); i++ {
				f.check(corner.Dist(corner.Onto(route[i-1], route[i])) > 15, "route %v", route)
			}
		})
	}
}

func TestAdaptiveGivesADriverTimeToSetOutButNotToStopAgain(t *testing.T) {
	for stop, want := range map[game.Vec]float64{xy(0, -8): 48, xy(-6, -18): 54, xy(12, -8): 54} { // only the first is at the wall
		onHosts(t, engine.Adaptive, hosts[:2], func(f *field) {
			f.scripts[0] = driveTo(0, 30)
			f.answer = func(c game.Command) {
				if now := f.frame.T; c.Do == game.DoReverse {
					f.scripts[0] = stand(f.hull.Pos.X-4, f.hull.Pos.Y)
				} else if c.Do == game.DoDetour {
					from := f.hull.Pos
					f.scripts[0] = func(t float64) game.Vec { return follow(4, from, stop)(max(0, t-now-4)) }
				}
			}
			f.play(55)
			_, pushes := f.commands(game.DoReverse)
			f.equal("pushes", pushes[:2], times{37, want}) // he sets out at 42, and has stopped by 45 or 47
		})
	}
}

func TestAdaptiveSendsNobodyOffABridge(t *testing.T) {
	onEveryHost(t, func(f *field) {
		bridge := road(xy(400, 0), xy(600, 0))
		bridge.Water = true
		f.world.Roads = append(f.world.Roads, bridge)
		f.wall(510, 0)
		f.play(330)
		places, placed := f.placed()
		moves, when := f.moves()
		for i, c := range moves {
			f.check(when[i] > placed[0] || c.Do != game.DoDetour && math.Abs(c.Pos.Y) < 1, "%+v", c)
		}
		f.found(30, 50)
		f.equal("spot", places[0].Pos, xy(625, 0))
	})
}

func TestAdaptiveRocksAHullThatPushesDoNotMove(t *testing.T) {
	onHosts(t, engine.Adaptive, hosts[:2], func(f *field) {
		f.play(45)
		_, hops := f.commands(game.DoHop)
		_, placed := f.placed()
		f.equal("causes", f.causes(), []string{game.CauseObstacle, game.CauseBellied})
		f.check(len(hops) > 0 && hops[0] < placed[0], "hops at %v, placed at %v", hops, placed)
	})
}

func TestAdaptiveEndsAHopelessJourney(t *testing.T) {
	onEveryHost(t, func(f *field) {
		f.addPlayer(xy(0, 30))
		f.world.Settings["FAILED_JOURNEYS_RECYCLE"] = 2
		f.play(700)
		_, released := f.commands(game.DoRelease)
		recycles, _ := f.commands(game.DoRecycle)
		ended := slices.Concat(released, fieldOf(f.events(game.EventAbandon), func(e game.Event) float64 { return e.T }))
		f.check(len(ended) == 2 && ended[0] >= 300 && len(recycles) == 1, "ended at %v, with %d recycles", ended, len(recycles))
	})
}

func TestAdaptiveOrdersATeamThatStoppedShortOfItsTownRoundBySides(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = driveTo(4850, 30)
	f.play(200)
	orders, _ := f.commands(game.DoOrder)
	f.equal("sides", fieldOf(orders[1:], func(c game.Command) float64 { return c.Route[0].Y }), []float64{-18, 18, -36, 36})
	f.leftAlone()

	f.hull.Dir++ // so it was trying all along
	f.play(230)
	f.found(200, 230)
}

func TestAdaptiveReordersATeamThatCirclesInAFight(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0], f.team.Leader.Combat = circle(25, 5, 30), true
	f.play(120)
	orders, _ := f.commands(game.DoOrder)
	f.equal("orders and lines", []int{len(orders), len(f.events(game.EventOrbiter))}, []int{2, 1})
	f.leftAlone()
}

func TestAdaptiveFreesAVehicleThatCarriesTwoTeamsOnce(t *testing.T) {
	alone, shared := newField(t, hosts[1], engine.Adaptive), newField(t, hosts[1], engine.Adaptive)
	shared.frame.Teams = append([]game.Team{{ID: "cargo", Side: game.West, Machine: "hc1", Mode: game.ModeWaypoint, Leader: shared.team.Leader}}, *shared.team)
	alone.play(100)
	shared.play(100)
	want, _ := alone.moves()
	got, _ := shared.moves()
	shared.equal("commands", got, want)
	shared.found(0, 20)
}

func TestAdaptiveServesPlayersAsTheReferenceDoes(t *testing.T) {
	var commands [2][]game.Command
	for i, policy := range []engine.Policy{engine.Reference, engine.Adaptive} {
		f := newField(t, hosts[1], policy)
		f.team.PlayerLed, f.hull.Up = true, game.Some(0.0)
		f.addPlayer(xy(5, 0), f.hull.ID)
		f.play(80)
		f.frame.Flips = []game.Flip{{Player: "p", Vehicle: f.hull.ID}}
		f.play(81)
		f.sent(game.DoRight, 12, 72, 81)
		for _, a := range f.answers {
			commands[i] = append(commands[i], a.Commands...)
		}
		if i > 0 {
			f.equal("commands", commands[1], commands[0])
		}
	}
}

func TestAdaptiveUsesRoadsThatComeInMidMission(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	late := f.world.Roads
	f.world.Roads, f.scripts[0] = nil, driveTo(1000, 100)
	f.play(20)
	f.frame.Roads = late
	f.play(112)
	f.frame.Roads = []game.Road{road(xy(1000, 5), xy(1100, 5))} // and are replaced in the middle of a recovery
	f.play(200)
	orders, _ := f.commands(game.DoOrder)
	places, _ := f.placed()
	f.equal("routed", fieldOf(orders, func(c game.Command) bool { return len(c.Route) > 0 }), []bool{false, true})
	f.equal("spot", places[0].Pos, xy(1025, 5))
}

func TestAdaptiveRemembersTheWayRoundForTheNextMission(t *testing.T) {
	f := newField(t, hosts[0], engine.Adaptive)
	f.scripts[0] = driveTo(1010, 30)
	f.answer = func(c game.Command) {
		if from := f.frame.T; c.Do == game.DoDetour {
			way := follow(8, f.hull.Pos, c.Route[0], c.Route[1], xy(1100, 0), xy(5000, 0))
			f.scripts[0] = func(t float64) game.Vec { return way(t - from) }
		}
	}
	f.play(137)
	kept := f.engine.Places()
	f.equal("places", kept, []game.Place{{Pos: xy(1010, 0), Cause: game.CauseObstacle, Count: 1, Age: 100, Round: xy(0, -18)}})

	for memory, nearest := range map[bool]float64{true: 18, false: 0} {
		next := newField(t, hosts[0], engine.Adaptive)
		next.world.Places, next.world.Settings["PLACE_MEMORY"] = kept, memory
		next.at(5000, 5005)
		want := kept[0]
		if memory {
			want.Age += 5
		}
		next.equal("nearest", next.nearestRoute("T", kept[0].Pos), nearest)
		next.equal("places", next.engine.Places(), []game.Place{want})
	}
}

func TestAdaptiveGoesFarRoundAPlaceThatWillNotLetGo(t *testing.T) {
	for secs, avoided := range map[float64]bool{40: false, 200: true} {
		f := newField(t, hosts[0], engine.Adaptive)
		f.world.Roads = append(f.world.Roads, road(xy(200, 0), xy(200, 2000)), road(xy(200, 2000), xy(900, 2000)), road(xy(900, 2000), xy(900, 0)))
		f.addPlayer(xy(510, 50))
		f.scripts[0], f.each = driveTo(510, 30), func(t float64) { f.hull.Water = t >= 30 }
		f.play(secs)
		f.join("U", leaveAt(-200, secs))
		f.play(secs + 1)
		f.equal("avoided", f.nearestRoute("U", xy(510, 0)) > 200, avoided)
	}
}

func TestAdaptiveKeepsNothingOfTheDead(t *testing.T) {
	f := newField(t, host{game.ModeTowns, 5, false}, engine.Adaptive)
	f.world.Settings["HOPELESS_SECS"], f.world.Settings["PLACE_SECS"] = 0, 1e6
	// Each team lives for two minutes, wedges in a place of its own and abandons its town.
	heapAfter := func(teams int) uint64 {
		for range teams {
			f.team.ID, f.hull.ID = fmt.Sprint("T", f.frame.T), fmt.Sprint("v", f.frame.T)
			f.team.Leader.Vehicle = f.hull.ID
			f.hull.Water, f.scripts[0] = true, stand(math.Mod(f.frame.T, 3001), 400+math.Mod(f.frame.T, 7001))
			f.answers = nil
			f.play(f.frame.T + 120)
		}
		f.check(len(f.events(game.EventAbandon)) > 0, "it did not abandon its town")
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	early, late := heapAfter(360), heapAfter(1080) // half a day, and a day and a half more
	f.check(late < early+40_000, "the heap grew from %d to %d bytes", early, late)
	f.equal("places", len(f.engine.Places()), game.MaxPlaces)
}
