package configfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/winch/winch/config"
)

func read(t *testing.T, text string) (config.Layer, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "winch.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func mustRead(t *testing.T, text string) config.Layer {
	t.Helper()
	layer, err := read(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return layer
}

func TestOrdinaryFiles(t *testing.T) {
	for _, text := range []string{
		"STUCK_SECS = 90\nAUTOFLIP = false\n[takistan]\nSTUCK_SECS = 60\n",
		"\ufeff# mine\r\n\r\nstuck_secs=90.0 # quick\r\nWFBE_C_AICOM_AutoFlip = 0\r\n\r\n[Takistan]\r\n  stuck_secs = '60'",
		"\u00a0STUCK_SECS\u00a0=\u00a090\nAUTOFLIP = False # off\r\nFLIP_DEBUG=TRUE\r\n[takistan]\nSTUCK_SECS = 60",
		"takistan.STUCK_SECS = 60\n\"STUCK_SECS\" = 9e1\nAUTOFLIP = \"FALSE\"\n[chernarus]\n",
	} {
		layer := mustRead(t, text)
		north, south := config.Resolve(config.Chernarus, layer), config.Resolve(config.Takistan, layer)
		if north.StuckSecs != 90 || south.StuckSecs != 60 || north.AutoFlip || south.AutoFlip {
			t.Errorf("%q gave %+v and %+v", text, north, south)
		}
	}
}

func TestErrorsNameTheFileTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nSTUCK_SEC = 1":                               `line 2: unknown setting "STUCK_SEC"; did you mean STUCK_SECS?`,
		"AUTOFLIP = 1\n\n[takistan]\nSLOPE_Z=2":         "line 4: SLOPE_Z must be a number from 0 to 1, not 2",
		"STUCK_SECS = nan":                              "line 1: STUCK_SECS must be a number",
		"STUCK_SECS = [1]":                              "line 1: STUCK_SECS must be a number from 1 to 86400 s, not a list",
		"\nSTUCK_SECS = 210;":                           "line 2: ",
		"POLICY = adaptive":                             "line 1: unexpected character U+0061 'a' at start of value; write each setting once, as NAME = VALUE, with text in quotes",
		"\n\nSTUCK_SECS":                                "line 3: ",
		"STUCK_SECS = 1\nSTUCK_SECS = 2":                "line 2: ",
		"STUCK_SECS = 1\nstuck_secs = 2":                "line 2: STUCK_SECS was already set on line 1",
		"[altis]\nSTUCK_SECS = 1":                       `line 2: unknown profile "altis"; the profiles are chernarus and takistan`,
		"[takistan.hills]\nSTUCK_SECS = 1":              `line 2: "takistan.hills.STUCK_SECS" is nested too deep`,
		"[[takistan]]\nSTUCK_SECS = 1":                  "line 2: ",
		"X = " + strings.Repeat("[", 500_000):           "line 1: ",
		strings.Repeat("[[a]]\n", 2001):                 "line 2001: the file goes on past the limit of 2000 names",
		"a = {" + strings.Repeat("a.", 2000) + "a = 1}": "line 1: the file goes on past the limit of 2000 names",
		strings.Repeat("# padding\n", 1<<17):            "larger than the limit of 1 MiB",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), "winch.toml: "+want) {
			t.Errorf("%.50q: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatIsPrintedReadsBackForBothProfiles(t *testing.T) {
	for _, text := range []string{
		"",
		"LANE_OFFSET = 50\nSLOPE_Z = 0.7\nFLIP_NOTICE = \"'%1'\\n\\\"up\\\"\"\n\"FLIP_NOTICE_PT BR\" = '%1 em pé'",
		"[chernarus]\nAUTOFLIP = 0\nFLIP_NOTICE_CZECH = 'x'\n[takistan]\nSTUCK_FAR = 1\nFLIP_NOTICE_GERMAN = 'y'",
	} {
		layer := mustRead(t, text)
		printed := mustRead(t, Format("", layer))
		for _, profile := range []config.Profile{config.Chernarus, config.Takistan} {
			for _, back := range []config.Layer{printed, mustRead(t, Format(string(profile), layer))} {
				for _, d := range changes(config.Resolve(profile, layer), config.Resolve(profile, back)) {
					if d.Value != "" { // an empty notice is none
						t.Errorf("%q on %s: %s came back as %v", text, profile, d.Name, d.Value)
					}
				}
			}
		}
	}
}
