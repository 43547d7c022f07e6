package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/winch/winch/game"
	"github.com/winch/winch/internal/testkit/testenv"
)

func TestSplittingALogIntoMissions(t *testing.T) {
	for script, want := range map[string][]string{
		"0 addon x; 0 server M; 0 addon x; 0 server N; 5 beat": {"M", "N"},
		"0 addon x; 0 addon y; 5 beat; 0 server M":             {"x", "y", "M"},
		"5 beat; 0 server M; 0 server M":                       {"", "M", "M"},
		"0 beat; 40 beat; 0 beat; 9 beat":                      {"", ""},
	} {
		same(t, mapped(reportOn(t, Filter{}, script).Missions, func(m *Mission) string { return m.Name }), want)
	}
}

func TestMatchingMissionsAcrossLogs(t *testing.T) {
	const (
		one   = "0 server M; " + struck + "; 30 beat"
		other = "0 server M; 0 order:B X 900; 8 strike:B 2; 8 reorder:B X 900; 30 beat"
	)
	for name, c := range map[string]struct {
		server, client string
		// want has the client's UNSTUCK_FIRED lines in each mission, and then its missions left out.
		want string
	}{
		"the last with the last":         {one + ";" + one, "0 client M; 4 fired 1", "[0 1] 0"},
		"an old match":                   {one, "0 client M; 4 fired 1; 30 beat; 0 client M; 0 accept 1; 30 beat", "[0] 1"},
		"an old match and an empty":      {one, "0 client M; 4 fired 1; 0 client M", "[0] 1"},
		"a short old match":              {one, "0 client M; 2 fired:B 1; 0 client M; 4 fired 1", "[1] 1"},
		"a reconnection":                 {one, "0 client M; 4 fired 1; 0 client M; 12 accept 3", "[1] 0"},
		"a reconnection after another":   {other + ";" + one, "0 client M; 8 fired:B 2; 30 beat; 0 client M; 4 fired 1; 0 client M; 12 accept 3", "[1 1] 0"},
		"two that look like one":         {other + ";" + strings.ReplaceAll(one, "; 4 ", "; 14 "), "0 client M; 8 fired:B 2; 0 client M; 14 fired 1", "[1 1] 0"},
		"the client missed the last":     {one + ";" + other, "0 client M; 4 fired 1", "[1 0] 0"},
		"the server has just started":    {one + "; 0 server M; 0 beat", "0 client M; 4 fired 1", "[1 0] 0"},
		"an empty mission between":       {other + "; 0 server M;" + one, "0 client M; 8 fired:B 2; 0 client M; 4 fired 1", "[1 0 1] 0"},
		"the client's log is a match on": {one, "0 client M; 4 fired 1; 30 beat; 0 client M; 8 fired:B 2; 9 fired:C 1", "[1] 1"},
		"only by a first order":          {one + ";" + strings.Replace(one, "0 order X 900", "0 order X 5000", 1), "0 client M; 0 accept 1; 50 fired:B 1", "[1 0] 0"},
		"another mission's name":         {one, "0 client N; 4 fired 1", "[0] 1"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, scripts := range [][]string{{c.server, c.client}, {c.client, c.server}, {c.server + ";" + c.client}} {
				r := reportOn(t, Filter{}, scripts...)
				same(t, fmt.Sprint(mapped(r.Missions, func(m *Mission) string { return fmt.Sprint(m.Counts["UNSTUCK_FIRED"]) }), r.Unmatched), c.want)
			}
		})
	}
}

func TestWithoutTheServersLogItsFiguresAreNotMeasured(t *testing.T) {
	r := reportOn(t, Filter{}, "0 client M; 9 fired 1; 0 client M; 4 fired 1; 6 fired 2; 0 client M; 20 fired 1", "0 client M; 5 fired:B 3")
	m := r.Missions[1]
	same(t, brief(m), []string{"A  4-6 t2 unresolved []", "B  5 t3 unresolved [chronic]", "A  20 t1 unresolved []"})
	if s := m.Summary; len(r.Missions) != 2 || s.Dispatches != nil || s.Arrivals != nil || s.Tiers[0].Arrived != nil || s.LostSeconds != nil || !strings.Contains(m.absent(), "Without the server's log") {
		t.Errorf("%+v", s)
	}
}

