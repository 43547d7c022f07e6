package adapter_test

import (
	"strings"
	"testing"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/armatest"
)

func TestTheSelfTestPassesEachCommandEvenOnABusyServer(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		arma3       bool
		busyScripts int
		arguments   string
	}{{false, 0, "[]"}, {true, 0, `[[1500, 1000], "M1A1"]`}, {false, 20, "[]"}} {
		s := open(t, setup{settings: "winch_onRecycle = {};", Config: armatest.Config{Arma3: c.arma3, Budget: 1000}})
		player := s.Join("p", false, at(9000, 9000))
		s.NoPath = func(from, _ game.Vec) bool { return s.WalledIn(from) }
		s.Run(5)
		keepBusy(s.Server, c.busyScripts)
		s.Server.Do(c.arguments + " call winch_fnc_selfTest")
		s.within(1200, "the self-test ends", s.logs(s.Server, "self-test: done"))
		s.expect(len(s.Server.Lines("FAIL")) == 0, "nothing fails", c, s.Server.Lines("FAIL"))
		for name := range strings.FieldsSeq("extension sidecar commander order detour release recycle remount swap_driver stop reverse back_off hop place regroup gear right replan probe tow") {
			s.expect(len(s.Server.Lines("self-test: "+name+": PASS")) == 1 || c.busyScripts > 0 && len(s.Server.Lines(name+": SKIP")) == 1, "it passes", name, c)
		}
		s.expect(len(s.Server.Lines("NOTE")) == map[bool]int{false: 2}[c.arma3], "Arma 2 cannot tell two things")
		s.expect(len(player.Chat) == 1, "the player is told")
		s.expect(s.Server.Do("count allGroups") == armatest.Value(1) && !s.sent(`"waypoint"`), "it leaves nothing behind, and the policy never saw it")
	}
}

func TestTheSelfTestCanFail(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Extension: func(string) string { return "" }}})
	s.NoPath = func(from, _ game.Vec) bool { return s.WalledIn(from) }
	s.Blocked = func(game.Vec) bool { return true }
	s.Server.Do("[] call winch_fnc_selfTest")
	s.within(600, "its failures", s.logs(s.Server, `self-test: done, with failures: ["extension","sidecar","place"]`))
}
