package adapter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/winch/winch/internal/testkit/armatest"
)

// cost returns the operations a second on the server and on a headless client that has so many cars.
func cost(tb testing.TB, cars int, moving bool) (server, client float64) {
	const seconds = 28 // whole turns of the wheel
	s := open(tb, setup{Config: armatest.Config{Budget: 1e9}})
	hc := s.Join("hc", true, at(0, 0))
	for i := range cars {
		group := s.NewGroup(hc)
		group.AddCrewed("UAZ", at(1000, 1000+50*float64(i)))
		if moving {
			group.AddWaypoint("MOVE", at(9000, 1000+50*float64(i)))
		}
	}
	s.Run(15)
	serverOps, clientOps := s.Server.Ops(), hc.Ops()
	s.Run(seconds)
	s.expect(strings.Count(s.sidecar.lastFrame(), `"waypoint"`) == cars && len(s.Moves) == 0, "all are watched, and left alone")
	return float64(s.Server.Ops()-serverOps) / seconds, float64(hc.Ops()-clientOps) / seconds
}

func TestTheCostOfAVehicleIsFlat(t *testing.T) {
	total := func(cars int, moving bool) float64 { server, client := cost(t, cars, moving); return server + client }
	base := total(0, true)
	few, many, idle := (total(10, true)-base)/10, (total(100, true)-base)/100, (total(10, false)-base)/10
	if many > 1.05*few || many < 0.85*few || idle > few/2 {
		t.Errorf("each of 10 costs %.0f, of 100 %.0f, and an idle one %.0f", few, many, idle)
	}
}

// BenchmarkOperations counts, and times nothing.
func BenchmarkOperations(b *testing.B) {
	baseServer, baseClient := cost(b, 0, true)
	for _, moving := range []bool{true, false} {
		for _, cars := range []int{10, 50, 200} {
			b.Run(fmt.Sprintf("moving=%v/cars=%d", moving, cars), func(b *testing.B) {
				server, client := cost(b, cars, moving)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric((server-baseServer)/float64(cars), "server-ops/car/s")
				b.ReportMetric((client-baseClient)/float64(cars), "owner-ops/car/s")
				b.ReportMetric(baseServer, "server-base-ops/s")
				b.ReportMetric(baseClient, "client-base-ops/s")
			})
		}
	}
}

// Each player drives a car.
func BenchmarkPlayers(b *testing.B) {
	const players, seconds = 20, 56
	base, _ := cost(b, 0, true)
	s := open(b, setup{Config: armatest.Config{Budget: 1e9}})
	var player *armatest.Machine
	for range players {
		player = s.Join("p", false, start)
		player.Player.Board(s.AddVehicle("UAZ", start), true)
	}
	s.Run(60)
	server, own := s.Server.Ops(), player.Ops()
	s.Run(seconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((float64(s.Server.Ops()-server)/seconds-base)/players, "server-ops/player/s")
	b.ReportMetric(float64(player.Ops()-own)/seconds, "own-ops/s")
}