func TestSummaryAndFilters(t *testing.T) {
	const server = struck + "; 4 order:B Y 900; 6 strike 2; 6 reorder X 900; 8 strike:B 1; 8 reorder:B Y 900; 8 fired:B 1; 9 arrive X 9; 12 abandon:B Y"
	const client = "4 fired 1; 6 fired 2"
	s := reportOn(t, Filter{}, server, client).Missions[0].Summary
	same(t, s.journeys(), "1 arrival from 5 orders to a town (20%)")
	same(t, s.Tiers, []TierTally{{Tier: 1, Strikes: 2, Arrived: new(1)}, {Tier: 2, Strikes: 1, Arrived: new(1)}})
	same(t, s.Machines, []MachineTally{{"server", 1, new(0)}, {"hc1", 2, new(0)}})
	same(t, mapped(s.WorstTowns, func(t Ranking) string { return fmt.Sprint(t.Name, t.Episodes, t.Minutes) }), []string{"X1 5", "Y1 4"})

	for _, filter := range []Filter{{Team: "b"}, {Town: "y"}, {Side: game.West, Team: "B"}} {
		m := reportOn(t, filter, server, client).Missions[0]
		same(t, brief(m), []string{"B Y 8-12 t1 abandoned []"})
		same(t, m.Summary.journeys(), "0 arrivals from 2 orders to a town (0%)")
		same(t, m.Summary.Machines, []MachineTally{{"server", 1, nil}, {"hc1", 0, nil}})
	}
	same(t, brief(reportOn(t, Filter{Side: game.East}, server).Missions[0]), []string(nil))
}

func TestAFilterFindsTheLatestMissionThatItMatches(t *testing.T) {
	log := "0 server M; 4 release:B;" + strings.Repeat("0 server M;"+struck+";", 120) + "9 beat"
	same(t, reportOn(t, Filter{Team: "B", Recent: true}, log).Latest().Number, 1)
	same(t, reportOn(t, Filter{Team: "Z"}, log).Text(View{}), "No recovery lines of that side, team or town in s.rpt.\n")
}

func TestAMissionRunsOnAcrossARotation(t *testing.T) {
	t.Chdir(t.TempDir())
	writeLogs(t, map[string]string{"s.rpt.1": "0 server M;" + struck, "s.rpt": "9 arrive X 9", "hc1.rpt": "0 client M; 4 fired 1"})
	m := read(t, Filter{}, nil, ".").Missions[0]
	same(t, brief(m), []string{"A X 4-9 t1 arrived [first-strike]"})
	same(t, slices.Compact(mapped(m.Episodes[0].Lines, func(l Source) string { return l.File })), []string{"s.rpt.1", "hc1.rpt", "s.rpt"})
}

func TestChoosingMissions(t *testing.T) {
	const log = "0 server One;" + struck + "; 0 server Two;" + struck + "; 0 server Three"
	for which, want := range map[string]string{"": "[1 2 3]", "ALL": "[1 2 3]", "last": "[2]", "3": "[3]", "t": "[2 3]"} {
		same(t, fmt.Sprint(mapped(reportOn(t, Filter{Mission: which}, log).Missions, func(m *Mission) string { return fmt.Sprint(m.Number) })), want)
	}
}

func TestTheRealLog(t *testing.T) {
	r := read(t, Filter{}, nil, testenv.Shared(t, "data/rpt/wasp-server-25min.rpt"))
	m := r.Latest()
	same(t, []any{len(r.Missions), m.Name, m.World, len(m.Towns), r.DamagedLines}, []any{2, "[55] Warfare V48 Chernarus", "Chernarus", 46, 0})
	same(t, []int{m.Counts["ASSAULT_DISPATCH"], m.Counts["ORDER_PUBLISHED"], m.Counts["ASSAULT_ARRIVED"], m.Counts["AUTOFLIP"], m.UntiedLines}, []int{31, 31, 8, 0, 4})
	same(t, brief(m), []string{
		"O 1-1-G Gvozdno 14-24 t0 unresolved [stranded-moving churn]",
		"B 1-1-E Staroye 16-22 t1 arrived [first-strike check-hc]",
		"O 1-1-F Gvozdno 20 t1 unresolved [first-strike check-hc]",
	})
	text := r.Text(View{})
	says(t, text, "to a rally point by turns", "No log of a headless client", "build89-cmdcon44-20260703 (51c65e720a)", "not: does not know", "not: went nowhere")
	if strings.Count(text, "\n") > 40 {
		t.Error(text)
	}
}

func TestTheLinesOfWASPsMaster(t *testing.T) {
	r := read(t, Filter{}, nil, testenv.Shared(t, "data/rpt/made-wasp-master-server.rpt"), testenv.Shared(t, "data/rpt/made-wasp-master-hc.rpt"))
	m := r.Latest()
	same(t, []any{r.DamagedLines, m.UnknownTokens, m.Build}, []any{0, map[string]int{}, "build89-cmdcon44-20260703"})
	same(t, mapped(m.Episodes, func(e Episode) string { return e.Team + " " + string(e.Outcome) }), []string{
		"B 1-1-B died", "B 1-1-C recycled", "B 1-2-A unresolved", "B 1-1-D recycled", "B 1-1-E recycled", "B 1-1-F abandoned",
	})
	same(t, m.Summary.OtherRecoveries, map[string]int{"MHQs moved": 2, "patrols moved": 1, "supply trucks moved": 1, "wedged men moved": 1})
}

