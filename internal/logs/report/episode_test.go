package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// struck is a team sent to X and found stuck at minute 4.
const struck = "0 order X 900; 4 stuck 900 1; 4 strike 1; 4 reorder X 900"

func TestEpisodes(t *testing.T) {
	const fired = struck + "; 4 fired 1"
	for name, c := range map[string]struct {
		script string
		want   []string
	}{
		"a clean journey":         {"0 order X 900; 4 arrive X 100; 4 parked 100 1; 6 order Y 900", nil},
		"first strike":            {fired + "; 8 arrive X 100; 8 parked 100 1", []string{"A X 4-8 t1 arrived [first-strike]"}},
		"not fired here":          {struck, []string{"A X 4 t1 unresolved [first-strike check-hc]"}},
		"fired two minutes on":    {struck + "; 6 fired 1", []string{"A X 4 t1 unresolved [first-strike]"}},
		"fired three minutes on":  {struck + "; 7 fired 1", []string{"A X 4 t1 unresolved [first-strike check-hc]", "A  7 t1 unresolved []"}},
		"fired at another tier":   {struck + "; 4 fired 2", []string{"A X 4 t1 unresolved [first-strike check-hc]", "A  4 t2 unresolved []"}},
		"one firing, two strikes": {struck + "; 6 strike 1; 6 reorder X 900; 6 fired 1", []string{"A X 4-6 t1 unresolved [first-strike check-hc]"}},
		"chronic": {
			fired + "; 6 stuck 900 3; 6 strike 3; 6 reorder X 900; 6 fired 3; 8 stuck 900 5; 8 abandon X; 8 order Y 2000; 20 arrive Y 9",
			[]string{"A X 4-8 t3 abandoned [chronic]"},
		},
		"strikes left over": {"0 order X 900; 4 arrive X 9; 6 strike 1; 6 order Y 900; 6 fired 1; 9 arrive Y 9", []string{"A Y 6-9 t1 arrived []"}},
		"uncapturable":      {"0 order X 900; 4 arrive X 9; 20 parked 9 5; 20 giveup X uncapturable", []string{"A X 4-20 t0 abandoned [uncapturable]"}},
		"stall advance after a strike": {
			fired + "; 8 arrive X 9; 16 parked 9 2; 16 giveup X stall-advance",
			[]string{"A X 4-8 t1 arrived [first-strike]", "A X 8-16 t0 abandoned [stall-advance]"},
		},
		"stranded":               {"0 order X 900; 8 stranded X false; 8 stranded:B X true", []string{"A X 8 t0 unresolved [stranded-moving]", "B X 8 t0 unresolved []"}},
		"orbiter":                {"0 order X 900; 8 orbit X; 12 arrive X 9", []string{"A X 8-12 t0 arrived []"}},
		"release and dispatch":   {"4 release; 6 order X 900; 9 arrive X 9", []string{"A  4 t0 released [wedge-release]"}},
		"release alone":          {"4 release; 6 order:B X 900; 60 order X 900", []string{"A  4 t0 released []"}},
		"recycled on an abandon": {fired + "; 8 abandon X; 8 recycle; 8 order Y 900", []string{"A X 4-8 t1 recycled [recycled first-strike]"}},
		"recycled in mid-pass": {
			fired + "; 8 stranded X true; 8 recycle; 8 stuck 900 3; 8 strike 3; 8 order X 900; 8 fired 3; 10 order X 4000; 20 arrive X 9",
			[]string{"A X 4-8 t3 recycled [recycled chronic]"},
		},
		"the name passes to a new team":  {fired + "; 10 order X 4000; 20 arrive X 9", []string{"A X 4 t1 unresolved [first-strike]"}},
		"a new team after a stranding":   {fired + "; 8 stranded X true; 20 order X 4000; 30 arrive X 9", []string{"A X 4-8 t1 unresolved [first-strike]"}},
		"three teams with one name":      {"2 order X 900; 4 born; 4 order X 900; 6 born; 6 order X 900", nil},
		"a strike with no order":         {"4 strike 1; 4 fired 1; 4 release; 4 orbit X; 4 order X 900", []string{"A  4 t1 released []", "A X 4 t0 unresolved []"}},
		"sent elsewhere":                 {fired + "; 10 order Y 900; 20 arrive Y 9", []string{"A X 4 t1 unresolved [first-strike]"}},
		"sent elsewhere with its strike": {"0 order X 900; 4 stuck 900 1; 4 strike 1; 4 order Y 2000; 4 fired 1; 9 arrive Y 9", []string{"A Y 4-9 t1 arrived [first-strike]"}},
		"a steered team's ladder starts again": {
			"4 stuck 900 1; 4 strike 1; 4 fired 1; 8 stuck 900 2; 8 strike 2; 8 fired 2; 50 stuck 400 1; 50 strike 1; 50 fired 1",
			[]string{"A  4-8 t2 unresolved [first-strike]", "A  50 t1 unresolved [first-strike]"},
		},
		"churn":                      {"2 order X 900; 4 order X 801; 6 reorder X 950; 9 arrive X 9", []string{"A X 2-9 t0 arrived [churn]"}},
		"two dispatches":             {"2 order X 900; 4 reorder X 900", nil},
		"100 m closer":               {"2 order X 900; 4 reorder X 800; 6 reorder X 900", nil},
		"churn after some headway":   {"0 order X 1000; 2 reorder X 950; 4 reorder X 890; 6 reorder X 880", []string{"A X 2-6 t0 unresolved [churn]"}},
		"another town between":       {"2 order X 900; 4 order X 900; 6 order Y 900; 8 order X 900", nil},
		"an arrival between":         {"2 order X 900; 4 order X 900; 6 arrive X 9; 8 order X 900", nil},
		"a strike between":           {fired + "; 6 reorder X 900; 8 reorder X 900", []string{"A X 4-8 t1 unresolved [first-strike]"}},
		"it died":                    {fired + "; 12 died X; 14 order X 900; 19 arrive X 9", []string{"A X 4-12 t1 died [first-strike]"}},
		"it died on a clean journey": {"0 order X 900; 2 reorder X 900; 3 died X; 4 order X 900", nil},
		"too long at a town":         {"0 order X 900; 8 arrive X 9; 24 dwell X; 24 order Y 900", []string{"A X 8-24 t0 abandoned [dwell]"}},
		"an order in a wave":         {fired + "; 5 wave; 8 arrive X 9", []string{"A X 4-8 t1 arrived [first-strike]"}},
		"hours between":              {"0 order X 900; 60 order X 900; 120 order X 900", nil},
	} {
		t.Run(name, func(t *testing.T) { same(t, brief(reportOn(t, Filter{}, c.script).Missions[0]), c.want) })
	}
}

