package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// contradictionIn returns how a mission's figures disagree with each other, if they do.
func contradictionIn(m *Mission) string {
	s := m.Summary
	serious := slices.ContainsFunc(m.Advice(), func(a Advice) bool { return a.Serious })
	worst := m.Worst()
	incidents, freed, fired := 0, 0, 0
	for _, c := range s.Causes {
		incidents += c.Incidents
		freed += c.Freed
	}
	for _, machine := range s.Machines {
		fired += machine.Recoveries
	}
	switch {
	case serious != (s.NeedLook > 0):
		return "a serious finding and the count of episodes that need a look"
	case slices.ContainsFunc(worst[s.NeedLook:], func(e *Episode) bool { return e.NeedsLook }):
		return "an episode that needs a look is not among the first"
	case incidents != s.IncidentCount() || freed != s.Incidents[Freed] || fired != s.FiredCount():
		return "the totals of incidents or recoveries"
	case m.Observed && (freed > 0 || !m.WASP && fired > 0):
		return "an observed mission has something freed or fired"
	default:
		return ""
	}
}

func TestAChronicEpisodeNeedsALookThoughItWasFreed(t *testing.T) {
	r := reportOn(t, Filter{}, wedged+"; 4 strike 2; 4 fired 2; 4 strike 3; 4 fired 3; 5 freed obstacle 50")
	same(t, contradictionIn(r.Missions[0]), "")
	says(t, unwrapped(r), "1 needs a look", "1 chronic * A stuck vehicle needed three tries", "not: teleport")
}

func TestTheTierThatWorkedIsAlwaysListed(t *testing.T) {
	script := "4 cause obstacle 0,0"
	for tier := 1; tier <= 11; tier++ {
		script += fmt.Sprintf("; 4 strike %d; 4 fired %[1]d", tier)
	}
	says(t, unwrapped(reportOn(t, Filter{}, script+"; 6 freed obstacle 99")), "tier 6: 0 of 1; tier 11: 1 of 1; 4 other tiers: 0 of 4")
}

func TestEachTotalSaysWhatItCounts(t *testing.T) {
	r := reportOn(t, Filter{}, "0 order X 900;"+wedged+"; 4 freed obstacle 9; 5 cause flipped 0,0; 5 flip true; 5 freed flipped 4; 9 arrive X 9; 20 giveup X stall-advance")
	says(t, unwrapped(r), "episodes 3, each one team's problem from start to end: 2 stuck; 1 at a town that did not fall",
		"incidents 2, each one vehicle stuck once: 2 freed", "strikes 1, each an order to try a recovery: 1 fired (server 1)",
		"set upright 1 vehicle (server 1), which takes no strike")
}

func TestAPrecautionIsNoEpisode(t *testing.T) {
	log := "AICOMSTAT|v2|EVENT|WEST|9|UNSTUCK_FIRED|team=A|tier=0|vehicle=v|remedy=replan\n"
	says(t, unwrapped(read(t, Filter{}, strings.NewReader(spell("0 server M")+log), "-")), "No episodes", "precaution 1")
	says(t, unwrapped(read(t, Filter{}, strings.NewReader(spell("0 server M; 0 observes")+log), "-")), "not: precaution")
}

func TestAMissionThatIsNotWASPGetsNoneOfItsParts(t *testing.T) {
	r := reportOn(t, Filter{}, "0 server M; 0 linked;"+wedged+"; 4 freed obstacle 9; 5 totals 900")
	s := r.Missions[0].Summary
	if s.Smoke != nil || s.ServerTotals != nil || len(s.WorstTowns) > 0 {
		t.Errorf("%+v", s)
	}
	says(t, strings.ToLower(unwrapped(r)), "not: town", "not: wasp", "not: smoke", "not: journey", "not: not measured")
}

func TestTeamHours(t *testing.T) {
	for script, want := range map[string]string{
		"0 totals 0; 30 totals 18000; 60 totals 36000":                 "10.00 counted",
		"0 totals 0; 30 totals 18000; 35 totals 3000; 38 beat":         "6.33 counted", // a new sidecar
		"0 order X 900; 30 arrive X 9; 60 beat":                        "1.00 from-orders",
		"0 order X 900; 0 order:B X 900; 15 died:B X; 30 beat":         "0.75 from-orders",
		"0 order X 900; 15 arrive X 9; 90 order X 900; 105 arrive X 9": "0.50 from-orders",
		wedged + "; 30 beat": "0.50 at-least",
	} {
		for _, end := range []string{"", "; 0 server Next"} {
			s := reportOn(t, Filter{}, script+end).Missions[0].Summary
			same(t, fmt.Sprintf("%.2f %s", *s.TeamHours, s.TeamHoursBasis), want)
		}
	}
}

func TestTheWorstTeamsAreRankedByTheMinutesShown(t *testing.T) {
	r := reportOn(t, Filter{}, "1 truck obstacle v1; 1 tow 3 v1; 4 towed 200 v1; 5 truck:B obstacle v2; 9 going:B 590 v2")
	same(t, mapped(r.Missions[0].Summary.WorstTeams, func(r Ranking) int { return r.Minutes }), []int{10, 3})
	says(t, unwrapped(r), "worst teams B (1 episode, 10 min); A (1 episode, 3 min)")
}

func TestTheTotalsSayHowManyNeededOnlyANewPlan(t *testing.T) {
	replanned := strings.ReplaceAll(spell("2 tow 2 v1; 2 towed 30 v1"), "remedy=tow", "remedy=replan")
	log := spell("1 truck obstacle v1; 1 tow 1 v1") + replanned + spell("2 truck halted v1") + replanned
	says(t, unwrapped(read(t, Filter{}, strings.NewReader(log), "-")), "2 freed of those freed 1 needed only a new plan")
}

func TestAClientsLogOfTheAdaptivePolicyGetsItsAdvice(t *testing.T) {
	log := "AICOMSTAT|v2|EVENT|WEST|9|UNSTUCK_FIRED|team=A|tier=3|vehicle=v|remedy=tow\n"
	says(t, unwrapped(read(t, Filter{}, strings.NewReader(log), "-")), "three tries or more: these logs do not say where", "not: teleport")
}