func TestUnknownTokensAreMentioned(t *testing.T) {
	const line = "AICOMSTAT|v2|EVENT|WEST|5|%s|team=A\n"
	lines := fmt.Sprintf(line+line+line+line+line, "NEW_RESCUE", "NEW_RESCUE", "ECONOMY", "WILDCARD_W15", "DOMPRESS_V2")
	for _, log := range []string{spell(struck) + lines, lines} {
		says(t, unwrapped(read(t, Filter{}, strings.NewReader(log), "-")), "does not know, with their number of lines: NEW_RESCUE 2.")
	}
}

func TestRealLogsWithNoRecoveryLines(t *testing.T) {
	for _, name := range []string{"other-arma3-server", "other-oa159-server", "wasp-server-boot-only"} {
		r := read(t, Filter{}, nil, testenv.Shared(t, "data/rpt/"+name+".rpt"))
		if text := r.Text(View{}); !strings.HasPrefix(text, "No recovery lines in ") || r.DamagedLines > 0 {
			t.Error(text)
		}
	}
}

func TestMemoryFollowsTheEpisodesKept(t *testing.T) {
	quiet := []byte(spell("1 order X 900; 1 accept 1; 1 arrive X 9; 1 parked 50 1; 1 rally; 1 beat") + strings.Repeat("noise\n", 50))
	troubled := []byte(spell("0 server M;" + struck + "; 9 arrive X 9"))
	for name, c := range map[string]struct {
		filter Filter
		log    io.Reader
	}{
		"one endless mission with no episodes":  {Filter{}, repeated(quiet, 30_000)},
		"endless missions, of which the recent": {Filter{Recent: true}, repeated(troubled, 20_000)},
		"a server that keeps restarting":        {Filter{Recent: true}, io.MultiReader(repeated(troubled, 1), repeated([]byte(spell("0 server M")), 30_000))},
	} {
		if bytes := kept(t, c.filter, c.log); bytes > 3<<20 {
			t.Errorf("%s: %d bytes kept", name, bytes)
		}
	}
}

func TestForgettingChangesNothingThatIsShown(t *testing.T) {
	server := strings.Repeat("0 server M;"+struck+"; 0 server M;", 120) + strings.Repeat("0 server M;", 130) + "0 beat"
	client := strings.Repeat("0 client M; 4 fired 1; 0 client M;", 120) + strings.Repeat("0 client M;", 130) + "0 beat"
	recent, all := reportOn(t, Filter{Recent: true}, server, client), reportOn(t, Filter{}, server, client)
	same(t, recent.Text(View{}), all.Text(View{}))
	if len(recent.Missions) == len(all.Missions) || len(recent.Eventful()) < RecentMissions {
		t.Errorf("%d missions kept", len(recent.Missions))
	}
}

func TestQuietMissionsKeepTheirNumbers(t *testing.T) {
	quiet := strings.Repeat("0 server M;", 300)
	same(t, reportOn(t, Filter{Recent: true}, strings.Repeat(quiet+struck+";", 20)+quiet+"0 beat").Latest().Number, 6000)
	says(t, unwrapped(reportOn(t, Filter{Mission: "M"}, "0 server M; 0 server N; 0 server M")), " 2 missions started")
	same(t, reportOn(t, Filter{Recent: true}, quiet+"0 beat").Nothing(), reportOn(t, Filter{}, quiet+"0 beat").Nothing())
}

func TestALogsTextCannotDriveTheTerminal(t *testing.T) {
	log := strings.ReplaceAll(spell("0 server M;"+struck), "=A|", "=\x1b[2JA\a\u202e|")
	if text := read(t, Filter{}, strings.NewReader(log), "-").Text(View{Lines: true}); strings.ContainsAny(text, "\x1b\a\u202e") || !strings.Contains(text, "[2JA") {
		t.Errorf("%q", text)
	}
}