func TestTyingStuckstats(t *testing.T) {
	const sent = "0 order X 900; 0 order:B X 500; "
	for name, c := range map[string]struct {
		script string
		// want has the line number of each episode's STUCKSTATs, and then those untied.
		want string
	}{
		"in turn":                 {"4 stuck 900 1; 4 strike 1; 4 reorder X 900; 4 stuck 500 1; 4 strike:B 1; 4 reorder:B X 500", "A[5] B[9] []"},
		"by distance":             {"4 stuck 500 1; 4 stuck 900 1; 4 strike 1; 4 reorder X 900; 4 strike:B 1; 4 reorder:B X 500", "A[6] B[5] []"},
		"across a minute":         {"4 stuck 900 1; 5 strike 1; 5 reorder X 901", "A[5] []"},
		"two that fit":            {"4 stuck 900 1; 4 stuck 900 1; 4 strike 1; 4 reorder X 900", "A[] [5 6]"},
		"another distance":        {"4 stuck 500 1; 4 strike 1; 4 reorder X 900", "A[] [5]"},
		"another strike":          {"4 stuck 900 2; 4 strike 1; 4 reorder X 900", "A[] [5]"},
		"another pass":            {"2 stuck 900 1; 4 strike 1; 4 reorder X 900", "A[] [5]"},
		"alone":                   {"4 stuck 900 1; 8 parked 90 1", "[5 6]"},
		"parked after an arrival": {"4 arrive X 90; 4 parked 90 1; 4 parked 40 1; 8 parked 90 2; 8 giveup X stall-advance", "A[6 8] [7]"},
		"parked before another's": {"8 parked 90 2; 8 arrive:B X 9; 8 giveup X stall-advance", "A[] [5]"},
	} {
		t.Run(name, func(t *testing.T) {
			m := reportOn(t, Filter{}, sent+c.script).Missions[0]
			numbers := func(lines []Source) (found []int) {
				for _, l := range lines {
					if strings.HasPrefix(l.Text, "STUCKSTAT") {
						found = append(found, l.Line)
					}
				}
				return found
			}
			got := ""
			for _, e := range m.Episodes {
				got += fmt.Sprint(e.Team, numbers(e.Lines), " ")
			}
			same(t, got+fmt.Sprint(numbers(m.Untied)), c.want)
			same(t, m.UntiedLines, len(m.Untied))
		})
	}
}

