package config

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/winch/winch/game"
)

func values(s *Settings) map[string]any {
	m := map[string]any{}
	for _, d := range Describe(s) {
		m[d.Name] = d.Value
	}
	return m
}

func layer(t *testing.T, settings map[string]any) Layer {
	t.Helper()
	l, err := FromMap(settings)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestDefaultsAreTheMissions(t *testing.T) {
	want := map[string]any{
		"AUTOFLIP": true, "STUCK_SECS": 210.0, "STUCK_MOVED": 200.0, "STUCK_FAR": 300.0, "STUCK_ABANDON": 4,
		"BLACKLIST_COOLDOWN": 600.0, "SIDE_BLACKLIST": true, "SIDE_ABANDON": 3, "SIDE_BLACKLIST_COOLDOWN": 900.0,
		"STALL_ADVANCE_SECS": 420.0, "LADDER_DECAY": true, "FAILED_JOURNEYS_RECYCLE": 6, "RECOVERY_V2": true,
		"RECOVERY_REVERSE_SPEED": 6.0, "RECOVERY_SLOPE_Z": 0.85, "RECOVERY_FOOT_ROAD_R": 200.0, "GRADE_DWELL": 6.0,
		"SLOPE_Z": 0.86, "ASSAULT_ARRIVE_RADIUS": 250.0, "ASSAULT_TIMEOUT": 420.0, "ASSAULT_REACH_FOOT": 2500.0,
		"ASSAULT_REACH_MOUNTED": 9000.0, "LANE_OFFSET": 120.0,
	}
	check := func(world string) {
		got := values(Resolve(ProfileOf(world)))
		for name, value := range want {
			if got[name] != value {
				t.Errorf("%s on %q is %v, want %v", name, world, got[name], value)
			}
		}
	}
	check("Chernarus")
	check("Altis")
	want["RECOVERY_SLOPE_Z"], want["RECOVERY_FOOT_ROAD_R"], want["SLOPE_Z"], want["LANE_OFFSET"] = 0.8, 300.0, 0.8, 60.0
	check("Takistan")
	check("TAKISTAN")
}

func TestTableHasEachFieldOnceWithAFitDefault(t *testing.T) {
	s := &Settings{}
	fields, names := map[any]bool{}, map[string]bool{}
	for _, row := range s.table() {
		fields[row.field], names[row.name] = true, true
		if err := row.store(row.standard); err != nil {
			t.Error(err)
		}
	}
	// The notices by language are the one field with no row, and the exclusions have one each.
	if want := reflect.TypeFor[Settings]().NumField() - 2 + reflect.TypeFor[exclusions]().NumField(); len(fields) != want || len(names) != want {
		t.Errorf("%d fields under %d names, want %d", len(fields), len(names), want)
	}
	for name, value := range takistan {
		if err := s.set(name, value); err != nil {
			t.Error(err)
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
		row   string
		want  any
	}{
		{"wfbe_c_aicom_stuck_secs", " 90 ", "STUCK_SECS", 90.0},
		{"Stuck_Secs", uint8(1), "STUCK_SECS", 1.0},
		{"STUCK_SECS", int64(86400), "STUCK_SECS", 86400.0},
		{"STUCK_ABANDON", 2.0, "STUCK_ABANDON", 2},
		{"AUTOFLIP", 0, "AUTOFLIP", false},
		{"AUTOFLIP", "False", "AUTOFLIP", false},
		{"FLIP_DEBUG", "1", "FLIP_DEBUG", true},
		{"FLIP_DEBUG", true, "FLIP_DEBUG", true},
		{"flip_notice_german", "x", "FLIP_NOTICE_GERMAN", "x"},
	} {
		if got := values(Resolve(Chernarus, layer(t, map[string]any{c.name: c.value})))[c.row]; got != c.want {
			t.Errorf("%s=%v gave %v, want %v", c.name, c.value, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
		want  string
	}{
		{"STUK_SECS", 1, `unknown setting "STUK_SECS"; did you mean STUCK_SECS?`},
		{"WFBE_C_AICOM_LADER_DECAY", 1, "did you mean LADDER_DECAY?"},
		{"reverse_speed", 1, "did you mean RECOVERY_REVERSE_SPEED?"},
		{"side-blacklist", 1, "did you mean SIDE_BLACKLIST?"},
		{"SIDE_BLACKLIS", 1, "did you mean SIDE_BLACKLIST?"},
		{strings.Repeat("A", 1<<20), 1, "at most 100 bytes"},
		{"STUCK_SECS", 0.5, "STUCK_SECS must be a number from 1 to 86400 s, not 0.5"},
		{"STUCK_SECS", 86401, "from 1 to 86400"},
		{"STUCK_SECS", math.NaN(), "not NaN"},
		{"STUCK_SECS", "inf", `not "inf"`},
		{"STUCK_SECS", true, "not true"},
		{"STUCK_SECS", nil, "not null"},
		{"STUCK_SECS", []any{1}, "not a list"},
		{"SLOPE_Z", "0,8", `from 0 to 1, not "0,8"`},
		{"STUCK_ABANDON", 2.5, "a whole number from 0 to 1000"},
		{"AUTOFLIP", 2, "1, 0, true or false"},
		{"EXCLUDE_SIDES", "CIV, BLUE", "any of WEST, EAST, GUER and CIV"},
		{"EXCLUDE_CLASSES", `["T72"]`, "class names with commas between"},
		{"EXCLUDE_CLASSES", 72, "class names"},
		{"EXCLUDE_AREAS", "100 200", "x, y and radius"},
		{"EXCLUDE_AREAS", "100 200 -5", "x, y and radius"},
		{"EXCLUDE_AREAS", "100 NaN 5", "x, y and radius"},
		{"FLIP_NOTICE", 3, "text"},
		{"FLIP_NOTICE_CZECH", strings.Repeat("x", 1001), "at most 1000 bytes"},
	} {
		var l Layer
		if err := l.Set(c.name, c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30s=%.30v: got %v, want %q", c.name, c.value, err, c.want)
		}
		if !reflect.DeepEqual(Resolve(Chernarus, l), Resolve(Chernarus)) {
			t.Errorf("refusing %.30s changed the layer", c.name)
		}
	}
	if _, err := FromMap(map[string]any{"STUCK_SECS": 1, "stuck_secs": 2}); err == nil {
		t.Error("two spellings of one setting were taken")
	}
}

func TestLaterLayersAndProfilesWin(t *testing.T) {
	var file Layer
	if err := file.SetFor(Takistan, "STUCK_FAR", 1); err != nil {
		t.Fatal(err)
	}
	if err := file.Set("STUCK_FAR", 2); err != nil {
		t.Fatal(err)
	}
	flags := layer(t, map[string]any{"STUCK_FAR": 3})
	got := []float64{Resolve(Takistan, file).StuckFar, Resolve(Chernarus, file).StuckFar, Resolve(Takistan, file, flags).StuckFar}
	if !reflect.DeepEqual(got, []float64{1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestNoticeFallsBackWhenEmpty(t *testing.T) {
	worded := Resolve(Chernarus, layer(t, map[string]any{
		"FLIP_NOTICE": "%1 is up", "FLIP_NOTICE_GERMAN": "%1 steht", "FLIP_NOTICE_CZECH": "",
	}))
	blank := Resolve(Chernarus, layer(t, map[string]any{"FLIP_NOTICE": ""}))
	got := []string{worded.Notice("German", "100%1"), worded.Notice("Czech", "UAZ"), blank.Notice("", "UAZ")}
	if want := []string{"100%1 steht", "UAZ is up", "Auto-flip: UAZ was righted."}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyANearNameIsSuggested(t *testing.T) {
	for _, name := range []string{"", "banana", "LOG_LEVEL", "MAX_PLAYERS"} {
		if err := new(Layer).Set(name, 1); err == nil || strings.Contains(err.Error(), "did you mean") {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestExclusions(t *testing.T) {
	s := Resolve(Chernarus, layer(t, map[string]any{
		"EXCLUDE_CLASSES": "t72*, Ural_CDF", "EXCLUDE_SIDES": "civilian", "EXCLUDE_AREAS": "100 200 50; -900, 0, 10;",
	}))
	for _, c := range []struct {
		class string
		side  game.Side
		pos   game.Vec
		want  bool
	}{
		{"T72_RU", game.West, game.Vec{}, true},
		{"ural_cdf", game.West, game.Vec{}, true},
		{"Ural_CDF_Open", game.West, game.Vec{}, false},
		{"UAZ", game.Civ, game.Vec{}, true},
		{"UAZ", game.West, game.Vec{X: 130, Y: 240}, true},
		{"UAZ", game.West, game.Vec{X: 131, Y: 240}, false},
		{"UAZ", game.West, game.Vec{X: -905}, true},
	} {
		if got := s.Excludes(c.class, c.side, c.pos); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