func TestFollowerTellsEachChangeOnce(t *testing.T) {
	server, client, f := NewLog("s.rpt", Filter{}), NewLog("hc1.rpt", Filter{}), &Follower{}
	var shown []string
	step := func(l *Log, script string, want ...string) {
		t.Helper()
		feed(t, l, script)
		var got []string
		for _, news := range slices.Concat(f.Update([]*Log{server, client}), f.Update([]*Log{server, client})) {
			got = append(got, fmt.Sprint(news.Mission, news.Open, brief(&Mission{Episodes: []Episode{*news.Episode}})))
			shown = append(shown, strings.Split(strings.TrimSpace(f.Text(news, true)), "\n")...)
		}
		same(t, got, want)
	}
	step(server, "0 server Old; 4 release:B; 0 server M;"+struck, "2 true [A X 4 t1 unresolved [first-strike]]")
	step(client, "0 client M; 0 accept 1; 4 accept 2; 4 fired 1; 6 accept 3; 6 fired 2")
	step(server, "6 strike 2; 6 reorder X 900", "2 true [A X 4-6 t2 unresolved [first-strike]]")
	step(server, "8 strike 3; 8 reorder X 900; 10 beat", "2 true [A X 4-8 t3 unresolved [chronic]]")
	step(client, "11 beat", "2 true [A X 4-8 t3 unresolved [never-fired chronic check-hc]]")
	step(server, "12 arrive X 9", "2 false [A X 4-12 t3 arrived [never-fired chronic check-hc]]")
	step(server, "14 orbit:C X", "2 true [C X 14 t0 unresolved []]")
	step(server, "0 server Next", "2 false [C X 14 t0 unresolved []]")
	if len(slices.Compact(slices.Sorted(slices.Values(shown)))) != len(shown) {
		t.Errorf("a line is repeated:\n%s", strings.Join(shown, "\n"))
	}
}

// Lines in any order, as no game would write them, must still make a sound report.
func TestAnyOrderOfLines(t *testing.T) {
	line := rapid.SampledFrom([]string{
		"stuck 900 1", "stuck 500 3", "parked 9 1", "strike 1", "strike 3", "strike:B 1", "order X 900", "reorder X 900", "order Y 500", "order:B X 900",
		"arrive X 9", "stranded X false", "orbit X", "abandon X", "giveup X uncapturable", "recycle", "release", "rally", "born",
		"cause obstacle 0,0", "cause water 500,0", "cause:B flipped 0,0", "cause waiting 9,9", "freed obstacle 9", "freed waiting 9", "town X 9",
		"accept 1", "accept 2", "fired 1", "fired 3", "beat", "truck obstacle v1", "truck water v2", "tow 1 v1", "towed 200 v1", "ended 9 v2", "going 9 v1", "died X", "dwell X", "wave",
		"mode observing", "mode acting", "linked", "totals 500", "flip true", "server M", "client M", "addon M",
	})
	testenv.Check(t, func(rt *rapid.T) {
		script := func() string {
			minute := 0
			return strings.Join(mapped(rapid.SliceOfN(line, 1, 150).Draw(rt, "lines"), func(l string) string {
				minute = max(0, minute+rapid.IntRange(-1, 2).Draw(rt, "step"))
				return fmt.Sprint(minute, " ", l)
			}), ";")
		}
		r := reportOn(t, Filter{}, script(), script())
		r.Text(View{Missions: true, Episodes: true, Lines: true})
		for _, m := range r.Missions {
			strikes, fired := 0, 0
			for _, e := range m.Episodes {
				if e.Start > e.End || len(e.Lines) == 0 {
					rt.Fatalf("%+v", e)
				}
				strikes += len(e.Strikes)
				for _, s := range e.Strikes {
					if s.Firing == Withheld && s.fired != nil {
						fired++
					}
				}
			}
			for _, machine := range m.Summary.Machines {
				fired += machine.Recoveries
			}
			if strikes < m.Counts["UNSTUCK_STRIKE"] || fired != m.Counts["UNSTUCK_FIRED"] {
				rt.Fatalf("%d strikes and %d recoveries from %v", strikes, fired, m.Counts)
			}
			if contradiction := contradictionIn(m); contradiction != "" {
				rt.Fatalf("%s:\n%s", contradiction, unwrapped(r))
			}
		}
	})
}

func TestClientsMissionsLeftOutAreCountedAfterForgetting(t *testing.T) {
	missions := func(n int, script string) string { return strings.Repeat(script+"; 30 beat;", n) }
	const server, client, stranger = "0 server M;" + struck, "0 client M; 4 fired 1", "0 client N; 4 fired 1"
	for want, logs := range map[string][]string{
		"Left out: at least 2 missions":   {missions(120, server), missions(110, client) + missions(2, stranger) + missions(10, client)},
		"Left out: 197 missions":          {missions(3, server), missions(200, client)},
		"Left out: at least 180 missions": {missions(120, server), missions(300, client)},
	} {
		text := reportOn(t, Filter{Recent: true}, logs[0]+"30 beat", logs[1]+"30 beat").Text(View{})
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
