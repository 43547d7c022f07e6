package adapter_test

import (
	"testing"
	"testing/fstest"

	"github.com/winch/winch/internal/testkit/armatest"
)

const waspClass = "/Params/WFBE_C_AI_DELEGATION"

func TestWASPsOwnRecoveryIsOffOnlyWhileWinchActs(t *testing.T) {
	const constants = `sleep 3; if (isNil "WFBE_C_AICOM_HIGHCLIMB_PULSE") then {WFBE_C_AICOM_HIGHCLIMB_PULSE = 1}; WFBE_C_AICOM_RECOVERY_REVERSE_SPEED = 7;`
	config := armatest.Config{Classes: []string{waspClass}}
	for name, begin := range map[string]func(*testing.T) *stage{
		"installed": func(t *testing.T) *stage { return open(t, setup{Config: config, init: constants}) },
		"mod": func(t *testing.T) *stage {
			return underMod(t, armatest.Config{Classes: config.Classes, CBA: true, Mission: fstest.MapFS{"init.sqf": {Data: []byte(constants)}}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t)
			headless := s.Join("hc", true, start)
			check := func(when, want string) {
				t.Helper()
				s.Run(5)
				for _, m := range []*armatest.Machine{s.Server, headless} {
					got := m.Do("str [WFBE_C_AICOM_HIGHCLIMB_PULSE, WFBE_C_AICOM_RECOVERY_REVERSE_SPEED, winch_acting]")
					s.expect(got == armatest.Value(want), when, m.Name, got)
				}
			}
			check("acting", "[0,0,true]")
			s.Server.Do("call winch_fnc_pause")
			check("paused", "[1,7,false]")
			s.Server.Do("call winch_fnc_resume")
			check("resumed", "[0,0,true]")
			s.sidecar.stop()
			check("with no sidecar", "[1,7,false]")
			s.expect(len(s.Server.Lines("WASPSCALE"))+len(s.Server.Lines("MISSINIT")) == 0, "the log has no line that WASP's analyzer would take for WASP's")
		})
	}
}

func TestAnObservedWASPIsLeftAsItIs(t *testing.T) {
	s := open(t, setup{Config: armatest.Config{Classes: []string{waspClass}}, settings: `winch_settings = [["OBSERVE", true]];`, init: "WFBE_C_SIDE_PATROL_UNSTUCK = 1;"})
	s.Run(5)
	s.expect(s.text("str WFBE_C_SIDE_PATROL_UNSTUCK") == "1" && len(s.Server.Lines("observing only")) == 1 && len(s.Server.Lines("WASPSCALE")) == 0, "nothing changes")
}

func TestAPresetYieldsToTheMissionsSettings(t *testing.T) {
	for _, c := range []struct{ class, settings, want string }{
		{"/Params/Weather", "", `[100,"Flip Vehicle"]`},
		{"/A3A", "", `[500,"Flip Vehicle"]`},
		{"/A3A", `winch_settings = [["wfbe_c_aicom_recovery_player_r", 70]];`, `[70,"Flip Vehicle"]`},
		{"/CfgFunctions/KPLIB", "", `[100,""]`},
		{"/CfgFunctions/KPLIB", "winch_preset = false;", `[100,"Flip Vehicle"]`},
	} {
		s := open(t, setup{Config: armatest.Config{Classes: []string{c.class}}, settings: c.settings})
		s.within(5, "the link", s.logs(s.Server, "linked"))
		got := s.text("str [winch_link select 1, winch_flipLabel]")
		s.expect(got == c.want, c.class+" "+c.settings, got)
	}
}
