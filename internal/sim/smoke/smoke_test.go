package smoke

import (
	"slices"
	"testing"

	"github.com/winch/winch/config"
	"github.com/winch/winch/engine"
	"github.com/winch/winch/internal/testkit/testenv"
)

// failing returns the numbers, from 1, of the scenarios that fail.
func failing(t *testing.T, seed uint64, settings map[string]any) (numbers []int) {
	t.Helper()
	layer, err := config.FromMap(settings)
	if err != nil {
		t.Fatal(err)
	}
	verdicts, err := Run(engine.Options{Seed: seed, Overrides: layer})
	if err != nil || len(verdicts) != 7 {
		t.Fatalf("%d verdicts, %v", len(verdicts), err)
	}
	for i, v := range verdicts {
		if v.Failure != "" {
			t.Logf("%s: %s", v.Name, v.Failure)
			numbers = append(numbers, i+1)
		} else if len(v.Evidence) < 3 {
			t.Errorf("%s passed on %v", v.Name, v.Evidence)
		}
	}
	return numbers
}

func TestAllPassWhateverTheSeed(t *testing.T) {
	for seed := range testenv.Seeds(3, 1) {
		for _, policy := range []string{"reference", "adaptive"} {
			if got := failing(t, seed, map[string]any{"POLICY": policy}); got != nil {
				t.Errorf("seed %d fails %v under the %s policy", seed, got, policy)
			}
		}
	}
}

func TestAScenarioFailsWhenWhatItChecksIsSwitchedOff(t *testing.T) {
	for _, c := range []struct {
		settings map[string]any
		want     []int
	}{
		{map[string]any{"STUCK_MOVED": 0}, []int{1, 2, 4, 5, 7}},
		{map[string]any{"LADDER_DECAY": 0}, []int{2}},
		{map[string]any{"AUTOFLIP": 0}, []int{3}},
		{map[string]any{"RECOVERY_V2": 0}, []int{4}},
		{map[string]any{"RECOVERY_PLAYER_R": 0}, []int{5}},
		{map[string]any{"BLACKLIST_COOLDOWN": 0}, []int{6}},
		{map[string]any{"POLICY": "adaptive", "AUTOFLIP": 0}, []int{3}},
		{map[string]any{"POLICY": "adaptive", "RECOVERY_PLAYER_R": 0, "SIGHT_R": 0}, []int{5}},
		{map[string]any{"POLICY": "adaptive", "ALLOW_TOW": 0}, []int{1}},
	} {
		if got := failing(t, 1, c.settings); !slices.Equal(got, c.want) {
			t.Errorf("%v fails %v, want %v", c.settings, got, c.want)
		}
	}
}
