package sim

import (
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

var vehicleKits = []*Kit{Car, APC, Tank, Convoy, Tanker}

func TestAHealthyTeamArrivesAndTakesTheTown(t *testing.T) {
	for _, holdout := range []bool{false, true} {
		d := newDrill(t, Car, "")
		d.towns[0].holdout = holdout
		d.wait(600)
		d.outcomes()
		frame := d.observe()
		taken := frame.Owners["East"] == game.West
		if taken == holdout || d.counts.Arrivals != 1 || frame.Teams[0].Leader.Combat {
			t.Errorf("holdout %t: %+v, %+v", holdout, frame, d.counts)
		}
	}
}

func TestDriversStartAndTurnRoundAsSlowlyAsRealOnes(t *testing.T) {
	for _, c := range []struct {
		kit         *Kit
		facing      game.Vec
		metres      float64
		least, most int
	}{
		{Car, xy(1, 0), 2, 2, 3}, {APC, xy(1, 0), 2, 3, 3}, {Tank, xy(1, 0), 2, 4, 9},
		{Car, xy(1, 0), 25, 5, 7}, {Car, xy(-1, 0), 25, 15, 22}, {Convoy, xy(-1, 0), 25, 28, 38},
	} {
		d := newDrill(t, c.kit, "")
		d.lead().facing = c.facing
		secs := d.until(func() bool { return d.lead().pos.X >= c.metres })
		if secs < c.least || secs > c.most {
			t.Errorf("%s facing %v takes %d s for %v m", c.kit.classes[0], c.facing, secs, c.metres)
		}
	}
}

func TestHealthyHaltsAreAsCommonAndAsLongAsRealOnes(t *testing.T) {
	const hours = 400
	u := newDrill(t, Car, "").lead()
	over := map[float64]float64{}
	for range hours * 3600 {
		secs := u.drawHalt()
		for _, limit := range [...]float64{20, 30, 60} {
			if secs > limit {
				over[limit] += 1.0 / hours
			}
		}
	}
	for limit, want := range map[float64]float64{20: 2.7, 30: 1.6, 60: 0.8} {
		if over[limit] < 0.85*want || over[limit] > 1.15*want {
			t.Errorf("%.2f halts an hour last over %v s, want %v", over[limit], limit, want)
		}
	}
}

func TestEveryVehicleFitsThroughAGateAndAStreet(t *testing.T) {
	for _, kit := range vehicleKits {
		d := start(t, drillSetup(kit, Hazard{Cause: NoPath, Shape: Gate, Width: 100, Street: 12, Chance: 1e-9}))
		d.wait(600)
		d.outcomes()
		if d.counts.Arrivals != 1 {
			t.Errorf("%s is at %v", kit.classes[0], d.lead().pos)
		}
	}
}

var obstacles = []Hazard{
	{Shape: Wall, Width: 30, Offset: 3}, {Shape: LowWall, Width: 8}, {Shape: SlantedWall, Width: 20}, {Shape: Rock, Width: 3, Depth: 4},
	{Shape: Wreck, Width: 2.4, Offset: -1}, {Shape: Pocket, Width: 10, Depth: 12},
}

func TestADriverPressesOnAgainstAnObstacleUnlessHeSawIt(t *testing.T) {
	for _, h := range obstacles {
		for _, kit := range vehicleKits {
			h.Cause, h.Chance = Obstacle, 1
			d := start(t, drillSetup(kit, h))
			d.wait(300)
			d.outcomes(outcomeStuck)
			if !d.lead().touching() || d.faults[0].Shape != h.Shape {
				t.Errorf("%s at a %s: %+v", kit.classes[0], h.Shape, d.faults[0])
			}

			h.Chance = 1e-9
			d = start(t, drillSetup(kit, h))
			d.wait(600)
			if len(d.faults) > 0 || d.counts.Arrivals != 1 {
				t.Errorf("%s did not steer round a %s, and is at %v", kit.classes[0], h.Shape, d.lead().pos)
			}
		}
	}
}

func TestADriverWithHisNoseAtAWallMustBackOffToGetRound(t *testing.T) {
	round := game.Command{Do: game.DoDetour, Route: []game.Vec{xy(211, 25), xy(230, 25)}}
	d := stuck(t, drillSetup(Car, Hazard{Cause: Obstacle}))
	d.tell(round)
	d.wait(60)
	d.outcomes(outcomeStuck)

	d.do(game.DoBackOff, xy(190, 0))
	d.until(func() bool { return d.lead().moveOrder == nil })
	if u := d.lead(); u.pos.X > 194 || u.facing.X < 0.9 {
		t.Errorf("he has not reversed: %+v", u.pose)
	}
	d.tell(round)
	d.wait(60)
	d.outcomes(outcomeDroveRound)
}

func TestADetourOffABridgeEndsInTheRiver(t *testing.T) {
	d := stuck(t, drillSetup(Car, Hazard{Cause: Obstacle, Shape: Bridge, Width: 10, Depth: 50, Offset: 1.5}))
	d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(200, 20), xy(230, 20)}})
	d.wait(60)
	d.outcomes(outcomeStuck)
	if !d.observe().Vehicles[0].Water {
		t.Errorf("it is dry at %v", d.lead().pos)
	}
}

