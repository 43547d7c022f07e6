package adapter_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/winch/winch/internal/install"
	"github.com/winch/winch/internal/testkit/armatest"
	"github.com/winch/winch/internal/testkit/testenv"
)

func TestWithNoExtensionThereIsOneLineAndItResumes(t *testing.T) {
	side, there := newSidecar(t), false
	s := open(t, setup{sidecar: side, Config: armatest.Config{Extension: func(input string) string {
		if !there {
			return ""
		}
		return side.Call(input)
	}}})
	hc := s.Join("hc", true, at(0, 0))
	_, car := s.wedged(hc, start)
	s.Run(600)
	s.expect(len(s.Server.Log) == 1 && len(s.Server.Lines("the extension is not")) == 1 && len(hc.Log) == 0 && len(s.Moves) == 0, "one line, and nothing else")
	there = true
	s.within(360, "the car is freed", func() bool { return !car.Wedged })
}

func TestASidecarThatIsLateAndThenRestarts(t *testing.T) {
	side := newSidecar(t)
	side.stop()
	s := open(t, setup{sidecar: side})
	hc := s.Join("hc", true, at(0, 0))
	for i := range 2 {
		_, car := s.wedged(hc, at(1000+500*float64(i), 1000))
		s.Run(2)
		before := len(s.Server.Log)
		s.Run(120)
		s.expect(len(s.Server.Log) == before+1 && len(s.Server.Lines("no sidecar answers")) == i+1 && len(s.MovesOf(car)) == 0, "one line, and nothing else")
		side.start()
		s.within(300, "the car is freed", func() bool { return !car.Wedged })
		side.stop()
	}
	s.expect(len(s.Server.Lines("MISSINIT")) == 1 && len(s.Server.Lines("linked to the sidecar, with policy adaptive")) == 2, "it is still one mission")
}

func TestARestartedMissionGetsNoneOfTheOldOnesAnswers(t *testing.T) {
	old := open(t, setup{})
	old.wedged(old.Server, start)
	old.Run(5)
	old.sidecar.Stalled = true
	old.Run(60)
	old.sidecar.Stalled = false

	s := open(t, setup{sidecar: old.sidecar})
	_, car := s.wedged(s.Server, start) // which gets the same id
	s.Run(4)
	s.expect(len(s.Moves) == 0 && len(s.Server.Lines("UNSTUCK")) == 0, "nothing is left over")
	s.within(300, "the car is freed", func() bool { return !car.Wedged })
}

func TestAMapThatTheSidecarKnowsIsNotSurveyed(t *testing.T) {
	eachGame(t, func(s *stage) {
		s.Run(3)
		s.expect(s.Server.Do("winch_surveying") == armatest.Value(false), "there is no survey", s.text("call winch_fnc_mapVersion"))
	})
}

func TestALoadedSaveStartsAfresh(t *testing.T) {
	s := open(t, setup{})
	s.Run(30)
	s.Server.Do("winch_serial = 5")
	s.Run(5)
	s.expect(len(s.Server.Lines("winch: ")) == 2 && len(s.Server.Lines("linked")) == 2, "it links again, with no complaint")
}

func TestTheServerTakesOverFromAClientThatDropsOut(t *testing.T) {
	s := open(t, setup{})
	hc := s.Join("hc", true, at(0, 0))
	group, car := s.wedged(hc, start)
	s.within(60, "a first recovery", s.logs(hc, "UNSTUCK_FIRED|team="+group.Name+"|tier=1"))
	hc.Leave()
	s.within(300, "the car is freed", func() bool { return !car.Wedged })
	s.expect(s.Moves[len(s.Moves)-1].Machine == s.Server && len(s.Server.Lines("UNSTUCK_FIRED")) > 0, "on the server")
	s.expect(len(s.Server.Lines("UNSTUCK_STRIKE|team="+group.Name+"|tier=1")) == 1, "the ladder went on where it was")
}

