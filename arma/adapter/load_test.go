package adapter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/winch/winch/internal/testkit/armatest"
)

// keepBusy starts scripts that each use all the time of every frame that they get.
func keepBusy(m *armatest.Machine, scripts int) {
	m.Do(fmt.Sprintf(`for "_i" from 1 to %d do {[] spawn {while {true} do {}}}`, scripts))
}

// The model has 25 frames a second of 3,000 operations each, which is 3 ms at 1 µs an operation.
func TestABusyServerKeepsUpWithItsClientsAndLogsTheLag(t *testing.T) {
	t.Parallel()
	s := open(t, setup{})
	clients := []*armatest.Machine{s.Join("hc1", true, at(0, 0)), s.Join("hc2", true, at(0, 0))}
	var cars []*armatest.Object
	for i := range 100 {
		_, car := s.wedged(clients[i%2], at(1000, 1000+50*float64(i)))
		car.Wedged, cars = false, append(cars, car)
	}
	keepBusy(s.Server, 20)
	s.Run(40)
	wedgedAt := s.T
	cars[50].Wedged = true
	s.within(60, "a first remedy", func() bool { return len(s.Moves) > 0 })
	t.Logf("the first remedy came after %.0f s; %q", s.T-wedgedAt, s.Server.Lines("behind"))
	s.within(150, "it is freed", func() bool { return !cars[50].Wedged })
	t.Logf("it was freed after %.0f s", s.T-wedgedAt)
	s.expect(len(s.MovesOf(cars[50])) == len(s.Moves), "only the wedged one is moved")
	s.expect(len(s.Server.Lines("winch: the server is")) == 1, "the log tells of the lag, once")
	s.expect(clients[0].Do("winch_link select 6 > 1") == armatest.Value(true), "the clients are slowed")
	frame := s.frame()
	for _, team := range frame.Teams {
		s.expect(frame.T-team.Seen.Or(0) < 12, "no sample is stale", team.ID)
	}
}

func TestABusyMachineSamplesLessOftenAndStrikesNoHealthyCar(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Budget: 600}})
	for i := range 60 {
		_, car := s.wedged(s.Server, at(1000, 1000+50*float64(i)))
		car.Wedged = i == 0
	}
	s.Run(120)
	for _, line := range s.Server.Lines("UNSTUCK_STRIKE") {
		s.expect(strings.Contains(line, "B 1-1-A"), "only the wedged one is struck", line)
	}
	s.expect(len(s.Moves) > 0, "it is still worked on")
}

func TestAScriptErrorCostsOnlyItsGroup(t *testing.T) {
	for _, machine := range []string{"server", "client"} {
		s := open(t, setup{troubled: true})
		m := s.Server
		if machine == "client" {
			m = s.Join("hc", true, at(0, 0))
		}
		faulty, _ := s.wedged(m, at(1000, 3000))
		s.Server.Do(`(_this select 0) setVariable ["winch_flags", 7, true]`, faulty)
		_, car := s.wedged(m, start)
		s.within(100, "the other is freed", func() bool { return !car.Wedged })
		s.expect(len(m.Lines("winch: a script error came up in group "+faulty.Name)) == 1 && len(m.Lines("starts again")) == 0, "the log names the group, once", machine)

		s.Server.Do(`(_this select 0) setVariable ["winch_flags", nil, true]`, faulty)
		s.within(700, "it is watched again", s.logs(s.Server, "STUCK_CAUSE|team="+faulty.Name))
	}
}