func TestAfterADetourATeamKeepsToItsRoute(t *testing.T) {
	d := newDrill(t, Car, "")
	d.tell(game.Command{Do: game.DoOrder, Town: "East", Pos: xy(2000, 0), Route: []game.Vec{xy(500, 0), xy(1000, 300)}})
	d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(50, 20)}})
	for _, p := range []game.Vec{xy(50, 20), xy(1000, 300)} {
		if d.until(func() bool { return d.lead().pos.Dist(p) < 10 }) == 1000 {
			t.Errorf("it does not come by %v", p)
		}
	}
}

func TestAReplanDropsADetour(t *testing.T) {
	d := newDrill(t, Car, "")
	d.tell(game.Command{Do: game.DoDetour, Route: []game.Vec{xy(50, 200)}})
	d.tell(game.Command{Do: game.DoReplan})
	d.wait(20)
	if at := d.lead().pos; at.X < 150 || at.Y != 0 {
		t.Errorf("it is at %v", at)
	}
}

func TestBackingOffGetsRoundABoulderInTheEnd(t *testing.T) {
	d := stuck(t, drillSetup(Car, Hazard{Cause: Obstacle, Width: 2}))
	for d.lead().faulty() && d.t < 900 {
		d.do(game.DoBackOff, xy(190, 0))
		d.wait(30)
	}
	d.outcomes(outcomeDroveRound)
}

func TestAConvoyQueuesBehindItsLeaderWhoAloneHasAFault(t *testing.T) {
	d := stuck(t, drillSetup(Convoy, Hazard{Cause: Obstacle}))
	d.wait(100)
	d.outcomes(outcomeStuck)
	for _, u := range d.teams[0].units[1:] {
		if gap := u.pos.Dist(u.ahead.pos); gap < queueGap || gap > queueGap+1 {
			t.Errorf("%s is %v m behind", u.id, gap)
		}
	}
	if f, lost := d.faults[0], d.Score().Lost; f.Queued < 190 || f.Queued > 202 || lost != f.Lost()+f.Queued {
		t.Errorf("two waited %v s in all, and the match lost %v s", f.Queued, lost)
	}
	d.do(game.DoPlace, xy(250, 0))
	d.wait(60)
	d.outcomes(outcomeTeleported, outcomeStuck)
}

func TestOtherTeamsQueueAtAnObstacleButPassADeadDriver(t *testing.T) {
	for cause, queues := range map[Cause]bool{Obstacle: true, DeadDriver: false} {
		setup := drillSetup(Car, Hazard{Cause: cause})
		setup.Teams = append(setup.Teams, TeamSetup{Name: "B", Side: game.West, Machine: "hc1", Kit: APC, Pos: xy(-200, 0)})
		d := stuck(t, setup)
		if !queues {
			d.RemoveHazard(0)
		}
		d.wait(100)
		d.outcomes(outcomeStuck)
		gap := d.lead().pos.X - d.teams[1].leader().pos.X
		if queued := gap >= queueGap && gap <= queueGap+1 && d.faults[0].Queued > 60; queued != queues {
			t.Errorf("%s: the second is %v m behind", cause, gap)
		}
	}
}

func TestOnFootATeamPassesAnObstacleButNotWater(t *testing.T) {
	d := newDrill(t, Foot, Obstacle)
	d.wait(200)
	d.outcomes()
	d = newDrill(t, Foot, Water)
	d.wait(200)
	d.tell(game.Command{Do: game.DoPlace, Pos: xy(225, 0)})
	d.outcomes(outcomeTeleported)
}

func TestALimitedSpeedKeepsAVehicleOnItsWheels(t *testing.T) {
	d := newDrill(t, Car, Rollover)
	d.tell(game.Command{Do: game.DoGear, Gear: game.GearLimited})
	d.wait(100)
	d.outcomes()
}

func TestUphillAndOffTheRoadAreSlower(t *testing.T) {
	u := newDrill(t, Tanker, "").lead()
	u.normal = game.Vec{X: -0.05, Z: 1}
	up, down := u.topSpeed(xy(1, 0)), u.topSpeed(xy(-1, 0))
	u.offRoad = true
	rough := u.topSpeed(xy(-1, 0))
	if up < 0.8 || up > 1 || down != Tanker.cruise || rough > down/2 {
		t.Errorf("%v m/s up, %v down and %v across country", up, down, rough)
	}
}

func TestADriverSkipsDeadEndsAndLongWaysRound(t *testing.T) {
	nav := newNavigator(terrain.New("", nil, []game.Road{
		{Points: []game.Vec{xy(0, 0), xy(500, 0), xy(1000, 0), xy(1000, 3000), xy(100, 3000), xy(100, 200)}},
		{Points: []game.Vec{xy(500, 0), xy(500, -200)}},
	}))
	points := nav.plan(xy(0, 0), []game.Vec{xy(100, 200), xy(500, -200)}, xy(1000, 0)).points
	if slices.ContainsFunc(points, func(p game.Vec) bool { return p.Y != 0 }) {
		t.Errorf("the path is %v", points)
	}
}
