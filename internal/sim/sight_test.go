package sim

import (
	"math"
	"slices"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/geo/terrain"
)

func level(x1, y1, x2, y2, z float64) game.Ray { return game.Ray{xyz(x1, y1, z), xyz(x2, y2, z)} }

func TestARayMeetsTheFirstThingInItsWay(t *testing.T) {
	wall, low := Hazard{Cause: Obstacle}, Hazard{Cause: Obstacle, Shape: LowWall}
	bridge := Hazard{Cause: Obstacle, Shape: Bridge, Width: 10, Depth: 40}
	for name, c := range map[string]struct {
		hazard Hazard
		ray    game.Ray
		want   []game.Hit
	}{
		"a wall":              {wall, level(200, 0, 230, 0, 0.7), []game.Hit{{At: 11.5, What: game.HitSolid}}},
		"short of it":         {wall, level(200, 0, 211, 0, 0.7), nil},
		"past its end":        {wall, level(200, 8.1, 230, 8.1, 0.7), nil},
		"from inside":         {wall, level(212, 0, 230, 0, 0.7), nil},
		"down on its top":     {wall, game.Ray{xyz(212, 0, 5), xyz(212, 0, 0.5)}, []game.Hit{{What: game.HitSolid}}},
		"over a low wall":     {low, level(200, 0, 230, 0, 0.7), nil},
		"a low wall":          {low, level(200, 0, 230, 0, 0.5), []game.Hit{{At: 11.5, What: game.HitSolid}}},
		"a wreck":             {bridge, level(200, 0, 230, 0, 0.7), []game.Hit{{At: 9.8, What: game.HitVehicle}}},
		"a river":             {bridge, level(200, 0.5, 200, 30, 0.7), []game.Hit{{At: 5, What: game.HitWater}}},
		"a man beyond water":  {bridge, level(220, 0.5, 220, 60, 0.7), []game.Hit{{At: 49.2, What: game.HitMan}, {At: 5, What: game.HitWater}}},
		"the ground":          {wall, game.Ray{xyz(100, 0, 1), xyz(120, 0, -1.1)}, []game.Hit{{At: 9.5, What: game.HitGround}}},
		"through its own":     {wall, level(-10, 0, 10, 0, 0.7), nil},
		"another's hull":      {wall, level(0, 0, -40, 0, 0.7), []game.Hit{{At: 27.6, What: game.HitVehicle}}},
		"a stone in the road": {Hazard{Cause: Bellied}, level(200, 0, 230, 0, 0.2), []game.Hit{{At: 11.3, What: game.HitSolid}}},
	} {
		setup := drillSetup(Car, c.hazard)
		setup.Players = []game.Vec{xy(220, 50)}
		setup.Teams = append(setup.Teams, TeamSetup{Machine: "hc1", Kit: Car, Pos: xy(-30, 0)})
		d := start(t, setup)
		if got := d.Cast(d.lead().id, c.ray); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAProbeIsAnsweredLaterAndWithinItsMachinesBudget(t *testing.T) {
	d := stuck(t, drillSetup(Convoy, Hazard{Cause: Obstacle}))
	rays := slices.Repeat([]game.Ray{level(200, 5, 230, 5, 0.7)}, game.MaxRays)
	for i, u := range d.teams[0].units {
		d.obey(game.Command{ID: i, Do: game.DoProbe, Machine: "hc1", Vehicle: u.id, Rays: rays})
	}
	d.command(game.Command{Do: game.DoProbe, Rays: rays[:1]})
	d.refused("too many rays")
	for second, want := range []int{0, 2, 1, 0} {
		d.wait(1)
		answers := d.observe().Probes
		if len(answers) != want || want > 0 && answers[0].Hits[255] != (game.Hit{Ray: 255, At: 11.5, What: game.HitSolid}) {
			t.Errorf("%d answers after %d s, want %d", len(answers), second+1, want)
		}
	}
	d.command(game.Command{Do: game.DoProbe, Rays: []game.Ray{level(0, 0, 1e9, 0, 1)}})
	d.refused("ray too long")
}

func TestABlindHostSaysSoAndRefusesWhatItCannotDo(t *testing.T) {
	setup := drillSetup(Car, Hazard{})
	setup.Can = []game.Action{game.DoReplan}
	d := start(t, setup)
	d.tell(game.Command{Do: game.DoReplan})
	d.command(game.Command{Do: game.DoProbe})
	d.command(d.tow([2]float64{10, 0}))
	d.refused("unknown command", "unknown command")
	if !slices.Equal(d.World().Can, setup.Can) {
		t.Errorf("it can %v", d.World().Can)
	}
}

func TestATowMustLookLikeDriving(t *testing.T) {
	straight := [2]float64{10, 0}
	for name, c := range map[string]struct {
		kit    *Kit
		leg    [2]float64
		change func(*game.Command)
		want   []string
	}{
		"as tight as its length": {Car, [2]float64{4.8 * math.Pi, 180}, nil, nil},
		"tighter":                {Car, [2]float64{4 * math.Pi, 180}, nil, []string{"not drivable"}},
		"a car on the spot":      {Car, [2]float64{0, 90}, nil, []string{"not drivable"}},
		"a tank on the spot":     {Tank, [2]float64{0, 90}, nil, nil},
		"too long":               {Car, [2]float64{151, 0}, nil, []string{"not drivable"}},
		"too fast":               {Car, straight, func(c *game.Command) { c.Speed = 6.1 }, []string{"not drivable"}},
		"at no speed":            {Car, straight, func(c *game.Command) { c.Speed = 0 }, []string{"not drivable"}},
		"a heading short":        {Car, straight, func(c *game.Command) { c.Dirs = c.Dirs[1:] }, []string{"not drivable"}},
		"a jump":                 {Car, straight, func(c *game.Command) { c.Route[len(c.Route)-1].X++ }, []string{"not drivable"}},
		"sideways":               {Tank, straight, func(c *game.Command) { c.Route[3].Y++ }, []string{"not drivable"}},
		"from 2.9 m on":          {Car, straight, func(c *game.Command) { c.Route, c.Dirs = c.Route[2:], c.Dirs[2:] }, nil},
		"from 4.3 m on":          {Car, straight, func(c *game.Command) { c.Route, c.Dirs = c.Route[3:], c.Dirs[3:] }, []string{"moved"}},
		"turned 40°":             {Tank, [2]float64{0, 0}, func(c *game.Command) { c.Dirs = []float64{130, 130} }, []string{"moved"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDrill(t, c.kit, "")
			tow := d.tow(c.leg)
			if c.change != nil {
				c.change(&tow)
			}
			d.command(tow)
			d.until(func() bool { return d.lead().tow == nil })
			d.refused(c.want...)
			if end := tow.Route[len(tow.Route)-1]; c.want == nil && d.lead().pos.Dist(end) > 0.01 {
				t.Errorf("it is at %v, not at %v", d.lead().pos, end)
			}
		})
	}
}

func TestATowMovesAtItsSpeedUntilAStopOrAChangeOfMachine(t *testing.T) {
	d := newDrill(t, Car, "")
	d.command(d.tow([2]float64{-60, 0}))
	d.wait(4)
	d.do(game.DoStop, game.Vec{})
	if at := d.lead().pos; math.Abs(at.X+20) > towCheckMetres {
		t.Errorf("it is at %v", at)
	}
	d.wait(2)
	d.command(d.tow([2]float64{-60, 0}))
	d.migrate(d.teams[0], "hc2")
	d.refused("not local")
	d.wait(300)
	if d.counts.Arrivals != 1 {
		t.Errorf("the driver does not go on from %v", d.lead().pos)
	}
}

func TestATowIsBlockedBeforeItTouchesAnythingOrEntersWater(t *testing.T) {
	for name, c := range map[string]struct {
		hazard  Hazard
		players []game.Vec
		legs    [][2]float64
	}{
		"a low wall": {Hazard{Cause: Obstacle, Shape: LowWall}, nil, [][2]float64{{-5, 0}, {20, 0}}},
		"a man":      {Hazard{Cause: Obstacle}, []game.Vec{xy(195, 0)}, roundTheWall},
		"a river":    {Hazard{Cause: Obstacle, Shape: Bridge, Width: 10, Depth: 60}, nil, roundTheWall},
		"a pocket":   {Hazard{Cause: Obstacle, Shape: Pocket, Width: 6, Depth: 20}, nil, [][2]float64{{-10, 90}}},
	} {
		t.Run(name, func(t *testing.T) {
			setup := drillSetup(Car, c.hazard)
			setup.Players = c.players
			d := stuck(t, setup)
			d.command(d.tow(c.legs...))
			d.until(func() bool { return d.lead().tow == nil })
			d.refused("blocked")
			d.outcomes(outcomeStuck)
			if u := d.lead(); u.wet || u.damage > 0 || d.taken(u, u.pose) || d.counts.BlockedTows != 1 {
				t.Errorf("%+v", u.body)
			}
		})
	}
}

func TestATowIsBlockedByTheVehicleThatQueuesBehind(t *testing.T) {
	d := stuck(t, drillSetup(Convoy, Hazard{Cause: Obstacle}))
	d.wait(10)
	d.command(d.tow(roundTheWall...))
	d.wait(5)
	d.refused("blocked")
}

func TestATeleportIsSeenFromNearbyOrOnAClearLine(t *testing.T) {
	// The car goes from 0 to 150, and a wall 400 m long stands at 212.
	for player, want := range map[game.Vec]Counts{
		xy(0, 99.9):  {SeenTeleports: 1, NearTeleports: 1},
		xy(240, 0):   {SeenTeleports: 1, NearTeleports: 1},
		xy(260, 0):   {},
		xy(150, 499): {SeenTeleports: 1},
		xy(-499, 0):  {SeenTeleports: 1},
		xy(-501, 0):  {},
	} {
		setup := drillSetup(Car, Hazard{Cause: Obstacle, Width: 400})
		setup.Players = []game.Vec{player}
		d := start(t, setup)
		d.do(game.DoPlace, xy(150, 0))
		want.Teleports, want.Interventions, want.Needless = 1, 1, 1
		if d.counts != want {
			t.Errorf("player at %v: %+v", player, d.counts)
		}
	}
}

func TestAHillHidesWhatIsBehindIt(t *testing.T) {
	m := New(Setup{Terrain: terrain.Generate(1)})
	hidden := 0
	for x := 0.0; x < 12_000; x += 100 {
		from, to := xy(x, 6000), xy(x+450, 6000)
		crest := m.surface(from.Lerp(to, 0.5)) - (m.surface(from)+m.surface(to))/2
		if crest <= eyeHeight {
			continue
		}
		hidden++
		if m.clearLine(from, to) {
			t.Errorf("%v sees %v through a crest of %.1f m", from, to, crest)
		}
	}
	if hidden == 0 {
		t.Error("the map has no crest")
	}
}
