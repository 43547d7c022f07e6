package report

import (
	"strings"
	"testing"
)

// The released sidecar logs two trucks that stand at walls for 26 minutes so, and names no vehicle.
const twoTrucks = "4 cause obstacle 0,0; 4 strike 1; 4 fired 1; 4 cause:B obstacle 900,0; 4 strike:B 1; 4 fired:B 1;" +
	"12 strike 1; 12 fired 1; 12 strike:B 1; 12 fired:B 1; 20 strike 1; 20 fired 1; 20 strike:B 1; 20 fired:B 1;" +
	"28 strike 1; 28 fired 1; 28 strike:B 1; 28 fired:B 1; 30 totals 0"

func TestAnObservedMissionLeadsWithTheTimeLostAndClaimsNothing(t *testing.T) {
	for _, start := range []string{"0 observes", "0 mode observing", "0 mode paused"} {
		r := reportOn(t, Filter{}, "0 server M;"+start+"; 1 cause:C flipped 5000,0; 1 flip true; 2 freed:C flipped 60;"+twoTrucks, "0 client M; 3 flip false")
		m := r.Missions[0]
		same(t, []any{m.Observed, *m.Summary.LostSeconds, m.Summary.NeedLook}, []any{true, 53 * 60.0, 2})
		same(t, m.Summary.Machines, []MachineTally{{"server", 0, new(0)}, {"hc1", 0, new(0)}})
		same(t, mapped(m.Worst(), (*Episode).Ending), []string{"still stuck", "still stuck", "got going without winch"})
		says(t, unwrapped(r), "it moved nothing. Stuck vehicles lost 53 vehicle-minutes in 3 incidents. Winch would have started a recovery in 2 episodes; set the vehicle upright in 1",
			"2 need a look", "not: fired", "not: freed", "not: strike", "not: recov=")
	}
}

func TestAPauseWithholdsOnlyItsOwnMinutes(t *testing.T) {
	r := reportOn(t, Filter{}, "1 truck obstacle v1; 1 tow 1 v1; 2 towed 30 v1; 2 flip true;"+
		"5 mode paused; 6 truck:B obstacle v2; 6 tow:B 1 v2; 6 flip true; 7 going:B 80 v2; 7 truck:C obstacle v3; 7 tow:C 1 v3;"+
		"9 mode acting; 9 tow:C 1 v3; 10 towed:C 170 v3")
	m := r.Missions[0]
	same(t, []any{m.Observed, m.ObservedMinutes}, []any{false, [][2]int{{5, 9}}})
	same(t, brief(m), []string{"A  1-2 t1 freed [first-strike]", "B  6-7 t1 unaided []", "C  7-10 t1 freed [first-strike]"})
	same(t, m.Summary.Machines, []MachineTally{{"server", 2, new(1)}})
	says(t, unwrapped(r), "paused or only observing in minutes 5 to 9", "Winch would have towed the vehicle in 2 episodes")
}

func TestWhichMissionsWereOnlyObserved(t *testing.T) {
	for script, want := range map[string]bool{
		"0 server M; 0 observes; 9 totals 0":                  true,
		"0 server M; 0 observes; 9 totals 0; 9 observes":      true,
		"0 server M; 3 mode observing":                        true,
		"0 server M; 3 mode paused":                           false,
		"0 server M; 0 linked; 3 mode observing":              false,
		"0 server M; 0 observes; 9 mode acting":               false,
		"0 server M;" + wedged + "; 9 mode observing":         false,
		"0 server M; 0 observes; 9 totals 0; 0 server Second": false,
	} {
		missions := reportOn(t, Filter{}, script).Missions
		if got := missions[len(missions)-1].Observed; got != want {
			t.Errorf("%s: observed is %t", script, got)
		}
	}
}

func TestWASPsOwnRecoveriesStillCountWhileWinchObserves(t *testing.T) {
	log := spell("0 server M; 0 observes; 0 beat; 1 truck:B obstacle v1; 1 tow:B 1 v1;"+struck+"; 4 fired 1; 5 flip true") +
		"AICOMSTAT|v1|EVENT|true|6|AUTOFLIP|righted=Car|playersNear=false\n"
	r := read(t, Filter{}, strings.NewReader(log), "-")
	same(t, r.Missions[0].Summary.Machines, []MachineTally{{"server", 1, new(1)}})
	says(t, unwrapped(r), "strikes 1, each a recovery that the mission itself ordered", "winch would have towed it")
}

func TestTheReferencePolicyObservingGivesAnEstimate(t *testing.T) {
	r := reportOn(t, Filter{}, "0 mode observing; 4 stuck 900 1; 4 strike 1; 4 fired 1; 6 stuck 900 2; 6 strike 2; 6 fired 2; 8 stuck 900 3; 8 strike 3; 8 fired 3")
	says(t, unwrapped(r), "lost about 7.5 vehicle-minutes", "1 needs a look", "not: chronic", "not: fired", "do not say where", "not: look at its position")
}

func TestAClientsLogAloneCannotSayThatWinchActed(t *testing.T) {
	const client = "0 client M; 4 fired 1"
	says(t, unwrapped(reportOn(t, Filter{}, client)), "Winch may only have observed", "unless winch only observed: 1 fired")
	says(t, unwrapped(reportOn(t, Filter{}, "0 server M;"+struck, client)), "not: observed")
}

func TestAShortPauseIsOneMinute(t *testing.T) {
	says(t, unwrapped(reportOn(t, Filter{}, "0 mode observing; 3 mode acting;"+wedged+"; 9 mode paused; 9 mode acting")), "in minutes 0 to 3, minute 9, and")
}