func TestASilentClientsTeamIsNotTakenToStand(t *testing.T) {
	s := open(t, setup{})
	hc := s.Join("hc", true, at(0, 0))
	_, car := s.wedged(hc, start)
	car.Wedged = false
	s.Run(20)
	hc.Lag = 40
	s.Run(40)
	hc.Lag = 0.1
	s.Run(100)
	s.expect(len(s.Server.Lines("UNSTUCK")) == 0, "no strike")
}

func TestObservingLogsAndMovesNothing(t *testing.T) {
	s := open(t, setup{settings: `winch_settings = winch_settings + [["OBSERVE", true]];`})
	s.wedged(s.Server, start)
	s.Run(300)
	s.expect(len(s.Moves) == 0 && len(s.Server.Lines("UNSTUCK_FIRED")) > 0 && len(s.Server.Lines("observing only")) == 1, "it only logs")
}

func TestABadSettingIsNamedOnce(t *testing.T) {
	s := open(t, setup{settings: `winch_settings = [["STUCK_SEC", 5]];`, troubled: true})
	s.Run(120)
	s.expect(slices.Equal(s.Server.Log, []string{`winch: the sidecar refused line 2: settings: unknown setting "STUCK_SEC"; did you mean STUCK_SECS?`}), "one line")
}

func TestTheLoopIsStartedAgainIfItEnds(t *testing.T) {
	s := open(t, setup{init: `winch_test = winch_fnc_serve; winch_fnc_serve = {winch_fnc_serve = winch_test; 1 + "error"};`, troubled: true})
	s.within(40, "a link", s.logs(s.Server, "linked"))
	s.expect(len(s.Server.Lines("starts again")) == 1, "it says so")
}

// The folder has the settings that the first release wrote, and one of its files. They must never be edited.
func TestAMissionOfTheFirstReleaseIsUpgraded(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Mission: os.DirFS("testdata/first")}})
	s.within(5, "a link", s.logs(s.Server, "linked to the sidecar, with policy adaptive"))
}

func TestAScriptThatWaitsForTheFunctionsLosesNothing(t *testing.T) {
	for budget := 20; budget <= 100; budget += 20 { // so that loading is spread over frames
		s := open(t, setup{
			settings: `[] spawn {waitUntil {!isNil "winch_fnc_run"}; [["A", [0, 0], east]] call winch_fnc_setTowns};`,
			Config:   armatest.Config{Budget: budget},
		})
		s.Run(10)
		s.expect(s.Server.Do("count winch_towns") == armatest.Value(1), "the towns are kept", budget)
	}
}

func TestAMissionThatTheFirstReleaseInstalledWorksAsItIs(t *testing.T) {
	mission := os.DirFS(filepath.Join(testenv.Root(t), "cmd/winch/testdata/stored/96c4ee8/mission"))
	s := open(t, setup{released: true, Config: armatest.Config{Mission: mission}})
	_, car := s.wedged(s.Join("hc", true, at(0, 0)), start)
	s.within(300, "the car is freed", func() bool { return !car.Wedged })
}

func TestAMissionsOwnCopyTakesHooksFromAnywhereAndSettingsThatWait(t *testing.T) {
	mission := installed(t, setup{settings: "sleep 2; winch_watchFoot = true;"}).(fstest.MapFS)
	mission["init.sqf"] = &fstest.MapFile{Data: []byte(`winch_onRelease = {diag_log "released"};` + install.Line)}
	s := open(t, setup{released: true, Config: armatest.Config{Mission: mission}})
	s.Join("hc", true, at(0, 0)).Do(`winch_onRecycle = {diag_log "recycled"}; [] spawn {sleep 4; publicVariable "winch_onRecycle"}`)
	s.Run(6)
	group := s.NewGroup(s.Server)
	group.AddMan(start)
	s.expect(s.obey("release", group, "[]") == "" && s.obey("recycle", group, "[]") == "", "both are taken")
	s.Run(1)
	s.expect(len(s.Server.Lines("released")) == 1 && len(s.Server.Lines("recycled")) == 1, "both have run")
}
