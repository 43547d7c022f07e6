package configfile

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/winch/winch/config"
	"github.com/winch/winch/internal/testkit/testenv"
)

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "winch.toml")
	err := os.WriteFile(path, []byte(text), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func mustRead(t *testing.T, text string) config.Layer {
	t.Helper()
	layer, err := Read(write(t, text))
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
		"STUCK_SECS = 9_0.0\nAUTOFLIP = +0\n[TAKISTAN]\nSTUCK_SECS = 0x3c\n[Sidecar]\nlisten = 'x'",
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
		"\nSTUCK_SEC = 1":                                  `line 2: unknown setting "STUCK_SEC"; did you mean STUCK_SECS?`,
		"AUTOFLIP = 1\n\n[takistan]\nSLOPE_Z=2":            "line 4: SLOPE_Z must be a number from 0 to 1, not 2",
		"STUCK_SECS = nan":                                 "line 1: STUCK_SECS must be a number",
		"STUCK_SECS = [1]":                                 "line 1: STUCK_SECS must be a number from 1 to 86400 s, not a list",
		"\nSTUCK_SECS = 210;":                              "line 2: ",
		"POLICY = adaptive":                                "line 1: unexpected character U+0061 'a' at start of value; write each setting as NAME = VALUE, with text in quotes",
		"\n\nSTUCK_SECS":                                   "line 3: ",
		"STUCK_SECS = 1\nSTUCK_SECS = 2":                   "line 2: ",
		"STUCK_SECS = 1\nstuck_secs = 2":                   "line 2: STUCK_SECS was already set on line 1",
		"[altis]\nSTUCK_SECS = 1":                          `line 2: unknown profile "altis"; the profiles are chernarus and takistan`,
		"[takistan.hills]\nSTUCK_SECS = 1":                 `line 2: "takistan.hills.STUCK_SECS" is nested too deep`,
		"X = " + strings.Repeat("[", 500_000):              "line 1: ",
		"\nSTUCK_SECS = 010":                               "line 2: ",
		"\nSTUCK_SECS = 1__0":                              "line 2: ",
		"\nSTUCK_SECS = 'x":                                "line 2: ",
		"\n[takistan":                                      "line 2: ",
		"STUCK_SECS = 99999999999999999999":                "line 1: STUCK_SECS must be a number from 1",
		"a = {" + strings.Repeat("a.", 200_000) + "a = 1}": "line 1: ",
		manyNotices(2001):                                  "line 2001: the file goes on past the limit of 2000 settings",
		strings.Repeat("# padding\n", 1<<17):               "larger than the limit of 1 MiB",
	} {
		_, err := Read(write(t, text))
		if err == nil || !strings.Contains(err.Error(), "winch.toml: "+want) {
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

func manyNotices(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "FLIP_NOTICE_L%d = 'x'\n", i)
	}
	return text.String()
}

func TestAFileAddsToItsBaseAndKeepsTheSidecarsTableApart(t *testing.T) {
	path := write(t, "STUCK_SECS = 90\n[SIDECAR]\nlisten = 'x'\n\nports = [1, 2.5, true]\n")
	layer, options, err := ReadOver(mustRead(t, "STUCK_SECS = 50\nAUTOFLIP = 0"), path)
	settings := config.Resolve(config.Chernarus, layer)
	want := []Option{{"listen", "x", 3}, {"ports", []any{int64(1), 2.5, true}, 5}}
	if err != nil || settings.StuckSecs != 90 || settings.AutoFlip || !reflect.DeepEqual(options, want) {
		t.Errorf("got %v, %v and %+v", options, err, settings)
	}
}

// FuzzRead holds the reader to the values that the library's own decoder gives.
func FuzzRead(f *testing.F) {
	testenv.Fuzz(f)
	for _, value := range []string{"0x1f", "-1_000", "+1.5e-3", "inf", `"a\u00e9"`, "'''\nb'''", "[1, [true]]", "1\n[takistan]\nSTUCK_SECS = 9"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		text := []byte("[sidecar]\nx = " + value)
		r := reader{lineOf: map[string]int{}}
		if r.read(text) != nil || strings.Count(value, "=") > 0 {
			return
		}
		var decoded struct{ Sidecar struct{ X any } }
		err := toml.Unmarshal(text, &decoded)
		switch want := decoded.Sidecar.X.(type) {
		case string, bool, int64, float64:
			if err == nil && fmt.Sprint(r.options[0].Value) != fmt.Sprint(want) && !strings.Contains(value, "nan") {
				t.Errorf("got %#v, want %#v", r.options[0].Value, want)
			}
		}
	})
}