func TestAStuckstatThatNamesItsTeamIsNeverUntied(t *testing.T) {
	named := func(script, team string) string {
		return strings.TrimSuffix(spell(script), "\n") + "|team=" + team + "\n"
	}
	log := spell("0 order X 900; 0 order:B X 900; 0 order:C X 900; 2 arrive:C X 200") +
		named("4 stuck 900 1", "B") + named("4 stuck 900 1", "A") + spell("4 strike 1; 4 strike:B 1") +
		named("4 parked 9 1", "D") + named("4 parked 9 1", "C") + named("6 parked 9 2", "C") + spell("6 giveup:C X stall-advance")
	m := read(t, Filter{}, strings.NewReader(log), "-").Missions[0]
	same(t, m.UntiedLines, 0)
	for _, e := range m.Episodes {
		same(t, mapped(slices.DeleteFunc(e.Lines, func(l Source) bool { return !strings.HasPrefix(l.Text, "STUCKSTAT") }), func(l Source) int { return l.Line }),
			map[string][]int{"A": {9}, "B": {8}, "C": {13, 14}}[e.Team])
	}
}

func TestAStrikeNeverFiredOnlyIfItsMachinesLogShowsSo(t *testing.T) {
	for name, c := range map[string]struct {
		clients []string
		want    string
	}{
		"no client's log":         {nil, "not-measured "},
		"fired":                   {[]string{"0 accept:B 1", "4 fired 1"}, "fired hc2"},
		"its client runs on":      {[]string{"0 accept 1; 7 beat"}, "never-fired hc1"},
		"its client's log ends":   {[]string{"0 accept 1; 6 beat"}, "not-measured hc1"},
		"another team's client":   {[]string{"0 accept:B 1; 9 beat"}, "not-measured "},
		"it had moved to another": {[]string{"0 accept 1; 9 beat", "4 accept 2; 9 beat"}, "never-fired hc2"},
	} {
		t.Run(name, func(t *testing.T) {
			s := reportOn(t, Filter{}, append([]string{struck + "; 9 beat"}, c.clients...)...).Missions[0].Episodes[0].Strikes[0]
			same(t, fmt.Sprint(s.Firing, " ", s.Machine), c.want)
		})
	}
}

func TestAnOldOrderDoesNotShowWhereATeamRuns(t *testing.T) {
	for name, c := range map[string]struct {
		server, client string
		want           Firing
	}{
		"it has had an order since":    {"0 order Y 900; 2 order X 900; 4 strike 1", "0 accept 1; 9 beat", NotMeasured},
		"a machine's log is missing":   {"0 order:B X 900;" + struck, "0 accept 1; 9 beat", NotMeasured},
		"but it took this one up here": {"0 order:B X 900;" + struck, "0 accept 1; 4 accept 2; 9 beat", NeverFired},
		"in a log of another match":    {struck + "; 9 beat", "0 accept 1; 4 accept 2; 5 fired:B 1; 6 fired:C 1; 9 beat", NotMeasured},
	} {
		if got := reportOn(t, Filter{}, c.server, c.client).Missions[0].Episodes[0].Strikes[0].Firing; got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestALongEpisodeKeepsItsBeginningAndItsEnd(t *testing.T) {
	script := ""
	for minute := range 500 {
		script += fmt.Sprintf("%d reorder X 900; ", minute)
	}
	e := reportOn(t, Filter{}, script+"500 arrive X 9").Missions[0].Episodes[0]
	same(t, []int{len(e.Lines), e.OmittedLines, e.Lines[0].Line, e.Lines[len(e.Lines)-1].Line}, []int{200, 801, 1, 1001})
}
