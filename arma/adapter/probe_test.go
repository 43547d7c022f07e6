package adapter_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
)

// probe has a machine cast rays from a vehicle, and returns the hits that the sidecar is told of.
func (s *stage) probe(vehicle *armatest.Object, rays ...string) []game.Hit {
	s.Helper()
	s.sidecar.Sent = nil
	s.route("probe", vehicle, "[["+strings.Join(rays, ",")+"]]")
	var probes []game.Probe
	s.within(15, "an answer", func() bool {
		if s.sent(`[[[55,55],`) {
			probes = s.frame().Probes
		}
		return len(probes) > 0
	})
	return probes[0].Hits
}

// ray goes from the start, 0.7 m over the ground.
func ray(east, north float64) string {
	return fmt.Sprintf("[[1000,1000,0.7],[%v,%v,0.7]]", 1000+east, 1000+north)
}

func (s *stage) expectHits(got []game.Hit, within float64, want ...game.Hit) {
	s.Helper()
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		same = got[i].Ray == want[i].Ray && got[i].What == want[i].What && math.Abs(got[i].At-want[i].At) <= within
	}
	s.expect(same, "the hits are right", got)
}

func TestAProbeTellsWhatEachRayMeetsFirstOnTheVehiclesMachine(t *testing.T) {
	eachGame(t, func(s *stage) {
		_, car := s.wedged(s.Join("hc", true, at(0, 0)), start)
		s.AddWall(at(1010, 998), at(1010, 1002), 2)
		s.AddWall(at(1020, 998), at(1020, 1002), 2)
		s.AddWall(at(1005, 1010), at(1010, 1005), 0.5)
		s.AddVehicle("UAZ", at(1000, 1020)).Dead = true
		s.NewGroup(s.Server).AddMan(at(985, 1000))
		s.Run(7)
		hits := s.probe(car, ray(30, 0), ray(20, 20), ray(0, 30), ray(-30, 0), "[[1000,1000,1],[1000,980,-1]]")
		s.expectHits(hits, 0.26,
			game.Hit{Ray: 0, At: 9.8, What: game.HitSolid}, game.Hit{Ray: 2, At: 17.75, What: game.HitVehicle},
			game.Hit{Ray: 3, At: 14.7, What: game.HitMan}, game.Hit{Ray: 4, At: 10, What: game.HitGround})
		s.expect(len(s.Moves) == 0, "nothing moves")
	})
}

func TestAProbeTellsOfWaterAndCliffsButNotUnderABridge(t *testing.T) {
	eachGame(t, func(s *stage) {
		s.Sea = func(p game.Vec) bool { return p.X > 1010 && p.X < 1060 }
		s.Bridge = func(p game.Vec) bool { return math.Abs(p.Y-1000) < 3 }
		s.Steep = func(p game.Vec) bool { return p.X < 990 }
		_, car := s.wedged(s.Server, start)
		hits := s.probe(car, ray(30, 0), ray(20, 20), ray(80, -60), ray(-15, 0))
		s.expectHits(hits, 2.5,
			game.Hit{Ray: 1, At: 14.2, What: game.HitWater}, game.Hit{Ray: 2, At: 12.5, What: game.HitWater}, game.Hit{Ray: 3, At: 15, What: game.HitGround})

		car.Pos.X = 1030
		hits = s.probe(car, "[[1030,1000,0.7],[1050,1000,0.7]]", "[[1030,1000,0.7],[1030,1020,0.7]]")
		s.expectHits(hits, 2, game.Hit{Ray: 1, At: 3, What: game.HitWater})
	})
}

func TestRaysKeepToTheirBudgetOfScriptTime(t *testing.T) {
	for name, reach := range map[string]float64{"misses": 5, "hits": 30} {
		eachGame(t, func(s *stage) {
			hc := s.Join("hc", true, at(0, 0))
			_, car := s.wedged(hc, start)
			s.AddWall(at(1010, 990), at(1010, 1010), 2)
			s.Run(7)
			rays := strings.Split(strings.Repeat(ray(reach, 0)+" ", 256), " ")
			s.route("probe", car, "[["+strings.Join(rays[:256], ",")+"]]")
			s.Run(0.4)
			before := hc.Ops()
			s.Run(0.4)
			s.expect(hc.Ops()-before < 10*1700, "they take about half of a frame's 3,000 operations", name, (hc.Ops()-before)/10)
			s.within(5, "an answer", func() bool { return s.sent(`[[[55,55],`) })
			s.expect(s.obey("probe", s.AddVehicle("UAZ", start), "[["+strings.Join(rays[:256], ",")+","+rays[0]+"]]") == "too many rays", "one more is refused")
		})
	}
}

func TestZeussCameraCountsAsAPlayer(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Arma3: true}})
	zeus := s.Join("zeus", false, at(9000, 9000))
	zeus.Player.Virtual = true
	zeus.OpenZeus(game.Vec{X: 1000, Y: 1000, Z: 50})
	s.Run(4)
	players := s.frame().Players
	s.expect(len(players) == 2 && players[1].Pos == game.Vec{X: 1000, Y: 1000, Z: 50}, "it is in the frame", players)
}
